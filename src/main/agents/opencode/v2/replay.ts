// Each message is one record. The session's own `idle_outcome` is never used: after a kill it is the previous run's.
import { EventSink, isObject } from '../../../log-io/decoder'
import { type Fields, fieldsOf, optionalString, stringOf } from '../../../log-io/fields'
import type { LogEvent, SessionInfo } from '../../../model/events'
import { ended, type TurnEnd } from '../../common/endings'
import type { Jobs } from '../../common/jobs'
import { contextTokens, MESSAGES_PER_BATCH } from '../records'
import { compactionOf } from './compaction'
import { endOfReply, endOfRun } from './endings'
import { folderOf, isSound, latestTime, noticeOf, partsOf, promptOf } from './messages'
import { emitCall, emitJobEnd } from './tools'

export interface Conversation {
  file: string
  info: SessionInfo
  /** The one that is selected now, such as `build` or `plan`. */
  agent: string
  /** The first message that the person has undone. It and the later ones stay until the next prompt. */
  revertedFrom: string
  messages: { id: string; type: string }[]
  /** The bulk of a session is fetched a message at a time. */
  recordOf(messageId: string): unknown
  /** What has been sent to the agent, and has not reached the model yet. */
  inbox: { type: unknown; at: number | null; payload: unknown }[]
}

const STEPS = ['user', 'assistant', 'compaction', 'idle']

class Replay {
  readonly sink = new EventSink()
  private readonly jobs: Jobs = { jobs: [], reported: [] }
  private record = 0
  private inTurn = false
  /** How the turn ended, if nothing more follows. */
  private ending?: TurnEnd
  private lastEnding?: TurnEnd['ending']
  /** The last reply was never finished. */
  private cutOff = false
  private workspace?: string
  private model?: unknown
  private tokens?: number
  /** The plan agent's last answer. */
  private proposal = ''

  constructor(private readonly conversation: Conversation) {}

  begin(from: number): void {
    const { file, info, messages } = this.conversation
    const move = messages.findIndex(({ type }, index) => index >= from && type === 'location-switched')
    this.workspace = folderOf(this.recordAt(move).previous) ?? info.workspace
    this.sink.enter(file, 1)
    this.sink.emit({ kind: 'session', info: { ...info, workspace: this.workspace } })
  }

  take(id: string, type: string, record: number): void {
    const { sink, conversation } = this
    const message = conversation.recordOf(id)
    // The turn before, unless an idle record closed it, ends where its last record is.
    if (type === 'user' && isObject(message)) this.flush()
    this.record = record
    sink.enter(conversation.file, record)
    if (isObject(message) && isSound(type, message)) this.read(type, message)
    else sink.skip('message of the wrong shape')
  }

  end(): void {
    const { sink } = this
    const { file, info, messages, inbox, revertedFrom } = this.conversation
    this.flush()
    for (const [index, { type, at, payload }] of inbox.entries()) {
      sink.enter(file, messages.length + index + 1)
      if (type === 'synthetic') emitJobEnd(fieldsOf(payload), this.jobs, sink)
      if (type !== 'user') continue
      sink.at = at
      // What still waits leaves the turn before it as it stands, unless that was finished.
      const startsTurn = !this.inTurn && (this.lastEnding ?? 'completed') === 'completed'
      if (startsTurn) this.startTurn()
      sink.emit(promptOf(fieldsOf(payload), startsTurn ? 'typed' : 'queued', Boolean(info.parentId)))
    }
    const undone = messages.findIndex(({ id }) => id === revertedFrom) + 1
    sink.enter(file, messages.length + inbox.length + 1)
    if (undone) sink.emit({ kind: 'rewind', to: undone })
  }

  private recordAt(index: number): Fields {
    const id = this.conversation.messages[index]?.id
    return fieldsOf(id && this.conversation.recordOf(id))
  }

  /** The index of the next message of one of these types, or -1. */
  private next(types: string[]): number {
    const { messages } = this.conversation
    for (let index = this.record; index < messages.length; index++)
      if (types.includes(messages[index]?.type ?? '')) return index
    return -1
  }

  /** Ends the turn if its last reply says how. Otherwise it stays open. */
  private flush(): void {
    if (!this.ending) return
    this.sink.emit(this.ending)
    this.lastEnding = this.ending.ending
    this.ending = undefined
    this.inTurn = false
  }

  /** A prompt does not name its agent, but the reply to it does. */
  private startTurn(agent: unknown = this.recordAt(this.next(['assistant'])).agent ?? this.conversation.agent): void {
    this.inTurn = true
    this.cutOff = false
    this.sink.emit(agent === 'plan' ? { kind: 'turn-start', mode: 'plan' } : { kind: 'turn-start' })
  }

