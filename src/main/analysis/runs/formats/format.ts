// What the formats share: their shape, and ways to pick an error and a place out of the lines under a heading.
import type { Failure } from '../../../../shared/work'

export interface Heading {
  /** The groups that the format's pattern captured. */
  groups: (string | undefined)[]
  /** The lines after it, up to the next heading of any format. */
  body: string
  /** The whole output, and where in it the heading starts. */
  output: string
  start: number
}

export interface Sighting extends Failure {
  /** A mention in a list, which a full report of the same test replaces. */
  brief?: boolean
  /** Ordinary output can look like this, so it counts only in a run that is otherwise known to have failed. */
  weak?: boolean
}

export interface Format {
  /** Matched at the start of a line. */
  pattern: RegExp
  read(heading: Heading): Sighting | null
}

const FOREIGN =
  /node_modules|node:|site-packages|dist-packages|\/lib\/python|\/src\/(?:testing|runtime|reflect)\/|\/go(?:\/[\d.]+)?\/src\/[a-z]+\/|\/pkg\/mod\/|\/rustc\/|\/gems\/|\bat (?:org\.(?:junit|opentest4j|hamcrest|assertj|mockito)|java|jdk|sun)\b|^\s*org\.(?:junit|opentest4j)/
const PLACE = /(?:^|[\s('"])((?:file:\/\/\/?)?(?:[A-Za-z]:)?[^\s()'":]+\.[A-Za-z]{1,6})(?::(?:line )?| line )(\d+)/
const FRAME = /^\s*(?:at |❯ |# \.?\/|File "|\d*\s*\||> *\d+ *\||[\w.$/<>]+\([\w .]+:\d+\)$)/
const LONGEST_FRAME = 400

export const linesOf = (body: string): string[] => body.split('\n').filter((line) => line.trim() !== '')

/** The first `file:line` that is the project's own. */
export function placeIn(lines: string[]): string | null {
  for (const line of lines) {
    const match = line.length > LONGEST_FRAME || FOREIGN.test(line) ? null : PLACE.exec(line)
    if (match) return `${match[1]}:${match[2]}`
  }
  return null
}

export const isForeign = (line: string): boolean => FOREIGN.test(line)

/** An error's first line, with the compared values when they follow it. */
export function messageIn(lines: string[]): string | null {
  const end = lines.findIndex((line) => FRAME.test(line))
  const [first, ...rest] = lines.slice(0, end < 0 ? 8 : Math.min(end, 8)).map((line) => line.trim())
  if (!first) return null
  const values = rest.filter((line) => /^(?:expected|received|actual|got|left|right|but was)(?: \w+)? *:/i.test(line))
  const more = values.length > 0 ? values.slice(0, 2) : first.endsWith(':') ? rest.slice(0, 1) : []
  // Node's assert shows longer values as a diff, under a legend.
  const diff = rest[0] === '+ actual - expected' ? rest.slice(1).filter((line) => /^[+-] /.test(line)) : []
  return [first, ...more, ...diff.slice(0, 2)].join(' ')
}

export const failedTest = (name: string | undefined, error: string | null, location: string | null): Sighting => ({
  kind: 'test',
  name: name?.trim() ?? '',
  error,
  location,
})

/** The usual report: the error, then a stack. */
export function reportedTest(name: string | undefined, lines: string[]): Sighting {
  const frames = lines.filter((line) => FRAME.test(line) && !line.includes('|'))
  return failedTest(name, messageIn(lines), placeIn(frames))
}

export const mention = (name: string | undefined, error: string | null = null): Sighting => ({
  ...failedTest(name, error, null),
  brief: true,
})

/** The lines before the first one that matches. */
export function until(lines: string[], end: RegExp): string[] {
  const at = lines.findIndex((line) => end.test(line))
  return at < 0 ? lines : lines.slice(0, at)
}
