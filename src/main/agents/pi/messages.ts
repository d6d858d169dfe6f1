import { type EventSink, timeOf } from '../../log-io/decoder'
import { contentText, type Fields, fieldsOf, numberOf, objectsOf, optionalString, stringOf } from '../../log-io/fields'
import { ended, type TurnEnd, unknownEnding } from '../common/endings'
import { failedResponse } from '../common/provider-error'
import type { State } from './state'
import { emitCall, emitResult } from './tools'
import { wordsOf } from './words'

function decodeUser(state: State, message: Fields, isSubagent: boolean, sink: EventSink): void {
  // A message keeps the time at which it was typed. That tells one that steers a turn from one that follows a crash.
  const typedAt = timeOf(message.timestamp)
  const steers = typedAt !== null && state.workedAt !== null && typedAt < state.workedAt
  if (!steers) sink.emit({ kind: 'turn-start' })
  const { typed, attachments, context } = wordsOf(message.content)
  if (context) sink.emit({ kind: 'notice', text: context, origin: 'context' })
  if (isSubagent) sink.emit({ kind: 'notice', text: typed, origin: 'subagent' })
  else sink.emit({ kind: 'prompt', text: typed, via: steers ? 'queued' : 'typed', attachments })
  state.workedAt = sink.at
}

/** Null if the turn goes on. */
function endOf({ stopReason, errorMessage }: Fields, hasCalls: boolean, at: number | null): TurnEnd | null {
  switch (stopReason) {
    case 'toolUse':
    case 'deferred':
      return null
    case 'stop':
      return hasCalls ? null : ended('completed')
    case 'length':
      return hasCalls ? null : ended('max-tokens')
    case 'aborted':
      return ended('stopped', 'user')
    case 'error':
      return failedResponse(stringOf(errorMessage), at)
    default:
      return hasCalls ? null : unknownEnding(stopReason)
  }
}

function decodeAssistant(state: State, message: Fields, sink: EventSink): void {
  const model = stringOf(message.model)
  if (model && model !== state.model) {
    state.model = model
    sink.emit({ kind: 'session', info: { model, provider: optionalString(message.provider) } })
  }
  const { input, cacheRead, cacheWrite } = fieldsOf(message.usage)
  const tokens = (numberOf(input) ?? 0) + (numberOf(cacheRead) ?? 0) + (numberOf(cacheWrite) ?? 0)
  if (tokens > 0) sink.emit({ kind: 'usage', tokens })
  const calls = objectsOf(message.content).filter(({ type }) => type === 'toolCall')
  const end = endOf(message, calls.length > 0, sink.at)
  const text = contentText(message.content)
  if (text) sink.emit({ kind: 'reply', text, partial: end !== null && end.ending !== 'completed' })
  // The calls of a reply that was stopped or failed are never run, and may be half written.
  if (end) sink.emit(end)
  else for (const call of calls) emitCall(call, sink)
  state.workedAt = end ? null : sink.at
}

export function emitInjected({ content }: Fields, sink: EventSink): void {
  sink.emit({ kind: 'notice', text: contentText(content), origin: 'hook' })
}

export function decodeMessage(state: State, entry: Fields, isSubagent: boolean, sink: EventSink): void {
  const message = fieldsOf(entry.message)
  const { role } = message
  if (role === 'user' || role === 'assistant' || role === 'toolResult') sink.at = timeOf(entry.timestamp)
  if (role === 'user') decodeUser(state, message, isSubagent, sink)
  else if (role === 'assistant') decodeAssistant(state, message, sink)
  else if (role === 'toolResult') {
    emitResult(message, sink)
    state.workedAt = sink.at
  } else if (role === 'bashExecution') {
    sink.emit({ kind: 'notice', text: `!${stringOf(message.command)}`, origin: 'command' })
  } else if (role === 'custom' || role === 'hookMessage') emitInjected(message, sink)
  else if (role === undefined) sink.skip('message without a role')
  else if (role !== 'system') sink.unknown(['message', role], message)
}
