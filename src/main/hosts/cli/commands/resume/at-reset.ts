import { setTimeout as sleep } from 'node:timers/promises'
import { ProblemError } from '../../../../../shared/problem'
import { RESUME_AFTER_RESET_MS } from '../../../../../shared/resuming'
import type { Task } from '../../../../../shared/task'
import { inline } from '../../layout'
import { warn } from '../../output'
import { runOnTasks } from '../../run-on-tasks'
import type { Options } from './plan'

/** A timer stands still while the machine sleeps, so the clock is asked again. */
const LOOK_AT_CLOCK_MS = 10_000

/** Returns once the task's limit has reset. Throws if there is no reset to wait for, or no longer any need. */
export async function waitForReset(task: Task, { dryRun, print }: Options): Promise<void> {
  if (!task.resetsAt) {
    const cause = task.status === 'rate-limited' ? 'Its log does not say when the limit resets' : 'It is not at a limit'
    throw new ProblemError('bad-request', null, `${cause}. Leave out --at-reset to resume it now.`)
  }
  const due = Date.parse(task.resetsAt) + RESUME_AFTER_RESET_MS
  const when = `until ${new Date(task.resetsAt).toLocaleString()} to resume "${inline(task.title)}"`
  const onlyShown = dryRun || print
  if (due > Date.now()) warn(onlyShown ? `would wait ${when}` : `waiting ${when}; Ctrl-C cancels`)
  if (onlyShown) return
  while (Date.now() < due) await sleep(Math.min(due - Date.now(), LOOK_AT_CLOCK_MS))
  const now = await runOnTasks(async (tasks) => tasks.row(task.id))
  if (now.updatedAt !== task.updatedAt || now.continuedIn !== task.continuedIn || (now.dismissed && !task.dismissed)) {
    throw new ProblemError('bad-request', null, 'It was carried on or dismissed meanwhile, and is left as it is.')
  }
}
