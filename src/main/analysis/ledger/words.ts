// The person's words that still stand: the goal, rules, corrections and requests.
import type { FactKind } from '../../../shared/facts'
import type { Source } from '../../../shared/source'
import type { OwnText, Step, StepOf } from '../step'
import * as cues from './cues'
import { age, type Entry, newEntry, record, revise, reweigh } from './entry'
import { normalise, readClauses } from './intent'
import { goalEntries, requestEntries, ruleEntry } from './message'
import { GIST, type Message, type Reading, readMessage } from './reading'
import { isWorkOver, type Talk } from './talk'
import { keyTermsOf } from './terms'

export interface Words {
  /** The first request, and any goal set by command or inherited from a note. */
  request: Entry[]
  rules: Entry[]
  instructions: Entry[]
}

const MOST_REQUEST = 60
const MOST_RULES = 80
/** Decisions about work that is over are no longer checked, but the latest few still help whoever takes over. */
const MOST_SPENT = 8
const MOST_INSTRUCTIONS = 8

const isRequest = ({ kind }: Entry): boolean => kind === 'goal' || kind === 'done-when'

function withEntries(words: Words, entries: Entry[]): Words {
  const request = entries.filter(isRequest)
  // Of a very long request the beginning is kept, and its gist and what counts as done wherever they stand.
  const fitting = request.filter(({ kind, weight }, at) => at < MOST_REQUEST - 10 || kind === 'done-when' || weight)
  const rules = entries.filter((entry) => !isRequest(entry))
  return {
    request: record(words.request, fitting.slice(0, MOST_REQUEST), MOST_REQUEST),
    rules: record(words.rules, rules.slice(0, MOST_RULES), MOST_RULES),
    instructions: words.instructions,
  }
}

function isAbout(rule: string, sentence: string): boolean {
  const [terms, said] = [keyTermsOf(rule), keyTermsOf(sentence)]
  return terms.length > 0 && terms.filter((term) => said.includes(term)).length / terms.length > 0.6
}

