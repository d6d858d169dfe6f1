// Turns a log's events into the chunks that the archive stores.
import { maskEvent } from '../analysis/masking'
import { steadyName } from '../analysis/runs/test-details'
import type { Step } from '../analysis/step'
import { type Position, startPosition, toSteps } from '../analysis/steps'
import type { EventBody, LogEvent } from '../model/events'
import { appendMasked } from '../secrets'
import { keptAction, keptNotice, keptOutput } from './excerpts'
import { type Passage, saidIn } from './passages'

/** An event as it is stored. Its `file` is left out where that is the log's own, so that a log can move. */
export type KeptEvent = EventBody & { at: number | null; record: number; file?: string }

/** A stretch of a log. It is stored, indexed and read as one. */
export interface Chunk {
  events: KeptEvent[]
  passages: Passage[]
}

/** What it takes to go on after an append. Plain JSON. */
export interface Keeping {
  position: Position
  /** Roughly, the characters in the last chunk. */
  size: number
  todos: string[]
  /** The latest tests that failed. A line that shows one passing is worth keeping. */
  failing: string[]
  followsCompaction: boolean
  activeAt: number | null
  /** The first record that the person undid. From there on, passages have the wrong row. */
  rewoundTo: number | null
}

/** Larger chunks compress better. Smaller ones make an append and a snippet cheaper. */
const CHUNK_SIZE = 64_000
const MOST_FAILING = 100

export const startKeeping = (base: string | null): Keeping => ({
  position: startPosition(base),
  size: 0,
  todos: [],
  failing: [],
  followsCompaction: false,
  activeAt: null,
  rewoundTo: null,
})

export const emptyChunk = (): Chunk => ({ events: [], passages: [] })

/** Where chunks end depends on the events alone, so a log that is read again gives the chunks that it gave before. */
export class Keeper {
  constructor(
    private readonly file: string,
    readonly state: Keeping,
    /** The last chunk, which is still open. */
    public chunk: Chunk,
    private readonly onFull: (chunk: Chunk) => void,
  ) {}

  add(event: LogEvent): void {
    const { state } = this
    if (event.at !== null) state.activeAt = Math.max(state.activeAt ?? 0, event.at)
    if (event.kind === 'reply-delta' && this.extendStream(event.text)) return
    if (state.size >= CHUNK_SIZE && !this.stream()) {
      this.onFull(this.chunk)
      this.chunk = emptyChunk()
      state.size = 0
    }
    const { position, steps } = toSteps(state.position, [event], [])
    state.position = position
    const { source, ...body } = this.kept(event, steps)
    const file = source.file === this.file ? undefined : source.file
    const kept: KeptEvent = Object.assign(body, { record: source.record, file })
    this.chunk.events.push(kept)
    state.size += JSON.stringify(kept).length
    for (const step of steps) {
      const [voice, text = ''] = saidIn(step, kept.kind === 'result' ? kept.output : '', state.todos) ?? []
      if (voice && text.trim())
        this.chunk.passages.push({ voice, text, at: event.at, record: source.record, row: step.source.row, file })
    }
    this.remember(event, steps)
  }

  /** The reply that is still streaming. */
  private stream(): (KeptEvent & { kind: 'reply-delta' }) | null {
    const last = this.chunk.events.findLast(({ kind }) => kind !== 'usage' && kind !== 'session')
    return last?.kind === 'reply-delta' ? last : null
  }

  /** Its pieces are joined, since a secret can arrive in several. */
  private extendStream(piece: string): boolean {
    const stream = this.stream()
    if (stream) stream.text = appendMasked(stream.text, piece)
    return stream !== null
  }

  private kept(logged: LogEvent, [step]: Step[]): LogEvent {
    if (logged.kind === 'result') {
      if (step?.kind !== 'result') return { ...logged, output: '' }
      return { ...logged, output: keptOutput(step, this.state.failing), run: step.run?.check ? step.run : undefined }
    }
    const event = maskEvent(logged, [])
    if (event.kind === 'call') return { ...event, action: keptAction(event.action) }
    return event.kind === 'notice' ? { ...event, text: keptNotice(event, this.state.followsCompaction) } : event
  }

  private remember(event: LogEvent, [step]: Step[]): void {
    const { state } = this
    if (event.kind === 'rewind') state.rewoundTo = Math.min(state.rewoundTo ?? event.to, event.to)
    if (event.kind === 'compaction') state.followsCompaction = true
    if (event.kind === 'reply' || event.kind === 'call') state.followsCompaction = false
    if (step?.kind === 'todos') state.todos = step.todos.map(({ text }) => text)
    if (step?.kind !== 'result' || !step.run?.failures.length) return
    const names = step.run.failures.filter(({ kind }) => kind === 'test').map(({ name }) => lastPart(name))
    state.failing = [...new Set([...state.failing, ...names])].slice(-MOST_FAILING)
  }
}

/** A runner may list a passing test without its suite. */
const lastPart = (name: string): string => steadyName(name).split(' > ').at(-1) ?? name
