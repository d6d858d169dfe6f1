// Events from the conversation on screen, which is the one file that has the whole history and the person's own words.
import type { WaitReason } from '../../../shared/task'
import { type EventSink, timeOf } from '../../log-io/decoder'
import { stringOf } from '../../log-io/fields'
import type { CompactionBody, EventBody } from '../../model/events'
import { ended, type TurnEnd } from '../common/endings'
import type { MainFile } from './api-events'
import { IGNORED_KINDS } from './ignored'
import { describeAction, type ToolResult } from './messages'
import { readResult, splitHeader } from './tool-result'
import type { ShownCall } from './ui-calls'
import { attachmentsIn, speechIn, todosIn, tokensIn, troubleIn } from './ui-details'
import { isRequest, isResumeAsk, nextRecord, type UiRecord, type UiRecords } from './ui-records'

export interface Conversation extends MainFile {
  records: UiRecords
  calls: ShownCall[][]
  compactions: Map<number, CompactionBody>
  window: number | undefined
  /** A subtask is at work, so the request for it no longer waits for approval. */
  delegated: boolean
  modeOf(request: UiRecord | undefined): string | undefined
}

const SPEECH = ['text', 'completion_result', 'followup', 'plan_mode_respond', 'act_mode_respond']
const OUTPUT = [
  'command_output',
  'mcp_server_request_started',
  'mcp_server_response',
  'browser_action_result',
  'subtask_result',
]
const TOOL_ERRORS = ['error', 'diff_error', 'rooignore_error', 'clineignore_error', 'command_permission_denied']
const PROPOSALS = ['condense', 'new_task', 'report_bug']
const WORKING_MODES = ['act', 'code']
const RETRIES = ['api_req_retried', 'api_req_retry_delayed', 'error_retry']
/** One of these after a reply shows that the model finished writing it. */
const GOES_ON = [...SPEECH, 'api_req_started', 'tool', 'command', 'use_mcp_server', 'browser_action_launch', 'condense']

export class ConversationReader {
  /** How the turn ended, if nothing more follows. */
  private ending: TurnEnd | null = null
  private wait: { reason: WaitReason; text: string } | null = null
  private open: { calls: ShownCall[]; output: string[]; failed: boolean } | null = null
  private reopened = false
  private inTurn = false
  /** Held back, since a compaction is noted after the start of the request that it made room for. */
  private tokens = 0
  private lastReply = ''
  private mode: string | undefined
  /** The reply that ended the last turn of planning. */
  private proposal = ''
  private subtask = ''

  constructor(
    private readonly task: Conversation,
    private readonly sink: EventSink,
  ) {}

  read(): void {
    const { sink, task } = this
    let last = { record: 1, at: sink.at }
    for (const [index, record] of task.records.entries()) {
      if (!record || isResumeAsk(record)) {
        sink.enter(task.file, index + 1)
        if (record) this.reopened = true
        else sink.skip('malformed message')
        continue
      }
      sink.enter(task.file, index + 1, timeOf(record.ts))
      const compaction = task.compactions.get(index)
      if (compaction) sink.emit(compaction)
      if (this.readRecord(record, index) || compaction) last = { record: index + 1, at: sink.at }
    }
    sink.enter(task.file, last.record, last.at)
    this.finish()
  }

  private finish(): void {
    this.emitUsage()
    this.settle(null)
    if (this.task.cutOff) return
    if (this.wait) this.sink.emit({ kind: 'wait', id: 'ask', ...this.wait })
    else if (this.ending) this.sink.emit(this.ending)
    // Only a task that has stopped is offered for resuming.
    else if (this.reopened && !this.task.delegated) this.sink.emit(ended('interrupted'))
  }

  /** True for a record that bears on how the task stands, even if it gave no event. */
  private readRecord(record: UiRecord, index: number): boolean {
    const { kind, text } = record
    const calls = this.task.calls[index] ?? []
    const todos = todosIn(record)
    const trouble = troubleIn(record, this.sink.at)
    // Roo has no record of its own for the request: it is the first text.
    if (kind === 'task' || (kind === 'text' && !this.inTurn) || kind === 'user_feedback') this.readWords(record, index)
    else if (isRequest(record)) this.readRequest(record)
    else if (SPEECH.includes(kind)) this.readSpeech(record, index)
    else if (calls.length > 0) this.readCalls(record, calls, index)
    else if (OUTPUT.includes(kind)) this.readOutput(record)
    else if (todos) this.sink.emit({ kind: 'todos', todos })
    else if (kind === 'condense_context_error') this.sink.emit({ kind: 'compaction-failed', reason: text })
    else if (PROPOSALS.includes(kind) && record.type === 'ask') this.wait = { reason: 'approval', text }
    else if (RETRIES.includes(kind) && record.data.failed !== true) this.ending = null
    else if (TOOL_ERRORS.includes(kind) && this.open) this.open.failed = true
    else if (!trouble) {
      // What only tells something cannot change how a task stands. What asks can.
      if (
        !IGNORED_KINDS.has(kind) &&
        !TOOL_ERRORS.includes(kind) &&
        !RETRIES.includes(kind) &&
        !PROPOSALS.includes(kind)
      )
        this.sink.unknown([record.type, kind], record, { aside: record.type === 'say' })
      return false
    }
    if (trouble) [this.ending, this.wait] = [trouble, null]
    return true
  }

  private startTurn(request: UiRecord | undefined): void {
    if (this.ending) this.sink.emit(this.ending)
    this.mode = this.task.modeOf(request)
    this.sink.emit({ kind: 'turn-start', mode: this.mode })
    this.inTurn = true
    this.ending = null
    this.reopened = false
    this.lastReply = ''
  }

