import { ProblemError } from '../../../shared/problem'
import { type Decoder, type EventSink, isObject, timeOf } from '../../log-io/decoder'
import { type Fields, numberOf, stringOf } from '../../log-io/fields'
import { todosOf } from '../common/actions'
import { addToSurface, onCompactionEnd, onCompactionStart, onCompactionSummary, onReplacement } from './compaction'
import { IGNORED_RECORDS } from './ignored'
import { onJobSettled, onRestart } from './jobs'
import { onCommand, onInbox, onUserMessage, sayUnsent, stillQueued } from './messages'
import { type Handler, type State, startState } from './state'
import { onApprovalAsked, onApprovalDecided, onCall, onResult } from './tools'
import {
  callsTools,
  onAssistantMessage,
  onAttempt,
  onChunk,
  onGoalChange,
  onHookResult,
  onRetry,
  onTextChunks,
  onTurnEnd,
  onTurnStart,
  startTurn,
} from './turns'

const NEWEST_FORMAT = 4
/** The title is made alongside the first model request. */
const HEAD_STEPS = 2

export const isHeader = (record: Fields): record is Fields & { id: string } =>
  record.type === 'session' &&
  typeof record.id === 'string' &&
  typeof record.version === 'number' &&
  typeof record.createdAt === 'number'

function checkFormat(file: string, version: unknown): void {
  if (typeof version === 'number' && Number.isInteger(version) && version >= 0 && version <= NEWEST_FORMAT) return
  const found = typeof version === 'number' ? `format ${version}` : 'an unknown format'
  const cause = `it is a DeepSeek Harness log in ${found}, and this version of Carryover reads formats 0 to ${NEWEST_FORMAT}`
  throw new ProblemError('unknown-version', file, cause)
}

function onHeader(state: State, header: Fields, sink: EventSink): void {
  if (header.version !== undefined) checkFormat(sink.source.file, header.version)
  if (!isHeader(header)) {
    sink.skip('session header of the wrong shape')
    return
  }
  state.workspace = stringOf(header.cwd) || undefined
  state.subagent = header.origin === 'subagent'
  if (state.subagent) state.inheritedUntil = header.isSeeded === true ? 'marked' : (numberOf(header.seedLength) ?? 0)
  const parentId = (state.subagent && stringOf(header.parentSession)) || undefined
  sink.at = timeOf(header.createdAt)
  sink.emit({ kind: 'session', info: { sessionId: header.id, workspace: state.workspace, parentId } })
}

const onTitle: Handler = (_state, { title, source }, sink) => {
  if (typeof title !== 'string') return false
  // The stand-in title is only the prompt's opening words.
  if (!isObject(source) || source.kind !== 'fallback') sink.emit({ kind: 'session', info: { title } })
  return true
}

const onContext: Handler = (state, { model, provider, contextWindow }, sink) => {
  state.window = numberOf(contextWindow)
  sink.emit({
    kind: 'session',
    info: { model: stringOf(model) || undefined, provider: stringOf(provider) || undefined },
  })
  return true
}

const onMove: Handler = (state, { cwd }, sink) => {
  if (typeof cwd !== 'string') return false
  state.workspace = cwd
  sink.emit({ kind: 'session', info: { workspace: cwd, moved: true } })
  return true
}

const onPlanMode: Handler = (state, { active }) => {
  state.planMode = active === true
  return true
}

const onTodos: Handler = (_state, { todos }, sink) => {
  if (Array.isArray(todos)) sink.emit({ kind: 'todos', todos: todosOf(todos) })
  return Array.isArray(todos)
}

/** Records that mean the same whatever came before them, and that are no sign of work. */
const STANDALONE = new Map<string, Handler>([
  ['session/title', onTitle],
  ['request/context', onContext],
  ['working-directory/change', onMove],
  ['plan/mode', onPlanMode],
  ['todo/write', onTodos],
  ['command/run', onCommand],
  ['session/end-seed', onRestart],
])

const IN_TURN = new Map<string, Handler>([
  ['turn/start', onTurnStart],
  ['turn/end', onTurnEnd],
  ['goal/change', onGoalChange],
  ['agent/inbox/spliced', onInbox],
  ['user/message', onUserMessage],
  ['assistant/message', onAssistantMessage],
  ['assistant/attempt', onAttempt],
  ['llm/retry', onRetry],
  ['hook/result', onHookResult],
  ['assistant/chunk', onChunk],
  ['text-chunks', onTextChunks],
  ['tool/call', onCall],
  ['tool/code-dispatch-start', onCall],
  ['tool/ptc-dispatch-start', onCall],
  ['tool/result', onResult],
  ['tool/code-dispatch', onResult],
  ['tool/ptc-dispatch', onResult],
  ['job/settled', onJobSettled],
  ['approval/asked', onApprovalAsked],
  ['approval/decided', onApprovalDecided],
  ['compaction/start', onCompactionStart],
  ['compaction/summary', onCompactionSummary],
  ['compaction/end', onCompactionEnd],
])

/** Gives the event's number. A packed row of deltas stands for as many events as it has deltas. */
function count(state: State, type: string, record: Fields, data: Fields): number {
  const stated = record.seq ?? record.seq0
  const seq = typeof stated === 'number' ? stated : state.seq
  const deltas = type.endsWith('-chunks') ? (data.texts ?? data.args) : undefined
  state.seq = seq + (Array.isArray(deltas) ? deltas.length : 1)
  return seq
}

function isInherited(state: State, type: string, seq: number, data: Fields): boolean {
  if (state.inheritedUntil !== 'marked') return seq < state.inheritedUntil
  if (type === 'session/end-seed' && data.inherited === true) state.inheritedUntil = 0
  return true
}

function decode(state: State, record: Fields, sink: EventSink): void {
  const { type, surfaceOp } = record
  if (type === 'session') onHeader(state, record, sink)
  else if (typeof type !== 'string') sink.unknown(type, record)
  if (type === 'session' || typeof type !== 'string') return
  const data = isObject(record.data) ? record.data : undefined
  const seq = count(state, type, record, data ?? {})
  if (isInherited(state, type, seq, data ?? {})) return
  // All that decides an ending comes after the turn's start, or after its last request for tools.
  state.oriented ||= type === 'turn/start' || (type === 'assistant/message' && !!data && callsTools(data))
  const inTurn = state.oriented ? IN_TURN.get(type) : undefined
  const handle = inTurn ?? STANDALONE.get(type)
  if (inTurn) sink.at = timeOf(record.time ?? record.time0)
  if (data && state.oriented && isObject(surfaceOp)) onReplacement(state, type, data, surfaceOp, sink)
  else if (handle && !(data && handle(state, data, sink))) sink.skip(`${type} record of the wrong shape`)
  else if (!handle && !IN_TURN.has(type) && !IGNORED_RECORDS.has(type))
    sink.unknown(type, data ?? record, { aside: record.ignorable === true })
  if (surfaceOp) addToSurface(state, seq, sink.source.record)
}

/** A prompt in the inbox can still be edited or withdrawn, so it is given out only where the log ends on it. */
function finish(state: State, sink: EventSink): void {
  const unsent = stillQueued(state)
  const first = unsent[0]?.words
  if (!first) return
  sink.enter(first.source.file, first.source.record, first.at)
  if (state.turn === 'due') startTurn(state, sink)
  sayUnsent(state, sink, unsent)
}

export const decoder: Decoder<State> = {
  start: startState,
  decode,
  finish,
  hasHead: ({ steps }) => steps >= HEAD_STEPS,
}
