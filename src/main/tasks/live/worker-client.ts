import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import type { Answer, Connection, Update } from '../../../shared/api'
import { ProblemError } from '../../../shared/problem'

export type ToWorker =
  { type: 'call'; id: number; method: string; args: unknown[] } | { type: 'wake' } | { type: 'close' }

export type FromWorker = { type: 'answer'; id: number; answer: Answer } | { type: 'update'; update: Update }

export interface WorkerConnection extends Connection {
  /** Catches up with what happened while the machine slept. */
  wake(): void
  close(): Promise<void>
}

const RESTART_WAITS_MS = [100, 1000, 5000, 30_000]
/** A worker that lasted this long was healthy, so its successor starts at once. */
const HEALTHY_AFTER_MS = 60_000
const CLOSE_DEADLINE_MS = 3000
/** The default young generation is sized for throughput, and would hold tens of megabytes of garbage all day. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 12 }

const failure = (cause: string): Answer => ({ ok: false, problem: new ProblemError('internal', null, cause).problem })

/** Starts the worker that reads and watches, and starts it again whenever it crashes. */
export function connectToWorker({
  demo = false,
  script = new URL('./worker.js', import.meta.url),
} = {}): WorkerConnection {
  const listeners = new Set<(update: Update) => void>()
  const waiting = new Map<number, (answer: Answer) => void>()
  let showsDemo = demo
  let lastId = 0
  let crashes = 0
  let closed = false
  let worker: Promise<Worker | null> = Promise.resolve(start())

  function publish(update: Update): void {
    if (update.type === 'activity') showsDemo = update.activity.demo
    for (const listener of listeners) listener(update)
  }

  function receive(message: FromWorker): void {
    if (message.type === 'update') publish(message.update)
    else {
      waiting.get(message.id)?.(message.answer)
      waiting.delete(message.id)
    }
  }

  function start(): Worker {
    const startedAt = Date.now()
    let cause = 'it exited'
    return new Worker(script, { workerData: { demo: showsDemo }, resourceLimits: RESOURCE_LIMITS })
      .on('message', receive)
      .on('error', (error) => {
        cause = error.message
        console.error("Carryover's reader crashed and will restart:", error)
      })
      .on('exit', () => {
        // A call that was under way may be what crashed it, so it is failed and not repeated.
        for (const answer of waiting.values()) answer(failure(`The reader stopped (${cause}). Try again.`))
        waiting.clear()
        crashes = Date.now() - startedAt > HEALTHY_AFTER_MS ? 0 : crashes + 1
        if (!closed) worker = restart()
      })
  }

  async function restart(): Promise<Worker | null> {
    await sleep(RESTART_WAITS_MS[Math.min(Math.max(crashes - 1, 0), RESTART_WAITS_MS.length - 1)], null, { ref: false })
    if (closed) return null
    const next = start()
    setImmediate(publish, { type: 'reset' })
    return next
  }

  const send = (to: Worker | null, message: ToWorker): void => to?.postMessage(message)

  return {
    async call(method, args) {
      const current = await worker
      if (closed) return failure('Carryover is closing.')
      return new Promise((resolve) => {
        waiting.set(++lastId, resolve)
        send(current, { type: 'call', id: lastId, method, args })
      })
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    wake: () => void worker.then((current) => send(current, { type: 'wake' })),
    async close() {
      closed = true
      const current = await Promise.race([worker, sleep(0, null)])
      if (!current || current.threadId < 0) return
      send(current, { type: 'close' })
      await Promise.race([once(current, 'exit').catch(() => {}), sleep(CLOSE_DEADLINE_MS, null, { ref: false })])
      await current.terminate()
    },
  }
}
