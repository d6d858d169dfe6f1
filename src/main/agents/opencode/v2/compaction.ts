import { contentText, type Fields, fieldsOf, objectsOf, stringOf, stringsOf } from '../../../log-io/fields'
import type { CompactionBody, RecordRange } from '../../../model/events'

/** The messages that a compaction keeps are sent as a transcript, with this much of each tool's result. */
const KEPT_RESULT_LENGTH = 1250

const resultOf = ({ state }: Fields): string => contentText(fieldsOf(state).content)

const keptText = (part: Fields): string[] => [
  part.type === 'text' ? stringOf(part.text) : '',
  ...stringsOf(Object.values(fieldsOf(fieldsOf(part.state).input))),
  resultOf(part).slice(0, KEPT_RESULT_LENGTH),
]

/** `kept` holds the messages from the one that the compaction names up to itself, by their record numbers. */
export function compactionOf(message: Fields, kept: Map<number, Fields>, tokensBefore?: number): CompactionBody {
  // A provider's own compaction is encrypted, and stands among copies of the messages that it keeps.
  const copies = objectsOf(fieldsOf(message.native ?? message.providerContext).messages)
  const retained: RecordRange[] = []
  const held = [
    stringOf(fieldsOf(message.metadata).recent ?? message.recent),
    ...copies.map(({ content }) => contentText(content)),
  ]
  for (const [record, { content }] of kept) {
    const parts = objectsOf(content)
    if (parts.some((part) => resultOf(part).length > KEPT_RESULT_LENGTH)) held.push(...parts.flatMap(keptText))
    else retained.push([record, record])
  }
  return {
    kind: 'compaction',
    method: 'summary',
    summary: stringOf(message.summary) || null,
    ...(copies.length > 0 && { encrypted: true }),
    retained,
    held: held.filter(Boolean),
    trigger: message.reason === 'manual' ? 'manual' : 'auto',
    tokensBefore,
  }
}
