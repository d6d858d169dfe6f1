import { type Decoder, type EventSink, isObject } from '../../log-io/decoder'
import { type Fields, fieldsOf, objectsOf, stringOf } from '../../log-io/fields'
import { responsesOf, textOf } from '../common/gemini-parts'
import { endCompaction, findCompaction, findPruning, isAcknowledgement, noteCopy, onRewind } from './history'
import { onMessage } from './messages'
import { type State, startState } from './state'
import { wordsOf } from './words'

const isHeader = ({ sessionId, projectHash }: Fields): boolean =>
  typeof sessionId === 'string' && typeof projectHash === 'string'

function onHeader(state: State, header: Fields, sink: EventSink): void {
  state.projectHash = stringOf(header.projectHash)
  state.subagent ||= header.kind === 'subagent'
  sink.emit({ kind: 'session', info: { sessionId: stringOf(header.sessionId) } })
  onTitle(header, sink)
}

function onTitle({ summary }: Fields, sink: EventSink): void {
  if (typeof summary === 'string' && summary) sink.emit({ kind: 'session', info: { title: summary } })
}

function onSet(state: State, fields: Fields, sink: EventSink): void {
  onTitle(fields, sink)
  if (fields.sessionId !== undefined) state.reopened = true
  const messages = objectsOf(fields.messages)
  if (state.prompts.length === 0 && !state.midway) for (const message of messages) onRecord(state, message, sink)
  else {
    findCompaction(state, messages, sink)
    findPruning(state, messages, sink)
  }
}

/** Settles the message that was held back, now that what follows it is known. True if `next` is used up. */
function decide(state: State, next: Fields, sink: EventSink): boolean {
  const { undecided } = state
  if (!undecided) return false
  state.undecided = undefined
  const summary = textOf(undecided.message.content)
  if (isAcknowledgement(next)) {
    state.compaction = { summary, record: undecided.record, copies: [] }
    return true
  }
  const { file, record } = sink.source
  sink.enter(undecided.file, undecided.record)
  // A summary with nothing after it is a compaction that was cut off.
  if (!summary.trimStart().startsWith('<state_snapshot>')) onMessage(state, undecided.message, sink)
  sink.enter(file, record)
  return false
}

function maySummarise(state: State, message: Fields): boolean {
  if (message.type !== 'user' || responsesOf(message.content).length > 0) return false
  return (state.reopened && wordsOf(message).typed !== '') || textOf(message.content).includes('<state_snapshot>')
}

function onRecord(state: State, record: Fields, sink: EventSink): void {
  const isMessage = typeof record.type === 'string' && 'id' in record
  const isOperation = isObject(record.$set) || isObject(record.$patch) || typeof record.$rewindTo === 'string'
  if (isHeader(record)) onHeader(state, record, sink)
  else if (!isMessage && !isOperation) sink.unknown(record.type ?? Object.keys(record)[0], record)
  if ((!isMessage && !isOperation) || decide(state, record, sink)) return
  if (state.compaction && (record.type === 'user' || record.type === 'gemini')) {
    noteCopy(state, record)
    return
  }
  endCompaction(state, sink)
  if (isObject(record.$set)) onSet(state, record.$set, sink)
  else if (isObject(record.$patch)) findPruning(state, record.$patch.updates, sink)
  else if (typeof record.$rewindTo === 'string') onRewind(state, record.$rewindTo, sink)
  else if (maySummarise(state, record)) state.undecided = { message: record, ...sink.source }
  else onMessage(state, record, sink)
}

/** Each real message is followed by a note of the time, and a compaction's copies are not. */
function orient(state: State, record: Fields, sink: EventSink): void {
  const fields = fieldsOf(record.$set)
  onTitle(fields, sink)
  if (state.oriented === 'nearly' && fields.lastUpdated !== undefined) state.oriented = 'yes'
  else state.oriented = record.type === 'user' && !stringOf(record.id).endsWith('_response') ? 'nearly' : 'no'
}

export function decoderFor(workspace: () => string | undefined, subagent: boolean): Decoder<State> {
  return {
    start: (midway) => startState(midway, subagent, workspace()),
    decode(state, record, sink) {
      if (!state.introduced && state.workspace) sink.emit({ kind: 'session', info: { workspace: state.workspace } })
      state.introduced = true
      if (state.oriented === 'yes') onRecord(state, record, sink)
      else orient(state, record, sink)
    },
    finish(state, sink) {
      decide(state, {}, sink)
      endCompaction(state, sink)
    },
  }
}
