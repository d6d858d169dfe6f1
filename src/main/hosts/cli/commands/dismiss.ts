import { setDismissed } from '../../../tasks/operations/dismiss'
import { inline } from '../layout'
import { print } from '../output'
import { withTracker } from '../session'

export function dismiss(reference: string, { undo }: { undo?: boolean }): Promise<void> {
  return withTracker(async (taskList) => {
    const id = taskList.resolve(reference)
    await setDismissed(taskList, [id], !undo)
    const title = inline(taskList.row(id).title)
    print(undo ? `No longer dismissed: ${title}` : `Dismissed until its next interruption: ${title}`)
  })
}
