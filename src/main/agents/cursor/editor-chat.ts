// One chat of the editor: its own record, which Cursor calls a composer, and its messages, which it calls bubbles.
import { type EventSink, isObject, timeOf } from '../../log-io/decoder'
import { type Fields, fieldsOf, objectsOf, stringOf, stringsOf } from '../../log-io/fields'
import type { RecordRange, SessionInfo } from '../../model/events'
import { todosOf } from '../common/actions'
import { ended, failedTurn, type TurnEnd, unknownEnding } from '../common/endings'
import type { Chat } from './chat-reader'
import { type CallContext, emitCall, unpacked, type Wait } from './editor-tools'
import { pathOfUri } from './workspace'

export interface StoredChat {
  file: string
  composer: Fields
  /** Its entry in the editor's list of chats. */
  header: Fields
  /** Null for one that Cursor has cleared away. */
  bubbleOf(id: string): unknown
  contentOf: CallContext['contentOf']
}

const PERSON = 1
const MODEL = 2
const PLAN_MODE = 5
const SUMMARY_MARK = 22
const SUMMARY_PREFIX = 200

interface Reading extends CallContext {
  ids: string[]
  isSubagent: boolean
  last: 'nothing' | 'prompt' | 'reply' | 'call' | 'error'
  wait: Wait | null
  /** The start of the last summary, which later messages may repeat. */
  summary: string
}

function infoOf({ composer, header }: StoredChat): SessionInfo {
  const chat = { ...header, ...composer }
  const folder = fieldsOf(fieldsOf(chat.workspaceIdentifier).uri).fsPath
  return {
    title: stringOf(chat.name),
    workspace: stringsOf([folder, objectsOf(chat.trackedGitRepos)[0]?.repoPath]).find(Boolean),
    branch: stringOf(chat.createdOnBranch),
    model: stringOf(fieldsOf(chat.modelConfig).modelName),
    parentId: stringOf(fieldsOf(chat.subagentInfo).parentComposerId) || undefined,
  }
}

/** Newer versions only mark the place of a summary. */
function emitCompaction(reading: Reading, bubble: Fields, sink: EventSink): void {
  const stored = unpacked(bubble.conversationSummary)
  const summary = stringOf(stored.summary)
  if (summary && summary.slice(0, SUMMARY_PREFIX) + summary.length !== reading.summary) {
    reading.summary = summary.slice(0, SUMMARY_PREFIX) + summary.length
    const from = reading.ids.indexOf(stringOf(stored.clientShouldStartSendingFromInclusiveBubbleId)) + 1
    const retained: RecordRange[] = from > 0 ? [[from, sink.source.record]] : []
    sink.emit({ kind: 'compaction', method: 'summary', summary, retained, held: [] })
  } else if (bubble.capabilityType === SUMMARY_MARK) {
    sink.emit({ kind: 'compaction', method: 'summary', summary: null, encrypted: true, retained: [], held: [] })
  }
}

function emitPrompt(reading: Reading, bubble: Fields, sink: EventSink): void {
  const text = stringOf(bubble.text).trim()
  // Only the last turn's ending is stored.
  if (reading.last === 'reply') sink.emit(ended('completed'))
  if (!reading.workspace) {
    reading.workspace = pathOfUri(stringsOf(bubble.workspaceUris)[0])
    sink.emit({ kind: 'session', info: { workspace: reading.workspace } })
  }
  sink.emit({ kind: 'turn-start', mode: bubble.unifiedMode === PLAN_MODE ? 'plan' : undefined })
  if (reading.isSubagent) sink.emit({ kind: 'notice', text, origin: 'subagent' })
  else if (bubble.isSimulatedMsg === true) sink.emit({ kind: 'notice', text, origin: 'other' })
  else sink.emit({ kind: 'prompt', text, via: 'typed', attachments: objectsOf(bubble.images).map(() => 'image') })
  reading.last = 'prompt'
  reading.wait = null
}

function emitStep(reading: Reading, bubble: Fields, id: string, sink: EventSink): void {
  const text = stringOf(bubble.text).trim()
  const call = fieldsOf(bubble.toolFormerData)
  const failure = unpacked(bubble.errorDetails)
  if (text) {
    sink.emit({ kind: 'reply', text })
    reading.last = 'reply'
    reading.wait = null
  }
  if (typeof call.name === 'string') {
    reading.wait = emitCall(call, id, reading, sink) ?? reading.wait
    reading.last = 'call'
  }
  if (typeof failure.message === 'string') {
    sink.emit(failedTurn(failure.message, sink.at, undefined, stringOf(unpacked(failure.error).error) || undefined))
    reading.last = 'error'
  }
}

function emitBubble(reading: Reading, bubble: Fields, id: string, sink: EventSink): void {
  if (bubble.type !== PERSON && bubble.type !== MODEL) sink.unknown(['bubble', bubble.type], bubble)
  else if (typeof (bubble.text ?? '') !== 'string') sink.skip('message without text')
  else {
    emitCompaction(reading, bubble, sink)
    if (bubble.type === PERSON) emitPrompt(reading, bubble, sink)
    else emitStep(reading, bubble, id, sink)
  }
}

/** Null while the turn is open. A run sets `unfinishedRunAt` as it starts, and does not always clear it. */
function endingOf({ status, unfinishedRunAt }: Fields, { last }: Reading): TurnEnd | null {
  if (status === 'completed') return last === 'reply' || (last !== 'prompt' && !unfinishedRunAt) ? ended(status) : null
  if (unfinishedRunAt || status === 'generating' || status === 'none') return null
  // Stop and quitting leave the same word.
  if (status === 'aborted') return ended('interrupted', status)
  return status === 'error' ? ended(status) : unknownEnding(status)
}

function emitEnding({ composer, header }: StoredChat, reading: Reading, sink: EventSink): void {
  const { wait, last } = reading
  const end = endingOf(composer, reading)
  sink.at = timeOf(composer.conversationCheckpointLastUpdatedAt) ?? timeOf(composer.lastUpdatedAt) ?? sink.at
  sink.emit({ kind: 'todos', todos: todosOf(composer.todos) })
  if (last === 'error' || last === 'nothing') return
  if (wait && (wait.reason !== 'approval' || header.hasBlockingPendingActions === true)) {
    sink.emit({ kind: 'wait', ...wait })
  } else if (end) sink.emit(end)
}

export function editorChat(stored: StoredChat): Chat {
  const { file, composer } = stored
  const ids = objectsOf(composer.fullConversationHeadersOnly).map(({ bubbleId }) => stringOf(bubbleId))
  const info = infoOf(stored)
  return {
    length: ids.length,
    emit(from, to, sink, forListing) {
      const reading: Reading = {
        ids,
        workspace: info.workspace,
        contentOf: forListing ? () => undefined : stored.contentOf,
        isSubagent: info.parentId !== undefined,
        last: 'nothing',
        wait: null,
        summary: '',
      }
      sink.enter(file, from + 1, timeOf(composer.createdAt))
      sink.emit({ kind: 'session', info })
      for (const [index, id] of ids.slice(from, to).entries()) {
        const bubble = stored.bubbleOf(id)
        sink.enter(file, from + index + 1, timeOf(fieldsOf(bubble).createdAt) ?? sink.at)
        if (isObject(bubble)) emitBubble(reading, bubble, id, sink)
        else if (bubble !== null) sink.skip('message that is not JSON')
      }
      if (to === ids.length) emitEnding(stored, reading, sink)
    },
  }
}
