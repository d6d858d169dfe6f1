// Agents delete old logs, and crashes empty them, so a stalled task's note is kept.
import type { Note } from '../../../shared/note'
import type { UserData } from '../../store/user-data'
import type { RecordOf } from '../../store/user-records'
import { keptSessionId } from '../archive/archived-logs'
import { taskId } from '../discovery/group-logs'
import type { TaskList } from '../task-list'
import type { AnalysedTask } from './report'

interface Kept {
  task: RecordOf<'kept-task'>
  note: Note
}

/** A stub holds one message and its reply at most. */
const STUB_ROWS = 2

function keptOf(user: UserData, id: string): Kept | null {
  const task = user.get('kept-task', id)
  const note = task && user.get('kept-note', id)
  return task && note && { task, note }
}

function save(user: UserData, id: string, kept: Kept | null): void {
  user.set('kept-task', id, kept?.task ?? null)
  user.set('kept-note', id, kept?.note ?? null)
}

const isStub = ({ main }: AnalysedTask): boolean => main.position.visibleRows <= STUB_ROWS

/** Whether the log no longer holds what the note was made from, other than by a rewind that it records. */
function outlivesLog({ task, note }: Kept, analysed: AnalysedTask): boolean {
  const { identity, position, undone } = analysed.main
  if (undone.length > 0) return false
  const keptAt = Date.parse(task.updatedAt)
  if ((identity.startedAt ?? 0) > keptAt) return true
  const citesLostRow = note.sections.some(({ lines }) =>
    lines.some(({ source }) => source !== 'git' && (source?.row ?? 0) > position.visibleRows),
  )
  return citesLostRow && (isStub(analysed) || (identity.activeAt ?? 0) < keptAt)
}

/** The kept note, if a stub has taken the place of its log, or the archive has only an older state of it. */
export function fullerNote({ user }: TaskList, analysed: AnalysedTask): Note | null {
  const { id, archived, updatedAt } = analysed.row
  const kept = archived || isStub(analysed) ? keptOf(user, id) : null
  if (archived) return kept && kept.task.updatedAt > updatedAt ? kept.note : null
  return kept && outlivesLog(kept, analysed) ? kept.note : null
}

/** Other work goes on under the task's id, so the note becomes a task of its own. */
function setApart(user: UserData, id: string, { task, note }: Kept): void {
  const ownId = taskId(task.agent, keptSessionId(task.sessionId, Date.parse(task.updatedAt)))
  save(user, ownId, { task, note: { ...note, taskId: ownId } })
  save(user, id, null)
}

export function keepNote({ user }: TaskList, analysed: AnalysedTask, note: Note): void {
  const { id, agent, sessionId, title, workspace, logFile, status, updatedAt, stalled } = analysed.row
  const { root } = analysed.task.main
  if (root === '' || analysed.row.archived) return
  const kept = keptOf(user, id)
  if (kept && outlivesLog(kept, analysed)) {
    // A log that is being saved may be whole in a moment.
    if (isStub(analysed) || analysed.main.deferred) return
    if (user.attempt(() => setApart(user, id, kept)) === null) return
  }
  const wanted = stalled || user.get('edits', id) !== null
  const isUnchanged = wanted ? user.get('kept-note', id)?.markdown === note.markdown : !user.get('kept-task', id)
  if (status === 'running' || isUnchanged) return
  const task = { agent, sessionId, title, workspace, root, logFile, status, updatedAt }
  user.attempt(() => save(user, id, wanted ? { task, note } : null))
}
