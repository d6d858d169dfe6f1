// Questions, todos and subagents are left to extensions. Those that follow pi's examples are known by their shapes.
import type { EventSink } from '../../log-io/decoder'
import { contentText, type Fields, fieldsOf, objectsOf, stringOf, stringsOf } from '../../log-io/fields'
import { questionsOf, todosOf } from '../common/actions'
import { emitForm } from '../common/answers'
import { jobText } from '../common/jobs'

const ASKS = /^(ask_user|question)/

export function emitAsking(id: string, tool: string, args: Fields, sink: EventSink): void {
  if (ASKS.test(tool))
    sink.emit({ kind: 'wait', id, reason: 'question', text: stringOf(args.question) || questionsOf(args) })
}

function emitAnswer(details: Fields, sink: EventSink): void {
  const { selections, text } = fieldsOf(details.response)
  emitForm([[details, stringsOf([details.answer, selections, text].flat())]], sink)
}

function emitTodos(list: unknown, sink: EventSink): void {
  const items = objectsOf(list).map(({ text, done, ...item }) => ({
    content: text,
    status: done && 'completed',
    ...item,
  }))
  sink.emit({ kind: 'todos', todos: todosOf(items) })
}

function emitReport({ task, finalOutput, messages }: Fields, sink: EventSink): void {
  const lastReply = objectsOf(messages).findLast(({ role }) => role === 'assistant')
  const text = (stringOf(finalOutput) || contentText(lastReply?.content)).trim()
  if (text && typeof task === 'string') sink.emit({ kind: 'report', from: jobText(task), text })
}

/** What a tool's result holds for its extension rather than for the model. */
export function emitDetails(details: Fields, sink: EventSink): void {
  if (typeof details.question === 'string') emitAnswer(details, sink)
  if (Array.isArray(details.todos)) emitTodos(details.todos, sink)
  for (const run of objectsOf(details.results)) emitReport(run, sink)
}
