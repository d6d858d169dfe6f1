import { setImmediate as pause, setTimeout as sleep } from 'node:timers/promises'

/** Works through keys one at a time. A key that is added again while it waits is done once. */
export class WorkQueue {
  private waiting = new Set<string>()
  private running: Promise<void> | null = null
  private readonly stopping = new AbortController()

  constructor(
    private readonly work: (key: string) => Promise<void> | void,
    /** How long a burst of additions is gathered before work starts. */
    private readonly gatherMs = 0,
  ) {}

  get size(): number {
    return this.waiting.size
  }

  add(keys: Iterable<string>): void {
    if (this.stopping.signal.aborted) return
    for (const key of keys) this.waiting.add(key)
    if (this.waiting.size > 0) this.running ??= this.run()
  }

  addFirst(key: string): void {
    this.waiting = new Set([key, ...this.waiting])
    this.add([])
  }

  async stop(): Promise<void> {
    this.stopping.abort()
    this.waiting.clear()
    await this.running
  }

  private async run(): Promise<void> {
    do {
      await sleep(this.gatherMs, null, { signal: this.stopping.signal }).catch(() => {})
      for (let left = this.waiting.size; left > 0; left--) {
        const [key] = this.waiting
        if (key === undefined) break
        this.waiting.delete(key)
        await this.work(key)
        await pause()
      }
    } while (this.waiting.size > 0)
    this.running = null
  }
}
