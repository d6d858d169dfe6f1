import type { CheckKind, Failure, Outcome } from '../../../shared/work'
import type { RunReport } from '../../model/events'
import { BY_WEIGHT } from '../../shell/checks'
import { below } from '../paths'
import { clip } from '../text'
import { type CommandLine, readCommandLine } from './checks-in-line'
import { failedAfterwards, neverStarted } from './failed-step'
import { distinctFailures, type Reading, readOutput } from './output'
import { failedCount } from './test-details'

export { checkText } from './check-text'
export { covers } from './covers'

const MOST_TESTS = 200
const MOST_DIAGNOSTICS = 50
const LONGEST_TEXT = 300
/** How far from the end of the output of an unknown script that passed a runner's summary is looked for. */
const SUMMARY_REACH = 4000

const kindOf = ({ checks }: CommandLine): CheckKind | null =>
  checks.length === 0 ? null : (BY_WEIGHT.find((kind) => checks.some((check) => check.kind === kind)) ?? null)

/** The weightiest check in a command line, judged by its text alone. */
export const checkKind = (command: string): CheckKind | null => kindOf(readCommandLine(command))

function looksLikeTests({ scripts, showsFiles }: CommandLine, output: string, reported: Outcome): boolean {
  if (scripts.length === 0 || showsFiles) return false
  const { testsFailed, testsPassed } = readOutput(reported === 'passed' ? output.slice(-SUMMARY_REACH) : output)
  return testsFailed || testsPassed
}

function tidy({ kind, name, error, location }: Failure, folder: string | null): Failure {
  const local = (text: string): string => {
    const plain = text.replace(/file:\/\/(?:\/(?=[A-Za-z]:))?/, '')
    return clip(
      folder && folder.length > 1 ? plain.replaceAll(`${folder}/`, '').replaceAll(`${folder}\\`, '') : plain,
      LONGEST_TEXT,
    )
  }
  const path = location && local(location)
  const place = path && ((folder && below(folder, path)) || path.replaceAll('\\', '/').replace(/^\.\//, ''))
  return { kind, name: local(name), error: error && local(error), location: place }
}

/** The sightings that are this run's own failures. */
function believed(reading: Reading, line: CommandLine, check: CheckKind, reported: Outcome): Failure[] {
  const hasFailed = reading.testsFailed || (check === 'test' && reported !== 'passed')
  const mayBeTests = check === 'test' || !line.showsFiles
  const sightings = reading.sightings.filter(
    ({ kind, weak }) => kind === 'diagnostic' || (mayBeTests && (hasFailed || !weak)),
  )
  return distinctFailures(sightings)
}

function outcomeOfPassed(reading: Reading, line: CommandLine, check: CheckKind, failures: Failure[]): Outcome {
  const exitCodeHolds = !line.hidesExitCode
  if (exitCodeHolds && line.showsFiles) return 'passed'
  if (reading.testsFailed && (check === 'test' || !line.showsFiles)) return 'failed'
  // Tests that pass may print anything, and a retried one prints its first failure.
  if (exitCodeHolds && reading.testsPassed) return 'passed'
  return failures.length > 0 || reading.toolFailed ? 'failed' : 'passed'
}

/** For tests with neither an exit code of their own nor a summary that we know. */
function outcomeByWords({ hidesSummary, showsFiles }: CommandLine, output: string): Outcome {
  const ending = output.slice(-SUMMARY_REACH)
  if (!showsFiles && /\b[1-9]\d{0,5} (?:tests? )?(?:failed|failures?|failing)\b/i.test(ending)) return 'failed'
  if (/\b(?:pass|ok\b|success)/i.test(ending)) return 'passed'
  return hidesSummary || /error\b|not found|no such|no module/i.test(ending) ? 'unknown' : 'passed'
}

function judge(reading: Reading, line: CommandLine, check: CheckKind, failures: Failure[], output: string): Outcome {
  const outcome = outcomeOfPassed(reading, line, check, failures)
  const isInDoubt = outcome === 'passed' && check === 'test' && line.hidesExitCode && !reading.testsPassed
  return isInDoubt ? outcomeByWords(line, output) : outcome
}

/** How the checks went in a line that failed, though its output shows no failure of theirs. */
function outcomeApart(reading: Reading, line: CommandLine, check: CheckKind, output: string): Outcome {
  if (!line.failsByItself) return failedAfterwards(line, reading, output) ? 'passed' : 'failed'
  if (reading.toolFailed) return 'failed'
  return check === 'test' && reading.testsPassed ? 'passed' : 'unknown'
}

/** Tests past the limit are counted. A compiler's later errors come back with its first. */
function capped(failures: Failure[], output: string): { kept: Failure[]; unlisted: number } {
  const room = { test: MOST_TESTS, diagnostic: MOST_DIAGNOSTICS }
  const kept = failures.filter(({ kind }) => room[kind]-- > 0)
  return { kept, unlisted: room.test > 0 ? 0 : Math.max(-room.test, (failedCount(output) ?? 0) - MOST_TESTS) }
}

const report = (check: CheckKind | null, outcome: Outcome, checkOutcome = outcome): RunReport => ({
  check,
  outcome,
  checkOutcome,
  failures: [],
  unlisted: 0,
})

/** `folder` is the workspace, which is taken off the paths in failures. */
export function readRun(
  command: string,
  output: string,
  reported: Outcome,
  folder: string | null = null,
  noExitCode = false,
): RunReport {
  const line = noExitCode ? { ...readCommandLine(command), hidesExitCode: true } : readCommandLine(command)
  const check = kindOf(line) ?? (looksLikeTests(line, output, reported) ? 'test' : null)
  if (!check) return report(check, reported)
  // A filter that lets nothing through leaves only its own exit code.
  if (line.hidesSummary && check === 'test' && output.trim() === '') return report(check, 'unknown')
  const reading = readOutput(output)
  const failures = believed(reading, line, check, reported)
  const outcome = reported === 'passed' ? judge(reading, line, check, failures, output) : reported
  if (failures.length === 0 && !reading.testsFailed && reported !== 'unknown') {
    const isSilent = !reading.testsPassed && !reading.toolFailed
    if (isSilent && neverStarted(line, output, reported)) return report(check, outcome, 'unknown')
    if (reported === 'failed') return report(check, outcome, outcomeApart(reading, line, check, output))
  }
  if (outcome === 'passed') return report(check, outcome)
  const { kept, unlisted } = capped(failures, output)
  return { check, outcome, checkOutcome: outcome, failures: kept.map((failure) => tidy(failure, folder)), unlisted }
}
