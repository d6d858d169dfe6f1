// What a command line's structure says about how far its exit code and output speak for its checks.
import { gitCall } from '../../shell/arguments'
import { checksOf, type Invocation } from '../../shell/checks'
import { type Command, changesFolder, readLine, remembering, textsOf } from '../../shell/line'
import { CHORES, INTERPRETERS, VIEWERS } from '../../shell/programs'

export interface CommandLine {
  checks: Invocation[]
  /** Programs that we do not know, with their arguments. Only their output can show them to be checks. */
  scripts: string[]
  showsFiles: boolean
  /** The line's exit code is not that of its checks. */
  hidesExitCode: boolean
  /** The end of a check's output may be absent: it was filtered, or the check was left running. */
  hidesSummary: boolean
  /** A check's output went through a program that may leave lines out. */
  isFiltered: boolean
  /** The work was put aside first, so the checks say nothing of it. */
  isOnStashedCode: boolean
  /** What had to pass for the first check to start, and whether a program that we do not know is among it. */
  needed: Command[]
  needsScript: boolean
  /** What comes after the last check and can fail. */
  after: Command[]
  /** One of those ran whatever became of the checks, so a failing exit code is not theirs. */
  failsByItself: boolean
}

/** `docker logs` and code given on the command line print much and test nothing. */
function onlyShows({ program, words }: Command): boolean {
  const [, first = '-', second] = textsOf(words)
  return first === 'logs' || second === 'logs' || (INTERPRETERS.has(program) && /^-[cepr]?$|^--eval$/.test(first))
}

/** These pass, or hand on the exit code of what came before them. */
const CANNOT_FAIL = /^(?:echo|printf|true|:|exit|return|head|tail|tee|wc|sort|sleep|pwd|export|set)$/

const isScript = (command: Command): boolean =>
  !VIEWERS.has(command.program) &&
  !CHORES.has(command.program) &&
  !changesFolder(command.program) &&
  !onlyShows(command)

function isStashed(commands: Command[]): boolean {
  const latest = commands.map(gitCall).findLast((git) => git?.verb === 'stash')
  return (
    !!latest &&
    /^(?:push|save|-.*)?$/.test(latest.rest[0]?.text ?? '') &&
    !latest.rest.some(({ text }) => text === '--keep-index')
  )
}

export const readCommandLine = remembering((text): CommandLine => {
  const commands = readLine(text).commands.filter(({ program, isSubstituted }) => program !== '' && !isSubstituted)
  const found = commands.map(({ words, folder }) =>
    checksOf(textsOf(words)).map((check) => ({ ...check, folder: folder.path })),
  )
  const first = found.findIndex((checks) => checks.length > 0)
  const last = found.findLastIndex((checks) => checks.length > 0)
  const earlier = commands.slice(0, Math.max(0, first))
  const following = first < 0 ? [] : commands.slice(first + 1)
  const filters = following.filter(({ before, program }) => before === '|' && VIEWERS.has(program))
  const isLeftRunning = commands.some(({ next }, at) => next === '&' && found[at]?.length)
  const needed = earlier.slice(earlier.findLastIndex(({ next }) => next !== '&&' && next !== '|') + 1)
  const rest = last < 0 ? [] : commands.slice(last + 1)
  // After `||` the line fails only if the check did.
  const after =
    rest.find(({ before }) => before !== '|')?.before === '||'
      ? []
      : rest.filter(({ program }) => !CANNOT_FAIL.test(program))
  const upToLast = rest.slice(0, rest.findLastIndex((command) => after.includes(command)) + 1)
  return {
    checks: found.flat(),
    scripts: commands
      .filter((each, at) => !found[at]?.length && isScript(each))
      .map(({ words }) => textsOf(words).join(' ')),
    showsFiles: commands.some(({ program, before }) => VIEWERS.has(program) && before !== '|'),
    hidesExitCode: isLeftRunning || following.some(({ before }) => before !== '&&'),
    hidesSummary: isLeftRunning || filters.some(({ program }) => program !== 'tail'),
    isFiltered: filters.length > 0,
    isOnStashedCode: isStashed(earlier),
    needed,
    needsScript: needed.some(isScript),
    after,
    failsByItself: upToLast.some(({ before }) => before !== '&&'),
  }
})
