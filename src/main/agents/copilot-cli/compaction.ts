// A summary is made in the background. It replaces what came before it was begun, apart from the person's messages,
// which are sent again with it though the log does not say so.
import type { EventSink } from '../../log-io/decoder'
import { numberOf, optionalString } from '../../log-io/fields'
import type { RecordRange } from '../../model/events'
import type { Handler, State } from './state'

const promptsAnd = (prompts: number[], tail: RecordRange): RecordRange[] => [
  ...prompts.filter((record) => record < tail[0]).map((record): RecordRange => [record, record]),
  tail,
]

export const onCompactionStart: Handler = (state, { currentTokens }, sink) => {
  state.compaction = { record: sink.source.record, tokens: numberOf(currentTokens) }
  return true
}

export function abandonCompaction(state: State, sink: EventSink, reason: string | undefined): void {
  if (state.compaction) sink.emit({ kind: 'compaction-failed', reason })
  state.compaction = undefined
}

export const onCompactionComplete: Handler = (state, data, sink) => {
  if (data.success !== true || (data.outcome ?? 'applied') !== 'applied') {
    abandonCompaction(state, sink, optionalString(data.error ?? data.failureReason ?? data.outcomeReason))
    return true
  }
  const { record } = sink.source
  const began = state.compaction?.record ?? record
  sink.emit({
    kind: 'compaction',
    method: 'summary',
    summary: optionalString(data.summaryContent) ?? null,
    retained: promptsAnd(state.prompts, [began, record]),
    held: [],
    trigger: data.trigger === undefined ? undefined : data.trigger === 'manual' ? 'manual' : 'auto',
    tokensBefore: numberOf(data.preCompactionTokens) ?? state.compaction?.tokens,
    tokensAfter: numberOf(data.postCompactionTokens),
  })
  state.compaction = undefined
  return true
}

/** The oldest replies and results go. The log counts the messages that are left, among them the system prompt. */
export const onTruncation: Handler = ({ prompts, messages }, data, sink) => {
  if (data.messagesRemovedDuringTruncation === 0) return true
  const { record } = sink.source
  const left = (numberOf(data.postTruncationMessagesLength) ?? 0) - 1 - prompts.length
  const from = messages[Math.max(0, messages.length - left)] ?? record
  sink.emit({
    kind: 'compaction',
    method: 'truncation',
    summary: null,
    retained: promptsAnd(prompts, [from, record]),
    held: [],
    trigger: 'auto',
    tokensBefore: numberOf(data.preTruncationTokensInMessages),
    tokensAfter: numberOf(data.postTruncationTokensInMessages),
  })
  return true
}

export const onContextCleared: Handler = (state, _data, sink) => {
  state.prompts = []
  sink.emit({ kind: 'compaction', method: 'truncation', summary: null, retained: [], held: [], trigger: 'manual' })
  return true
}
