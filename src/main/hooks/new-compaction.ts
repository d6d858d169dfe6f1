// Spares the hook from reading the log at every step of an agent: that takes several times as long as starting Node.
import { closeSync, openSync, readSync, statSync } from 'node:fs'
import type { HookSupport } from '../agents/hook-support'

/** A compaction further back than this is many contexts ago. */
const SEARCHED_BYTES = 8 * 1024 * 1024
const CHUNK_BYTES = 256 * 1024

function holdsMarker(file: string, marker: string, from: number, size: number): boolean {
  const descriptor = openSync(file, 'r')
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + marker.length)
  try {
    for (let offset = Math.max(0, from - marker.length + 1); offset < size; offset += CHUNK_BYTES) {
      if (buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset)).includes(marker)) return true
    }
    return false
  } finally {
    closeSync(descriptor)
  }
}

/** Whether there is a sign of a compaction past `since`, which is an earlier `mark`. */
export function findNewCompaction({ sign }: HookSupport, log: string, since: number): { found: boolean; mark: number } {
  if (!sign) return { found: true, mark: 0 }
  if ('sideFile' in sign) {
    const mark = statSync(sign.sideFile(log), { throwIfNoEntry: false })?.mtimeMs ?? 0
    return { found: mark !== since, mark }
  }
  const { size } = statSync(log)
  const from = Math.max(since <= size ? since : 0, size - SEARCHED_BYTES)
  return { found: holdsMarker(log, sign.marker, from, size), mark: size }
}
