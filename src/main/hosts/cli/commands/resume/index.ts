import { ProblemError } from '../../../../../shared/problem'
import { runOnTasks } from '../../run-on-tasks'
import { waitForReset } from './at-reset'
import { resumeOne } from './one'
import type { Options } from './plan'
import { resumeSeveral } from './several'

function wrongCall(references: string[], { all, print, workspace }: Options): string | null {
  if (all && references.length > 0) return 'Name tasks or give --all, not both.'
  if (!all && references.length === 0) return 'Name a task, or give --all for those that were cut off together.'
  if (references.length !== 1 && (print || workspace !== undefined)) return '--print and --workspace are for one task.'
  return null
}

export async function resume(references: string[], options: Options): Promise<void> {
  const cause = wrongCall(references, options)
  if (cause) throw new ProblemError('bad-request', null, cause)
  const [only] = references
  if (only === undefined || references.length > 1) return resumeSeveral(references, options)
  if (!options.atReset) return resumeOne(only, options)
  const task = await runOnTasks(async (tasks) => tasks.row(tasks.resolve(only)))
  await waitForReset(task, options)
  await resumeOne(task.id, options)
}
