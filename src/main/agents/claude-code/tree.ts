// File order is the conversation's order. Parent links break too often to be followed, so they only reveal rewinds.

import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, remember, stringOf, stringsOf } from '../../log-io/fields'
import type { RecordRange } from '../../model/events'
import { digestOf } from '../../model/hash'
import type { State } from './state'

const RECENT_RECORDS = 32
const REWINDABLE_PROMPTS = 100

export function noteRecord(state: State, uuid: string, record: number): void {
  if (state.recent.push([uuid, record]) > 2 * RECENT_RECORDS) state.recent = state.recent.slice(RECENT_RECORDS)
}

export const recordOf = ({ recent }: State, uuid: unknown): number | undefined =>
  recent.findLast(([known]) => known === uuid)?.[1]

export const latestRecord = (state: State): number => state.recent.at(-1)?.[1] ?? 0

export function rewindTo(state: State, sink: EventSink, record: number): void {
  state.forks = state.forks.filter(([, prompt]) => prompt < record)
  state.queue = state.queue.filter((message) => message.record < record)
  sink.emit({ kind: 'rewind', to: record })
}

/** A prompt undoes an earlier one by hanging from the same parent, provided that the earlier one's link was sound. */
export function placePrompt(state: State, record: Fields, sink: EventSink): void {
  const parent = stringOf(record.parentUuid)
  const isFirst = parent === '' && fieldsOf(record.turnPosition).promptIndex === 1
  if (parent === '' && !isFirst) return
  const digest = digestOf(parent)
  const follows = parent === state.leaf || parent === state.recent.at(-1)?.[0]
  const undone = follows ? undefined : state.forks.find(([known]) => known === digest)
  if (undone) rewindTo(state, sink, undone[1])
  // A first prompt in a tail replaces all that the tail has missed.
  else if (isFirst && state.midway) rewindTo(state, sink, 1)
  if (follows || undone) remember(state.forks, [digest, sink.source.record], REWINDABLE_PROMPTS)
}

export function retainedRecords(state: State, metadata: Fields): RecordRange[] {
  const listed = stringsOf(fieldsOf(metadata.preservedMessages).uuids).flatMap((uuid) => recordOf(state, uuid) ?? [])
  if (listed.length > 0) return listed.map((record) => [record, record])
  const { headUuid, tailUuid } = fieldsOf(metadata.preservedSegment)
  const to = recordOf(state, tailUuid)
  return to === undefined ? [] : [[recordOf(state, headUuid) ?? state.recent[0]?.[1] ?? to, to]]
}
