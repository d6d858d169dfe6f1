// Rows are changed in place, so a session is always told from its first message, each message being one record.

import type { Todo } from '../../../../shared/task'
import { EventSink, timeOf } from '../../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, optionalString, stringOf } from '../../../log-io/fields'
import type { LogEvent, RecordRange } from '../../../model/events'
import { pruning, todosOf } from '../../common/actions'
import type { TurnEnd } from '../../common/endings'
import type { Jobs } from '../../common/jobs'
import { planAfter } from '../../common/plan-file'
import { MESSAGES_PER_BATCH, realTitle, unquoted } from '../records'
import { endOf, endOfError } from './endings'
import type { Conversation, Info } from './model'
import { isTaskText, readTaskText } from './subagents'
import { onTool } from './tools'

const OWN_COMMAND = 'The following tool was executed by the user'
const PART_TYPES: unknown[] = [
  ...['text', 'tool', 'file', 'subtask', 'compaction'],
  // These say nothing that a task needs.
  ...['reasoning', 'step-start', 'step-finish', 'snapshot', 'patch', 'agent', 'retry'],
]

type Part = Fields & { id: string }

const isText = (part: Fields): boolean =>
  part.type === 'text' && part.ignored !== true && stringOf(part.text).trim() !== ''
const textOf = (parts: Fields[]): string =>
  parts
    .filter(isText)
    .map(({ text }) => text)
    .join('\n')

const latestTime = (info: Info, parts: Fields[]): number =>
  parts.reduce(
    (latest, part) => {
      const { start, end } = fieldsOf(part.time ?? fieldsOf(part.state).time)
      return Math.max(latest, numberOf(end ?? start) ?? 0)
    },
    info.completed ?? info.created ?? 0,
  )

class Replay {
  readonly sink = new EventSink()
  private readonly lastAnswer: number
  private open = false
  private previous?: Info
  private model?: string
  private tokens?: number
  private lastPrompt = ''
  private todos?: Todo[]
  private ownCommand = false
  private marker?: { record: number; part: Fields }
  private readonly jobs: Jobs = { jobs: [], reported: [] }
  /** The plan agent's file, and its last answer, which is the plan where it wrote no file. */
  private planFile = ''
  private proposal = ''
  private overflowed = false
  private pruned: { id: string; at: number }[] = []

  constructor(private readonly conversation: Conversation) {
    this.lastAnswer = conversation.messages.findLastIndex(({ info }) => info?.role === 'assistant') + 1
  }

  begin(): void {
    const { file, session } = this.conversation
    const { parentId, directory: workspace, version } = session
    const title = realTitle(session.title)
    this.sink.enter(file, 1)
    if (session.damaged) this.sink.skip('damaged session record')
    this.sink.emit({ kind: 'session', info: { parentId, workspace, version, title } })
  }

  take(id: string, info: Info | undefined, record: number): void {
    const { sink, conversation } = this
    sink.enter(conversation.file, record)
    if (!info) {
      sink.skip('message of the wrong shape')
      return
    }
    const parts: Part[] = []
    for (const part of conversation.partsOf(id)) {
      if (!part.data) sink.skip('damaged part of a message')
      else if (PART_TYPES.includes(part.data.type)) parts.push({ ...part.data, id: part.id })
      else sink.unknown([info.role, part.data.type], part.data, { aside: true })
    }
    this.prune(info.created ?? 0)
    sink.at = timeOf(latestTime(info, parts))
    if (info.role === 'user') this.user(info, parts, record)
    else if (info.summary) this.summary(info, parts, record)
    else if (this.ownCommand) this.command(parts)
    else this.assistant(info, parts)
  }

  end(): void {
    const { file, session, messages, todos: stored } = this.conversation
    const undone = messages.findIndex(({ id }) => id === session.revertedFrom) + 1
    this.sink.enter(file, Math.max(1, messages.length))
    this.prune(Number.POSITIVE_INFINITY)
    const todos = todosOf(stored)
    const isNews = stored.length > 0 && JSON.stringify(todos) !== JSON.stringify(this.todos)
    if (isNews && !undone) this.sink.emit({ kind: 'todos', todos })
    this.sink.enter(file, messages.length + 1)
    if (undone) this.sink.emit({ kind: 'rewind', to: undone })
  }

  private finishTurn(end: TurnEnd | undefined): void {
    this.open = !end
    if (end) this.sink.emit(end)
  }

  private startTurn({ agent }: Info): void {
    this.open = true
    this.sink.emit(agent === 'plan' ? { kind: 'turn-start', mode: 'plan' } : { kind: 'turn-start' })
  }

  private user(info: Info, parts: Part[], record: number): void {
    const { sink } = this
    const marker = parts.find(({ type }) => type === 'compaction')
    const injected = parts.filter((part) => isText(part) && part.synthetic === true)
    this.ownCommand = injected.some(({ text }) => text === OWN_COMMAND)
    if (marker) this.marker = { record, part: marker }
    if (marker && marker.auto !== true) sink.emit({ kind: 'notice', text: '/compact', origin: 'command' })
    if (marker || this.ownCommand) return
    const typed = unquoted(textOf(parts.filter(({ synthetic }) => synthetic !== true)))
    const files = parts
      .filter(({ type }) => type === 'file')
      .map(({ filename, mime }) => stringOf(filename ?? mime) || 'file')
    const continues =
      injected.some(({ metadata }) => fieldsOf(metadata).compaction_continue === true) || this.previous?.summary
    if (typed || files.length > 0) this.prompt(info, typed, files, record)
    else if (!this.open && (continues || record < this.lastAnswer)) this.startTurn(info)
    for (const { text } of injected)
      sink.emit({ kind: 'notice', text: stringOf(text), origin: continues && !typed ? 'resume' : 'context' })
    for (const { text } of injected) if (isTaskText(stringOf(text))) readTaskText(this.jobs, '', stringOf(text), sink)
    if (info.agent === 'build') this.approve()
    for (const { type, command, description } of parts) {
      if (type === 'subtask')
        sink.emit({
          kind: 'notice',
          text: command ? `/${stringOf(command)}` : stringOf(description),
          origin: 'command',
        })
    }
  }

