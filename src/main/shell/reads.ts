// Commands that only look: which they are, and what they look at.
import { argumentsOf, gitCall, hasOption, isDevice, outputsOf } from './arguments'
import { type Command, changesFolder, pathOf, readLine, textsOf } from './line'
import { setOf } from './programs'

const LOOKS = setOf(`
  ls dir pwd echo printf cat bat head tail less more nl tac wc cut tr grep egrep fgrep ag jq diff cmp comm column od
  strings file stat du df ps pgrep lsof which where whereis type whoami id uname printenv basename dirname realpath
  readlink seq sleep true false : test [ [[ md5sum sha1sum sha256sum shasum findstr get-content gc get-childitem gci
  get-item get-location get-command get-process select-string sls select-object sort-object measure-object test-path
  resolve-path format-table format-list out-string out-null write-output write-host start-sleep`)

/** Programs that only look unless their arguments match. */
const LOOKS_UNLESS = new Map([
  ['find', /(?:^| )-(?:delete|exec|ok|fprint|fls)/],
  ['fd', /(?:^| )(?:-\w*[xX]|--exec)/],
  ['rg', /(?:^| )--pre\b/],
  ['sort', /(?:^| )(?:-\w*o|--output)/],
  ['tree', /(?:^| )-o/],
  ['uniq', /(?:^| )[^- ]\S* [^-]/],
  ['date', /(?:^| )(?:-s|--set|\d)/],
  ['yq', /(?:^| )(?:-\w*i|--in-?place)/],
  ['awk', /system|\bprintf?\b[^;}]*[>|]|getline|(?:^| )-[if]/],
])

const GIT_LOOKS = setOf(`
  status diff log show blame grep ls-files ls-tree ls-remote rev-parse rev-list describe shortlog cat-file merge-base
  check-ignore show-ref for-each-ref diff-tree name-rev`)
const GIT_LISTS =
  /^(?:(?:branch|tag|remote)(?: (?:-[arvl]+|--(?:show-current|list|all|sort=\S+)))*|(?:stash|worktree) (?:list|show).*|remote (?:get-url|show) .*|reflog(?: -.*)?|config (?:--\w+ )?(?:--get.*|--list|-l|[\w.-]+))$/
/** Scripts that print or substitute, with no `w` or `e` to write or run anything. */
const SED_PRINTS = /^(?:[\d,$+~; pqd=]|\/(?:[^/\\]|\\.)*\/|s([/|#])(?:(?!\1)[^\\]|\\.)*\1(?:(?!\1)[^\\]|\\.)*\1[gI]*)*$/

function sedOnlyPrints({ words }: Command): boolean {
  const given = argumentsOf(words.slice(1))
  const script = given.operands[0]?.text ?? ''
  return !hasOption(given, /^(?!-[nEr]+$)/) && script.length < 500 && SED_PRINTS.test(script)
}

export function looks(command: Command): boolean {
  const { program, words } = command
  if (outputsOf(command).length > 0) return false
  if (program === '' || LOOKS.has(program) || changesFolder(program)) return true
  if (program === 'sed') return sedOnlyPrints(command)
  const rest = textsOf(words.slice(1)).join(' ')
  const git = gitCall(command)
  if (git && GIT_LOOKS.has(git.verb)) return !rest.includes('--output')
  if (git?.verb) return GIT_LISTS.test([git.verb, ...textsOf(git.rest)].join(' '))
  if (program === 'gh') return /^(?:\w+ (?:view|list|diff|status|checks)|search)\b/.test(rest)
  if (program === 'xargs') return /^(?:-\S+ )*(?:grep|cat|wc|ls|head|tail)\b/.test(rest)
  if (program === 'command') return /^-[vV] /.test(rest)
  return LOOKS_UNLESS.get(program)?.test(rest) === false || /^--(?:help|version)$/.test(rest)
}

/** Known to change nothing and to be no check. */
export function onlyReads(command: string): boolean {
  const { commands, isWhole } = readLine(command)
  return isWhole && commands.every(looks)
}

/** Programs that print files, each with its options that take a value. */
const PRINTERS = new Map([
  ...['cat', 'nl', 'less', 'more', 'type', 'sed'].map((name) => [name, undefined] as const),
  ...['head', 'tail'].map((name) => [name, /^-[nc]$/] as const),
  ...['get-content', 'gc'].map((name) => [name, /^-(?:totalcount|head|tail|first|last|encoding)$/i] as const),
  ['bat', /^-[rl]$|^--line-range$/] as const,
])

function printedBy(command: Command): string[] {
  const { program, words, folder, isSubstituted } = command
  if (!PRINTERS.has(program) || isSubstituted || !looks(command)) return []
  const operands = argumentsOf(words.slice(1), PRINTERS.get(program)).operands.slice(program === 'sed' ? 1 : 0)
  // Outside Windows, `type` says what a name stands for.
  const files = operands.filter(
    (word) => word.text !== '-' && !isDevice(word) && (program !== 'type' || word.text.includes('.')),
  )
  return files.flatMap((word) => pathOf(folder, word) ?? [])
}

/** The files that a line prints, whole or in part, from where it started. */
export function readsOf(command: string): string[] {
  const { commands } = readLine(command)
  const isShown = (at: number): boolean => {
    const [each, reader] = [commands[at], commands[at + 1]]
    return (
      each?.next !== '|' ||
      !reader ||
      ((PRINTERS.has(reader.program) || reader.program === 'select-object') && isShown(at + 1))
    )
  }
  return [
    ...new Set(commands.flatMap((each, at) => (PRINTERS.has(each.program) && isShown(at) ? printedBy(each) : []))),
  ]
}

/** Its output is the text of files and nothing else. */
export const onlyPrints = (command: string): boolean =>
  readLine(command).commands.every((each) => PRINTERS.has(each.program) && looks(each))

/** The files that it prints are printed whole. */
export const printsWhole = (command: string): boolean =>
  readLine(command).commands.every(({ program, next }) => next !== '|' && (program === 'cat' || !PRINTERS.has(program)))

const SEARCHERS = setOf('rg ag find fd tree ls dir get-childitem gci')

/** Looks through folders for files or for text. */
export const searches = (command: string): boolean =>
  readLine(command).commands.some((each) => {
    if (each.before === '|') return false
    if (each.program === 'grep') return hasOption(argumentsOf(each.words), /^-[a-zA-Z]*[rR]|^--recursive/)
    return SEARCHERS.has(each.program) || /^(?:grep|ls-files)$/.test(gitCall(each)?.verb ?? '')
  })
