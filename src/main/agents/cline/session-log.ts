import type { Problem } from '../../../shared/problem'
import { type EventSink, timeOf } from '../../log-io/decoder'
import { readOptionalJson } from '../../log-io/document'
import { type Fields, fieldsOf, numberOf, optionalString, stringOf } from '../../log-io/fields'
import type { LogEvent, SessionInfo } from '../../model/events'
import { emitApiHistory } from '../task-folder/api-events'
import { readApiHistory } from '../task-folder/api-history'
import { compactedCount, compactionOf } from './session-compaction'
import { readCompaction, readTranscriptOrRequest, type Transcript } from './session-files'
import { legacyLength } from './session-text'
import { SessionTurns } from './session-turns'

export interface SessionFiles {
  messages: string
  /** A subagent has none. */
  record: string | null
  compaction: string
}

function infoOf(record: Fields, { messages, version, savedAt }: Transcript): SessionInfo {
  const { git, checkpoint, fork, sessionHistoryOrigin } = fieldsOf(record.metadata)
  const [pid, status, source] = [numberOf(record.pid), stringOf(record.status), stringOf(record.source)]
  const model = fieldsOf(messages.findLast((message) => message?.modelInfo)?.modelInfo)
  const { kind, ref } = fieldsOf(fieldsOf(checkpoint).latest)
  // A restore copies messages with their ids. So does a fork, but that is a task of its own.
  const firstId = optionalString(messages[0]?.id)
  const aliveAt = timeOf(savedAt) ?? timeOf(record.started_at)
  return {
    workspace: stringOf(record.cwd) || stringOf(record.workspace_root) || undefined,
    branch: optionalString(fieldsOf(git).branch),
    head: kind === 'commit' ? optionalString(ref) : undefined,
    version: version ?? optionalString(fieldsOf(sessionHistoryOrigin).version),
    model: optionalString(model.id ?? record.model),
    provider: optionalString(model.provider ?? record.provider),
    lineage: firstId && `${firstId}${stringOf(fieldsOf(fork).forkedAt)}`,
    hints: { ...(pid && { pid }), ...(status && { status }), ...(source && { source }), ...(aliveAt && { aliveAt }) },
  }
}

/** Unless the person renamed the session, its title is the start of a prompt, and after a restore not of the first. */
function chosenTitle({ metadata, prompt }: Fields, events: LogEvent[]): string | undefined {
  const squeezed = (text: string): string => text.slice(0, 2000).replace(/\s/g, '')
  const title = stringOf(fieldsOf(metadata).title).trim()
  if (!title) return undefined
  const texts = events.flatMap((event) => (event.kind === 'prompt' ? [event.text] : []))
  return [stringOf(prompt), ...texts].some((text) => squeezed(text).includes(squeezed(title))) ? undefined : title
}

export function decodeSession(files: SessionFiles, sink: EventSink): Problem | undefined {
  const record = fieldsOf(files.record && readOptionalJson(files.record, sink))
  const transcript = readTranscriptOrRequest(files.messages, record)
  const { messages } = transcript
  const info = infoOf(record, transcript)
  sink.enter(files.messages, 1)
  if (files.record) sink.emit({ kind: 'session', info })

  const compaction = readCompaction(files.compaction)
  if (compaction === 'damaged') sink.skip('damaged compaction file')
  const usable = compaction === 'damaged' ? null : compaction
  const compacted = usable && compactedCount(usable, messages)

  const copied = legacyLength(messages)
  const history = readApiHistory(messages.slice(0, copied))
  emitApiHistory(history, { file: files.messages, cutOff: transcript.cutOff, isSubtask: false }, sink)

  const turns = new SessionTurns(sink, record, files.record === null)
  for (const [index, message] of messages.entries()) {
    const enter = (): void => sink.enter(files.messages, index + 1, timeOf(message?.ts))
    if (index >= copied && message) turns.read(message, messages[index + 1], enter)
    else if (index >= copied) {
      enter()
      sink.skip('malformed message')
    }
    if (usable && index + 1 === compacted) sink.emit(compactionOf(usable, messages.slice(0, compacted)))
  }
  // The record's status belongs to an end that was not read.
  if (!transcript.cutOff) turns.finish()
  info.name = chosenTitle(record, sink.events)
  return transcript.deferred
}
