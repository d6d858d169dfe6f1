const EVERY_MS = 100
const CLEAR_LINE = '\r\u001B[K'

/** Shows on a terminal how far the archive has been filled, and clears the line afterwards. */
export async function withProgress<T>(
  work: (onProgress: (done: number, total: number) => void) => Promise<T>,
): Promise<T> {
  let shownAt: number | null = null
  try {
    return await work((done, total) => {
      if (!process.stderr.isTTY || performance.now() - (shownAt ?? -EVERY_MS) < EVERY_MS) return
      shownAt = performance.now()
      process.stderr.write(`${CLEAR_LINE}Archiving conversations: ${done} of ${total}`)
    })
  } finally {
    if (shownAt !== null) process.stderr.write(CLEAR_LINE)
  }
}
