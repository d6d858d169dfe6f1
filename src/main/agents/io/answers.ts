import { objectsOf, stringOf } from './loose'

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
