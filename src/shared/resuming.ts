import type { Task, TurnError } from './task'

/** Whether the task's own session cannot go on: its log is gone, or holds something that fails every request. */
export const needsNewSession = (
  task: Pick<Task, 'setAside' | 'archived'>,
  error: TurnError | null | undefined,
): boolean => task.archived || task.setAside === 'log-deleted' || error?.retryHelps === false

/** A provider's clock may be a little behind ours. */
export const RESUME_AFTER_RESET_MS = 5000
