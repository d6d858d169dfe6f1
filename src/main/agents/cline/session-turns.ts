import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, stringOf } from '../../log-io/fields'
import type { Action } from '../../model/events'
import { blocked, ended, failedTurn, type TurnEnd } from '../common/endings'
import { attachmentsOf, type BlockOf, describeAction, enclosed, type Message, textsOf } from '../task-folder/messages'
import { CUT_OFF_NOTICE, readUserText } from './session-text'
import { actionsOf, resultsOf, wasAborted } from './session-tools'

/** Cline cancels a run at this many identical calls, and saves no reason. */
const LOOP_LIMIT = 5
const FINISH_TOOL = 'submit_and_exit'
const SWITCH_TOOL = 'switch_to_act_mode'
const QUESTION_TOOL = 'ask_question'

const partId = (id: string, index: number): string => (index === 0 ? id : `${id}#${index}`)

/** Follows the turns of one transcript. No message marks a turn's end, so it is told when the next one starts. */
export class SessionTurns {
  private readonly open = new Map<string, { call: BlockOf<'tool_use'>; actions: Action[] }>()
  /** How the turn ended, if nothing more follows. */
  private ending: TurnEnd | null = null
  private inTurn = false
  private mode: string | undefined
  /** The reply that ended the last turn in plan mode. */
  private proposal = ''
  private repeated = { call: '', times: 0 }

  constructor(
    private readonly sink: EventSink,
    private readonly record: Fields,
    private readonly isSubagent: boolean,
  ) {}

  /** `enter` moves the sink to the message, which has to wait until the previous turn has been closed. */
  read(message: Message, next: Message | null | undefined, enter: () => void): void {
    if (message.role === 'user') this.readUser(message, enter)
    else {
      enter()
      this.readAssistant(message, textsOf(next?.content ?? [])[0]?.startsWith(CUT_OFF_NOTICE) ?? false)
    }
  }

  /** Ends the last turn, or leaves it open, by what the record says of the process. */
  finish(): void {
    if (!this.inTurn) return
    const { status, metadata } = this.record
    const wasKilled = typeof fieldsOf(metadata).terminal_marker === 'string'
    const mayBeAlive = typeof status !== 'string' || status === 'running' || status === 'pending'
    if (this.ending) this.sink.emit(this.ending)
    else if ((mayBeAlive || wasKilled) && this.emitWait()) return
    else if (status === 'cancelled') this.sink.emit(this.cancelled())
    else if (status === 'failed' && !wasKilled) this.sink.emit(failedTurn('Cline failed and saved no reason.', null))
    else if (!mayBeAlive) this.sink.emit(ended('interrupted'))
  }

  private emitWait(): boolean {
    const calls = [...this.open.values()]
    const question = calls.find(({ call }) => call.name === QUESTION_TOOL)
    const waiting = question ?? (this.record.status === 'pending' ? calls[0] : undefined)
    if (!waiting) return false
    const text = waiting.actions.map(describeAction).join('\n')
    this.sink.emit({ kind: 'wait', id: waiting.call.id, reason: question ? 'question' : 'approval', text })
    return true
  }

  private cancelled(): TurnEnd {
    if (this.open.size > 0 && this.repeated.times >= LOOP_LIMIT) {
      return blocked('loop', `Cancelled after ${this.repeated.times} identical calls, as Cline's loop guard does.`)
    }
    // A run with no terminal has no Esc key: it was sent a signal.
    return this.record.interactive ? ended('stopped', 'user') : ended('interrupted', 'cancelled')
  }

  private startTurn(mode: string | undefined): void {
    this.open.clear()
    this.ending = null
    this.inTurn = true
    this.repeated = { call: '', times: 0 }
    this.mode = mode ?? this.mode
    this.sink.emit({ kind: 'turn-start', mode: this.mode })
  }

