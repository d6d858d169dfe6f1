import type { Todo } from '../../../shared/task'
import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, objectsOf, stringOf, takeFrom } from '../../log-io/fields'
import type { ListedTask, OpenCall, State } from './state'

const TASKS = 200

const statusOf = (status: unknown): Todo['status'] =>
  status === 'completed' || status === 'in_progress' ? status : 'pending'
const idOf = (id: unknown): string => (typeof id === 'number' ? String(id) : stringOf(id))
const taskOf = ({ id, subject, status, owner }: Fields): ListedTask => ({
  id: idOf(id),
  text: stringOf(subject),
  status: statusOf(status),
  owner: stringOf(owner),
})

export function emitTodoWrite({ todos }: Fields, sink: EventSink): void {
  if (!Array.isArray(todos)) return
  const list = objectsOf(todos).map(({ content, status }) => ({ text: stringOf(content), status: statusOf(status) }))
  sink.emit({ kind: 'todos', todos: list })
}

export const taskUpdateOf = ({ taskId, status, subject, owner }: Fields): OpenCall['update'] => ({
  id: idOf(taskId),
  status: stringOf(status),
  text: stringOf(subject),
  owner: typeof owner === 'string' ? owner : undefined,
})

function createTask(state: State, task: ListedTask): void {
  // Numbering starts again with each new list.
  if (task.id === '1') state.tasks = []
  const { tasks } = state
  if (!tasks || tasks.push(task) <= TASKS) return
  if (!takeFrom(tasks, ({ status }) => status === 'completed')) tasks.shift()
}

function updateTask(state: State, { id, status, text, owner }: NonNullable<OpenCall['update']>): void {
  state.tasks &&= state.tasks.flatMap((task) => {
    if (task.id !== id) return task
    if (status === 'deleted') return []
    // A member that starts a task which nobody has taken becomes its owner.
    const taker = owner ?? (task.owner || (status === 'in_progress' ? state.member : ''))
    return { id, text: text || task.text, status: status ? statusOf(status) : task.status, owner: taker }
  })
}

/** Follows the task tools, which change the list one item at a time, through a call that has succeeded. */
export function applyTaskResult(state: State, call: OpenCall, details: Fields, sink: EventSink): void {
  if (call.tool === 'TaskCreate' && details.task) createTask(state, taskOf(fieldsOf(details.task)))
  else if (call.update && details.success !== false) updateTask(state, call.update)
  else if (call.tool === 'TaskList' && Array.isArray(details.tasks)) {
    const tasks = objectsOf(details.tasks).slice(-TASKS).map(taskOf)
    state.tasks = tasks.sort((first, second) => Number(first.id) - Number(second.id))
  } else return
  // The lead answers for the whole list, and a member only for its share.
  const own = state.tasks?.filter(({ owner }) => !state.member || owner === state.member)
  if (own) sink.emit({ kind: 'todos', todos: own.map(({ text, status }) => ({ text, status })) })
}
