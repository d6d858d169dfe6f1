import type { Todo } from '../../../shared/task'
import type { EventSink } from '../../log-io/decoder'
import type { Fields } from '../../log-io/fields'
import type { Action, EventBody } from '../../model/events'
import { endLapsedJobs, type Jobs } from '../common/jobs'

export interface OpenCall {
  id: string
  tool: string
  type: Action['type']
  /** For an action read from a script: what its completion event is recognised by. */
  digest?: number
  /** The terminal session in which a command is still running, or which a `write_stdin` polls. */
  session?: number
  /** It has outlived the call that started it. */
  running?: boolean
  /** The end of what it has printed so far. */
  printed?: string
  /** Its command, or what it asks of a subagent, and which one. */
  about?: string
  target?: string
  questions?: Fields[]
}

export interface PlannedAction {
  id: string
  action: Action
  digest: number
  escalated: boolean
}

/** A call in a script that starts a command, or polls the terminal session of one. */
export interface TerminalCall {
  id: string
  session?: number
  /** It returns sooner only if the command has ended. */
  waitsMs: number
}

/** A script that is running. Its actions are emitted one at a time, since it may stop before the later ones. */
export interface Script {
  id: string
  /** The id of the call whose output will say how it ended: its own, or a later `wait`. */
  answeredBy: string
  current: string | null
  upcoming: PlannedAction[]
  /** A plan that it sets after some of its actions. */
  plan: Todo[] | null
  startedAt: number | null
  terminalCalls: TerminalCall[]
  /** It does something of its own with exit codes, which may be to print them in any form. */
  readsExitCodes: boolean
  /** What it has printed before a `wait`. */
  printed: string[]
}

export interface State extends Jobs {
  midway: boolean
  /** The turn's latest step. `unknown` before the first, and at the start of a tail. */
  last: 'unknown' | 'start' | 'prompt' | 'call' | 'reply' | 'end'
  /** A `task_started` has had no ending yet, so a message now steers that turn. */
  steerable: boolean
  turnRecord: number
  planMode: boolean
  /** The plan that awaits the person's word. */
  proposal: string
  /** For each of the latest prompts, where undoing it would cut, and its own record. */
  prompts: [from: number, record: number][]
  threadId: string
  isSubagent: boolean
  /** Records below this ordinal are a copy of the parent's history. */
  ownFrom: number
  /** Inside such a copy, in a version that does not say where it ends. */
  inCopy: boolean
  model: string
  cwd: string
  goal: number
  goalBlocked: boolean
  tokens: number
  /** Set while a usage limit is used up. */
  limit: { resetsAt?: number } | null
  calls: OpenCall[]
  script: Script | null
}

export type TurnEnd = Omit<Extract<EventBody, { kind: 'turn-end' }>, 'kind'>

export const startState = (midway: boolean): State => ({
  midway,
  last: 'unknown',
  steerable: false,
  turnRecord: 0,
  planMode: false,
  proposal: '',
  jobs: [],
  reported: [],
  prompts: [],
  threadId: '',
  isSubagent: false,
  ownFrom: 0,
  inCopy: false,
  model: '',
  cwd: '',
  goal: 0,
  goalBlocked: false,
  tokens: 0,
  limit: null,
  calls: [],
  script: null,
})

export function startTurn(state: State, sink: EventSink, mode?: unknown): void {
  endLapsedJobs(state, sink)
  state.last = 'start'
  state.planMode = mode === 'plan'
  state.turnRecord = sink.source.record
  state.goalBlocked = false
  state.script = null
  state.calls = state.calls.filter(({ running }) => running)
  sink.emit(mode === 'plan' ? { kind: 'turn-start', mode } : { kind: 'turn-start' })
}

export function endTurn(state: State, sink: EventSink, end: TurnEnd): void {
  if (end.ending === 'completed') endLapsedJobs(state, sink)
  state.last = 'end'
  state.steerable = false
  sink.emit({ kind: 'turn-end', ...end })
}
