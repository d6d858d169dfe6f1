// What the Handoff tab shows at once, and what it folds.
import type { Heading, Note, NoteLine } from '../../shared/note'
import type { Verdict } from '../../shared/work'

export type Section = Note['sections'][number]

export type LineGroup = { lines: NoteLine[] } & (
  | { type: 'shown' | 'before' | 'more' | 'committed' | 'earlier' | 'cut' }
  /** Files with the same verdict, which is then said once. */
  | { type: 'verdict'; verdict: Verdict }
)

/** The title has named the work, so no goal, however long, may push the action down. The note itself ends with it. */
const FIRST: Heading = 'next-step'
const LATEST_QUOTES = 2
const MOST_LINES = 6
const MOST_STEPS = 3
const LONGEST_LIST = 280
const SHORT = { lines: 2, characters: 160 }

export const inReadingOrder = (sections: Section[]): Section[] =>
  sections.toSorted((a, b) => Number(b.heading === FIRST) - Number(a.heading === FIRST))

export const isLong = (text: string): boolean => text.length > SHORT.characters || text.split('\n').length > SHORT.lines

export const isLongList = (text: string): boolean => text.length > LONGEST_LIST

/** The plan and the last of what was said. A line that the person added has no source. */
function goalGroups(lines: NoteLine[]): LineGroup[] {
  const before = lines.filter(({ quote, source }) => source && quote && quote.by !== 'plan').slice(0, -LATEST_QUOTES)
  return [
    { type: 'shown', lines: lines.filter((line) => !before.includes(line)) },
    { type: 'before', lines: before },
  ]
}

function changeGroups(lines: NoteLine[]): LineGroup[] {
  const groups: LineGroup[] = []
  for (const [at, line] of lines.entries()) {
    const { verdict } = line
    if (lines[at - 1]?.verdict === verdict) groups.at(-1)?.lines.push(line)
    else if (verdict === 'committed') groups.push({ type: 'committed', lines: [line] })
    else if (verdict && lines[at + 1]?.verdict === verdict) groups.push({ type: 'verdict', verdict, lines: [line] })
    else groups.push({ type: 'shown', lines: [line] })
  }
  return groups
}

/** Folding a single line would save no room. */
function firstFew(lines: NoteLine[], most: number): LineGroup[] {
  const rest = lines.slice(most).filter(({ source }) => source !== null)
  const more = rest.length > 1 ? rest : []
  return [
    { type: 'shown', lines: lines.filter((line) => !more.includes(line)) },
    { type: 'more', lines: more },
  ]
}

/** What to do comes before the agent's words about it. The action is at most the third of the plain lines. */
function stepGroups(lines: NoteLine[]): LineGroup[] {
  return firstFew([...lines.filter(({ quote }) => !quote), ...lines.filter(({ quote }) => quote)], MOST_STEPS)
}

function currentGroups(heading: Heading, lines: NoteLine[]): LineGroup[] {
  if (heading === 'goal') return goalGroups(lines)
  if (heading === 'next-step') return stepGroups(lines)
  if (heading === 'changes') return changeGroups(lines)
  return heading === 'verification' ? [{ type: 'shown', lines }] : firstFew(lines, MOST_LINES)
}

export function groupLines({ heading, lines }: Section): LineGroup[] {
  const inNote = lines.filter(({ omitted }) => omitted !== 'cut')
  const current = inNote.filter(({ earlier }) => !earlier)
  const groups: LineGroup[] = [
    ...currentGroups(heading, current),
    { type: 'earlier', lines: inNote.filter(({ earlier }) => earlier) },
    { type: 'cut', lines: lines.filter(({ omitted }) => omitted === 'cut') },
  ]
  return groups.filter((group) => group.lines.length > 0)
}
