import type { Note } from '../../shared/note'
import { findSecrets } from './find'
import { type Found, MASK } from './found'

export type MaskedSecret = Note['masked'][number]

/** The shortest text that can hold a secret and what marks it as one. */
const SHORTEST_TEXT = 6
/** A mask can take away a quote, and so change how the text around it reads. */
const MOST_PASSES = 4

export function distinctSecrets(masked: MaskedSecret[]): MaskedSecret[] {
  return [...new Map(masked.map((secret) => [`${secret.kind} ${secret.hint}`, secret])).values()]
}

/** Puts what `cover` gives in the place of each secret. A text with none comes back itself. */
export function replaceSecrets(text: string, cover: (secret: string, found: Found) => string): string {
  if (text.length < SHORTEST_TEXT) return text
  let [result, from] = ['', 0]
  for (const found of findSecrets(text)) {
    result += text.slice(from, found.start) + cover(text.slice(found.start, found.end), found)
    from = found.end
  }
  return from === 0 ? text : result + text.slice(from)
}

export const secretsIn = (text: string): string[] => findSecrets(text).map(({ start, end }) => text.slice(start, end))

/** Adds what it masks to `masked`. */
export function maskInto(masked: MaskedSecret[], original: string, passes = MOST_PASSES): string {
  const text = replaceSecrets(original, (secret, { kind, prefixed }) => {
    masked.push({ kind, hint: prefixed ? `${secret.slice(0, 4)}…` : '…' })
    return MASK
  })
  return text === original || passes === 1 ? text : maskInto(masked, text, passes - 1)
}

export function maskSecrets(original: string): { text: string; masked: MaskedSecret[] } {
  const masked: MaskedSecret[] = []
  const text = maskInto(masked, original)
  return { text, masked: distinctSecrets(masked) }
}

/** How far back the name of a secret can stand. */
const NAME_REACH = 300
const REST_OF_SECRET = /^\S*(?:\s+[A-Za-z0-9+/=]{16,})*/

/** Adds a piece of a stream to masked text. A secret can arrive in several. */
export function appendMasked(text: string, piece: string): string {
  const added = text.endsWith(MASK) ? piece.replace(REST_OF_SECRET, '') : piece
  return text.slice(0, -NAME_REACH) + maskInto([], text.slice(-NAME_REACH) + added)
}
