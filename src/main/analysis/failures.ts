// Failing tests and errors that no later run has shown to be fixed.
import type { Source } from '../../shared/source'
import type { CheckKind, Failure } from '../../shared/work'
import type { FileEdit, RunReport } from '../model/events'
import { editsOf } from '../shell'
import { type CommandLine, readCommandLine } from './runs/checks-in-line'
import { plainText, readOutput } from './runs/output'
import { reruns } from './runs/reruns'
import { failedCount, fileOf, homeOf, passedIn, steadyName, stoppedEarly } from './runs/test-details'
import type { Step, StepOf } from './step'
import { clip } from './text'

export interface OpenFailure extends Failure {
  command: string
  /** The latest result that showed it. */
  source: Source
  callId: string
  /** A check of its kind has passed since, in a run that is not known to have included it. */
  passedSince: boolean
}

/** The failures that are still open of those that one run showed. */
interface FailedRun extends Omit<OpenFailure, keyof Failure> {
  check: CheckKind
  failures: (Failure & { home: string | null })[]
  /** Failing tests for whose names there was no room. */
  unlisted: number
}

export interface Failures {
  /** Oldest first. */
  runs: FailedRun[]
}

export const NO_FAILURES: Failures = { runs: [] }

const MOST_NAMED = 400
const LONGEST_COMMAND = 4000
const STOPS_AT_FIRST = /^(?:-[qvs]*x[qvs]*|--?(?:bail|maxfail|max-failures|exitfirst|fail-?fast)(?:=.*)?)$/

type Named = FailedRun['failures'][number]

/** Stands for the tests that have no name here. Only a rerun of all that their command ran closes it. */
const standIn = ({ unlisted }: FailedRun): Failure => ({
  kind: 'test',
  name: `… +${unlisted}`,
  error: null,
  location: null,
})

function without(failures: Failures, isClosed: (failure: Named, run: FailedRun) => boolean): Failures {
  const runs = failures.runs.map((run) => {
    const left = run.failures.filter((failure) => !isClosed(failure, run))
    const unlisted = run.unlisted > 0 && isClosed({ ...standIn(run), name: '', home: null }, run) ? 0 : run.unlisted
    return left.length === run.failures.length && unlisted === run.unlisted ? run : { ...run, failures: left, unlisted }
  })
  if (runs.every((run, at) => run === failures.runs[at])) return failures
  return { runs: runs.filter((run) => run.failures.length + run.unlisted > 0) }
}

/** The home of a Go test is its package. */
const ownFile = (failure: Named): string | null =>
  /^(.+\.\w+)(?::\d+)?$/.exec(failure.home ?? '')?.[1] ?? fileOf(failure)

/** A runner and a shell may each have been in another folder, so a file is known by how its path ends. */
function isGone(file: string | null, path: string): boolean {
  if (!file) return false
  const isSame = `/${path}`.endsWith(`/${file}`) || (path.includes('/') && file.endsWith(`/${path}`))
  return isSame || file.startsWith(`${path}/`)
}

function afterEdits(failures: Failures, edits: FileEdit[]): Failures {
  const movesAway = (edit: FileEdit): boolean => edit.type === 'delete' || (edit.type === 'patch' && !!edit.movedTo)
  const comesBack = ({ path }: FileEdit, at: number): boolean =>
    edits
      .slice(at + 1)
      .some((edit) =>
        edit.type === 'patch' && edit.movedTo ? edit.movedTo === path : edit.path === path && !movesAway(edit),
      )
  const gone = edits.filter((edit, at) => movesAway(edit) && !comesBack(edit, at))
  if (gone.length === 0) return failures
  return without(failures, (failure) => gone.some(({ path }) => isGone(ownFile(failure), path)))
}

