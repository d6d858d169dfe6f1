import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, objectsOf, remember, stringOf, takeFrom } from '../../log-io/fields'
import type { Action } from '../../model/events'
import { otherAction, questionsOf, replaceAction, todosOf } from '../common/actions'
import { emitForm } from '../common/answers'
import { ended } from '../common/endings'
import { responseText } from '../common/gemini-parts'
import { actionOf, commandVerdict, SHELL, type Verdict } from '../common/gemini-tools'
import { jobText, report, startJob } from '../common/jobs'
import { unescaped } from './jobs'
import type { OpenCall, State } from './state'

const CALL_LIMIT = 64
const REFUSED = 'User did not allow tool call'
const LAST_OF_TRAILER = '\nProcess Group PGID: '
/** What a hook adds to a result has no wrapping, but its angle brackets are escaped. */
const REMINDER = /\n\n(&lt;!-- carryover:reminder:[^<]*)$/
const NEVER_RAN = new Set<unknown>(['execution_denied', 'invalid_tool_params', 'tool_not_registered'])

/** A tool that is not declared to the model is called through another. */
function unwrapped({ name, args }: Fields): [tool: string, args: Fields] {
  const given = fieldsOf(args)
  return name === 'tool_call' ? [stringOf(given.name), fieldsOf(given.arguments)] : [stringOf(name), given]
}

function ownAction(tool: string, args: Fields): Action {
  return (tool === 'notebook_edit' && replaceAction(args.notebook_path)) || otherAction(args)
}

export function emitCall(state: State, call: Fields, sink: EventSink): void {
  const id = stringOf(call.id)
  const [tool, args] = unwrapped(call)
  sink.emit({ kind: 'call', id, tool, action: actionOf(tool, args, state.told.workspace) ?? ownAction(tool, args) })
  if (tool === 'exit_plan_mode') sink.emit({ kind: 'wait', id, reason: 'plan', text: stringOf(args.plan) })
  else if (tool === 'ask_user_question') {
    sink.emit({ kind: 'wait', id, reason: 'question', text: questionsOf(args) })
    remember(state.calls, { id, questions: objectsOf(args.questions) }, CALL_LIMIT)
  } else if (tool === SHELL && args.is_background) {
    remember(state.calls, { id, background: jobText(stringOf(args.command)) }, CALL_LIMIT)
  }
}

/** A command that timed out has no trailer. Hints and the output of hooks may follow one. */
function shellVerdict(output: string, failed: boolean): Verdict {
  const last = output.lastIndexOf(LAST_OF_TRAILER)
  if (last < 0) return { outcome: 'unknown', output }
  const end = output.indexOf('\n', last + 1)
  return commandVerdict(end < 0 ? output : output.slice(0, end), failed)
}

/** A subagent's log has no status. */
function verdictOf(response: Fields, output: string, { status, executionStatus, errorType }: Fields): Verdict {
  const failed = status === undefined ? 'error' in fieldsOf(response.response) : status !== 'success'
  if (failed && output.startsWith('[Operation Cancelled]') && output.includes(REFUSED)) {
    return { outcome: 'unknown', output, neverRan: true, refused: true }
  }
  if (executionStatus === 'not_started' || NEVER_RAN.has(errorType))
    return { outcome: 'unknown', output, neverRan: true }
  if (status === 'cancelled') return { outcome: 'unknown', output }
  return response.name === SHELL ? shellVerdict(output, failed) : { outcome: failed ? 'failed' : 'passed', output }
}

/** Each answer follows its question's header in bold. */
function emitAnswers(questions: Fields[], text: string, sink: EventSink): void {
  const form = questions.map((question): [Fields, string[]] => {
    const [, after] = text.split(`\n**${stringOf(question.header)}**: `)
    return [question, after?.split(/\n\*\*[^\n]*?\*\*: /, 1) ?? []]
  })
  emitForm(form, sink)
}

/** What the tool showed the person says more than what it told the model. */
function emitEffects(state: State, display: Fields, output: string, sink: EventSink): void {
  if (display.type === 'todo_list') sink.emit({ kind: 'todos', todos: todosOf(display.todos) })
  else if (display.type === 'plan_summary' && !display.rejected)
    sink.emit({ kind: 'plan', text: stringOf(display.plan) })
  else if (display.type === 'task_execution') {
    const text = jobText(stringOf(display.taskDescription))
    const id = display.status === 'background' && /^(?:task_id|agentId): (\S+)/m.exec(output)?.[1]
    if (id) startJob(state, { id, type: 'agent', text }, sink)
    else report(state, text, stringOf(display.result), sink)
  }
}

/** True if the command went to the background, so that its result comes with a notification. */
function startedJob(state: State, call: OpenCall | undefined, output: string, sink: EventSink): boolean {
  const id = call?.background && /^id: (\S+)$/m.exec(output)?.[1]
  if (id) startJob(state, { id, type: 'command', text: call.background ?? '', call: call.id }, sink)
  return Boolean(id)
}

export function emitResult(state: State, response: Fields, details: Fields, sink: EventSink): void {
  const id = stringOf(response.id)
  const call = takeFrom(state.calls, (each) => each.id === id)
  const [output = '', reminder] = responseText(response).split(REMINDER)
  const verdict = verdictOf(response, output, details)
  if (reminder) sink.emit({ kind: 'notice', text: unescaped(reminder), origin: 'hook' })
  if (startedJob(state, call, verdict.output, sink)) return
  sink.emit({ kind: 'result', id, ...verdict })
  // Esc, or a refusal, ends the turn without another request.
  if (details.status === 'cancelled') sink.emit(ended('stopped', 'user'))
  if (verdict.outcome !== 'passed') return
  const display = fieldsOf(details.resultDisplay)
  if (call?.questions) emitAnswers(call.questions, stringOf(display.text) || verdict.output, sink)
  emitEffects(state, display, verdict.output, sink)
}
