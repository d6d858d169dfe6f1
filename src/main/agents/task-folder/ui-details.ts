// What single records on screen say.
import type { Todo } from '../../../shared/task'
import { fieldsOf, numberOf, objectsOf, stringOf, stringsOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import { todosOf } from '../common/actions'
import { blocked, ended, failedTurn, type TurnEnd } from '../common/endings'
import { parseChecklist } from './tool-use'
import type { UiRecord } from './ui-records'

export function todosIn({ kind, text, data }: UiRecord): Todo[] | null {
  if (kind === 'task_progress') return text ? parseChecklist(text) : null
  return data.tool === 'updateTodoList' && Array.isArray(data.todos) ? todosOf(data.todos) : null
}

export const attachmentsIn = ({ images, files }: UiRecord): string[] => [
  ...stringsOf(images).map(() => 'image'),
  ...stringsOf(files),
]

/** The model's words, with the choices that it offers, since an answer may only point at one. */
export function speechIn({ kind, text, data }: UiRecord): string {
  const said = stringOf(data.question ?? data.response ?? text)
  const choices = [...stringsOf(data.options), ...stringsOf(objectsOf(data.suggest).map(({ answer }) => answer))]
  const whole = [said, ...choices.map((choice) => `- ${choice}`)].join('\n')
  return (kind === 'completion_result' ? whole.replace(/HAS_CHANGES$/, '') : whole).trim()
}

/** Roo counts cached tokens into `tokensIn` for some providers, and Cline never does. */
export function tokensIn({ data }: UiRecord): number {
  const fresh = numberOf(data.tokensIn) ?? 0
  const cached = (numberOf(data.cacheReads) ?? 0) + (numberOf(data.cacheWrites) ?? 0)
  return data.apiProtocol !== undefined && fresh >= cached ? fresh : fresh + cached
}

function providerFailure(text: string, at: number | null): TurnEnd {
  const { message, status, code } = fieldsOf(parseJson(text))
  return failedTurn(
    stringOf(message) || text || 'The request failed.',
    at,
    numberOf(status),
    stringOf(code) || undefined,
  )
}

/** The ending that a record stands for, other than a clean one. */
export function troubleIn({ kind, text, data }: UiRecord, at: number | null): TurnEnd | null {
  if (kind === 'api_req_failed') return providerFailure(text, at)
  if (kind === 'mistake_limit_reached') return blocked('mistake-limit', text)
  if (kind === 'auto_approval_max_req_reached')
    return blocked('request-limit', 'The limit on requests without approval was reached.')
  if (kind !== 'api_req_started' || !data.cancelReason) return null
  return data.cancelReason === 'user_cancelled'
    ? ended('stopped', 'user')
    : providerFailure(stringOf(data.streamingFailedMessage), at)
}
