// What a command line's structure says about how far its exit code and output speak for its checks.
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
}

/** `docker logs` and code given on the command line print much and test nothing. */
function onlyShows({ program, words }: Command): boolean {
  const [, first = '-', second] = textsOf(words)
  return first === 'logs' || second === 'logs' || (INTERPRETERS.has(program) && /^-[cepr]?$|^--eval$/.test(first))
}

export const readCommandLine = remembering((text): CommandLine => {
  const line: CommandLine = { checks: [], scripts: [], showsFiles: false, hidesExitCode: false, hidesSummary: false }
  for (const command of readLine(text).commands) {
    const { program, before, next, folder, isSubstituted } = command
    if (isSubstituted || program === '') continue
    const follows = line.checks.length > 0
    if (follows && before !== '&&') line.hidesExitCode = true
    if (follows && before === '|' && VIEWERS.has(program) && program !== 'tail') line.hidesSummary = true
    if (VIEWERS.has(program)) line.showsFiles ||= before !== '|'
    else if (!CHORES.has(program) && !changesFolder(program)) {
      const words = textsOf(command.words)
      const checks = checksOf(words)
      line.checks.push(...checks.map((check) => ({ ...check, folder: folder.path })))
      if (checks.length === 0 && !onlyShows(command)) line.scripts.push(words.join(' '))
      if (checks.length > 0 && next === '&') line.hidesSummary = line.hidesExitCode = true
    }
  }
  return line
})
