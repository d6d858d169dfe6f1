// Failing tests and errors that no later run has shown to be fixed.
import type { Source } from '../../shared/source'
import type { CheckKind, Failure } from '../../shared/work'
import type { FileEdit } from '../events'
import { editsOf } from '../shell'
import { covers } from './runs'
import type { RunReport, Step, StepOf } from './step'
import { clip } from './text'

export interface OpenFailure extends Failure {
  command: string
  /** The latest result that showed it. */
  source: Source
  callId: string
  /** A check of its kind has passed since, in a run that is not known to have included it. */
  passedSince: boolean
}

export interface Failures {
  open: (OpenFailure & { check: CheckKind })[]
}

export const NO_FAILURES: Failures = { open: [] }

const fileOf = ({ location }: Failure): string => location?.replace(/(?::\d+)+$/, '') ?? ''

function withoutGone(failures: Failures, edits: FileEdit[]): Failures {
  const gone = edits.filter((edit) => edit.type === 'delete' || (edit.type === 'patch' && edit.movedTo))
  const open = failures.open.filter((each) => !gone.some(({ path }) => `${fileOf(each)}/`.startsWith(`${path}/`)))
  return open.length === failures.open.length ? failures : { open }
}

function afterRun(failures: Failures, { source, id }: StepOf<'result'>, line: string, run: RunReport): Failures {
  const { check, outcome } = run
  if (!check || (run.failures.length === 0 && (outcome !== 'passed' || failures.open.length === 0))) return failures
  const command = clip(line, 4000)
  const left = failures.open
    .filter((each) => !covers(command, each.command) && !run.failures.some(({ name }) => name === each.name))
    .map((each) => (outcome === 'passed' && each.check === check ? { ...each, passedSince: true } : each))
  const shown = run.failures.map((each) => ({ ...each, command, source, callId: id, passedSince: false, check }))
  return { open: [...left, ...shown] }
}

export function foldFailures(failures: Failures, step: Step): Failures {
  if (step.kind !== 'result' || step.neverRan) return failures
  const { action, run, outcome } = step
  if (action.type === 'edit' && outcome === 'passed') return withoutGone(failures, action.edits)
  if (action.type !== 'command' || !run) return failures
  const left =
    outcome === 'passed' && failures.open.length > 0 ? withoutGone(failures, editsOf(action.command)) : failures
  return afterRun(left, step, action.command, run)
}

/** Oldest first. */
export const openFailures = ({ open }: Failures): OpenFailure[] => open.map(({ check: _check, ...failure }) => failure)
