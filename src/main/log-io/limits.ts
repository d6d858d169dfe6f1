import { ProblemError } from '../../shared/problem'

const MIB = 1024 * 1024

/** Well above what real logs hold, and below what would exhaust memory. */
export const LIMITS = {
  recordBytes: 128 * MIB,
  /** A document can take eight times its size in memory. */
  documentBytes: 256 * MIB,
  decompressedBytes: 16 * 1024 * MIB,
  /** A small file that unpacks to more than `bombBytes` at more than this ratio is not a log. */
  compressionRatio: 500,
  bombBytes: 256 * MIB,
  zstdWindowBytes: 32 * MIB,
  damagedFrames: 1000,
  /** A line that fails to parse costs far more time than one that does. */
  damagedLines: 10_000,
  nesting: 1000,
  /** Objects and lists in one record or document. An empty one is two bytes on disk, and thirty times that in memory. */
  objects: 2_000_000,
} as const

export const inMebibytes = (bytes: number): string => `${Math.round(bytes / MIB)} MiB`

export const tooLarge = (file: string, what: string, limit: number): ProblemError =>
  new ProblemError('too-large', file, `${what} is over the limit of ${inMebibytes(limit)}`)
