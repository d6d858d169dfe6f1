import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import { throwProblem, toProblem } from '../../shared/problem'
import { encodingOf } from './encoding'
import type { Chunk, OpenFile } from './open-file'
import { zstdChunks } from './zstd'
import { isZstd } from './zstd-frame'

export const CHUNK_BYTES = 512 * 1024

export function openFile(path: string): OpenFile {
  try {
    const descriptor = openSync(path, 'r')
    const { size, ino } = fstatSync(descriptor)
    return {
      path,
      size,
      inode: ino,
      close: () => closeSync(descriptor),
      bytesAt(offset, length, into = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - offset)))) {
        return into.subarray(0, readSync(descriptor, into, 0, Math.min(length, into.length), offset))
      },
    }
  } catch (error) {
    return throwProblem(toProblem(error, path))
  }
}

export function withFile<T>(path: string, use: (file: OpenFile) => T): T {
  const file = openFile(path)
  try {
    return use(file)
  } finally {
    file.close()
  }
}

function* plainChunks(file: OpenFile, from: number, chunkBytes: number): Generator<Chunk> {
  const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(chunkBytes, file.size - from)))
  for (let offset = from; offset < file.size; ) {
    const bytes = file.bytesAt(offset, file.size - offset, buffer)
    if (bytes.length === 0) return
    offset += bytes.length
    yield { bytes, end: offset }
  }
}

/** The checksum of the bytes before `to`, given that of the bytes before `from`. */
export function checksum(file: OpenFile, to: number, from = 0, sumBefore = 0): number {
  let sum = sumBefore
  for (const { bytes } of plainChunks({ ...file, size: to }, from, CHUNK_BYTES)) sum = crc32(bytes, sum)
  return sum
}

export type Packing = 'plain' | 'zstd' | 'utf-16le' | 'utf-16be'

export function packingOf(file: OpenFile): Packing {
  const start = file.bytesAt(0, 4)
  const encoding = encodingOf(start)
  if (encoding !== 'utf-8') return encoding
  return isZstd(start) ? 'zstd' : 'plain'
}

/** A file's text as UTF-8, however it is stored. */
export function* textChunks(file: OpenFile, packing: Packing, from: number, chunkBytes: number): Generator<Chunk> {
  if (packing === 'plain') return yield* plainChunks(file, from, chunkBytes)
  if (packing === 'zstd') return yield* zstdChunks(file, from, chunkBytes)
  const decoder = new TextDecoder(packing)
  for (const { bytes } of plainChunks(file, 0, chunkBytes)) {
    yield { bytes: Buffer.from(decoder.decode(bytes, { stream: true })), end: null }
  }
}
