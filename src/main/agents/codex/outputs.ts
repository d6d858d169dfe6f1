// What a call's output says of how it ended, or of the terminal session in which its command runs on.
import type { Outcome } from '../../../shared/work'
import type { EventSink } from '../../log-io/decoder'
import { fieldsOf, numberOf, stringOf, takeFrom } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import { endJob, startJob } from '../common/jobs'
import type { OpenCall, State } from './state'

const PRINTED_CHARS = 2000
const HEADER_CHARS = 300
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)$/m
const SESSION = /^Process running with session ID (\d+)$/m
export const CUT_OFF = /^(?:Wall time: .{0,40}\n)?aborted\b/
const REFUSED = /^.{0,200}\brejected\b/
export const BY_PERSON = /^.{0,200}\brejected by (?:the )?user/
const FAILED = /^(?:apply_patch verification failed|failed to |\w+ failed\b|error\b|unsupported call)/i

export interface Output {
  text: string
  exitCode?: number
  session?: number
  /** The command ran to its end, but the log does not have its exit code. */
  noExitCode?: boolean
}

/** Takes off the header, or in the oldest versions the JSON, in which a command's output is wrapped. */
export function unwrap(whole: string): Output {
  const wrapped = whole.startsWith('{"output":') ? fieldsOf(parseJson(whole)) : null
  if (wrapped?.metadata)
    return { text: stringOf(wrapped.output), exitCode: numberOf(fieldsOf(wrapped.metadata).exit_code) }
  // Some versions begin by repeating the command, however long it is.
  const from = whole.startsWith('Command: ') ? Math.max(0, whole.indexOf('\nChunk ID: ')) : 0
  const start = whole.slice(from, from + HEADER_CHARS)
  const end = start.indexOf('\nOutput:')
  const header = end < 0 ? '' : start.slice(0, end)
  const exitCode = EXIT_CODE.exec(header)?.[1]
  const session = exitCode ? undefined : SESSION.exec(header)?.[1]
  if (!exitCode && !session) return { text: whole }
  const text = whole.slice(from + end + '\nOutput:\n'.length)
  return exitCode ? { text, exitCode: Number(exitCode) } : { text, session: Number(session) }
}

/** A command that was cut off is logged with the exit code -1. */
export function outcomeOfExit(exitCode: number | undefined): Outcome {
  if (exitCode === undefined || exitCode === -1) return 'unknown'
  return exitCode === 0 ? 'passed' : 'failed'
}

function emitResult(
  { id, type, printed = '' }: OpenCall,
  { text, exitCode, noExitCode }: Output,
  sink: EventSink,
): void {
  const output = printed + text
  if (exitCode !== undefined) sink.emit({ kind: 'result', id, outcome: outcomeOfExit(exitCode), output })
  else if (noExitCode) sink.emit({ kind: 'result', id, outcome: 'passed', output, noExitCode })
  else if (CUT_OFF.test(text)) sink.emit({ kind: 'result', id, outcome: 'unknown', output })
  else if (type === 'command' || (type === 'edit' && REFUSED.test(text))) {
    sink.emit({
      kind: 'result',
      id,
      outcome: 'unknown',
      output,
      neverRan: REFUSED.test(text),
      refused: BY_PERSON.test(text) || undefined,
    })
  } else {
    const failed = type === 'edit' ? !text.startsWith('Success') : FAILED.test(text)
    sink.emit({ kind: 'result', id, outcome: failed ? 'failed' : 'passed', output })
  }
}

function keepRunning(state: State, call: OpenCall, { text, session }: Output): void {
  state.calls.push({ ...call, running: true, session, printed: ((call.printed ?? '') + text).slice(-PRINTED_CHARS) })
}

export function answerCall(state: State, call: OpenCall, output: Output, sink: EventSink): void {
  if (output.session === undefined) emitResult(call, output, sink)
  else {
    keepRunning(state, call, output)
    sink.emit({ kind: 'wait-over', id: call.id })
    startJob(state, { id: call.id, type: 'command', text: call.about ?? '', lapses: true }, sink)
  }
}

/** What a poll returns belongs to the command that it polls. */
export function answerSession(state: State, session: number | undefined, output: Output, sink: EventSink): void {
  const command = takeFrom(state.calls, (call) => call.running === true && call.session === session)
  if (command && (output.exitCode !== undefined || output.noExitCode)) emitResult(command, output, sink)
  else if (command) keepRunning(state, command, { ...output, session })
  // A poll that gets no session back has found the process gone.
  if (output.session === undefined && !CUT_OFF.test(output.text)) endJob(state, command?.id, sink)
}
