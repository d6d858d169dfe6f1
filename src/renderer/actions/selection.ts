import type { Source } from '../../shared/source'
import { currentItems, overview, selectedTask, view } from '../state/stores'
import { jumpTo, reveal, select } from '../state/view'

/** A task that was asked for before it was listed, as when a notification's click opens the window. */
let awaited: string | null = null

export function openTask(taskId: string): void {
  const { tasks, activity } = overview.get()
  const task = tasks.get(taskId)
  awaited = task || activity.listed ? null : taskId
  if (!task) return
  const row = (task.partOf && tasks.get(task.partOf)) || task
  view.update((state) => ({ ...reveal(state, taskId, row, Date.now()), dialog: null }))
}

/** Shows the top task when none is selected, once the list is whole enough for "top" to mean something. */
export function keepSelection(): void {
  if (awaited !== null) openTask(awaited)
  const { tasks, activity } = overview.get()
  if (selectedTask() || !activity.listed || tasks.size === 0) return
  const top = currentItems().find((item) => item.type === 'task' && !item.task.dismissed)
  if (top) view.update((state) => select(state, top.key))
}

/** A chain's note also cites the sessions before this one. */
export function showSource({ session, ...source }: Source): void {
  if (session) openTask(session.id)
  view.update((state) => ({ ...jumpTo(state, { ...source, row: session?.row ?? source.row }), dialog: null }))
}
