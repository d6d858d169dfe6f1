// Whether some text holds a fact. Names must be there as they are; prose may be reworded.
import type { Fact } from '../../../shared/facts'
import type { Passages } from './passages'
import { ruleClauses } from './rules'
import { keyTermsOf, languageOf, portableTermsOf } from './terms'

/**
 * `partly`: enough is there for a loose paraphrase. `absent`: a word or two is there, and `gone`: not one.
 * `unknown`: there is nothing to compare.
 */
export type Match = 'found' | 'partly' | 'unknown' | 'absent' | 'gone'

const FOUND = 0.6
const PARTLY = 0.4
const ERROR_FOUND = 0.75
/** A test's name that is cut short with dots must keep this many words. */
const SHORTEST_NAME = 4
const WORST_FIRST: Match[] = ['gone', 'absent', 'unknown', 'partly', 'found']

/** Something in a passage that forbids or preserves, as any restatement of a ban must. */
const NEGATION =
  /\b(?:no|not|never|none|nor|without|avoid\w*|keep\w*|kept|leave|left|stay\w*|remain\w*|preserv\w+|un(?:changed|touched|modified)|stable|intact|frozen|forb[io]d\w*|ban\w*|prohibit\w*|disallow\w*|reject\w*|refus\w+|against|instead|rather|only|stop\w*|skip\w*|off[- ]limits|out of scope|ruled out|exclud\w+|dont|cannot)\b|n['’]t\b|[不别勿禁无免]|保持/i
const negates = (passage: string): boolean => NEGATION.test(passage)

export const baseName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path
export const isMissing = (match: Match): boolean => match === 'absent' || match === 'gone'

function matchProse(text: string, held: Passages, accepts?: (passage: string) => boolean): Match {
  const terms = keyTermsOf(text)
  if (terms.length > 0 && held.share(terms, accepts) >= FOUND) return 'found'
  const isTranslated =
    languageOf(text) !== held.language() && !(languageOf(text) === 'english' && held.language() === 'other')
  const compared = isTranslated ? portableTermsOf(text) : terms
  if (compared.length === 0) return 'unknown'
  const share = held.share(compared, accepts)
  // Few words come through a translation, so any of them is a sign, and none of them proves little.
  if (isTranslated) return share >= 0.5 ? 'found' : share > 0 ? 'partly' : 'absent'
  return share >= PARTLY ? 'partly' : held.share(compared) > 0 ? 'absent' : 'gone'
}

/** Every rule in a sentence has to survive, but not the reasons given around them. */
function matchRule(text: string, held: Passages): Match {
  const clauses = ruleClauses(text).filter((clause) => keyTermsOf(clause.text).length > 0)
  const matches = clauses.map((clause) => matchProse(clause.text, held, clause.forbids ? negates : undefined))
  return WORST_FIRST.find((each) => matches.includes(each)) ?? matchProse(text, held)
}

/** A test is known by its own name, without file or suite. A subtest is found again by running its parent. */
function testName(name: string): string {
  const own = name.split(/ > | › |::/).at(-1) ?? name
  if (/\s/.test(own.replace(/ ?[[(].*$/, ''))) return own
  return (
    own
      .replace(/ ?[[(/].*$/, '')
      .split(/[.#]/)
      .at(-1) || own
  )
}

/** A summary cuts a long name short, and says so with dots. */
function matchTest(name: string, held: Passages): Match {
  const own = testName(name)
  if (held.quotes(own)) return 'found'
  const words = own.split(' ')
  for (let length = SHORTEST_NAME; length < words.length; length++) {
    const start = words.slice(0, length).join(' ')
    if (!held.quotes(start)) break
    if (held.quotes(`${start}...`) || held.quotes(`${start}…`)) return 'found'
  }
  return 'absent'
}

function matchOutput(text: string, held: Passages): Match {
  const share = held.share(keyTermsOf(text))
  return share >= ERROR_FOUND ? 'found' : share >= FOUND ? 'partly' : 'absent'
}

export function matchFact({ kind, text, context }: Pick<Fact, 'kind' | 'text' | 'context'>, held: Passages): Match {
  if (kind === 'failing-test') return matchTest(text, held)
  if (text.length > 7 && held.quotes(text.replace(/[.!?。！？…]$/, ''))) return 'found'
  switch (kind) {
    case 'error':
    case 'check':
    case 'side-effect':
    case 'refused-command':
      return matchOutput(text, held)
    case 'rule':
      return matchRule(text, held)
    case 'plan':
      // A summary names a file without its folders.
      return matchProse(text.replace(/(?:[\w.-]{1,80}\/){1,20}(?=[\w-]+\.\w)/g, ''), held)
    case 'answer': {
      // A summary gives the decision in the terms of either, and a chosen option by its label alone.
      const matches = [text, text.split(': ', 1)[0] ?? '', context ?? ''].map((each) => matchProse(each, held))
      return matches.includes('found') || matches[0] === 'partly' ? 'found' : 'absent'
    }
    default:
      return matchProse(text, held)
  }
}
