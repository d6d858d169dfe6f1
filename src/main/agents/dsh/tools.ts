import type { Outcome } from '../../../shared/work'
import { type EventSink, isObject } from '../../log-io/decoder'
import { type Fields, fieldsOf, objectsOf, remember, stringOf, stringsOf, takeFrom } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import type { Action } from '../../model/events'
import {
  commandAction,
  editorAction,
  otherAction,
  questionsOf,
  readAction,
  replaceAction,
  writeAction,
} from '../common/actions'
import { emitForm } from '../common/answers'
import { endJob, jobText } from '../common/jobs'
import { editsOfPatch } from '../common/patch'
import { messageOf, textOf } from './content'
import { followSubagent, readJob, startCommand } from './jobs'
import type { Handler, OpenCall } from './state'

const OPEN_CALL_LIMIT = 100
const MARKER_LENGTH = 200
const MARKERS = /(?:(?:^|\n)\[(?:exit code: -?\d+|timed out after \d+ms|killed by signal: \w+)\])+\s*$/
const NEVER_RAN = ['TOOL_NOT_STARTED', 'ABORTED_BEFORE_DISPATCH']
const CUT_OFF = ['ABORTED', 'TOOL_OUTCOME_UNKNOWN']

const isShell = (tool: string): boolean => tool === 'bash' || tool === 'pwsh'

function actionOf(tool: string, args: Fields, workspace: string | undefined): Action | undefined {
  if (isShell(tool)) return commandAction(args.command, args.workdir, workspace)
  switch (tool) {
    case 'read':
      return readAction(args.file_path, args.offset, args.limit)
    case 'write':
      return writeAction(args.file_path, args.content)
    case 'edit':
      return replaceAction(args.file_path, [args.old_string, args.new_string])
    case 'str_replace_editor':
      return editorAction(args)
    case 'apply_patch':
      return typeof args.input === 'string' ? { type: 'edit', edits: editsOfPatch(args.input) } : undefined
    default:
      return undefined
  }
}

/** For a call by the model, and for one that its script makes in code mode. */
export const onCall: Handler = (state, call, sink) => {
  const id = stringOf(call.subCallId) || stringOf(call.callId)
  const tool = call.name
  if (typeof tool !== 'string' || !id) return false
  const args = fieldsOf(typeof call.arguments === 'string' ? parseJson(call.arguments) : call.arguments)
  const open: OpenCall = {
    id,
    tool,
    job: stringOf(args.job_id),
    about: jobText(stringOf(args.command ?? args.description)),
  }
  if (tool === 'ask_user_question') open.questions = objectsOf(args.questions)
  if (tool === 'exit_plan_mode') open.plan = stringOf(args.plan)
  remember(state.calls, open, OPEN_CALL_LIMIT)
  sink.emit({ kind: 'call', id, tool, action: actionOf(tool, args, state.workspace) ?? otherAction(args) })
  if (tool === 'ask_user_question') sink.emit({ kind: 'wait', id, reason: 'question', text: questionsOf(args) })
  if (tool === 'exit_plan_mode') sink.emit({ kind: 'wait', id, reason: 'plan', text: stringOf(args.plan) })
  return true
}

interface Result {
  id: string
  text: string
  isError: boolean
  code: string
}

/** A result is wrapped in a `tool-result` block until format 4, and flat from then on and in code mode. */
export function resultOf(data: Fields): Result | undefined {
  const message = messageOf(data)
  const body = objectsOf(message.content).find(({ type }) => type === 'tool-result') ?? message
  const id = stringOf(body.toolCallId ?? data.subCallId ?? (isObject(message.source) ? message.source : data).callId)
  const code = stringOf(fieldsOf(data.error).code)
  return id ? { id, text: textOf(body.content), isError: body.isError === true, code } : undefined
}

