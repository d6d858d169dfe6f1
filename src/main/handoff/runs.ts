// What the note and the check of a note both need to know about a task's commands.
import type { TaskReport } from '../../shared/task'
import type { CommandRun } from '../../shared/work'
import { covers } from '../analysis/runs'

const MOST_CHECKS = 4
const CHECKS_LOOKED_AT = 200

/** A run with no result replaces no result, and matters only until the next check. */
function replaces(later: CommandRun, earlier: CommandRun): boolean {
  if (earlier.outcome === 'unknown') return true
  return later.outcome !== 'unknown' && covers(later.command, earlier.command)
}

/** A command that awaits approval has not run. */
export function commandsRun({ commands, status }: TaskReport): CommandRun[] {
  return status === 'waiting' && commands.at(-1)?.outcome === 'unknown' ? commands.slice(0, -1) : commands
}

export function recentChecks(report: TaskReport): CommandRun[] {
  return commandsRun(report)
    .filter(({ check }) => check !== null)
    .slice(-CHECKS_LOOKED_AT)
    .map((run) => (run.checkOutcome ? { ...run, outcome: run.checkOutcome } : run))
}

/** The latest checks that no later run has replaced, oldest first. Beyond the last few, the last of each kind. */
export function standingChecks(report: TaskReport): CommandRun[] {
  const standing: CommandRun[] = []
  for (const run of recentChecks(report).reverse()) {
    const isOld = standing.length >= MOST_CHECKS && standing.some(({ check }) => check === run.check)
    if (!isOld && !standing.some((later) => replaces(later, run))) standing.push(run)
  }
  return standing.reverse()
}
