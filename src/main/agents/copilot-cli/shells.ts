// A command that fails is a success to the tool: only its exit code tells. One that outlasts its call goes on in the
// background, and that call stays open until a look at its output, or a notice, says how it ended.
import type { Outcome } from '../../../shared/work'
import type { EventSink } from '../../log-io/decoder'
import { takeFrom } from '../../log-io/fields'
import { endJob, jobOf, startJob } from '../common/jobs'
import type { OpenCall, State } from './state'

const OUTPUT_LIMIT = 8000
const EXITED = /^<(?:shellId: .+ completed|(?:command with id: .+ )?exited) with exit code (-?\d+)>$/
const GOES_ON =
  /^<command (?:started in (?:detached )?background with \w+: ([^>,]+)|with \w+: (.+?) (?:is still running|moved to background))/

interface ShellResult {
  output: string
  code?: number
  /** The shell in which it still runs. */
  shell?: string
}

/** The tool says in a last line of its own how the command stands. */
function shellResult(text: string, logged: number | undefined): ShellResult {
  const whole = text.trimEnd()
  const lastLine = whole.lastIndexOf('\n') + 1
  const exited = EXITED.exec(whole.slice(lastLine))
  const goesOn = GOES_ON.exec(whole.slice(lastLine))
  const output = exited || goesOn ? whole.slice(0, lastLine).trimEnd() : whole
  return { output, code: logged ?? (exited ? Number(exited[1]) : undefined), shell: goesOn?.[1] ?? goesOn?.[2] }
}

const outcomeOf = (code?: number | null): Outcome =>
  typeof code === 'number' ? (code === 0 ? 'passed' : 'failed') : 'unknown'

export function finishCommand(state: State, sink: EventSink, call: OpenCall, text: string, exitCode?: number): void {
  const { output, code, shell } = shellResult(text, exitCode)
  if (!shell || code !== undefined) sink.emit({ kind: 'result', id: call.id, outcome: outcomeOf(code), output })
  else {
    const job = { id: shell, text: call.about, call: call.id, output: output.slice(-OUTPUT_LIMIT) }
    startJob(state, { ...job, type: 'command' }, sink)
  }
}

export function settleShell(state: State, sink: EventSink, shell: string, code?: number | null): void {
  const exit = takeFrom(state.exits, ([each]) => each === shell)
  const job = endJob(state, shell, sink)
  if (job?.call)
    sink.emit({ kind: 'result', id: job.call, outcome: outcomeOf(code ?? exit?.[1]), output: job.output ?? '' })
}

export function readShell(state: State, sink: EventSink, shell: string, text: string, exitCode?: number): void {
  const { output, code } = shellResult(text, exitCode)
  const job = jobOf(state, shell)
  if (job && output) job.output = output.slice(-OUTPUT_LIMIT)
  if (code !== undefined) settleShell(state, sink, shell, code)
}

export function noteExit(state: State, shell: string, code: number | undefined): void {
  if (jobOf(state, shell) && !state.exits.some(([each]) => each === shell)) state.exits.push([shell, code ?? null])
}

/** The model has moved on without reading their output. */
export function settleExits(state: State, sink: EventSink): void {
  for (const [shell, code] of state.exits.splice(0)) settleShell(state, sink, shell, code)
}
