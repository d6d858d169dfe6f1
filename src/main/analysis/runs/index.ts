import type { CheckKind, Failure, Outcome } from '../../../shared/work'
import { BY_WEIGHT } from '../../shell/checks'
import { below } from '../paths'
import type { RunReport } from '../step'
import { clip } from '../text'
import { type CommandLine, readCommandLine } from './command-line'
import { distinctFailures, type Reading, readOutput } from './output'

export { checkText } from './check-text'
export { covers } from './covers'

const MOST_FAILURES = 50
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
  return distinctFailures(sightings).slice(0, MOST_FAILURES)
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

/** `folder` is the workspace, which is taken off the paths in failures. */
export function readRun(command: string, output: string, reported: Outcome, folder: string | null = null): RunReport {
  const line = readCommandLine(command)
  const check = kindOf(line) ?? (looksLikeTests(line, output, reported) ? 'test' : null)
  if (!check) return { check, outcome: reported, failures: [] }
  // A filter that lets nothing through leaves only its own exit code.
  if (line.hidesSummary && check === 'test' && output.trim() === '') return { check, outcome: 'unknown', failures: [] }
  const reading = readOutput(output)
  const failures = believed(reading, line, check, reported)
  const outcome = reported === 'passed' ? outcomeOfPassed(reading, line, check, failures) : reported
  if (outcome !== 'passed') return { check, outcome, failures: failures.map((failure) => tidy(failure, folder)) }
  const isInDoubt = check === 'test' && line.hidesExitCode && !reading.testsPassed
  return { check, outcome: isInDoubt ? outcomeByWords(line, output) : outcome, failures: [] }
}
