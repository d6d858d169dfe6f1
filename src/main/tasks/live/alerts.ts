import type { Alert } from '../../../shared/api'
import type { Task } from '../../../shared/task'
import type { RecordOf } from '../../store/user-records'
import type { RowChange } from './published-rows'

/** Nobody needs telling that they have just pressed Stop, and an unreadable file is no stall. */
const deservesAlert = ({ group, status, problem }: Task): boolean =>
  group === 'stalled' && status !== 'stopped' && !problem

/** The news in a row's change. Anything last active before `since` is history, unless it was seen running. */
export function alertFor({ before, after }: RowChange, since: number): 'stalled' | 'lost' | null {
  const isRecent = Date.parse(after.updatedAt) >= since || before?.status === 'running'
  if (!isRecent || after.dismissed) return null
  const isNewStall = !before?.stalled || before.status !== after.status
  if (deservesAlert(after) && isNewStall) return 'stalled'
  const knownLosses = before?.lostCount ?? null
  return knownLosses !== null && (after.lostCount ?? 0) > knownLosses ? 'lost' : null
}

/** Whether an alert that was held back for a moment is still true. */
export function stillHolds(type: 'stalled' | 'lost', then: Task, now: Task): boolean {
  return type === 'lost' ? Boolean(now.lostCount) : deservesAlert(now) && now.status === then.status
}

/** What stalled while Carryover was not running. On the very first run, all of it is old history. */
export function summaryOf(rows: Task[], seen: RecordOf<'seen'> | null): Alert | null {
  if (!seen) return null
  const isNew = ({ id, updatedAt }: Task): boolean => seen.running.includes(id) || Date.parse(updatedAt) > seen.at
  const count = rows.filter((row) => deservesAlert(row) && isNew(row)).length
  return count > 0 ? { type: 'summary', count } : null
}
