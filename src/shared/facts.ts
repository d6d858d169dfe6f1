import type { Source } from './source'

export type FactKind =
  /** A sentence of the live request. */
  | 'goal'
  /** A sentence of a recent message that led to no finished work. */
  | 'instruction'
  /** A step of the approved plan. */
  | 'plan'
  /** A sentence of the person's that is worded like a rule. */
  | 'rule'
  /** Its `context` is the question. */
  | 'answer'
  /** What the person said when they refused a call. Its `context` is the call. */
  | 'rejection'
  /** A call that the person refused without a word. */
  | 'refused-command'
  | 'pinned'
  | 'failing-test'
  /** A compiler's or linter's error, or the error text of a failing test. */
  | 'error'
  /** The command that shows the failing tests. */
  | 'check'
  /** An agent or command that is still at work in the background. */
  | 'job'
  /** A command whose effect outlasts it and does not show in the working tree: a stash, a setting, a disabled hook. */
  | 'side-effect'

export interface Fact {
  /** Stable while the fact stands: derived from kind and text. */
  id: string
  kind: FactKind
  /** Verbatim: one sentence or line. */
  text: string
  /** What the text answers or belongs to: a question, a refused call, an error's test. */
  context: string | null
  location: string | null
  /** False for what later work may have settled: a failure after a run not known to include it, a begun plan step. */
  confirmed: boolean
  /** The log's structure shows that the agent has yet to act on it, so its loss is an alarm. */
  due: boolean
  /** Lost in a compaction, and not seen by the model since. */
  lost: boolean
  source: Source
}

export interface LostFact extends Omit<Fact, 'lost'> {
  /** Only a `high` one raises an alarm. */
  consequence: 'high' | 'medium' | 'low'
  /** `restored` by Carryover's hook or reminder; `rediscovered` when it came up again; `resolved` when it no longer applies. */
  state: 'open' | 'restored' | 'rediscovered' | 'resolved'
  /** The summary keeps this path, but not what was found there. */
  keptPath: string | null
}

export const isAlarm = ({ state, consequence }: LostFact): boolean => state === 'open' && consequence === 'high'

export type CompactionWarning =
  | { type: 'early'; tokens: number; window: number }
  | { type: 'encrypted' }
  /** The log is consistent with the summariser having been sent empty tool results. */
  | { type: 'empty-tool-results'; results: number }

export interface Compaction {
  kind: 'summary' | 'truncation' | 'pruning'
  /** False if the summary cannot be read. `lost` is then empty, and `atRisk` lists what was not retained. */
  checked: boolean
  /** Most consequential first. */
  lost: LostFact[]
  /** Also, where the summary can be read: facts in another language that give nothing to compare. */
  atRisk: LostFact[]
  kept: Pick<Fact, 'id' | 'kind' | 'text' | 'source'>[]
  reread: string[]
  summary: string | null
  stepsAfter: { text: string; reread: boolean; source: Source }[]
  trigger: 'auto' | 'manual' | null
  strategy: string | null
  tokensBefore: number | null
  tokensAfter: number | null
  warnings: CompactionWarning[]
  /** Set on old compactions of a long task, of which only the gravest losses are kept: no summary, `kept` or steps. */
  trimmed?: boolean
  at: string | null
  source: Source
}

export interface FailedCompaction {
  reason: string | null
  at: string | null
  source: Source
}

/** The size of the model's context at one step. Long tasks are thinned out. */
export interface ContextPoint {
  /** Model requests so far. */
  step: number
  tokens: number
  window: number | null
  /** The index in `compactions` of the one that came just before this step. */
  compaction: number | null
}
