import { type Decoder, type EventSink, isObject, timeOf } from '../../log-io/decoder'
import { contentText, type Fields, fieldsOf, numberOf, stringOf, stringsOf } from '../../log-io/fields'
import { digestOf } from '../../model/hash'
import { endAllJobs } from '../common/jobs'
import { settleCommand, settleEdit } from './completions'
import { completeTurn, fail, noteUsage } from './endings'
import { IGNORED_EVENTS, IGNORED_ITEMS, IGNORED_RECORDS, IGNORED_RESPONSE_ITEMS } from './ignored'
import { attachmentsOf, decodeMessage, emitCompaction, emitPrompt, emitReply, rollBack } from './messages'
import { sessionInfoOf } from './meta'
import { awaitsOutput } from './open-calls'
import { endTurn, type State, startState, startTurn } from './state'
import { hearAgent, noteActivity } from './subagents'
import { decodeCall, decodeOutput } from './tools'
import { standIn } from './unneeded'

const ID_TIME_CHARS = 13

/** Later ones repeat the first, or come with history copied from another thread, unless they continue from a base. */
function decodeMeta(state: State, meta: Fields, sink: EventSink): void {
  endAllJobs(state, sink)
  if (state.isSubagent && state.ownFrom === 0 && meta.id !== state.threadId) state.inCopy = true
  if ((state.threadId || state.midway) && !meta.history_base) return
  const info = sessionInfoOf(meta)
  state.threadId = stringOf(meta.id)
  state.cwd = info.workspace ?? ''
  state.isSubagent = info.parentId !== undefined
  state.ownFrom = numberOf(meta.subagent_history_start_ordinal) ?? 0
  sink.emit({ kind: 'session', info })
}

/** A thread can be resumed in another folder, to which its patches are then relative. */
function noteContext(state: State, { model, cwd }: Fields, sink: EventSink): void {
  if (typeof model === 'string' && model !== state.model) {
    state.model = model
    sink.emit({ kind: 'session', info: { model } })
  }
  if (typeof cwd === 'string' && cwd !== state.cwd) {
    state.cwd = cwd
    sink.emit({ kind: 'session', info: { workspace: cwd, moved: true } })
  }
}

function decodeResponseItem(state: State, item: Fields, time: unknown, hasEvents: boolean, sink: EventSink): void {
  switch (item.type) {
    case 'function_call':
    case 'custom_tool_call':
    case 'local_shell_call':
      sink.at = timeOf(time)
      decodeCall(state, item, sink)
      break
    case 'function_call_output':
    case 'custom_tool_call_output':
      if (!awaitsOutput(state)) break
      sink.at = timeOf(time)
      decodeOutput(state, item, sink)
      break
    case 'message':
      decodeMessage(state, item, hasEvents, sink)
      break
    case 'agent_message':
      hearAgent(state, item, sink)
      break
    default:
      if (!IGNORED_RESPONSE_ITEMS.has(item.type))
        sink.unknown(hasEvents ? ['response_item', item.type] : item.type, item)
  }
}

function decodeItem(state: State, item: Fields, sink: EventSink): void {
  if (item.type === 'CommandExecution') settleCommand(state, item, sink)
  else if (item.type === 'FileChange') settleEdit(state, item, sink)
  else if (item.type === 'AgentMessage') emitReply(state, contentText(item.content), item, sink)
  else if (item.type === 'SubAgentActivity') noteActivity(state, item, sink)
  else if (item.type === 'Plan') {
    state.proposal = stringOf(item.text).trim()
    emitReply(state, state.proposal, item, sink)
  } else if (item.type === 'UserMessage')
    emitPrompt(state, contentText(item.content), attachmentsOf(item.content), sink)
  else if (!IGNORED_ITEMS.has(item.type)) sink.unknown(['event_msg', 'item_completed', item.type], item)
}

function noteGoal(state: State, { objective }: Fields, sink: EventSink): void {
  const text = stringOf(objective)
  if (text === '' || digestOf(text) === state.goal) return
  state.goal = digestOf(text)
  sink.emit({ kind: 'notice', text, origin: 'goal' })
}

function decodeEvent(state: State, event: Fields, numbered: boolean, sink: EventSink): void {
  switch (event.type) {
    case 'item_completed':
      decodeItem(state, fieldsOf(event.item), sink)
      break
    case 'task_started':
      startTurn(state, sink, event.collaboration_mode_kind)
      state.steerable = true
      break
    case 'task_complete':
      completeTurn(state, event, numbered, sink)
      break
    case 'turn_aborted':
      endTurn(state, sink, {
        ending: 'stopped',
        cause: event.reason === 'interrupted' ? 'user' : stringOf(event.reason),
      })
      break
    case 'error':
      fail(state, event, sink)
      break
    case 'user_message': {
      const images = [...stringsOf(event.local_images), ...stringsOf(event.images).fill('image')]
      emitPrompt(state, stringOf(event.message), images, sink)
      break
    }
    case 'agent_message':
      emitReply(state, stringOf(event.message), event, sink)
      break
    case 'exec_command_end':
      settleCommand(state, event, sink)
      break
    case 'patch_apply_end':
      settleEdit(state, event, sink)
      break
    case 'thread_goal_updated':
      noteGoal(state, fieldsOf(event.goal), sink)
      break
    case 'thread_rolled_back':
      rollBack(state, numberOf(event.num_turns) ?? 0, sink)
      break
    default:
      if (!IGNORED_EVENTS.has(event.type)) sink.unknown(['event_msg', event.type], event)
  }
}

/** The oldest files have no envelope and no events: a header, then bare response items. */
function decodeBare(state: State, record: Fields, sink: EventSink): void {
  if (record.type === undefined && typeof record.id === 'string' && record.timestamp) decodeMeta(state, record, sink)
  else if (record.type === 'response_item' || record.type === 'event_msg') sink.skip('record without a payload')
  else if (record.record_type !== 'state') decodeResponseItem(state, record, null, false, sink)
}

/** Ids begin with their time, so a subagent's own first turn is the first that is younger than its thread. */
function isCopied(state: State, { ordinal }: Fields, payload: Fields): boolean {
  if (state.inCopy && payload.type === 'task_started')
    state.inCopy = stringOf(payload.turn_id) < state.threadId.slice(0, ID_TIME_CHARS)
  return state.inCopy || (typeof ordinal === 'number' && ordinal < state.ownFrom)
}

function decode(state: State, record: Fields, sink: EventSink): void {
  const { type, payload, timestamp, ordinal } = record
  if (!isObject(payload)) decodeBare(state, record, sink)
  else if (state.isSubagent && isCopied(state, record, payload)) return
  else if (type === 'response_item') decodeResponseItem(state, payload, timestamp, true, sink)
  else if (type === 'event_msg' && payload.type === 'token_count') noteUsage(state, payload, timestamp, sink)
  else if (type === 'event_msg') {
    sink.at = timeOf(timestamp)
    // Versions that number their records mark every turn, even one whose start a tail has missed.
    if (state.last === 'unknown' && state.midway) state.steerable = ordinal !== undefined
    decodeEvent(state, payload, ordinal !== undefined, sink)
  } else if (type === 'compacted') {
    sink.at = timeOf(timestamp)
    emitCompaction(state, payload, sink)
  } else if (type === 'session_meta') decodeMeta(state, payload, sink)
  else if (type === 'turn_context') noteContext(state, payload, sink)
  else if (!IGNORED_RECORDS.has(type)) sink.unknown(payload.type ? [type, payload.type] : type, payload)
}

export const DECODER: Decoder<State> = { start: startState, decode, standIn }
