import { basisOf } from '../../analysis/fingerprint'
import type { RecordOf } from '../../store/user-records'
import type { TaskList } from '../task-list'

async function dismissalOf(taskList: TaskList, id: string): Promise<RecordOf<'dismissal'>> {
  const kept = taskList.keptRow(id)
  if (kept) return { stamp: '', status: kept.status, turn: 0, basis: null }
  const task = taskList.logsOf(id)
  const { stamp } = task.main.log
  // An unreadable log can be dismissed too, until the file changes.
  const analysis = await taskList.analyse(task).catch(() => null)
  const basis = analysis && basisOf(analysis.fingerprint, analysis.fingerprint.marks.length)
  return { stamp, status: taskList.row(id).status, turn: analysis?.position.turn ?? 0, basis }
}

export async function setDismissed(taskList: TaskList, ids: string[], dismissed: boolean): Promise<void> {
  const records = new Map<string, RecordOf<'dismissal'> | null>()
  for (const id of ids) records.set(id, dismissed ? await dismissalOf(taskList, id) : null)
  taskList.user.transaction(() => {
    for (const [id, record] of records) taskList.user.set('dismissal', id, record)
  })
}