  private read(type: string, message: Fields): void {
    const { sink } = this
    if (type === 'user' || type === 'assistant') sink.at = latestTime(message)
    if (type === 'user') this.readPrompt(message)
    else if (type === 'assistant') this.readReply(message)
    else if (type === 'synthetic') this.readSynthetic(message)
    else if (type === 'compaction') this.readCompaction(message)
    else if (type === 'idle') this.readIdle(message)
    else if (type === 'shell') sink.emit({ kind: 'notice', text: `!${stringOf(message.command)}`, origin: 'command' })
    else if (type === 'skill' || type === 'system')
      sink.emit({ kind: 'notice', text: stringOf(message.text), origin: 'context' })
    else if (type === 'location-switched') {
      this.workspace = folderOf(message) ?? this.workspace
      sink.emit({ kind: 'session', info: { workspace: this.workspace, moved: true } })
    } else if (type !== 'agent-switched' && type !== 'model-switched') sink.unknown(type, message)
  }

  private readPrompt(message: Fields): void {
    const isSteering = this.inTurn && !this.cutOff
    this.startTurn()
    this.sink.emit(promptOf(message, isSteering ? 'queued' : 'typed', Boolean(this.conversation.info.parentId)))
  }

  /** It is delivered only to a model that is about to be asked, so the work goes on, unless a prompt comes with it. */
  private readSynthetic(message: Fields): void {
    const { sink } = this
    const notice = noticeOf(message, 'synthetic')
    if (this.conversation.messages[this.next(STEPS)]?.type !== 'user') {
      sink.at = latestTime(message)
      this.ending = undefined
      if (!this.inTurn || notice.origin === 'resume') this.startTurn()
    }
    sink.emit({ kind: 'notice', ...notice })
    emitJobEnd(message, this.jobs, sink)
  }

  private readReply(message: Fields): void {
    const { sink } = this
    const { agent, finish, error } = message
    const { id: model, providerID: provider } = fieldsOf(message.model)
    if (!this.inTurn) this.startTurn(agent)
    if (model !== this.model)
      sink.emit({ kind: 'session', info: { model: optionalString(model), provider: optionalString(provider) } })
    this.model = model
    // The person accepts a plan by going on with the build agent.
    if (agent === 'build' && this.proposal) sink.emit({ kind: 'plan', text: this.proposal })
    if (agent === 'build') this.proposal = ''
    const tokens = contextTokens(message.tokens)
    if (tokens > 0) sink.emit({ kind: 'usage', tokens })
    this.tokens = tokens || this.tokens

    const parts = partsOf(message, sink)
    const unfinished = !finish || finish === 'length' || error ? parts.at(-1) : undefined
    const texts: string[] = []
    for (const [index, part] of parts.entries()) {
      const text = stringOf(part.text)
      // Some providers number their calls from 0 in each reply.
      if (part.type === 'tool') emitCall(`${this.record}.${index}`, part, this.workspace, this.jobs, sink)
      else if (text.trim()) {
        texts.push(text)
        sink.emit({ kind: 'reply', text, ...(part === unfinished && { partial: true }) })
      }
    }
    this.cutOff = !finish
    this.ending = endOfReply(
      message,
      parts.filter(({ type }) => type === 'tool'),
      sink.at,
    )
    if (agent === 'plan' && this.ending?.ending === 'completed') this.proposal = texts.join('\n').trim()
  }

  private readCompaction(message: Fields): void {
    const { sink } = this
    if (message.reason === 'manual') {
      // It is a run of its own, whose idle record says nothing about the task.
      this.flush()
      this.inTurn = false
      sink.emit({ kind: 'notice', text: '/compact', origin: 'command' })
    } else if (this.inTurn) sink.at = latestTime(message)
    if (message.status === 'failed')
      sink.emit({ kind: 'compaction-failed', reason: optionalString(fieldsOf(message.error).message) })
    if (message.status !== 'completed') return
    const first = this.conversation.messages.findIndex(({ id }) => id === fieldsOf(message.metadata).keepID)
    const kept = new Map<number, Fields>()
    for (let index = first; index >= 0 && index < this.record - 1; index++) kept.set(index + 1, this.recordAt(index))
    sink.emit(compactionOf(message, kept, this.tokens))
  }

  private readIdle(message: Fields): void {
    if (!this.inTurn) return
    this.sink.at = latestTime(message)
    this.ending = endOfRun(message, this.ending ?? (this.cutOff ? ended('interrupted') : undefined), this.sink.at)
    this.flush()
  }
}

/** The events of a session, from its first message or from the one at an index. */
export function* replay(conversation: Conversation, from = 0): Generator<LogEvent[]> {
  const reader = new Replay(conversation)
  reader.begin(from)
  for (const [index, { id, type }] of conversation.messages.entries()) {
    if (index < from) continue
    reader.take(id, type, index + 1)
    if ((index + 1) % MESSAGES_PER_BATCH === 0) yield reader.sink.take()
  }
  reader.end()
  yield reader.sink.take()
}