/** The kinds of failure of which a run would have shown every one that is left. */
function settledKinds(line: CommandLine, run: RunReport, text: string): Failure['kind'][] {
  if (run.checkOutcome === 'passed')
    return /\bno tests? (?:ran|found)\b/i.test(text.slice(-300)) ? [] : ['test', 'diagnostic']
  if (run.checkOutcome === 'unknown') return []
  const listed = run.failures.filter(({ kind }) => kind === 'test').length
  if (listed === 0) {
    const { testsPassed, testsFailed } = readOutput(text)
    if (testsPassed && !testsFailed && line.checks.filter(({ kind }) => kind === 'test').length < 2) return ['test']
    return run.failures.length > 0 ? ['diagnostic'] : []
  }
  const bails = stoppedEarly(text) || line.checks.some(({ args }) => args.some((arg) => STOPS_AT_FIRST.test(arg)))
  // Output that a pipe has cut may leave out a test that still fails, unless the runner's own count says otherwise.
  const isCut = line.isFiltered && (failedCount(text) ?? Infinity) > listed + run.unlisted
  return bails || isCut ? ['diagnostic'] : ['test', 'diagnostic']
}

/** Past the limit, the oldest runs give up their names and keep their count. */
function withinLimit(runs: FailedRun[]): FailedRun[] {
  let over = runs.reduce((sum, run) => sum + run.failures.length, -MOST_NAMED)
  return runs.flatMap((run) => {
    if (over <= 0) return [run]
    over -= run.failures.length
    const unlisted = run.unlisted + run.failures.filter(({ kind }) => kind === 'test').length
    return unlisted > 0 ? [{ ...run, failures: [], unlisted }] : []
  })
}

const isSame = (one: Named, other: Named): boolean =>
  steadyName(one.name) === steadyName(other.name) &&
  (!one.home || !other.home || one.home.endsWith(other.home) || other.home.endsWith(one.home))

function afterRun(before: Failures, step: StepOf<'result'>, whole: string, run: RunReport): Failures {
  const line = readCommandLine(whole)
  // A script whose output no longer looks like tests still settles what it showed itself.
  const mayMatter = run.failures.length > 0 || (before.runs.length > 0 && (run.check || line.scripts.length > 0))
  if (!mayMatter || line.isOnStashedCode) return before
  const [command, text] = [clip(whole, LONGEST_COMMAND), plainText(step.output)]
  const shown = run.failures.map((failure) => ({ ...failure, home: homeOf(failure, text) }))
  const kinds = settledKinds(line, run, text)
  const passed = run.check && before.runs.length > 0 ? passedIn(text) : null
  const left = without(
    before,
    (failure, earlier) =>
      shown.some((each) => isSame(each, failure)) ||
      (failure.kind === 'test' && !!passed?.has(steadyName(failure.name))) ||
      (kinds.includes(failure.kind) && reruns(command, { ...failure, command: earlier.command })),
  )
  const isFollowed = (each: FailedRun): boolean =>
    run.checkOutcome === 'passed' &&
    !each.passedSince &&
    (run.check === each.check || line.checks.some(({ kind }) => kind === each.check))
  const runs = left.runs.map((each) => (isFollowed(each) ? { ...each, passedSince: true } : each))
  if (!run.check || shown.length === 0) return left.runs.some(isFollowed) ? { runs } : left
  const { source, id: callId } = step
  const added = {
    command,
    source,
    callId,
    passedSince: false,
    check: run.check,
    failures: shown,
    unlisted: run.unlisted,
  }
  return { runs: withinLimit([...runs, added]) }
}

export function foldFailures(failures: Failures, step: Step): Failures {
  if (step.kind !== 'result' || step.neverRan) return failures
  const { action, run, outcome } = step
  const mayRemove = outcome === 'passed' && failures.runs.length > 0
  if (action.type === 'edit') return mayRemove ? afterEdits(failures, action.edits) : failures
  if (action.type !== 'command' || !run) return failures
  const after = afterRun(failures, step, action.command, run)
  // A test file that a line writes, runs and removes again leaves nothing to fix.
  const wasRemoved = after.runs.length > 0 && (outcome === 'passed' || readCommandLine(action.command).hidesExitCode)
  return wasRemoved ? afterEdits(after, editsOf(action.command)) : after
}

/** Oldest first. Failing tests past the limits are counted in one more, named like `… +70`. */
export function openFailures({ runs }: Failures): OpenFailure[] {
  return runs.flatMap((run) => {
    const { command, source, callId, passedSince } = run
    const all = run.unlisted > 0 ? [...run.failures, standIn(run)] : run.failures
    return all.map(({ kind, name, error, location }) => ({
      kind,
      name,
      error,
      location,
      command,
      source,
      callId,
      passedSince,
    }))
  })
}
