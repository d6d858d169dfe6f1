import type { Source } from '../../../shared/source'
import type { CallInFlight, TaskReport } from '../../../shared/task'
import type { Formatter } from '../formatter'
import { formatTime, isAfter } from '../line'
import { inCode, isInert } from '../quote'

const LONGEST_CALL = 160
const LONGEST_QUESTION = 600
const MOST_CALLS = 4

/** A name that normally needs no quoting, such as an agent's or a task's. */
export function bare(text: string, formatter: Formatter, longest: number): string {
  const name = formatter.plain(text, longest)
  return isInert(name) ? name : inCode(name)
}

function describeCall({ type, text }: CallInFlight, formatter: Formatter): string {
  const what = formatter.code(text, LONGEST_CALL)
  return type === 'command' ? what : formatter.say.stop[type === 'other' ? 'tool' : type](what)
}

export function describeCalls(calls: CallInFlight[], formatter: Formatter): string {
  const shown = calls.slice(0, MOST_CALLS).map((call) => describeCall(call, formatter))
  return formatter.say.list(shown, calls.length - shown.length)
}

function whyItStopped({ error, abortCause, waitingFor, status }: TaskReport, formatter: Formatter): string | null {
  const { stop } = formatter.say
  if (waitingFor?.text) {
    const { reason, text } = waitingFor
    return stop.waiting[reason](reason === 'approval' ? formatter.code(text) : formatter.quote(text, LONGEST_QUESTION))
  }
  if (error) {
    const { code, message } = error
    return stop.error(formatter.code(code && !message.includes(code) ? `${code}: ${message}` : message))
  }
  return abortCause && status !== 'stopped' ? stop.cause(formatter.code(abortCause)) : null
}

/** Calls with an unknown result. One that awaits the person has not run. */
export function callsInFlight(report: TaskReport): CallInFlight[] {
  return report.status === 'waiting' ? [] : report.inFlight
}

/** The latest of the records that decided the status. */
export function endingSource({ evidence }: TaskReport): Source | null {
  return evidence
    .map(({ source }) => source)
    .reduce<Source | null>((latest, each) => (latest && isAfter(latest, each) ? latest : each), null)
}

/** Why and where the task stopped. */
export function headline(report: TaskReport, formatter: Formatter): string {
  const { say } = formatter
  const calls = callsInFlight(report)
  const parts = [
    say.stop.status[report.status](bare(report.agentName, formatter, 60), report.turn),
    report.unfinished && say.stop.unfinished[report.unfinished],
    whyItStopped(report, formatter),
    report.error?.retryHelps === false && report.status === 'error' && say.stop.noRetry,
    report.resetsAt && say.stop.resets(formatTime(report.resetsAt)),
    report.silent && say.stop.silent(formatTime(report.updatedAt)),
    calls.length > 0 && say.stop.inFlight(describeCalls(calls, formatter)),
  ]
  return say.sentences(parts.filter((part) => typeof part === 'string'))
}
