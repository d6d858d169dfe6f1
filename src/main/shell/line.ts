// A command line as the list of programs that it runs, each with the folder that it runs in.
import { LRUCache } from 'lru-cache'
import { enter, isAbsolute } from './paths'
import { SHELLS } from './programs'
import { type Operator, opensBlock, parse, type Redirection, type Statement, type Word } from './syntax'
import { AT_START, afterAssignments, expanded, type Variables } from './variables'
import { programName, unwrap } from './wrappers'

export interface Folder {
  /** Relative to where the line started, or absolute. Empty without a `cd`. */
  path: string
  known: boolean
}

export interface Command {
  /** In lower case, without folder or extension. Empty where the command only sets variables or redirects. */
  program: string
  /** The program and its arguments. */
  words: Word[]
  /** Variables and wrappers before the program: `CI=1 timeout 60 uv run`. */
  prefix: Word[]
  redirections: Redirection[]
  folder: Folder
  before: Operator
  next: Operator
  /** It may not have run though the line passed: in a branch, a loop or a function, or after `||`. */
  isConditional: boolean
  /** Its output goes into another command's words. */
  isSubstituted: boolean
}

export interface Line {
  commands: Command[]
  /** False if some of the line could not be followed. */
  isWhole: boolean
}

interface Scope {
  folder: Folder
  pushed: Folder[]
  variables: Variables
  isConditional: boolean
  isSubstituted: boolean
  depth: number
}

const DEEPEST_SHELL = 4
const ENTERS = /^(?:cd|chdir|pushd|set-location|sl|push-location)$/
const BLOCK_START = /^(?:if|while|until|for|case|select)$/
const BLOCK_END = /^(?:fi|done|esac)$/

export const textsOf = (words: Word[]): string[] => words.map(({ text }) => text)
export const typed = (words: Word[]): string => words.map(({ raw }) => raw).join(' ')
export const changesFolder = (program: string): boolean => ENTERS.test(program) || /^pop(?:d|-location)$/.test(program)

export function entered(folder: Folder, { text, known }: Word): Folder {
  return { path: enter(folder.path, text), known: known && (folder.known || isAbsolute(text)) }
}

/** The path that a word names, from where the line started or from `~`. Null if the text does not tell. */
export function pathOf(folder: Folder, word: Word): string | null {
  const { path, known } = entered(folder, word)
  return known && word.text !== '' && path !== '' && !/^~[^/]/.test(path) ? path : null
}

function move(scope: Scope, { program, words, isConditional }: Command): void {
  const lost = { path: '$OLDPWD', known: false }
  const target = words.slice(1).findLast(({ text }) => !/^-./.test(text))
  if (program.startsWith('push')) scope.pushed = [...scope.pushed, scope.folder]
  if (program.startsWith('pop')) {
    scope.folder = scope.pushed.at(-1) ?? lost
    scope.pushed = scope.pushed.slice(0, -1)
  } else if (!target) scope.folder = { path: '~', known: true }
  else scope.folder = target.text === '-' ? lost : entered(scope.folder, target)
  if (isConditional) scope.folder = { ...scope.folder, known: false }
}

/** The script in `bash -c "…"`, `cmd /c …` or `bash <<EOF`. */
function scriptOf({ program, words, redirections }: Command): string | null {
  if (!SHELLS.has(program)) return null
  const flag = words.findIndex(({ text }) => /^(?:-[a-z]{0,3}c|-command|\/c)$/i.test(text))
  if (flag < 0) {
    const hasScript = words.slice(1).some(({ text }) => !text.startsWith('-'))
    return hasScript ? null : (redirections.find(({ operator }) => operator.startsWith('<<'))?.target.text ?? null)
  }
  const rest = words.slice(flag + 1)
  const takesRest = rest.length > 1 && /^(?:cmd|pwsh|powershell)$/.test(program)
  const script = takesRest ? typed(rest) : (rest[0]?.text ?? '')
  // In cmd, a single `&` only parts two commands.
  return program === 'cmd' ? script.replaceAll(' & ', ' ; ') : script
}

