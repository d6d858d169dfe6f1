import { crc32 } from 'node:zlib'
import { ProblemError } from '../../shared/problem'
import type { LogEvent } from '../model/events'
import type { Batch, Cursor, Log, LogEnds } from '../model/log'
import { CHUNK_BYTES, checksum, openFile, type Packing, packingOf, textChunks, withFile } from './chunks'
import { type Decoder, EventSink } from './decoder'
import { LIMITS, tooLarge } from './limits'
import { LineSplitter } from './line-splitter'
import type { OpenFile } from './open-file'
import { zstdTail } from './zstd'

/** The bytes at each end of what was read that a quick check compares. */
const GUARD_BYTES = 32 * 1024
const HEAD_CHUNK_BYTES = 8 * 1024
const HEAD_LIMIT_BYTES = 1024 * 1024

interface Position<State> {
  offset: number
  line: number
  guard: string
  /** Of every byte before the offset. */
  sum: number
  state: State
}

/** Earlier history that lives in another file, read before the log's own. */
export interface Prelude {
  file: string
  /** Reading stops before the first record for which this is true. */
  endsAt(record: Record<string, unknown>): boolean
}

interface LineLogOptions {
  prelude?: () => Prelude[]
  chunkBytes?: number
}

function guardOf(file: OpenFile, offset: number): string {
  const length = Math.min(offset, GUARD_BYTES)
  return `${file.inode}:${crc32(file.bytesAt(0, length))}:${crc32(file.bytesAt(offset - length, length))}`
}

class Decoding<State> {
  readonly sink = new EventSink()
  readonly lines: LineSplitter
  records = 0
  skipped = 0
  ended = false

  constructor(file: string, decoder: Decoder<State>, state: State, line: number, endsAt?: Prelude['endsAt']) {
    const skipped = (reason: string, line: number): void => {
      if (++this.skipped > LIMITS.damagedLines) {
        throw new ProblemError('damaged', file, `over ${LIMITS.damagedLines} of its lines are not JSON records`)
      }
      this.sink.enter(file, line)
      this.sink.skip(reason)
    }
    const record = (value: Record<string, unknown>, line: number): void => {
      this.ended ||= endsAt?.(value) ?? false
      if (this.ended) return
      this.records++
      this.sink.enter(file, line)
      try {
        decoder.decode(state, value, this.sink)
      } catch (error) {
        // One record that overflows the stack or a string must not cost the whole log.
        if (!(error instanceof RangeError)) throw error
        skipped('record too deep or too large to use', line)
      }
    }
    // Any record may be the one that ends a prelude.
    const standIn = !endsAt && decoder.standIn ? (head: string) => decoder.standIn?.(state, head) ?? null : undefined
    const abridge = (text: string): string => decoder.abridge?.(state, text) ?? text
    this.lines = new LineSplitter({ record, skipped, standIn, abridge }, line)
  }
}

function* readFile<State>(
  path: string,
  decoder: Decoder<State>,
  from: Omit<Position<State>, 'guard'>,
  chunkBytes: number,
  endsAt?: Prelude['endsAt'],
): Generator<Batch> {
  const file = openFile(path)
  try {
    const { state } = from
    const packing = packingOf(file)
    const decoding = new Decoding(path, decoder, state, from.line, endsAt)
    const { sink, lines } = decoding
    let end: number | null = from.offset
    let torn = false
    let { offset: summedTo, sum } = from
    const cursor = (): Cursor | null => {
      if (endsAt || end === null || (packing !== 'plain' && lines.pendingBytes > 0)) return null
      const offset = end - lines.pendingBytes
      sum = checksum(file, offset, summedTo, sum)
      summedTo = offset
      return JSON.stringify({
        offset,
        line: lines.line,
        guard: guardOf(file, offset),
        sum,
        state,
      } satisfies Position<State>)
    }
    for (const chunk of textChunks(file, packing, from.offset, chunkBytes)) {
      torn = chunk.torn ?? false
      if (torn || decoding.ended) break
      if (chunk.gap) {
        lines.dropPending()
        sink.enter(path, lines.line)
        sink.skip('damaged compressed frame')
      }
      lines.push(chunk.bytes)
      end = chunk.end
      yield { events: sink.take(), cursor, more: true }
    }
    const whole = decoding.ended || (lines.finish() && !torn)
    const isBarren = from.offset === 0 && decoding.records === 0
    if (isBarren && lines.pendingBytes > LIMITS.recordBytes) throw tooLarge(path, 'its only line', LIMITS.recordBytes)
    if (isBarren && decoding.skipped > 0) {
      throw new ProblemError('damaged', path, 'no line of it is a JSON record; a log has one record on each line')
    }
    const cause = `its last record (line ${lines.line}) is unfinished, and will be read once it is whole`
    const settled = sink.events.length
    if (!endsAt) decoder.finish?.(state, sink)
    const isProvisional = sink.events.length > settled
    yield {
      events: sink.take(),
      cursor: isProvisional ? () => null : cursor,
      deferred: whole ? undefined : new ProblemError('half-written', path, cause).problem,
    }
  } finally {
    file.close()
  }
}

