import { basisOf, compareWithBasis, FINGERPRINT_SCHEME } from '../../analysis/fingerprint'
import type { RecordOf } from '../../store/user-records'
import type { TaskList } from '../task-list'

async function dismissalOf(taskList: TaskList, id: string): Promise<RecordOf<'dismissal'>> {
  const kept = taskList.keptRows().get(id)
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

/** Where a dismissed task's log has changed, keeps the dismissal if it still tells of the same interruption. */
export async function settleDismissals(taskList: TaskList): Promise<void> {
  for (const [id, dismissal] of [...taskList.user.all('dismissal')]) {
    const task = taskList.foundLogs.grouped.tasks.get(id)
    // One of an older scheme takes a new baseline now, or later work in its turn would pass unseen.
    const isCurrent = (dismissal.basis?.scheme ?? FINGERPRINT_SCHEME) === FINGERPRINT_SCHEME
    if (!task || (task.main.log.stamp === dismissal.stamp && isCurrent)) continue
    try {
      const { stamp, fingerprint, position, deferred } = await taskList.analyse(task)
      const history = dismissal.basis ? compareWithBasis(fingerprint, dismissal.basis) : 'changed'
      const isSameTurn = position.turn === dismissal.turn && (history === 'same' || history === 'other-scheme')
      const holds = stamp === dismissal.stamp || isSameTurn
      const basis = basisOf(fingerprint, fingerprint.marks.length)
      if (holds || !deferred) taskList.user.set('dismissal', id, holds ? { ...dismissal, stamp, basis } : null)
    } catch {
      // The task shows meanwhile, with the reason if its log is at fault, and the next look tries again.
    }
  }
}
