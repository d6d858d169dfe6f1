// What it means for the archive when a log has to be read again from its start.
import { digestOf } from '../model/hash'
import type { Passage } from './passages'

/** Enough of a passage to recognise it. */
export interface Trace {
  digest: number
  at: number | null
  isTool: boolean
}

export const traceOf = ({ voice, text, at }: Passage): Trace => ({
  digest: digestOf(text),
  at,
  isTool: voice === 'tool' || voice === 'look',
})

/** Those of `traces` that `others` lacks. Something said twice has to be there twice. */
function notIn(others: Trace[], traces: Trace[]): Trace[] {
  const counts = new Map<number, number>()
  for (const { digest } of others) counts.set(digest, (counts.get(digest) ?? 0) + 1)
  return traces.filter(({ digest }) => {
    const left = counts.get(digest) ?? 0
    counts.set(digest, left - 1)
    return left <= 0
  })
}

/**
 * - `revised`: all that was kept is still there, or was corrected where it stood.
 * - `shortened`: some is gone, and nothing is new.
 * - `diverged`: some is gone, and the log has gone on without it.
 */
export function revisionOf(kept: Trace[], read: Trace[], hasShrunk: boolean): 'revised' | 'shortened' | 'diverged' {
  const [gone, added] = [notIn(read, kept), notIn(kept, read)]
  const last = kept.at(-1)
  // A later release may read the same records a little differently.
  const endsAlike = !hasShrunk && read.some(({ digest, at }) => digest === last?.digest && at === last.at)
  if (gone.length === 0 || endsAlike) return 'revised'
  if (added.length === 0) return 'shortened'
  const keptUntil = kept.reduce((latest, { at }) => Math.max(latest, at ?? 0), 0)
  const corrections = added.filter(({ at }) => (at === null ? !hasShrunk : at <= keptUntil))
  // Agents still fill in their last reply or call, and may stamp it anew.
  const lost = gone.filter((trace) => trace !== last || (hasShrunk && !trace.isTool))
  return lost.length <= corrections.length ? 'revised' : 'diverged'
}
