// No finish reason is stored. All that tells how a turn ended is the notices that the CLI showed.

import { fieldsOf, numberOf, stringOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import type { TurnEnd } from '../common/endings'
import { ended, failedRequest } from '../common/endings'

const BLOCKED =
  /^(Response stopped due to|A potential loop was detected|Agent execution (stopped|blocked)|The session has reached the maximum)/

export const isApiError = (text: string): boolean => text.startsWith('[API Error: ')

export function endOfError(text: string, at: number | null): TurnEnd {
  const closing = text.lastIndexOf(']')
  let message = isApiError(text) && closing > 0 ? text.slice('[API Error: '.length, closing) : text
  let error = {}
  // The provider's JSON can be wrapped in another error's message.
  for (let depth = 0; depth < 2; depth++) {
    const parsed = parseJson(message)
    const inner = fieldsOf(fieldsOf(Array.isArray(parsed) ? parsed[0] : parsed).error)
    if (typeof inner.message !== 'string') break
    error = { status: numberOf(inner.code), code: stringOf(inner.status) }
    message = inner.message
  }
  return failedRequest({ ...error, message }, at)
}

export function endOfNotice(text: string): TurnEnd | undefined {
  const message = text.replace(/^\W+/, '')
  const start = message.slice(0, 200)
  if (/^(Request cancelled|User cancelled the request)\./.test(start)) return ended('stopped', 'user')
  if (start.startsWith('Response truncated due to token limits')) return ended('max-tokens')
  if (BLOCKED.test(start))
    return { kind: 'turn-end', ending: 'blocked', error: { code: null, message, retryHelps: null } }
  if (!/^Sending this message \(\d+ tokens\) might exceed/.test(start)) return undefined
  return { kind: 'turn-end', ending: 'error', error: { code: null, message, retryHelps: false } }
}
