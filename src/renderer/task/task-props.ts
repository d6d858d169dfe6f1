import type { Task, TaskReport } from '../../shared/task'

export interface TaskProps {
  task: Task
  /** Null while it loads, and when it cannot be had. */
  report: TaskReport | null
}
