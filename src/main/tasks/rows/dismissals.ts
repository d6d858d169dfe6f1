import { basisOf, compareWithBasis, FINGERPRINT_SCHEME } from '../../analysis/fingerprint'
import type { RowSources } from './row'

/** Where a dismissed task's log has changed, keeps the dismissal if it still tells of the same interruption. */
export async function settleDismissals({ user, foundLogs, logCache }: RowSources): Promise<void> {
  for (const [id, dismissal] of [...user.all('dismissal')]) {
    const task = foundLogs.grouped.tasks.get(id)
    // One of an older scheme takes a new baseline now, or later work in its turn would pass unseen.
    const isCurrent = (dismissal.basis?.scheme ?? FINGERPRINT_SCHEME) === FINGERPRINT_SCHEME
    if (!task || (task.main.log.stamp === dismissal.stamp && isCurrent)) continue
    try {
      const { stamp, fingerprint, position, deferred } = await logCache.analyse(task.main, null)
      const history = dismissal.basis ? compareWithBasis(fingerprint, dismissal.basis) : 'changed'
      const isSameTurn = position.turn === dismissal.turn && (history === 'same' || history === 'other-scheme')
      const holds = stamp === dismissal.stamp || isSameTurn
      const basis = basisOf(fingerprint, fingerprint.marks.length)
      if (holds || !deferred) user.set('dismissal', id, holds ? { ...dismissal, stamp, basis } : null)
    } catch {
      // The task shows meanwhile, with the reason if its log is at fault, and the next scan tries again.
    }
  }
}
