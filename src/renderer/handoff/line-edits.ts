import type { Heading, LineEdit, NoteLine } from '../../shared/note'

/** A line that the person added, which has no original to go back to. */
export const isOwn = (line: NoteLine): boolean => line.original === ''

export const isRewritten = (line: NoteLine): boolean => line.edited && !isOwn(line) && line.text !== line.original

/** An edit replaces the line's earlier one, so it repeats whatever `change` leaves alone. */
export function editOf(heading: Heading, line: NoteLine, change: Partial<LineEdit>): LineEdit {
  return {
    lineId: line.id,
    heading,
    original: line.original ?? line.text,
    text: line.edited ? line.text : null,
    pinned: line.pinned,
    dropped: line.omitted === 'dropped',
    ...change,
  }
}

export function newLine(heading: Heading, text: string, now: number): LineEdit {
  return { lineId: `own:${now.toString(36)}`, heading, original: '', text, pinned: false, dropped: false }
}