/** A failing command is no error to the harness: only the last lines of its result tell. */
function commandResult(text: string): { outcome: Outcome; output: string } {
  const markers = MARKERS.exec(text.slice(-MARKER_LENGTH))?.[0] ?? ''
  const output = text.slice(0, text.length - markers.length)
  const outcome = /timed out|killed/.test(markers) ? 'unknown' : /code: -?[1-9]/.test(markers) ? 'failed' : 'passed'
  return { outcome, output: output === '(no output)' ? '' : output }
}

/** An answer that comes after its call has stopped waiting brings the questions with it. */
export function sayAnswers(sink: EventSink, json: string, asked?: Fields[]): void {
  const { questions, answers } = fieldsOf(parseJson(json))
  emitForm(
    objectsOf(answers).map(({ id, selected, custom }) => [
      (asked ?? objectsOf(questions)).find((each) => each.id === id),
      [...stringsOf(selected), stringOf(custom)].filter(Boolean),
    ]),
    sink,
  )
}

/** The person speaks through two tools: in answer to a question, and when sending a plan back. */
function sayReaction(sink: EventSink, { tool, plan, questions = [] }: OpenCall, { text, isError }: Result): void {
  if (tool === 'exit_plan_mode' && isError) {
    const feedback = /keep planning; their feedback: (.+)/s.exec(text)?.[1]
    if (feedback) sink.emit({ kind: 'prompt', text: feedback, via: 'rejection' })
  } else if (plan) sink.emit({ kind: 'plan', text: plan })
  else if (tool === 'ask_user_question' && !isError) sayAnswers(sink, text, questions)
}

function verdictOf(
  call: OpenCall | undefined,
  { text, isError, code }: Result,
): { outcome: Outcome; output: string; neverRan?: true; refused?: true } {
  const sentBack = call?.tool === 'exit_plan_mode' && text.includes('keep planning')
  if (isError && (call?.refused || sentBack)) return { outcome: 'unknown', output: text, neverRan: true, refused: true }
  if (NEVER_RAN.includes(code) || (isError && call?.unapproved))
    return { outcome: 'unknown', output: text, neverRan: true }
  if (CUT_OFF.includes(code)) return { outcome: 'unknown', output: '' }
  if (!call || !isShell(call.tool)) return { outcome: isError ? 'failed' : 'passed', output: text }
  // An error from the shell tool itself says nothing about the command.
  return isError ? { outcome: 'unknown', output: text } : commandResult(text)
}

export const onResult: Handler = (state, data, sink) => {
  const result = resultOf(data)
  if (!result) return false
  const call = takeFrom(state.calls, ({ id }) => id === result.id)
  if (call && isShell(call.tool) && startCommand(state, sink, call, result.text)) return true
  sink.emit({ kind: 'result', id: result.id, ...verdictOf(call, result) })
  if (call?.job && call.tool === 'job_output') readJob(state, sink, call.job, result.text)
  else if (call?.tool === 'job_kill') endJob(state, call.job, sink)
  else if (call && /^subagent(?:_fork)?$/.test(call.tool) && !result.isError)
    followSubagent(state, sink, call, result.text)
  if (call && !state.subagent) sayReaction(sink, call, result)
  return true
}

export const onApprovalAsked: Handler = (state, { id, callId, toolName, reason }, sink) => {
  if (typeof id !== 'string') return false
  const call = state.calls.find((each) => each.id === callId)
  if (call) call.unapproved = id
  sink.emit({ kind: 'wait', id, reason: 'approval', text: stringOf(reason) || stringOf(toolName) })
  return true
}

export const onApprovalDecided: Handler = (state, { id, outcome }, sink) => {
  if (typeof id !== 'string') return false
  const call = state.calls.find(({ unapproved }) => unapproved === id)
  if (call && stringOf(outcome).startsWith('allowed')) call.unapproved = undefined
  if (call && outcome === 'rejected') call.refused = true
  sink.emit({ kind: 'wait-over', id })
  return true
}
