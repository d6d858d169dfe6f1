import type { Heading, NoteLine } from '../../shared/note'
import type { Source } from '../../shared/source'

/** How long a quote may be once the budget has reached a rank. */
export type Size = [rank: number, length: number]

/** A line before it is fitted and rendered. The budget is spent on the lower ranks first. */
export interface Line extends NoteLine {
  heading: Heading
  rank: number
  /** For a quote, the lengths through which it grows. Its `text` is whole until it is fitted. */
  sizes?: Size[]
}

export const RANK = {
  /** Never cut. */
  essential: 0,
  /** Enough of the live request, the plan and the last replies to go on from. */
  live: 0.5,
  important: 1,
  /** The start of the person's latest other messages, where a rule in unusual words may stand. */
  recent: 1.2,
  wholePlan: 1.4,
  /** All of the live request and of the last replies. */
  wholeLive: 1.6,
  history: 1.8,
  useful: 2,
  background: 2.5,
  detail: 3,
  /** Whatever room is left. */
  rest: 4,
} as const

export const WHOLE = Number.POSITIVE_INFINITY

/** FNV-1a, twice over. Ids are exported, so they must not spell out text that may hold a secret. */
function hash(text: string): string {
  let low = 0x811c9dc5
  let high = 0x1b873593
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193)
    high = Math.imul(high ^ text.charCodeAt(at), 0x5bd1e995)
  }
  return (low >>> 0).toString(36) + (high >>> 0).toString(36)
}

/** `subject` is what the line is about, in no language, so that its id holds while the wording changes. */
export const idOf = (heading: Heading, subject: string): string => `${heading}:${hash(subject)}`

export function line(heading: Heading, subject: string, text: string, rest: Partial<Line>): Line {
  const plain = { tags: [], verdict: null, source: null, pinned: false, edited: false, omitted: null }
  return { id: idOf(heading, subject), heading, text, rank: RANK.essential, ...plain, ...rest }
}

/** `text` has been through `Formatter.lines`. */
export function quoteLine(
  heading: Heading,
  subject: string,
  quote: { by: NonNullable<Line['quote']>['by']; label: string; text: string; sizes: Size[] },
  rest: Partial<Line>,
): Line {
  const { by, label, text, sizes } = quote
  // Without the heading, since a quote moves to another one as it ages.
  const id = `quote:${hash(subject)}`
  return line(heading, subject, text, {
    id,
    quote: { by, label, shortened: false },
    sizes,
    rank: sizes[0]?.[0],
    ...rest,
  })
}

/** Makes all but the first `count` lines at least as easy to cut as `rank`. */
export function demoteAfter(lines: Line[], count: number, rank: number): Line[] {
  return lines.map((each, at) => (at < count ? each : { ...each, rank: Math.max(each.rank, rank) }))
}

export function inOrder(lines: Line[]): Line[] {
  const recordOf = ({ source }: Line): number => (source === 'git' ? 0 : (source?.record ?? 0))
  return lines.toSorted((one, other) => recordOf(one) - recordOf(other))
}

/** Records of different files have no order that a report shows. */
export function isAfter(later: Source, earlier: Source): boolean {
  return later.file === earlier.file && later.record > earlier.record
}

export function formatTime(time: string | number): string {
  const date = new Date(time)
  return Number.isNaN(date.getTime()) ? '?' : `${date.toISOString().slice(0, -8).replace('T', ' ')} UTC`
}
