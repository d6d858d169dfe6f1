// The parts of a patch that we write ourselves, in git's format: asking git would take a process for each new file.
import { isUtf8 } from 'node:buffer'
import { createHash } from 'node:crypto'
import { deflateSync } from 'node:zlib'
import { MARK } from '../../analysis/own-text'

/** A file in HEAD. */
export interface Committed {
  mode: string
  id: string
  size: number
}

/** A file on disk. For a link, `bytes` is its target. */
export interface Saved {
  mode: string
  bytes: Buffer
}

const BASE_85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~'
const BYTES_PER_LINE = 52
const ESCAPES: Record<string, string> = {
  '\x07': 'a',
  '\b': 'b',
  '\t': 't',
  '\n': 'n',
  '\v': 'v',
  '\f': 'f',
  '\r': 'r',
  '"': '"',
  '\\': '\\',
}
const TO_ESCAPE = /[\p{Cc}"\\\u202A-\u202E\u2066-\u2069]/gu
const CONTROL = /[^\P{Cc}\n\t\r]|\r(?!\n)|[\u202A-\u202E\u2066-\u2069]/u

/** It can stand in a note as it is: a terminal obeys none of it, and it does not end the note. */
export function isPrintable(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(`${MARK}end`) && !CONTROL.test(bytes.toString())
}

function quoted(name: string): string {
  const octal = (character: string): string =>
    [...Buffer.from(character)].map((byte) => byte.toString(8).padStart(3, '0')).join('\\')
  const escaped = name.replace(TO_ESCAPE, (character) => `\\${ESCAPES[character] ?? octal(character)}`)
  return escaped === name ? name : `"${escaped}"`
}

export const headerOf = (from: string, to = from): string => `diff --git ${quoted(`a/${from}`)} ${quoted(`b/${to}`)}\n`

/** `like` is any id of the repository, whose length tells its hash. */
export function blobId(bytes: Buffer, like: string): string {
  const hash = createHash(like.length === 64 ? 'sha256' : 'sha1')
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
}

export function renamePart(from: string, to: string): string {
  return `${headerOf(from, to)}similarity index 100%\nrename from ${quoted(from)}\nrename to ${quoted(to)}\n`
}

export function newTextPart(path: string, { mode, bytes }: Saved): string {
  const header = `${headerOf(path)}new file mode ${mode}\n`
  const lines = bytes.toString().match(/[^\n]*\n|[^\n]+/g)
  if (!lines) return header
  const name = quoted(`b/${path}`) + (path.includes(' ') ? '\t' : '')
  const ending = bytes.at(-1) === 10 ? '' : '\n\\ No newline at end of file\n'
  return `${header}--- /dev/null\n+++ ${name}\n@@ -0,0 +1,${lines.length} @@\n+${lines.join('+')}${ending}`
}

function base85Line(bytes: Buffer): string {
  const padded = Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4)
  const characters = [String.fromCharCode(bytes.length + (bytes.length <= 26 ? 64 : 70))]
  for (let at = 0; at < padded.length; at += 4) {
    const word = padded.readUInt32BE(at)
    for (let power = 4; power >= 0; power--) characters.push(BASE_85.charAt(Math.floor(word / 85 ** power) % 85))
  }
  return characters.join('')
}

function modeLines(before: Committed | undefined, after: Saved | null): string {
  if (!before) return `new file mode ${after?.mode}\n`
  if (!after) return `deleted file mode ${before.mode}\n`
  return before.mode === after.mode ? '' : `old mode ${before.mode}\nnew mode ${after.mode}\n`
}

/** Gives the new bytes whole, in printable characters. Unlike git's own, it does not also give the old ones. */
export function binaryPart(path: string, before: Committed | undefined, after: Saved | null, like: string): string {
  const none = '0'.repeat(like.length)
  const bytes = after?.bytes ?? Buffer.alloc(0)
  const packed = deflateSync(bytes)
  const lines = Array.from({ length: Math.ceil(packed.length / BYTES_PER_LINE) }, (_none, at) =>
    base85Line(packed.subarray(at * BYTES_PER_LINE, (at + 1) * BYTES_PER_LINE)),
  )
  const index = `index ${before?.id ?? none}..${after ? blobId(bytes, like) : none}\n`
  return `${headerOf(path)}${modeLines(before, after)}${index}GIT binary patch\nliteral ${bytes.length}\n${lines.join('\n')}\n\n`
}
