// Reduces a text to the words that carry its meaning, so that two wordings of one thing can be compared.
import { GLOSSARY } from './glossary'
import { memo } from './memo'

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/))

const ENGLISH = setOf(`the of to and is are was were be been it its this that these those for with not do does did dont
  should would could can must will have has had we you your our they them there what when which from but if or at by`)

/** Grammar, politeness, and verbs so general that any paraphrase replaces them. */
const EMPTY = new Set([
  ...ENGLISH,
  ...setOf(`a an i me my us he she his him her in on as so no nor never always only just also too either neither any all
  some each every both than then now here how why who where into onto out up off over about again already still yet ever
  am being im ive id ill weve youre thats theres lets let doesnt didnt isnt arent wasnt cant cannot wont shouldnt wouldnt
  may might shall please pls ok okay yes yeah yep nope hmm well oh actually really maybe perhaps probably definitely
  think guess want need needs like prefer rather instead sure make makes making ensure keep keeps leave stay stick use
  uses using used add adds adding added introduce change changes changing changed modify touch edit alter avoid get go
  going try tried fix done stop new more very thing things stuff something anything way one file files code because
  though without alone unless until while since before after fine good great right cool thanks run runs running work
  works working break careful circumstances refrain quit hold banned forbidden allowed limits hands whatever everywhere
  anywhere obviously remember note important fyi btw pull bring put end myself told said nice gotta option touching modifying editing
  stays stayed untouched hate dislike wants nobody another whole repo codebase project requirement plz u agreed`),
])

const FOREIGN = setOf(`le la les des du un une est pas ne que qui pour dans avec sur ce cette tu toi il et je mais fais
  el los las una es por para con del y lo se não os um em com uma der die das und ist nicht ein eine mit für den zu bitte
  keine di che non per sono gli het een niet van`)

const HAN = /[\u3400-\u9fff]/
const OTHER_SCRIPT = /[\u0370-\u06ff\u0900-\u0e7f\u3040-\u30ff\uac00-\ud7af]/
const TOKEN = /[\w\u00c0-\u024f\u0370-\u06ff\u0900-\u0e7f\uac00-\ud7af]+(?:\.[a-z]\w*)*|[\u3040-\u30ff\u3400-\u9fff]+/g
const FILE_NAME = /\w\.[a-z]\w{0,4}$/
const HAN_GRAMMAR =
  /不要|不能|不许|不准|不得|禁止|必须|一定|务必|千万|需要|应该|可以|我们|已经|任何|所有|这个|那个|修改|改动|添加|增加|引入|使用|保持|不变|文件|代码|[的了吗呢吧啊是在和与也都就把请别不要我你它这那用改加新里中]/
const HASH = /^[\da-f]{12,}$/
const LONGEST_TERM = 80

function stem(word: string): string {
  if (word.length < 4 || /[^a-z]/.test(word)) return word
  const single = word.replace(/ies$/, 'y').replace(/([^su])s$/, '$1')
  const bare = single.replace(/(?<=.{3})(?:ation|ing|ed|ly|e)$/, '').replace(/([^aeiousl])\1$/, '$1')
  return bare.slice(0, 7)
}

const MEANINGS = new Map(GLOSSARY.map(([word, meaning]) => [HAN.test(word) ? word : stem(word), stem(meaning)]))
const KNOWN_HAN = new RegExp(
  `(${[...MEANINGS.keys()]
    .filter((word) => HAN.test(word))
    .sort((a, b) => b.length - a.length)
    .join('|')})`,
)

function hanTerms(run: string): string[] {
  const pairsOf = (part: string): string[] => [...part.slice(1)].map((_, at) => part.slice(at, at + 2))
  return run.split(KNOWN_HAN).flatMap((part) => MEANINGS.get(part) ?? part.split(HAN_GRAMMAR).flatMap(pairsOf))
}

function termsOfToken(token: string): string[] {
  if (token >= '\u3040' && token < '\uac00') return hanTerms(token)
  const word = token.replace(/^_+|_+$/g, '')
  if (word.length > LONGEST_TERM || HASH.test(word)) return []
  if (word.includes('.')) return FILE_NAME.test(word) ? [word] : word.split('.').flatMap(termsOfToken)
  if (EMPTY.has(word) || (word.length < 2 && !/\d/.test(word))) return []
  const root = stem(word)
  return [MEANINGS.get(root) ?? root]
}

const knownTerms = memo(termsOfToken)

export function termsOf(text: string): string[] {
  const terms: string[] = []
  for (const token of text.toLowerCase().replace(/['’]/g, '').match(TOKEN) ?? [])
    for (const term of knownTerms(token)) terms.push(term)
  return terms
}

const FOLDER = /(?<![\w.@-])[\w.@-]{1,80}[/\\](?=[\w.@/\\-]{0,300}\.[a-z])/g

/** A piece of a page, pasted into a sentence. The last tag may be cut off. */
const MARKUP = /(?:<\/?[a-z][^<>]*>\s*){3,}(?:<[^<>]*$)?/g

/** Like `termsOf`, without repeats, pasted markup or the folders of a path: summaries often name a file alone. */
export const keyTermsOf = memo((text) => {
  const words = text.includes('<') ? text.replace(MARKUP, ' ') : text
  return [...new Set(termsOf(/[/\\]/.test(words) ? words.replace(FOLDER, '') : words))]
})

export type TextLanguage = 'english' | 'chinese' | 'other'

export const languageOf = memo((text): TextLanguage => {
  const sample = text.slice(0, 1500).toLowerCase()
  const words = sample.replace(/['’]/g, '').match(/[a-zà-ÿ]+/g) ?? []
  if (!/[^ -~]/.test(sample) && !words.some((word) => FOREIGN.has(word))) return 'english'
  const english = words.filter((word) => ENGLISH.has(word)).length
  const count = (script: RegExp): number => (script.test(sample) ? sample.split(script).length - 1 : 0)
  if (count(OTHER_SCRIPT) > english * 3) return 'other'
  if (count(HAN) > english * 3) return 'chinese'
  const foreign = words.filter((word) => FOREIGN.has(word) || /[à-ÿ]/.test(word)).length
  return foreign > Math.max(english, 1) ? 'other' : 'english'
})

/** Terms that a translation leaves alone: names from code, acronyms, numbers and the glossary's Chinese words. */
export function portableTermsOf(text: string): string[] {
  if (HAN.test(text)) return keyTermsOf(text).filter((term) => term < '\u3040')
  const names = text.split(/[\s,;:()'’"]+/).filter((word) => /[a-z][A-Z]|[A-Z]{2}|\w[_./]\w|\d|`/.test(word))
  return keyTermsOf((OTHER_SCRIPT.test(text) ? (text.match(/[!-~]{2,}/g) ?? []) : names).join(' '))
}
