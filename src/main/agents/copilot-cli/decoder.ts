import { unknownFormat } from '../../../shared/problem'
import { type Decoder, type EventSink, isObject, NOTHING, timeOf } from '../../log-io/decoder'
import { type Fields, fieldsOf, optionalString, remember, stringOf } from '../../log-io/fields'
import { onCompactionComplete, onCompactionStart, onContextCleared, onTruncation } from './compaction'
import { onPermissionCompleted, onPermissionRequested, onResponse } from './decisions'
import { isIgnored } from './ignored'
import { onHookEnd, onNotification, onOwnCommand, onUserMessage } from './messages'
import { type Handler, type ReadTodos, type State, startState } from './state'
import { onSubagentCall, onSubagentEnd, onSubagentReply } from './subagents'
import { onCall, resultHandler } from './tools'
import {
  onAbort,
  onError,
  onReply,
  onResume,
  onShutdown,
  onStepEnd,
  onStepStart,
  onTaskComplete,
  onUsage,
} from './turns'

const NEWEST_FORMAT = 1
const MESSAGE_LIMIT = 1000

/** Where the session stands: at its start, on a resume, and after a change of folder or branch. */
const onContext: Handler = (_state, { cwd, branch, headCommit }, sink) => {
  const info = { workspace: optionalString(cwd), branch: optionalString(branch), head: optionalString(headCommit) }
  if (info.workspace) sink.emit({ kind: 'session', info: { ...info, moved: true } })
  return true
}

const onStart: Handler = (state, { version: format, copilotVersion, selectedModel, context }, sink) => {
  const version = optionalString(copilotVersion)
  if (typeof format === 'number' && format > NEWEST_FORMAT) {
    throw unknownFormat(sink.source.file, `it is a Copilot CLI log in format ${format}`, { version })
  }
  sink.emit({ kind: 'session', info: { version, model: optionalString(selectedModel) } })
  return onContext(state, fieldsOf(context), sink)
}

const onModel: Handler = (_state, { newModel }, sink) => {
  sink.emit({ kind: 'session', info: { model: optionalString(newModel) } })
  return true
}

const onTitle: Handler = (_state, { title }, sink) => {
  sink.emit({ kind: 'session', info: { title: optionalString(title) } })
  return true
}

const onMode: Handler = (state, { newMode }) => {
  state.mode = stringOf(newMode)
  return true
}

/** Records that mean the same whatever came before them. */
const STANDALONE = new Map<string, Handler>([
  ['session.start', onStart],
  ['session.context_changed', onContext],
  ['session.model_change', onModel],
  ['session.title_changed', onTitle],
  ['session.mode_changed', onMode],
])

/** Records that are no sign of work. */
const UNTIMED = new Set(['session.shutdown', 'session.resume', 'session.error', 'hook.end'])

function handlersFor(readTodos: ReadTodos): Record<'own' | 'subagent', Map<string, Handler>> {
  const shared: [string, Handler][] = [
    ['tool.execution_complete', resultHandler(readTodos)],
    ['permission.requested', onPermissionRequested],
    ['permission.completed', onPermissionCompleted],
    ['human_response.recorded', onResponse],
    ['subagent.completed', onSubagentEnd],
    ['subagent.failed', onSubagentEnd],
  ]
  return {
    subagent: new Map([...shared, ['tool.execution_start', onSubagentCall], ['assistant.message', onSubagentReply]]),
    own: new Map([
      ...shared,
      ...STANDALONE,
      ['user.message', onUserMessage],
      ['system.notification', onNotification],
      ['tool.user_requested', onOwnCommand],
      ['hook.end', onHookEnd],
      ['assistant.turn_start', onStepStart],
      ['session.usage_record', onUsage],
      ['assistant.message', onReply],
      ['tool.execution_start', onCall],
      ['session.task_complete', onTaskComplete],
      ['assistant.turn_end', onStepEnd],
      ['abort', onAbort],
      ['session.error', onError],
      ['session.shutdown', onShutdown],
      ['session.resume', onResume],
      ['session.compaction_start', onCompactionStart],
      ['session.compaction_complete', onCompactionComplete],
      ['session.truncation', onTruncation],
      ['session.context_cleared', onContextCleared],
    ]),
  }
}

/** The system prompt and the traces of side requests are long, and each record begins with its type. */
const standIn = (_state: State, head: string): string | null =>
  isIgnored(/^\{"type":"([\w.]+)"/.exec(head)?.[1] ?? '') ? NOTHING : null

export function decoderFor(readTodos: ReadTodos): Decoder<State> {
  const { own, subagent } = handlersFor(readTodos)
  function decode(state: State, record: Fields, sink: EventSink): void {
    const type = stringOf(record.type)
    const data = isObject(record.data) ? record.data : undefined
    if (!own.has(type)) {
      if (!isIgnored(type)) sink.unknown(record.type, data ?? record, { aside: record.ephemeral === true })
      return
    }
    const isSubagent = Boolean(record.agentId ?? data?.parentToolCallId)
    if (type === 'session.resume') onContext(state, fieldsOf(data?.context), sink)
    state.oriented ||= !isSubagent && type === 'assistant.turn_start'
    if (!state.oriented && !STANDALONE.has(type)) return
    if (!STANDALONE.has(type) && !UNTIMED.has(type)) sink.at = timeOf(record.timestamp)
    if (!isSubagent && (type === 'assistant.message' || type === 'tool.execution_complete'))
      remember(state.messages, sink.source.record, MESSAGE_LIMIT)
    const handle = (isSubagent ? subagent : own).get(type)
    if (handle && !(data && handle(state, data, sink))) sink.skip(`${type} record of the wrong shape`)
  }
  return { start: startState, decode, standIn }
}
