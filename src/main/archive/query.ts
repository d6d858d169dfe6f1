// What the person types is text. Only its words reach the index, each in quotes.
import type { Speaker } from '../../shared/archive'
import { speakerOf, VOICES } from './passages'
import { isUnspaced, wordsOf } from './words'

/** Words that have to stand together: a phrase in quotes, a path, an identifier. */
export interface Term {
  words: string[]
  /** Its last word may go on. */
  isOpen: boolean
  isQuoted: boolean
}

const MOST_TERMS = 40
const MOST_WORDS = 60
/** Nearly everything has a word that starts with a given letter. */
const SHORTEST_START = 2
const NEAR_WORDS = 25
const PIECE = /["“”]([^"“”]*)(["“”]?)|[^\s"“”]+/g
const ENDING = /(?<=^[a-z]{4,})(?:ing|ed|es|s|e)$/

export function termsOf(typed: string, typing = false): Term[] {
  const terms = [...typed.matchAll(PIECE)].map(({ 0: piece, 1: quoted, index }): Term => {
    const words = wordsOf(piece).slice(0, MOST_WORDS)
    const last = words.at(-1) ?? ''
    const isUnfinished = typing && index + piece.length === typed.length && /[\p{L}\p{N}]$/u.test(piece)
    return { words, isOpen: isUnfinished && !isUnspaced(last), isQuoted: quoted !== undefined }
  })
  const isTooShort = ({ words, isOpen }: Term): boolean => isOpen && (words.at(-1) ?? '').length < SHORTEST_START
  return terms
    .flatMap((term) => {
      if (!isTooShort(term)) return term
      // One letter of a next word must not take away what the words before it have found.
      const isAlone = terms.length === 1 && term.words.length === 1
      return { ...term, words: isAlone ? term.words : term.words.slice(0, -1), isOpen: false }
    })
    .filter(({ words }) => words.length > 0)
    .slice(0, MOST_TERMS)
}

/** For when nothing holds the words as typed: other endings, and a Chinese or Japanese sentence word by word. */
export function loosened(terms: Term[]): Term[] {
  return terms.flatMap((term) => {
    const [word = ''] = term.words
    if (term.isQuoted) return term
    if (term.words.length === 1 && /^[a-z]{4,}$/.test(word))
      return { ...term, words: [word.replace(ENDING, '')], isOpen: true }
    if (term.words.length < 3 || !term.words.some(isUnspaced)) return term
    const text = term.words.map((each) => (isUnspaced(each) ? each : ` ${each} `)).join('')
    return termsOf(
      [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(text)].map((each) => each.segment).join(' '),
    )
  })
}

/** All the terms as one phrase. */
export const joined = (terms: Term[]): Term => ({
  words: terms.flatMap(({ words }) => words),
  isOpen: terms.at(-1)?.isOpen ?? false,
  isQuoted: true,
})

const phrase = ({ words, isOpen }: Term): string => `"${words.join(' ')}"${isOpen ? '*' : ''}`

/** The index's queries. */
export function expressionsOf(terms: Term[], speaker?: Speaker): { together: string[]; each: string[]; any: string } {
  const columns = VOICES.filter((voice) => !speaker || speakerOf(voice) === speaker)
  const within = (expression: string): string => (speaker ? `{${columns.join(' ')}}: (${expression})` : expression)
  const phrases = terms.map(phrase)
  const apart = terms.length > 1 ? [`NEAR(${phrases.join(' ')}, ${NEAR_WORDS + terms.length})`] : []
  return {
    /** Closest first. */
    together: [phrase(joined(terms)), ...apart].map(within),
    each: phrases.map(within),
    any: within(phrases.join(' OR ')),
  }
}