  /** The person accepts a plan by going on in the mode that edits. */
  private approve(request: UiRecord): void {
    if (!this.proposal || !WORKING_MODES.includes(this.task.modeOf(request) ?? '')) return
    this.sink.emit({ kind: 'plan', text: this.proposal })
    this.proposal = ''
  }

  /** Whether the model wrote nothing more before the task stopped. */
  private isLast(index: number): boolean {
    const next = nextRecord(this.task.records, index, (later) => GOES_ON.includes(later.kind) || isResumeAsk(later))
    return !next || isResumeAsk(next)
  }

  private emitUsage(): void {
    if (this.tokens > 0) this.sink.emit({ kind: 'usage', tokens: this.tokens, window: this.task.window })
    this.tokens = 0
  }

  /** Gives the open calls their results. `next` is the record that shows them to be over. */
  private settle(next: UiRecord | null): void {
    const { calls = [], output = [], failed } = this.open ?? {}
    // Some versions keep the text of each request, which starts with the result of the call before it.
    const sent = splitHeader(stringOf(next?.data.request))?.body.split('<environment_details>')[0]?.trim()
    const shown = ({ action }: ShownCall): ToolResult | null => {
      if (sent) return readResult(sent, action)
      if (!next || this.reopened) return output.length > 0 ? { outcome: 'unknown', output: output.join('\n') } : null
      if (this.wait && next.kind === 'user_feedback')
        return { outcome: 'unknown', output: '', neverRan: true, refused: true }
      return {
        outcome: action.type === 'command' ? 'unknown' : failed ? 'failed' : 'passed',
        output: output.join('\n'),
      }
    }
    for (const call of calls) {
      call.result ??= shown(call) ?? undefined
      if (call.result) this.sink.emit({ kind: 'result', id: call.id, ...call.result })
    }
    this.open = null
  }

  private readWords(record: UiRecord, index: number): void {
    const calls = this.open?.calls ?? []
    const isFirst = !this.inTurn
    this.emitUsage()
    this.settle(record)
    let via: Extract<EventBody, { kind: 'prompt' }>['via'] = 'queued'
    if (isFirst || this.ending || this.reopened) via = 'typed'
    else if (this.wait?.reason === 'question') via = 'answer'
    else if (calls.some(({ result }) => result?.neverRan)) via = 'rejection'
    if (via === 'typed') this.startTurn(nextRecord(this.task.records, index, isRequest))
    const question = this.wait?.text ?? ''
    this.wait = null
    const text = record.text.trim()
    const attachments = attachmentsIn(record)
    if (isFirst && this.task.isSubtask) this.sink.emit({ kind: 'notice', text, origin: 'subagent' })
    else if (text || attachments.length > 0)
      this.sink.emit({ kind: 'prompt', text, via, ...(attachments.length > 0 && { attachments }) })
    if (via === 'answer' && text) this.sink.emit({ kind: 'answer', question, text })
  }

  private readRequest(record: UiRecord): void {
    this.emitUsage()
    this.settle(record)
    const { reopened } = this
    // With nothing typed: the Resume button, or a switch from plan to act.
    if (!this.inTurn || reopened || this.wait?.reason === 'plan') this.startTurn(record)
    if (reopened) this.sink.emit({ kind: 'notice', text: 'The task was resumed.', origin: 'resume' })
    this.approve(record)
    this.ending = null
    this.wait = null
    this.tokens = tokensIn(record)
  }

  private readSpeech(record: UiRecord, index: number): void {
    const { kind } = record
    const text = speechIn(record)
    const isLast = this.isLast(index)
    // The flag is left behind on many finished texts, so for those their position decides.
    const partial =
      isLast && (kind === 'text' ? !this.wait && this.ending?.ending !== 'completed' : record.partial === true)
    this.emitUsage()
    if (text && text !== this.lastReply) this.sink.emit({ kind: 'reply', text, ...(partial && { partial }) })
    this.lastReply = text || this.lastReply
    if (partial || kind === 'text' || kind === 'act_mode_respond') return
    this.settle(record)
    if (kind === 'plan_mode_respond' || (kind === 'completion_result' && this.mode === 'architect'))
      this.proposal = text || this.proposal
    this.ending = kind === 'followup' ? null : ended('completed')
    this.wait = kind === 'completion_result' ? null : { reason: kind === 'followup' ? 'question' : 'plan', text }
  }

  private readCalls(record: UiRecord, calls: ShownCall[], index: number): void {
    if (record.partial && this.isLast(index) && !calls.some(({ confirmed }) => confirmed)) return
    this.emitUsage()
    this.settle(record)
    for (const { id, tool, action } of calls) this.sink.emit({ kind: 'call', id, tool, action })
    if (record.data.tool === 'newTask') this.subtask = stringOf(record.data.content)
    this.open = { calls, output: [], failed: false }
    this.lastReply = ''
    if (this.ending?.ending === 'completed') this.ending = null
    const answered = record.isAnswered || record.commandCompleted || calls.some(({ result }) => result)
    const waits =
      record.type === 'ask' && !answered && !this.ending && !(this.task.delegated && record.data.tool === 'newTask')
    this.wait = waits
      ? { reason: 'approval', text: calls.map(({ action }) => describeAction(action)).join('\n') }
      : null
  }

  private readOutput({ kind, text }: UiRecord): void {
    if (this.wait?.reason === 'approval') this.wait = null
    if (kind === 'subtask_result') {
      this.sink.emit({ kind: 'notice', text, origin: 'subagent' })
      if (text) this.sink.emit({ kind: 'report', from: this.subtask, text })
      this.reopened = false
    } else if (text) this.open?.output.push(text)
  }
}
