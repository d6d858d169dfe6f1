// Breaks a free-form note into what it asserts. Quoted words and output assert nothing, so they are taken out.
import { Lexer } from 'marked'
import { CODE_SPAN } from '../../analysis/own-text'
import { checkKind } from '../../analysis/runs'
import { findPaths } from '../paths'

/** Under `plans`, a note says what is wanted or forbidden, not what is so. */
export type Topic = 'changes' | 'plans' | 'other'

export interface Statement {
  /** With `PATH` and `COMMAND` in place of each path and quoted check. */
  text: string
  /** As the note has it. */
  sentence: string
  paths: string[]
  commands: string[]
  topic: Topic
}

export const PATH = '\ue000'
export const COMMAND = '\ue001'
/** Stand for what is taken out: quoted words or code, and addresses. */
const QUOTED = '\ue002'
const ADDRESS = '\ue003'
const MARKS = /[\ue000-\ue003]/g

const EARLIER = /^(?:Earlier|此前)/
const QUOTE = /^\s*(?:(?:[-*+]|\d+[.)]) +)?>/
const FENCED_QUOTE = /^ *(`{3,})(?:user|plan|agent)$.*?^ *\1$/gms
const LONGEST_LINE = 4000
const PLANS =
  /goal|objective|request|constraint|rule|next|to.?do|plan|remaining|pending|propos|criteria|done when|to (?:change|modify|edit)|needed|目标|约束|规则|要求|下一步|待办|计划|标准|[待需]\S?改/i
const NOT_CHANGES = /\b(?:un(?:changed|touched|modified)|not?|read|relevant)\b|[未无]/i
const CHANGES = /\b(?:change[sd]|modifi|edit(?:s|ed)|touched|created)|改动|修改|变更/i
const HEADING = /^(?:#{1,6} (.*)|(?:\d+\. )?\*\*([^*]{1,60})\*\*[:：]?|([^-*\s][^:：.。]{0,50})[:：])$/
const LABEL = /^\*{0,2}([^:：.。`“/]{1,30}?)\*{0,2}[:：]\*{0,2}(?=.)/
const BULLET = /^(?:[-*+•|] ?|\d{1,3}[.)] )/
const SENTENCE_END = /(?<=[.!])\s+|(?<=[。！？?])/
const TOKEN = new RegExp(`${CODE_SPAN.source}|[“”]|[^\`“”]+|\``, 'g')

function topicOf(title: string): Topic {
  if (PLANS.test(title)) return 'plans'
  return CHANGES.test(title) && !NOT_CHANGES.test(title) ? 'changes' : 'other'
}

const withoutLineNumber = (text: string): string => text.replace(/(?::\d{1,7}){1,2}$/, '')

function readLine(line: string, topic: Topic, known: Set<string>): Statement[] {
  const paths: string[] = []
  const commands: string[] = []
  const written: string[] = []
  const hold = (list: string[], value: string, mark: string): string => {
    list.push(value)
    return mark
  }
  const readCode = (code: string): string => {
    const path = withoutLineNumber(code)
    if (known.has(path)) return hold(paths, path, PATH)
    const [found] = /\s/.test(path) ? [] : findPaths(path)
    if (found) return hold(paths, found, PATH)
    return checkKind(code.replaceAll(' ⏎ ', '\n')) ? hold(commands, code, COMMAND) : QUOTED
  }
  const readWord = (word: string): string => {
    if (/^https?:/.test(word)) return hold(written, word, ADDRESS)
    const bare = word.replace(/\.$/, '')
    const [path] = findPaths(withoutLineNumber(bare))
    return path ? hold(written, bare, hold(paths, path, PATH)) + word.slice(bare.length) : word
  }
  let [text, quoted, depth] = ['', '', 0]
  for (const [token, fence] of line.matchAll(TOKEN)) {
    if (token === '“' && depth++ === 0) quoted = ''
    else if (token === '”' && depth > 0 && --depth === 0)
      text += hold(written, `“${quoted}”`, known.has(quoted) ? readCode(quoted) : QUOTED)
    else if (depth > 0) quoted += token
    else if (fence) text += hold(written, token, readCode(token.slice(fence.length, -fence.length).trim()))
    else text += token.replaceAll('**', '').replace(/\bhttps?:\S+|[\w@.~/\\+-]+(?::\d+){0,2}/g, readWord)
  }
  return text.split(SENTENCE_END).map((sentence) => ({
    text: sentence.replaceAll(QUOTED, '…').replaceAll(ADDRESS, '').trim(),
    sentence: sentence.replace(MARKS, () => written.shift() ?? '').trim(),
    paths: paths.splice(0, sentence.split(PATH).length - 1),
    commands: commands.splice(0, sentence.split(COMMAND).length - 1),
    topic,
  }))
}

/** Without its history, patches and quoted blocks. A note that is quoted as a whole was only pasted that way. */
function ownLines(note: string): string[] {
  const all = note.replace(MARKS, '').split(/\r?\n/)
  const isPasted = all.every((line) => line.trim() === '' || line.startsWith('>'))
  const unquoted = (isPasted ? all.map((line) => line.replace(/^> ?/, '')) : all).filter((line) => !QUOTE.test(line))
  let isEarlier = false
  return new Lexer().blockTokens(unquoted.join('\n').replace(FENCED_QUOTE, '')).flatMap((block) => {
    if (block.type === 'heading' && block.depth <= 3) isEarlier = block.depth === 3 && EARLIER.test(block.text)
    const isPatch = block.type === 'code' && (block.lang === 'diff' || block.lang === 'patch')
    return isEarlier || isPatch ? [] : block.raw.split('\n')
  })
}

/** `known` holds the paths that have changed, which may look like anything. */
export function readStatements(note: string, known: Set<string>): Statement[] {
  const statements: Statement[] = []
  let topic: Topic = 'other'
  for (const raw of ownLines(note)) {
    const line = raw.slice(0, LONGEST_LINE).trim()
    if (line === '') continue
    const title = HEADING.exec(line)?.slice(1).find(Boolean)
    if (title !== undefined && (line.startsWith('#') || findPaths(title).length === 0)) {
      topic = topicOf(title)
      continue
    }
    const item = line.replace(BULLET, '').trim()
    const label = LABEL.exec(item)
    const labelled = item.startsWith('[ ]') ? 'plans' : topicOf(label?.[1] ?? '')
    const body = labelled === 'changes' ? item.slice(label?.[0].length) : item
    statements.push(...readLine(body, labelled === 'other' ? topic : labelled, known))
  }
  return statements
}
