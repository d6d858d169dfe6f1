// What each sentence of a message is, given the others and the question before them.
import type { FactKind } from '../../../shared/facts'
import type { Source } from '../../../shared/source'
import { questionsAnswered } from './answers'
import * as cues from './cues'
import type { Consequence } from './entry'
import { type Intent, intentOf, isOutright, isPlainRequest, normalise, opensWithOrder } from './intent'
import type { Question } from './question'
import { isDocument, isImpersonal, type Sentence, sentencesOf } from './sentences'

export interface Message {
  text: string
  source: Source
  via: 'typed' | 'queued' | 'rejection' | 'answer' | 'goal'
  question: Question | null
  /** The call that the person refused with these words. */
  refused: string | null
}

export interface Reading extends Sentence {
  intent: Intent
  /** The one of several questions that it answers. */
  asked?: Question
}

/** How many sentences of a message are taken as the gist of what it asks. */
export const GIST = 3
export const SHORT_MESSAGE = 5
const MOST_SENTENCES = 400

export const RULES: Partial<Record<Intent, [FactKind, Consequence, life: number | null]>> = {
  'done-when': ['done-when', 'high', null],
  ban: ['rule', 'high', null],
  obligation: ['rule', 'high', null],
  protest: ['rejection', 'high', null],
  preference: ['rule', 'medium', null],
  correction: ['rejection', 'medium', 1],
  decision: ['rule', 'medium', 0],
  choice: ['rule', 'low', 0],
  // Such answers settle a design, which is usually written down first and built over several turns.
  answer: ['rule', 'medium', 2],
  remark: ['rule', 'low', 2],
  doubt: ['caveat', 'low', 2],
}

export const isLeadIn = (text: string): boolean => /[:：]\**$/.test(text)

/** The first sentence that says something under each question is its answer, however it is worded. */
function withAnswers(readings: Reading[], { question, via }: Message): Reading[] {
  const byTool = via === 'answer'
  const questions = questionsAnswered(readings, question, byTool)
  if (questions.length === 0) {
    const [first] = readings
    const picks = byTool && question && first && !RULES[first.intent] && first.intent !== 'question'
    return picks ? readings.with(0, { ...first, intent: 'choice' }) : readings
  }
  return readings.map((reading, at) => {
    const asked = questions[at]
    if (!asked) return reading
    const told = readings.filter(({ line, text }) => line === reading.line && !cues.QUESTION.test(normalise(text)))
    const answer = told.find(({ intent }) => intent !== 'nothing') ?? told[0]
    if (reading !== answer) return reading
    const stands = RULES[reading.intent]?.[2] === null
    return { ...reading, asked, intent: stands ? reading.intent : byTool ? 'choice' : 'answer' }
  })
}

/** The last line of a long message, if it asks for something and the first does not: what is above it was pasted. */
export function closingRequest(sentences: Sentence[]): number | undefined {
  const [first, last] = [sentences[0], sentences.at(-1)]
  const closing = sentences.filter(({ line }) => line === last?.line)
  const asks = ({ text, pasted, listed }: Sentence): boolean =>
    !pasted && !listed && (isPlainRequest(text) || cues.QUESTION.test(text))
  const opensAsking = sentences.some((each) => each.line === first?.line && (asks(each) || isLeadIn(each.text)))
  return !opensAsking && closing.length <= GIST && closing.some(asks) ? last?.line : undefined
}

function readAs({ text, pasted, lead, heading, line, listed, item }: Sentence, intent: Intent): Reading {
  return { text, pasted, lead, heading, line, listed, item, intent }
}

export function readMessage(message: Message): Reading[] {
  const { text, question } = message
  const [document, impersonal] = [isDocument(text), isImpersonal(text)]
  const all = sentencesOf(text)
  const sentences = all.filter((_, at) => at < MOST_SENTENCES - GIST || at >= all.length - GIST)
  const closing = document ? closingRequest(sentences) : undefined
  const readings = sentences.map((sentence, at): Reading => {
    const isMaterial = document && (closing === undefined ? at > 0 : sentence.line !== closing)
    if (isMaterial && !sentence.pasted && !isOutright(sentence)) return readAs(sentence, 'statement')
    const intent = intentOf(sentence)
    const describes = impersonal && (intent === 'decision' || intent === 'correction')
    // Amid a longer explanation, a general remark is part of the explanation.
    if (intent === 'remark' && (impersonal || sentences.length > SHORT_MESSAGE))
      return readAs(sentence, opensWithOrder(sentence.text) ? 'request' : 'statement')
    const enumerates = intent === 'choice' && (at > 1 || !question)
    return readAs(sentence, describes || enumerates ? 'statement' : intent)
  })
  const isProcedure = ({ intent, text: answer, asked = question ?? undefined }: Reading): boolean =>
    (intent === 'choice' || intent === 'answer') &&
    [answer, asked?.text ?? ''].some((each) => cues.PROCEDURE.test(normalise(each)))
  return withAnswers(readings, message).map((each) => (isProcedure(each) ? { ...each, intent: 'statement' } : each))
}
