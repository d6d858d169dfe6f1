// The files that a command line writes, moves or deletes, as far as its text tells.
import type { FileEdit } from '../model/events'
import { type Arguments, argumentsOf, gitCall, hasOption, isDevice, optionValue, outputsOf } from './arguments'
import { type Command, changesFolder, type Folder, pathOf, readLine, textsOf } from './line'
import { readDiff, readPatch } from './patch'
import { baseName, enter } from './paths'
import type { Word } from './syntax'

interface Call {
  words: Word[]
  folder: Folder
  /** The text that it is fed, if the line holds it. */
  input: string | null
  /** Folders that the line has made so far. */
  made: Set<string>
}

const pathsOf = (folder: Folder, words: Word[]): string[] =>
  words.flatMap((word) => (isDevice(word) ? [] : (pathOf(folder, word) ?? [])))

const changed = (path: string): FileEdit => ({ type: 'patch', path, hunks: [] })

function written(path: string, content: string | null, appends: boolean): FileEdit {
  if (content === null) return changed(path)
  if (!appends) return { type: 'write', path, content }
  return { type: 'patch', path, hunks: [{ before: '', after: content.replace(/\n$/, '') }] }
}

const DRY_RUN = /^(?:--dry-run|--check|--stat|--numstat|--cached|--help|-WhatIf)$/i

function remove({ words, folder }: Call): FileEdit[] {
  const given = argumentsOf(words, /^-(?:ErrorAction|ea)$/i)
  if (hasOption(given, DRY_RUN) || hasOption(given, /^-(?:[rf]*n[rf]*|include|exclude|filter)$/i)) return []
  const operands = given.operands.filter(({ text }) => !/^\/[a-z]$/i.test(text))
  return pathsOf(folder, operands).map((path) => ({ type: 'delete', path }))
}

/** Each source of a move or a copy, with where it ends up. Either is null if the text does not tell. */
function transfers({ words, folder, made }: Call): { from: string | null; to: string | null }[] {
  const given = argumentsOf(words, /^(?:-t|--target-directory|-[dD]estination|-ErrorAction)$/)
  const named = optionValue(given, /^(?:-t|--target-directory|-[dD]estination)$/)
  const target = named ?? given.operands.pop()
  if (!target || hasOption(given, DRY_RUN) || hasOption(given, /^-n$/)) return []
  const place = pathOf(folder, target)
  const isFolder =
    given.operands.length > 1 ||
    /(?:^|[/\\])\.{0,2}$/.test(target.text) ||
    hasOption(given, /^(?:-t$|--target)/) ||
    made.has(place ?? '')
  return given.operands.map((source) => {
    const from = pathOf(folder, source)
    const name = baseName(source.text.replace(/[/\\]$/, ''))
    if (isFolder)
      return { from, to: source.known ? pathOf(folder, { ...target, text: `${target.text}/${name}` }) : null }
    // `mv a.ts lib` may name a folder.
    const isInDoubt =
      !source.known ||
      (/.\.\w+$/.test(name) && !baseName(target.text).includes('.') && !name.startsWith(baseName(target.text)))
    return { from, to: isInDoubt ? null : place }
  })
}

const move = (call: Call): FileEdit[] =>
  transfers(call).flatMap(({ from, to }): FileEdit[] => {
    if (from === null) return to === null ? [] : [changed(to)]
    return [to === null ? { type: 'delete', path: from } : { type: 'patch', path: from, hunks: [], movedTo: to }]
  })

/** A copied folder does not say which files it holds. */
const copy = (call: Call): FileEdit[] =>
  hasOption(argumentsOf(call.words), /^-[a-zA-Z]{0,3}[rRa][a-zA-Z]{0,3}$|^--recursive|^-Recurse/)
    ? []
    : transfers(call).flatMap(({ to }) => (to === null || to.startsWith('/dev/') ? [] : [changed(to)]))

function sed({ words, folder }: Call): FileEdit[] {
  const script = /^(?:-[a-zA-Z]{0,2}[ef]|--expression|--file)$/
  const given = argumentsOf(words, script)
  if (!hasOption(given, /^-[nErsz]*[iI]|^--in-place/)) return []
  // On macOS, `-i` is followed by the suffix of a backup.
  const operands = given.operands.filter(({ text }, at) => at > 0 || !/^(?:\.\w+)?$/.test(text))
  const hasScript = hasOption(given, script) || hasOption(given, /^--(?:expression|file)=/)
  return pathsOf(folder, operands.slice(hasScript ? 0 : 1)).map(changed)
}

function perl({ words, folder }: Call): FileEdit[] {
  const script = /^-[\dlanpwi]*[eE]$/
  const given = argumentsOf(words, script)
  if (!hasOption(given, /^-[\dlanpw]*i/)) return []
  return pathsOf(folder, given.operands.slice(hasOption(given, script) ? 0 : 1)).map(changed)
}

function tee({ words, folder, input }: Call): FileEdit[] {
  const given = argumentsOf(words)
  return pathsOf(folder, given.operands).map((path) => written(path, input, hasOption(given, /^(?:-a|--append)$/)))
}

