import type { EventSink } from '../../log-io/decoder'
import {
  type Fields,
  fieldsOf,
  numberOf,
  objectsOf,
  remember,
  stringOf,
  stringsOf,
  takeFrom,
} from '../../log-io/fields'
import type { Action, FileEdit } from '../../model/events'
import { onlyReads } from '../../shell'
import type { OpenCall, State } from './state'
import { emitTodoWrite, taskUpdateOf } from './todos'

const OPEN_CALLS = 64
const DETAIL_CHARS = 300
const PLAN_FILE = /[\\/]\.claude[\\/]plans[\\/][^\\/]+$/

const hunkOf = (edit: Fields): { before: string; after: string } => ({
  before: stringOf(edit.old_string),
  after: stringOf(edit.new_string),
})

function editOf(tool: string, path: string, input: Fields): FileEdit | null {
  switch (tool) {
    case 'Write':
      return { type: 'write', path, content: stringOf(input.content) }
    case 'Edit':
      return { type: 'patch', path, hunks: [hunkOf(input)] }
    case 'MultiEdit':
      return { type: 'patch', path, hunks: objectsOf(input.edits).map(hunkOf) }
    case 'NotebookEdit':
      return { type: 'patch', path, hunks: [] }
    default:
      return null
  }
}

function actionOf(tool: string, input: Fields): Action {
  if ((tool === 'Bash' || tool === 'PowerShell') && typeof input.command === 'string') {
    return { type: 'command', command: input.command }
  }
  const path = stringOf(input.file_path ?? input.notebook_path)
  if (path && tool === 'Read') {
    const { offset, limit, pages } = input
    if (!offset && !limit && !pages) return { type: 'read', path }
    return { type: 'read', path, range: [numberOf(offset), numberOf(limit), stringOf(pages)].join(':') }
  }
  const edit = path && !PLAN_FILE.test(path) ? editOf(tool, path, input) : null
  if (edit) return { type: 'edit', edits: [edit] }
  const [detail = ''] = stringsOf([input.subject, input.description, input.pattern, ...Object.values(input)])
  return { type: 'other', detail: detail.slice(0, DETAIL_CHARS) }
}

/** Commands that only read run without approval and without a mark. */
function approvalOf(action: Action): OpenCall['approval'] {
  const command = action.type === 'command' && !onlyReads(action.command) ? action.command : undefined
  const text = action.type === 'edit' ? action.edits[0]?.path : command
  return text === undefined ? undefined : { text: text.slice(0, DETAIL_CHARS), asked: false }
}

/** Calls that change things run one at a time, so only the first in line can be at an approval. */
export function askApproval(state: State, sink: EventSink): void {
  const next = state.calls[0]
  if (!next?.approval || next.started || next.approval.asked) return
  next.approval.asked = true
  sink.emit({ kind: 'wait', id: next.id, reason: 'approval', text: next.approval.text })
}

export function markStarted(state: State, id: string, sink: EventSink): void {
  const call = state.calls.find((open) => open.id === id)
  if (call) call.started = true
  else remember(state.startedEarly, id, OPEN_CALLS)
  if (call?.approval?.asked) sink.emit({ kind: 'wait-over', id })
}

export function emitCall(block: Fields, sink: EventSink, folder?: string): Action {
  const tool = stringOf(block.name)
  const action = actionOf(tool, fieldsOf(block.input))
  if (folder && action.type === 'command') action.folder = folder
  sink.emit({ kind: 'call', id: stringOf(block.id), tool, action })
  return action
}

export function beginCall(state: State, block: Fields, sink: EventSink): void {
  // The shell stays where an earlier `cd` left it.
  const action = emitCall(block, sink, state.shellFolder === state.told.workspace ? undefined : state.shellFolder)
  const call: OpenCall = { id: stringOf(block.id), tool: stringOf(block.name) }
  const input = fieldsOf(block.input)
  remember(state.calls, call, OPEN_CALLS)
  call.about = (stringOf(input.command) || stringOf(input.description)).slice(0, DETAIL_CHARS) || undefined
  call.task = stringOf(input.task_id ?? input.shell_id ?? input.bash_id) || undefined
  if (call.tool === 'TodoWrite') emitTodoWrite(input, sink)
  else if (call.tool === 'TaskUpdate') call.update = taskUpdateOf(input)
  else if (call.tool === 'ExitPlanMode')
    sink.emit({ kind: 'wait', id: call.id, reason: 'plan', text: stringOf(input.plan) })
  else if (call.tool === 'AskUserQuestion') {
    const questions = objectsOf(input.questions).map(({ question }) => stringOf(question))
    sink.emit({ kind: 'wait', id: call.id, reason: 'question', text: questions.join('\n') })
  }
  const started = takeFrom(state.startedEarly, (id) => id === call.id) !== undefined
  if (started || !state.marksStarts) return
  call.approval = approvalOf(action)
  askApproval(state, sink)
}
