import type { Todo } from '../../../shared/task'
import type { EventSink } from '../../log-io/decoder'
import {
  type Fields,
  fieldsOf,
  numberOf,
  optionalString,
  remember,
  stringOf,
  stringsOf,
  takeFrom,
} from '../../log-io/fields'
import type { Action } from '../../model/events'
import { commandAction, editorAction, otherAction } from '../common/actions'
import { jobText, report, startJob } from '../common/jobs'
import { editsOfPatch } from '../common/patch'
import { readDecision } from './decisions'
import { finishCommand, readShell, settleExits, settleShell } from './shells'
import type { Handler, OpenCall, ReadTodos, State } from './state'

const OPEN_CALL_LIMIT = 100
const ABOUT_LENGTH = 4000
const SHELL_TOOL = /^(?:(read|write|stop)_)?(?:bash|powershell)$/
/** The agent's own notes, such as its plan, are no part of the work. */
const SESSION_FILE = /[\\/]session-state[\\/][\da-f-]{36}[\\/]/
const HOOK_CONTEXT = /\n\nTool "[^"\n]+" \w+\. Additional guidance from \w+ hooks:\n/

const isShell = (tool: string): boolean => tool === 'bash' || tool === 'powershell'

function actionOf(tool: string, given: unknown): Action | undefined {
  const args = fieldsOf(given)
  if (isShell(tool)) return commandAction(args.command, undefined, undefined)
  switch (tool) {
    case 'view':
    case 'create':
    case 'edit':
    case 'str_replace':
      return editorAction({ ...args, command: tool })
    case 'str_replace_editor':
      return editorAction(args)
    case 'apply_patch':
      return { type: 'edit', edits: editsOfPatch(stringsOf([given, args.input, args.patch])[0] ?? '') }
    default:
      return undefined
  }
}

function workOf(action: Action | undefined): Action | undefined {
  if (action?.type !== 'edit') return action
  const edits = action.edits.filter(({ path }) => !SESSION_FILE.test(path))
  return edits.length > 0 ? { type: 'edit', edits } : undefined
}

/** Versions before 1.0 keep their todos as a Markdown list. */
const checklist = (text: string): Todo[] =>
  [...text.matchAll(/^ *[-*] \[([ xX])\] +(\S.*)/gm)].map(([, mark, text = '']) => ({
    text,
    status: mark === ' ' ? 'pending' : 'completed',
  }))

/** Of a subagent's calls, which stand among its parent's, only those that run or change something are told. */
export function beginCall(state: State, data: Fields, sink: EventSink, isSubagent: boolean): boolean {
  const { toolCallId: id, toolName: tool } = data
  if (typeof id !== 'string' || typeof tool !== 'string') return false
  const args = fieldsOf(data.arguments)
  const action = workOf(actionOf(tool, data.arguments))
  const isWork = action?.type === 'command' || action?.type === 'edit'
  const [about = ''] = stringsOf([args.command, args.question, args.message, args.summary, args.description])
  const call: OpenCall = {
    id,
    tool,
    about: isShell(tool) ? jobText(about) : about.slice(0, ABOUT_LENGTH),
    shell: optionalString(args.shellId ?? args.sessionId),
    touchesTodos: tool === 'sql' && /\btodos\b/i.test(stringOf(args.query)),
  }
  remember(state.calls, call, OPEN_CALL_LIMIT)
  if (isWork) settleExits(state, sink)
  if (isSubagent && !isWork) return true
  state.reopened = state.end !== null
  sink.emit({ kind: 'call', id, tool, action: action ?? otherAction(args) })
  if (tool === 'ask_user') sink.emit({ kind: 'wait', id, reason: 'question', text: about })
  else if (tool === 'exit_plan_mode') sink.emit({ kind: 'wait', id, reason: 'plan', text: about })
  else if (tool === 'update_todo') sink.emit({ kind: 'todos', todos: checklist(stringOf(args.todos)) })
  return true
}

/** Early versions make one step of a whole turn, so only a reply after the last call can end it. */
export const onCall: Handler = (state, data, sink) => {
  state.step = { verdict: state.step.verdict }
  return beginCall(state, data, sink, false)
}

function failCall({ id, tool }: OpenCall, { message, code }: Fields, sink: EventSink): void {
  const output = stringOf(message)
  if (code === 'rejected') sink.emit({ kind: 'result', id, outcome: 'unknown', output, neverRan: true, refused: true })
  else if (code === 'denied') sink.emit({ kind: 'result', id, outcome: 'unknown', output, neverRan: true })
  // An error from the shell tool itself says nothing about the command.
  else sink.emit({ kind: 'result', id, outcome: isShell(tool) ? 'unknown' : 'failed', output })
}

function followTask(state: State, { id, about }: OpenCall, result: string, sink: EventSink): void {
  if (result.startsWith('Agent started in background'))
    startJob(state, { id, type: 'agent', text: jobText(about) }, sink)
  else report(state, about, result, sink)
}

function finishCall(state: State, call: OpenCall, data: Fields, sink: EventSink): void {
  const content = stringOf(fieldsOf(data.result).content)
  const hookAt = content.search(HOOK_CONTEXT)
  const text = hookAt < 0 ? content : content.slice(0, hookAt)
  const exitCode = numberOf(fieldsOf(data.shellExecution).exitCode)
  if (isShell(call.tool)) {
    finishCommand(state, sink, call, text, exitCode)
    return
  }
  sink.emit({ kind: 'result', id: call.id, outcome: 'passed', output: text })
  const verb = SHELL_TOOL.exec(call.tool)?.[1]
  if (call.shell && verb === 'stop') settleShell(state, sink, call.shell)
  else if (call.shell && verb) readShell(state, sink, call.shell, text, exitCode)
  else if (call.tool === 'task') followTask(state, call, text, sink)
  else readDecision(state, call, text, sink)
}

export const resultHandler =
  (readTodos: ReadTodos): Handler =>
  (state, data, sink) => {
    if (typeof data.toolCallId !== 'string') return false
    const call = takeFrom(state.calls, ({ id }) => id === data.toolCallId)
    if (!call || call.answered) return true
    if (data.success === true) finishCall(state, call, data, sink)
    else failCall(call, fieldsOf(data.error), sink)
    const todos = call.touchesTodos && readTodos()
    if (todos) sink.emit({ kind: 'todos', todos })
    return true
  }
