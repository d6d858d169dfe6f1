import type { Outcome } from '../../../shared/work'
import type { EventSink } from '../../log-io/decoder'
import {
  contentText,
  type Fields,
  fieldsOf,
  numberOf,
  objectsOf,
  stringOf,
  stringsOf,
  takeFrom,
} from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import { emitForm } from '../common/answers'
import { endJob, jobText, startJob } from '../common/jobs'
import { asksToEscalate, otherAction, planOf, workOf } from './actions'
import { awaitApproval, openCall, takeCall } from './open-calls'
import { answerScript, startScript } from './scripts'
import type { OpenCall, State } from './state'
import { followSubagents } from './subagents'

const PRINTED_CHARS = 2000
const HEADER_CHARS = 300
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)$/m
const SESSION = /^Process running with session ID (\d+)$/m
const CUT_OFF = /^(?:Wall time: .{0,40}\n)?aborted\b/
const REFUSED = /^.{0,200}\brejected\b/
export const BY_PERSON = /^.{0,200}\brejected by (?:the )?user/
const FAILED = /^(?:apply_patch verification failed|failed to |\w+ failed\b|error\b|unsupported call)/i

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

interface Output {
  text: string
  exitCode?: number
  session?: number
}

/** Takes off the header, or in the oldest versions the JSON, in which a command's output is wrapped. */
function unwrap(whole: string): Output {
  const wrapped = whole.startsWith('{"output":') ? fieldsOf(parseJson(whole)) : null
  if (wrapped?.metadata)
    return { text: stringOf(wrapped.output), exitCode: numberOf(fieldsOf(wrapped.metadata).exit_code) }
  // Some versions begin by repeating the command, however long it is.
  const from = whole.startsWith('Command: ') ? Math.max(0, whole.indexOf('\nChunk ID: ')) : 0
  const start = whole.slice(from, from + HEADER_CHARS)
  const end = start.indexOf('\nOutput:')
  const header = end < 0 ? '' : start.slice(0, end)
  const exitCode = EXIT_CODE.exec(header)?.[1]
  const session = exitCode ? undefined : SESSION.exec(header)?.[1]
  if (!exitCode && !session) return { text: whole }
  const text = whole.slice(from + end + '\nOutput:\n'.length)
  return exitCode ? { text, exitCode: Number(exitCode) } : { text, session: Number(session) }
}

/** A command that was cut off is logged with the exit code -1. */
export function outcomeOfExit(exitCode: number | undefined): Outcome {
  if (exitCode === undefined || exitCode === -1) return 'unknown'
  return exitCode === 0 ? 'passed' : 'failed'
}

function emitResult({ id, type, printed = '' }: OpenCall, { text, exitCode }: Output, sink: EventSink): void {
  const output = printed + text
  if (exitCode !== undefined) sink.emit({ kind: 'result', id, outcome: outcomeOfExit(exitCode), output })
  else if (CUT_OFF.test(text)) sink.emit({ kind: 'result', id, outcome: 'unknown', output })
  else if (type === 'command' || (type === 'edit' && REFUSED.test(text))) {
    sink.emit({
      kind: 'result',
      id,
      outcome: 'unknown',
      output,
      neverRan: REFUSED.test(text),
      refused: BY_PERSON.test(text) || undefined,
    })
  } else {
    const failed = type === 'edit' ? !text.startsWith('Success') : FAILED.test(text)
    sink.emit({ kind: 'result', id, outcome: failed ? 'failed' : 'passed', output })
  }
}

function keepRunning(state: State, call: OpenCall, { text, session }: Output): void {
  state.calls.push({ ...call, running: true, session, printed: ((call.printed ?? '') + text).slice(-PRINTED_CHARS) })
}

/** What a poll returns belongs to the command that it polls. */
function answerPoll(state: State, poll: OpenCall, output: Output, sink: EventSink): void {
  const command = takeFrom(state.calls, ({ running, session }) => running === true && session === poll.session)
  if (command && output.exitCode !== undefined) emitResult(command, output, sink)
  else if (command) keepRunning(state, command, { ...output, session: poll.session })
  // A poll that gets no session back has found the process gone.
  if (output.session === undefined && !CUT_OFF.test(output.text)) endJob(state, command?.id, sink)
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
  if (script && script.answeredBy === id) answerScript(state, script, contentText(content), sink)
  const call = script?.id === id ? undefined : takeCall(state, id)
  if (!call) return
  const output = unwrap(contentText(fieldsOf(content).content ?? content))
  if (call.tool === 'write_stdin') answerPoll(state, call, output, sink)
  else if (output.session === undefined) emitResult(call, output, sink)
  else {
    keepRunning(state, call, output)
    sink.emit({ kind: 'wait-over', id: call.id })
    startJob(state, { id: call.id, type: 'command', text: call.about ?? '', lapses: true }, sink)
  }
  if (call.tool === 'request_user_input') emitAnswers(call, output.text, sink)
  else followSubagents(state, call, output.text, sink)
}