  /** The person accepts a plan by going on with the build agent, themselves or at the plan agent's question. */
  private approve(): void {
    const text = (this.planFile || this.proposal).trim()
    if (text) this.sink.emit({ kind: 'plan', text })
    this.planFile = ''
    this.proposal = ''
  }

  private prompt(info: Info, text: string, attachments: string[], record: number): void {
    const { sink, previous } = this
    const answered = record < this.lastAnswer
    const busyUntil = previous?.completed ?? (answered ? 0 : Number.POSITIVE_INFINITY)
    const queued = previous !== undefined && (info.created ?? 0) < busyUntil
    // After an overflow the agent sends the last prompt again.
    const isRepeat = this.overflowed && text === this.lastPrompt
    this.overflowed = false
    this.lastPrompt = text
    // A prompt that still waits leaves the turn before it as it stands, with its call in flight.
    if (answered || !queued || previous?.finish === 'stop') this.startTurn(info)
    if (this.conversation.session.parentId) sink.emit({ kind: 'notice', text, origin: 'subagent' })
    else if (isRepeat) sink.emit({ kind: 'notice', text, origin: 'resume' })
    else
      sink.emit({
        kind: 'prompt',
        text,
        via: queued ? 'queued' : 'typed',
        ...(attachments.length > 0 && { attachments }),
      })
  }

  private command(parts: Part[]): void {
    this.ownCommand = false
    for (const { type, state } of parts) {
      const text = `!${stringOf(fieldsOf(fieldsOf(state).input).command)}`
      if (type === 'tool') this.sink.emit({ kind: 'notice', text, origin: 'command' })
    }
  }

  private assistant(info: Info, parts: Part[]): void {
    const { sink } = this
    const { model, provider, tokens } = info
    this.previous = info
    if (model !== this.model) sink.emit({ kind: 'session', info: { model, provider } })
    this.model = model
    if (tokens > 0) sink.emit({ kind: 'usage', tokens })
    this.tokens = tokens || this.tokens
    const cutOff = info.finish ? undefined : parts.findLast(({ type }) => type === 'text' || type === 'tool')
    for (const part of parts) {
      if (isText(part))
        sink.emit({ kind: 'reply', text: stringOf(part.text), ...(part === cutOff && { partial: true }) })
      if (part.type === 'tool') this.tool(part, info)
    }
    if (info.agent === 'plan' && info.finish === 'stop') this.proposal = textOf(parts)
    this.finishTurn(
      endOf(
        info,
        parts.filter(({ type }) => type === 'tool'),
        sink.at,
      ),
    )
  }

  private tool(part: Part, { agent }: Info): void {
    const action = onTool(part.id, part, this.conversation.session.directory, this.sink)
    const last = this.sink.events.at(-1)
    if (last?.kind === 'todos') this.todos = last.todos
    const { status, input, output, time } = fieldsOf(part.state)
    if (status === 'completed' && agent === 'plan') this.planFile = planAfter(this.planFile, action)
    if (status === 'completed' && part.tool === 'task')
      readTaskText(this.jobs, stringOf(fieldsOf(input).description), stringOf(output), this.sink)
    const at = numberOf(fieldsOf(time).compacted)
    if (at) this.pruned.push({ id: part.id, at })
  }

  /** A summary's own `finish` says nothing about the task. */
  private summary(info: Info, parts: Part[], record: number): void {
    const { sink, marker } = this
    const auto = marker?.part.auto === true
    this.previous = info
    if (info.finish && !info.error) {
      const from = this.conversation.messages.findIndex(({ id }) => id === marker?.part.tail_start_id) + 1
      const retained: RecordRange[] = from && marker ? [[from, marker.record - 1]] : []
      const trigger = auto ? 'auto' : 'manual'
      sink.emit({
        kind: 'compaction',
        method: 'summary',
        summary: textOf(parts),
        retained,
        held: [],
        trigger,
        tokensBefore: this.tokens,
      })
      this.overflowed = marker?.part.overflow === true
    } else if (info.error || record < this.lastAnswer) {
      sink.emit({
        kind: 'compaction-failed',
        reason: optionalString(info.error?.data.message) ?? info.error?.name ?? 'it was cut off',
      })
      if (info.error && auto) this.finishTurn(endOfError(info.error, sink.at))
    }
  }

  /** A pruned result is marked with the time at which it was cleared, which is where that belongs in the story. */
  private prune(before: number): void {
    const pruned = this.pruned.filter(({ at }) => at <= before).map(({ id }) => id)
    if (pruned.length === 0) return
    this.pruned = this.pruned.filter(({ at }) => at > before)
    this.sink.emit({ ...pruning(pruned), trigger: 'auto' })
  }
}

export function* replay(conversation: Conversation): Generator<LogEvent[]> {
  const reader = new Replay(conversation)
  reader.begin()
  for (const [index, { id, info }] of conversation.messages.entries()) {
    reader.take(id, info, index + 1)
    if ((index + 1) % MESSAGES_PER_BATCH === 0) yield reader.sink.take()
  }
  reader.end()
  yield reader.sink.take()
}
