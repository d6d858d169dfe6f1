// Whether the checks that still fail did so before the session changed anything.
import type { CheckKind } from '../../../shared/work'
import type { RunReport } from '../../model/events'
import { digestOfVisible } from '../../model/hash'
import { readCommandLine } from '../runs/checks-in-line'
import { steadyName } from '../runs/test-details'
import type { Step } from '../step'
import { clip, clipStart } from '../text'

export interface Checks {
  /** Digests of what failed before the first edit, or with the edits stashed. */
  before: number[]
  /** The last run of each kind, if it failed. `text` is what its failures are called. */
  failing: { kind: CheckKind; failures: number[]; text: string; turn: number }[]
}

export const NO_CHECKS: Checks = { before: [], failing: [] }

const MOST_FAILURES = 100
const TEXT_LENGTH = 1000
/** Stands for failures that cannot be compared, and so is never among those from before. */
const UNKNOWN = -1

/** Output that names no failure is compared whole, but for its timings. */
function failuresOf({ failures, unlisted }: RunReport, output: string): number[] {
  if (unlisted > 0 || failures.length > MOST_FAILURES || output.trim() === '') return [UNKNOWN]
  if (failures.length === 0) return [digestOfVisible(output.replace(/[\d.]+ ?m?s\b/g, ''))]
  return failures.map(({ name, location }) =>
    digestOfVisible(steadyName(name) + (location ?? '').replace(/:[\d:]+$/, '')),
  )
}

export function foldChecks(state: Checks, step: Step, hasEdited: boolean): Checks {
  if (step.kind !== 'result' || step.action.type !== 'command') return state
  const { run, output, turn } = step
  if (!run?.check || run.checkOutcome === 'unknown') return state
  if (run.checkOutcome === 'passed' && state.failing.length === 0) return state
  const failures = run.checkOutcome === 'failed' ? failuresOf(run, output) : []
  const { isOnStashedCode } = readCommandLine(step.action.command)
  const known = hasEdited && !isOnStashedCode ? [] : failures.filter((each) => each !== UNKNOWN)
  const before = known.length > 0 ? [...new Set([...state.before, ...known])].slice(-MOST_FAILURES) : state.before
  if (isOnStashedCode) return { before, failing: state.failing }
  const others = state.failing.filter(({ kind }) => kind !== run.check)
  if (failures.length === 0) return { before, failing: others }
  const names = run.failures.map(({ name, location }) => `${name} ${location ?? ''}`).join('\n')
  // The output of a call that passed is not masked.
  const text = names ? clip(names, TEXT_LENGTH) : step.outcome === 'passed' ? '' : clipStart(output, TEXT_LENGTH)
  return { before, failing: [...others, { kind: run.check, failures, text, turn }] }
}

export const failedBefore = ({ before, failing }: Checks): boolean =>
  failing.length > 0 && failing.every(({ failures }) => failures.every((each) => before.includes(each)))
