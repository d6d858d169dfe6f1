import colours from 'picocolors'
import stringWidth from 'string-width'
import type { Source } from '../../../shared/source'
import type { Status, Task } from '../../../shared/task'
import { harmless } from './output'

type Paint = (text: string) => string
export type Cell = string | [text: string, paint: Paint]

/** On Windows the library colours even a pipe. */
export const paint = colours.createColors(
  colours.isColorSupported && (process.stdout.isTTY === true || Boolean(process.env.FORCE_COLOR)),
)

const GAP = '  '
const NARROWEST_COLUMN = 12

/** A pipe has no width, so nothing is cut for it. */
export const terminalWidth = (): number =>
  process.stdout.columns || Number(process.env.COLUMNS) || Number.POSITIVE_INFINITY

export const inline = (text: string): string => harmless(text).replace(/\s+/g, ' ').trim()

export function shorten(text: string, width: number): string {
  if (text.length * 2 <= width || stringWidth(text) <= width) return text
  let kept = ''
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    if (stringWidth(kept + segment) >= width) break
    kept += segment
  }
  return `${kept}…`
}

/** Leaves room for `indent` columns before it. */
export const fitWidth = (text: string, indent: number): string =>
  shorten(text, Math.max(NARROWEST_COLUMN, terminalWidth() - indent))

/** Aligned columns. The one numbered `flexible` gives way when the terminal is narrow. */
export function table(rows: Cell[][], flexible: number, indent = ''): string[] {
  const cells = rows.map((row) =>
    row.map((cell) =>
      typeof cell === 'string' ? { text: inline(cell), paint: String } : { text: inline(cell[0]), paint: cell[1] },
    ),
  )
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, stringWidth(row[column]?.text ?? '')), 0),
  )
  const excess = widths.reduce((sum, width) => sum + width + GAP.length, indent.length - GAP.length) - terminalWidth()
  if (excess > 0) widths[flexible] = Math.max(NARROWEST_COLUMN, (widths[flexible] ?? 0) - excess)
  return cells.map((row) => {
    const padded = row.map(({ text, paint }, column) => {
      const width = widths[column] ?? 0
      const shown = shorten(text, width)
      return (shown && paint(shown)) + ' '.repeat(Math.max(0, width - stringWidth(shown)))
    })
    return (indent + padded.join(GAP)).trimEnd()
  })
}

export const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', paint.bold(title), ...lines] : []

const STATUS_PAINT: Record<Status, Paint> = {
  running: paint.cyan,
  waiting: paint.yellow,
  interrupted: paint.red,
  stopped: paint.yellow,
  error: paint.red,
  'rate-limited': paint.yellow,
  'max-tokens': paint.yellow,
  blocked: paint.red,
  completed: paint.green,
}

export function statusCell({
  status,
  unfinished,
  silent,
  problem,
  provisional,
}: Pick<Task, 'status' | 'unfinished'> & Partial<Task>): [string, Paint] {
  if (problem) return ['unreadable', paint.red]
  if (unfinished) return [unfinished === 'open-todos' ? 'todos open' : 'check failed', paint.yellow]
  return [(silent ? 'silent' : status) + (provisional ? '?' : ''), STATUS_PAINT[status]]
}

export function age(time: string, now: number): string {
  const minutes = Math.max(0, Math.floor((now - Date.parse(time)) / 60_000))
  if (minutes < 60) return `${minutes} min`
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / 1440)} d`
}

export const cite = ({ row, record }: Source): string => (row ? `message ${row}` : `record ${record}`)

export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`
