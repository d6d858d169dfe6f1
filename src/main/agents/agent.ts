import type { Problem } from '../../shared/problem'
import type { Liveness, WaitReason } from '../../shared/task'
import type { LogEvent, SessionInfo } from '../events'
import type { Machine } from '../system/machine'
import type { Processes } from '../system/processes'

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
  modifiedAt: number
  size: number
  /** Whether the log only grew since the cursor was made. `quick` compares just the two ends of what was read. */
  continues(cursor: Cursor, quick?: boolean): boolean
  /** Events in order, from the start or from a cursor that `continues`. Throws a `ProblemError` if unreadable. */
  read(from: Cursor | null): Iterable<Batch>
  /** For a quick listing: the first records, and those in about the last `tailBytes`. A `head` in hand is not read again. */
  ends?(tailBytes: number, head?: LogEvent[]): LogEnds | null
}

export interface Session extends SessionInfo {
  sessionId: string
  file: string
}

export interface Presence {
  live: Liveness
  /** How that is known, in a few words, for `explain`. */
  evidence: string
  /** The process to keep an eye on. */
  pid?: number
  /** With `no`: its process is known to have ended. Otherwise it may only be out of sight, as in a container. */
  ended?: boolean
  /** When this answer runs out, where it rests on a recent write. */
  expiresAt?: number
  /** With `unknown`: when the oldest of the processes that may own the task started. */
  since?: number
  /** Where something beside the log says that the agent stands at a prompt. */
  waiting?: WaitReason
  /** Where it says that the agent is at work, so that a wait inferred from the log is none. */
  working?: boolean
}

export interface Route {
  /** Program and arguments, to run in the workspace. Null when no safe command exists. */
  command: string[] | null
  /** The command does not deliver the prompt, so the person has to paste it. */
  paste: boolean
}

export interface Agent {
  id: string
  name: string
  /** The folders in which its stores may be, whether or not they exist. */
  roots(machine: Machine): string[]
  /** Every log under a root. A folder that is not one of its stores has none. */
  find(root: string, report: (problem: Problem) => void): Log[]
  /** The folders under a root in which a change matters. */
  watched(root: string): { folder: string; recursive: boolean }[]
  /** The logs that a file is part of, going by its path and, for a copy under another name, its first record. */
  logsAt(file: string): Log[]
  presence(session: Session, processes: Processes): Presence
  /** The name of its command, or null if it lives only in an editor. */
  program: string | null
  start(prompt: string): Route
  resume(session: Session, prompt: string): Route
}
