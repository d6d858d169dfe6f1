// For a session that is not one growing file: the older JSON document, or several files with one id.
import { type Problem, ProblemError } from '../../../shared/problem'
import { type Decoder, type EventSink, isObject, timeOf } from '../../log-io/decoder'
import { readDocument, wholeReader } from '../../log-io/document'
import { type Fields, fieldsOf } from '../../log-io/fields'
import { lineReader } from '../../log-io/line-log'
import type { Log } from '../../model/log'
import type { State } from './state'

interface Entry {
  file: string
  record: number
  value: Fields
}

interface Contents {
  entries: Entry[]
  deferred?: Problem
}

function readJson(file: string, sink: EventSink): Contents {
  const document = readDocument(file)
  if (!document) return { entries: [] }
  const { messages, ...header } = fieldsOf(document.value)
  if (!Array.isArray(messages)) throw new ProblemError('damaged', file, 'it has no list of messages')
  const entries = messages.flatMap((value, index) => {
    if (isObject(value)) return { file, record: index + 1, value }
    sink.enter(file, index + 1)
    sink.skip('not a JSON object')
    return []
  })
  return { entries: [{ file, record: 1, value: header }, ...entries], deferred: document.deferred }
}

function readLines(file: string, sink: EventSink): Contents {
  const contents: Contents = { entries: [] }
  const collector: Decoder<null> = {
    start: () => null,
    decode: (_state, value, { source }) => void contents.entries.push({ ...source, value }),
  }
  for (const { events, deferred } of lineReader(file, collector).read(null)) {
    for (const skipped of events) sink.events.push(skipped)
    contents.deferred = deferred
  }
  return contents
}

/** Orders entries by time while keeping each file's own order: an operation has no time, and a message keeps its first. */
function interleave(files: Contents[]): Entry[] {
  const timed = files.flatMap(({ entries }) => {
    let time = 0
    return entries.map((entry) => {
      time = Math.max(time, timeOf(entry.value.timestamp) ?? 0)
      return { entry, time }
    })
  })
  return timed.sort((a, b) => a.time - b.time).map(({ entry }) => entry)
}

export function mergedReader(files: string[], decoder: Decoder<State>): Pick<Log, 'continues' | 'read'> {
  return wholeReader((sink) => {
    const contents = files.map((file) => (file.endsWith('.json') ? readJson(file, sink) : readLines(file, sink)))
    const state = decoder.start(false)
    for (const { file, record, value } of interleave(contents)) {
      sink.enter(file, record)
      decoder.decode(state, value, sink)
    }
    decoder.finish?.(state, sink)
    const deferred = contents.find((each) => each.deferred)?.deferred
    const last = sink.events.at(-1)
    // Any number of messages may be missing from a document that was cut off.
    if (deferred?.file?.endsWith('.json') && last?.kind === 'turn-end' && last.ending === 'completed') sink.events.pop()
    return deferred
  })
}
