import { pastedLines } from './pasted'

const LONGEST_LINE = 4000
const MARK = /^\s*(?:#{1,6}\s+|[-*•·]\s+(?:\[[ x]\]\s+)?|\d{1,2}[.)]\s+|\d{1,2}[、）]\s*)/
const BREAK =
  /(?<=[.!?][)"”'*_]{0,2})(?<!\b(?:e\.g|i\.e|etc|vs|cf|[A-Z]|\d)\.|\.\.\.| \.)\s+|(?<=[a-z_ ]\d{1,9}\.)\s+(?=[A-Z])|(?<=[。！？])(?![。！？”）])/

/** The sentences of one line, without its list mark. */
export function splitSentences(line: string): string[] {
  return line
    .slice(0, LONGEST_LINE)
    .replace(MARK, '')
    .split(BREAK)
    .map((sentence) => sentence.trim())
    .filter(Boolean)
}

/** The lines of a message that the person wrote and did not paste. */
export function ownLines(message: string): string[] {
  const lines = message.split(/\r?\n/)
  const pasted = pastedLines(lines)
  return lines.filter((line, at) => !pasted[at] && line.trim() !== '')
}

export const clausesOf = (sentence: string): string[] =>
  sentence
    .split(
      /[,;:](?:\s|$)|[，；：—]|\s[-–]+\s|\s(?=(?:but|so|and (?:do not|don'?t|never))\s)|\sbecause\s|但是|而且|所以/i,
    )
    .map((clause) => clause.trim())
    .filter(Boolean)

export const isQuestion = (text: string): boolean => /[?？؟][\s*_)）"”]*$/.test(text.slice(-20))

/** A length that is about the same for the same message in any script. */
export const weightOf = (text: string): number => text.length + 2 * (text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0)
