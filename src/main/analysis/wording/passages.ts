// Text indexed by passage. Words scattered over a long summary must not add up to a fact.
import { memo } from './memo'
import { splitSentences } from './sentences'
import { languageOf, type TextLanguage, termsOf } from './terms'

const LONGEST_TEXT = 400_000
const LONGEST_PASSAGE = 400

/** Without case, spacing, or the quote marks and emphasis that summaries change. */
const flatten = memo((text) =>
  text
    .toLowerCase()
    .replace(/[`'"‘’“”*\\]/g, '')
    .replace(/\s{2,}|[\t\n\r]/g, ' '),
)

function passagesOf(line: string): string[] {
  if (line.length <= LONGEST_PASSAGE) return [line]
  const sentences = (line.match(/.{1,3000}(?:\s|$)|.{1,3000}/g) ?? []).flatMap(splitSentences)
  return sentences.map((sentence, at) => `${sentence} ${sentences[at + 1] ?? ''}`)
}

function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined
  return () => (made ??= make())
}

export interface Passages {
  language(): TextLanguage
  /** Whether the text stands there, other than as the start of a longer word. */
  quotes(text: string): boolean
  /** The largest share of the terms that stands in one accepted passage. */
  share(terms: string[], accepts?: (passage: string) => boolean): number
}

export function passagesIn(texts: string[]): Passages {
  const whole = texts.join('\n').slice(0, LONGEST_TEXT)
  const flat = once(() => flatten(whole))
  const passages = once(() => whole.split('\n').flatMap(passagesOf))
  const places = once(() => {
    const index = new Map<string, number[]>()
    passages().forEach((passage, at) => {
      for (const term of termsOf(passage)) {
        const found = index.get(term)
        if (!found) index.set(term, [at])
        else if (found.at(-1) !== at) found.push(at)
      }
    })
    return index
  })
  return {
    language: once(() => languageOf(whole)),
    quotes(text) {
      const [all, part] = [flat(), flatten(text).trim()]
      const runsOn = (at: number): boolean => /\w\w/.test(all.slice(at + part.length - 1, at + part.length + 1))
      let at = part ? all.indexOf(part) : -1
      while (at >= 0 && runsOn(at)) at = all.indexOf(part, at + part.length)
      return at >= 0
    },
    share(terms, accepts) {
      const counts = new Uint16Array(passages().length)
      for (const term of terms) for (const at of places().get(term) ?? []) counts[at] = (counts[at] ?? 0) + 1
      let best = 0
      for (let at = 0; at < counts.length; at++) {
        const count = counts[at] ?? 0
        if (count > best && (!accepts || accepts(passages()[at] ?? ''))) best = count
      }
      return best / Math.max(1, terms.length)
    },
  }
}
