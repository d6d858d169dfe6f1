// Reports that start with `1) name`: Mocha, RSpec and JUnit 4.
import {
  type Format,
  failedTest,
  linesOf,
  mention,
  messageIn,
  placeIn,
  reportedTest,
  type Sighting,
  until,
} from './format'

function rspec(name: string, lines: string[]): Sighting {
  const said = until(lines.slice(1), /^\s*# \S+:\d/)
  const source = lines[0]?.replace(/^\s*Failure\/Error:/, '') ?? ''
  return failedTest(
    name,
    messageIn(said.length > 0 ? said : [source]),
    placeIn(lines.filter((line) => /^\s*# /.test(line))),
  )
}

/** Mocha spreads a title over lines, each indented further, and ends it with a colon. */
function mocha(first: string, lines: string[]): Sighting | null {
  const end = lines.findIndex((line, at) => line.search(/\S/) !== 7 + 2 * at || line.endsWith(':'))
  if (first.endsWith(':')) return reportedTest(first.slice(0, -1), lines)
  if (lines[end]?.search(/\S/) !== 7 + 2 * end) return null
  const title = [first, ...lines.slice(0, end + 1).map((line) => line.trim())].join(' ')
  return reportedTest(title.slice(0, -1), lines.slice(end + 1))
}

export const NUMBERED: Format[] = [
  {
    pattern: /( *)\d+\) (\S.*)$/,
    read({ groups: [indent = '', title = ''], body }) {
      const lines = linesOf(body)
      if (/^\s*Failure\/Error:/.test(lines[0] ?? '')) return rspec(title, lines)
      // Playwright numbers the elements that a locator found.
      if (/^<.*> aka /.test(title)) return null
      if (indent.length >= 4) return { ...mention(title), weak: true }
      const test = (indent ? mocha(title, lines) : null) ?? reportedTest(title.replace(/[ ─]+$/, ''), lines)
      return test.location || /Error|Exception|Failed/.test(test.error ?? '') ? { ...test, weak: true } : null
    },
  },
  {
    pattern: /rspec '?(\S+?)'? # (.+)$/,
    read: ({ groups: [place = '', name] }) => ({ ...mention(name), location: placeIn([place]) }),
  },
]
