// The records that the agent writes in its own name: attachments and system messages.

import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, objectsOf, stringOf, stringsOf } from '../../log-io/fields'
import type { NoticeOrigin } from '../../model/events'
import { pruning } from '../common/actions'
import { IGNORED_SYSTEM_RECORDS } from './ignored'
import { noteHook, settle } from './jobs'
import { announcesJob, wasShown } from './queue'
import { endTurn, type State, stopAwaiting } from './state'
import { retainedRecords } from './tree'
import { emitNotice, isFromPerson } from './user'
import { slashCommand, wordsOf } from './words'

const HELD_TEXTS = 20
const HELD_CHARS = 10_000

/** Attachments that bear on the task. The rest describe tools, skills and the machine. */
const ATTACHMENTS = new Map<unknown, NoticeOrigin>([
  ['hook_success', 'hook'],
  ['hook_additional_context', 'hook'],
  ['hook_blocking_error', 'hook'],
  ['plan_mode', 'mode'],
  ['plan_mode_exit', 'mode'],
  ['plan_file_reference', 'context'],
  ['compact_file_reference', 'context'],
  ['file', 'context'],
  ['nested_memory', 'context'],
  ['instructions', 'context'],
  ['invoked_skills', 'context'],
  ['task_status', 'context'],
  ['todo_reminder', 'reminder'],
  ['task_reminder', 'reminder'],
])

function attachmentText(record: Fields, { content, filename, planContent, description }: Fields): string {
  const own = stringsOf([content, planContent, description].flat()).join('\n')
  if (own) return own
  const rendered = stringsOf(objectsOf(record.rendered).map((part) => part.content)).join('\n')
  const { typed, notices } = wordsOf(rendered)
  const file = [filename, fieldsOf(fieldsOf(content).file).content]
  return (rendered ? [...notices.map(({ text }) => text), typed] : stringsOf(file)).join('\n').trim()
}

function deliverQueued(state: State, { prompt, origin, commandMode, isMeta }: Fields, sink: EventSink): void {
  const { typed, attachments, notices } = wordsOf(prompt)
  for (const notice of notices) emitNotice(state, notice, sink)
  if (wasShown(state, typed, true) || (!typed && attachments.length === 0)) return
  if (isFromPerson(origin) && !isMeta && (commandMode ?? 'prompt') === 'prompt' && !announcesJob(typed)) {
    sink.emit({ kind: 'prompt', text: typed, via: 'queued', attachments })
  } else sink.emit({ kind: 'notice', text: typed, origin: 'other' })
}

export function decodeAttachment(state: State, record: Fields, sink: EventSink): void {
  const attachment = fieldsOf(record.attachment)
  const origin = ATTACHMENTS.get(attachment.type)
  noteHook(state, attachment, sink)
  if (attachment.type === 'task_status') settle(state, attachment.taskId, attachment, '', sink)
  if (attachment.type === 'queued_command') deliverQueued(state, attachment, sink)
  else if (attachment.type === 'hook_stopped_continuation' && attachment.hookEvent !== 'Stop') {
    const error = {
      code: stringOf(attachment.hookName) || null,
      message: stringOf(attachment.message),
      retryHelps: null,
    }
    endTurn(state, sink, { ending: 'blocked', cause: 'hook', error })
  } else if (origin) {
    const text = attachmentText(record, attachment)
    if (!text) return
    // Reopening a session runs hooks and attaches context, which is not work on the task.
    sink.at = null
    sink.emit({ kind: 'notice', text, origin })
    const held = state.boundary?.held
    if (held && held.length < HELD_TEXTS) held.push(attachment.planContent ? text : text.slice(0, HELD_CHARS))
  }
}

/** A turn that ends only to wait for subagents is not over, so a call stands in for them. */
function closeTurn(state: State, record: Fields, sink: EventSink): void {
  const pending = numberOf(record.pendingBackgroundAgentCount) ?? 0
  if (state.phase === 'replied') state.phase = 'finished'
  if (pending > 0 && state.phase === 'finished') {
    stopAwaiting(state, sink)
    state.awaiting = `background:${stringOf(record.uuid)}`
    const detail = `${pending} background ${pending === 1 ? 'agent' : 'agents'}`
    sink.emit({ kind: 'call', id: state.awaiting, tool: 'Agent', action: { type: 'other', detail } })
  }
}

const triggerOf = ({ trigger }: Fields): 'auto' | 'manual' | undefined =>
  trigger === 'auto' || trigger === 'manual' ? trigger : undefined

function emitPruning(metadata: Fields, sink: EventSink): void {
  const tokensBefore = numberOf(metadata.preTokens)
  const saved = numberOf(metadata.tokensSaved)
  sink.emit({
    ...pruning(stringsOf(metadata.compactedToolIds)),
    trigger: triggerOf(metadata),
    tokensBefore,
    tokensAfter: tokensBefore && saved ? Math.max(0, tokensBefore - saved) : undefined,
  })
}

export function decodeSystem(state: State, record: Fields, sink: EventSink): void {
  if (record.subtype === 'turn_duration') closeTurn(state, record, sink)
  else if (record.subtype === 'microcompact_boundary') emitPruning(fieldsOf(record.microcompactMetadata), sink)
  else if (record.subtype === 'compact_boundary') {
    const metadata = fieldsOf(record.compactMetadata)
    state.boundary = {
      retained: retainedRecords(state, metadata),
      held: [],
      trigger: triggerOf(metadata),
      tokensBefore: numberOf(metadata.preTokens),
      tokensAfter: numberOf(metadata.postTokens),
    }
  } else if (record.subtype === 'local_command') {
    const { typed, notices } = wordsOf(record.content)
    sink.at = null
    if (typed) notices.push({ text: slashCommand(typed) ?? typed, origin: 'command' })
    for (const notice of notices) emitNotice(state, notice, sink)
  } else if (!IGNORED_SYSTEM_RECORDS.has(record.subtype)) {
    sink.unknown(['system', record.subtype], record, { aside: true })
  }
}
