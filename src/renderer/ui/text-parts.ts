import type { Mark } from '../../shared/archive'

interface TextPart {
  start: number
  text: string
  code: boolean
}

const OPENING = { lines: 14, characters: 1200 }
/** A text only a little over the limit is shown whole, since the button would take as much room as it saves. */
const SLACK = 1.3

/** Splits at code spans: a run of backticks, closed on the same line by a run of the same length. */
export function splitCode(text: string): TextPart[] {
  const parts: TextPart[] = []
  let taken = 0
  let open: { at: number; fence: string } | null = null
  for (const { 0: token, index } of text.matchAll(/`+|\n/g)) {
    if (token === '\n') open = null
    else if (open === null) open = { at: index, fence: token }
    else if (token === open.fence) {
      parts.push({ start: taken, text: text.slice(taken, open.at), code: false })
      taken = index + token.length
      const inside = text.slice(open.at + token.length, index)
      // A note fences the person's words when they hold markup. They are still words, and read better as such.
      const isQuotation = text[open.at - 1] === '“' && text[taken] === '”'
      parts.push({ start: open.at, text: inside.trim() || inside, code: !isQuotation })
      open = null
    }
  }
  return [...parts, { start: taken, text: text.slice(taken), code: false }].filter((part) => part.text !== '')
}

/** A row is narrow, so no more than this stands before the first mark. */
const LEAD_IN = 24

export function splitMarks(text: string, marks: Mark[]): { start: number; text: string; marked: boolean }[] {
  const edges = [0, ...marks.flat(), text.length]
  const parts = edges.slice(1).map((end, at) => {
    const start = edges[at] ?? 0
    return { start, text: text.slice(start, end), marked: at % 2 === 1 }
  })
  const [first] = parts
  const letters = [...(first?.text ?? '')]
  if (first && marks.length > 0 && letters.length > LEAD_IN) {
    first.text = `…${letters
      .slice(-LEAD_IN)
      .join('')
      .replace(/^\w*\s+/, '')}`
  }
  return parts
}

function cut(text: string, scale: number): string {
  const lines = text.slice(0, OPENING.characters * scale).split('\n', Math.floor(OPENING.lines * scale))
  return lines.join('\n')
}

/** The first lines of a long text. Null when the text is short enough to show whole. */
export const opening = (text: string): string | null =>
  cut(text, SLACK).length < text.length ? cut(text, 1).trimEnd() : null
