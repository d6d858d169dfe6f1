// The one vocabulary between readers and analysis. Readers produce these; nothing else sees an agent's format.
// The archive stores them for good: kinds and optional fields can be added, and any other change needs a migration.
import type { Place } from '../../shared/source'
import type { Ending, Todo, TurnError, WaitReason } from '../../shared/task'
import type { CheckKind, Failure, Outcome } from '../../shared/work'

/** What a log says about its session. Later values replace earlier ones, except `workspace`: see `moved`. */
export interface SessionInfo {
  /** Only where the log's own id can differ from the one in its path. */
  sessionId?: string
  /** Marks a subagent's log. A fork has none: it is a task of its own. */
  parentId?: string
  workspace?: string
  /** The first workspace stands unless a later one comes with this flag. A shell's `cd` is not a move. */
  moved?: boolean
  /** The agent's own, or one that may be the agent's or the person's. */
  title?: string
  /** What the person is known to have called it. */
  name?: string
  branch?: string
  head?: string
  version?: string
  model?: string
  provider?: string
  /** Shared by sessions of which the newest replaces the others, as after a checkpoint restore. */
  lineage?: string
  /** The same agent's session that this one was forked from, or whose plan it was opened with. */
  cameFrom?: string
  /** The address of a pull request that the agent links to the session. */
  pullRequest?: string
  /** Anything that the agent's own `presence` or `resume` needs later, such as a pid. Merged key by key. */
  hints?: Record<string, string | number | boolean>
}

/** One file's part in an edit. Paths are as the log has them: absolute, or relative to the workspace. */
export type FileEdit =
  | { type: 'write'; path: string; content: string }
  /** Each hunk may hold unchanged lines on both sides. No hunks means that the log does not say what changed. */
  | { type: 'patch'; path: string; hunks: { before: string; after: string }[]; movedTo?: string }
  | { type: 'delete'; path: string }

export type Action =
  /** `reads` lists files that the agent's own log says the command only printed. `folder` is where it starts, if not in the workspace. */
  | { type: 'command'; command: string; reads?: string[]; folder?: string }
  /** `range` is any text that tells one part of a file from another. */
  | { type: 'read'; path: string; range?: string }
  | { type: 'edit'; edits: FileEdit[] }
  | { type: 'other'; detail: string }

/** What a command's text and output say about it. */
export interface RunReport {
  check: CheckKind | null
  /** Failed when the output reports a failure, whatever the exit code. */
  outcome: Outcome
  /** How the line's checks went: passed in a `npm test && git push` that failed at the push. */
  checkOutcome: Outcome
  failures: Failure[]
  /** Failing tests beyond those in `failures`. */
  unlisted: number
}

export type NoticeOrigin =
  /** A slash command, or a shell command that the person ran. */
  | 'command'
  /** A goal set by command. `text` is the objective alone, and counts as the person's words. */
  | 'goal'
  | 'resume'
  | 'mode'
  | 'hook'
  | 'reminder'
  /** Standing instructions, attached files, the environment. */
  | 'context'
  /** What a program that runs the agent tells it, inside the person's message. The agent does not attach it again. */
  | 'instructions'
  /** A parent's prompt in a subagent's log, or a subagent's report in its parent's. */
  | 'subagent'
  | 'other'

/** An inclusive range of record numbers in the file of the event that names it. */
export type RecordRange = [from: number, to: number]

export interface CompactionBody {
  kind: 'compaction'
  method: 'summary' | 'truncation' | 'pruning'
  /** The summary as the model got it. Null when there is none, or it is encrypted. */
  summary: string | null
  /** The summary without the draft and directions that the agent put around it, for the note. */
  unwrapped?: string
  encrypted?: boolean
  /** Earlier records that stay in the context. Not used for pruning, where all but `pruned` stays. */
  retained: RecordRange[]
  /** Other text that the model holds afterwards: copies of messages, or what is left of pruned results. */
  held: string[]
  /** For pruning: ids of the calls whose results were cleared or shortened. */
  pruned?: string[]
  trigger?: 'auto' | 'manual'
  strategy?: string
  tokensBefore?: number
  tokensAfter?: number
  /** How many of the summarised results have a shape that this agent's summariser is known to receive empty. */
  emptyResults?: number
}

