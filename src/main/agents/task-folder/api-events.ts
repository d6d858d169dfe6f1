// Events from the model's side alone, for a task whose conversation on screen is lost.

import { type EventSink, timeOf } from '../../log-io/decoder'
import type { EventBody, RecordRange } from '../../model/events'
import { ended } from '../common/endings'
import { type Exchange, modeIn, wordsIn } from './api-history'
import { attachmentsOf, textsOf } from './messages'
import { parseChecklist, SPEECH_TOOLS, type ToolUse } from './tool-use'

export interface MainFile {
  file: string
  /** The file's last records are missing, so how it ends is unknown. */
  cutOff: boolean
  /** Its first prompt comes from another task. */
  isSubtask: boolean
}

const CLOSING_TOOLS = ['attempt_completion', 'plan_mode_respond']

const summaryOf = (summary: string, retained: RecordRange[]): EventBody => ({
  kind: 'compaction',
  method: 'summary',
  summary,
  retained,
  held: [],
})

function emitUse({ name, param }: ToolUse, sink: EventSink): void {
  const text = param(SPEECH_TOOLS.get(name) ?? '').trim()
  const todos = parseChecklist(name === 'update_todo_list' ? text : param('task_progress'))
  if (todos.length > 0) sink.emit({ kind: 'todos', todos })
  if (!text || name === 'update_todo_list' || name === 'focus_chain') return
  sink.emit(name === 'summarize_task' || name === 'condense' ? summaryOf(text, []) : { kind: 'reply', text })
}

function emitAssistant({ text, uses, calls, content }: Exchange, cutOff: boolean, sink: EventSink): void {
  const stopped = textsOf(content).at(-1)?.endsWith('[Response interrupted by user]')
  if (text) sink.emit({ kind: 'reply', text, ...(stopped && { partial: true }) })
  for (const use of uses) emitUse(use, sink)
  for (const { id, tool, action } of calls) sink.emit({ kind: 'call', id, tool, action })
  const [only] = calls.length === 0 ? uses : []
  if (cutOff) return
  if (stopped) sink.emit(ended('stopped', 'user'))
  else if (only?.name === 'ask_followup_question')
    sink.emit({ kind: 'wait', id: 'question', reason: 'question', text: only.param('question') })
  else if (only && CLOSING_TOOLS.includes(only.name)) sink.emit(ended('completed'))
}

function emitUser(exchange: Exchange, fromParent: boolean, sink: EventSink): void {
  const { calls, parts, content, environment } = exchange
  for (const { id, result } of calls) if (result) sink.emit({ kind: 'result', id, ...result })
  const resumes = parts.some(({ text }) => text.trimStart().startsWith('[TASK RESUMPTION]'))
  let started = false
  const startTurn = (): void => {
    if (!started) sink.emit({ kind: 'turn-start', mode: modeIn(environment) })
    started = true
  }
  if (resumes) {
    startTurn()
    sink.emit({ kind: 'notice', text: 'The task was resumed.', origin: 'resume' })
  }
  for (const part of parts) {
    const text = wordsIn(part)
    if (!text) continue
    const tool = part.use?.name
    const onCall = calls.some(({ result }) => result?.neverRan) ? 'rejection' : 'queued'
    const via = !tool || CLOSING_TOOLS.includes(tool) ? 'typed' : tool === 'ask_followup_question' ? 'answer' : onCall
    if (via === 'typed') startTurn()
    if (via === 'answer') sink.emit({ kind: 'wait-over', id: 'question' })
    const attachments = attachmentsOf(content)
    sink.emit(
      fromParent
        ? { kind: 'notice', text, origin: 'subagent' }
        : { kind: 'prompt', text, via, ...(attachments.length > 0 && { attachments }) },
    )
    if (via === 'answer') sink.emit({ kind: 'answer', question: part.use?.param('question') ?? '', text })
  }
}

export function emitApiHistory(
  history: (Exchange | null)[],
  { file, cutOff, isSubtask }: MainFile,
  sink: EventSink,
): void {
  for (const [index, exchange] of history.entries()) {
    sink.enter(file, index + 1, timeOf(exchange?.ts))
    if (!exchange) sink.skip('malformed message')
    // Roo used to write the summary as the model's, and then kept the first message.
    else if (exchange.isSummary)
      sink.emit(
        summaryOf(textsOf(exchange.content).join('\n'), exchange.role === 'assistant' && index > 0 ? [[1, 1]] : []),
      )
    else if (exchange.role === 'assistant') emitAssistant(exchange, cutOff && index === history.length - 1, sink)
    else emitUser(exchange, isSubtask && index === 0, sink)
  }
}
