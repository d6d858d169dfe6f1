// What the note and the check of a note both need to know about a task's commands.
import type { Fact } from '../../shared/facts'
import type { TaskReport } from '../../shared/task'
import type { CommandRun } from '../../shared/work'
import { covers } from '../analysis/runs'
import { isAfter } from './line'
import { factsOf } from './sections/facts'

const MOST_CHECKS = 8
const CHECKS_LOOKED_AT = 200

/** A run with no result replaces no result, and matters only until the next check. */
function replaces(later: CommandRun, earlier: CommandRun): boolean {
  if (earlier.outcome === 'unknown') return later.outcome !== 'unknown' || later.command === earlier.command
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

/** The latest checks that no later run has replaced, oldest first. */
export function standingChecks(report: TaskReport): CommandRun[] {
  const standing: CommandRun[] = []
  for (const run of recentChecks(report).reverse()) {
    if (!standing.some((later) => replaces(later, run))) standing.push(run)
    if (standing.length === MOST_CHECKS) break
  }
  return standing.reverse()
}

/** Tests have passed since this failure, in a run that is not known to have included it. */
export function mayBeFixed({ source }: Fact, { commands }: TaskReport): boolean {
  const last = commands.findLast(({ check, outcome }) => check === 'test' && outcome !== 'unknown')
  return last?.outcome === 'passed' && isAfter(last.source, source)
}

/** The ledger's failing tests, and any of the last run that the ledger had no room for. */
export function failingTests(report: TaskReport): Fact[] {
  const known = factsOf(report, 'failing-test')
  const last = report.commands.findLast(({ check, outcome }) => check === 'test' && outcome !== 'unknown')
  if (!last) return known
  const others = last.failures
    .filter(
      ({ kind, name }) =>
        kind === 'test' && !known.some(({ text }) => text.includes(name) || name.startsWith(text.replace(/…$/, ''))),
    )
    .map(({ name, location }): Fact => {
      const fact = { kind: 'failing-test', context: null, confirmed: true, lost: false } as const
      return { ...fact, id: `test ${name}`, text: name, location, source: last.source }
    })
  return [...known, ...others]
}