/** Leave to do the very thing lifts a ban. So does an order to do it, unless the ban said "never". */
function lifts(sentence: string, ban: string): boolean {
  const verb = /^(?:do not|don'?t|not) (\w+)/.exec(ban)?.[1] ?? (ban.startsWith('no ') ? 'use' : null)
  const orders = verb !== null && readClauses(sentence).some(({ bare }) => `${bare} `.startsWith(`${verb} `))
  return (orders || cues.PERMISSION.test(sentence.toLowerCase())) && isAbout(ban, sentence)
}

function isLifted({ text }: Entry, leave: string[]): boolean {
  const bans = readClauses(text).filter(({ rule }) => rule === 'ban')
  // One of two bans in a sentence is not enough to drop the sentence.
  if (bans.length > 0) return bans.every(({ bare }) => leave.some((sentence) => lifts(sentence, bare)))
  return leave.some((sentence) => cues.REVOCATION.test(sentence.toLowerCase()) && isAbout(text, sentence))
}

function withoutLifted(rules: Entry[], readings: Reading[]): Entry[] {
  const mayLift = ({ intent, text }: Reading): boolean =>
    !/\b(?:can|could) we\b/i.test(text) && intent !== 'ban' && intent !== 'question' && intent !== 'nothing'
  const leave = readings
    .filter(mayLift)
    .slice(0, 10)
    .map(({ text }) => text)
  if (rules.length === 0 || leave.length === 0) return rules
  const spoken = leave.map(keyTermsOf)
  const isSpokenOf = ({ text }: Entry): boolean =>
    keyTermsOf(text).some((term) => spoken.some((said) => said.includes(term)))
  return revise(rules, (rule) => (isSpokenOf(rule) && isLifted(rule, leave) ? null : rule))
}

/** The requests that a new message leaves open. `ended`: the model's last turn ended normally. */
function stillOpen(
  instructions: Entry[],
  readings: Reading[],
  message: Message,
  ended: boolean,
  asks: boolean,
): Entry[] {
  const opens = (cue: RegExp): boolean => readings.some(({ text, pasted }) => !pasted && cue.test(normalise(text)))
  if (ended && (asks || (message.question === null && !opens(cues.GO_ON)))) return []
  const latest = instructions.at(-1)?.source.record
  const left = opens(cues.WITHDRAWAL) ? instructions.filter(({ source }) => source.record !== latest) : instructions
  // A request typed after stopping the model usually replaces the one before; a queued one adds to it.
  return asks && message.via !== 'queued' && message.refused === null
    ? revise(left, (entry) => reweigh(entry, null))
    : left
}

/** A goal that is met stays for the note, but is no longer checked. What counted as done for a later request goes. */
function met(request: Entry[]): Entry[] {
  const hasGoal = ({ source }: Entry): boolean =>
    request.some((each) => each.kind === 'goal' && each.source.record === source.record)
  return revise(request, (entry) => (entry.weight === null || hasGoal(entry) ? reweigh(entry, null) : null))
}

/** A session may open with an errand such as "pull the latest", which needs no edit to be done. */
function isErrand({ text, weight }: Entry): boolean {
  const clauses = weight ? readClauses(text) : []
  const asksMore = ({ bare }: { bare: string }): boolean => cues.ORDER.test(bare) && !cues.HOUSEKEEPING.test(bare)
  return cues.HOUSEKEEPING.test(clauses[0]?.bare ?? '') && !clauses.some(asksMore)
}

/** `achieved`: that turn made edits, and left no failure open. */
function hear(words: Words, message: Message, ended: boolean, achieved: boolean): Words {
  const readings = readMessage(message)
  const isFirst =
    !words.request.some(({ kind }) => kind === 'goal') && (message.via === 'typed' || message.via === 'queued')
  if (isFirst || message.via === 'goal') return withEntries(words, goalEntries(readings, { ...message, via: 'goal' }))

  const requests = requestEntries(readings, message)
  const asks = requests.length > 0
  const open = stillOpen(words.instructions, readings, message, ended, asks)
  const request = ended ? revise(words.request, (each) => (isErrand(each) ? reweigh(each, null) : each)) : words.request
  const standing: Words = {
    request: achieved && asks ? met(request) : request,
    rules: withoutLifted(words.rules, readings),
    instructions: record(open, requests, MOST_INSTRUCTIONS),
  }
  return withEntries(
    standing,
    readings.flatMap((reading, at) => ruleEntry(reading, readings[at - 1], message) ?? []),
  )
}

/** One more piece of work is over. */
function ageWords(words: Words): Words {
  // "Shouldn't we…?" has been taken up or answered by now.
  const aged = revise(words.rules, (rule) =>
    rule.life === 0 && cues.SUGGESTION.test(normalise(rule.text)) ? null : age(rule),
  )
  const spent = aged.filter(({ weight }) => weight === null).slice(0, -MOST_SPENT)
  return {
    request: words.request,
    rules: aged.filter((rule) => !spent.includes(rule)),
    instructions: revise(words.instructions, age),
  }
}

/** A handoff note quotes the person, so its goal and rules are theirs in the new task too. */
function inherit(words: Words, { goal, rules }: OwnText, source: Source): Words {
  const kindOf = (text: string): FactKind => (cues.DONE_WHEN.test(normalise(text)) ? 'done-when' : 'goal')
  return withEntries(words, [
    ...goal.map((text, at) => newEntry(kindOf(text), text, at < GIST ? 'high' : null, source)),
    ...rules.map((text) => newEntry('rule', text, 'high', source)),
  ])
}

/** A task can begin with a command of the person's own, whose arguments are the request. */
const REQUEST_BY_COMMAND = /^\/(?!compact|model|rename)\S+(?: \S+){4}/

function withNotice(words: Words, { own, origin, text, source }: StepOf<'notice'>): Words {
  if (own) return own.type === 'handoff' ? inherit(words, own, source) : words
  const sets =
    origin === 'goal' || (origin === 'command' && words.request.length === 0 && REQUEST_BY_COMMAND.test(text))
  return sets ? hear(words, { text, source, via: 'goal', question: null, refused: null }, false, false) : words
}

export function foldWords(words: Words, step: Step, talk: Talk, failures: Entry[]): Words {
  if (step.kind === 'notice') return withNotice(words, step)
  if (step.kind !== 'prompt') return words
  const { text, source, via } = step
  const message = { text, source, via, question: talk.question, refused: via === 'rejection' ? talk.lastCall : null }
  const achieved = isWorkOver(talk) && failures.every(({ weight }) => weight === null)
  return hear(isWorkOver(talk) ? ageWords(words) : words, message, talk.ended, achieved)
}
