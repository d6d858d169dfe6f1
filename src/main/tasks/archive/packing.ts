import { deflateSync, inflateSync } from 'node:zlib'
import { ProblemError } from '../../../shared/problem'
import type { Chunk } from '../../archive/keeper'
import type { Archive } from '../../store/archive'

class DamagedPart extends ProblemError {}

export const pack = (value: unknown): Buffer => deflateSync(JSON.stringify(value))

/** The format's checksum makes what comes back as trustworthy as what went in. */
export function unpack<T>({ file }: Archive, bytes: Uint8Array): T {
  try {
    return JSON.parse(inflateSync(bytes).toString())
  } catch {
    throw new DamagedPart('damaged', file, 'part of a conversation in it is damaged')
  }
}

/** Null where what is read is damaged, so that one conversation does not cost the others. */
export function unlessDamaged<T>(read: () => T): T | null {
  try {
    return read()
  } catch (error) {
    if (error instanceof DamagedPart) return null
    throw error
  }
}

export const readChunk = <Part extends keyof Chunk>(
  archive: Archive,
  log: number,
  number: number,
  part: Part,
): Chunk[Part] => unpack(archive, archive.chunk(log, number, part))
