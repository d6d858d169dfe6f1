import type { Task } from '../../../shared/task'
import type { Root } from '../discovery/roots'
import { isDamaged, keptRowOf, type RowSources } from './row'

export function lacksLog({ foundLogs, logCache }: RowSources, id: string): boolean {
  const log = foundLogs.grouped.tasks.get(id)?.main.log
  return !log || isDamaged(logCache.rowData(log))
}

/** Tasks whose logs are gone, empty or damaged, in a folder that is still searched. */
export function keptRows(sources: RowSources, searched: () => Root[]): Map<string, Task> {
  const { user, foundLogs, logCache } = sources
  const { unlisted } = foundLogs.grouped
  const gone = [...user.all('kept-task')].filter(([id]) => lacksLog(sources, id))
  if (gone.length === 0) return new Map()
  const roots = new Set(searched().map(({ path }) => path))
  // Such a log has turned out to be a copy or a subagent's.
  const partOfOthers = new Set(
    [...unlisted.keys()]
      .filter((key) => !logCache.lastRowData(key)?.empty)
      .map((key) => foundLogs.byKey.get(key)?.log.file),
  )
  return new Map(
    gone
      .filter(([, { root, logFile }]) => roots.has(root) && !partOfOthers.has(logFile))
      .map(([id, kept]) => [id, keptRowOf(id, kept, sources)]),
  )
}
