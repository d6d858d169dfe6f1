import type { EventSink } from '../../log-io/decoder'
import { contentText, type Fields, fieldsOf, numberOf, objectsOf, stringOf, stringsOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import { emitForm } from '../common/answers'
import { jobText } from '../common/jobs'
import { asksToEscalate, otherAction, planOf, workOf } from './actions'
import { awaitApproval, openCall, takeCall } from './open-calls'
import { answerCall, answerSession, CUT_OFF, type Output, unwrap } from './outputs'
import { answerScript, startScript } from './scripts'
import type { OpenCall, State } from './state'
import { followSubagents } from './subagents'

export function decodeCall(state: State, payload: Fields, sink: EventSink): void {
  const id = stringOf(payload.call_id)
  const tool = stringOf(payload.name) || 'local_shell'
  const text = stringOf(payload.arguments ?? payload.input)
  if (tool === 'exec' && payload.type === 'custom_tool_call') {
    startScript(state, id, text, sink)
    return
  }
  const input = payload.type === 'function_call' ? parseJson(text) : (payload.action ?? text)
  const fields = fieldsOf(input)
  const action = workOf(tool, input) ?? otherAction(text)
  const call = openCall(state, id, tool, action, sink)
  call.about = jobText(action.type === 'command' ? action.command : stringOf(fields.message)) || undefined
  call.target = stringOf(fields.target ?? fields.id) || undefined
  const todos = tool === 'update_plan' ? planOf(fields) : null
  if (todos) sink.emit({ kind: 'todos', todos })
  else if (asksToEscalate(fields)) awaitApproval(id, action, sink)
  else if (tool === 'write_stdin') call.session = numberOf(fields.session_id)
  else if (tool === 'wait' && state.script) state.script.answeredBy = id
  else if (tool === 'update_goal') state.goalBlocked = fields.status === 'blocked'
  else if (tool === 'request_user_input') {
    call.questions = objectsOf(fields.questions)
    const questions = call.questions.map(({ question }) => stringOf(question))
    sink.emit({ kind: 'wait', id, reason: 'question', text: questions.join('\n') })
  }
}

function answerPoll(state: State, poll: OpenCall, output: Output, sink: EventSink): void {
  answerSession(state, poll.session, output, sink)
  sink.emit({
    kind: 'result',
    id: poll.id,
    outcome: CUT_OFF.test(output.text) ? 'unknown' : 'passed',
    output: output.text,
  })
}

function emitAnswers({ questions = [] }: OpenCall, output: string, sink: EventSink): void {
  const given = Object.entries(fieldsOf(fieldsOf(parseJson(output)).answers))
  emitForm(
    given.map(([key, value]) => [questions.find(({ id }) => id === key), stringsOf(fieldsOf(value).answers)]),
    sink,
  )
}

export function decodeOutput(state: State, { call_id: id, output: content }: Fields, sink: EventSink): void {
  const { script } = state
  if (script && script.answeredBy === id) answerScript(state, script, content, sink)
  const call = script?.id === id ? undefined : takeCall(state, id)
  if (!call) return
  const output = unwrap(contentText(fieldsOf(content).content ?? content))
  if (call.tool === 'write_stdin') answerPoll(state, call, output, sink)
  else answerCall(state, call, output, sink)
  if (call.tool === 'request_user_input') emitAnswers(call, output.text, sink)
  else followSubagents(state, call, output.text, sink)
}
