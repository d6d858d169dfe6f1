import type { Ending } from '../../../shared/task'
import type { EventSink } from '../../log-io/decoder'
import type { Fields } from '../../log-io/fields'
import type { TurnEnd } from '../common/endings'

export interface Prompt {
  id: string
  digest: number
  /** A digest of the file's path, since a session can lie in two. */
  file: number
  record: number
}

export interface OpenCall {
  id: string
  tool: string
  done: boolean
  /** What it asks of a subagent, or of the person. */
  about?: string
  questions?: Fields[]
}

export interface State {
  midway: boolean
  /** In a tail, `no` until a user's message is seen, and `nearly` until it proves not to be a compaction's copy. */
  oriented: 'no' | 'nearly' | 'yes'
  introduced: boolean
  subagent: boolean
  workspace?: string
  projectHash?: string
  model?: string
  tokens?: number
  planMode: boolean
  turn: 'open' | Ending
  lastAt: number | null
  /** The log was opened again since the last message, by a resume or a compaction. */
  reopened: boolean
  /** The notice of a cut-off reply is written before the reply. */
  comingEnd?: TurnEnd
  /** A message is written again whenever it changes. These are digests of ids and of what was shown of them. */
  seen: number[]
  calls: OpenCall[]
  /** The text of the plan's file. */
  plan: string
  prompts: Prompt[]
  pruned: number[]
  /** The first message after a reopening: a prompt, or a summary if the fixed acknowledgement follows. */
  undecided?: { message: Fields; file: string; record: number }
  /** A compaction whose copies of the retained messages are still being written. */
  compaction?: { summary: string; record: number; copies: { id: string; digest: number }[] }
  lastSummary?: number
  justCompacted: boolean
}

export const startState = (midway: boolean, subagent: boolean, workspace: string | undefined): State => ({
  midway,
  oriented: midway ? 'no' : 'yes',
  introduced: midway,
  subagent,
  workspace,
  planMode: false,
  turn: midway ? 'open' : 'completed',
  lastAt: null,
  reopened: false,
  seen: [],
  calls: [],
  plan: '',
  prompts: [],
  pruned: [],
  justCompacted: false,
})

export function endTurn(state: State, sink: EventSink, end: TurnEnd): void {
  state.turn = end.ending
  sink.emit({ ...end })
}
