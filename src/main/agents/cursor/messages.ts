// Messages as the model gets them, which transcripts and the command's stores both hold.
import type { Outcome } from '../../../shared/work'
import type { EventSink } from '../../log-io/decoder'
import { contentText, type Fields, fieldsOf, objectsOf, remember, stringOf, stringsOf } from '../../log-io/fields'
import { todosOf } from '../common/actions'
import { ended } from '../common/endings'
import { actionOf, isShell, type TodoItem, todosAfter } from './tools'
import { type IsWorkspace, workspaceIn } from './workspace'

export interface State {
  isSubagent: boolean
  /** A conversation has begun, or may have in the part that was not read. */
  begun: boolean
  workspace: string
  todos: TodoItem[] | null
  /** Calls that have no id of their own, and so will get no result. */
  unanswered: string[]
}

export const startState = (midway: boolean, isSubagent: boolean, workspace = ''): State => ({
  isSubagent,
  begun: midway,
  workspace,
  todos: midway ? null : [],
  unanswered: [],
})

const MOST_UNANSWERED = 100
const SUMMARY = '[Previous conversation summary]:'
const QUERY = /(?:^|[\n>])<user_query>/
/** Transcripts leave out the notification that marks these as Cursor's own. */
const FOLLOW_UP = /^(?:Briefly inform the user about the task result|Perform any necessary follow-up actions)/
/** Stands where reasoning was left out. */
const OMISSION = '[REDACTED]'
const COMMAND_RESULT = /^Exit code: (-?\d+)\n/
const OUTPUT_OPENS = 'Command output:\n\n```\n'
const IGNORED_PARTS = new Set<unknown>(['reasoning', 'redacted-reasoning', 'thinking'])

const optionsOf = ({ providerOptions }: Fields): Fields => fieldsOf(fieldsOf(providerOptions).cursor)

/** The model went on, so these calls are over. How they went is not known. */
export function closeCalls(state: State, sink: EventSink): void {
  for (const id of state.unanswered.splice(0)) sink.emit({ kind: 'result', id, outcome: 'unknown', output: '' })
}

function splitQuery(text: string): { context: string; typed: string | null } {
  const opening = QUERY.exec(text)
  if (!opening) return text.startsWith('<') ? { context: text, typed: null } : { context: '', typed: text }
  const from = opening.index + opening[0].length
  const closing = text.lastIndexOf('</user_query>')
  const context = text.slice(0, from - '<user_query>'.length).replace(/<timestamp>[^<]*<\/timestamp>/, '')
  return { context: context.trim(), typed: text.slice(from, closing < from ? undefined : closing).trim() }
}

export function decodeUser(state: State, message: Fields, sink: EventSink): void {
  const text = contentText(message.content).trim()
  if (optionsOf(message).isSummary === true || text.startsWith(SUMMARY)) {
    const summary = text.startsWith(SUMMARY) ? text.slice(SUMMARY.length).trim() : text
    sink.emit({ kind: 'compaction', method: 'summary', summary, retained: [], held: [] })
    return
  }
  const { context, typed } = splitQuery(text)
  if (typed) sink.emit({ kind: 'turn-start' })
  if (context) sink.emit({ kind: 'notice', text: context, origin: 'context' })
  if (!typed) return
  state.begun = true
  if (state.isSubagent) sink.emit({ kind: 'notice', text: typed, origin: 'subagent' })
  else if (context.endsWith('</system_notification>') || FOLLOW_UP.test(typed)) {
    sink.emit({ kind: 'notice', text: typed, origin: 'other' })
  } else sink.emit({ kind: 'prompt', text: typed, via: 'typed' })
}

function emitCall(state: State, part: Fields, index: number, isWorkspace: IsWorkspace, sink: EventSink): void {
  const tool = stringOf(part.toolName ?? part.name)
  const input = part.args ?? part.input
  const args = fieldsOf(input)
  if (!state.workspace) {
    const folders = stringsOf([args.working_directory, args.target_directory])
    state.workspace = workspaceIn(actionOf(tool, input, undefined), folders, isWorkspace) ?? ''
    if (state.workspace) sink.emit({ kind: 'session', info: { workspace: state.workspace } })
  }
  const id = stringOf(part.toolCallId) || `call-${index}`
  if (!part.toolCallId) remember(state.unanswered, id, MOST_UNANSWERED)
  sink.emit({ kind: 'call', id, tool, action: actionOf(tool, input, state.workspace) })
  if (tool !== 'TodoWrite' && tool !== 'todo_write') return
  state.todos = todosAfter(state.todos, args)
  if (state.todos) sink.emit({ kind: 'todos', todos: todosOf(state.todos) })
}

/** A reply with no call ends the turn. Only newer transcripts also say so. */
export function decodeAssistant(state: State, { content }: Fields, isWorkspace: IsWorkspace, sink: EventSink): void {
  const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : objectsOf(content)
  let replied = false
  let goesOn = false
  state.begun = true
  closeCalls(state, sink)
  for (const [index, part] of parts.entries()) {
    if (part.type === 'text') {
      const whole = stringOf(part.text).trim()
      const text = whole.endsWith(OMISSION) ? whole.slice(0, -OMISSION.length).trim() : whole
      if (text) sink.emit({ kind: 'reply', text })
      replied ||= text !== ''
    } else if (!IGNORED_PARTS.has(part.type)) {
      goesOn = true
      if (part.type === 'tool-call' || part.type === 'tool_use') emitCall(state, part, index, isWorkspace, sink)
      else sink.unknown(['assistant', part.type], part)
    }
  }
  if (replied && !goesOn) sink.emit(ended('completed'))
}

function commandResult(text: string): { outcome: Outcome; output: string } {
  const code = COMMAND_RESULT.exec(text)?.[1]
  const from = text.indexOf(OUTPUT_OPENS) + OUTPUT_OPENS.length
  const to = text.lastIndexOf('\n```')
  const output = from >= OUTPUT_OPENS.length && to >= from ? text.slice(from, to) : text
  return { outcome: code === undefined ? 'unknown' : code === '0' ? 'passed' : 'failed', output }
}

export function decodeResults(message: Fields, sink: EventSink): void {
  const details = fieldsOf(optionsOf(message).highLevelToolCallResult)
  const variant = fieldsOf(details.output)
  for (const part of objectsOf(message.content).filter(({ type }) => type === 'tool-result')) {
    const id = stringOf(part.toolCallId)
    const output = stringOf(part.result) || contentText(part.experimental_content)
    // Older versions have only the text.
    const failed = details.isError === true || 'error' in variant || (!details.output && output.startsWith('Error'))
    if ('rejected' in variant) sink.emit({ kind: 'result', id, outcome: 'unknown', output, neverRan: true })
    else if (isShell(part.toolName)) sink.emit({ kind: 'result', id, ...commandResult(output) })
    else sink.emit({ kind: 'result', id, outcome: failed ? 'failed' : 'passed', output })
  }
}
