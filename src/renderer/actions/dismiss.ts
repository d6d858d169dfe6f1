import type { Task } from '../../shared/task'
import { api } from '../host'
import { words } from '../language'
import { canDismiss } from '../state/abilities'
import { successor } from '../state/list'
import { currentItems, overview, selectedTask, view } from '../state/stores'
import { hideToast, showToast } from '../state/toasts'
import { NONE_MARKED, select } from '../state/view'
import { attempt } from './feedback'

interface Dismissal {
  ids: string[]
  /** The task that was showing. */
  selected: string | null
  toast: number
}

let undoable: readonly Dismissal[] = []

export const canUndo = (): boolean => undoable.length > 0

/** The ticked tasks, or without any the selected one. */
export function chosenTasks(): Task[] {
  const { tasks } = overview.get()
  const marked = [...view.get().marked].flatMap((id) => tasks.get(id) ?? [])
  return marked.length > 0 ? marked : [selectedTask() ?? []].flat()
}

export async function undoDismissal(dismissal = undoable.at(-1)): Promise<void> {
  if (!dismissal || !(await attempt(() => api.setDismissed(dismissal.ids, false)))) return
  undoable = undoable.filter((other) => other !== dismissal)
  hideToast(dismissal.toast)
  view.update((state) => select(state, dismissal.selected))
}

export async function dismiss(tasks: readonly Task[]): Promise<void> {
  const ids = tasks.filter(canDismiss).map((task) => task.id)
  if (ids.length === 0) return
  const { selected } = view.get()
  const leaving = new Set(ids)
  const next = selected !== null && leaving.has(selected) ? successor(currentItems(), selected, leaving) : selected
  if (!(await attempt(() => api.setDismissed(ids, true)))) return

  // With nothing to move on to, the dismissed task stays on screen with its way back.
  view.update((state) => ({ ...select(state, next ?? selected), marked: NONE_MARKED }))
  const toast = showToast({
    tone: 'done',
    text: words.toast.dismissed(ids.length),
    action: { label: words.common.undo, run: () => undoDismissal(dismissal) },
  })
  const dismissal: Dismissal = { ids, selected, toast }
  undoable = [...undoable, dismissal]
}

export async function bringBack(tasks: readonly Task[]): Promise<void> {
  const ids = tasks.filter((task) => task.dismissed).map((task) => task.id)
  if (await attempt(() => api.setDismissed(ids, false))) view.update((state) => ({ ...state, marked: NONE_MARKED }))
}
