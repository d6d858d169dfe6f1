import { timeOf } from '../../log-io/decoder'
import { fieldsOf, numberOf, stringOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import { failedTurn, type TurnEnd } from './endings'

/** For agents that log a failed request as their client library words it: perhaps a status, then a sentence or JSON. */
export function failedResponse(text: string, at: number | null, loggedStatus?: number): TurnEnd {
  const body = fieldsOf(parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)))
  const error = fieldsOf(body.error ?? body)
  const leading = /^[45]\d\d\b/.exec(text)?.[0]
  const status = loggedStatus ?? numberOf(body.status_code) ?? numberOf(error.code) ?? (Number(leading) || undefined)
  const code = stringOf(error.code) || stringOf(error.type) || stringOf(error.status) || undefined
  const end = failedTurn(stringOf(error.message) || text, at, status, code)
  const resetsAt = timeOf((numberOf(error.resets_at) ?? 0) * 1000)
  return resetsAt && end.ending === 'rate-limited' ? { ...end, resetsAt } : end
}
