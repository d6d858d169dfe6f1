// What happened since the person last looked.
import type { Look } from '../../shared/api'
import type { Group, Task } from '../../shared/task'

export const NEWS = ['stalled', 'waiting', 'finished'] as const
export type News = (typeof NEWS)[number]

const OF_GROUP: Partial<Record<Group, News>> = { stalled: 'stalled', 'your-turn': 'waiting', done: 'finished' }

/** A crash writes nothing, so a task that was running then is news even if its log has not grown. */
export function newsOf(task: Task, { at, running }: Look): News | null {
  if (task.partOf || (Date.parse(task.updatedAt) <= at && !running.includes(task.id))) return null
  return OF_GROUP[task.group] ?? null
}

export function countNews(tasks: Iterable<Task>, look: Look): Record<News, number> {
  const counts = { stalled: 0, waiting: 0, finished: 0 }
  for (const task of tasks) {
    const news = newsOf(task, look)
    if (news) counts[news]++
  }
  return counts
}
