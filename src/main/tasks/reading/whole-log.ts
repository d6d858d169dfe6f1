// The second way to read a log: all of it through every fold, going on from a saved offset.

import type { Problem } from '../../../shared/problem'
import { type Fingerprint, foldFingerprint, NO_FINGERPRINT } from '../../analysis/fingerprint'
import { foldIdentity, NO_IDENTITY } from '../../analysis/identity'
import { foldProgress, NO_PROGRESS } from '../../analysis/interruption'
import { foldMemory, type Memory, NO_MEMORY } from '../../analysis/memory'
import { foldOutline, NO_OUTLINE } from '../../analysis/outline'
import { collectEntries, withEntries } from '../../analysis/search-text'
import { type Position, rewindsIn, startPosition, toSteps, type Undone } from '../../analysis/steps'
import { foldUptake, NO_UPTAKE, type UptakeState } from '../../analysis/uptake'
import { foldWork, NO_WORK, type Work } from '../../analysis/work'
import type { LogEvent } from '../../model/events'
import type { Cursor, Log } from '../../model/log'
import type { RowFolds } from './head-and-tail'
import { forEachInSlices } from './in-slices'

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

const ROWS_PER_BOOKMARK = 1000

export const NO_ANALYSIS: Analysis = {
  stamp: '',
  size: 0,
  firstStamp: '',
  cursor: null,
  undone: [],
  bookmarks: [],
  deferred: null,
  position: startPosition(null),
  identity: NO_IDENTITY,
  progress: NO_PROGRESS,
  outline: NO_OUTLINE,
  fingerprint: NO_FINGERPRINT,
  searchText: [],
  work: NO_WORK,
  memory: NO_MEMORY,
  uptake: NO_UPTAKE,
}

/** Runs every fold, and adds the text that a search should find to `searchable`. */
function foldEvents(analysis: Analysis, events: LogEvent[], searchable: Set<string>): Analysis {
  const { position, steps, originals } = toSteps(analysis.position, events, analysis.undone)
  let { progress, fingerprint } = analysis
  for (const step of steps) {
    // Of the log's own text, so that a change in what is masked is no change of history.
    fingerprint = foldFingerprint(fingerprint, originals.get(step) ?? step, progress.inFlight.length === 0)
    progress = foldProgress(progress, step)
    collectEntries(step, searchable)
  }
  const work = steps.reduce(foldWork, analysis.work)
  const memory = steps.reduce(foldMemory, analysis.memory)
  const uptake = steps.reduce(foldUptake, analysis.uptake)
  const identity = foldIdentity(analysis.identity, steps)
  const outline = foldOutline(analysis.outline, steps)
  return { ...analysis, position, identity, progress, outline, fingerprint, work, memory, uptake }
}

const isBookmarkDue = ({ position, bookmarks }: Analysis): boolean =>
  position.allRows - (bookmarks.at(-1)?.position.allRows ?? 0) >= ROWS_PER_BOOKMARK

async function foldOn(log: Log, from: Analysis): Promise<{ analysis: Analysis; rewinds: Undone[] }> {
  let analysis = from
  const rewinds: Undone[] = []
  const searchable = new Set<string>()
  await forEachInSlices(log.read(from.cursor), (batch) => {
    rewinds.push(...rewindsIn(batch.events))
    analysis = foldEvents(analysis, batch.events, searchable)
    const cursor = isBookmarkDue(analysis) && batch.cursor()
    if (cursor) analysis.bookmarks = [...analysis.bookmarks, { cursor, position: analysis.position }]
    if (!batch.more) Object.assign(analysis, { cursor: batch.cursor(), deferred: batch.deferred ?? null })
  })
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
  const blank = { ...NO_ANALYSIS, firstStamp: log.stamp, position: start }
  const from = earlier?.cursor && log.continues(earlier.cursor, quick) ? earlier : blank
  const { analysis, rewinds } = await foldOn(log, from)
  if (rewinds.length === 0) return analysis
  // A fold cannot take a step back, so what was undone is left out of a second pass.
  return (await foldOn(log, { ...blank, undone: [...from.undone, ...rewinds] })).analysis
}
