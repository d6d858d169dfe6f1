import { setImmediate as pause } from 'node:timers/promises'
import type { Problem } from '../../../shared/problem'
import { type Fingerprint, NO_FINGERPRINT } from '../../analysis/fingerprint'
import { NO_IDENTITY } from '../../analysis/identity'
import { NO_PROGRESS } from '../../analysis/interruption'
import { type Memory, NO_MEMORY } from '../../analysis/memory'
import { withEntries } from '../../analysis/search-text'
import { type Position, rewindsIn, startPosition, type Undone } from '../../analysis/steps'
import { NO_UPTAKE, type UptakeState } from '../../analysis/uptake'
import { NO_WORK, type Work } from '../../analysis/work'
import type { LogEvent } from '../../model/events'
import type { Batch, Cursor, Log } from '../../model/log'
import { foldBatch } from './folds'
import type { RowFolds } from './head-and-tail'

/** A place from which the conversation's rows can be read again. */
export interface Bookmark {
  cursor: Cursor
  position: Position
}

/** Every fold's state after a whole log. Plain JSON, so that it can be saved and taken up after an append. */
export interface Analysis extends RowFolds {
  stamp: string
  /** The log's size, and its stamp when it was last read from the start. */
  size: number
  firstStamp: string
  cursor: Cursor | null
  undone: Undone[]
  bookmarks: Bookmark[]
  deferred: Problem | null
  fingerprint: Fingerprint
  searchText: string[]
  work: Work
  memory: Memory
  uptake: UptakeState
}

/** More would hold too many outputs in memory. */
const BATCHES_AT_ONCE = 3
/** A log with more than this in a batch needs no joining, and its bookmarks would lie too far apart. */
const EVENTS_PER_BATCH = 300
/** How long reading may hold the thread before other work gets a turn. */
const SLICE_MS = 20

const blank = (log: Log, position: Position, undone: Undone[]): Analysis => ({
  stamp: '',
  size: 0,
  firstStamp: log.stamp,
  cursor: null,
  undone,
  bookmarks: [],
  deferred: null,
  position,
  identity: NO_IDENTITY,
  progress: NO_PROGRESS,
  fingerprint: NO_FINGERPRINT,
  searchText: [],
  work: NO_WORK,
  memory: NO_MEMORY,
  uptake: NO_UPTAKE,
})

/** Joins batches of few events: a fold is much quicker for running on while its code is in the processor's cache. */
function* gathered(batches: Iterable<Batch>): Generator<Batch> {
  let held: LogEvent[][] = []
  let count = 0
  for (const batch of batches) {
    count += batch.events.length
    if (held.push(batch.events) < BATCHES_AT_ONCE && count < BATCHES_AT_ONCE * EVENTS_PER_BATCH && batch.more) continue
    yield { ...batch, events: ([] as LogEvent[]).concat(...held) }
    held = []
    count = 0
  }
}

async function foldOn(log: Log, from: Analysis): Promise<{ analysis: Analysis; rewinds: Undone[] }> {
  let analysis = from
  const rewinds: Undone[] = []
  const searchable = new Set<string>()
  let sliceEnd = performance.now() + SLICE_MS
  for (const batch of gathered(log.read(from.cursor))) {
    rewinds.push(...rewindsIn(batch.events))
    analysis = foldBatch(analysis, batch, searchable)
    if (!batch.more) Object.assign(analysis, { cursor: batch.cursor(), deferred: batch.deferred ?? null })
    if (performance.now() < sliceEnd) continue
    await pause()
    sliceEnd = performance.now() + SLICE_MS
  }
  const searchText = withEntries(analysis.searchText, searchable)
  return { analysis: { ...analysis, searchText, stamp: log.stamp, size: log.size }, rewinds }
}

/** Folds a log, going on from `earlier` if the log has only grown since. */
export async function analyseLog(
  log: Log,
  base: string | null,
  earlier: Analysis | null,
  { reveals = false, quick = false } = {},
): Promise<Analysis> {
  const start = reveals ? { ...startPosition(base), reveals } : startPosition(base)
  const from = earlier?.cursor && log.continues(earlier.cursor, quick) ? earlier : blank(log, start, [])
  const { analysis, rewinds } = await foldOn(log, from)
  if (rewinds.length === 0) return analysis
  // A fold cannot take a step back, so what was undone is left out of a second pass.
  return (await foldOn(log, blank(log, start, [...from.undone, ...rewinds]))).analysis
}
