import { type EventSink, isObject } from '../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, objectsOf, stringOf, stringsOf } from '../../log-io/fields'
import type { TurnEnd } from '../common/endings'
import { blocked, ended, failedRequest, unknownEnding } from '../common/endings'
import { endAllJobs } from '../common/jobs'
import { abandonCompaction } from './compaction'
import { messageOf, textOf } from './content'
import { sayUnsent } from './messages'
import type { Handler, State } from './state'

const ATTEMPT_LIMIT = 8000

function cleanEnd({ goalBlock }: State): TurnEnd {
  if (!goalBlock) return ended('completed')
  return { kind: 'turn-end', ending: 'blocked', cause: 'goal', error: { ...goalBlock, retryHelps: null } }
}

function endOf(state: State, { kind, reason, error }: Fields, at: number | null): TurnEnd {
  switch (kind) {
    case 'completed':
      return cleanEnd(state)
    case 'error': {
      const { code, status, message } = fieldsOf(error)
      return failedRequest({ code: stringOf(code), status: numberOf(status), message: stringOf(message) }, at)
    }
    case 'blocked':
      return state.denial ? blocked('hook', state.denial) : ended(kind)
    case 'forked':
      return ended('interrupted', kind)
    case 'max-tokens':
    case 'interrupted':
      return ended(kind)
    case 'aborted': {
      // Quitting can write the same abort as Stop. Only a reply marked as cut off proves that the person stopped it.
      const cause = stringOf(fieldsOf(reason).kind) || undefined
      return ended(cause === 'user' && state.partial ? 'stopped' : 'interrupted', cause)
    }
    default:
      return unknownEnding(kind)
  }
}

export function startTurn(state: State, sink: EventSink): void {
  sink.emit(state.planMode ? { kind: 'turn-start', mode: 'plan' } : { kind: 'turn-start' })
}

export const onTurnStart: Handler = (state, _data, sink) => {
  abandonCompaction(state, sink, 'it was cut off')
  Object.assign(state, { turn: 'open', partial: false, calls: [] } satisfies Partial<State>)
  state.goalBlock = state.attempt = state.denial = undefined
  startTurn(state, sink)
  return true
}

export const onTurnEnd: Handler = (state, data, sink) => {
  const reason = fieldsOf(data.reason)
  if (typeof reason.kind !== 'string') return false
  sayUnsent(state, sink, state.claimed.splice(0))
  abandonCompaction(state, sink, 'it was cut off')
  if (state.attempt) sink.emit({ kind: 'reply', text: state.attempt, partial: true })
  const end = endOf(state, reason, sink.at)
  state.turn = end.ending
  // Only a new process writes this, on finding the turn cut off.
  if (reason.kind === 'interrupted') endAllJobs(state, sink)
  sink.emit(end)
  return true
}

/** A goal can be blocked just before or just after its last turn ends as completed. */
export const onGoalChange: Handler = (state, data, sink) => {
  const { phase, blockedReason } = fieldsOf(data.goal)
  const { code, message } = fieldsOf(blockedReason)
  const wasBlocked = state.goalBlock !== undefined
  const endedCleanly = state.turn === (wasBlocked ? 'blocked' : 'completed')
  const block = { code: stringOf(code) || null, message: stringOf(message) || 'The goal is blocked.' }
  state.goalBlock = phase === 'blocked' ? block : undefined
  if (!endedCleanly || wasBlocked === (phase === 'blocked')) return true
  const end = cleanEnd(state)
  state.turn = end.ending
  sink.emit(end)
  return true
}

export const callsTools = (data: Record<string, unknown>): boolean =>
  objectsOf(messageOf(data).content).some(({ type }) => type === 'tool-call')

export const onAssistantMessage: Handler = (state, data, sink) => {
  const { content } = messageOf(data)
  if (!Array.isArray(content)) return false
  sayUnsent(state, sink, state.claimed.splice(0))
  state.steps++
  state.attempt = state.denial = undefined
  state.partial = data.interrupted === true
  if (callsTools(data)) state.goalBlock = undefined
  const { inputTokens, cacheReadTokens, cacheWriteTokens } = fieldsOf(data.usage)
  if (typeof inputTokens === 'number') {
    state.tokens = inputTokens + (numberOf(cacheReadTokens) ?? 0) + (numberOf(cacheWriteTokens) ?? 0)
    sink.emit({ kind: 'usage', tokens: state.tokens, window: state.window })
  }
  const text = textOf(content)
  if (text.trim()) sink.emit(state.partial ? { kind: 'reply', text, partial: true } : { kind: 'reply', text })
  return true
}

export const onChunk: Handler = (_state, { chunk }, sink) => {
  if (isObject(chunk) && chunk.type === 'text-delta' && typeof chunk.text === 'string') {
    sink.emit({ kind: 'reply-delta', text: chunk.text })
  }
  return true
}

export const onTextChunks: Handler = (_state, { texts }, sink) => {
  if (!Array.isArray(texts)) return false
  sink.emit({ kind: 'reply-delta', text: stringsOf(texts).join('') })
  return true
}

/** From format 2, the stream of a request that gave no message. */
export const onAttempt: Handler = (state, { stream }) => {
  const texts = objectsOf(stream).flatMap(({ type, texts }) => (type === 'text-chunks' ? stringsOf(texts) : []))
  state.attempt = texts.join('').slice(-ATTEMPT_LIMIT) || state.attempt
  return Array.isArray(stream)
}

/** No ending, but all that explains a turn which was cut off while it waited to try again. */
export const onRetry: Handler = (_state, { failure }, sink) => {
  const { code, message } = fieldsOf(failure)
  sink.emit({ kind: 'notice', origin: 'other', text: stringsOf([code, message]).join(': ') })
  return true
}

export const onHookResult: Handler = (state, { decision, stderrSummary }) => {
  if (decision === 'deny' || decision === 'block') state.denial = stringOf(stderrSummary)
  return true
}
