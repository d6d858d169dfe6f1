import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, objectsOf, stringOf } from '../../log-io/fields'
import { pruning } from '../common/actions'
import { responsesOf, responseText, textOf } from '../common/gemini-parts'
import type { State } from './state'

const CLEARED = '[Old tool result content cleared]'

/** The record holds the whole of the new history: the summary, then the files and messages that are kept. */
export function decodeCompaction(state: State, { info, compressedHistory }: Fields, sink: EventSink): void {
  const { triggerReason, originalTokenCount, newTokenCount } = fieldsOf(info)
  const history = objectsOf(compressedHistory).map(({ parts }) => parts)
  const responses = history.flatMap(responsesOf)
  const isManual = triggerReason === 'manual'
  // `/compress-fast` writes the same record without asking the model.
  if (isManual && state.request !== 'answered') {
    const cleared = responses.filter((response) => responseText(response) === CLEARED)
    sink.emit(pruning(cleared.map(({ id }) => stringOf(id))))
    return
  }
  state.request = null
  const [summary = '', ...kept] = history.map(textOf)
  sink.emit({
    kind: 'compaction',
    method: 'summary',
    summary,
    // The input that filled the context is sent after the summary.
    retained: isManual || state.inputAt === null ? [] : [[state.inputAt, sink.source.record]],
    held: [...kept, ...responses.map(responseText)].filter(Boolean),
    trigger: isManual ? 'manual' : triggerReason ? 'auto' : undefined,
    tokensBefore: numberOf(originalTokenCount),
    tokensAfter: numberOf(newTokenCount),
  })
}
