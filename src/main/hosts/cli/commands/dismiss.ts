import { setDismissed } from '../../../tasks/dismissals'
import { inline } from '../layout'
import { print } from '../output'
import { withTracker } from '../session'

export function dismiss(reference: string, { undo }: { undo?: boolean }): Promise<void> {
  return withTracker(async (tracker) => {
    const id = tracker.resolve(reference)
    await setDismissed(tracker, [id], !undo)
    const title = inline(tracker.row(id).title)
    print(undo ? `No longer dismissed: ${title}` : `Dismissed until its next interruption: ${title}`)
  })
}
