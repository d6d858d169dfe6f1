// The size of a change, and the symbols that it touches. Pure.
import { diffArrays } from 'diff'
import type { Change } from '../../shared/work'
import type { Content } from './contents'

export type Measure = Pick<Change, 'added' | 'removed' | 'symbols'>

export const NOT_MEASURED: Measure = { added: null, removed: null, symbols: [] }

const MOST_SYMBOLS = 8
const MOST_MOVED_LINES = 400
const LONGEST_DECLARATION = 300
const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|kts?|scala|cs|swift|php|c|cc|cpp|h|hpp|dart|exs?|lua|sh|zig)$/
const MODIFIERS =
  /^(?:(?:export|default|declare|pub(?:\([a-z]+\))?|public|private|protected|internal|static|final|abstract|sealed|partial|override|virtual|async|unsafe|open|data|suspend|local|get|set) +)+/
const NAME = '([\\p{L}_$][\\p{L}\\p{N}_$]*)'
const KEYWORD = new RegExp(
  `^(?:function\\*?|def|defp|fn|fun|func(?: \\([^)]*\\))?|class|struct|enum|interface|trait|impl|module|record) +(?:self\\.)?${NAME}`,
  'u',
)
const TOP_LEVEL = new RegExp(`^(?:const|let|var|type) +${NAME}`, 'u')
const METHOD = new RegExp(`^(?:[\\w:<>,.?*&[\\]]+ +){0,3}[*&]?(?:\\w+::)?${NAME} ?\\(`, 'u')
const STATEMENT =
  /^(?:if|else|for|foreach|while|switch|catch|return|await|new|throw|with|using|match|go|defer|select|func|function|try|case|when|lock)\b/

/** The indexes of the lines on each side that the other lacks. */
function differingLines(before: string[], after: string[]): [number[], number[]] {
  // Lines found on one side only need no search, which keeps a rewrite as cheap as a small edit.
  const sharedWith = (lines: string[], others: Set<string>): number[] =>
    [...lines.keys()].filter((at) => others.has(lines[at] ?? ''))
  const [left, right] = [sharedWith(before, new Set(after)), sharedWith(after, new Set(before))]
  const parts = diffArrays(
    left.map((at) => before[at]),
    right.map((at) => after[at]),
    { maxEditLength: MOST_MOVED_LINES },
  )
  const [keptLeft, keptRight] = [new Set(left), new Set(right)]
  let [inLeft, inRight] = [0, 0]
  for (const { added, removed, count } of parts ?? []) {
    if (removed) for (const at of left.slice(inLeft, inLeft + count)) keptLeft.delete(at)
    if (added) for (const at of right.slice(inRight, inRight + count)) keptRight.delete(at)
    if (!added) inLeft += count
    if (!removed) inRight += count
  }
  return [[...before.keys()].filter((at) => !keptLeft.has(at)), [...after.keys()].filter((at) => !keptRight.has(at))]
}

/** The same, sparing the search the lines that both sides begin and end with. */
function changedLines(before: string[], after: string[]): [number[], number[]] {
  const shorter = Math.min(before.length, after.length)
  let [start, end] = [0, 0]
  while (start < shorter && before[start] === after[start]) start++
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++
  const [removed, added] = differingLines(
    before.slice(start, before.length - end),
    after.slice(start, after.length - end),
  )
  return [removed.map((at) => at + start), added.map((at) => at + start)]
}

function declaredName(line: string, nextLine: string, indent: number): string | undefined {
  if (line.length > LONGEST_DECLARATION) return undefined
  const code = line.trim().replace(MODIFIERS, '')
  const named = KEYWORD.exec(code) ?? (indent === 0 ? TOP_LEVEL.exec(code) : null)
  if (named) return named[1]
  const opensBody = (/\)[^()]*\{$/.test(code) || nextLine.trim() === '{') && !/=>|["'`]|\bfunc(?:tion)?\b/.test(code)
  return opensBody && !STATEMENT.test(code) ? METHOD.exec(code)?.[1] : undefined
}

/** The innermost declaration around each of the given lines, going by indentation. */
function symbolsAt(lines: string[], changed: number[]): string[] {
  const wanted = new Set(changed)
  const found = new Set<string>()
  const open: { name: string; indent: number }[] = []
  for (let at = 0; at <= (changed.at(-1) ?? -1) && found.size < MOST_SYMBOLS; at++) {
    const line = lines[at] ?? ''
    const indent = line.search(/\S/)
    if (indent < 0) continue
    const continues = '{})]'.includes(line.charAt(indent))
    while ((open.at(-1)?.indent ?? -1) >= indent + Number(continues)) open.pop()
    const name = declaredName(line, lines[at + 1] ?? '', indent)
    if (name) open.push({ name, indent })
    const around = open.at(-1)
    if (around && wanted.has(at) && !continues) found.add(around.name)
  }
  return [...found]
}

// As for git, a last line differs from the same line with a line end.
const splitLines = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? []

export function measure(path: string, from: Content | null, to: Content | null): Measure {
  if (from?.text === null || to?.text === null) return NOT_MEASURED
  const [before, after] = [splitLines(from?.text ?? ''), splitLines(to?.text ?? '')]
  const [removed, added] = changedLines(before, after)
  const symbols = SOURCE_FILE.test(path) ? [...symbolsAt(after, added), ...symbolsAt(before, removed)] : []
  return { added: added.length, removed: removed.length, symbols: [...new Set(symbols)].slice(0, MOST_SYMBOLS) }
}
