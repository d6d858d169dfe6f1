import { foldFingerprint } from '../../analysis/fingerprint'
import { foldIdentity } from '../../analysis/identity'
import { foldProgress } from '../../analysis/interruption'
import { foldMemory } from '../../analysis/memory'
import { collectEntries } from '../../analysis/search-text'
import { toSteps } from '../../analysis/steps'
import { foldUptake } from '../../analysis/uptake'
import { foldWork } from '../../analysis/work'
import type { LogEvent } from '../../model/events'
import type { Batch } from '../../model/log'
import type { Analysis } from './whole-log'

const ROWS_PER_BOOKMARK = 1000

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
  return { ...analysis, position, identity, progress, fingerprint, work, memory, uptake }
}

const isBookmarkDue = ({ position, bookmarks }: Analysis): boolean =>
  position.allRows - (bookmarks.at(-1)?.position.allRows ?? 0) >= ROWS_PER_BOOKMARK

/** Runs every fold over a batch, and adds the text that a search should find to `searchable`. */
export function foldBatch(before: Analysis, batch: Batch, searchable: Set<string>): Analysis {
  const analysis = foldEvents(before, batch.events, searchable)
  const cursor = isBookmarkDue(analysis) && batch.cursor()
  if (cursor) analysis.bookmarks = [...analysis.bookmarks, { cursor, position: analysis.position }]
  return analysis
}