function readHead<State>(file: OpenFile, packing: Packing, decoder: Decoder<State>, before: number): LogEvent[] {
  const state = decoder.start(false)
  const { sink, lines } = new Decoding(file.path, decoder, state, 1)
  let read = 0
  for (const { bytes, end } of textChunks(file, packing, 0, HEAD_CHUNK_BYTES)) {
    lines.push(bytes)
    read += bytes.length
    // The line in which the tail starts belongs to the head.
    if ((end ?? 0) - lines.pendingBytes > before || read >= HEAD_LIMIT_BYTES) break
    if (decoder.hasHead?.(state) ?? sink.events.some(({ kind }) => kind === 'prompt')) break
  }
  return sink.take()
}

/** The text from the first line or frame that starts after an offset. Null for a file that cannot be entered there. */
function tailText(file: OpenFile, packing: Packing, start: number): Buffer | null {
  if (packing !== 'plain') return packing === 'zstd' ? zstdTail(file, start) : null
  const bytes = file.bytesAt(start, file.size - start)
  return start === 0 ? bytes : bytes.subarray(bytes.indexOf('\n') + 1 || bytes.length)
}

function readEnds<State>(
  file: OpenFile,
  decoder: Decoder<State>,
  tailBytes: number,
  head?: LogEvent[],
): LogEnds | null {
  const start = Math.max(0, file.size - tailBytes)
  const whole = start === 0
  const packing = packingOf(file)
  const text = tailText(file, packing, start)
  if (!text) return null
  const state = decoder.start(!whole)
  const { sink, lines } = new Decoding(file.path, decoder, state, 1)
  lines.push(text)
  lines.finish()
  decoder.finish?.(state, sink)
  return { head: whole ? [] : (head ?? readHead(file, packing, decoder, start)), tail: sink.take(), whole }
}

/** The reading half of a log with one JSON record on each line, plain or compressed, that grows by appending. */
export function lineReader<State>(
  path: string,
  decoder: Decoder<State>,
  { prelude, chunkBytes = CHUNK_BYTES }: LineLogOptions = {},
): Required<Pick<Log, 'continues' | 'read' | 'ends'>> {
  // Cursors are our own output, and the index that stores them checks its contents.
  const positionOf = (cursor: Cursor): Position<State> => JSON.parse(cursor)
  return {
    continues(cursor, quick) {
      const { offset, guard, sum } = positionOf(cursor)
      return withFile(
        path,
        (file) => offset <= file.size && guardOf(file, offset) === guard && (quick || checksum(file, offset) === sum),
      )
    },
    *read(cursor) {
      if (cursor) return yield* readFile(path, decoder, positionOf(cursor), chunkBytes)
      const start = { offset: 0, line: 1, sum: 0, state: decoder.start(false) }
      for (const { file, endsAt } of prelude?.() ?? []) yield* readFile(file, decoder, start, chunkBytes, endsAt)
      yield* readFile(path, decoder, start, chunkBytes)
    },
    ends: (tailBytes, head) => withFile(path, (file) => readEnds(file, decoder, tailBytes, head)),
  }
}

/** The first records of a file that may be a JSONL log. */
export function firstRecords(path: string, count: number): Record<string, unknown>[] {
  const records: Record<string, unknown>[] = []
  const lines = new LineSplitter({ record: (value) => records.push(value), skipped() {} }, 1)
  withFile(path, (file) => {
    let read = 0
    for (const { bytes } of textChunks(file, packingOf(file), 0, HEAD_CHUNK_BYTES)) {
      lines.push(bytes)
      read += bytes.length
      if (records.length >= count || read > HEAD_LIMIT_BYTES) return
    }
    lines.finish()
  })
  return records.slice(0, count)
}
