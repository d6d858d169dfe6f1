import type { Todo } from '../../../shared/task'
import type { EventSink } from '../../log-io/decoder'
import type { EventBody, SessionInfo } from '../../model/events'
import type { Jobs } from '../common/jobs'

export interface OpenCall {
  id: string
  tool: string
  /** Set for a call that cannot begin without being marked as started. */
  approval?: { text: string; asked: boolean }
  started?: boolean
  /** The person stopped a call ahead of it, so that it never came up. */
  behindStop?: boolean
  /** What to call it if it goes on in the background. */
  about?: string
  /** The job that it asks after, or stops. */
  task?: string
  /** What a `TaskUpdate` changes if it succeeds. */
  update?: { id: string; status: string; text: string; owner?: string }
}

/** An item of the task list, which a team of agents shares. */
export interface ListedTask extends Todo {
  id: string
  /** Empty while nobody has taken it. */
  owner: string
}

interface QueuedMessage {
  digest: number
  record: number
  /** Already emitted as a prompt, so that its delivery must not be. */
  shown: boolean
  /** Left the queue in mid-turn: it may come back as an attachment, but never as a `user` record. */
  absorbed: boolean
  /** Left the queue to start a turn. */
  dequeued?: boolean
}

export interface State extends Jobs {
  /**
   * `unknown` before the first step, and at the start of a tail. `replied` after a reply with no stop reason, which
   * may or may not be the turn's last. `finished` after a clean ending, `halted` after any other.
   */
  phase: 'unknown' | 'open' | 'replied' | 'finished' | 'halted'
  midway: boolean
  /** Something other than a prompt came in after a turn's end. It starts a turn only if the model answers it. */
  cued: boolean
  /** A slash command with arguments, which is a request if the model answers it. */
  command: { text: string; record: number } | null
  planMode: boolean
  /** The permission mode lets every call through. */
  neverAsks: boolean
  /** The folder of the latest record, and the one to which the log was last relocated. */
  shellFolder: string
  relocated: string
  /** The worktree that the session is in, and the folder and branch that it came from. */
  worktree: { path: string; home: string; branch?: string } | null
  /** The session's fields as last emitted. */
  told: Pick<SessionInfo, 'workspace' | 'branch' | 'version' | 'model' | 'title' | 'name' | 'parentId' | 'pullRequest'>
  /** This agent's name, if it is a member of a team. Empty for the lead. */
  member: string
  messageId: string
  calls: OpenCall[]
  /** This version logs each call as it begins, so a call without that mark stands at an approval. */
  marksStarts: boolean
  /** Marks that came before their own call. */
  startedEarly: string[]
  /** The id of the call that keeps the turn open while subagents work in the background. */
  awaiting: string | null
  queue: QueuedMessage[]
  /** Null in a tail that has not seen the start of the list. */
  tasks: ListedTask[] | null
  /** The latest conversation records. */
  recent: [uuid: string, record: number][]
  /** The uuid of the latest record that has one. */
  leaf: string
  /** The prompts that a rewind may go back to. */
  forks: [parent: number, record: number][]
  /** A compaction whose summary is still to come. */
  boundary: Pick<Compacted, 'retained' | 'held' | 'trigger' | 'tokensBefore' | 'tokensAfter'> | null
}

type Compacted = Extract<EventBody, { kind: 'compaction' }>
type TurnEnd = Omit<Extract<EventBody, { kind: 'turn-end' }>, 'kind'>

export const startState = (midway: boolean): State => ({
  phase: 'unknown',
  midway,
  cued: false,
  command: null,
  planMode: false,
  neverAsks: false,
  shellFolder: '',
  relocated: '',
  worktree: null,
  told: {},
  member: '',
  messageId: '',
  calls: [],
  marksStarts: false,
  startedEarly: [],
  jobs: [],
  reported: [],
  awaiting: null,
  queue: [],
  tasks: midway ? null : [],
  recent: [],
  leaf: '',
  forks: [],
  boundary: null,
})

/** Emits a field of the session if it has changed. */
export function tell(state: State, sink: EventSink, field: keyof State['told'], value: unknown): void {
  if (value === state.told[field] || typeof value !== 'string' || value === '') return
  state.told[field] = value
  sink.emit({ kind: 'session', info: { [field]: value } })
}

export function setMode(state: State, mode: unknown): void {
  state.planMode = mode === 'plan'
  state.neverAsks = mode === 'bypassPermissions'
}

export function stopAwaiting(state: State, sink: EventSink): void {
  if (state.awaiting) sink.emit({ kind: 'result', id: state.awaiting, outcome: 'passed', output: '' })
  state.awaiting = null
}

export function startTurn(state: State, sink: EventSink): void {
  stopAwaiting(state, sink)
  state.phase = 'open'
  state.cued = false
  state.command = null
  state.calls = []
  sink.emit(state.planMode ? { kind: 'turn-start', mode: 'plan' } : { kind: 'turn-start' })
}

export function endTurn(state: State, sink: EventSink, end: TurnEnd): void {
  state.phase = end.ending === 'completed' ? 'finished' : 'halted'
  state.cued = false
  sink.emit({ kind: 'turn-end', ...end })
}

export const isIdle = ({ phase }: State): boolean => phase !== 'open' && phase !== 'unknown'
