// Whether a reply leaves the person with something to answer. Marks and position decide, so any language will do.
import { oneLine } from '../text'
import { splitSentences, weightOf } from '../wording/sentences'

const LONGEST_QUESTION = 240
const SHORTEST_QUESTION = 20
/** How much prose may follow a question, as advice on how to answer it. */
const LONGEST_ADVICE = 200

const CODE_BLOCK = /^[ \t]*(```|~~~)[\s\S]*?(?:^[ \t]*\1|$(?![\s\S]))/gm
const ITEM = /^\s*(?:[-*•+]\s|\**\(?(?:\d{1,2}|[A-Za-z])[.)、）]|\||\s{2}\S)/
const WORDLESS = /^[^\p{L}\p{N}]*$/u
/** Greek asks with a semicolon, and Armenian with a mark inside the word. */
const MARK = /(?:[?？؟፧\u037e]|\p{Script=Greek};)[^\p{L}\p{N}`"”」]*$|՞/u
/** These languages may ask with a particle and no mark. */
const PARTICLE =
  /(?:[吗嗎]|(?:です|ます|ません|しょう)か|까요|나요|습니까|(?:ไหม|มั้ย|หรือไม่|หรือเปล่า)(?:ครับ|คะ)?)[。.\s]*$/
/** A choice can be put as an order. */
const CHOOSE =
  /\b(?:(?:let me know|tell me) (?:which|whether|how you|what you)|please (?:choose|pick|confirm|select)|(?:pick|choose) one|your call)\b|[请請](?:你|您)?(?:选择|選擇|确认|確認)|告[诉訴]我.{0,8}哪|(?:選んで|選択して)ください|선택해 ?주세요|\b(?:dime cuál|elige una?|dis-moi l(?:e|a)quel|choisissez|bitte wählen?)\b|выберите/i

const MAY_ASK = new RegExp(`[?\\u0370-\\u1fff\\u3040-\\uffff]|${CHOOSE.source}`, 'i')

const asks = (sentence: string): boolean => MARK.test(sentence) || PARTICLE.test(sentence) || CHOOSE.test(sentence)
const sentencesOf = (line: string): string[] => splitSentences(line.replace(/\*\*|__/g, ''))

/** "Or that?" and "Shall I?" say too little alone, so they come with what leads up to them. */
function questionsUpTo(sentences: string[], last: number): string {
  const from = sentences.slice(0, last).findLastIndex((sentence) => !asks(sentence)) + 1
  const [asked = '', withLead = ''] = [from, Math.max(0, from - 1)].map((at) => sentences.slice(at, last + 1).join(' '))
  const leans = weightOf(asked) < SHORTEST_QUESTION && withLead.length <= LONGEST_QUESTION
  return oneLine(leans ? withLead : asked, LONGEST_QUESTION)
}

/** The question on which a reply ends. Only its options, or a line of advice, may follow it. */
export function questionIn(reply: string): string | null {
  if (!MAY_ASK.test(reply)) return null
  const lines = reply
    .replace(CODE_BLOCK, '')
    .split('\n')
    .filter((line) => !WORDLESS.test(line) && !/^\s*>/.test(line))
  let advice = 0
  let options = 0
  for (let at = lines.length - 1; at >= 0 && advice <= LONGEST_ADVICE; at--) {
    const line = lines[at] ?? ''
    const sentences = sentencesOf(line)
    const last = sentences.findLastIndex(asks)
    const isItem = ITEM.test(line)
    // A heading that asks is answered by what stands under it.
    if (line.startsWith('#') && at < lines.length - 1 && !CHOOSE.test(line)) return null
    if (last >= 0 && !(isItem && (options > 0 || last < sentences.length - 1))) {
      advice += sentences.slice(last + 1).join(' ').length
      // A reply that opens with a question and goes on in prose has answered it itself.
      const isRhetorical = at === 0 && last === 0 && advice > 0 && options === 0
      return advice > LONGEST_ADVICE || isRhetorical ? null : questionsUpTo(sentences, last)
    }
    if (isItem) options++
    else if (options > 0 && !/[:：]\W*$/.test(line)) return null
    else advice += line.length
  }
  return null
}
