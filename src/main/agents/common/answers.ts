import type { EventSink } from '../../log-io/decoder'
import { type Fields, objectsOf, stringOf } from '../../log-io/fields'

/** An answer in full: each chosen option with its description, since a label alone may say little, or the typed words. */
export function chosenOptions(answers: string[], options: unknown): string {
  const described = new Map(objectsOf(options).map(({ label, description }) => [label, stringOf(description)]))
  const labels = answers.flatMap((answer) => {
    // Several choices may be logged as one text.
    const parts = answer.split(', ')
    return !described.has(answer) && parts.every((part) => described.has(part)) ? parts : answer
  })
  return labels.map((label) => (described.get(label) ? `${label}: ${described.get(label)}` : label)).join('\n')
}

/** Tells a filled-in form: one row with all that was chosen or typed, then each answer with its question. */
export function emitForm(form: [question: Fields | undefined, given: string[]][], sink: EventSink): void {
  const text = form.flatMap(([, given]) => given).join('\n')
  if (text) sink.emit({ kind: 'prompt', text, via: 'answer' })
  for (const [asked, given] of form) {
    const text = chosenOptions(given, asked?.options)
    if (text) sink.emit({ kind: 'answer', question: stringOf(asked?.question), text })
  }
}
