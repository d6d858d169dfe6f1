// The live task a sentence or a line at a time, which is how a summary or somebody's note is compared with it.
import type { Fact, FactKind } from '../../shared/facts'
import type { Source } from '../../shared/source'
import { digestOf } from '../model/hash'
import type { OpenFailure } from './failures'
import type { LastError } from './last-error'
import { isShort, type LiveTask, type TaskMessage } from './live-task'
import type { Passage } from './live-task/conversation'
import { planSteps } from './live-task/plan-steps'
import { checkText } from './runs'
import { clip } from './text'
import { rulesIn } from './wording/rules'
import { isQuestion, ownLines, splitSentences } from './wording/sentences'
import { keyTermsOf } from './wording/terms'

export type OpenFact = Omit<Fact, 'lost'>

const LONGEST_TEXT = 1000
const LONGEST_CONTEXT = 300
const SENTENCES_OF_A_MESSAGE = 4
const RECENT_MESSAGES = 5
/** A sentence with fewer key words, such as "go ahead", says nothing that could be lost. */
const FEWEST_TERMS = 3

/** Stored note edits find their lines by these ids. */
export function factOf(kind: FactKind, whole: string, source: Source, details: Partial<OpenFact> = {}): OpenFact {
  const text = clip(whole, LONGEST_TEXT)
  const context = details.context ? clip(details.context, LONGEST_CONTEXT) : null
  // "No, B" is a different fact under each question that it answers.
  const identity = kind === 'answer' || kind === 'rejection' ? `${text}${context ?? ''}` : text
  const id = `${kind}-${(digestOf(identity) >>> 2).toString(36)}`
  const { location = null, confirmed = true, due = false } = details
  return { id, kind, text, context, location, confirmed, due, source }
}

const saysSomething = (text: string): boolean => keyTermsOf(text).length >= FEWEST_TERMS

function sentenceFacts(kind: FactKind, { text, rules, source }: TaskMessage): OpenFact[] {
  return ownLines(text)
    .slice(0, SENTENCES_OF_A_MESSAGE)
    .flatMap(splitSentences)
    .filter((sentence) => !rules.includes(sentence) && saysSomething(sentence))
    .filter((sentence) => kind === 'goal' || !isQuestion(sentence))
    .slice(0, SENTENCES_OF_A_MESSAGE)
    .map((sentence) => factOf(kind, sentence, source))
}

function planFacts({ plan, editedForPlan }: LiveTask): OpenFact[] {
  if (!plan || plan.workedOn) return []
  return planSteps(plan.text, editedForPlan)
    .filter(({ text }) => saysSomething(text))
    .map(({ text, progress }) =>
      factOf('plan', text, plan.source, { confirmed: progress !== 'begun', due: progress === 'ahead' }),
    )
}

export function decisionFact({ kind, text, context, source }: TaskMessage, due = false): OpenFact {
  if (text === '') return factOf('refused-command', context ?? '', source, { due })
  return factOf(kind === 'answer' ? 'answer' : 'rejection', text, source, { context, due })
}

/** An answer is due until its turn has ended with work done, and a refusal until the person has said something else. */
function decisionFacts({ decisions, request, plan }: LiveTask): OpenFact[] {
  const said = [...request, ...decisions, ...(plan ? [plan] : [])].filter((each) => !isShort(each))
  return decisions.map((each) => {
    if (each.kind === 'answer') return decisionFact(each, !each.workedOn)
    const isLastWord = said.every(({ source }) => source.record <= each.source.record)
    return decisionFact(each, isLastWord || rulesIn(each.text).length > 0)
  })
}

function failureFacts(
  { kind, name, error, location, source, passedSince }: OpenFailure,
  isLatest: boolean,
): OpenFact[] {
  const details = { location, confirmed: !passedSince }
  const context = error && name !== error ? name : null
  const errors = error || kind === 'diagnostic' ? [factOf('error', error ?? name, source, { ...details, context })] : []
  return kind === 'test' ? [factOf('failing-test', name, source, { ...details, due: isLatest }), ...errors] : errors
}

export function factsOf(
  task: LiveTask,
  failures: OpenFailure[],
  lastError: LastError | null,
  effects: Passage[],
): OpenFact[] {
  const unfinished = (messages: TaskMessage[]): TaskMessage[] =>
    messages.filter(({ kind, workedOn }) => kind === 'typed' && !workedOn)
  const lastFailure = failures.findLast(({ kind, passedSince }) => kind === 'test' && !passedSince)
  const facts = [
    ...unfinished(task.earlier.slice(-RECENT_MESSAGES)).flatMap((each) => sentenceFacts('instruction', each)),
    ...unfinished(task.request).flatMap((each) => sentenceFacts(each.answered ? 'instruction' : 'goal', each)),
    ...planFacts(task),
    ...task.rules.map(({ text, source }) => factOf('rule', text, source)),
    ...decisionFacts(task),
    ...failures.flatMap((each) => failureFacts(each, each.source.record === lastFailure?.source.record)),
    ...(lastFailure
      ? [factOf('check', checkText(lastFailure.command).replace(/ (?:2>&1|\|).*/s, ''), lastFailure.source)]
      : []),
    ...(lastError ? [factOf('error', lastError.text, lastError.source, { context: lastError.command })] : []),
    // A command from an earlier turn that has not ended is most often a server.
    ...task.jobs.map(({ type, text, source, round }) =>
      factOf('job', text, source, { due: type === 'agent' || round === task.round }),
    ),
    ...effects.map(({ text, source }) => factOf('side-effect', text, source)),
  ]
  return [...new Map(facts.map((fact) => [fact.id, fact])).values()].sort((a, b) => a.source.record - b.source.record)
}
