import { setImmediate as pause } from 'node:timers/promises'
import type { Problem } from '../../../shared/problem'
import type { Batch, Cursor, Log } from '../../agents/agent'
import { type Fingerprint, foldFingerprint, NO_FINGERPRINT } from '../../analysis/fingerprint'
import { foldIdentity, NO_IDENTITY } from '../../analysis/identity'
import { foldProgress, NO_PROGRESS } from '../../analysis/interruption'
import { foldMemory, type Memory, NO_MEMORY } from '../../analysis/memory'
import { collectEntries, withEntries } from '../../analysis/search-text'
import { type Position, rewindsIn, startPosition, toSteps, type Undone } from '../../analysis/steps'
import { foldUptake, NO_UPTAKE, type UptakeState } from '../../analysis/uptake'
import { foldWork, NO_WORK, type Work } from '../../analysis/work'
import type { LogEvent } from '../../events'
import type { Outline } from './glance'

/** A place from which the conversation's rows can be read again. */
export interface Bookmark {
  cursor: Cursor
  position: Position
}

/** Every fold's state after a whole log. Plain JSON, so that it can be saved and taken up after an append. */
export interface Analysis extends Outline {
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

const ROWS_PER_BOOKMARK = 1000
const EVENTS_AT_ONCE = 800
const MOST_BATCHES_AT_ONCE = 3
/** How long reading may hold the thread before other work gets a turn. */
const SLICE_MS = 20

const blank = (log: Log, base: string | null, undone: Undone[]): Analysis => ({
  stamp: '',
  size: 0,
  firstStamp: log.stamp,
  cursor: null,
  undone,
  bookmarks: [],
  deferred: null,
  position: startPosition(base),
  identity: NO_IDENTITY,
  progress: NO_PROGRESS,
  fingerprint: NO_FINGERPRINT,
  searchText: [],
  work: NO_WORK,
  memory: NO_MEMORY,
  uptake: NO_UPTAKE,
})

function foldEvents(analysis: Analysis, events: LogEvent[], searchable: Set<string>): Analysis {
  const { position, steps } = toSteps(analysis.position, events, analysis.undone)
  let { progress, fingerprint } = analysis
  for (const step of steps) {
    fingerprint = foldFingerprint(fingerprint, step, progress.inFlight.length === 0)
    progress = foldProgress(progress, step)
    collectEntries(step, searchable)
  }
  const work = steps.reduce(foldWork, analysis.work)
  const memory = steps.reduce(foldMemory, analysis.memory)
  const uptake = steps.reduce(foldUptake, analysis.uptake)
  const identity = foldIdentity(analysis.identity, steps)
  return { ...analysis, position, identity, progress, fingerprint, work, memory, uptake }
}

const isBookmarkDue = ({ position, bookmarks }: Analysis): boolean =>
  position.allRows - (bookmarks.at(-1)?.position.allRows ?? 0) >= ROWS_PER_BOOKMARK

/** Joins batches of few events: a fold is much quicker for running on while its code is in the processor's cache. */
function* gathered(batches: Iterable<Batch>): Generator<Batch> {
  let held: LogEvent[][] = []
  let count = 0
  for (const batch of batches) {
    count += batch.events.length
    if (held.push(batch.events) < MOST_BATCHES_AT_ONCE && count < EVENTS_AT_ONCE && batch.more) continue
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
    analysis = foldEvents(analysis, batch.events, searchable)
    const bookmark = isBookmarkDue(analysis) && batch.cursor()
    if (bookmark) analysis.bookmarks = [...analysis.bookmarks, { cursor: bookmark, position: analysis.position }]
    if (!batch.more) Object.assign(analysis, { cursor: batch.cursor(), deferred: batch.deferred ?? null })
    if (performance.now() < sliceEnd) continue
    await pause()
    sliceEnd = performance.now() + SLICE_MS
  }
  const searchText = withEntries(from.searchText, searchable)
  return { analysis: { ...analysis, stamp: log.stamp, size: log.size, searchText }, rewinds }
}

/** Folds a log, going on from `earlier` if the log has only grown since. */
export async function analyseLog(log: Log, base: string | null, earlier: Analysis | null): Promise<Analysis> {
  const from = earlier?.cursor && log.continues(earlier.cursor) ? earlier : blank(log, base, [])
  const { analysis, rewinds } = await foldOn(log, from)
  if (rewinds.length === 0) return analysis
  // A fold cannot take a step back, so what was undone is left out of a second pass.
  return (await foldOn(log, blank(log, base, [...from.undone, ...rewinds]))).analysis
}
