import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, objectsOf, remember, stringOf } from '../../log-io/fields'
import type { NoticeOrigin } from '../../model/events'
import { digestOf } from '../../model/hash'
import { ended } from '../common/endings'
import { mediaOf, responsesOf, splitAttached, textOf } from '../common/gemini-parts'
import { endOfReply, isCutOff } from './endings'
import { hearNotifications } from './jobs'
import type { State } from './state'
import { emitCall, emitResult } from './tools'

const REWINDABLE_PROMPTS = 200
const HOOK_CONTEXT = /^\s*<qwen:user-prompt-submit-context>/
/** The kinds of message in the user's role that start a turn, though the person did not write them. */
const INJECTED = new Map<unknown, NoticeOrigin>([
  ['notification', 'subagent'],
  ['cron', 'other'],
  ['goal_runtime', 'reminder'],
])
const TYPED = new Set<unknown>([undefined, 'mid_turn_user_message', 'realtime_message'])

function noteInput(state: State, sink: EventSink): void {
  state.inputAt ??= sink.source.record
  state.request = null
  state.replies = 0
}

/** `displayText` is the message without what a client wrapped it in. Beside a hook's context it has pastes folded. */
function emitTyped(state: State, parts: unknown, payload: Fields, via: 'typed' | 'queued', sink: EventSink): void {
  const { texts, attached } = splitAttached(parts)
  const own = texts.filter((text) => !HOOK_CONTEXT.test(text)).join('\n')
  const shown = payload.hookContext ? '' : stringOf(payload.displayText)
  sink.emit({ kind: 'prompt', text: (state.command || shown || own).trim(), via, attachments: mediaOf(parts) })
  if (state.command) sink.emit({ kind: 'notice', text: own, origin: 'context' })
  if (attached) sink.emit({ kind: 'notice', text: attached, origin: 'context' })
  for (const text of texts) if (HOOK_CONTEXT.test(text)) sink.emit({ kind: 'notice', text, origin: 'hook' })
  state.command = ''
}

export function decodeUser(state: State, record: Fields, parts: unknown, sink: EventSink): void {
  const { subtype } = record
  const steers = subtype === 'mid_turn_user_message'
  if (!steers) {
    sink.emit({ kind: 'turn-start' })
    state.inputAt = null
    remember(state.prompts, [digestOf(stringOf(record.parentUuid)), sink.source.record], REWINDABLE_PROMPTS)
  }
  noteInput(state, sink)
  if (TYPED.has(subtype) && !record.isSidechain) {
    emitTyped(state, parts, fieldsOf(record.systemPayload), steers ? 'queued' : 'typed', sink)
    return
  }
  const origin = record.isSidechain ? 'subagent' : INJECTED.get(subtype)
  sink.emit({ kind: 'notice', text: textOf(parts), origin: origin ?? 'other' })
  if (subtype === 'notification') hearNotifications(state, textOf(parts), sink)
  else if (!origin) sink.unknown(['user', subtype], record)
}

export function decodeAssistant(state: State, record: Fields, parts: unknown, sink: EventSink): void {
  const calls = objectsOf(objectsOf(parts).map((part) => part.functionCall))
  // What came before a stream broke is logged after its error, and its calls are never run.
  if (state.request === 'failed' && calls.length > 0) return
  const partial = calls.length === 0 && isCutOff(state, record)
  const tokens = numberOf(fieldsOf(record.usageMetadata).promptTokenCount)
  if (tokens) sink.emit({ kind: 'usage', tokens, window: numberOf(record.contextWindowSize) })
  const text = textOf(parts)
  if (text) sink.emit({ kind: 'reply', text, partial })
  for (const call of calls) emitCall(state, call, sink)
  state.request = null
  state.inputAt = null
  state.command = ''
  // A subagent's calls follow in records of their own.
  if (calls.length > 0 || (record.isSidechain && !text)) return
  state.replies++
  sink.emit(partial ? ended('stopped', 'user') : endOfReply(state))
}

export function decodeResults(state: State, record: Fields, parts: unknown, sink: EventSink): void {
  noteInput(state, sink)
  for (const response of responsesOf(parts)) emitResult(state, response, fieldsOf(record.toolCallResult), sink)
}

/** The record hangs from the parent of the first prompt that it undoes. */
export function decodeRewind(state: State, { parentUuid }: Fields, sink: EventSink): void {
  const parent = digestOf(stringOf(parentUuid))
  const to = state.prompts.find(([known]) => known === parent)?.[1] ?? (state.midway ? 1 : undefined)
  if (to === undefined) return
  state.prompts = state.prompts.filter(([, record]) => record < to)
  sink.emit({ kind: 'rewind', to })
}
