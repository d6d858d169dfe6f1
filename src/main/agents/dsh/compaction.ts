// The harness deletes nothing. It keeps a "surface", the events that the model sees, and swaps spans of it for others.

import { type EventSink, isObject } from '../../log-io/decoder'
import { remember, stringOf } from '../../log-io/fields'
import type { RecordRange } from '../../model/events'
import { pruning } from '../common/actions'
import { textOf } from './content'
import type { Handler, State } from './state'
import { resultOf } from './tools'

/** A summary keeps only a tail of the surface, so its oldest part need not be remembered. */
const SURFACE_LIMIT = 1500

export function addToSurface(state: State, seq: number, record: number): void {
  remember(state.surface, [seq, state.lastSurfaceRecord + 1, record], SURFACE_LIMIT)
  state.lastSurfaceRecord = record
}

function shadow(state: State, seqs: unknown[]): void {
  const gone = new Set(seqs)
  state.surface = state.surface.filter(([seq]) => !gone.has(seq))
}

function retainedRanges({ surface }: State): RecordRange[] {
  const ranges: RecordRange[] = []
  for (const [, from, to] of surface) {
    const last = ranges.at(-1)
    if (last?.[1] === from - 1) last[1] = to
    else ranges.push([from, to])
  }
  return ranges
}

export const onCompactionStart: Handler = (state, data) => {
  state.compaction = { manual: data.turn === null || data.sourceCommandId !== undefined }
  return true
}

export const onCompactionSummary: Handler = (state, { summary, shadowedSeqs }) => {
  const manual = state.compaction?.manual ?? false
  state.compaction = {
    manual,
    summary: textOf(summary),
    shadowed: Array.isArray(shadowedSeqs) ? shadowedSeqs.map(Number) : undefined,
  }
  return true
}

/** Reports a compaction that began and replaced nothing. */
export function abandonCompaction(state: State, sink: EventSink, reason: string | undefined): void {
  if (state.compaction) sink.emit({ kind: 'compaction-failed', reason })
  state.compaction = undefined
}

export const onCompactionEnd: Handler = (state, { error }, sink) => {
  abandonCompaction(state, sink, stringOf(isObject(error) ? error.message : error) || undefined)
  return true
}

function replaceBySummary(state: State, data: Record<string, unknown>, sink: EventSink, last: unknown): void {
  const { manual, summary, shadowed } = state.compaction ?? {}
  shadow(state, shadowed ?? state.surface.map(([seq]) => seq).filter((seq) => typeof last !== 'number' || seq <= last))
  state.compaction = undefined
  sink.emit({
    kind: 'compaction',
    method: 'summary',
    summary: summary || textOf(data.content),
    retained: retainedRanges(state),
    held: [],
    trigger: manual ? 'manual' : 'auto',
    tokensBefore: state.tokens,
  })
}

/** A record that takes the place of earlier ones: a summary, or a shortened copy of a result. */
export function onReplacement(
  state: State,
  type: string,
  data: Record<string, unknown>,
  span: Record<string, unknown>,
  sink: EventSink,
): void {
  const last = span.endSeq ?? span.end
  if (type === 'user/message') replaceBySummary(state, data, sink, last)
  else shadow(state, [last])
  const result = type === 'tool/result' && resultOf(data)
  if (!result) return
  const { id, text } = result
  sink.emit({ ...pruning([id], [text]), trigger: 'auto' })
}
