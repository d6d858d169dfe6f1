import type { TaskReport } from '../../shared/task'
import type { Context } from '../analysis/compaction/context'
import type { LiveTask } from '../analysis/live-task'

/** What a note or a prompt is written from: a task's report, what was said in it, and how much of that the model holds. */
export interface NoteInput extends TaskReport {
  liveTask: LiveTask
  modelContext: Context
}
