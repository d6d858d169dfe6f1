// What a run's output says of one test, beyond that it failed.
import type { Failure } from '../../../shared/work'

const LOOK_AROUND = 30_000
/** Jest's and Bun's headings, under which a file's tests are listed, and that of Bun's list of all failures. */
const FILE_HEADING =
  /^(?: ?FAIL +(?:\S+ +)??(\S+\.[cm]?[jt]sx?)\b.*|(\S+\.(?:test|spec)\.[cm]?[jt]sx?):|\d+ tests? failed:)$/gm
const FILE_IN_NAME = /(?:^|\s)([\w./\\-]+\.(?:py|[cm]?[jt]sx?))(?=$|::|:\d| [>›])/

export const fileOf = ({ location }: Failure): string | null => location?.replace(/(?::\d+)+$/, '') ?? null

/** The file that a test is written in, or for Go its package. The place of its error may be a helper's. */
export function homeOf(failure: Failure, text: string): string | null {
  const { kind, name } = failure
  if (kind === 'diagnostic') return fileOf(failure)
  const named = FILE_IN_NAME.exec(name)?.[1]
  if (named) return named.replaceAll('\\', '/')
  const verdict = text.indexOf(`--- FAIL: ${name} `)
  if (verdict >= 0) return /^FAIL\s+(\S+)\s/m.exec(text.slice(verdict).replace(/^FAIL$/gm, ''))?.[1] ?? null
  const at = text.indexOf(name)
  const example = text.indexOf(` # ${name}\n`)
  if (example >= 0)
    return /rspec (?:\.\/)?(\S+)$/.exec(text.slice(Math.max(0, example - 300), example))?.[1] ?? fileOf(failure)
  const file = fileOf(failure)
  if (at < 0 || /[._](?:test|spec)\.\w+$/.test(file ?? '')) return file
  const heading = [...text.slice(Math.max(0, at - LOOK_AROUND), at + name.length).matchAll(FILE_HEADING)].at(-1)
  return heading?.[1] ?? heading?.[2] ?? file
}

const PASSED =
  /^[ \t]*(?:--- PASS:|[✓✔√](?: +\d+(?= +\[))?|\(pass\)|ok \d+(?: -)?|Passed|PASSED|PASS \[.{0,20}\]) +(.+)$|^(?:test )?(\S.{0,400}?) (?:PASSED\b.{0,12}|\.\.\. ok)$/gm

/** Without what differs from one run to the next: the time, and the line that a test begins on. */
export const steadyName = (name: string): string =>
  name
    .replace(/ [([]?[\d.]+ ?m?s[)\]]?$/, '')
    .replace(/(?::\d+){2}(?= ›)/, '')
    .replaceAll(' › ', ' > ')
    .trim()

/** The tests that an output lists as passed, by their steady names. */
export function passedIn(text: string): Set<string> {
  const names = [...text.matchAll(PASSED)].map(([, first, second]) => steadyName(first ?? second ?? ''))
  return new Set(
    names.filter((name) => !/# (?:SKIP|TODO)/i.test(name)).flatMap((name) => [name, name.replace(/^\S+\.\w+ > /, '')]),
  )
}

/** How many tests failed by the runner's own count, or null if the output has none. */
export function failedCount(text: string): number | null {
  const counts = [...text.slice(-2000).matchAll(/\b(\d{1,5}) fail(?:ed|ing|ures?)?\b|^[#ℹ] fail +(\d+)$/gm)]
  return counts.length > 0 ? Math.max(...counts.map(([, first, second]) => Number(first ?? second))) : null
}

/** The runner stopped before it had run all that it was given. */
export const stoppedEarly = (text: string): boolean =>
  /^\s*[1-9]\d* did not run$|^!+ (?:stopping after|Interrupted)|^panic: |^Bail(?:ed)? out/m.test(text)
