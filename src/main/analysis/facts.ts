// The live task a sentence or a line at a time, which is how a summary or somebody's note is compared with it.
import type { Fact, FactKind } from '../../shared/facts'
import type { Source } from '../../shared/source'
import { digestOf } from '../model/hash'
import type { OpenFailure } from './failures'
import type { LastError } from './last-error'
import type { LiveTask, Placed } from './live-task'
import type { Passage } from './live-task/conversation'
import { checkText } from './runs'
import { clip } from './text'
import { isQuestion, ownLines, splitSentences } from './wording/sentences'
import { keyTermsOf } from './wording/terms'

export type OpenFact = Omit<Fact, 'lost'>

const LONGEST_TEXT = 1000
const LONGEST_CONTEXT = 300
const SENTENCES_OF_A_MESSAGE = 4
const RECENT_MESSAGES = 5
/** A sentence with fewer key words, such as "go ahead", says nothing that could be lost. */
const FEWEST_TERMS = 3
const MOST_STEPS = 40
const PLAN_STEP = /^(?:\d{1,2}[.)、]|#{2,4}) ?\S/
const BULLET = /^[-*] \S/

/** Stored note edits find their lines by these ids. */
export function factOf(kind: FactKind, whole: string, source: Source, details: Partial<OpenFact> = {}): OpenFact {
  const text = clip(whole, LONGEST_TEXT)
  const context = details.context ? clip(details.context, LONGEST_CONTEXT) : null
  // "No, B" is a different fact under each question that it answers.
  const identity = kind === 'answer' || kind === 'rejection' ? `${text}${context ?? ''}` : text
  const id = `${kind}-${(digestOf(identity) >>> 2).toString(36)}`
  return { id, kind, text, context, location: details.location ?? null, confirmed: details.confirmed ?? true, source }
}

const saysSomething = (text: string): boolean => keyTermsOf(text).length >= FEWEST_TERMS

function sentenceFacts(kind: FactKind, { text, rules, source }: Placed): OpenFact[] {
  return ownLines(text)
    .slice(0, SENTENCES_OF_A_MESSAGE)
    .flatMap(splitSentences)
    .filter((sentence) => !rules.includes(sentence) && saysSomething(sentence))
    .filter((sentence) => kind === 'goal' || !isQuestion(sentence))
    .slice(0, SENTENCES_OF_A_MESSAGE)
    .map((sentence) => factOf(kind, sentence, source))
}

function planFacts({ text, source }: Placed): OpenFact[] {
  const lines = ownLines(text)
  const numbered = lines.filter((line) => PLAN_STEP.test(line) && saysSomething(line))
  const steps = numbered.length > 1 ? numbered : lines.filter((line) => BULLET.test(line) && saysSomething(line))
  return steps.slice(0, MOST_STEPS).map((step) => factOf('plan', splitSentences(step).join(' '), source))
}

export function decisionFact({ kind, text, context, source }: Placed): OpenFact {
  if (text === '') return factOf('refused-command', context ?? '', source)
  return factOf(kind === 'answer' ? 'answer' : 'rejection', text, source, { context })
}

function failureFacts({ kind, name, error, location, source, passedSince }: OpenFailure): OpenFact[] {
  const details = { location, confirmed: !passedSince }
  const context = error && name !== error ? name : null
  const errors = error || kind === 'diagnostic' ? [factOf('error', error ?? name, source, { ...details, context })] : []
  return kind === 'test' ? [factOf('failing-test', name, source, details), ...errors] : errors
}

export function factsOf(
  task: LiveTask,
  failures: OpenFailure[],
  lastError: LastError | null,
  effects: Passage[],
): OpenFact[] {
  const unfinished = (messages: Placed[]): Placed[] =>
    messages.filter(({ kind, workedOn }) => kind === 'typed' && !workedOn)
  const lastFailure = failures.findLast(({ kind, passedSince }) => kind === 'test' && !passedSince)
  const facts = [
    ...unfinished(task.earlier.slice(-RECENT_MESSAGES)).flatMap((each) => sentenceFacts('instruction', each)),
    ...unfinished(task.request).flatMap((each) => sentenceFacts(each.answered ? 'instruction' : 'goal', each)),
    ...(task.plan && !task.plan.workedOn ? planFacts(task.plan) : []),
    ...task.rules.map(({ text, source }) => factOf('rule', text, source)),
    ...task.decisions.map(decisionFact),
    ...failures.flatMap(failureFacts),
    ...(lastFailure
      ? [factOf('check', checkText(lastFailure.command).replace(/ (?:2>&1|\|).*/s, ''), lastFailure.source)]
      : []),
    ...(lastError ? [factOf('error', lastError.text, lastError.source, { context: lastError.command })] : []),
    ...task.jobs.map(({ text, source }) => factOf('job', text, source)),
    ...effects.map(({ text, source }) => factOf('side-effect', text, source)),
  ]
  return [...new Map(facts.map((fact) => [fact.id, fact])).values()].sort((a, b) => a.source.record - b.source.record)
}
