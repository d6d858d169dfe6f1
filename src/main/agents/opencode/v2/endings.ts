import { timeOf } from '../../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, stringOf } from '../../../log-io/fields'
import { blocked, ended, failedRequest, type TurnEnd, unknownEnding } from '../../common/endings'
import { endOfFinish } from '../records'
import { stopsTurn } from './tools'

const LIMIT = /^provider\.([\w-]+-limit|quota)$/
const HOPELESS = ['provider.invalid-request', 'provider.unsupported-operation']
const PASSING = ['provider.transport', 'provider.internal', 'provider.timeout']

/** The record also holds the response's body, which is not passed on. */
function endOfError(error: unknown, at: number | null): TurnEnd {
  const { type, message: said, status, retryAfterMs } = fieldsOf(error)
  const code = stringOf(type)
  const message = stringOf(said) || code || 'OpenCode failed and saved no reason.'
  if (code === 'output-limit') return { ...ended('max-tokens'), error: { code, message, retryHelps: true } }
  if (code === 'provider.content-filter') return blocked(code, message)
  if (HOPELESS.includes(code)) return { ...ended('error'), error: { code, message, retryHelps: false } }
  if (PASSING.includes(code)) return { ...ended('error'), error: { code, message, retryHelps: true } }
  const end = failedRequest({ code, status: numberOf(status), message }, at)
  if (!LIMIT.test(code)) return end
  const wait = numberOf(retryAfterMs)
  return { ...end, ending: 'rate-limited', resetsAt: (wait && at && timeOf(at + wait)) || end.resetsAt }
}

/** How the turn ends if nothing follows this reply. Nothing, if the agent was to go on. */
export function endOfReply({ error, retry, finish }: Fields, calls: Fields[], at: number | null): TurnEnd | undefined {
  if (retry && (error || !finish)) {
    // A limit can hold the agent for hours. It gets over other failures by itself, or gives up soon.
    const end = endOfError(fieldsOf(retry).error, at)
    return end.ending === 'rate-limited' ? { ...end, resetsAt: timeOf(fieldsOf(retry).at) ?? undefined } : undefined
  }
  if (calls.some(stopsTurn)) return ended('stopped', 'user')
  // Esc and a shutdown abort a reply alike, but only Esc is followed by an idle record.
  if (fieldsOf(error).type === 'aborted') return ended('interrupted')
  return error ? endOfError(error, at) : endOfFinish(finish, calls.length > 0)
}

/** An idle record closes a run. `last` is what its last reply said, which a success does not overrule. */
export function endOfRun({ outcome, error }: Fields, last: TurnEnd | undefined, at: number | null): TurnEnd {
  if (outcome === 'interrupted') return ended('stopped', 'user')
  if (outcome === 'succeeded') return last ?? ended('completed')
  if (outcome !== 'failed') return unknownEnding(outcome)
  return !error && last?.error ? last : endOfError(error, at)
}
