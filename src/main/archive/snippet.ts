// Picks the passage that answers a query best, and the line of it to show.
import type { Mark } from '../../shared/archive'
import type { Passage, Voice } from './passages'
import { joined, type Term } from './query'
import { fold, GAP, isUnspaced } from './words'

const LENGTH = 200
const LEAD = 40
const MOST_MARKS = 200
const WORTH: Record<Voice, number> = { user: 0.3, assistant: 0.2, tool: 0.1, look: 0 }
const IS_GAP = new RegExp(`[${GAP}]`)

export interface Snippet {
  snippet: string
  marks: Mark[]
}

/** Whether a word, or a part of an identifier, can start or end at this place. */
function isEdge(text: string, plain: string, at: number): boolean {
  const sides = [plain[at - 1] ?? ' ', plain[at] ?? ' ']
  if (sides.some((each) => IS_GAP.test(each) || isUnspaced(each) || !each.isWellFormed())) return true
  return /^(?:[a-z\d][A-Z]|[A-Z]{2}[a-z])/.test(text.slice(at - 1, at + 2))
}

const oneLine = (text: string): string =>
  text
    .normalize('NFC')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()

export class Matcher {
  private readonly patterns: { pattern: RegExp; isOpen: boolean }[]

  constructor(private readonly terms: Term[]) {
    // Words hold nothing that a pattern would read as syntax.
    const all = terms.length > 1 ? [...terms, joined(terms)] : terms
    this.patterns = all.map(({ words, isOpen }) => ({ pattern: new RegExp(words.join(`[${GAP}]*`), 'g'), isOpen }))
  }

  holdsAll(text: string): boolean {
    return this.find(text, 1).every((marks, index) => marks.length > 0 || index === this.terms.length)
  }

  /** The one with the most terms, and of those the person's own words first. */
  best(passages: Passage[]): Passage | null {
    let best: { passage: Passage; terms: number } | null = null
    for (const passage of passages) {
      const terms = this.find(passage.text.normalize('NFC'), 1).filter(({ length }) => length > 0).length
      if (terms > 0 && terms + WORTH[passage.voice] > (best ? best.terms + WORTH[best.passage.voice] : 0))
        best = { passage, terms }
    }
    return best?.passage ?? null
  }

  snippet(whole: string): Snippet {
    const text = oneLine(whole)
    const found = this.find(text, MOST_MARKS)
    const termsFrom = (from: number): number =>
      found.filter((marks) => marks.some(([start, end]) => start >= from && end <= from + LENGTH - LEAD)).length
    const starts = found.flatMap((marks) => marks.map(([start]) => ({ start, terms: termsFrom(start) })))
    const [{ start } = { start: 0 }] = starts.sort((one, other) => other.terms - one.terms || one.start - other.start)
    const early = Math.max(0, Math.min(start - LEAD, text.length - LENGTH))
    const space = text.indexOf(' ', early)
    const from = early > 0 && space >= 0 && space < start ? space + 1 : early
    const to = Math.min(text.length, from + LENGTH)
    const lead = from > 0 ? '…' : ''
    const marks: Mark[] = []
    for (const mark of found.flat().sort(([one], [other]) => one - other)) {
      const [first, end] = [Math.max(mark[0], from) - from + lead.length, Math.min(mark[1], to) - from + lead.length]
      const last = marks.at(-1)
      if (first >= end) continue
      if (last && first <= last[1]) last[1] = Math.max(last[1], end)
      else marks.push([first, end])
    }
    // Half of a pair of surrogates becomes a space, which keeps the marks in place.
    const shown = text.slice(from, to).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, ' ')
    return { snippet: `${lead}${shown}${to < text.length ? '…' : ''}`.toWellFormed(), marks }
  }

  /** For each term, and then for all as one phrase, where it stands. */
  private find(text: string, most: number): Mark[][] {
    const plain = fold(text)
    return this.patterns.map(({ pattern, isOpen }) => {
      const marks: Mark[] = []
      pattern.lastIndex = 0
      for (let match = pattern.exec(plain); match && marks.length < most; match = pattern.exec(plain)) {
        const end = pattern.lastIndex
        if (isEdge(text, plain, match.index) && (isOpen || isEdge(text, plain, end))) marks.push([match.index, end])
        else pattern.lastIndex = match.index + 1
      }
      return marks
    })
  }
}
