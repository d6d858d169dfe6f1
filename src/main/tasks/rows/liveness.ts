// The process list shows nothing of a container or another machine, so the log itself has a say in whether its agent lives.
import type { Liveness } from '../../../shared/task'

/** How long a write by a process that cannot be seen keeps a task from being called dead. */
const RECENT_WRITE_MS = 30_000
/** One check cannot tell a log that was written this lately from one that is still growing. */
const JUST_WRITTEN_MS = 2000
/** What was seen earlier than this says nothing of who made a recent write. */
export const LAST_SEEN_LASTS_MS = 2 * RECENT_WRITE_MS

/** What the processes and the agent's own files say. */
interface ProcessFinding {
  live: Liveness
  evidence: string
  pid?: number
  ended?: boolean
}

export interface Writes {
  /** The time in the last record, by the writer's clock. */
  activeAt: number
  /** The time of the file, which a copy also sets. */
  modifiedAt: number
  turnIsOpen: boolean
}

/** What an earlier check saw of a task. `at` is the time of that check. */
export type LastSeen =
  | { type: 'process'; at: number }
  | { type: 'log'; at: number; activeAt: number; endedAt: number | null; grewAt: number | null }

/** What to remember of this check. Null when nothing in it could matter to the next. */
export function nextLastSeen(
  last: LastSeen | null,
  found: ProcessFinding,
  writes: Writes,
  now: number,
): LastSeen | null {
  if (found.live === 'yes' || found.pid !== undefined) {
    return now - writes.modifiedAt < LAST_SEEN_LASTS_MS || writes.turnIsOpen ? { type: 'process', at: now } : null
  }
  const { activeAt, modifiedAt } = writes
  const before = last && now - last.at < LAST_SEEN_LASTS_MS ? last : null
  if (!before && !(writes.turnIsOpen && now - modifiedAt < RECENT_WRITE_MS)) return null
  if (before?.type !== 'log') return { type: 'log', at: now, activeAt, endedAt: before ? now : null, grewAt: null }
  if (activeAt === before.activeAt) return before
  // A process's last records may be read only after its end was noticed.
  const grew = activeAt > before.activeAt && modifiedAt > (before.endedAt ?? 0)
  return grew
    ? { type: 'log', at: now, activeAt, endedAt: null, grewAt: Math.min(modifiedAt, now) }
    : { ...before, activeAt }
}

/** What the log says against the finding, and until when. Null where the finding stands. */
export function livenessByLog(
  found: ProcessFinding,
  seen: LastSeen | null,
  { activeAt, modifiedAt, turnIsOpen }: Writes,
  now: number,
): { live: Liveness; evidence: string; expiresAt: number } | null {
  if (found.live === 'yes' || found.pid !== undefined) return null
  const { endedAt = null, grewAt = null } = seen?.type === 'log' ? seen : {}
  if (endedAt !== null) return null
  if (grewAt !== null && now - grewAt < RECENT_WRITE_MS && (turnIsOpen || !found.ended)) {
    const evidence = 'its log is growing, although no process that writes it can be seen'
    return { live: turnIsOpen ? 'yes' : 'unknown', evidence, expiresAt: grewAt + RECENT_WRITE_MS }
  }
  const writtenAt = Math.min(activeAt, modifiedAt)
  const expiresAt = writtenAt + (found.ended ? JUST_WRITTEN_MS : RECENT_WRITE_MS)
  // A time far ahead of ours is a wrong clock, and would keep a dead task alive until we caught up with it.
  if (found.live !== 'no' || now >= expiresAt || writtenAt - now > RECENT_WRITE_MS) return null
  return { live: 'unknown', evidence: `${found.evidence}, but its log was written a moment ago`, expiresAt }
}