const touch = ({ words, folder }: Call): FileEdit[] =>
  pathsOf(folder, argumentsOf(words, /^-[dtr]$/).operands).map(changed)

/** PowerShell picks the encoding and the line endings, so the content is not known to the byte. */
function setContent({ words, folder }: Call): FileEdit[] {
  const given: Arguments = argumentsOf(words, /^-(?:(?:literal|file)?path|value|encoding|itemtype|type|erroraction)$/i)
  const target = optionValue(given, /path$/i) ?? given.operands[0]
  const isFolder = /^dir/i.test(optionValue(given, /type$/i)?.text ?? '')
  return target && !isFolder ? pathsOf(folder, [target]).map(changed) : []
}

function applyPatch({ words, folder, input }: Call): FileEdit[] {
  const patch = input ?? (words[0]?.known ? words[0].text : '')
  return folder.known ? readPatch(patch, (path) => enter(folder.path, path)) : []
}

function applyDiff({ words, folder, input }: Call): FileEdit[] {
  const given = argumentsOf(words, /^-p$/)
  const isElsewhere = hasOption(given, /^(?:-[Rdo]|--reverse|--directory)/)
  if (input === null || !folder.known || isElsewhere || hasOption(given, DRY_RUN)) return []
  const strip = /(?:^| )-p ?(\d)/.exec(textsOf(words).join(' '))?.[1] ?? (/^\+\+\+ b\/|^--- a\//m.test(input) ? 1 : 0)
  return readDiff(input, Number(strip), (path) => enter(folder.path, path))
}

const EDITOR_ROWS: [string, (call: Call) => FileEdit[]][] = [
  ['rm unlink git:rm del erase rd remove-item', remove],
  ['mv git:mv move move-item', move],
  ['cp copy copy-item', copy],
  ['sed gsed', sed],
  ['perl', perl],
  ['tee', tee],
  ['touch', touch],
  ['set-content add-content out-file new-item', setContent],
  ['apply_patch applypatch', applyPatch],
  ['patch git:apply', applyDiff],
]
const EDITORS = new Map(EDITOR_ROWS.flatMap(([names, read]) => names.split(' ').map((name) => [name, read] as const)))

function inputOf({ redirections, before }: Command, piped: string | null): string | null {
  const fed = redirections.findLast(({ operator }) => operator.startsWith('<'))
  if (!fed) return before === '|' ? piped : null
  if (fed.operator === '<' || !fed.target.known) return null
  return fed.operator === '<<<' ? `${fed.target.text}\n` : fed.target.text
}

/** What a command prints, where that is text from the line. Shells differ on what `echo` does with a backslash. */
function printedBy({ program, words }: Command, input: string | null): string | null {
  if (program === 'tee' || (program === 'cat' && words.length === 1)) return input
  if ((program !== 'echo' && program !== 'printf') || !words.every(({ known }) => known)) return null
  const text = textsOf(words.slice(1)).join(' ')
  if (program === 'echo') return /^-|\\/.test(text) ? null : `${text}\n`
  return words.length === 2 && !/%|\\[^n]/.test(text) ? text.replaceAll('\\n', '\n') : null
}

/**
 * In order, with paths from where the line started. A deleted or moved path may be a folder. What the line may have
 * passed without doing, as in a branch or a loop, is left out.
 */
export function editsOf(line: string): FileEdit[] {
  const { commands, isWhole } = readLine(line)
  const edits: FileEdit[] = []
  const made = new Set<string>()
  let printed: string | null = null
  for (const command of isWhole ? commands : []) {
    const { program, words, folder, isConditional } = command
    const input = inputOf(command, printed)
    printed = printedBy(command, input)
    if (isConditional || program === '[[') continue
    if (program === 'mkdir') for (const path of pathsOf(folder, words.slice(1))) made.add(path)
    const git = gitCall(command)
    const read = EDITORS.get(git ? `git:${git.verb}` : program)
    if (read) edits.push(...read({ words: git?.rest ?? words.slice(1), folder: git?.folder ?? folder, input, made }))
    for (const { operator, target } of outputsOf(command)) {
      const content = operator.startsWith('2') ? null : printed
      edits.push(...pathsOf(folder, [target]).map((path) => written(path, content, operator.endsWith('>>'))))
    }
  }
  return edits
}

/** The line is one call of `apply_patch`, which some agents take out of the shell's hands. Gives its folder. */
export function patchFolder(line: string): string | null {
  const call = /apply_?patch/.test(line) ? readLine(line).commands.find(({ program }) => !changesFolder(program)) : null
  return call && EDITORS.get(call.program) === applyPatch ? call.folder.path : null
}

const MOVES_THE_TREE = /^(?:checkout|switch|pull|merge|rebase|reset|restore|stash|cherry-pick|revert|apply|am)$/

/** May change any file, without naming it. */
export const movesTheTree = (line: string): boolean =>
  line.includes('git') && readLine(line).commands.some((each) => MOVES_THE_TREE.test(gitCall(each)?.verb ?? ''))
