import { setImmediate as pause } from 'node:timers/promises'

/** How long reading may hold the thread before other work gets a turn. */
const SLICE_MS = 20

export async function forEachInSlices<Item>(items: Iterable<Item>, take: (item: Item) => void): Promise<void> {
  let sliceEnd = performance.now() + SLICE_MS
  for (const item of items) {
    take(item)
    if (performance.now() < sliceEnd) continue
    await pause()
    sliceEnd = performance.now() + SLICE_MS
  }
}
