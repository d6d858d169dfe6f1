import type { Alert } from '../../../shared/api'
import { RESUME_AFTER_RESET_MS } from '../../../shared/resuming'
import type { Task } from '../../../shared/task'
import type { RecordOf } from '../../store/user-records'
import { carryOut, planResume } from '../operations/resume'
import type { TaskList } from '../task-list'
import type { RowChange } from './published-rows'

/** Some logs read as finished for a moment between two replies, so an alert waits to see whether it lasts. */
const CONFIRM_AFTER_MS = 1500

/** Nobody needs telling that they have just pressed Stop, and an unreadable file is no stall. */
const deservesAlert = ({ group, status, problem }: Task): boolean =>
  group === 'stalled' && status !== 'stopped' && !problem

/** The news in a row's change. Anything last active before `since` is history, unless it was seen running. */
function alertFor({ before, after }: RowChange, since: number): 'stalled' | 'lost' | null {
  const isRecent = Date.parse(after.updatedAt) >= since || before?.status === 'running'
  if (!isRecent || after.dismissed) return null
  const isNewStall = !before?.stalled || before.status !== after.status
  if (deservesAlert(after) && isNewStall) return 'stalled'
  const knownLosses = before?.lostCount ?? null
  return knownLosses !== null && (after.lostCount ?? 0) > knownLosses ? 'lost' : null
}

/** Whether an alert that was held back for a moment is still true. */
function stillHolds(type: 'stalled' | 'lost', then: Task, now: Task): boolean {
  return type === 'lost' ? Boolean(now.lostCount) : deservesAlert(now) && now.status === then.status
}

/** What stalled while Carryover was not running. On the very first run, all of it is old history. */
function summaryOf(rows: Task[], seen: RecordOf<'seen'> | null): Alert | null {
  if (!seen) return null
  const isNew = ({ id, updatedAt }: Task): boolean => seen.running.includes(id) || Date.parse(updatedAt) > seen.at
  const count = rows.filter((row) => deservesAlert(row) && isNew(row)).length
  return count > 0 ? { type: 'summary', count } : null
}

/** Tells the person of each new stall, loss and end of a rate limit, once. */
export class AlertSender {
  private since: number | null = null
  private readonly held = new Map<string, { type: 'stalled' | 'lost'; task: Task; due: number }>()
  private readonly limited = new Map<string, number>()
  private readonly running = new Set<string>()
  private seenIsStale = false

  constructor(
    private readonly taskList: TaskList,
    private readonly rows: ReadonlyMap<string, Task>,
    private readonly announce: (alert: Alert) => void,
    private readonly changed: (id: string) => void,
  ) {}

  /** Once the first listing is whole. */
  begin(now: number): void {
    const summary = summaryOf([...this.rows.values()], this.taskList.user.get('seen', 'last'))
    if (summary) this.announce(summary)
    this.since = now
    this.seenIsStale = true
  }

  observe(changes: RowChange[], now: number): void {
    for (const change of changes) {
      const { after: task } = change
      const type = this.since === null ? null : alertFor(change, this.since)
      if (type) this.held.set(`${type} ${task.id}`, { type, task, due: now + CONFIRM_AFTER_MS })
      const resetsAt = task.group === 'stalled' && task.resetsAt ? Date.parse(task.resetsAt) : null
      if (resetsAt && (resetsAt > now || task.resumeAtReset)) this.limited.set(task.id, resetsAt)
      else this.limited.delete(task.id)
      if (this.running.has(task.id) === (task.status === 'running')) continue
      if (!this.running.delete(task.id)) this.running.add(task.id)
      this.seenIsStale = true
    }
  }

  tick(now: number): void {
    if (this.since === null) return
    for (const [key, { type, task, due }] of this.held) {
      if (due > now) continue
      this.held.delete(key)
      const current = this.rows.get(task.id)
      if (current && stillHolds(type, task, current)) this.announce({ type, task: current })
      this.seenIsStale = true
    }
    for (const [id, resetsAt] of this.limited) {
      const task = this.rows.get(id)
      if (task && resetsAt + (task.resumeAtReset ? RESUME_AFTER_RESET_MS : 0) > now) continue
      this.limited.delete(id)
      if (task) void this.limitEnded(task)
    }
    if (this.seenIsStale && this.held.size === 0) this.saveSeen(now)
  }

  private saveSeen(now: number): void {
    this.seenIsStale = false
    this.taskList.user.attempt(() => this.taskList.user.set('seen', 'last', { at: now, running: [...this.running] }))
  }

  private async limitEnded(task: Task): Promise<void> {
    const { taskList } = this
    const wish = task.resumeAtReset ? taskList.user.get('resume-at-reset', task.id) : null
    // Removing the wish claims it, so that two open apps do not both resume the task.
    if (wish && taskList.user.attempt(() => taskList.user.set('resume-at-reset', task.id, null))) {
      this.changed(task.id)
      const result = await planResume(taskList, task.id, wish)
        .then((plan) => carryOut(taskList, plan, false))
        .catch(() => null)
      if (result && !result.paste) return this.announce({ type: 'limit-reset', task })
    }
    this.announce({ type: 'limit-reset', task: { ...task, resumeAtReset: false } })
  }
}
