import { inline } from '../layout'
import { print } from '../output'
import { runOnTasks } from '../run-on-tasks'

export function dismiss(reference: string, { undo }: { undo?: boolean }): Promise<void> {
  return runOnTasks(async (tasks) => {
    const id = tasks.resolve(reference)
    await tasks.setDismissed([id], !undo)
    const title = inline(tasks.row(id).title)
    print(undo ? `No longer dismissed: ${title}` : `Dismissed until its next interruption: ${title}`)
  })
}
