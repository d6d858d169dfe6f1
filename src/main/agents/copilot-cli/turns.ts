// No record says that a turn is over. It is, once a step ends in which the model replied and asked for no tool.
import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, listOf, numberOf, optionalString, stringOf } from '../../log-io/fields'
import { blocked, ended, failedTurn, type TurnEnd, unknownEnding } from '../common/endings'
import { endAllJobs } from '../common/jobs'
import { abandonCompaction } from './compaction'
import { settleExits } from './shells'
import type { Handler, State, Step } from './state'

const STOPS = new Set<unknown>(['user_initiated', 'user initiated', 'user_abort', 'remote_command'])
const LIMITS = new Set<unknown>(['rate_limit', 'quota'])
const OWN_REQUESTS = new Set<unknown>([undefined, 'conversation-agent', 'conversation-user'])

export function startTurn(state: State, sink: EventSink): void {
  state.end = null
  state.reopened = false
  sink.emit(state.mode === 'plan' ? { kind: 'turn-start', mode: 'plan' } : { kind: 'turn-start' })
}

export function endTurn(state: State, sink: EventSink, end: TurnEnd): void {
  settleExits(state, sink)
  state.end = end
  state.reopened = false
  sink.emit({ ...end })
}

/** A notice from the background starts a turn with no message. */
export const onStepStart: Handler = (state, _data, sink) => {
  if (state.end) startTurn(state, sink)
  state.step = {}
  return true
}

/** A step that failed or was stopped ends like any other, but holds no reply. The record that says why comes next. */
function endOf({ replied, callsTools, finishReason = 'stop', verdict }: Step): TurnEnd | undefined {
  if (verdict || !replied || callsTools) return verdict
  if (finishReason === 'length') return ended('max-tokens')
  if (finishReason === 'content_filter') return blocked(finishReason, 'A content filter stopped the reply.')
  return finishReason === 'stop' ? ended('completed') : unknownEnding(finishReason)
}

export const onStepEnd: Handler = (state, _data, sink) => {
  const end = endOf(state.step)
  if (end && !state.end) endTurn(state, sink, end)
  return true
}

export const onUsage: Handler = (state, { usage }, sink) => {
  const { interactionType, parentToolCallId, finishReason, inputTokens, maxPromptTokens } = fieldsOf(usage)
  if (parentToolCallId || !OWN_REQUESTS.has(interactionType)) return true
  state.step.finishReason = optionalString(finishReason)
  if (typeof inputTokens === 'number')
    sink.emit({ kind: 'usage', tokens: inputTokens, window: numberOf(maxPromptTokens) })
  return true
}

export const onReply: Handler = ({ step }, { content, toolRequests }, sink) => {
  if (typeof content !== 'string') return false
  step.replied = true
  step.callsTools ||= listOf(toolRequests).length > 0
  if (content.trim())
    sink.emit({ kind: 'reply', text: content, ...(step.finishReason === 'length' && { partial: true }) })
  return true
}

/** On autopilot the model ends its task with a tool, whose summary is its last reply. */
export const onTaskComplete: Handler = ({ step }, { summary, success, outcome = 'completed', reason }, sink) => {
  if (stringOf(summary).trim()) sink.emit({ kind: 'reply', text: stringOf(summary) })
  if (outcome === 'blocked') step.verdict = blocked(outcome, stringOf(reason) || 'The task is blocked.')
  else if (outcome === 'completed') step.verdict = success === false ? undefined : ended('completed')
  else if (outcome !== 'continue') step.verdict = unknownEnding(outcome)
  return true
}

export const onAbort: Handler = (state, { reason }, sink) => {
  if (STOPS.has(reason)) endTurn(state, sink, ended('stopped', 'user'))
  else if (reason === 'autopilot_credit_limit')
    endTurn(state, sink, blocked(reason, 'It reached its limit of credits.'))
  else endTurn(state, sink, unknownEnding(reason))
  return true
}

function failureOf({ errorType, errorCode, statusCode }: Fields, message: string, at: number | null): TurnEnd {
  const end = failedTurn(message, at, numberOf(statusCode), optionalString(errorCode))
  return LIMITS.has(errorType) ? { ...end, ending: 'rate-limited' } : end
}

/** Trouble that ends no turn is logged in the same way: a server that will not start, or a failure at the prompt. */
export const onError: Handler = (state, data, sink) => {
  if (typeof data.message !== 'string') return false
  const isAside = data.errorType === 'mcp' || state.end?.ending === 'completed'
  if (isAside) sink.emit({ kind: 'notice', origin: 'other', text: data.message })
  else endTurn(state, sink, failureOf(data, data.message, sink.at))
  return true
}

/** What the last process had under way went with it. */
function endProcess(state: State, sink: EventSink, end: TurnEnd | null): void {
  settleExits(state, sink)
  abandonCompaction(state, sink, 'it was cut off')
  endAllJobs(state, sink)
  state.calls = []
  if (end && (!state.end || state.reopened)) endTurn(state, sink, end)
}

/** A shutdown is `routine` after an error, a stop or a signal too, so it leaves the turn as it stands. */
export const onShutdown: Handler = (state, { shutdownType, errorReason }, sink) => {
  const reason = shutdownType === 'error' && stringOf(errorReason)
  endProcess(state, sink, reason ? failedTurn(reason, sink.at) : null)
  return true
}

export const onResume: Handler = (state, { sessionWasActive, continuePendingWork }, sink) => {
  if (sessionWasActive !== true && continuePendingWork !== true) endProcess(state, sink, ended('interrupted'))
  return true
}