export type EventBody =
  | { kind: 'session'; info: SessionInfo }
  /** Starts a turn, whoever prompted it. Comes before the turn's prompt. `mode` is `plan` in plan mode. */
  | { kind: 'turn-start'; mode?: string }
  /**
   * A later `reply`, `call` or `wait` opens the same turn again, so a format with no end marker can emit `completed`
   * after every reply that might be the last. A second end replaces the first.
   */
  | { kind: 'turn-end'; ending: Ending; cause?: string; error?: TurnError; resetsAt?: number }
  /** The person's own words, unwrapped. `attachments` names their images and files. */
  | { kind: 'prompt'; text: string; via: 'typed' | 'queued' | 'rejection' | 'answer'; attachments?: string[] }
  /** What the person answered when the agent asked through a tool. It makes no row. */
  | { kind: 'answer'; question: string; text: string }
  /** A plan that the person approved, whole. It makes no row, and follows the prompt or notice that delivers it. */
  | { kind: 'plan'; text: string }
  /** What a subagent reported back, without the agent's wrapping. `from` says what it was asked to do. It makes no row. */
  | { kind: 'report'; from: string; text: string }
  /** Work that goes on in the background until a `job-over` with the same id. `text` is its description or command. */
  | { kind: 'job'; id: string; type: 'agent' | 'command'; text: string }
  | { kind: 'job-over'; id: string }
  /** Text in the conversation that neither the person nor the model wrote. */
  | { kind: 'notice'; text: string; origin: NoticeOrigin }
  | { kind: 'reply'; text: string; partial?: boolean }
  /** More of a reply that is still streaming. The next `reply` or turn replaces it. */
  | { kind: 'reply-delta'; text: string }
  /** One action. A tool call that holds several becomes several calls. Repeating an open id replaces its action. */
  | { kind: 'call'; id: string; tool: string; action: Action }
  /**
   * `outcome` is what the agent reported: `unknown` for a call that was cut off, refused or never ran. A command's
   * `output` is its own text, without the agent's wrapping. A call that the person `refused` never ran; their reason,
   * if they gave one, follows as a prompt via `rejection`.
   */
  | {
      kind: 'result'
      id: string
      outcome: Outcome
      output: string
      neverRan?: boolean
      refused?: boolean
      /** It ran to its end, but the log lacks its exit code. As behind a pipe, only its output can show a failure. */
      noExitCode?: boolean
      /** Only from the archive, which shortens `output`: what all of it said. */
      run?: RunReport
    }
  /** Lasts until a `wait-over` or a `result` with the same id, or the turn's end. */
  | { kind: 'wait'; id: string; reason: WaitReason; text: string }
  | { kind: 'wait-over'; id: string }
  /** The whole list. */
  | { kind: 'todos'; todos: Todo[] }
  /** The size of the context in one model request. */
  | { kind: 'usage'; tokens: number; window?: number }
  /** Notices between this and the model's next step count as context that was attached again. */
  | CompactionBody
  | { kind: 'compaction-failed'; reason?: string }
  /**
   * The person undid every event from this record of the same file up to here. With `restores` the rewinds among them are
   * undone too, as when the person goes back to a branch that they had left.
   */
  | { kind: 'rewind'; to: number; restores?: boolean }
  /** A record that is damaged, or of a known type and the wrong shape. `reason` is a short fixed phrase. */
  | { kind: 'skipped'; reason: string }
  /**
   * A record of a type that the reader has never heard of, with the names of its fields. `aside` says that its structure
   * shows it to be bookkeeping, which cannot change how a turn ended.
   */
  | { kind: 'unknown'; type: string; fields: string[]; aside: boolean }

/** `at` is in epoch milliseconds, and only for records that mean work was done: bookkeeping has none. */
export type LogEvent = EventBody & { at: number | null; source: Place }

export type EventOf<Kind extends EventBody['kind']> = Extract<LogEvent, { kind: Kind }>
