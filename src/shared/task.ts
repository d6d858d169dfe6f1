import type { Compaction, ContextPoint, Fact, FailedCompaction } from './facts'
import type { Problem } from './problem'
import type { Source } from './source'
import type { Change, CommandRun, Delivery, Outcome, Repository } from './work'

/** The ways in which a turn can be over. */
export type Ending = 'interrupted' | 'stopped' | 'error' | 'rate-limited' | 'max-tokens' | 'blocked' | 'completed'
export type Status = 'running' | 'waiting' | Ending
export type Liveness = 'yes' | 'no' | 'unknown'
export type WaitReason = 'approval' | 'question' | 'plan'

/** Where the list shows a task. `your-turn` ended on a question, and `earlier` holds the stalls that were set aside. */
export const GROUPS = ['stalled', 'your-turn', 'lost', 'running', 'done', 'earlier', 'dismissed'] as const
export type Group = (typeof GROUPS)[number]

/** How many of the tasks are in each group that has any, in the order of the list. */
export const countByGroup = (tasks: { group: Group }[]): [Group, number][] =>
  GROUPS.flatMap((group) => {
    const count = tasks.filter((task) => task.group === group).length
    return count > 0 ? [[group, count]] : []
  })

/** Why a stalled task does not need the person. */
export type SetAside =
  | 'old'
  | 'committed'
  | 'handed-off'
  | 'carried-on'
  | 'replaced'
  | 'stopped-by-you'
  | 'log-deleted'
  /** Its only failures were there before its first edit. */
  | 'failed-before'
  /** A todo was left unticked after the work was committed, or the person had it committed despite a failed check. */
  | 'delivered'
  /** The last turn was only an attempt to leave the agent. */
  | 'exited'

/** How far the work got. */
export type Stage = 'uncommitted' | 'committed' | 'pushed' | 'pull-request'

/** The repository that a task's folder, which may be a worktree or a subfolder, belongs to. Failing that, the folder. */
export interface Project {
  root: string
  name: string
}

/** That a later task carried one on, and how that is known. */
export interface Link {
  /** The later task. */
  to: string
  /**
   * It was given this one's `note` or `plan`, began with a copy of its `history`, took up its `files` on the same branch,
   * was asked its last `request` again, or the `person` said so.
   */
  by: 'note' | 'plan' | 'history' | 'files' | 'request' | 'person'
  /** The plan's heading, or a few of the files. Otherwise empty. */
  detail: string
}

/** A session that a later one carried on. */
export interface EarlierSession
  extends Pick<Task, 'id' | 'agent' | 'agentName' | 'title' | 'status' | 'unfinished' | 'updatedAt'> {
  link: Link
}

export interface Todo {
  text: string
  status: 'pending' | 'in_progress' | 'completed'
}

export interface TurnError {
  code: string | null
  message: string
  /** False when the same request must fail again, as after a context overflow. Null when the log cannot tell. */
  retryHelps: boolean | null
}

export interface Task {
  id: string
  agent: string
  agentName: string
  sessionId: string
  /** The person's name for the session, or else the live request. */
  title: string
  /** What the session is called in its agent. It works in place of the id. */
  name: string | null
  workspace: string | null
  project: Project | null
  branch: string | null
  /** Null where no edit or commit is known. */
  stage: Stage | null
  /** What the last turn, which ended normally, asks the person. */
  question: string | null
  logFile: string
  /**
   * Its log is gone or emptied, and it is read from the archive. All works but resuming its own session and revealing a
   * secret. A task that is set aside as `log-deleted` without this flag has only its note.
   */
  archived: boolean
  status: Status
  stalled: boolean
  /** Why a completed task is stalled all the same. */
  unfinished: 'open-todos' | 'failed-check' | null
  provisional: boolean
  live: Liveness
  /** Running, but nothing has been written for a long time. */
  silent: boolean
  updatedAt: string
  resetsAt: string | null
  /** The person asked for a resume at `resetsAt`. */
  resumeAtReset: boolean
  /** Lost facts that still matter. Null until the whole log has been read. */
  lostCount: number | null
  group: Group
  /** Why a stalled task is in `earlier`. */
  setAside: SetAside | null
  dismissed: boolean
  /** Ids of the task that took this one over, and of the one that this one took over. */
  continuedIn: string | null
  continuedFrom: string | null
  /** The last task of the chain that this one is an earlier part of. That one's row stands for both. */
  partOf: string | null
  /** For the last task of a chain: those before it, oldest first. */
  earlierSessions: EarlierSession[]
  /** A later task may have carried this stall on, but the evidence is too thin to set it aside. */
  maybeContinued: Link | null
  /** The log cannot be read. The status is then `error`. */
  problem: Problem | null
}

export interface TranscriptRow {
  role: 'user' | 'assistant' | 'tool' | 'notice'
  text: string
  source: Source
  turn: number
  at: string | null
  mode?: string
  result?: 'plan' | 'completion'
  /** A reply that was cut off. */
  partial?: boolean
  /** What a notice is: `command`, `hook`, `summary`, `rewound` and so on. */
  notice?: string
  /** For tool rows. `output` is shortened in the middle when long. */
  tool?: { name: string; outcome: Outcome; output: string }
}

/** A call that has no result, so that its effect is unknown. */
export interface CallInFlight {
  type: 'command' | 'read' | 'edit' | 'other'
  /** The command, the paths, or the tool's name. */
  text: string
  source: Source
}

/** A record that decided a task's status. `detail` is the call, or how the turn ended. */
export interface Evidence {
  type: 'open' | 'waiting' | 'no-result' | 'cut-off' | 'ended' | 'open-todos' | 'failed-check'
  detail: string
  source: Source
}

/** What a session that took over a task did before its first edit. */
export interface Uptake {
  stepsBeforeFirstEdit: number
  edited: boolean
  /** Files it read that the note had named, and the others. */
  namedReads: string[]
  otherReads: string[]
  reExploring: boolean
}

/** Everything known about a task but its conversation, which is read a page at a time. */
export interface TaskReport extends Task {
  /** The evidence for `continuedIn`. */
  continuedBy: Link | null
  turn: number
  abortCause: string | null
  partialReply: string | null
  error: TurnError | null
  waitingFor: { reason: WaitReason; text: string } | null
  inFlight: CallInFlight[]
  /** The records that decided the status. */
  evidence: Evidence[]
  /** The model's last words: a claim, not evidence. */
  lastReply: { text: string; source: Source } | null
  todos: Todo[]
  todosSource: Source | null
  commands: CommandRun[]
  changes: Change[]
  repository: Repository
  delivery: Delivery
  /** The ledger's open facts, in the order of the log. */
  facts: Fact[]
  compactions: Compaction[]
  failedCompactions: FailedCompaction[]
  context: ContextPoint[]
  agentVersion: string | null
  model: string | null
  provider: string | null
  rows: { visible: number; all: number }
  /** Records that could not be used, by reason. */
  skipped: { reason: string; count: number; first: Source }[]
  /** Set when a log was rewritten so that its meaning changed: the first row that differs. */
  historyChanged: { at: string; row: number } | null
  uptake: Uptake | null
}

export interface TaskDetail extends TaskReport {
  transcript: TranscriptRow[]
}
