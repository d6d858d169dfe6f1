import type { Found } from './found'
import { secretsInInsert } from './inserts'
import { namedSecret, secretsInTables } from './named'
import { PLACES, placedSecret } from './placed'
import { shapedSecrets } from './shapes'

const NAME_PARTS = 'pass|pwd|pw\\b|_pat\\b|secret|token|key|cred|auth|密码|口令|[密秘]钥|令牌'
const INSERT = 'insert into'
const TABLE_RULER = '---'
const CUES = [...new Set(PLACES.flatMap(({ cues }) => cues))]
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
    if (secret) found.push(secret)
    hasName ||= !places
    // A cue can hold a name, as `sshpass` does.
    CUE.lastIndex = Math.max(places ? cue.index + 1 : CUE.lastIndex, secret?.end ?? 0)
  }
  const all = hasName && text.includes(TABLE_RULER) ? found.concat(secretsInTables(text)) : found
  return all.length < 2 ? all : joined(all)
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
