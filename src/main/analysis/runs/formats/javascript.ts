import { type Format, linesOf, mention, placeIn, reportedTest, until } from './format'

const withoutTime = (name = ''): string => name.replace(/ [([]?[\d.]+ ?m?s[)\]]?$/, '')

const nodeSpec: Format = {
  pattern: /\s*✖ (.+)$/,
  read({ groups: [title = ''], body, output, start }) {
    if (/^failing tests:$|^\d+ problems? |\) # /.test(title)) return null
    const name = withoutTime(title)
    const lines = until(linesOf(body), /^\s*[✔▶ℹ﹣⚠] |^\S/)
    if (lines.length === 0) return output.includes(`▶ ${name}\n`) ? null : { ...mention(name), weak: name === title }
    const test = reportedTest(name, lines)
    const declared = /test at (.+)\n$/.exec(output.slice(Math.max(0, start - 300), start))?.[1]
    return { ...test, location: test.location ?? placeIn([declared ?? '']), weak: name === title }
  },
}

const jest: Format = {
  pattern: / {2}● (.+)$/,
  read({ groups: [name = ''], body, output, start }) {
    if (/^(?:Console|(?:Validation|Deprecation) Warning:?|Cannot log after tests are done.*)$/.test(name)) return null
    const suite = (): string | undefined =>
      /FAIL +(\S+)/.exec(output.slice(Math.max(0, output.lastIndexOf('FAIL ', start)), start))?.[1]
    const lines = until(linesOf(body), /^ ?(?:PASS|FAIL) /)
    return reportedTest(name === 'Test suite failed to run' ? (suite() ?? name) : name, lines)
  },
}

const vitest: Format = {
  pattern: / ?FAIL {1,2}(?:\S+ +)?(\S+\.\w+)(?: > (.+)| \[ .+ \])$/,
  read({ groups: [file, name], body }) {
    const test = reportedTest(name ?? file, until(linesOf(body), /^⎯/))
    return { ...test, location: test.location ?? file ?? null }
  },
}

/** Bun prints a test's error before its name. */
const bun: Format = {
  pattern: /\(fail\) (.+)$/,
  read({ groups, output, start }) {
    const name = withoutTime(groups[0])
    const before = linesOf(output.slice(Math.max(0, start - 4000), start))
    const own = before.slice(
      before.findLastIndex((line) => /^\(fail\) |^\d+ tests? failed:|^\S+\.\w+:$|^-{10}/.test(line)) + 1,
    )
    const error = own.findLastIndex((line) => /^(?:error|\w*Error): /.test(line))
    const said = error < 0 ? mention(name) : reportedTest(name, own.slice(error))
    return { ...said, brief: true, weak: name === groups[0] }
  },
}

/** The lists that Vitest and Jest print as tests finish. */
const listed: Format = {
  pattern: / {3,}[×✕] (.+)$/,
  read({ groups, body }) {
    const name = withoutTime(groups[0]).replace(/^\S+\.\w+ > /, '')
    return { ...mention(name, /^\s*→ (.+)/.exec(body)?.[1] ?? null), weak: name === groups[0] }
  },
}

/** The list under Playwright's count, which is all that a pipe into `tail` leaves. Flaky tests have one like it. */
const playwright: Format = {
  pattern: / {4}((?:\[.+\] › )?(\S+:\d+):\d+ › .+?)[ ─]*$/,
  read({ groups: [name, place = null], output, start }) {
    const count = /^ {2}\d+ (\w+)\n(?: {4}.*\n)*$(?![\s\S])/m.exec(output.slice(Math.max(0, start - 20_000), start))
    return count?.[1] === 'failed' ? { ...mention(name), location: place } : null
  },
}

export const JAVASCRIPT: Format[] = [nodeSpec, jest, vitest, bun, listed, playwright]
