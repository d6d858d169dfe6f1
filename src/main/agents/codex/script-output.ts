// Gives each terminal call of a script the part of its output that it printed.
import { type Fields, fieldsOf, numberOf, stringOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import type { Output } from './outputs'
import type { Script, TerminalCall } from './state'

const USUAL_WAIT_MS = 10_000
const LONGEST_WAIT_MS = 30_000
/** The start of a call's whole result, whose middle may have been cut out for its length. */
const CUT_RESULT = /\{"chunk_id":"\w+",[^{]*?(?=,"output":")/

export const terminalCall = (id: string, { session_id, yield_time_ms, chars }: Fields): TerminalCall => ({
  id,
  session: numberOf(session_id),
  // Typing into a terminal returns at once.
  waitsMs: chars ? 0 : Math.min(numberOf(yield_time_ms) ?? USUAL_WAIT_MS, LONGEST_WAIT_MS),
})

/** A part that holds a call's result as JSON. */
function resultIn(part: string): Output | null {
  const whole = part.startsWith('{') ? parseJson(part) : undefined
  const start = whole ? undefined : CUT_RESULT.exec(part.slice(0, 500))?.[0]
  const { exit_code, session_id, output } = fieldsOf(start ? parseJson(`${start}}`) : whole)
  const [exitCode, session] = [numberOf(exit_code), numberOf(session_id)]
  if (exitCode === undefined && session === undefined) return null
  const text = start ? part.replaceAll('\\n', '\n').replaceAll('\\t', '\t') : stringOf(output)
  return exitCode === undefined ? { text, session } : { text, exitCode }
}

/** Empty unless there is one part for each call. Null for a command that may have failed unseen or still be running. */
export function printedOutputs(script: Script, now: number | null): [TerminalCall, Output | null][] {
  const { terminalCalls, printed, startedAt, readsExitCodes } = script
  const results = printed.filter(resultIn)
  const whole = printed.length > 0 && results.length === 0 ? [printed.join('\n')] : []
  const parts = [printed, results, whole].find(({ length }) => length === terminalCalls.length) ?? []
  const tookMs = now && startedAt ? now - startedAt : Infinity
  return terminalCalls.slice(0, parts.length).map((call, at) => {
    const text = parts[at] ?? ''
    return [call, resultIn(text) ?? (tookMs < call.waitsMs && !readsExitCodes ? { text, noExitCode: true } : null)]
  })
}
