import { timeOf } from '../../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, optionalString, stringOf } from '../../../log-io/fields'
import type { TurnEnd } from '../../common/endings'
import { ended, failedRequest } from '../../common/endings'
import { endOfFinish } from '../records'
import type { Info } from './model'
import { stopsTurn } from './tools'

/** `retry-after` holds seconds or a date. */
function resetTime(headers: Fields, at: number | null): number | null {
  const after = stringOf(headers['retry-after'])
  const wait = Number(headers['retry-after-ms']) || Number(after) * 1000
  return wait > 0 && at ? timeOf(at + wait) : timeOf(Number.isNaN(wait) ? after : null)
}

/** The record also holds the response's headers, body and address, none of which is passed on. */
export function endOfError({ name, data }: NonNullable<Info['error']>, at: number | null): TurnEnd {
  if (name === 'MessageAbortedError') return ended('stopped', 'user')
  if (name === 'MessageOutputLengthError') return ended('max-tokens')
  const status = numberOf(data.statusCode)
  const end = failedRequest(
    { code: name === 'APIError' && status ? '' : name, status, message: optionalString(data.message) ?? name },
    at,
  )
  const resetsAt = end.ending === 'rate-limited' ? resetTime(fieldsOf(data.responseHeaders), at) : null
  return resetsAt ? { ...end, resetsAt } : end
}

/** How the turn ends if no other request follows this one. Nothing, if the agent was to go on. */
export function endOf({ error, finish }: Info, tools: Fields[], at: number | null): TurnEnd | undefined {
  if (error) return endOfError(error, at)
  if (tools.some(stopsTurn)) return ended('stopped', 'user')
  return endOfFinish(finish, tools.length > 0)
}
