// The conversation on screen: `ui_messages.json`.

import { type Fields, fieldsOf, numberOf, stringOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'

export type UiRecord = Fields & { kind: string; text: string; ts?: number; data: Fields }
export type UiRecords = (UiRecord | null)[]

const PLAIN_TEXT = [
  'task',
  'text',
  'reasoning',
  'user_feedback',
  'command',
  'command_output',
  'completion_result',
  'mcp_server_response',
]

export function uiRecordOf(value: unknown): UiRecord | null {
  const fields = fieldsOf(value)
  const { type } = fields
  const text = fields.text ?? ''
  if ((type !== 'say' && type !== 'ask') || typeof text !== 'string') return null
  const kind = stringOf(fields[type])
  // Most kinds of record keep their details as JSON in `text`.
  const data = fieldsOf(text.startsWith('{') && !PLAIN_TEXT.includes(kind) ? parseJson(text) : undefined)
  return { ...fields, kind, text, ts: numberOf(fields.ts), data }
}

export const isRequest = (record: UiRecord | null | undefined): boolean => record?.kind === 'api_req_started'

/** Written when a task is opened or closed, whether or not anyone then goes on with it. */
export const isResumeAsk = ({ kind }: UiRecord): boolean => kind === 'resume_task' || kind === 'resume_completed_task'

/** The first record after `index` that passes the test. */
export function nextRecord(
  records: UiRecords,
  index: number,
  test: (record: UiRecord) => boolean,
): UiRecord | undefined {
  for (let later = index + 1; later < records.length; later++) {
    const record = records[later]
    if (record && test(record)) return record
  }
  return undefined
}
