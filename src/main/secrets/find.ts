import type { Found } from './found'
import { secretsInInsert } from './inserts'
import { namedSecret, secretsInTables } from './named'
import { OTHER_PASSWORD_NAMES, OTHER_TOKEN_NAMES } from './names'
import { nearbySecret, SIGN_IN_WORDS } from './nearby'
import { PLACES, placedSecret } from './placed'
import { shapedSecrets } from './shapes'
import { isNoWord } from './values'

const NAME_PARTS = `${OTHER_PASSWORD_NAMES}|${OTHER_TOKEN_NAMES}|pass|pwd|pw\\b|psk|phrase|salt|_pat\\b|secret|token|key|cred|auth`
/** At the start of a name that only a password has, or of a call that takes one. */
const LEADS_TO_PASSWORD = new RegExp(
  `${OTHER_PASSWORD_NAMES}|${SIGN_IN_WORDS.join('|')}|passw|passphrase|pw\\b|cred(?:ential)?s\\b|secret |auth(?:enticate)?\\(`,
  'iy',
)
const INSERT = 'insert into'
const TABLE_RULER = '---'
/** Each costs a pass over the text. */
const MOST_REPEATED = 50
const CUES = [...new Set([...SIGN_IN_WORDS, ...PLACES.flatMap(({ cues }) => cues)])]
const PLACES_BY_CUE = new Map(CUES.map((cue) => [cue, PLACES.filter(({ cues }) => cues.includes(cue))]))
/** One pass finds all that is worth a closer look. */
const CUE = new RegExp(`${CUES.map((cue) => cue.replace('(', '\\(')).join('|')}|${INSERT}|${NAME_PARTS}`, 'gi')

/** In order, and none overlaps another. */
export function findSecrets(text: string): Found[] {
  const found = shapedSecrets(text)
  let hasName = false
  CUE.lastIndex = 0
  for (let cue = CUE.exec(text); cue; cue = CUE.exec(text)) {
    const word = cue[0].toLowerCase()
    if (word === INSERT) found.push(...secretsInInsert(text, cue.index))
    const places = PLACES_BY_CUE.get(word)
    let secret = places ? null : namedSecret(text, cue.index, CUE.lastIndex)
    for (const place of places ?? []) secret ??= placedSecret(place, text, cue.index)
    LEADS_TO_PASSWORD.lastIndex = cue.index
    const nearby = !secret && LEADS_TO_PASSWORD.test(text) ? nearbySecret(text, CUE.lastIndex) : null
    if (secret) found.push(secret)
    if (nearby) found.push(nearby)
    hasName ||= !places
    // A cue can hold a name, as `sshpass` does.
    CUE.lastIndex = Math.max(places ? cue.index + 1 : CUE.lastIndex, secret?.end ?? 0)
  }
  const all = hasName && text.includes(TABLE_RULER) ? found.concat(secretsInTables(text)) : found
  return all.length === 0 ? all : joined(all.concat(repeats(text, all)))
}

/** A value that is named once is as secret where the text has it again. A plain word could be there by chance. */
function repeats(text: string, found: Found[]): Found[] {
  const byValue = new Map(found.map((secret) => [text.slice(secret.start, secret.end), secret]))
  const telling = [...byValue].filter(([value]) => value.length >= 8 && /[a-z]/i.test(value) && isNoWord(value))
  const again: Found[] = []
  for (const [value, secret] of telling.slice(0, MOST_REPEATED))
    for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length))
      again.push({ ...secret, start, end: start + value.length })
  return again
}

function joined(found: Found[]): Found[] {
  const apart: Found[] = []
  for (const secret of found.sort((one, other) => one.start - other.start)) {
    const last = apart.at(-1)
    if (last && secret.start <= last.end) last.end = Math.max(last.end, secret.end)
    else apart.push(secret)
  }
  return apart
}
