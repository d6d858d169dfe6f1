// Where text is cut into words: the same way for the index, for a query and for a snippet's marks.
import { type Passage, VOICES } from './passages'

/** Scripts in which spaces do not show where a word ends. Each character is indexed, and a word is a phrase of them. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u
const NOT_ASCII = /[^\0-\x7f]/gu
const WORD_PART = /[\p{L}\p{N}\p{M}]/u
const COMPOUND = /\b[A-Za-z\d]{0,40}(?:[a-z\d][A-Z]|[A-Z]{2}[a-z]{2})[A-Za-z\d]{0,40}/g
const HUMP = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g
/** A word that no query holds, so that a phrase cannot run on into the next passage. */
const BETWEEN = ' ¶ '

/** After `fold`, a word is any run of characters that are not these. */
export const GAP = '\\0-/:-`{-\\x7f'
const GAPS = new RegExp(`[${GAP}]+`)

function foldAnew(character: string): { plain: string; indexed: string } {
  const blank = ' '.repeat(character.length)
  if (!WORD_PART.test(character) || /\p{Variation_Selector}/u.test(character)) return { plain: blank, indexed: blank }
  const bare = character.normalize('NFKD').replace(/[\u0300-\u036f]/g, '')
  const lower = bare.normalize('NFC').toLowerCase().replace('ς', 'σ')
  const plain = lower.length === character.length ? lower : character.toLowerCase()
  return { plain, indexed: UNSPACED.test(plain) ? ` ${plain} ` : plain }
}

const known = new Map<string, ReturnType<typeof foldAnew>>()

function folded(character: string): ReturnType<typeof foldAnew> {
  const found = known.get(character) ?? foldAnew(character)
  known.set(character, found)
  return found
}

/** Without case, accents or width, and of the same length, so that a place in it is a place in the text. */
export const fold = (text: string): string => text.replace(NOT_ASCII, (each) => folded(each).plain).toLowerCase()

export const isUnspaced = (character: string): boolean => UNSPACED.test(character)

/** SQLite's `ascii` tokenizer does the rest: it lowers ASCII, and cuts at the ASCII that is no letter or digit. */
const spaced = (text: string): string => text.normalize('NFC').replace(NOT_ASCII, (each) => folded(each).indexed)

export const wordsOf = (text: string): string[] => spaced(text).toLowerCase().split(GAPS).filter(Boolean)

/** A text for each of the index's columns. `parseHeader` is there whole, and once more as `parse Header`. */
export function indexedText(passages: Passage[]): string[] {
  return VOICES.map((voice) => {
    const text = passages.flatMap((passage) => (passage.voice === voice ? spaced(passage.text) : [])).join(BETWEEN)
    const parts = [...new Set(text.match(COMPOUND))].map((compound) => compound.replace(HUMP, ' '))
    return parts.length > 0 ? [text, ...parts].join(BETWEEN) : text
  })
}
