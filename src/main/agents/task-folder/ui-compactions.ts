import { fieldsOf, listOf, numberOf, optionalString, stringOf } from '../../log-io/fields'
import type { CompactionBody, RecordRange } from '../../model/events'
import type { Exchange } from './api-history'
import { textsOf } from './messages'
import { isRequest, nextRecord, type UiRecord, type UiRecords } from './ui-records'

const TASK: RecordRange = [1, 1]

function summaryIn({ kind, data, text }: UiRecord): string | null {
  if (kind === 'condense' || kind === 'summarize_task') return text
  return data.tool === 'summarizeTask' ? stringOf(data.content) : null
}

/** From the request at `start`, with the words that it carried, up to the record before `end`. */
function rangeFrom(records: UiRecords, start: number, end: number): RecordRange[] {
  if (start < 0 || start >= end) return []
  const spoken = records
    .slice(0, start)
    .findLastIndex((record) => isRequest(record) || record?.kind === 'user_feedback')
  return [[(records[spoken]?.kind === 'user_feedback' ? spoken : start) + 1, end]]
}

/**
 * Cline notes on each record the range of the model's messages that it no longer sends. `taskReplacedAt` is when it
 * began to send a stand-in for the request itself.
 */
export function clineCompactions(records: UiRecords, taskReplacedAt: number): Map<number, CompactionBody> {
  const found = new Map<number, CompactionBody>()
  let droppedUpTo = 0
  let summary: UiRecord | null = null
  for (const [index, record] of records.entries()) {
    if (!record) continue
    const end = numberOf(listOf(record.conversationHistoryDeletedRange)[1]) ?? 0
    const isSummary = (other: UiRecord | undefined): boolean => other !== undefined && summaryIn(other) !== null
    // Cline makes room before it asks for a summary. The two are one compaction.
    const leadsIntoSummary = (): boolean =>
      !summary &&
      (isSummary(record) || isSummary(nextRecord(records, index, (later) => isRequest(later) || isSummary(later))))
    if (end > droppedUpTo && !leadsIntoSummary()) {
      const start = records.findIndex(
        (each) => isRequest(each) && (numberOf(each?.conversationHistoryIndex) ?? -1) >= end,
      )
      const keepsTask = taskReplacedAt > (nextRecord(records, index, isRequest)?.ts ?? Number.MAX_VALUE)
      found.set(index, {
        kind: 'compaction',
        method: summary ? 'summary' : 'truncation',
        summary: summary && summaryIn(summary),
        retained: [...(keepsTask ? [TASK] : []), ...rangeFrom(records, start, index)],
        held: [],
        trigger: summary?.kind === 'condense' ? 'manual' : 'auto',
      })
      summary = null
    }
    droppedUpTo = Math.max(droppedUpTo, end)
    // A summary that the person answered with a correction was not applied.
    if (isSummary(record) || record.kind === 'user_feedback') summary = isSummary(record) ? record : null
  }
  return found
}

function rooCompaction(records: UiRecords, index: number, history: (Exchange | null)[]): CompactionBody | null {
  const { contextCondense, contextTruncation } = fieldsOf(records[index])
  if (!contextCondense && !contextTruncation) return null
  const sizes = fieldsOf(contextCondense ?? contextTruncation)
  const requests = records.slice(0, index).flatMap((record, at) => (isRequest(record) ? [at] : []))
  // The todo list is sent again with every request.
  const todos = records.slice(0, index).findLastIndex((record) => record?.data.tool === 'updateTodoList') + 1
  const reminders: RecordRange[] = todos > 0 ? [[todos, todos]] : []
  const common = {
    kind: 'compaction',
    tokensBefore: numberOf(sizes.prevContextTokens),
    tokensAfter: numberOf(sizes.newContextTokens),
  } as const
  if (!contextCondense) {
    const keptFrom = history.find((each) => each?.isTruncationMarker && each.truncationId === sizes.truncationId)?.ts
    const start = keptFrom
      ? requests.findLast((at) => (records[at]?.ts ?? 0) <= keptFrom)
      : requests[requests.length >> 1]
    return {
      ...common,
      method: 'truncation',
      summary: null,
      retained: [TASK, ...reminders, ...rangeFrom(records, start ?? -1, index)],
      held: [],
    }
  }
  const message = history.find((each) => each?.isSummary && each.condenseId === sizes.condenseId)
  const summarised = { ...common, method: 'summary', summary: optionalString(sizes.summary) ?? null } as const
  // Newer versions start afresh from a user-role summary. Older ones keep the last three messages, and mostly the first.
  if (message?.role === 'user') return { ...summarised, retained: reminders, held: textsOf(message.content).slice(1) }
  const first = history[0]?.isSummary ? [] : [TASK]
  return {
    ...summarised,
    retained: [...first, ...reminders, ...rangeFrom(records, requests.at(-2) ?? -1, index)],
    held: [],
  }
}

/** Roo writes a record for each compaction. */
export function rooCompactions(records: UiRecords, history: (Exchange | null)[]): Map<number, CompactionBody> {
  const found = new Map<number, CompactionBody>()
  for (const index of records.keys()) {
    const compaction = rooCompaction(records, index, history)
    if (compaction) found.set(index, compaction)
  }
  return found
}
