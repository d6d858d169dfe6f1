import { unknownFormat } from '../../../shared/problem'
import { type Decoder, type EventSink, timeOf } from '../../log-io/decoder'
import { contentText, type Fields, fieldsOf, numberOf, optionalString, stringOf } from '../../log-io/fields'
import { pruning } from '../common/actions'
import { decodeMessage, emitInjected } from './messages'
import { type State, startState } from './state'
import { earlierEntry } from './tree'

const NEWEST_FORMAT = 3
const IGNORED = new Set<unknown>(['custom', 'label', 'model_change', 'thinking_level_change', 'usage'])

function decodeHeader({ version, id, cwd }: Fields, sink: EventSink): void {
  const number = numberOf(version) ?? 1
  if (number > NEWEST_FORMAT) {
    throw unknownFormat(sink.source.file, `its format is ${number}, and the newest known is ${NEWEST_FORMAT}`, {
      number,
    })
  }
  sink.emit({ kind: 'session', info: { sessionId: optionalString(id), workspace: optionalString(cwd) } })
}

/** A parent that cannot be found was on a damaged line, and then the log's order is the best guess. */
function followBranch(state: State, { id, parentId }: Fields, sink: EventSink): void {
  if (typeof id !== 'string' || parentId === undefined) return
  if (state.leaf !== null && parentId !== state.leaf) {
    const parent = state.midway || parentId === null ? 0 : earlierEntry(sink.source, parentId)?.record
    if (parent !== undefined) {
      sink.emit({ kind: 'rewind', to: parent + 1, restores: true })
      state.workedAt = null
    }
  }
  state.leaf = id
}

/** The oldest logs count their entries from zero. */
function firstKept({ firstKeptEntryId, firstKeptEntryIndex }: Fields, sink: EventSink): number | undefined {
  if (typeof firstKeptEntryIndex === 'number') return firstKeptEntryIndex + 1
  return earlierEntry(sink.source, firstKeptEntryId)?.record
}

function decodeCompaction(state: State, entry: Fields, sink: EventSink): void {
  const from = state.midway ? undefined : firstKept(entry, sink)
  sink.at = timeOf(entry.timestamp)
  sink.emit({
    kind: 'compaction',
    method: 'summary',
    summary: stringOf(entry.summary),
    retained: from === undefined ? [] : [[from, sink.source.record]],
    held: [],
    tokensBefore: numberOf(entry.tokensBefore),
  })
}

/** pi itself hides only a failed attempt before it retries. Extensions shorten or hide tool results. */
function decodeContextEdit(state: State, { targetId, replacement }: Fields, sink: EventSink): void {
  const callId = state.midway ? undefined : earlierEntry(sink.source, targetId)?.callId
  if (callId) sink.emit(pruning([callId], [contentText(fieldsOf(replacement).content)]))
}

function decode(state: State, entry: Fields, isSubagent: boolean, sink: EventSink): void {
  followBranch(state, entry, sink)
  switch (entry.type) {
    case 'session':
      decodeHeader(entry, sink)
      break
    case 'message':
      decodeMessage(state, entry, isSubagent, sink)
      break
    case 'compaction':
      decodeCompaction(state, entry, sink)
      break
    case 'context_edit':
      decodeContextEdit(state, entry, sink)
      break
    case 'branch_summary':
      sink.emit({ kind: 'notice', text: stringOf(entry.summary), origin: 'other' })
      break
    case 'custom_message':
      emitInjected(entry, sink)
      break
    case 'session_info':
      if (stringOf(entry.name)) sink.emit({ kind: 'session', info: { name: stringOf(entry.name) } })
      break
    default:
      if (!IGNORED.has(entry.type)) sink.unknown(entry.type, entry)
  }
}

const decoderFor = (isSubagent: boolean): Decoder<State> => ({
  start: startState,
  decode: (state, entry, sink) => decode(state, entry, isSubagent, sink),
})

export const SESSION_DECODER = decoderFor(false)
export const SUBAGENT_DECODER = decoderFor(true)
