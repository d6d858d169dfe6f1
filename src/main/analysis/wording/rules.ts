// Picks out the sentences that are worded like rules. This only ranks: a message is carried whatever it says, so these
// patterns aim at being right when they match, and leave the rest to the note's reader.
import { clausesOf, isQuestion, ownLines, splitSentences } from './sentences'
import { keyTermsOf } from './terms'

const FILLER =
  /^(?:[\s*_"(]+|(?:ok(?:ay)?|yes|no(?=,)|oh|so|and|but|also|just|please|pls|btw|note|important|remember)\b[,:!]?|另外|还有|注意|记住|请|也)+/

/** Tried at the start of a clause: "don't log it" is a rule, and "I don't see it" and "never finishes" are not. */
const BAN =
  /^(?:(?:do not|don'?t)(?! (?:know|think|see|understand|get|remember|care|worry|mind|have)\b)|never(?! ?mind| \w+(?:[^su]s|[^e]ed)\b| (?:seen|got|had|saw|heard|ran|been)\b)|avoid|(?:you|we) (?:must ?n[o']t|must never|should ?n[o']t|should never)|(?:i|we) (?:do not|don'?t) want|let'?s not) \S|^no (?:more |new )?(?!idea|luck|problem|worries|way|errors?|output|change\b|need|i\b|it\b|th(?:at|is|e)\b|we\b|you\b)[\w`./-]+(?: \S+(?<!ed\W?))?$|^leave .{1,80} (?:alone|as is|untouched|unchanged)\b|\bmust (?:not|never)\b|(?<!要)不要(?![紧緊])|^别(?![人的])|不许|不得(?!不)|禁止|严禁|不允许|切勿/
const OBLIGATION =
  /^(?:always(?! \w+(?:[^su]s|[^e]ed)\b)|from now on|going forward|only (?:use|touch|edit|change|modify|run|commit|ever)|stick (?:to|with)|keep(?! (?:going|\w+ing)\b)|(?:you|we) (?:must|should (?:always|only))|ask (?:me )?(?:first|before)) \S|\bmust (?:stay|remain|always|still)\b|必须|必須|务必|一定要|只能|一律|始终/
/** Such a rule holds for the request that it comes with. */
const FOR_NOW = /\b(?:yet|for now|this time|right now|until)\b|暂时|先[别不]/
const PERMISSION =
  /\b(?:you|we) (?:can|may)(?! ?not|'t)\b|\bafter all\b|\bforget (?:about )?what i said\b|(?<![不可])可以[用改加]/
/** Somebody else's words. */
const QUOTATION = /"[^"]{25,400}"|“[^”]{25,400}”/g

/** Past this, a message is mostly material, such as a review or a report, whose "must" describes code. */
const LONGEST_MESSAGE = 2000
const LONGEST_RULE = 400
const SAME_SUBJECT = 0.6

/** The clauses of a sentence that are worded as a rule, in lower case. */
export function ruleClauses(sentence: string): { text: string; forbids: boolean }[] {
  return clausesOf(sentence.toLowerCase().replaceAll('’', "'").replace(QUOTATION, '…')).flatMap((clause) => {
    const text = clause.replace(FILLER, '').replace(/[.!。！]+$/, '')
    const forbids = BAN.test(text)
    return forbids || OBLIGATION.test(text) ? { text, forbids } : []
  })
}

export function rulesIn(message: string): string[] {
  const lines = ownLines(message)
  const isMaterial = lines.join('').length > LONGEST_MESSAGE
  return (isMaterial ? lines.filter((_, at) => at === 0 || at === lines.length - 1) : lines)
    .flatMap(splitSentences)
    .filter((sentence) => sentence.length <= LONGEST_RULE && !isQuestion(sentence) && ruleClauses(sentence).length > 0)
}

export const isForNow = (rule: string): boolean => FOR_NOW.test(rule.toLowerCase())

/** The sentences of a message that give leave to do something. */
export const permissionsIn = (message: string): string[] =>
  message.length > LONGEST_MESSAGE || !PERMISSION.test(message.toLowerCase())
    ? []
    : ownLines(message)
        .flatMap(splitSentences)
        .filter((sentence) => PERMISSION.test(sentence.toLowerCase()) && ruleClauses(sentence).length === 0)

/** Whether a permission speaks of all that a rule is about. */
export function lifts(permission: string, rule: string): boolean {
  const said = keyTermsOf(permission)
  return ruleClauses(rule).every(({ text }) => {
    const terms = keyTermsOf(text)
    return terms.filter((term) => said.includes(term)).length > terms.length * SAME_SUBJECT
  })
}
