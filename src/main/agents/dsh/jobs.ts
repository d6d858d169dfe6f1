// A background command's call stays open until a notice, or a look at its output, tells how the job ended.
import type { EventSink } from '../../log-io/decoder'
import { stringOf } from '../../log-io/fields'
import { endAllJobs, endJob, jobOf, report, startJob } from '../common/jobs'
import type { Handler, OpenCall, State } from './state'

const OUTPUT_LIMIT = 8000
const STATUS_MARK = '[status: '
const STARTED = /^started background job (\S+)\s*$/
const MOVED = /^\[still running after \d+ms; moved to background job (\S+)\](?:\n.*)?\s*$/
const MOVED_MARK = '[still running after '

/** Whether a command's result only says that it goes on in the background, by request or because it took too long. */
export function startCommand(state: State, sink: EventSink, call: OpenCall, result: string): boolean {
  const mark = Math.max(0, result.lastIndexOf(MOVED_MARK))
  const id = (STARTED.exec(result) ?? MOVED.exec(result.slice(mark)))?.[1]
  const output = result.slice(0, mark).slice(-OUTPUT_LIMIT)
  if (id) startJob(state, { id, type: 'command', text: call.about ?? '', call: call.id, output }, sink)
  return id !== undefined
}

/** The result is the subagent's report, unless it only says that one has started. */
export function followSubagent(state: State, sink: EventSink, { about = '' }: OpenCall, result: string): void {
  const id = /^started (?:background subagent (?:job|task)|subagent) (\S+)\s*$/.exec(result)?.[1]
  if (id) startJob(state, { id, type: 'agent', text: about }, sink)
  else report(state, about, result, sink)
}

/** The harness opens a subagent's message with a line of its own. */
export function hearSubagent(state: State, sink: EventSink, id: string, text: string, settled: boolean): void {
  const words = text.replace(/^.*\bsubagent .*\n*(?:Its closing message:\s*|It left no closing message\.)?/i, '')
  report(state, jobOf(state, id)?.text ?? '', words, sink)
  if (settled) endJob(state, id, sink)
}

function settle(state: State, sink: EventSink, id: string | undefined, text: string): void {
  const last = text.slice(text.lastIndexOf(STATUS_MARK))
  const status = /^\[status: (completed|failed|killed)(?:, exit code: (-?\d+))?/.exec(last)
  const ended = status && endJob(state, id, sink)
  if (!ended?.call) return
  const failed = status?.[1] === 'failed' || Number(status?.[2] ?? 0) !== 0
  const outcome = status?.[1] === 'killed' ? 'unknown' : failed ? 'failed' : 'passed'
  sink.emit({ kind: 'result', id: ended.call, outcome, output: ended.output ?? '' })
}

export function settleJob(state: State, sink: EventSink, notice: string): void {
  settle(state, sink, /^background job (\S+)/.exec(notice)?.[1], notice)
}

export const onJobSettled: Handler = (state, { jobId, status, detail }, sink) => {
  if (typeof jobId !== 'string') return false
  // A call that waits for the job is about to bring its output too.
  if (state.calls.some(({ job }) => job === jobId)) return true
  settle(state, sink, jobId, `${STATUS_MARK}${stringOf(status)}, ${stringOf(detail)}]`)
  return true
}

/** A new process has loaded the session. */
export const onRestart: Handler = (state, _data, sink) => {
  endAllJobs(state, sink)
  return true
}

export function readJob(state: State, sink: EventSink, id: string, result: string): void {
  const running = jobOf(state, id)
  const output = result.slice(0, Math.max(0, result.lastIndexOf(STATUS_MARK))).replace(/^\(no new output\)\s*$/, '')
  if (id.startsWith('subagent-')) report(state, running?.text ?? '', output, sink)
  else if (running) running.output = ((running.output ?? '') + output).slice(-OUTPUT_LIMIT)
  settle(state, sink, id, result)
}
