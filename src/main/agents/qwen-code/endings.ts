// No finish reason is logged. How a turn ended follows from the telemetry around its last reply.
import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, stringOf } from '../../log-io/fields'
import { blocked, ended, failedTurn, type TurnEnd, unknownEnding } from '../common/endings'
import { failedResponse } from '../common/provider-error'
import type { State } from './state'

/** A reply that hits the output limit is continued three times, and then left as it is. */
const REPLIES_AT_LIMIT = 4
/** Subagents and side queries log their requests here too, under ids of other shapes. */
const TURN_REQUEST = /########|^[\da-f]+$/

export function decodeTelemetry(state: State, event: Fields, sink: EventSink): void {
  const name = stringOf(event['event.name'])
  if (event.subagent_name) return
  if (name.endsWith('api_response')) state.request = 'answered'
  if (!name.endsWith('api_error')) return
  const [id, message] = [stringOf(event.prompt_id), stringOf(event.error_message) || stringOf(event.error)]
  if (id.startsWith('compress')) sink.emit({ kind: 'compaction-failed', reason: message })
  if (!TURN_REQUEST.test(id)) return
  state.request = 'failed'
  const wasStopped = /^(APIUser)?AbortError$/.test(stringOf(event.error_type))
  sink.emit(wasStopped ? ended('stopped', 'user') : failedResponse(message, sink.at, numberOf(event.status_code)))
}

/** What Esc leaves of a reply has neither a response in the telemetry nor a count of tokens. */
export const isCutOff = ({ request }: State, { usageMetadata, subtype, isSidechain }: Fields): boolean =>
  request !== 'answered' && !usageMetadata && !subtype && !isSidechain

export const endOfReply = ({ replies }: State): TurnEnd =>
  ended(replies < REPLIES_AT_LIMIT ? 'completed' : 'max-tokens')

/** Only sessions of the daemon record this. */
export function endOfTurnResult({ state, stopReason = 'end_turn', error }: Fields, at: number | null): TurnEnd {
  const { message, code } = fieldsOf(error)
  if (state === 'error') return failedTurn(stringOf(message), at, undefined, stringOf(code) || undefined)
  if (state === 'cancelled') return ended('stopped', 'user')
  if (state !== 'completed') return unknownEnding(state)
  if (stopReason === 'max_tokens') return ended('max-tokens')
  return stopReason === 'end_turn' ? ended('completed') : unknownEnding(stopReason)
}

export function decodeGoal({ cause, snapshot }: Fields, sink: EventSink): void {
  const { objective, lastReason } = fieldsOf(fieldsOf(snapshot).goal)
  if (cause === 'create' || cause === 'replace' || cause === 'edit') {
    sink.emit({ kind: 'notice', text: stringOf(objective), origin: 'goal' })
  } else if (cause === 'blocked' || cause === 'usage_limited') sink.emit(blocked(cause, stringOf(lastReason)))
}
