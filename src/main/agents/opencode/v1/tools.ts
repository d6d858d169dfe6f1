import type { Outcome } from '../../../../shared/work'
import type { EventSink } from '../../../log-io/decoder'
import { type Fields, fieldsOf, stringOf } from '../../../log-io/fields'
import type { Action } from '../../../model/events'
import { questionsOf, todosOf } from '../../common/actions'
import { actionOf, emitAnswers } from '../records'

const FEEDBACK = /The user rejected permission to use this specific tool call with the following feedback: (.+)/s
const REFUSED = /^(Error: )?The user (rejected permission|dismissed this question)/
const NEVER_RAN = /^(Error: )?The (user has specified a rule|\w+ tool was called with invalid arguments)/
const ABORTED = 'User aborted the command'
const NOTE_LENGTH = 1000

/** A failing command is `completed` too, and so is one that was aborted, which has no exit code. */
function commandVerdict(text: string, exit: unknown): { outcome: Outcome; output: string } {
  const end = text.slice(-NOTE_LENGTH)
  const note = /\n*<(bash|shell)_metadata>[^<]*<\/\1_metadata>\s*$/.exec(end)?.[0] ?? ''
  const outcome = typeof exit !== 'number' ? 'unknown' : exit === 0 ? 'passed' : 'failed'
  return { outcome, output: text.slice(0, text.length - note.length) }
}

function verdictOf(tool: string, state: Fields): { outcome: Outcome; output: string; neverRan?: true; refused?: true } {
  const metadata = fieldsOf(state.metadata)
  if (state.status === 'completed') {
    const output = stringOf(state.output)
    return tool === 'bash' ? commandVerdict(output, metadata.exit) : { outcome: 'passed', output }
  }
  const output = stringOf(state.error)
  if (REFUSED.test(output)) return { outcome: 'unknown', output, neverRan: true, refused: true }
  if (NEVER_RAN.test(output)) return { outcome: 'unknown', output, neverRan: true }
  const wasCutOff = metadata.interrupted === true || output === 'Tool execution aborted'
  return { outcome: wasCutOff || tool === 'bash' ? 'unknown' : 'failed', output }
}

/** Whether the person ended the turn at this call, by aborting it or by refusing it without a word. */
export function stopsTurn(part: Fields): boolean {
  const { error, output, metadata } = fieldsOf(part.state)
  if (REFUSED.test(stringOf(error))) return !FEEDBACK.test(stringOf(error))
  return fieldsOf(metadata).exit === null && stringOf(output).slice(-NOTE_LENGTH).includes(ABORTED)
}

function emitUserWords(tool: string, state: Fields, sink: EventSink): void {
  const feedback = FEEDBACK.exec(stringOf(state.error))?.[1]
  if (feedback) sink.emit({ kind: 'prompt', text: feedback, via: 'rejection' })
  if (tool === 'question') emitAnswers(state, sink)
}

/** `id` is the part's own: some providers number their calls from 0 in each reply. */
export function onTool(id: string, part: Fields, workspace: string | undefined, sink: EventSink): Action {
  const tool = stringOf(part.tool)
  const state = fieldsOf(part.state)
  const input = fieldsOf(state.input)
  const action = actionOf(tool, input, workspace)
  sink.emit({ kind: 'call', id, tool, action })
  if (state.status === 'completed' || state.status === 'error') {
    sink.emit({ kind: 'result', id, ...verdictOf(tool, state) })
    emitUserWords(tool, state, sink)
  }
  if (state.status === 'completed' && tool === 'todowrite') sink.emit({ kind: 'todos', todos: todosOf(input.todos) })
  if (state.status !== 'running') return action
  if (tool === 'question') sink.emit({ kind: 'wait', id, reason: 'question', text: questionsOf(input) })
  if (tool === 'plan_exit') sink.emit({ kind: 'wait', id, reason: 'plan', text: '' })
  return action
}
