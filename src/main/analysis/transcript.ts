import type { TranscriptRow } from '../../shared/task'
import { maskSecrets } from '../secrets'
import { describeAction } from './interruption'
import type { Step, StepOf } from './step'
import type { Position } from './steps'
import { clip, clipMiddle } from './text'

const OUTPUT_LENGTH = 4000
const NOTICE_LENGTH = 20_000

/** Rehydration: rebuilds the conversation's rows from steps, starting at any position. */
export class Transcript {
  readonly rows: TranscriptRow[] = []
  private mode: string | null
  /** Visible rows before `from`, whose calls may be repeated or answered after it. */
  private readonly earlierRows: number
  private readonly unanswered = new Map<number | undefined, TranscriptRow>()
  private readonly reveals: boolean
  private dangling: Set<string>
  /** The reply that ends the turn, if nothing else comes. */
  private closing: TranscriptRow | null = null

  constructor(from: Position) {
    this.mode = from.mode
    this.reveals = from.reveals ?? false
    this.earlierRows = from.visibleRows
    this.dangling = new Set(from.openCalls.filter(({ turn }) => turn === from.turn).map(({ id }) => id))
  }

  /** Whether later steps could still change one of the first `count` rows. */
  mayChange(count: number): boolean {
    const open = new Set([this.closing, ...this.unanswered.values()])
    return this.rows.slice(0, count).some((row) => open.has(row))
  }

  add(step: Step): void {
    switch (step.kind) {
      case 'turn-start':
        this.mode = step.mode ?? null
        this.dangling = new Set()
        this.closing = null
        break
      case 'prompt':
        this.push(step, 'user', step.text || (step.attachments ?? []).map((name) => `[${name}]`).join(' '))
        break
      case 'notice':
        this.push(step, 'notice', clip(step.text, NOTICE_LENGTH)).notice = step.own?.type ?? step.origin
        break
      case 'compaction':
        this.push(step, 'notice', clip(step.summary ?? '', NOTICE_LENGTH)).notice = step.method
        break
      case 'reply':
        this.addReply(step)
        break
      case 'call':
        this.addCall(step)
        break
      case 'result':
        this.addResult(step)
        break
      case 'wait':
        delete this.closing?.result
        break
      case 'turn-end':
        this.markResult(step.ending === 'completed' && this.dangling.size === 0)
        break
    }
  }

  private push({ source, turn, at }: Step, role: TranscriptRow['role'], text: string): TranscriptRow {
    const row: TranscriptRow = {
      role,
      text: text.toWellFormed(),
      source,
      turn,
      at: at ? new Date(at).toISOString() : null,
    }
    if (this.mode) row.mode = this.mode
    this.rows.push(row)
    return row
  }

  private markResult(clean: boolean): void {
    if (clean && this.closing) this.closing.result = this.mode === 'plan' ? 'plan' : 'completion'
    else delete this.closing?.result
  }

  private addReply(step: StepOf<'reply'>): void {
    this.markResult(false)
    const row = this.push(step, 'assistant', step.text)
    if (step.partial) row.partial = true
    this.closing = step.partial ? null : row
  }

  private addCall(step: StepOf<'call'>): void {
    this.markResult(false)
    this.closing = null
    this.dangling.add(step.id)
    if ((step.source.row ?? 0) <= this.earlierRows) return
    const row = this.unanswered.get(step.source.row) ?? this.push(step, 'tool', '')
    row.text = clip(describeAction(step.action, step.tool), OUTPUT_LENGTH)
    row.tool = { name: step.tool, outcome: 'unknown', output: '' }
    this.unanswered.set(step.source.row, row)
  }

  private addResult({ id, source, run, outcome, output }: StepOf<'result'>): void {
    this.dangling.delete(id)
    const row = this.unanswered.get(source.row)
    this.unanswered.delete(source.row)
    if (!row?.tool) return
    const text = this.reveals ? output : maskSecrets(output).text
    row.tool = { ...row.tool, outcome: run?.outcome ?? outcome, output: clipMiddle(text, OUTPUT_LENGTH) }
  }
}
