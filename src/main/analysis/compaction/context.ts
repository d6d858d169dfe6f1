// What the model still holds from before the latest compaction.
import type { Place } from '../../../shared/source'
import type { OpenFailure } from '../failures'
import type { Conversation, Passage } from '../live-task/conversation'
import type { StepOf } from '../step'
import { clip } from '../text'

export interface Context {
  /** Of the records that hold a message, reply, failure or job, those that the model no longer has. */
  dropped: number[]
  /** What it has in their place: the summary, copies, attached text and reminders. */
  texts: string[]
}

export const WHOLE_CONTEXT: Context = { dropped: [], texts: [] }

const LONGEST_TEXTS = 200_000

export function withText(context: Context, text: string): Context {
  const room = LONGEST_TEXTS - context.texts.reduce((sum, { length }) => sum + length, 0)
  return room > 1 && text !== '' ? { ...context, texts: [...context.texts, clip(text, room)] } : context
}

export function contextAfter(
  step: StepOf<'compaction'>,
  before: Context,
  { messages, replies, jobs, summary, instructions }: Conversation,
  { failures, effects }: { failures: OpenFailure[]; effects: Passage[] },
): Context {
  if (step.method === 'pruning') {
    const pruned = failures.filter(({ callId }) => step.pruned?.includes(callId)).map(({ source }) => source.record)
    return step.held.reduce(withText, { ...before, dropped: [...new Set([...before.dropped, ...pruned])] })
  }
  const stays = ({ source: { file, record } }: { source: Place }): boolean =>
    file === step.source.file && step.retained.some(([from, to]) => from <= record && record <= to)
  const said = [...(instructions ? [instructions] : []), ...messages, ...replies]
  const gone = [...said, ...jobs, ...failures, ...effects].filter((each) => !stays(each))
  const retained = [...(summary ? [summary] : []), ...said].filter(stays).map(({ text }) => text)
  const dropped = [...new Set(gone.map(({ source }) => source.record))]
  return [step.summary ?? '', ...step.held, ...retained].reduce(withText, { dropped, texts: [] })
}
