import type { Place } from '../../shared/source'
import type { EventBody, LogEvent } from '../model/events'

const MOST_NAMES = 30
const LONGEST_NAME = 80

const formatName = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value).slice(0, LONGEST_NAME) : '?'

/** Collects events, giving each the place and time of the record in hand. */
export class EventSink {
  events: LogEvent[] = []
  source: Place = { file: '', record: 0 }
  /** Set it before emitting, for records that mean work was done. */
  at: number | null = null

  /** Moves on to another record. */
  enter(file: string, record: number, at: number | null = null): void {
    this.source = { file, record }
    this.at = at
  }

  /** Takes the body over: pass a new object each time. */
  emit(body: EventBody): void {
    const event = body as LogEvent
    event.at = this.at
    event.source = this.source
    this.events.push(event)
  }

  skip(reason: string): void {
    this.events.push({ kind: 'skipped', reason, at: null, source: this.source })
  }

  /** For a record whose type is new to the reader. `type` is the value that tells records apart, or several, outermost first. */
  unknown(type: unknown, record: object, { aside = false } = {}): void {
    const names = [type].flat().slice(0, MOST_NAMES)
    this.events.push({
      kind: 'unknown',
      type: names.map(formatName).join('/'),
      fields: Object.keys(record).slice(0, MOST_NAMES).map(formatName),
      aside,
      at: null,
      source: this.source,
    })
  }

  take(): LogEvent[] {
    const { events } = this
    this.events = []
    return events
  }
}

/** In place of a record with which `decode` would do nothing. */
export const NOTHING = ''

/** Turns the records of a JSONL log into events. Its state is saved in cursors, so it is small, bounded, plain JSON. */
export interface Decoder<State> {
  /** `midway` is true when reading starts in a log's tail, where what came before is unknown. */
  start(midway: boolean): State
  /** May change `state` in place. Throws a `ProblemError` to refuse the whole log. */
  decode(state: State, record: Record<string, unknown>, sink: EventSink): void
  /** A short text to parse in place of a long record that begins with `head`, if that says enough. */
  standIn?(state: State, head: string): string | null
  /** A record's text without parts that nobody would use. If that is no JSON, the whole counts as damaged. */
  abridge?(state: State, line: string): string
  /** Emits what holds only if the log ends here, such as a prompt still in a queue. No cursor follows such events. */
  finish?(state: State, sink: EventSink): void
  /** Whether a quick listing has seen enough of the log's start. By default, the first prompt is enough. */
  hasHead?(state: State): boolean
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** The largest time that a `Date` can print with a four-digit year. */
const LAST_TIME = 253_402_300_799_000

/** Epoch milliseconds from an ISO date or a number of milliseconds. */
export function timeOf(value: unknown): number | null {
  const time = typeof value === 'string' ? Date.parse(value) : value
  return typeof time === 'number' && time > 0 && time <= LAST_TIME ? time : null
}
