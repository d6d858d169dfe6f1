import type { Task } from '../../shared/task'
import type { Tracker } from './tracker'

/** Ids of the tasks that hold every word of the query, as plain text in any letter case. */
export function searchTasks({ library, catalog }: Tracker, rows: Task[], query: string): string[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean)
  const matching = words.reduce((left, word) => {
    if (left.length === 0) return left
    const inLogs = new Set(library.search(word).map((key) => catalog.arranged.owners.get(key)?.id))
    return left.filter(({ id, title, workspace, branch, agentName, sessionId }) => {
      const project = workspace?.split(/[\\/]/).findLast(Boolean)
      return (
        inLogs.has(id) ||
        sessionId.startsWith(word) ||
        [title, project, branch, agentName].join('\n').toLowerCase().includes(word)
      )
    })
  }, rows)
  return matching.map(({ id }) => id)
}
