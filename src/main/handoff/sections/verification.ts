import type { LineTag } from '../../../shared/note'
import type { TaskReport } from '../../../shared/task'
import type { CommandRun } from '../../../shared/work'
import { checkText } from '../../analysis/runs'
import type { Formatter } from '../formatter'
import { type Line, line, RANK } from '../line'
import { commandsRun, standingChecks } from '../runs'
import { factLine, factsOf } from './facts'

const ESSENTIAL_CHECKS = 2
export const LONGEST_COMMAND = 200

function runLine(run: CommandRun, rank: number, formatter: Formatter): Line {
  const { verification } = formatter.say
  const { outcome, stale, changedSince, source } = run
  let text = verification.outcomes[outcome](formatter.code(checkText(run.command), LONGEST_COMMAND))
  const tags: LineTag[] = [outcome === 'unknown' ? 'to-confirm' : outcome]
  if (stale && outcome !== 'unknown') {
    text = verification.changedSince(text, changedSince.length > 0 ? formatter.codes(changedSince, 2) : null)
    tags.push('stale')
  }
  const subject = `${outcome === 'unknown' ? 'unknown' : 'run'} ${run.command}`
  return line('verification', subject, text, { tags, source, rank })
}

/** A location that stands beside the test's error, under Findings, is not given twice. */
function failingTestLines(report: TaskReport, formatter: Formatter): Line[] {
  const located = new Set(factsOf(report, 'error').map(({ context, location }) => `${context} ${location}`))
  return factsOf(report, 'failing-test').map((fact) =>
    factLine(located.has(`${fact.text} ${fact.location}`) ? { ...fact, location: null } : fact, formatter),
  )
}

/** Results in the order they came, with failing tests under their run, then what has no result. */
export function resultLines(report: TaskReport, formatter: Formatter): Line[] {
  const checks = standingChecks(report)
  const rankOf = (run: CommandRun): number =>
    checks.slice(-ESSENTIAL_CHECKS).includes(run) ? RANK.essential : RANK.important
  const linesOf = (some: CommandRun[]): Line[] => some.map((run) => runLine(run, rankOf(run), formatter))
  const known = checks.filter(({ outcome }) => outcome !== 'unknown')
  const afterFailure =
    known.findLastIndex(({ check, outcome }) => check === 'test' && outcome === 'failed') + 1 || known.length
  return [
    ...linesOf(known.slice(0, afterFailure)),
    ...failingTestLines(report, formatter),
    ...linesOf(known.slice(afterFailure)),
    ...linesOf(checks.filter(({ outcome }) => outcome === 'unknown')),
  ]
}

function gapLines(report: TaskReport, formatter: Formatter): Line[] {
  const { skipped } = report
  const commands = commandsRun(report)
  const { verification } = formatter.say
  const lines: Line[] = []
  if (!commands.some(({ check }) => check === 'test')) {
    const text = commands.some(({ check }) => check) ? verification.noTests : verification.neverRun
    lines.push(line('verification', 'never run', text, { tags: ['to-confirm'] }))
  }
  const damaged = skipped.reduce((sum, { count }) => sum + count, 0)
  if (skipped[0]) {
    const rest = { source: skipped[0].first, rank: RANK.important }
    lines.push(line('verification', 'skipped', verification.skipped(damaged), { tags: ['to-confirm'], ...rest }))
  }
  return lines
}

export function verificationLines(report: TaskReport, formatter: Formatter): Line[] {
  return [...resultLines(report, formatter), ...gapLines(report, formatter)]
}
