// File order is the conversation's order. Parent links only reveal how far a rewind goes.
import { type Decoder, type EventSink, timeOf } from '../../log-io/decoder'
import { type Fields, fieldsOf, stringOf } from '../../log-io/fields'
import { ended } from '../common/endings'
import { endAllJobs } from '../common/jobs'
import { decodeCompaction } from './compaction'
import { decodeGoal, decodeTelemetry, endOfTurnResult } from './endings'
import { IGNORED_SYSTEM_RECORDS } from './ignored'
import { decodeAssistant, decodeResults, decodeRewind, decodeUser } from './messages'
import { type State, startState } from './state'

const MESSAGES = new Map<unknown, typeof decodeUser>([
  ['user', decodeUser],
  ['assistant', decodeAssistant],
  ['tool_result', decodeResults],
])

function tell(state: State, sink: EventSink, field: keyof State['told'], value: unknown): void {
  const known = state.told[field]
  if (value === known || typeof value !== 'string' || value === '') return
  state.told[field] = value
  // Another version is another process.
  if (field === 'version') endAllJobs(state, sink)
  sink.emit({
    kind: 'session',
    info: field === 'workspace' && known ? { workspace: value, moved: true } : { [field]: value },
  })
}

function decodeCommand(
  state: State,
  { phase, rawCommand, sentToModel, outputHistoryItems }: Fields,
  sink: EventSink,
): void {
  if (phase === 'invocation' && sentToModel) state.command = stringOf(rawCommand)
  else if (phase === 'invocation') sink.emit({ kind: 'notice', text: stringOf(rawCommand), origin: 'command' })
  // An editor logs a built-in command as a prompt, and its output as if the model had said it.
  else if (state.inputAt === sink.source.record - 1 && Array.isArray(outputHistoryItems)) sink.emit(ended('completed'))
}

function decodeSystem(state: State, record: Fields, sink: EventSink): void {
  const payload = fieldsOf(record.systemPayload)
  switch (record.subtype) {
    case 'ui_telemetry':
      sink.at = timeOf(record.timestamp)
      decodeTelemetry(state, fieldsOf(payload.uiEvent), sink)
      break
    case 'chat_compression':
      sink.at = timeOf(record.timestamp)
      decodeCompaction(state, payload, sink)
      break
    case 'slash_command':
      decodeCommand(state, payload, sink)
      break
    case 'rewind':
      decodeRewind(state, record, sink)
      break
    case 'goal_state':
      decodeGoal(payload, sink)
      break
    case 'goal_turn_end':
      sink.emit(ended('completed'))
      break
    case 'turn_result':
      sink.emit(endOfTurnResult(payload, timeOf(record.timestamp)))
      break
    default:
      if (!IGNORED_SYSTEM_RECORDS.has(record.subtype)) sink.unknown(['system', record.subtype], record, { aside: true })
  }
}

function decode(state: State, record: Fields, sink: EventSink): void {
  const { type } = record
  tell(state, sink, 'version', record.version)
  tell(state, sink, 'workspace', record.cwd)
  if (record.gitBranch !== 'HEAD') tell(state, sink, 'branch', record.gitBranch)
  tell(state, sink, 'model', record.model)
  state.inStep ||= type === 'user' || type === 'tool_result'
  const decodeMessage = MESSAGES.get(type)
  const { customTitle, titleSource } = record.subtype === 'custom_title' ? fieldsOf(record.systemPayload) : {}
  const title = stringOf(customTitle)
  if (title) sink.emit({ kind: 'session', info: titleSource === 'manual' ? { name: title } : { title } })
  else if (!state.inStep) return
  else if (type === 'system') decodeSystem(state, record, sink)
  else if (decodeMessage) {
    const { parts } = fieldsOf(record.message)
    sink.at = timeOf(record.timestamp)
    if (Array.isArray(parts)) decodeMessage(state, record, parts, sink)
    else sink.skip('message without parts')
  } else sink.unknown(type, record)
}

export const DECODER: Decoder<State> = { start: startState, decode }
