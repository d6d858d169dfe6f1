import type { Forgetting } from '../../shared/archive'
import type { Task } from '../../shared/task'
import { api } from '../host'
import { words } from '../language'
import { successor } from '../state/list'
import { currentItems, view } from '../state/stores'
import { showToast } from '../state/toasts'
import { NONE_MARKED, select, setFilters } from '../state/view'
import { attempt } from './feedback'

/** `tasks` are those that go. */
export async function forget(what: Forgetting, tasks: readonly Task[]): Promise<boolean> {
  const { selected } = view.get()
  const leaving = new Set(tasks.map(({ id }) => id))
  const next = selected !== null && leaving.has(selected) ? successor(currentItems(), selected, leaving) : selected
  if (!(await attempt(() => api.forget(what)))) return false

  view.update((state) => {
    const unfiltered = 'project' in what && state.filters.project === what.project ? { project: null } : {}
    return { ...select(setFilters(state, unfiltered), next), marked: NONE_MARKED, dialog: null }
  })
  showToast({ tone: 'done', text: words.forget.done(tasks.length) })
  return true
}
