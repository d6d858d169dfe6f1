import type { Ending } from '../../../shared/task'
import { type EventSink, isObject, timeOf } from '../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, objectsOf, stringOf } from '../../log-io/fields'
import { endTurn, type State, type TurnEnd } from './state'

const FAILS_AGAIN = /^(?:context_window_exceeded|bad_request)$/
const PASSES = /^(?:internal_server_error|server_overloaded|http_connection_failed|response_)/

export function noteUsage(state: State, { info, rate_limits: limits }: Fields, time: unknown, sink: EventSink): void {
  const { last_token_usage: usage, model_context_window: window } = fieldsOf(info)
  const tokens = numberOf(fieldsOf(usage).input_tokens)
  // The same count is logged again whenever the limits are.
  if (tokens && tokens !== state.tokens) sink.emit({ kind: 'usage', tokens, window: numberOf(window) })
  state.tokens = tokens || state.tokens
  if (!isObject(limits) || !limits.primary) return
  const usedUp = objectsOf([limits.primary, limits.secondary]).filter(
    (each) => (numberOf(each.used_percent) ?? 0) >= 100,
  )
  const resets = usedUp.flatMap((each) => resetOf(each, time) ?? [])
  state.limit = usedUp.length > 0 ? { resetsAt: resets.length > 0 ? Math.max(...resets) : undefined } : null
}

function resetOf({ resets_at: at, resets_in_seconds: after }: Fields, time: unknown): number | null {
  if (typeof at === 'number') return timeOf(at * 1000)
  const now = timeOf(time)
  return now && typeof after === 'number' ? timeOf(now + after * 1000) : null
}

function endingOf(code: string, status: number | undefined, message: string): Ending {
  if (code === 'usage_limit_exceeded' || status === 429) return 'rate-limited'
  return message.includes('reason: max_output_tokens') ? 'max-tokens' : 'error'
}

function retryHelps(code: string, status: number | undefined, message: string): boolean | null {
  if (FAILS_AGAIN.test(code) || status === 400 || message.includes('invalid_request_error')) return false
  return PASSES.test(code) && status !== 401 && status !== 403 ? true : null
}

export function fail(state: State, { message: text, codex_error_info: info }: Fields, sink: EventSink): void {
  const [code, details] = Object.entries(fieldsOf(info))[0] ?? [stringOf(info)]
  const status = numberOf(fieldsOf(details).http_status_code)
  const message = stringOf(text)
  const ending = endingOf(code, status, message)
  if (/^Error running \w* ?compact/.test(message)) sink.emit({ kind: 'compaction-failed', reason: message })
  endTurn(state, sink, {
    ending,
    error: {
      code: status?.toString() ?? (code === 'other' ? null : code || null),
      message,
      retryHelps: ending === 'error' ? retryHelps(code, status, message) : true,
    },
    resetsAt: ending === 'rate-limited' ? state.limit?.resetsAt : undefined,
  })
}

export function finish(state: State, answer: string, sink: EventSink): void {
  const error = { code: 'goal_blocked', message: answer, retryHelps: null }
  endTurn(state, sink, state.goalBlocked ? { ending: 'blocked', cause: 'goal', error } : { ending: 'completed' })
}

/** Older versions log no errors: the turn just ends without an answer. */
function silentFailure({ limit }: State): TurnEnd {
  if (limit) {
    return {
      ending: 'rate-limited',
      ...limit,
      error: { code: null, message: 'The usage limit is used up.', retryHelps: true },
    }
  }
  const message = 'The turn ended without an answer. This version of Codex does not log the cause.'
  return { ending: 'error', error: { code: null, message, retryHelps: null } }
}

/** `numbered` says that the record has an ordinal, as those of versions that log errors have, and migrated ones. */
export function completeTurn(state: State, payload: Fields, numbered: boolean, sink: EventSink): void {
  const answer = stringOf(payload.last_agent_message)
  const unanswered = !answer && (state.last === 'prompt' || state.last === 'call')
  if (isObject(payload.error)) fail(state, payload.error, sink)
  else if (state.last === 'end' || state.last === 'unknown') return
  else if (!unanswered) finish(state, answer, sink)
  else if (!numbered) endTurn(state, sink, silentFailure(state))
  // Migration closes a killed turn with a made-up record, which has no duration.
  else if (payload.duration_ms === undefined) endTurn(state, sink, { ending: 'interrupted' })
  else finish(state, answer, sink)
}
