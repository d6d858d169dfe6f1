// Frames are measured by their headers, since the magic number can occur inside one.
import type { OpenFile } from './open-file'

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const SKIPPABLE_MAGIC = 0x184d2a50
const LONGEST_HEADER = 18
const SEARCH_BYTES = 64 * 1024
export const BLOCK_BYTES = 128 * 1024

export const isZstd = (start: Buffer): boolean => start.length >= 4 && MAGIC.compare(start, 0, 4) === 0

export interface Frame {
  start: number
  /** Where each block ends. The last includes the checksum. Empty for a skippable frame. */
  blockEnds: number[]
  end: number
  /** The memory that the frame asks its decoder to set aside. */
  windowBytes: number
  /** Whether the header states the unpacked size. */
  sized: boolean
  checksummed: boolean
}

function blockEndsOf(file: OpenFile, from: number, checksummed: boolean): number[] | null {
  const ends: number[] = []
  for (let offset = from, last = false; !last; ends.push(offset)) {
    const bytes = file.bytesAt(offset, 3)
    if (bytes.length < 3) return null
    const block = bytes.readUIntLE(0, 3)
    const type = (block >> 1) & 3
    // An empty block that is not the last is what NUL padding reads as.
    if (type === 3 || block === 0 || block >> 3 > BLOCK_BYTES) return null
    last = (block & 1) === 1
    offset += 3 + (type === 1 ? 1 : block >> 3) + (last && checksummed ? 4 : 0)
    if (offset > file.size) return null
  }
  return ends
}

/** Null where no whole frame starts. */
export function measureFrame(file: OpenFile, start: number): Frame | null {
  const header = file.bytesAt(start, LONGEST_HEADER)
  if (header.length < 8) return null
  if (header.readUInt32LE(0) >>> 4 === SKIPPABLE_MAGIC >>> 4) {
    const end = start + 8 + header.readUInt32LE(4)
    return end > file.size ? null : { start, blockEnds: [], end, windowBytes: 0, sized: false, checksummed: false }
  }
  if (!isZstd(header)) return null
  const flags = header.readUInt8(4)
  const singleSegment = (flags & 0x20) !== 0
  const checksummed = (flags & 4) !== 0
  const sizeAt = (singleSegment ? 5 : 6) + ((1 << (flags & 3)) >> 1)
  const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : Number(singleSegment)
  const blockEnds = blockEndsOf(file, start + sizeAt + sizeBytes, checksummed)
  if (!blockEnds) return null
  const descriptor = header.readUInt8(5)
  const windowBytes = singleSegment
    ? header.readUIntLE(sizeAt, Math.min(sizeBytes, 6))
    : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8)
  return { start, blockEnds, end: blockEnds.at(-1) ?? start, windowBytes, sized: sizeBytes > 0, checksummed }
}

/** After damage, or in the middle of a file, there is nothing to go by but the magic number. */
export function findMagic(file: OpenFile, from: number): number | null {
  for (let offset = from; offset < file.size; offset += SEARCH_BYTES) {
    const found = file.bytesAt(offset, SEARCH_BYTES + MAGIC.length).indexOf(MAGIC)
    if (found >= 0) return offset + found
  }
  return null
}
