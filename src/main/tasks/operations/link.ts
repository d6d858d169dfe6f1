import { ProblemError } from '../../../shared/problem'
import type { TaskList } from '../task-list'

/** Keeps the person's word on whether one task carried another on. */
export function setLinked(taskList: TaskList, earlierId: string, laterId: string, linked: boolean): void {
  const { user } = taskList
  const [earlier, later] = [taskList.row(earlierId), taskList.row(laterId)]
  if (earlier.id === later.id) throw new ProblemError('bad-request', null, 'A task cannot carry itself on.')
  if (linked && taskList.chains.leadsTo(later.id, earlier.id)) {
    throw new ProblemError(
      'bad-request',
      null,
      `${later.id} comes before ${earlier.id} in a chain. Unlink those first.`,
    )
  }
  user.transaction(() => {
    const { to = null, not = [], at = 0 } = user.get('link', earlier.id) ?? {}
    const others = not.filter((id) => id !== later.id)
    const unlinked = { to: to === later.id ? null : to, not: [...others, later.id], at }
    user.set('link', earlier.id, linked ? { to: later.id, not: others, at: Date.now() } : unlinked)
  })
}
