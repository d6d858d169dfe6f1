// The CLI rewrites the model's history by appending operations. What they remove stays in the file, and stays ours to show.

import type { EventSink } from '../../log-io/decoder'
import { type Fields, objectsOf, remember, stringOf } from '../../log-io/fields'
import type { RecordRange } from '../../model/events'
import { digestOf } from '../../model/hash'
import { pruning } from '../common/actions'
import { responsesOf, responseText, textOf } from '../common/gemini-parts'
import { PROMPT_LIMIT } from './messages'
import type { Prompt, State } from './state'
import { ACKNOWLEDGEMENT, wordsOf } from './words'

const SHORTENED = /<tool_output_masked>|Tool output collapsed from previous turn/
const PRUNED_LIMIT = 500

export const isAcknowledgement = ({ type, content }: Fields): boolean =>
  type === 'gemini' && textOf(content) === ACKNOWLEDGEMENT

const promptsHere = ({ prompts }: State, { source }: EventSink): Prompt[] =>
  prompts.filter(({ file }) => file === digestOf(source.file))

/** A retained message is written again under a new id. */
export function noteCopy({ compaction }: State, message: Fields): void {
  const { typed } = wordsOf(message)
  if (!compaction || message.type !== 'user' || !typed) return
  remember(compaction.copies, { id: stringOf(message.id), digest: digestOf(typed) }, PROMPT_LIMIT)
}

function emitSummary(state: State, sink: EventSink, summary: string, retained: RecordRange[], held: string[]): void {
  state.lastSummary = digestOf(summary)
  state.justCompacted = true
  sink.emit({ kind: 'compaction', method: 'summary', summary, retained, held, tokensBefore: state.tokens })
}

/** What is retained starts at a prompt, which is found by matching the copies to the originals, last to first. */
export function endCompaction(state: State, sink: EventSink): void {
  const { compaction } = state
  if (!compaction) return
  let earlier = promptsHere(state, sink)
  let from: number | undefined
  for (const { id, digest } of compaction.copies.toReversed()) {
    const original = earlier.findLast((prompt) => prompt.digest === digest)
    if (!original) continue
    original.id = id
    from = original.record
    earlier = earlier.slice(0, earlier.indexOf(original))
  }
  const { source, at } = sink
  sink.enter(source.file, compaction.record)
  emitSummary(state, sink, compaction.summary, from ? [[from, compaction.record - 1]] : [], [])
  sink.enter(source.file, source.record, at)
  state.compaction = undefined
}

/** Some versions write the whole new history in one record. */
export function findCompaction(state: State, messages: Fields[], sink: EventSink): void {
  const acknowledgedAt = messages.findLastIndex(isAcknowledgement)
  const summary = textOf(messages[acknowledgedAt - 1]?.content)
  if (!summary || digestOf(summary) === state.lastSummary) return
  const held = messages
    .slice(acknowledgedAt + 1)
    .flatMap(({ content }) => [textOf(content), ...responsesOf(content).map(responseText)])
  emitSummary(state, sink, summary, [], held.filter(Boolean))
}

export function findPruning(state: State, messages: unknown, sink: EventSink): void {
  const shortened = objectsOf(messages)
    .flatMap(({ content }) => responsesOf(content))
    .map((response) => ({ id: stringOf(response.id), text: responseText(response) }))
    .filter(({ id, text }) => SHORTENED.test(text.slice(0, 200)) && !state.pruned.includes(digestOf(id)))
  if (shortened.length === 0) return
  for (const { id } of shortened) remember(state.pruned, digestOf(id), PRUNED_LIMIT)
  const held = shortened.map(({ text }) => text)
  sink.emit(
    pruning(
      shortened.map(({ id }) => id),
      held,
    ),
  )
}

/** The CLI writes the same operation when it drops a cancelled or failed turn by itself, and that undoes no edit. */
export function onRewind(state: State, id: string, sink: EventSink): void {
  const target = promptsHere(state, sink).find((prompt) => prompt.id === id)
  const isUnfinished = (state.turn === 'open' || state.turn === 'stopped') && !state.reopened
  if (target && target === state.prompts.at(-1) && isUnfinished) return
  // In a tail, a message that is not in sight may be before all that is.
  if (!target && !state.midway) return
  sink.emit({ kind: 'rewind', to: target?.record ?? 1 })
  state.prompts = target ? state.prompts.slice(0, state.prompts.indexOf(target)) : []
  state.turn = 'completed'
}
