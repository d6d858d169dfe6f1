// Variables whose value the line itself gives, as in `F=src/a.ts; sed -i s/a/b/ "$F"`.
import type { Word } from './syntax'

export type Variables = ReadonlyMap<string, string>

export const AT_START: Variables = new Map([['HOME', '~']])

const LONGEST_VALUE = 1000
const USE = /\$(?:(\w+)|\{(\w+)\})/g
/** What the shell would still split or expand. */
const UNSETTLED = /[\s$`*?{(]/

/** The word with its variables filled in, if that settles all of it. Quotes may have kept a `$` as it is. */
export function expanded(word: Word, variables: Variables): Word {
  if (word.known || !word.text.includes('$') || /['\\]/.test(word.raw)) return word
  const text = word.text.replace(USE, (use, bare, braced) => variables.get(bare ?? braced) ?? use)
  return UNSETTLED.test(text) || /[^=]~/.test(text) ? word : { text, raw: word.raw, known: true }
}

export function afterAssignments(before: Variables, words: Word[], isConditional: boolean): Variables {
  const variables = new Map(before)
  for (const { text, known } of words) {
    const [, name, appends, value = ''] = /^(\w+)(\+?)=(.*)$/s.exec(text) ?? []
    if (!name) continue
    if (known && !appends && !isConditional && value.length <= LONGEST_VALUE) variables.set(name, value)
    else variables.delete(name)
  }
  return variables
}
