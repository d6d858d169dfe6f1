import { isDeepStrictEqual } from 'node:util'
import { isObject } from '../../log-io/decoder'
import { numberOf, stringOf } from '../../log-io/fields'
import type { CompactionBody, RecordRange } from '../../model/events'
import type { Block, Message } from '../task-folder/messages'
import type { CompactionFile } from './session-files'

/** How many messages the compaction stands for. Null when they are no longer there: Cline then ignores it too. */
export function compactedCount({ count, lastKey: key }: CompactionFile, messages: (Message | null)[]): number | null {
  const found = key.startsWith('id:')
    ? messages.findIndex((message) => `id:${stringOf(message?.id)}` === key) + 1
    : count
  if (found > 0 && found <= messages.length) return found
  return messages[count - 1] === null ? count : null
}

function stringsIn(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return [value]
  const isNested = typeof value === 'object' && value !== null && depth < 4
  return isNested ? Object.values(value).flatMap((inner) => stringsIn(inner, depth + 1)) : []
}

function heldText(block: Block): string[] {
  if (block.type === 'text') return [block.text]
  if (block.type === 'tool_use') return stringsIn(block.input)
  return block.type === 'tool_result' ? stringsIn(block.content) : []
}

/** The summariser is sent only those items of a result that have a `type`. */
const reachesSummariserEmpty = (block: Block): boolean =>
  block.type === 'tool_result' &&
  Array.isArray(block.content) &&
  block.content.length > 0 &&
  block.content.every((item) => isObject(item) && item.type === undefined)

function triggerOf(reason: string, last: Message | null | undefined): CompactionBody['trigger'] {
  if (reason) return reason.startsWith('manual') ? 'manual' : 'auto'
  // An automatic one comes just before a request, and so never after a reply.
  return last?.role === 'assistant' ? 'manual' : undefined
}

export function compactionOf(file: CompactionFile, compacted: (Message | null)[]): CompactionBody {
  const summary = file.messages.find(({ metadata }) => metadata.kind === 'compaction_summary')
  const positions = new Map(compacted.map((message, index) => [message?.id, index]))
  const kept = new Set<number>()
  const held: string[] = []
  for (const copy of file.messages) {
    if (copy === summary) continue
    const index = (copy.id ? positions.get(copy.id) : undefined) ?? -1
    const original = compacted[index]?.content
    const whole = original !== undefined && isDeepStrictEqual(original, copy.content.slice(0, original.length))
    if (whole) kept.add(index)
    held.push(...copy.content.slice(whole ? original.length : 0).flatMap(heldText))
  }
  const dropped = compacted.flatMap((message, index) => (kept.has(index) ? [] : (message?.content ?? [])))
  return {
    kind: 'compaction',
    method: summary ? 'summary' : 'truncation',
    summary: summary
      ? summary.content
          .flatMap(heldText)
          .join('\n')
          .replace(/^Context summary:\s*/, '')
      : null,
    retained: [...kept].sort((a, b) => a - b).map((index): RecordRange => [index + 1, index + 1]),
    held,
    trigger: triggerOf(stringOf(file.messages[0]?.metadata.reason), compacted.at(-1)),
    strategy: summary ? 'agentic' : 'basic',
    tokensBefore: numberOf(summary?.metadata.tokensBefore),
    emptyResults: summary ? dropped.filter(reachesSummariserEmpty).length : undefined,
  }
}
