// Cuts a message into sentences.
import { withoutInjected } from '../../injected'
import { pastedLines } from './pasted'

export interface Sentence {
  text: string
  pasted: boolean
  /** For an item of a list, the line that introduces it. Under a heading, that heading. */
  lead: string | null
  heading: boolean
  /** The line on which it begins, from 0. */
  line: number
  listed: boolean
  /** The number of the list item that it is part of. */
  item: number | null
}

const LONGEST_MESSAGE = 40_000
const LONGEST_LINE = 4000
const BULLET = /^\s*(?:[-*•·]\s+(?:\[[ x]\]\s+)?|[Qq]?\d{1,2}[.):]\s+|\d{1,2}[、）]\s*)/
const HEADING = /^\s{0,4}#{1,6}\s+/
const BOLD_LINE = /^\s*\*\*[^*]{1,60}\*\*\s*$/
const BREAK =
  /(?<=[.!?][)"”'*_]{0,2})(?<!\b(?:e\.g|i\.e|etc|vs|cf|esp|incl|approx|[A-Z]|\d)\.|\.\.\.| \.)\s+|(?<=[a-z] \d{1,4}\.)\s+(?=[A-Z])|(?<=\b[A-Z]{2,9}\.)\s+|(?<=[。！？])(?![。！？”）])/

export function splitSentences(line: string): string[] {
  return line
    .slice(0, LONGEST_LINE)
    .split(BREAK)
    .map((sentence) => sentence.trim())
    .filter(Boolean)
}

const indentOf = (line: string): number => line.search(/\S|$/)

/** Editors and terminals wrap prose: a long line with no closing mark goes on in a line that starts in lower case. */
const runsOn = (line: string, next: string): boolean =>
  line.length >= 60 &&
  /[\w,;`)à-ÿ]/.test(line.trimEnd().slice(-1)) &&
  (/^\s*[a-z]|^ {2,4}\S/.test(next) || (BULLET.test(line) && indentOf(next) > indentOf(line) && /\S/.test(next))) &&
  !HEADING.test(next) &&
  !BULLET.test(next) &&
  !/^\s*(?:don'?t|do not|never|always|no|also|please)\b/.test(next)

const LONGEST_QUOTATION = 400
const opensQuotation = (text: string): boolean =>
  text.lastIndexOf('“') > text.lastIndexOf('”') || (/(?:^|\s)"\S[^"]*$/.test(text) && text.split('"').length % 2 === 0)

/** A quotation stays in one piece, or its later sentences would pass for the person's. */
function joinQuoted(parts: string[]): string[] {
  if (!parts.some((part) => /["“”]/.test(part))) return parts
  const joined: string[] = []
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at] ?? ''
    const more = opensQuotation(part) ? parts.slice(at + 1, at + 8).findIndex((each) => /["”]/.test(each)) + 1 : 0
    const whole = parts.slice(at, at + more + 1).join(' ')
    const fits = whole.length <= LONGEST_QUOTATION
    const goesOn = /["”]$/.test(joined.at(-1) ?? '') && /^(?:on|in|at|to|for|with|when|which|is)\b/.test(part)
    joined.push(`${goesOn ? `${joined.pop()} ` : ''}${fits ? whole : part}`)
    if (fits) at += more
  }
  return joined
}

export function sentencesOf(message: string): Sentence[] {
  const lines = withoutInjected(message.slice(0, LONGEST_MESSAGE))
    .split(/\r?\n/)
    .map((line) => line.slice(0, LONGEST_LINE))
  const pastes = pastedLines(lines)
  const sentences: Sentence[] = []
  let lead: string | null = null
  let section: string | null = null
  for (let at = 0; at < lines.length; at++) {
    let line = lines[at] ?? ''
    if (line.trim() === '') continue
    const [pasted, last, start] = [pastes[at] ?? false, sentences.at(-1), at]
    if (pasted && last?.pasted) last.text += `\n${line}`
    else if (pasted)
      sentences.push({ text: line, pasted, lead: null, heading: false, line: at, listed: false, item: null })
    if (pasted) continue
    while (!pastes[at + 1] && runsOn(line, lines[at + 1] ?? '')) line += ` ${lines[++at]?.trim()}`
    const listed = BULLET.test(line)
    const heading = HEADING.test(line) || BOLD_LINE.test(line)
    if (heading) section = null
    const parts = joinQuoted(splitSentences(line.replace(BULLET, '').replace(HEADING, '')))
    const item = listed ? Number(/^\s*[Qq]?(\d+)/.exec(line)?.[1]) || null : null
    for (const text of parts)
      sentences.push({ text, pasted, lead: (listed ? lead : null) ?? section, heading, line: start, listed, item })
    if (heading) section = parts.at(-1) ?? null
    if (!listed) lead = /[:：]\**$/.test(line.trimEnd()) ? (parts.at(-1) ?? null) : null
  }
  return sentences
}

/** A plan, review or report: most of its sentences describe, and the person may not have written them. */
export const isDocument = (message: string): boolean =>
  message.length > 2000 || (message.length > 600 && /^\s*#{1,4} \S/m.test(message.replaceAll('\n\n', '\n')))

/** Long, formal and addressed to nobody, as a review bot's comment is. */
export const isImpersonal = (message: string): boolean =>
  message.length > 250 && /^[A-Z]/.test(message) && !/\b(?:i|we|you|me|my|our|let'?s|please)\b/i.test(message)

/** The parts of a sentence that can each hold a rule. */
export const clausesOf = (sentence: string): string[] =>
  sentence
    .split(
      /[,;:](?:\s|$)|[，；：—]|(?<!\w)\(|\s[-–]+>?\s|\.{3}|\s(?=(?:but|and|so|then)\s)|\s(?:though|because)\s|但是|而且|并且|所以/i,
    )
    .map((clause) => clause.trim())
    .filter(Boolean)
