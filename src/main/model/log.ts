import type { Problem } from '../../shared/problem'
import type { LogEvent } from './events'

/** Where a reader stopped, as JSON text that only that reader understands. */
export type Cursor = string

export interface Batch {
  events: LogEvent[]
  /** The place just after these events, or null if reading cannot go on from there. Call it before the next batch. */
  cursor(): Cursor | null
  /** Another batch is sure to follow. */
  more?: boolean
  /** Part of the log is being written, or was torn, and is left for a later read. */
  deferred?: Problem
}

export interface LogEnds {
  head: LogEvent[]
  tail: LogEvent[]
  /** The tail reaches back to the start, and the head is empty. Otherwise its record numbers mean nothing. */
  whole: boolean
}

/** One thread of conversation: a session, or one of its subagents. Making one reads nothing but file times. */
export interface Log {
  /** Unique on this machine, and the same in every run: usually the path. */
  key: string
  /** The file that people are shown. */
  file: string
  sessionId: string
  /** For a subagent whose path tells its parent. Otherwise a `session` event says so. */
  parentId?: string
  /** Changes whenever `read` might give something new. */
  stamp: string
  /** The stamp can miss an edit to an old record, so a reading is not carried over to another run. */
  hasRoughStamp?: boolean
  /** It tells less than the agent's other logs of the same session, and is read only where there is none. */
  isSketch?: boolean
  /** It is the archive's copy, and `file` is where the agent's own was. */
  isArchived?: boolean
  modifiedAt: number
  size: number
  /** Whether the log only grew since the cursor was made. `quick` compares just the two ends of what was read. */
  continues(cursor: Cursor, quick?: boolean): boolean
  /** Events in order, from the start or from a cursor that `continues`. Throws a `ProblemError` if unreadable. */
  read(from: Cursor | null): Iterable<Batch>
  /** For a quick listing: the first records, and those in about the last `tailBytes`. A `head` in hand is not read again. */
  ends?(tailBytes: number, head?: LogEvent[]): LogEnds | null
}
