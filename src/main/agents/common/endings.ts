import { timeOf } from '../../log-io/decoder'
import type { EventBody } from '../../model/events'
import { unknownCause } from '../../model/unknown'

export type TurnEnd = Extract<EventBody, { kind: 'turn-end' }>

const OUTPUT_LIMIT = /maximum output token|output[- ]token limit/i
const OVERFLOW =
  /context[ _](length|window)|prompt is too long|input is too long|exceeds? the maximum number of tokens/i
const MALFORMED = /tool_use.{0,80}tool_result|tool_call_ids?\b|invalid_request_error/i
const ACCOUNT = /api[ _-]?key|unauthori[sz]ed|authentication|insufficient[ _](credits|balance|quota)|credit balance/i
const RATE_LIMIT = /rate[ _-]?limit|too many requests|usage limit|quota|resource[ _]exhausted|^429\b/i
const PASSING = /overloaded|timed? ?out|connection|network|fetch failed|unavailable|server error|^5\d\d\b/i
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 }

/** From wording such as "try again in 1h2m" or "retry after 30 seconds". */
function waitOf(message: string): number | null {
  const phrase = /(?:again|retry|resets?) (?:in|after) ~?((?:[\d.]{1,12} ?[a-z]{1,12},? ?){1,4})/i.exec(message)?.[1]
  const parts = [...(phrase ?? '').toLowerCase().matchAll(/([\d.]+) ?(ms|milli|[smhd])/g)]
  const total = parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 1), 0)
  return total > 0 ? Math.round(total) : null
}

/** How a turn ended, from the provider's sentence and, where the log has them, its HTTP status and code. */
export function failedTurn(message: string, at: number | null, status?: number, code?: string): TurnEnd {
  const said = `${message.slice(0, 2000)} ${code ?? ''}`
  const end = (ending: TurnEnd['ending'], retryHelps: boolean | null): TurnEnd => ({
    kind: 'turn-end',
    ending,
    error: { code: code ?? (status ? String(status) : null), message, retryHelps },
  })
  if (OUTPUT_LIMIT.test(said)) return end('max-tokens', true)
  if (OVERFLOW.test(said)) return end('error', false)
  // Once the key or the balance is mended the same request works, which the log cannot tell.
  if (ACCOUNT.test(said) && !/rate[ _-]?limit/i.test(said)) return end('error', null)
  if (status === 429 || RATE_LIMIT.test(said)) {
    const wait = waitOf(said)
    const resetsAt = wait && at && timeOf(at + wait)
    return { ...end('rate-limited', true), ...(resetsAt ? { resetsAt } : {}) }
  }
  if (status === 400 || MALFORMED.test(said)) return end('error', false)
  return end('error', (status ?? 0) >= 500 || PASSING.test(said) ? true : null)
}

export const ended = (ending: TurnEnd['ending'], cause?: string): TurnEnd => ({ kind: 'turn-end', ending, cause })

/** For a stop reason or an end record that the reader has never heard of, which must not pass for a completion. */
export const unknownEnding = (reason: unknown): TurnEnd =>
  ended('interrupted', unknownCause(typeof reason === 'string' ? reason : ''))

export const blocked = (code: string, message: string): TurnEnd => ({
  ...ended('blocked'),
  error: { code, message, retryHelps: null },
})

interface RequestFailure {
  code?: string
  status?: number
  message: string
}

const MALFORMED_CODE = /^INVALID_(REQUEST|ARGUMENT)$|^ContextOverflow/
const PASSING_CODE = /^(SERVER|TIMEOUT|TRANSPORT|EMPTY_RESPONSE|UNAVAILABLE)$/

/** For agents that classify a failed request themselves: their code says more than the provider's sentence. */
export function failedRequest({ code = '', status, message }: RequestFailure, at: number | null): TurnEnd {
  const end = failedTurn(message, at, status, code || undefined)
  if (code === 'QUOTA') return { ...end, ending: 'rate-limited' }
  if (!end.error || end.error.retryHelps !== null || /api[ _-]?key/i.test(message)) return end
  const retryHelps = MALFORMED_CODE.test(code) ? false : PASSING_CODE.test(code) || null
  return { ...end, error: { ...end.error, retryHelps } }
}
