// A compressed log is either a chain of small frames, one for each append, or a single large one.
import { Decompress, decompress } from 'fzstd'
import { ProblemError } from '../../shared/problem'
import { LIMITS, tooLarge } from './limits'
import type { Chunk, OpenFile } from './open-file'
import { zstdChecksum } from './xxhash'
import { BLOCK_BYTES, type Frame, findMagic, measureFrame } from './zstd-frame'

const READ_AHEAD_BYTES = 256 * 1024
/** Frames of up to this many blocks are unpacked in one piece, and checked against their checksum. */
const SMALL_FRAME_BLOCKS = 32
/** Most appends unpack to less than this many times their packed size. */
const USUAL_RATIO = 12
const TAIL_LIMIT_BYTES = 32 * 1024 * 1024
const WINDOW_DESCRIPTOR_AT = 5
const NOTHING = Buffer.alloc(0)

/** `packed` is how many bytes of the file it came from. */
type Unpacked = Chunk & { packed: number }

/** Serves many small reads from one large one. */
function readingAhead(file: OpenFile): OpenFile {
  let held: Buffer = NOTHING
  let heldAt = 0
  return {
    ...file,
    bytesAt(offset, length) {
      if (offset < heldAt || Math.min(offset + length, file.size) > heldAt + held.length) {
        held = file.bytesAt(offset, Math.max(length, READ_AHEAD_BYTES))
        heldAt = offset
      }
      return held.subarray(offset - heldAt, offset - heldAt + length)
    },
  }
}

/** The decoder sets aside and shifts a whole window for each frame, so the header is made to ask for `room` at most. */
function unpackWithin(packed: Buffer, frame: Frame, room: number): Buffer | null {
  const copy = Buffer.from(packed)
  if (!frame.sized && room < frame.windowBytes) {
    copy[WINDOW_DESCRIPTOR_AT] = Math.max(0, Math.ceil(Math.log2(room)) - 10) << 3
  }
  try {
    const { buffer, byteOffset, length } = frame.sized ? streamed(copy) : decompress(copy)
    const bytes = Buffer.from(buffer, byteOffset, length)
    return !frame.checksummed || zstdChecksum(bytes) === packed.readUInt32LE(packed.length - 4) ? bytes : null
  } catch {
    return null
  }
}

/** Unlike `decompress`, this does not set aside whatever size a header claims. */
function streamed(packed: Buffer): Buffer {
  const blocks: Uint8Array[] = []
  new Decompress((bytes) => blocks.push(bytes)).push(packed, true)
  return Buffer.concat(blocks)
}

function unpackSmall(file: OpenFile, frame: Frame): Buffer | null {
  if (frame.blockEnds.length === 0) return NOTHING
  const packed = file.bytesAt(frame.start, frame.end - frame.start)
  const most = frame.blockEnds.length * BLOCK_BYTES
  if (frame.sized && frame.windowBytes > Math.max(most, SMALL_FRAME_BLOCKS * BLOCK_BYTES * 2)) return null
  const likely = packed.length * USUAL_RATIO
  // The checksum tells when the guess was too small.
  const guessed = frame.checksummed && !frame.sized && likely < most ? unpackWithin(packed, frame, likely) : null
  return guessed ?? unpackWithin(packed, frame, most)
}

/** A block at a time, so that a frame of any size needs little memory. Returns whether it was whole. */
function* unpackLarge(file: OpenFile, { start, blockEnds, end, windowBytes }: Frame): Generator<Unpacked, boolean> {
  if (windowBytes > LIMITS.zstdWindowBytes) {
    throw tooLarge(file.path, "a compressed frame's window", LIMITS.zstdWindowBytes)
  }
  const unpacked: Uint8Array[] = []
  const stream = new Decompress((bytes) => unpacked.push(bytes))
  let offset = start
  for (const blockEnd of blockEnds) {
    const block = file.bytesAt(offset, blockEnd - offset)
    try {
      stream.push(block, blockEnd === end)
    } catch {
      return false
    }
    offset = blockEnd
    yield { bytes: Buffer.concat(unpacked.splice(0)), end: blockEnd === end ? end : null, packed: block.length }
  }
  return true
}

/** What follows a power cut: zeros where the next frame was to be. */
function isPadding(file: OpenFile, from: number, to: number): boolean {
  for (let offset = from; offset < to; offset += READ_AHEAD_BYTES) {
    if (file.bytesAt(offset, Math.min(READ_AHEAD_BYTES, to - offset)).some(Boolean)) return false
  }
  return true
}

function* frameChunks(file: OpenFile, from: number): Generator<Unpacked> {
  let failures = 0
  for (let start = from; start < file.size; ) {
    const frame = measureFrame(file, start)
    const isLarge = frame !== null && frame.blockEnds.length > SMALL_FRAME_BLOCKS
    const bytes = frame && !isLarge ? unpackSmall(file, frame) : null
    if (frame && bytes) yield { bytes, end: frame.end, packed: frame.end - start }
    if (frame && (bytes || (isLarge && (yield* unpackLarge(file, frame))))) {
      start = frame.end
      continue
    }
    if (++failures > LIMITS.damagedFrames) {
      throw new ProblemError('damaged', file.path, `over ${LIMITS.damagedFrames} of its compressed frames are damaged`)
    }
    const next = findMagic(file, start + 1)
    if (!isPadding(file, start, next ?? file.size)) {
      yield { bytes: NOTHING, end: next, torn: next === null, gap: next !== null, packed: 0 }
    }
    start = next ?? file.size
  }
}

/** The text of the frames from an offset on, with small ones joined into batches. */
export function* zstdChunks(file: OpenFile, from: number, batchBytes: number): Generator<Chunk> {
  const held: Chunk[] = []
  const joined = (): Chunk => {
    const end = held.at(-1)?.end ?? null
    return { end, bytes: Buffer.concat(held.splice(0).map(({ bytes }) => bytes)) }
  }
  let total = 0
  let packed = 0
  let given = 0
  for (const chunk of frameChunks(readingAhead(file), from)) {
    total += chunk.bytes.length
    packed += chunk.packed
    // Judged on what has been read so far, so that a bomb's size does not decide how long refusing it takes.
    const limit = Math.min(LIMITS.decompressedBytes, Math.max(LIMITS.bombBytes, packed * LIMITS.compressionRatio))
    if (total > limit) throw tooLarge(file.path, 'its unpacked size', limit)
    const isBreak = chunk.torn || chunk.gap
    if (!isBreak) held.push(chunk)
    if (held.length > 0 && (isBreak || total - given >= batchBytes)) {
      given = total
      yield joined()
    }
    if (isBreak) yield chunk
  }
  if (held.length > 0) yield joined()
}

/** The text of the frames that start at or after an offset. Null unless the file is a chain of small, sound frames. */
export function zstdTail(file: OpenFile, from: number): Buffer | null {
  const first = measureFrame(file, 0)
  if (!first || first.blockEnds.length > 1) return null
  const pieces: Buffer[] = []
  let total = 0
  for (const { bytes, gap } of frameChunks(readingAhead(file), from)) {
    // The first gap is the frame that the offset cuts.
    if (gap && (from === 0 || total > 0)) return null
    total += bytes.length
    if (total > TAIL_LIMIT_BYTES) return null
    pieces.push(bytes)
  }
  return Buffer.concat(pieces)
}
