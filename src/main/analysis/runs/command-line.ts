import { checksOf, type Invocation, programName, unwrap } from './invocation'
import { CHORES, INTERPRETERS, SHELLS, VIEWERS } from './programs'
import { type SimpleCommand, splitShellLine } from './shell'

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

const DEEPEST_NESTING = 4

/** The line's programs, with `bash -c "..."` opened up. */
function programsOf(command: string, depth: number): SimpleCommand[] {
  return splitShellLine(command).flatMap(({ words: all, next }) => {
    const words = unwrap(all)
    const flag = SHELLS.has(programName(words[0] ?? ''))
      ? words.findIndex((word) => /^(?:-[a-z]{0,3}c|-command|\/c)$/i.test(word))
      : -1
    if (flag < 0 || depth >= DEEPEST_NESTING) return words.length > 0 ? [{ words, next }] : []
    const inner = programsOf(words.slice(flag + 1).join(' '), depth + 1)
    return inner.map((each, at) => (at === inner.length - 1 ? { ...each, next } : each))
  })
}

/** `docker logs` and code given on the command line print much and test nothing. */
const onlyShows = ([path = '', first = '-', second]: string[]): boolean =>
  first === 'logs' || second === 'logs' || (INTERPRETERS.has(programName(path)) && /^-[cepr]?$|^--eval$/.test(first))

function parse(command: string): CommandLine {
  const line: CommandLine = { checks: [], scripts: [], showsFiles: false, hidesExitCode: false, hidesSummary: false }
  let folder = ''
  let before = ''
  for (const { words, next } of programsOf(command, 0)) {
    const program = programName(words[0] ?? '')
    const follows = line.checks.length > 0
    if (follows && before !== '&&') line.hidesExitCode = true
    if (follows && before === '|' && VIEWERS.has(program) && program !== 'tail') line.hidesSummary = true
    if (program === 'cd' || program === 'pushd') folder = enter(folder, words.at(-1) ?? '')
    else if (VIEWERS.has(program)) line.showsFiles ||= before !== '|'
    else if (!CHORES.has(program)) {
      const checks = checksOf(words)
      line.checks.push(...checks.map((check) => ({ ...check, folder })))
      if (checks.length === 0 && !onlyShows(words)) line.scripts.push(words.join(' '))
      if (checks.length > 0 && next === '&') line.hidesSummary = line.hidesExitCode = true
    }
    before = next
  }
  return line
}

export const isAbsolute = (path: string): boolean => /^(?:[/\\~$]|[A-Za-z]:)/.test(path)

function enter(folder: string, path: string): string {
  const parts = isAbsolute(path) || folder === '' ? [] : folder.split('/')
  for (const [at, part] of path.split(/[/\\]/).entries()) {
    if (part === '..' && parts.length > 0) parts.pop()
    else if (part !== '.' && (part !== '' || at === 0)) parts.push(part)
  }
  return parts.join('/')
}

const CACHED_LINES = 500
const LONGEST_CACHED = 1000
const parsed = new Map<string, CommandLine>()

/** Remembers recent lines, since agents repeat theirs and several folds ask about each. */
export function readCommandLine(command: string): CommandLine {
  const known = parsed.get(command)
  if (known) return known
  const line = parse(command)
  if (parsed.size >= CACHED_LINES) parsed.clear()
  if (command.length <= LONGEST_CACHED) parsed.set(command, line)
  return line
}
