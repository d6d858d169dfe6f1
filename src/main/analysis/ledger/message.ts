// Turns one message of the person's into entries.
import * as cues from './cues'
import { type Consequence, type Entry, newEntry } from './entry'
import { isPlainRequest, normalise, opensAsRequest, opensWithOrder } from './intent'
import { answeredBy } from './question'
import { closingRequest, GIST, isLeadIn, type Message, type Reading, RULES, SHORT_MESSAGE } from './reading'
import { lifeOf, softened } from './scope'
import { isDocument } from './sentences'
import { keyTermsOf } from './terms'

const FEW_TERMS = 3

/** A label, or a lone file name, address or slash command, asks for nothing by itself. */
const LABEL = /^\S+(?: \S+)?:$|^(?=[!-~]+$)\S*[./\\_@]\w\S*$/
const PROSE = /^[A-Za-z][a-z']*,? [\w`'"]\S*(?: |$)|[^ -~]{2}/

/** "Fix these:" leaves all that there is to remember to what follows it. */
const onlyIntroduces = (text: string): boolean => isLeadIn(text) && keyTermsOf(text).length <= FEW_TERMS

const alsoAsks = ({ intent, text, lead }: Reading): boolean =>
  (intent === 'ban' || intent === 'obligation' || intent === 'preference' || intent === 'remark') &&
  lead === null &&
  opensWithOrder(text)

/** What a sentence cannot be understood without. */
function contextOf(
  { text, intent, lead, asked }: Reading,
  before: Reading | undefined,
  { refused, question }: Message,
): Pick<Entry, 'context' | 'ownContext'> {
  if (refused) return { context: refused }
  const said = normalise(text)
  const picks = cues.CHOICE.test(normalise(said.replace(cues.REFUSAL, '')))
  if (asked) return { context: picks ? answeredBy(asked, said) : asked.text }
  if ((picks || intent === 'choice') && question) return { context: answeredBy(question, said) }
  if (lead) return { context: lead, ownContext: true }
  const terms = keyTermsOf(text).length
  if (terms > 0 && !cues.REFUSAL.test(said) && (terms > 2 || said.length > 40 || !cues.PRONOUN.test(said)))
    return { context: null }
  return before && before.intent !== 'nothing'
    ? { context: before.text, ownContext: true }
    : { context: question?.text ?? null }
}

/** A rule that comes as the tail of a later request is about that piece of work. */
function scopeOf(reading: Reading, { via }: Message): number | null {
  const isTail = via !== 'goal' && alsoAsks(reading) && !cues.FOR_GOOD.test(normalise(reading.text))
  return lifeOf(reading.text, via === 'goal') ?? (isTail ? 1 : null)
}

export function ruleEntry(reading: Reading, before: Reading | undefined, message: Message): Entry | null {
  const { intent, text, heading } = reading
  const rule = RULES[intent]
  if (!rule || heading || isLeadIn(text)) return null
  const [kind, weight, life] = rule
  const isAssent = intent === 'answer' && keyTermsOf(text).length === 0
  const { context, ownContext } = contextOf(reading, before, message)
  return newEntry(
    message.refused && kind === 'rule' ? 'rejection' : kind,
    text,
    isAssent ? 'low' : softened(weight, text),
    message.source,
    { context, ownContext, life: life ?? scopeOf(reading, message) },
  )
}

/** In a first request, "it should…" says what is wanted, where "make sure…" sets a condition for the whole task. */
const qualifies = ({ intent, text }: Reading): boolean =>
  intent === 'remark' || (intent === 'decision' && !/\bshould\b|应该|\?$/i.test(text))

/** Every sentence of a first request is kept: as a rule, as what counts as done, or as part of the goal. */
export function goalEntries(readings: Reading[], message: Message): Entry[] {
  const isLabel = ({ heading, intent }: Reading, at: number): boolean => heading && at > 0 && intent === 'done-when'
  const said = readings.filter((each, at) => (each.intent !== 'nothing' || each.pasted) && !isLabel(each, at))
  const document = isDocument(message.text)
  const closing = document ? closingRequest(said) : undefined
  const gist = closing === undefined ? said.slice(0, GIST) : said.filter(({ line }) => line === closing)
  // Past its first line a long message is mostly material, and a lone command or file name says nothing to keep.
  const isChecked = ({ text, pasted, line }: Reading): boolean =>
    !pasted && !isLeadIn(text) && !LABEL.test(text) && (!document || line === gist[0]?.line || isPlainRequest(text))
  const goalOf = (reading: Reading): Entry => {
    const weight = reading === gist[0] ? 'high' : 'medium'
    return newEntry('goal', reading.text, gist.includes(reading) && isChecked(reading) ? weight : null, message.source)
  }
  const entries = said.map((reading, at) => {
    if (RULES[reading.intent]?.[2] === null) return ruleEntry(reading, said[at - 1], message) ?? goalOf(reading)
    const condition = at > 0 && qualifies(reading) ? ruleEntry(reading, said[at - 1], message) : null
    return condition ? { ...condition, weight: 'medium' as const, life: null } : goalOf(reading)
  })
  const [first] = said
  if (!first) return entries
  if (alsoAsks(first)) return [goalOf(first), ...entries]
  // "Use the new parser in the importer" reads as a rule, but with no other request beside it, it is the goal.
  const averts = cues.AVERT.test(normalise(first.text)) && keyTermsOf(first.text).length > FEW_TERMS
  const isGoal = averts || first.intent === 'preference' || first.intent === 'done-when'
  return isGoal && !entries.some(({ kind }) => kind === 'goal') ? entries.with(0, goalOf(first)) : entries
}

/** What a later message asks for. Words on a refused call count however they are put, until that work is over. */
export function requestEntries(readings: Reading[], { source, refused }: Message): Entry[] {
  const asks = (reading: Reading): boolean =>
    (reading.intent === 'request' || alsoAsks(reading)) &&
    !cues.WITHDRAWAL.test(normalise(reading.text)) &&
    !LABEL.test(reading.text)
  // Whatever is not recognised passes for a request, but only where a person would put one: first, or last.
  const isLong = readings.length > SHORT_MESSAGE
  const hasPaste = readings.some(({ pasted }) => pasted)
  const isCredible = ({ text, line, listed }: Reading): boolean =>
    (!isLong && !hasPaste) ||
    line === readings[0]?.line ||
    (opensAsRequest(text) && !/ [·|] /.test(text)) ||
    (line === readings.at(-1)?.line && !listed && PROSE.test(text))
  const candidates = readings.filter(asks)
  const credible = candidates.filter(isCredible).slice(0, GIST)
  const others = hasPaste ? [] : candidates.filter((each) => !isCredible(each)).slice(0, GIST - credible.length)
  // After the first, only those that plainly are requests are checked.
  const weightOf = (reading: Reading): Consequence | null => {
    if (!credible.includes(reading) || onlyIntroduces(reading.text)) return null
    return reading === credible[0] ? 'high' : isPlainRequest(reading.text) ? 'medium' : null
  }
  const entries = candidates
    .filter((each) => credible.includes(each) || others.includes(each))
    .map((each) => newEntry('instruction', each.text, weightOf(each), source, { life: 0 }))
  const objection = readings.find(({ intent, text }) => intent !== 'nothing' && !cues.ENQUIRY.test(normalise(text)))
  if (!refused || !objection || readings.some(({ intent }) => RULES[intent])) return entries
  const weight = objection.intent === 'request' ? 'medium' : null
  const rest = entries.filter(({ text }) => text !== objection.text)
  return [newEntry('rejection', objection.text, weight, source, { context: refused, life: 0 }), ...rest]
}
