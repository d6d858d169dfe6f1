import type { TranscriptRow } from '../../../shared/task'

/** In characters. Agents cut off a tool's result not far above this. */
const PAGE_LENGTH = 16_000
const OUTPUT_LENGTH = 600

interface Message {
  message: number
  role: TranscriptRow['role']
  text: string
  outcome?: string
  error?: string
}

export interface Page {
  messages: Message[]
  /** The arguments that give the next page. Null on the last. */
  next: { from: number; offset?: number } | null
}

/** As many of the rows as fit. The first is number `from`, and is given from `offset` on. */
export function pageOf(rows: TranscriptRow[], from: number, offset: number, total: number): Page {
  const messages: Message[] = []
  let room = PAGE_LENGTH
  for (const [index, { role, text: whole, tool }] of rows.entries()) {
    const message = from + index
    const text = index === 0 ? whole.slice(offset) : whole
    if (text.length > room && index > 0) break
    if (text.length > room) {
      const end = text.slice(0, room).isWellFormed() ? room : room - 1
      return { messages: [{ message, role, text: text.slice(0, end) }], next: { from, offset: offset + end } }
    }
    const error = tool?.outcome === 'failed' ? tool.output.slice(-OUTPUT_LENGTH).toWellFormed() : undefined
    messages.push({ message, role, text, outcome: tool?.outcome, error })
    room -= JSON.stringify(messages.at(-1)).length
  }
  return { messages, next: from + messages.length <= total ? { from: from + messages.length } : null }
}
