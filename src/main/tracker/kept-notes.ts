// Agents delete old logs, so a stalled task's note is kept.
import type { Note } from '../../shared/note'
import type { Task } from '../../shared/task'
import type { Study } from './report'
import { keptRowOf } from './task-row'
import type { Tracker } from './tracker'

export function keepNote(tracker: Tracker, { row, task }: Study, note: Note): void {
  const { user } = tracker
  const { id, agent, sessionId, title, workspace, logFile, status, updatedAt } = row
  if (row.status === 'running' || task.main.root === '') return
  const wanted = row.stalled || user.get('edits', id) !== null
  const kept = user.get('kept-note', id)
  if (wanted ? kept?.markdown === note.markdown : kept === null) return
  tracker.user.attempt(() => {
    const { root } = task.main
    user.set('kept-task', id, wanted ? { agent, sessionId, title, workspace, root, logFile, status, updatedAt } : null)
    user.set('kept-note', id, wanted ? note : null)
  })
}

/** Tasks whose logs are gone from a folder that is still searched. */
export function keptRows(tracker: Tracker): Map<string, Task> {
  const gone = [...tracker.user.all('kept-task')].filter(([id]) => !tracker.catalog.arranged.tasks.has(id))
  const roots = new Set(gone.length > 0 ? tracker.roots().map(({ path }) => path) : [])
  const unlisted = new Set(
    [...tracker.catalog.arranged.unlisted.keys()].map((key) => tracker.catalog.entries.get(key)?.log.file),
  )
  return new Map(
    gone
      .filter(([, { root, logFile }]) => roots.has(root) && !unlisted.has(logFile))
      .map(([id, kept]) => [id, keptRowOf(id, kept, tracker.user.get('dismissal', id)?.stamp === '')]),
  )
}