function addSimple(line: Line, statement: Statement, typedWords: Word[], scope: Scope, isConditional: boolean): void {
  const all = typedWords.map((word) => expanded(word, scope.variables))
  const words = all.slice(all.length - unwrap(textsOf(all)).length)
  const command: Command = {
    program: programName(words[0]?.text ?? ''),
    words,
    prefix: all.slice(0, all.length - words.length),
    redirections: statement.redirections.map((each) =>
      each.operator.includes('>') ? { ...each, target: expanded(each.target, scope.variables) } : each,
    ),
    folder: scope.folder,
    before: ';',
    next: statement.next,
    isConditional,
    isSubstituted: scope.isSubstituted,
  }
  const script = scope.depth < DEEPEST_SHELL ? scriptOf(command) : null
  if (script === null) {
    line.commands.push(command)
    if (command.program === '' || command.program === 'export')
      scope.variables = afterAssignments(scope.variables, all, isConditional)
    if (changesFolder(command.program)) move(scope, command)
    return
  }
  const { statements, isWhole } = parse(script)
  const from = line.commands.length
  line.isWhole &&= isWhole
  addGroup(line, statement, statements, { ...scope, isConditional, depth: scope.depth + 1 })
  for (const inner of line.commands.slice(from)) inner.prefix = [...command.prefix, ...inner.prefix]
}

/** What a group writes to a file is the output of all its commands, so that is a command of its own. */
function addGroup(line: Line, statement: Statement, statements: Statement[], scope: Scope): void {
  const { redirections, next } = statement
  const written = redirections.filter(({ operator }) => operator.includes('>'))
  if (written.length > 0)
    addSimple(line, { ...statement, redirections: written, next: '&&' }, [], scope, scope.isConditional)
  const from = line.commands.length
  addAll(line, statements, scope)
  const last = line.commands.at(-1)
  if (last && line.commands.length > from && last.next !== '&') last.next = next
}

function addAll(line: Line, statements: Statement[], scope: Scope): void {
  let blocks = 0
  let followsOr = false
  for (const statement of statements) {
    const { words, group, substitutions, redirections, next } = statement
    const start = words.findIndex((word) => !opensBlock(word))
    const keywords = start < 0 ? words : words.slice(0, start + 1)
    blocks += keywords.filter(({ raw }) => BLOCK_START.test(raw)).length
    if (BLOCK_END.test(words[0]?.raw ?? '')) blocks--
    const isConditional = scope.isConditional || blocks > 0 || followsOr
    for (const inner of substitutions) addAll(line, inner, { ...scope, isConditional, isSubstituted: true })
    const rest = start < 0 ? [] : words.slice(start)
    const isSyntax = BLOCK_START.test(rest[0]?.raw ?? '') || BLOCK_END.test(rest[0]?.raw ?? '')
    const simple = isSyntax || rest[0]?.raw.endsWith('()') ? [] : rest
    if (simple.length > 0 || (!group && redirections.length > 0))
      addSimple(line, statement, simple, scope, isConditional)
    if (group) {
      // Braces after words are a function's body, or a block that PowerShell may run.
      const inner = { ...scope, isConditional: isConditional || rest.length > 0 }
      addGroup(line, statement, group.statements, inner)
      if (!group.isSubshell && !inner.isConditional) scope.folder = inner.folder
    }
    followsOr = next === '||' || (followsOr && next === '|')
  }
}

function read(text: string): Line {
  const { statements, isWhole } = parse(text)
  const line: Line = { commands: [], isWhole }
  const folder = { path: '', known: true }
  addAll(line, statements, {
    folder,
    pushed: [],
    variables: AT_START,
    isConditional: false,
    isSubstituted: false,
    depth: 0,
  })
  let before: Operator = ';'
  let inSubstitution: Operator = ';'
  for (const command of line.commands) {
    command.before = command.isSubstituted ? inSubstitution : before
    if (command.isSubstituted) inSubstitution = command.next
    else before = command.next
  }
  return line
}

const CACHED_LINES = 500
const CACHED_CHARACTERS = 200_000

/** Remembers recent answers, since agents repeat their lines and several folds ask about each. */
export function remembering<Answer extends object>(answer: (line: string) => Answer): (line: string) => Answer {
  const recent = new LRUCache<string, Answer>({
    max: CACHED_LINES,
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_answer, line) => Math.min(line.length + 1, CACHED_CHARACTERS),
    memoMethod: (line) => answer(line),
  })
  return (line) => recent.memo(line)
}

export const readLine = remembering(read)

export const isCompound = (line: string): boolean => readLine(line).commands.length > 1
