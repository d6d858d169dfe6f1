import { once } from 'node:events'
import { maskSecrets } from '../../secrets'

export const EXIT = { mismatch: 1, wrongCall: 2 } as const

/** Control characters other than newline and tab, and the marks that reorder text. */
const UNSAFE = /[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu
// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches a terminal's colour codes in order to remove them
const COLOUR_CODE = /\u001B\[[0-9;]*m/g

/** Text from a log, made harmless to a terminal. */
export const harmless = (text: string): string =>
  text.replace(COLOUR_CODE, '').replaceAll('\r\n', '\n').replace(UNSAFE, '\uFFFD')

export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join('\n')}\n`)
}

/** For long output: waits while the reader is behind, so that nothing piles up in memory. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain')
}

export function warn(message: string): void {
  process.stderr.write(`carryover: ${maskSecrets(harmless(message)).text}\n`)
}

/** JSON leaves a few control characters as they are, which a terminal would obey. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\u007F-\u009F\u202A-\u202E\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

export const printJson = (value: unknown): void => print(toJson(value))
