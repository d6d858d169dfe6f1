import { type Command, entered, type Folder } from './line'
import type { Word } from './syntax'

export interface Arguments {
  /** Each with its value, if it takes one. */
  options: Map<string, Word | null>
  operands: Word[]
}

/** `takesValue` matches the options that are followed by a value. */
export function argumentsOf(words: Word[], takesValue?: RegExp): Arguments {
  const found: Arguments = { options: new Map(), operands: [] }
  for (let at = 0; at < words.length; at++) {
    const word = words[at]
    if (!word) break
    if (word.text === '--') return { ...found, operands: [...found.operands, ...words.slice(at + 1)] }
    if (/^-./.test(word.text)) found.options.set(word.text, takesValue?.test(word.text) ? (words[++at] ?? null) : null)
    else found.operands.push(word)
  }
  return found
}

export const hasOption = ({ options }: Arguments, pattern: RegExp): boolean =>
  [...options.keys()].some((option) => pattern.test(option))

export const optionValue = ({ options }: Arguments, pattern: RegExp): Word | null =>
  [...options].find(([option]) => pattern.test(option))?.[1] ?? null

/** Git's subcommand, what follows it, and the folder that `-C` names. Null for another program. */
export function gitCall({ program, words, folder }: Command): { verb: string; rest: Word[]; folder: Folder } | null {
  if (program !== 'git') return null
  let [at, place] = [1, folder]
  for (let option = words[at]; option?.text.startsWith('-'); option = words[++at]) {
    const value = /^(?:-[Cc]|--git-dir|--work-tree)$/.test(option.text) ? words[++at] : undefined
    if (option.text === '-C' && value) place = entered(place, value)
    if (option.text.startsWith('--work-tree')) place = { ...place, known: false }
  }
  return { verb: words[at]?.text ?? '', rest: words.slice(at + 1), folder: place }
}

/** The files that a command's output is sent to, which leaves out `/dev/null` and its like. */
export const outputsOf = ({ redirections }: Command): Command['redirections'] =>
  redirections.filter(({ operator, target }) => operator.includes('>') && !isDevice(target))

export const isDevice = ({ text }: Word): boolean => /^(?:\/dev\/(?:null|std\w+|tty|fd\/\d)|nul|\$null)$/i.test(text)
