import type { Link, Task } from '../../shared/task'
import type { Tasks } from './overview'

/** `link` leads on to the next session. The last has none. */
export interface ChainSession {
  task: Task
  link: Link | null
}

/** The sessions of the piece of work that the task belongs to, oldest first. */
export function chainOf(task: Task, tasks: Tasks): ChainSession[] {
  const last = (task.partOf && tasks.get(task.partOf)) || task
  const earlier = last.earlierSessions.flatMap(({ id, link }) => {
    const session = tasks.get(id)
    return session ? [{ task: session, link }] : []
  })
  return [...earlier, { task: last, link: null }]
}

/** Two pieces of work join where the older one ends. */
export function pairToLink(one: Task, other: Task, tasks: Tasks): { earlier: Task; later: Task } {
  const lastOf = (task: Task): Task => chainOf(task, tasks).at(-1)?.task ?? task
  const [a, b] = [lastOf(one), lastOf(other)]
  const [earlier, newer] = a.updatedAt <= b.updatedAt ? [a, b] : [b, a]
  const next = chainOf(newer, tasks).find(({ task }) => task.updatedAt >= earlier.updatedAt)
  return { earlier, later: next?.task ?? newer }
}

/** The other pieces of work: one that may have carried the task on, those of the same project, and then the nearest in time. */
export function linkCandidates(task: Task, tasks: Tasks): Task[] {
  const elsewhere = ({ project }: Task): number => Number(project?.root !== task.project?.root)
  const unsuspected = ({ id, earlierSessions }: Task): number =>
    Number(![id, ...earlierSessions.map((session) => session.id)].includes(task.maybeContinued?.to ?? ''))
  const distance = ({ updatedAt }: Task): number => Math.abs(Date.parse(updatedAt) - Date.parse(task.updatedAt))
  return [...tasks.values()]
    .filter(({ id, partOf, problem }) => !partOf && !problem && id !== (task.partOf ?? task.id))
    .sort((a, b) => unsuspected(a) - unsuspected(b) || elsewhere(a) - elsewhere(b) || distance(a) - distance(b))
}
