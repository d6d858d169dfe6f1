// A few lines of each edit, by which its undoing can be noticed after the edit itself has been forgotten.
import { clip } from './text'

export interface Hunk {
  before: string
  after: string
}

export interface EditSample {
  /** The longest lines that a hunk added and no later one has touched. Empty for a hunk that only removed. */
  added: string[]
  /** The longest line that it removed, unless that was the agent's own. Or empty. */
  removed: string
  /** For a hunk that only removed: that line with its neighbours, since the line alone may also stand elsewhere. */
  context?: string
  /** Its lines may have been rewritten unseen, so only the return of the removed one shows an undoing. */
  needsOld?: boolean
}

const MOST_SAMPLES = 400
const LINES_PER_SAMPLE = 3
const LONGEST_LINE = 160
const SHORTEST_OVERLAP = 3

const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)

const longest = (lines: string[], count: number): string[] =>
  lines
    .filter((line) => /[\p{L}\p{N}]/u.test(line) && !line.includes('[masked'))
    .sort((one, other) => other.length - one.length)
    .slice(0, count)
    .map((line) => clip(line.slice(0, LONGEST_LINE), LONGEST_LINE))

/** Whether one text ends with the start of the other. */
function runsInto(one: string, other: string): boolean {
  const start = other.slice(0, SHORTEST_OVERLAP)
  for (let at = one.indexOf(start); at >= 0; at = one.indexOf(start, at + 1))
    if (other.startsWith(one.slice(at))) return true
  return false
}

function withHunk(samples: EditSample[], { before, after }: Hunk, isCertain: boolean): EditSample[] {
  const [had, has] = [linesOf(before), linesOf(after)]
  const [first, last] = [had[0], had.at(-1)]
  // A hunk can begin or end in the middle of a line.
  const isTouched = (line: string): boolean =>
    first !== undefined &&
    last !== undefined &&
    (before.includes(line) ||
      line.includes(first) ||
      line.includes(last) ||
      runsInto(line, first) ||
      runsInto(last, line)) &&
    !after.includes(line)
  let replacesOwn = false
  const kept: EditSample[] = []
  for (const sample of samples) {
    if (sample.added.some(isTouched)) {
      replacesOwn = true
      const added = sample.added.filter((line) => !isTouched(line))
      if (added.length > 0) kept.push({ added, removed: '' })
    } else if (sample.added.length > 0 || !after.includes(sample.removed)) kept.push(sample)
  }
  if (!isCertain) return kept
  const added = longest(
    has.filter((line) => !had.includes(line)),
    LINES_PER_SAMPLE,
  )
  const [removed = ''] = replacesOwn
    ? []
    : longest(
        had.filter((line) => !has.includes(line)),
        1,
      )
  const at = had.indexOf(removed)
  if (added.length > 0) kept.push({ added, removed })
  else if (at >= 0 && had.length > 1)
    kept.push({ added, removed, context: clip(had.slice(Math.max(0, at - 1), at + 2).join('\n'), 4 * LONGEST_LINE) })
  return kept
}

/** The samples after one more edit. Past the limit they are thinned evenly, so that early ones remain. */
export function withSamplesOf(
  samples: EditSample[],
  { type, hunks, partial, unconfirmed }: { type: string; hunks: Hunk[]; partial: boolean; unconfirmed: boolean },
): EditSample[] {
  if (type !== 'patch') return []
  // What the log does not show may have rewritten any line, but will hardly have put an old one back.
  const known = partial
    ? samples
        .filter(({ added, removed }) => added.length > 0 && removed !== '')
        .map((sample) => ({ ...sample, needsOld: true }))
    : samples
  const all = hunks.reduce((rest, hunk) => withHunk(rest, hunk, !unconfirmed && !partial), known)
  return all.length > MOST_SAMPLES ? all.filter((_trace, at) => at % 2 === 0) : all
}
