import { LRUCache } from 'lru-cache'
import type { Source } from '../../../shared/source'
import type { TranscriptRow } from '../../../shared/task'
import { type Position, startPosition, toSteps } from '../../analysis/steps'
import { Transcript } from '../../analysis/transcript'
import type { Cursor, Log } from '../../model/log'
import type { Analysis } from './whole-log'

const SECTIONS_KEPT = 3

const rowsBefore = (position: Position, notices: boolean): number => (notices ? position.allRows : position.visibleRows)
const isVisible = (row: TranscriptRow): boolean => row.role !== 'notice'

/** The rows from one bookmark to the next, and where the reading of them stands. */
interface Section {
  transcript: Transcript
  position: Position
  cursor: Cursor | null
}

function emptySection({ bookmarks, position: { base, reveals } }: Analysis, index: number): Section {
  const { position: start = startPosition(base), cursor = null } = bookmarks[index - 1] ?? {}
  const position = { ...start, reveals }
  return { transcript: new Transcript(position), position, cursor }
}

/** Reads on a little past the section's end, since a call's result comes after it. */
function readSection(log: Log, analysis: Analysis, index: number, section: Section): TranscriptRow[] {
  const { bookmarks, undone } = analysis
  const { transcript } = section
  const count = (bookmarks[index] ?? analysis).position.allRows - (bookmarks[index - 1]?.position.allRows ?? 0)
  const giveUpAt = bookmarks[index + 1]?.position.allRows ?? Number.POSITIVE_INFINITY
  const isWhole = (): boolean =>
    transcript.rows.length >= count && (section.position.allRows > giveUpAt || !transcript.mayChange(count))
  for (const batch of isWhole() ? [] : log.read(section.cursor)) {
    const { position, steps } = toSteps(section.position, batch.events, undone)
    for (const step of steps) transcript.add(step)
    section.position = position
    const stops = isWhole()
    section.cursor = stops || !batch.more ? batch.cursor() : null
    if (stops) break
  }
  return transcript.rows.slice(0, count)
}

/** One log's conversation. Rows are not stored: they are read again from the log, a section at a time. */
export class Conversation {
  private readonly sections = new LRUCache<number, { section: Section; rows: TranscriptRow[] | null }>({
    max: SECTIONS_KEPT,
  })
  private readonly starts: Position[]

  /** If the log has only grown since `earlier`, its sections are read on from where they stopped. */
  constructor(
    private readonly log: Log,
    readonly analysis: Analysis,
    earlier: Conversation | null = null,
  ) {
    this.starts = [startPosition(null), ...analysis.bookmarks.map(({ position }) => position)]
    if (earlier?.log.key !== log.key || earlier.analysis.firstStamp !== analysis.firstStamp) return
    // Those that nobody asked for since the append before have scrolled out of sight.
    for (const [index, { section, rows }] of earlier.sections)
      if (rows) this.sections.set(index, { section, rows: null })
    earlier.sections.clear()
  }

  *all(): Generator<TranscriptRow> {
    const { log, analysis } = this
    for (const index of this.starts.keys()) yield* readSection(log, analysis, index, emptySection(analysis, index))
  }

  page(from: number, count: number, notices: boolean): TranscriptRow[] {
    const first = this.starts.findLastIndex((start) => rowsBefore(start, notices) <= from)
    const last = this.starts.findLastIndex((start) => rowsBefore(start, notices) < from + count)
    const rows = this.starts.slice(first, last + 1).flatMap((_, offset) => this.section(first + offset, notices))
    const skip = from - this.offsetOf(first, notices)
    return rows.slice(skip, skip + count)
  }

  /** The indexes of the rows that hold the text, in any letter case. */
  find(text: string, notices: boolean): number[] {
    const wanted = text.trim().toLowerCase()
    const holds = (shown = ''): boolean => shown.toLowerCase().includes(wanted)
    return (wanted ? [...this.starts.keys()] : []).flatMap((index) =>
      this.section(index, notices).flatMap((row, at) =>
        holds(row.text) || holds(row.tool?.output) ? this.offsetOf(index, notices) + at : [],
      ),
    )
  }

  /** One row as it was logged, with its secrets. */
  reveal(index: number, notices: boolean): TranscriptRow | null {
    const { log, analysis } = this
    const revealing = new Conversation(log, { ...analysis, position: { ...analysis.position, reveals: true } })
    return revealing.page(index, 1, notices)[0] ?? null
  }

  /** The index of a record's row, or of the nearest one before it. */
  indexOf({ file, record, row: number }: Source, notices: boolean): number | null {
    if (number && !notices) return number - 1
    const matches = ({ source }: TranscriptRow): boolean =>
      number ? source.row === number : source.file === file && source.record <= record
    const latest = this.starts.findLastIndex(({ visibleRows }) => !number || visibleRows < number)
    for (let index = latest; index >= 0; index--) {
      const found = this.section(index, notices).findLastIndex(matches)
      if (found >= 0) return this.offsetOf(index, notices) + found
    }
    return file === this.log.file ? 0 : null
  }

  private offsetOf(index: number, notices: boolean): number {
    const start = this.starts[index]
    return start ? rowsBefore(start, notices) : 0
  }

  private section(index: number, notices: boolean): TranscriptRow[] {
    const { log, analysis } = this
    const held = this.sections.get(index)
    // Taken out first, so that a reading that fails halfway is not built upon.
    this.sections.delete(index)
    const isUsable = held && (held.rows || (held.section.cursor && log.continues(held.section.cursor, true)))
    const section = isUsable ? held.section : emptySection(analysis, index)
    const rows = held?.rows ?? readSection(log, analysis, index, section)
    this.sections.set(index, { section, rows })
    return notices ? rows : rows.filter(isVisible)
  }
}
