import { type EventSink, timeOf } from '../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, objectsOf, remember, stringOf } from '../../log-io/fields'
import { digestOf } from '../../model/hash'
import { ended } from '../common/endings'
import { responsesOf, responseText, textOf } from '../common/gemini-parts'
import { endOfError, endOfNotice, isApiError } from './endings'
import { endTurn, type State } from './state'
import { onToolCall, settleCall } from './tools'
import { wordsOf } from './words'

const SEEN_LIMIT = 64
export const PROMPT_LIMIT = 200
/** The CLI's own nudge follows a reply at once. A person who types the same words takes longer. */
const NUDGE_WITHIN_MS = 5000
const NUDGE = 'Please continue.'
const MADE_UP_REPLY = '[The previous response was interrupted before it completed.]'

function isNew(state: State, key: string): boolean {
  const digest = digestOf(key)
  if (state.seen.includes(digest)) return false
  remember(state.seen, digest, SEEN_LIMIT)
  return true
}

function startTurn(state: State, sink: EventSink): void {
  state.turn = 'open'
  sink.emit(state.planMode ? { kind: 'turn-start', mode: 'plan' } : { kind: 'turn-start' })
}

function isNudge(state: State, typed: string, at: number | null): boolean {
  if (typed !== NUDGE || state.turn !== 'completed' || at === null || state.lastAt === null) return false
  return at - state.lastAt < NUDGE_WITHIN_MS
}

function onUser(state: State, id: string, message: Fields, sink: EventSink): void {
  if (!isNew(state, id)) return
  state.comingEnd = undefined
  // A resume makes up a result for the call that was cut off.
  const isMadeUp = id.endsWith('_response')
  if (isMadeUp) sink.at = null
  for (const response of responsesOf(message.content)) {
    const status = isMadeUp ? 'cancelled' : fieldsOf(response.response).error ? 'error' : 'success'
    settleCall(state, sink, response.id, status, isMadeUp ? '' : responseText(response))
  }
  const { typed: text, steering, attachments, notices } = wordsOf(message)
  if (text || attachments.length > 0) {
    const origin = state.subagent ? 'subagent' : isNudge(state, text, sink.at) ? 'resume' : undefined
    const { file, record } = sink.source
    if (!steering) startTurn(state, sink)
    remember(state.prompts, { id, digest: digestOf(text), file: digestOf(file), record }, PROMPT_LIMIT)
    if (origin) sink.emit({ kind: 'notice', text, origin })
    else
      sink.emit({
        kind: 'prompt',
        text,
        via: steering ? 'queued' : 'typed',
        ...(attachments.length > 0 && { attachments }),
      })
  }
  for (const notice of notices) sink.emit({ kind: 'notice', ...notice })
}

function sayUsage(state: State, id: string, message: Fields, sink: EventSink): void {
  const model = stringOf(message.model)
  if (model && model !== state.model) sink.emit({ kind: 'session', info: { model, provider: 'google' } })
  state.model = model || state.model
  const tokens = numberOf(fieldsOf(message.tokens).input)
  if (!tokens || !isNew(state, `${id} tokens`)) return
  state.tokens = tokens
  sink.emit({ kind: 'usage', tokens })
}

function onReply(state: State, id: string, message: Fields, sink: EventSink): void {
  const text = textOf(message.content)
  if (text === MADE_UP_REPLY) {
    sink.at = null
    sink.emit({ kind: 'notice', text, origin: 'resume' })
    return
  }
  sayUsage(state, id, message, sink)
  const calls = objectsOf(message.toolCalls)
  if (text.trim() && isNew(state, `${id} ${text}`)) {
    sink.emit({ kind: 'reply', text })
    state.turn = 'open'
    // If calls follow, the message is written again with them, and that opens the turn again.
    if (calls.length === 0) endTurn(state, sink, state.comingEnd ?? ended('completed'))
  }
  for (const call of calls) onToolCall(state, call, sink)
}

function onNotice(state: State, isError: boolean, text: string, sink: EventSink): void {
  if (text.startsWith('Context compressed from') && !state.justCompacted) {
    sink.emit({
      kind: 'compaction',
      method: 'summary',
      summary: null,
      retained: [],
      held: [],
      tokensBefore: state.tokens,
    })
  }
  const end = endOfNotice(text) ?? (isError ? endOfError(text, sink.at) : undefined)
  // Between turns, an error or a cancellation is about some slash command.
  if (!end || (state.turn !== 'open' && end.ending !== 'blocked' && !isApiError(text))) return
  if (end.ending === 'max-tokens' || text.includes('Response stopped')) state.comingEnd = end
  endTurn(state, sink, end)
}

export function onMessage(state: State, message: Fields, sink: EventSink): void {
  const { id, type, content } = message
  if (type !== 'user' && type !== 'gemini' && type !== 'info' && type !== 'warning' && type !== 'error') {
    sink.unknown(type, message)
    return
  }
  if (typeof id !== 'string' || (typeof content !== 'string' && typeof content !== 'object')) {
    sink.skip('message of the wrong shape')
    return
  }
  const at = timeOf(message.timestamp)
  sink.at = at
  if (type === 'user') onUser(state, id, message, sink)
  else if (type === 'gemini') onReply(state, id, message, sink)
  else onNotice(state, type === 'error', textOf(content), sink)
  if (type === 'gemini') state.justCompacted = false
  if (!id.endsWith('_response') && textOf(content) !== MADE_UP_REPLY) state.reopened = false
  state.lastAt = at
}
