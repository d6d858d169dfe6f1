import { fieldsOf } from './fields'
import { LIMITS } from './limits'

const SPACE = 0x20
const QUOTE = 0x22
const BACKSLASH = 0x5c
const opens = (code: number): boolean => code === 0x7b || code === 0x5b
const closes = (code: number): boolean => code === 0x7d || code === 0x5d

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let slashes = 0
    while (text.charCodeAt(end - 1 - slashes) === BACKSLASH) slashes++
    if (slashes % 2 === 0) return end
  }
  return text.length
}

/** Calls `visit` at each bracket outside a string, with the depth after it, until it returns true. */
function someBracket(text: string, visit: (index: number, depth: number) => boolean): boolean {
  let depth = 0
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    if (code === QUOTE) index = endOfString(text, index)
    else if (opens(code) ? visit(index, ++depth) : closes(code) && visit(index, --depth)) return true
  }
  return false
}

const LONG_STRING = 300

/** Empties the long strings of the value that starts at `from`. A string's end is found sooner than it is parsed. */
export function withoutLongStrings(text: string, from: number): string {
  let kept = ''
  let keptTo = 0
  for (let index = from, depth = 0; index === from || (depth > 0 && index < text.length); index++) {
    const code = text.charCodeAt(index)
    if (code !== QUOTE) depth += Number(opens(code)) - Number(closes(code))
    else {
      const start = index + 1
      index = endOfString(text, index)
      if (index - start < LONG_STRING) continue
      kept += text.slice(keptTo, start)
      keptTo = index
    }
  }
  return kept + text.slice(keptTo)
}

/** Below this length, any JSON parses in little time and memory. */
const SHAPE_CHECK_FROM = 256 * 1024

/** What makes a text too costly to parse, if anything. */
export function excessOf(text: string): string | null {
  if (text.length <= SHAPE_CHECK_FROM) return null
  let brackets = 0
  const hasTooMany = (): boolean => brackets > 2 * LIMITS.objects
  const exceeds = someBracket(text, (_, depth) => {
    brackets++
    return depth > LIMITS.nesting || hasTooMany()
  })
  if (!exceeds) return null
  return hasTooMany() ? `made of over ${LIMITS.objects} objects` : `nested deeper than ${LIMITS.nesting} levels`
}

/** Undefined for anything that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return excessOf(text) ? undefined : JSON.parse(text)
  } catch {
    return undefined
  }
}

/** The values of a text that holds several with nothing between them, and then whatever is left. */
export function splitValues(text: string): string[] {
  const pieces: string[] = []
  let start = 0
  someBracket(text, (index, depth) => {
    if (depth === 0) pieces.push(text.slice(start, index + 1))
    if (depth === 0) start = index + 1
    return depth < 0
  })
  return start < text.length ? [...pieces, text.slice(start)] : pieces
}

/** Someone who repairs a list by deleting its last element tends to leave the comma. */
export function withoutTrailingCommas(text: string): string {
  const kept: string[] = []
  let start = 0
  someBracket(text, (index) => {
    let before = index - 1
    while (text.charCodeAt(before) <= SPACE) before--
    if (text[before] !== ',' || !closes(text.charCodeAt(index))) return false
    kept.push(text.slice(start, before))
    start = index
    return false
  })
  return kept.join('') + text.slice(start)
}

/** Closes a JSON text that was cut off, after the last whole element of its outermost open list. */
export function salvageJson(text: string): unknown {
  const open: { bracket: string; lastChildEnd: number }[] = []
  someBracket(text, (index) => {
    if (opens(text.charCodeAt(index))) open.push({ bracket: text.charAt(index), lastChildEnd: index + 1 })
    else open.pop()
    const parent = open.at(-1)
    if (parent && closes(text.charCodeAt(index))) parent.lastChildEnd = index + 1
    return false
  })
  const list = open.findIndex(({ bracket }) => bracket === '[')
  // With no list open, the cut is in a later field of the top object, and the lists before it are whole.
  const kept = open.slice(0, Math.max(list, 0) + 1)
  const closers = kept.map(({ bracket }) => (bracket === '[' ? ']' : '}')).reverse()
  return parseJson(text.slice(0, kept.at(-1)?.lastChildEnd) + closers.join(''))
}

/** The whole object that ends a line whose start was torn off by a crash, if there is one. */
export function trailingObject(line: string): unknown {
  let depth = 0
  let inString = false
  for (let index = line.trimEnd().length - 1; index > 0; index--) {
    const code = line.charCodeAt(index)
    if (code === QUOTE) {
      let slashes = 0
      while (line.charCodeAt(index - 1 - slashes) === BACKSLASH) slashes++
      if (slashes % 2 === 0) inString = !inString
    } else if (!inString && closes(code)) depth++
    else if (!inString && opens(code)) depth--
    if (depth > 0) continue
    const value = parseJson(line.slice(index))
    // After a colon, comma or bracket it may be a part of the torn record. Parts seldom have both a type and a time.
    const mayBePart = /[:,[]\s*$/.test(line.slice(Math.max(0, index - 4), index))
    const { type, timestamp, time } = fieldsOf(value)
    return !mayBePart || (type && (timestamp ?? time)) ? value : undefined
  }
  return undefined
}
