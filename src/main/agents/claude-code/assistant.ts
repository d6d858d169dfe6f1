import type { Ending } from '../../../shared/task'
import type { EventSink } from '../../log-io/decoder'
import { contentText, type Fields, fieldsOf, numberOf, objectsOf, stringOf } from '../../log-io/fields'
import { unknownEnding } from '../common/endings'
import { endAllJobs } from '../common/jobs'
import { beginCall } from './calls'
import { resetTime } from './reset-time'
import { endTurn, type State, startTurn, stopAwaiting, tell } from './state'

/** After these the agent asks the model again. */
const GOES_ON = new Set<unknown>(['tool_use', 'max_tokens', 'pause_turn'])
const LIMIT = /usage limit|hit your .{0,30}limit|limit reached|rate.limit|out of extra usage/i
const HOPELESS = /prompt is too long|context (window|limit)|invalid_request_error/i

/** Versions before the `error` field, and those that set it to `unknown`, tell only by the text. */
function endingOf(code: string, status: number | undefined, message: string): Ending {
  if (code === 'max_output_tokens' || message.includes('output token maximum')) return 'max-tokens'
  if (code === 'rate_limit' || status === 429) return 'rate-limited'
  return code === '' && !HOPELESS.test(message) && LIMIT.test(message) ? 'rate-limited' : 'error'
}

function retryHelps(record: Fields, code: string, status: number | undefined, message: string): boolean | null {
  // A new key or more credit cures these, and the log cannot tell whether that has happened.
  if (code === 'authentication_failed' || code === 'billing_error') return null
  if (record.resendCannotCure === true || HOPELESS.test(message) || status === 400) return false
  if (code === 'invalid_request' || code === 'server_error') return code === 'server_error'
  return (status ?? 0) >= 500 || /connection error|timed out|overloaded/i.test(message) ? true : null
}

function fail(state: State, record: Fields, message: string, sink: EventSink): void {
  const code = record.error === 'unknown' ? '' : stringOf(record.error)
  const status = numberOf(record.apiErrorStatus) ?? (Number(/^API Error: (\d{3})\b/.exec(message)?.[1]) || undefined)
  const ending = endingOf(code, status, message)
  endTurn(state, sink, {
    ending,
    error: {
      code: stringOf(record.apiError) || code || (status?.toString() ?? null),
      message,
      retryHelps: ending === 'error' ? retryHelps(record, code, status, message) : true,
    },
    resetsAt: ending === 'rate-limited' ? resetTime(message, sink.at) : undefined,
  })
}

/** A reply is split into records that repeat its usage. Calls left open by an earlier reply will get no result. */
function beginMessage(state: State, message: Fields, sink: EventSink): void {
  if (message.id === state.messageId) return
  state.messageId = stringOf(message.id)
  if (state.calls.length > 0) state.calls = []
  const usage = fieldsOf(message.usage)
  const tokens =
    (numberOf(usage.input_tokens) ?? 0) +
    (numberOf(usage.cache_creation_input_tokens) ?? 0) +
    (numberOf(usage.cache_read_input_tokens) ?? 0)
  if (tokens > 0) sink.emit({ kind: 'usage', tokens })
}

function resumeWork(state: State, sink: EventSink): void {
  const { command } = state
  if (state.cued || command) startTurn(state, sink)
  else stopAwaiting(state, sink)
  if (!command) return
  const { at, source } = sink
  sink.events.push({
    kind: 'prompt',
    text: command.text,
    via: 'typed',
    at,
    source: { ...source, record: command.record },
  })
}

/** Where a log has no stop reasons, only this tells the words before a call from the end of a turn. */
const LEADS_ON = /[:：]$/

function decodeReply(state: State, record: Fields, message: Fields, sink: EventSink): void {
  const { content, stop_reason: stop } = message
  const partial = record.isAbortedMidStream === true || stop === 'max_tokens'
  let last = ''
  for (const block of typeof content === 'string' ? [{ type: 'text', text: content }] : objectsOf(content)) {
    const text = block.type === 'text' ? stringOf(block.text).trim() : ''
    if (block.type === 'tool_use') beginCall(state, block, sink)
    else if (text === '' || text === '(no content)') continue
    else sink.emit(partial ? { kind: 'reply', text, partial } : { kind: 'reply', text })
    last = text
    state.phase = 'open'
  }
  if (stop === 'end_turn' || stop === 'stop_sequence') endTurn(state, sink, { ending: 'completed' })
  else if (stop === 'refusal') {
    const error = { code: stop, message: last || 'The model refused the request.', retryHelps: false }
    endTurn(state, sink, { ending: 'error', error })
  } else if (!stop && !partial && last !== '' && !LEADS_ON.test(last) && state.calls.length === 0) {
    endTurn(state, sink, { ending: 'completed' })
    state.phase = 'replied'
  } else if (stop && !GOES_ON.has(stop) && state.calls.length === 0) endTurn(state, sink, unknownEnding(stop))
}

export function decodeAssistant(state: State, record: Fields, message: Fields, sink: EventSink): void {
  if (record.isApiErrorMessage === true) {
    resumeWork(state, sink)
    fail(state, record, contentText(message.content), sink)
  } else if (message.model !== '<synthetic>') {
    resumeWork(state, sink)
    if (message.model !== state.told.model) tell(state, sink, 'model', message.model)
    beginMessage(state, message, sink)
    decodeReply(state, record, message, sink)
  } else if (state.phase === 'open') {
    // Reopening a session fills in for the missing reply. The new process is alive, but is not working on that turn.
    sink.at = null
    endAllJobs(state, sink)
    endTurn(state, sink, { ending: 'interrupted' })
  }
}
