import type { Language } from '../../shared/settings'
import { type NoteWords, noteWords } from '../../shared/words/note'
import { distinctSecrets, type MaskedSecret, maskSecrets } from '../secrets'
import { clean, inCode, inQuotes, oneLine, shorten } from './quote'

/** The only way in for text that Carryover did not write: it is cleaned, then masked, and only then shortened. */
export interface Formatter {
  say: NoteWords
  /** One line, not yet safe to put in Markdown. */
  plain(text: string, longest?: number): string
  /** Somebody's words with their lines kept, not yet safe to put in Markdown. */
  lines(text: string): string
  /** Somebody's words on one line. */
  quote(text: string, longest?: number): string
  /** Data on one line, as `code` shows it. */
  data(text: string, longest?: number): string
  /** Data: a path, a command, a tool's output. */
  code(text: string, longest?: number): string
  /** The first few of a list of data, and how many more there are. */
  codes(texts: string[], most?: number): string
  masked(): MaskedSecret[]
}

const LONGEST_DATA = 300

export function createFormatter(language: Language): Formatter {
  const say = noteWords(language)
  const masked: MaskedSecret[] = []
  const admit = (text: string): string => {
    const result = maskSecrets(clean(text))
    masked.push(...result.masked)
    return result.text
  }
  const plain = (text: string, longest = Number.POSITIVE_INFINITY): string => shorten(oneLine(admit(text)), longest)
  const data = (text: string, longest = LONGEST_DATA): string => {
    const lines = admit(text)
      .split('\n')
      .map((line) => line.trim().replaceAll('\t', ' '))
    return shorten(lines.filter(Boolean).join(' ⏎ '), longest)
  }
  const code = (text: string, longest?: number): string => inCode(data(text, longest))
  return {
    say,
    plain,
    data,
    code,
    lines: (text) =>
      admit(text)
        .split('\n')
        .map((line) => line.trimEnd())
        .join('\n')
        .replace(/\n{3,}/g, '\n\n')
        .trim(),
    quote: (text, longest) => inQuotes(plain(text, longest)),
    codes: (texts, most = 3) =>
      say.list(
        texts.slice(0, most).map((text) => code(text)),
        Math.max(0, texts.length - most),
      ),
    masked: () => distinctSecrets(masked),
  }
}
