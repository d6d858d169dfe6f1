// `agent-transcripts`: prompts, replies, calls and endings, with no results and no times.
import { type Decoder, type EventSink, isObject } from '../../log-io/decoder'
import { type Fields, stringOf } from '../../log-io/fields'
import { fileState } from '../../log-io/files'
import { lineReader } from '../../log-io/line-log'
import type { Log } from '../../model/log'
import { ended, failedTurn, type TurnEnd, unknownEnding } from '../common/endings'
import { closeCalls, decodeAssistant, decodeUser, type State, startState } from './messages'
import { hasSlug, type IsWorkspace } from './workspace'

export interface Transcript {
  file: string
  sessionId: string
  parentId?: string
  /** The name of its project's folder. */
  slug: string
}

function endingOf({ status, error }: Fields): TurnEnd {
  const message = stringOf(error)
  if (status === 'success') return ended('completed')
  if (status === 'aborted') return ended('stopped', 'user')
  if (status !== 'error') return unknownEnding(status)
  // The editor also closes a turn in these words when it finds one that was left open.
  return /^User aborted|^composer_abort/.test(message) ? ended('interrupted', 'aborted') : failedTurn(message, null)
}

function decode(state: State, record: Fields, isWorkspace: IsWorkspace, sink: EventSink): void {
  const { type, role, message } = record
  if (type === 'turn_ended') {
    // Some chats of the editor leave nothing here but their endings.
    if (!state.begun) return
    if (record.status === 'success') closeCalls(state, sink)
    sink.emit(endingOf(record))
  } else if (role !== 'user' && role !== 'assistant') sink.unknown(type ?? role, record)
  else if (!isObject(message) || !(typeof message.content === 'string' || Array.isArray(message.content))) {
    sink.skip('message without content')
  } else if (role === 'assistant') decodeAssistant(state, message, isWorkspace, sink)
  else {
    closeCalls(state, sink)
    decodeUser(state, message, sink)
  }
}

export function transcriptLog({ file, sessionId, parentId, slug }: Transcript): Log | null {
  const isWorkspace = hasSlug(slug)
  const decoder: Decoder<State> = {
    start: (midway) => startState(midway, parentId !== undefined),
    decode: (state, record, sink) => decode(state, record, isWorkspace, sink),
    hasHead: ({ workspace }) => workspace !== '',
  }
  const found = fileState(file)
  return found && { key: file, file, sessionId, parentId, isSketch: true, ...found, ...lineReader(file, decoder) }
}
