// Takes one log into the archive. It is read with no lock held, and then saved in one transaction.
import { createHash } from 'node:crypto'
import { type Chunk, emptyChunk, Keeper, type Keeping, startKeeping } from '../../archive/keeper'
import type { Passage } from '../../archive/passages'
import { revisionOf, traceOf } from '../../archive/revision'
import { indexedText } from '../../archive/words'
import type { Cursor, Log } from '../../model/log'
import type { Archive, Entry, PackedChunk, StoredEntry } from '../../store/archive'
import { BUILD } from '../../system/build'
import { forEachInSlices } from '../reading/in-slices'
import { holdsSecret } from '../reading/log-cache'
import { pack, readChunk, unlessDamaged, unpack } from './packing'

/** Where to go on after an append. Only the build that wrote it can read it. */
interface Progress {
  build: string
  cursor: Cursor | null
  keeping: Keeping
}

interface Reading {
  chunks: PackedChunk[]
  progress: Progress
  isAppend: boolean
  /** The log is being saved, or was torn. */
  isDeferred: boolean
}

export interface Intake {
  log: Log
  about: Pick<Entry, 'task' | 'subagent' | 'agent' | 'sessionId' | 'root' | 'workspace'>
  /** What the archive has of this log. */
  before: StoredEntry | undefined
  /** Compares only the two ends of what was read before. */
  quick: boolean
}

function packed({ events, passages }: Chunk, number: number): PackedChunk {
  const parts = { events: pack(events), passages: pack(passages) }
  return { number, digest: createHash('sha1').update(parts.events).update(parts.passages).digest('base64'), ...parts }
}

function placeToGoOn(archive: Archive, { log, before, quick }: Intake): (Progress & { chunk: Chunk }) | null {
  const data = before?.log.key === log.key && archive.progress(before.id)
  const progress = data ? unpack<Progress>(archive, data) : null
  if (!before || progress?.build !== BUILD || !progress.cursor || !log.continues(progress.cursor, quick)) return null
  const last = <Part extends keyof Chunk>(part: Part): Chunk[Part] =>
    readChunk(archive, before.id, before.chunks - 1, part)
  return { ...progress, chunk: { events: last('events'), passages: last('passages') } }
}

async function read(archive: Archive, intake: Intake): Promise<Reading> {
  const { log, about, before } = intake
  const from = unlessDamaged(() => placeToGoOn(archive, intake))
  const first = from && before ? before.chunks - 1 : 0
  const chunks: PackedChunk[] = []
  const add = (chunk: Chunk): number => chunks.push(packed(chunk, first + chunks.length))
  const keeping = from?.keeping ?? startKeeping(about.subagent ? (about.workspace ?? '') : null)
  const keeper = new Keeper(log.file, keeping, from?.chunk ?? emptyChunk(), add)
  let cursor: Cursor | null = null
  let isDeferred = false
  await forEachInSlices(log.read(from?.cursor ?? null), (batch) => {
    for (const event of batch.events) keeper.add(event)
    if (!batch.more) [cursor, isDeferred] = [batch.cursor(), batch.deferred !== undefined]
  })
  add(keeper.chunk)
  const progress = { build: BUILD, cursor: cursor && !holdsSecret(cursor) ? cursor : null, keeping }
  return { chunks, progress, isAppend: from !== null, isDeferred }
}

function compare(archive: Archive, before: StoredEntry, log: Log, { chunks }: Reading): ReturnType<typeof revisionOf> {
  const numbers = Array.from({ length: before.chunks }, (_, number) => number)
  return revisionOf(
    numbers.flatMap(
      (number) => unlessDamaged(() => readChunk(archive, before.id, number, 'passages'))?.map(traceOf) ?? [],
    ),
    chunks.flatMap(({ passages }) => unpack<Passage[]>(archive, passages).map(traceOf)),
    log.size < before.log.size,
  )
}

function save(archive: Archive, { log, about, before }: Intake, reading: Reading): void {
  const { chunks, progress, isAppend, isDeferred } = reading
  const { key, stamp, size, modifiedAt, file } = log
  const revision = before && !isAppend ? compare(archive, before, log, reading) : 'revised'
  // A log that is cut off in mid-record may be whole in a moment.
  if (before && (revision === 'shortened' || (revision === 'diverged' && isDeferred))) {
    archive.putEntry(before.id, { ...before, seen: stamp, standing: 'fuller' })
    return
  }
  if (before && revision === 'diverged') archive.putEntry(before.id, { ...before, standing: 'earlier' })
  const { activeAt, rewoundTo } = progress.keeping
  const count = (chunks.at(-1)?.number ?? 0) + 1
  const id = archive.putEntry(before && revision === 'revised' ? before.id : null, {
    ...about,
    file,
    activeAt: activeAt ?? Math.floor(modifiedAt),
    rewoundTo,
    chunks: count,
    log: { key, stamp, size, modifiedAt },
    seen: stamp,
    standing: 'current',
  })
  archive.putChunks(id, count, chunks, ({ passages }) => indexedText(unpack(archive, passages)))
  archive.putProgress(id, pack(progress))
}

/** `isStillDue` is asked under the lock: another process may have taken the log in, or forgotten it, meanwhile. */
export async function takeIn(archive: Archive, intake: Intake, isStillDue: () => boolean): Promise<void> {
  const reading = await read(archive, intake)
  archive.transaction(() => isStillDue() && save(archive, intake, reading))
}
