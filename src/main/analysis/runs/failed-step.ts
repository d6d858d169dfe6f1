// A line has one exit code. Where it holds more than checks, this works out whose it is.
import type { Outcome } from '../../../shared/work'
import { type Command, textsOf } from '../../shell/line'
import { TASK_RUNNERS } from '../../shell/programs'
import type { CommandLine } from './checks-in-line'
import type { Reading } from './output'

const LAST_LINES = 12
const GIT_GIVES_UP =
  /^(?:fatal: |CONFLICT \(|nothing (?:added )?to commit|no changes added to commit|No stash entries|error: (?:failed to push|src refspec|pathspec|Your local changes|cannot (?:pull|rebase)|could not apply|patch failed))/
const INSTALL_GIVES_UP =
  /^(?:npm (?:error|ERR!) code E(?!LIFECYCLE)|\s?ERR_PNPM_(?!RECURSIVE)|ERROR: (?:Could not|No matching))/

/** Programs sign their errors, and so does the shell when it cannot start one. */
function complains({ program, words }: Command, line: string): boolean {
  if (program === 'git' && GIT_GIVES_UP.test(line)) return true
  if (/^(?:i|install|ci|add)$/.test(words[1]?.text ?? '') && INSTALL_GIVES_UP.test(line)) return true
  const [, unmatched] = /no matches found: (.+)/.exec(line) ?? []
  if (unmatched) return textsOf(words).includes(unmatched)
  const parts = line.split(/: ?/)
  return parts.length > 1 && (parts.slice(0, 3).includes(program) || line.endsWith(`not found: ${program}`))
}

function gaveUp(commands: Command[], output: string): boolean {
  const ending = output.slice(-2000).trimEnd().split('\n').slice(-LAST_LINES)
  return commands.some((command) => ending.some((line) => complains(command, line.trimEnd())))
}

/** Whether a step that the first check waited for failed. Only asked where the output shows no result of a check. */
export function neverStarted(line: CommandLine, output: string, reported: Outcome): boolean {
  if (reported === 'passed' && !line.hidesExitCode) return false
  if (gaveUp(line.needed, output)) return true
  // A script's errors have no shape that we know, and neither has this output. npm and its like announce a script.
  return reported === 'failed' && line.needsScript && !/^[>$] \S/m.test(output.slice(0, 20_000))
}

/** Whether a line failed only after its checks had passed. Only asked where the output shows no failure of theirs. */
export function failedAfterwards({ after, checks }: CommandLine, reading: Reading, output: string): boolean {
  if (after.length === 0) return false
  const mayBeOtherTask = after.some(({ program }) => TASK_RUNNERS.has(program))
  const blamesCheck = reading.toolFailed && !mayBeOtherTask
  if (blamesCheck) return false
  const isLastTest = checks.findIndex(({ kind }) => kind === 'test') === checks.length - 1
  return gaveUp(after, output) || (reading.testsPassed && isLastTest)
}
