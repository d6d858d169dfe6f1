import type { LineEdit } from '../../shared/note'
import type { TaskReport } from '../../shared/task'
import type { Context } from '../analysis/compaction/context'
import type { LiveTask } from '../analysis/live-task'

/** What a note or a prompt is written from: a task's report, what was said in it, and how much of that the model holds. */
export interface NoteInput extends TaskReport {
  liveTask: LiveTask
  modelContext: Context
  hasRunTests?: boolean
  /** The sessions that this one carried on, oldest first. */
  carriedOver?: EarlierInput[]
}

/** Git has not been asked about it, and each of its sources names it. */
export interface EarlierInput extends NoteInput {
  edits: LineEdit[]
}
