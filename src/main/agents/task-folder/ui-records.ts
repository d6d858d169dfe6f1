// The conversation on screen: `ui_messages.json`.
import * as v from 'valibot'
import { type Fields, fieldsOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import { maybe, maybeFlag, maybeNumber, maybeText } from '../../log-io/lenient'

const maybeList = maybe(v.array(v.string()))
const SizesSchema = v.object({
  summary: maybeText,
  condenseId: maybeText,
  truncationId: maybeText,
  prevContextTokens: maybeNumber,
  newContextTokens: maybeNumber,
})

export const UiRecordSchema = v.pipe(
  v.object({
    type: v.picklist(['say', 'ask']),
    say: maybeText,
    ask: maybeText,
    ts: maybeNumber,
    text: v.nullish(v.string(), ''),
    images: maybeList,
    files: maybeList,
    partial: maybeFlag,
    isAnswered: maybeFlag,
    commandCompleted: maybeFlag,
    modelInfo: maybe(v.object({ mode: maybeText })),
    conversationHistoryIndex: maybeNumber,
    conversationHistoryDeletedRange: maybe(v.tuple([v.number(), v.number()])),
    contextCondense: maybe(SizesSchema),
    contextTruncation: maybe(SizesSchema),
  }),
  v.transform(({ say, ask, ...record }) => {
    const kind = (record.type === 'say' ? say : ask) ?? ''
    return { ...record, kind, data: detailsOf(kind, record.text) }
  }),
)
export type UiRecord = v.InferOutput<typeof UiRecordSchema>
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

/** Most kinds of record keep their details as JSON in `text`. */
function detailsOf(kind: string, text: string): Fields {
  return fieldsOf(text.startsWith('{') && !PLAIN_TEXT.includes(kind) ? parseJson(text) : undefined)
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