  private readUser({ content, metadata }: Message, enter: () => void): void {
    const results = content.filter((block) => block.type === 'tool_result')
    const parts = textsOf(content).map((text) => readUserText(text, metadata))
    const attachments = results.length > 0 ? [] : attachmentsOf(content)
    const startsTurn = parts.some((part) => part.startsTurn) || (parts.length === 0 && attachments.length > 0)
    if (startsTurn && results.length === 0 && this.ending) this.sink.emit(this.ending)
    enter()
    for (const result of results) this.readResult(result)
    if (startsTurn) this.startTurn(parts.find((part) => part.mode)?.mode)
    for (const notice of parts.flatMap((part) => part.notices)) {
      this.sink.emit({ kind: 'notice', ...notice })
      if (metadata.kind === 'mistake_stop_notice') this.ending = blocked('mistake-limit', notice.text)
      // Cline goes on after a reminder, so the reply before it was not the last.
      else if (notice.origin === 'reminder' && this.ending?.ending === 'completed') this.ending = null
    }
    const text = parts.flatMap((part) => part.typed || []).join('\n\n')
    if (!startsTurn) return
    if (text || attachments.length > 0) this.say(text, attachments)
    if (this.mode !== 'plan') this.approve()
  }

  private approve(): void {
    if (this.proposal) this.sink.emit({ kind: 'plan', text: this.proposal })
    this.proposal = ''
  }

  private say(text: string, attachments: string[]): void {
    if (this.isSubagent) this.sink.emit({ kind: 'notice', text, origin: 'subagent' })
    else this.sink.emit({ kind: 'prompt', text, via: 'typed', ...(attachments.length > 0 ? { attachments } : {}) })
  }

  private readResult(block: BlockOf<'tool_result'>): void {
    const opened = this.open.get(block.tool_use_id)
    if (!opened) return
    this.open.delete(block.tool_use_id)
    const { call, actions } = opened
    if (call.name === FINISH_TOOL) {
      if (!block.is_error) this.ending = ended('completed')
      return
    }
    const results = resultsOf(block, actions)
    for (const [index, result] of results.entries())
      this.sink.emit({ kind: 'result', id: partId(call.id, index), ...result })
    if (wasAborted(block)) this.ending = this.cancelled()

    const [first] = results
    const feedback = first?.neverRan ? enclosed(first.output, 'feedback')?.trim() : null
    if (feedback) this.sink.emit({ kind: 'prompt', text: feedback, via: 'rejection' })
    else if (
      call.name === QUESTION_TOOL &&
      first?.outcome === 'passed' &&
      first.output &&
      this.record.interactive !== false
    ) {
      this.sink.emit({ kind: 'prompt', text: first.output, via: 'answer' })
      this.sink.emit({ kind: 'answer', question: stringOf(fieldsOf(call.input).question), text: first.output })
    }
    if (first?.outcome !== 'passed') return
    if (call.name === 'spawn_agent')
      this.sink.emit({ kind: 'report', from: stringOf(fieldsOf(call.input).task), text: first.output })
    if (call.name === SWITCH_TOOL) {
      this.approve()
      this.mode = 'act'
    }
  }

  private readAssistant({ content, metadata, metrics }: Message, partial: boolean): void {
    if (!this.inTurn) this.startTurn(undefined)
    const text = textsOf(content).join('\n\n').trim()
    if (metadata.displayRole === 'error') {
      this.ending = failedTurn(text, this.sink.at)
      return
    }
    const tokens = numberOf(fieldsOf(metrics).inputTokens)
    if (tokens) this.sink.emit({ kind: 'usage', tokens })
    if (text) this.sink.emit({ kind: 'reply', text, ...(partial ? { partial } : {}) })
    const calls = content.filter((block) => block.type === 'tool_use')
    const proposes = calls.length === 0 || (!this.proposal && calls.some(({ name }) => name === SWITCH_TOOL))
    if (this.mode === 'plan' && text && proposes) this.proposal = text
    this.open.clear()
    for (const call of calls) this.readCall(call, text)
    this.ending = calls.length === 0 && text ? ended('completed') : null
  }

  private readCall(call: BlockOf<'tool_use'>, said: string): void {
    const actions = actionsOf(call)
    this.open.set(call.id, { call, actions })
    const signature = JSON.stringify(actions)
    this.repeated = { call: signature, times: this.repeated.call === signature ? this.repeated.times + 1 : 1 }
    if (call.name === FINISH_TOOL) {
      const summary = stringOf(fieldsOf(call.input).summary).trim()
      if (summary && summary !== said) this.sink.emit({ kind: 'reply', text: summary })
      return
    }
    for (const [index, action] of actions.entries())
      this.sink.emit({ kind: 'call', id: partId(call.id, index), tool: call.name, action })
  }
}
