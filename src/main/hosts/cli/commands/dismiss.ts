import { ProblemError } from '../../../../shared/problem'
import type { Group, Task } from '../../../../shared/task'
import type { Tasks } from '../../../tasks'
import { inline } from '../layout'
import { print, printJson } from '../output'
import { runOnTasks } from '../run-on-tasks'

interface Options {
  /** In milliseconds. */
  olderThan?: number
  undo?: boolean
  dryRun?: boolean
  json?: boolean
}

const NEEDS_PERSON: Group[] = ['stalled', 'your-turn']

async function idleTasks(tasks: Tasks, olderThan: number, undo: boolean): Promise<Task[]> {
  const { every } = await tasks.list({ all: true })
  const before = Date.now() - olderThan
  // A stall that only its age set aside would come back in `list --since`.
  const isShown = ({ group, setAside }: Task): boolean =>
    NEEDS_PERSON.includes(group) || (group === 'earlier' && setAside === 'old')
  return every.filter((task) => Date.parse(task.updatedAt) < before && (undo ? task.dismissed : isShown(task)))
}

export function dismiss(references: string[], { olderThan, undo = false, dryRun, json }: Options): Promise<void> {
  if (references.length > 0 === (olderThan !== undefined)) {
    throw new ProblemError('bad-request', null, 'Either name tasks, or give --older-than with an age such as 3d.')
  }
  return runOnTasks(async (tasks) => {
    const chosen =
      olderThan === undefined
        ? [...new Set(references.map(tasks.resolve))].map(tasks.row)
        : await idleTasks(tasks, olderThan, undo)
    const taskIds = chosen.map(({ id }) => id)
    if (!dryRun) await tasks.setDismissed(taskIds, !undo)
    if (json) return printJson({ taskIds })
    const done = undo ? 'No longer dismissed' : 'Dismissed until its next interruption'
    const verb = dryRun ? (undo ? 'Would show again' : 'Would dismiss') : done
    print(chosen.map(({ title }) => `${verb}: ${inline(title)}`).join('\n') || 'No such task is that old.')
  })
}
