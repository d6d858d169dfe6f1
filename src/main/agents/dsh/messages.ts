// What has the user's role: the person's words, by way of the inbox, and all that the harness injects.
import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, remember, stringOf, takeFrom } from '../../log-io/fields'
import type { NoticeOrigin } from '../../model/events'
import { attachmentsOf, textOf } from './content'
import { hearSubagent, settleJob } from './jobs'
import type { Handler, Queued, State } from './state'
import { sayAnswers } from './tools'

const INBOX_LIMIT = 100

/** Who a message is from. Empty for what is no message. */
const senderOf = ({ source, content }: Fields): string =>
  typeof content === 'string' || Array.isArray(content) ? stringOf(fieldsOf(source).kind) : ''

const ORIGINS: [sender: RegExp, origin: NoticeOrigin][] = [
  [/hook/, 'hook'],
  [/subagent|coordinator/, 'subagent'],
  [/plan-mode/, 'mode'],
  [/session-continue/, 'resume'],
  [/goal|reminder/, 'reminder'],
  [/context|system-prompt|instructions|skill|session-reference/, 'context'],
]

function say(state: State, sink: EventSink, text: string, attachments: string[], queued: boolean): void {
  if (state.subagent) sink.emit({ kind: 'notice', text, origin: 'subagent' })
  else if (text.trim() || attachments.length > 0) {
    sink.emit({
      kind: 'prompt',
      text,
      via: queued ? 'queued' : 'typed',
      ...(attachments.length > 0 && { attachments }),
    })
  }
}

/** Gives out prompts that never became messages, each at the record that queued it. */
export function sayUnsent(state: State, sink: EventSink, unsent: Queued[]): void {
  const { source, at } = sink
  for (const { words } of unsent) {
    if (!words) continue
    sink.enter(words.source.file, words.source.record, words.at)
    say(state, sink, words.text, words.attachments, words.behindTurn)
  }
  sink.enter(source.file, source.record, at)
}

export const stillQueued = ({ claimed, inbox }: State): Queued[] =>
  [...claimed, ...inbox['next-step'], ...inbox['next-turn']].filter(({ words }) => words)

function queued(state: State, value: unknown, { source, at }: EventSink): Queued {
  const message = fieldsOf(value)
  if (senderOf(message) !== 'user') return {}
  const { content } = message
  const id = stringOf(message.id)
  const behindTurn = state.turn === 'open'
  return { id, words: { text: textOf(content), attachments: attachmentsOf(content), source, at, behindTurn } }
}

export const onInbox: Handler = (state, { target, start, removedCount, inserted, outcome }, sink) => {
  if (target !== 'next-turn' && target !== 'next-step') return false
  if (typeof start !== 'number' || !Array.isArray(inserted)) return false
  const list = state.inbox[target]
  const added = inserted.map((value) => queued(state, value, sink))
  const removed = list.splice(start, numberOf(removedCount) ?? 0, ...added)
  sayUnsent(state, sink, list.splice(INBOX_LIMIT))
  if (state.turn !== 'open' && added.some(({ words }) => words)) state.turn = 'due'
  // The harness marks what the person withdrew or edited. Whatever else leaves the inbox is on its way to the model.
  if (outcome === 'canceled' || added.length > 0) return true
  for (const entry of removed) if (entry.words) remember(state.claimed, entry, INBOX_LIMIT)
  return true
}

export const onUserMessage: Handler = (state, message, sink) => {
  const kind = senderOf(message)
  if (!kind) return false
  const text = textOf(message.content)
  if (kind === 'user') {
    const isThis = ({ id, words }: Queued): boolean => words !== undefined && id === stringOf(message.id)
    const { claimed, inbox } = state
    const entry =
      takeFrom(claimed, isThis) ?? takeFrom(inbox['next-step'], isThis) ?? takeFrom(inbox['next-turn'], isThis)
    say(state, sink, text, attachmentsOf(message.content), entry?.words?.behindTurn ?? false)
    return true
  }
  if (kind === 'user-question-reply') {
    sayAnswers(sink, text)
    return true
  }
  const source = fieldsOf(message.source)
  const sender = `${kind} ${stringOf(source.plugin)}`
  const child = stringOf(source.senderSessionId)
  if (child && kind.startsWith('subagent-')) hearSubagent(state, sink, child, text, kind === 'subagent-settled')
  if (sender.includes('tool-jobs')) settleJob(state, sink, text)
  sink.emit({ kind: 'notice', text, origin: ORIGINS.find(([pattern]) => pattern.test(sender))?.[1] ?? 'other' })
  return true
}

export const onCommand: Handler = (_state, command, sink) => {
  if (typeof command.name !== 'string') return false
  const args = stringOf(command.args).trim()
  const setsGoal = command.name === 'goal' && !/^(clear|pause|resume|edit)?$/i.test(args)
  if (setsGoal) sink.emit({ kind: 'notice', origin: 'goal', text: args.replace(/^edit\s+/i, '') })
  else sink.emit({ kind: 'notice', origin: 'command', text: `/${command.name} ${args}`.trim() })
  return true
}
