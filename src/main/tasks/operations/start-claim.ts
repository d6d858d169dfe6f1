// An agent that was just started has no process or record to show yet. A claim in the person's data, which every
// Carryover process shares, keeps a second one from being started meanwhile.

import { type Problem, ProblemError, throwProblem } from '../../../shared/problem'
import type { UserData } from '../../store/user-data'
import type { TaskList } from '../task-list'

/** How long a started agent is given to show itself. */
export const START_MS = 30_000

/** `updatedAt` is the task's. Once it has moved on from the claim's, the agent has shown itself. */
interface Claimant {
  taskId: string
  updatedAt: string
}

export function refusalWhileStarting(user: UserData, { taskId, updatedAt }: Claimant): Problem | null {
  const claim = user.get('starting', taskId)
  if (!claim || claim.until <= Date.now() || updatedAt > claim.updatedAt) return null
  const cause = 'An agent was started for this task a moment ago. Look for its terminal, or try again in half a minute.'
  return new ProblemError('still-running', null, cause).problem
}

/** Throws if another start has the claim. Data that cannot be saved does not keep the person from resuming. */
export function claimStart(user: UserData, claimant: Claimant, lastsMs: number): void {
  const refusal = user.attempt(() => {
    const at = Date.now()
    for (const [id, { until }] of [...user.all('starting')]) if (until <= at) user.set('starting', id, null)
    const taken = refusalWhileStarting(user, claimant)
    if (!taken) user.set('starting', claimant.taskId, { updatedAt: claimant.updatedAt, until: at + lastsMs })
    return taken
  })
  if (refusal) throwProblem(refusal)
}

/** Ends the claim this long from now. */
export function releaseStart(user: UserData, { taskId }: Claimant, afterMs = 0): void {
  user.attempt(() => {
    const claim = user.get('starting', taskId)
    user.set('starting', taskId, claim && afterMs > 0 ? { ...claim, until: Date.now() + afterMs } : null)
  })
}

/** Holds the claim around an agent that the host runs by itself. */
export function whileStarting({ user }: TaskList, claimant: Claimant, run: () => void): void {
  claimStart(user, claimant, START_MS)
  try {
    run()
  } finally {
    releaseStart(user, claimant)
  }
}
