import { needsNewSession } from '../../shared/resuming'
import type { Task, TaskReport } from '../../shared/task'

export const canDismiss = (task: Task): boolean =>
  !task.partOf && ['stalled', 'your-turn', 'lost', 'earlier'].includes(task.group)

export const canResume = (task: Task): boolean => task.status !== 'running' && task.problem === null

/** The agent is open at its question, so that is where the task goes on. */
export const awaitsAnswer = (task: Task): boolean =>
  (task.status === 'waiting' || task.group === 'your-turn') && task.live === 'yes'

export const hasOnlyItsNote = (task: Task): boolean => task.setAside === 'log-deleted' && !task.archived

export const hasLostItsLog = (task: Task): boolean => task.setAside === 'log-deleted' || task.archived

export const hasLostFacts = (task: Task): boolean => (task.lostCount ?? 0) > 0

export const awaitsReset = (task: Task, now: number): boolean =>
  task.status === 'rate-limited' && task.resetsAt !== null && Date.parse(task.resetsAt) > now

/** The one action that gets this task going again. */
export function mainAction(task: Task, report: TaskReport | null): 'continue' | 'hand-off' | 'remind' | null {
  if (task.status === 'running') return hasLostFacts(task) ? 'remind' : null
  if (needsNewSession(task, report?.error)) return 'hand-off'
  return canResume(task) && !awaitsAnswer(task) ? 'continue' : null
}
