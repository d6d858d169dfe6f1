import type { Task } from '../../../shared/task'
import type { TaskList } from '../task-list'

/** Ids of the tasks that hold every word of the query, as plain text in any letter case. */
export function searchTasks({ logCache, foundLogs }: TaskList, rows: Task[], query: string): string[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean)
  const matching = words.reduce((left, word) => {
    if (left.length === 0) return left
    const inLogs = new Set(logCache.search(word).map((key) => foundLogs.grouped.owners.get(key)?.id))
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
