// Quick 32-bit hashes, by which a state recognises a text without holding it.

/** V8 has a dozen kinds of string. Where all pass, `text.charCodeAt` is looked up anew for each character. */
const { charCodeAt } = String.prototype
const FNV_PRIME = 0x01000193

/** FNV-1a. */
export function digestOf(text: string): number {
  let sum = 0x811c9dc5
  for (let at = 0, { length } = text; at < length; at++) sum = Math.imul(sum ^ charCodeAt.call(text, at), FNV_PRIME)
  return sum
}

/** Over the length and every `stride`-th character from the end. Saved note edits hold such sums. */
export function sumOf(text: string, seed: number, stride = 1): number {
  const { length } = text
  let sum = Math.imul(seed ^ length, FNV_PRIME)
  for (let at = length - 1; at >= 0; at -= stride) sum = Math.imul(sum ^ charCodeAt.call(text, at), FNV_PRIME)
  return sum
}

/** Ignores white space, and so line ends. */
export function digestOfVisible(text: string): number {
  let sum = 0
  for (let at = 0, { length } = text; at < length; at++) {
    const code = charCodeAt.call(text, at)
    if (code > 32 && code !== 0xfeff) sum = Math.imul(sum ^ code, FNV_PRIME) + 1
  }
  return sum >>> 0
}
