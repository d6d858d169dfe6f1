// Notes and prompts end up in agents' logs. Their markers tell them from the person's words, in any language.
import { LANDMARKS } from '../../shared/words/landmarks'
import type { OwnText } from './step'

export const MARK = 'carryover:'
export const CLOSING_MARKER = `<!-- ${MARK}end -->`

export const CODE_SPAN = /(?<!`)(`+)(?!`)[\s\S]*?(?<!`)\1(?!`)/g

const LONGEST_TITLE = 400
const OPENING =
  /(?:(?:<|&lt;)!--[\s>]{0,9})?carryover:(resume|handoff|reminder|write-note):([\w%.:~\s>-]{0,600}?)--(?:>|&gt;)/
const CLOSING = /carryover:end[\s>]{0,9}--(?:>|&gt;)/
const TYPES: OwnText['type'][] = ['resume', 'handoff', 'reminder', 'write-note']

export function openingMarker(type: OwnText['type'], taskId: string): string {
  const escapeUnit = (unit: string): string => `%${unit.charCodeAt(0).toString(16).padStart(4, '0')}`
  return `<!-- ${MARK}${type}:${taskId.replace(/[^\w.:~-]|-(?=-)/g, escapeUnit)} -->`
}

function readTaskId(written: string): string {
  return written
    .replace(/[\s>]/g, '')
    .replace(/%([0-9a-f]{4})/g, (_, unit: string) => String.fromCharCode(Number.parseInt(unit, 16)))
}

function headingPattern(landmark: keyof typeof LANDMARKS.en): string {
  return `#\\s{0,9}(?:${Object.values(LANDMARKS)
    .map((words) => words[landmark])
    .join('|')})`
}

export const TITLE = new RegExp(headingPattern('title'), 'g')
const PARTS = ['goal', 'earlier', 'constraints', 'changes'] as const
const TOKEN = new RegExp([CODE_SPAN.source, '[“”]', ...PARTS.map((part) => `(${headingPattern(part)})`)].join('|'), 'g')
/** A quote of several lines is fenced, and the fence names its author. */
const FENCED = /^`{3,}(user|plan|agent)\s([\s\S]*?)\s*`{3,}$/
/** All that stands between a question or a refused call and the person's words on it. */
const LEADS_TO_QUOTE = /^\s*(?:[(（][^()（）]*[)）])?[:：]\s*$/

const flatten = (text: string): string => text.replace(/\s+/g, ' ')

/** The words in curly quotes, without the code span that kept Markdown from acting on them. */
export function unfence(quoted: string): string {
  const fence = /^``+ /.exec(quoted)?.[0].length
  return fence ? quoted.slice(fence, -fence) : quoted
}

/** Before Changes, curly quotes hold the person's words and nothing else. */
function readQuotes(pasted: string): OwnText['quotes'] {
  const note = (/^\s*>/.test(pasted) ? pasted.replace(/^[ \t]*> ?/gm, '') : pasted).replaceAll('\r', '')
  const quotes: OwnText['quotes'] = []
  let part: (typeof PARTS)[number] | undefined
  let code = { text: '', end: 0 }
  let depth = 0
  let from = 0
  const add = (text: string, start: number, isPlan: boolean): void => {
    const context = part === 'constraints' && LEADS_TO_QUOTE.test(note.slice(code.end, start)) ? code.text : null
    if (part && part !== 'changes') quotes.push({ part, text, context, isPlan })
  }
  for (const match of note.matchAll(TOKEN)) {
    const { 0: token, 1: ticks, index } = match
    const [, author, block = ''] = FENCED.exec(token) ?? []
    if (token === '“' && depth++ === 0) from = index
    else if (token === '”' && depth > 0 && --depth === 0)
      add(unfence(flatten(note.slice(from + 1, index))), from, false)
    else if (depth > 0 || author === 'agent') continue
    else if (author) add(block.replace(/^ {2}/gm, ''), index, author === 'plan')
    else if (ticks) code = { text: flatten(token.slice(ticks.length, -ticks.length)).trim(), end: index + token.length }
    else part = PARTS.find((_, at) => match[at + 2]) ?? part
    if (part === 'changes') break
  }
  return quotes
}

function findStart(text: string, marker: number, type: OwnText['type']): number {
  const from = Math.max(0, marker - LONGEST_TITLE)
  const title = type === 'handoff' ? [...text.slice(from, marker).matchAll(TITLE)].at(-1) : undefined
  let start = title ? from + title.index : marker
  const quoting = /(?:^|\n)([ \t>]+)$/.exec(text.slice(Math.max(0, start - 20), start))
  start -= quoting?.[1]?.length ?? 0
  return start
}

/** Without its closing marker, the text ends with its last heading or list item, so that no typed word is lost. */
function findEnd(text: string, from: number): number {
  const tail = text.slice(from)
  const last = CLOSING.exec(tail) ?? [...tail.matchAll(/^[ \t>]*(?:- |#).*/gm)].at(-1)
  return from + (last ? last.index + last[0].length : 0)
}

interface Found {
  own: OwnText
  ownPart: string
  /** What the person typed before and after it. */
  rest: string
}

function findFirst(text: string): Found | null {
  const opening = OPENING.exec(text)
  const type = TYPES.find((known) => known === opening?.[1])
  if (!opening || !type) return null
  const body = opening.index + opening[0].length
  const start = findStart(text, opening.index, type)
  const end = findEnd(text, body)
  const quotes = type === 'handoff' ? readQuotes(text.slice(body, end)) : []
  return {
    own: { type, taskId: readTaskId(opening[2] ?? ''), quotes },
    ownPart: text.slice(start, end),
    rest: withoutWrapping(text.slice(0, start).trim(), text.slice(end).trim()),
  }
}

/** Drops a code fence or quotation marks that the person put around the pasted text. */
function withoutWrapping(before: string, after: string): string {
  const opener = /(?:```+\w{0,20}|"+|“)$/.exec(before.slice(-40))?.[0]
  const closer = /^(?:```+|"+|”)/.exec(after)?.[0]
  const parts = opener && closer ? [before.slice(0, -opener.length), after.slice(closer.length)] : [before, after]
  return parts
    .map((part) => part.trim())
    .filter(Boolean)
    .join('\n\n')
}

const MOST_TEXTS_IN_A_MESSAGE = 8

/** Finds what Carryover wrote in a message. Of several texts in one message, a handoff note says most. */
export function findOwnText(text: string): Found | null {
  if (!text.includes(MARK)) return null
  let found = findFirst(text)
  for (let count = 1; found && count < MOST_TEXTS_IN_A_MESSAGE; count++) {
    const next = findFirst(found.rest)
    if (!next) break
    const own = next.own.type === 'handoff' ? next.own : found.own
    found = { own, ownPart: `${found.ownPart}\n\n${next.ownPart}`, rest: next.rest }
  }
  return found
}
