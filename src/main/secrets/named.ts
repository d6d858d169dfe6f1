// Values that are given a secret's name. Each look around a name is bounded, so the whole is linear.
import type { Found } from './found'
import { type Name, readName } from './names'
import { isChosenName, isExpression, isNoWord, isPlace, isPlaceholder, looksRandom, namesSecret } from './values'

/** How a name is joined to its value: by a sign, by words such as "is", or by nothing but standing before it. */
type Link = 'sign' | 'words' | 'nearness'

const CLOSERS = String.raw`(?:\\?["'\x60\]*]|</(?:b|strong|code)>|\x1b\[[\d;]{0,12}m){0,4}`
const GAP = '[ \\t\\u00a0]{0,40}'
const LINKS: [Link, string][] = [
  ['sign', String.raw`\\?["']?,?\s{1,40}\\?["']?value\\?["']? ?[:=]${GAP}`],
  ['sign', String.raw`: ?&?\w{3,12} = (?=["'])|\(\)? ?(?=["'])|${CLOSERS}\)? (?:\|\||\?\?|or) (?=["'])`],
  [
    'nearness',
    String.raw`${CLOSERS}[:：]\**(?: [|>]-?)?${GAP}(?:\r?\n){1,2}(?:\x60{3}\w{0,10}\r?\n)?${GAP}(?=\S{1,512}[ \r]?$)`,
  ],
  [
    'sign',
    String.raw`${CLOSERS}(?: \([^()\n]{1,30}\)\**)?${GAP}(?::[=-]|=>|\??=(?!=)|:(?!:)|[：＝])(?:(?:\*{1,2}|__|</(?:b|strong)>)(?= ))?${GAP}`,
  ],
  ['sign', String.raw`>(?:<!\[CDATA\[|(?=[^<\n]{1,512}</))`],
  ['nearness', String.raw`\\?["'], ?(?=\\?["'])|${CLOSERS}${GAP}(?:\| |[-–—] )${GAP}`],
  ['words', `${CLOSERS}${GAP}(?:->|→|['’]s )${GAP}`],
  [
    'words',
    String.raw`${CLOSERS}(?: \([^()\n]{1,30}\)| (?:for|of|on|to|in|at|I|we|that)(?: [\w@.'\x60/-]{1,40}){1,5}?)?(?: (?:is|was|are|ha(?:s|ve) been|(?:should|will|must) be)(?: (?:now|still|just|(?:set|reset|changed) to))?:?|:) +`,
  ],
  ['words', `${CLOSERS} ?我?(?:[就都还]?是|(?:已?修?改|设置?|重置|换)?[为成]了?)[:：]? ?`],
  ['nearness', String.raw`${CLOSERS}(?: to| as)?[ \t]{1,40}|(?<=[\u4e00-\u9fff])`],
]
const LINK = new RegExp(LINKS.map(([, source]) => `(${source})`).join('|'), 'my')

const NAME_START = /(?<=([\w-]{0,60}))/y
const WORD_BEFORE = /(?<=(\w{1,20} ))/y
const NAME_END = /[\w-]{0,40}/y
/** Markdown's bold, or the letter that SQL and Python put before a quote. */
const BEFORE_VALUE = /\*\*|[NEbru](?=["'])/y
const QUOTED = /('''|"""|\\?["']|`(?!`))((?:(?!\1)(?:\\.|[^\\\n])){0,2048})\1|[“‘「]([^\n”’」]{1,512})[”’」]/y
const BARE = /(?:(?!\\[nrt"]|<\/|\]\]>|["'`](?![A-Za-z\d]))[^\s\u2018-\u201d\u3000-\u9fff\uff00-\uffef]){1,2048}/y
const USER_BEFORE = /[\w@.-]{1,64}(?: ?\/ ?|:(?!\/))(?=\S)/y
const NO_VALUE = /(?<![A-Z] |-[a-z-]{1,40} )[a-z]{1,20} |[\w-]{1,30}=["'{]/y
const AFTER_USER = /(?<=(?:user(?:name)?|login) ?\/ ?|(?:账号|用户名)\/?)/iy
const PHRASE = /[a-z]{2,20}(?: [a-z]{2,20}){2,23}(?=\r?$)/my
const ENDS_LINE = /[ \t]{0,40}(?:\r?$|#|\\n|[<\u3000-\u303f\uff0c])/my
const ENDS_CLAUSE = /[.,;!)](?:\s|$)| and | ?[\u3000-\u9fff\uff0c]/y

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at
  return pattern.exec(text)
}

interface Value {
  text: string
  start: number
  quoted: boolean
}

/** Without the punctuation of the sentence or the code around it. */
function trimmed(value: string): string {
  let end = value.length
  for (; end > 0; end--) {
    const last = value.charAt(end - 1)
    const opener = '([{<'.charAt(')]}>'.indexOf(last))
    if (opener ? value.includes(opener) : !'.,;:|\\'.includes(last)) break
  }
  return value.slice(0, end).replace(/\*\*$/, '')
}

/** `before` is the character before the name, which tells a query or a connection string. */
function valueAt(text: string, from: number, before: string): Value | null {
  const at = from + (matchAt(BEFORE_VALUE, text, from)?.[0].length ?? 0)
  // In `"PWD="`, the quote ends the string that the name is in.
  if (
    /\w=/.test(text.slice(at - 2, at)) &&
    /["'`]/.test(before) &&
    text.slice(at, at + 2).replace('\\', '')[0] === before
  )
    return null
  const quoted = matchAt(QUOTED, text, at)
  if (quoted) return { text: quoted[2] ?? quoted[3] ?? '', start: at + (quoted[1]?.length ?? 1), quoted: true }
  const start = at + (matchAt(/\\?["']/y, text, at)?.[0].length ?? 0)
  const field = before === ';' ? matchAt(/\{[^}\n]{1,256}\}|[^;\n"']{1,256}(?=;)/y, text, start) : null
  const bare = (field ?? matchAt(BARE, text, start))?.[0]
  const next = before === '?' || before === '&' ? /&[\w.-]+=.*/ : /;(?=[A-Za-z_]{3,}=.).*|&&.*/
  return bare ? { text: trimmed(bare.replace(next, '')), start, quoted: false } : null
}

function isSecret({ kind, isSetting }: Name, link: Link, { text, quoted }: Value, standsAlone: boolean): boolean {
  if (
    text.length < 4 ||
    isPlaceholder(text) ||
    isPlace(text) ||
    namesSecret(text) ||
    /^--?[a-z]|^\+[a-z]+[A-Z]/.test(text)
  )
    return false
  if (isExpression(text) && !(quoted && kind === 'password' && link === 'sign')) return false
  const isSpaced = text.includes(' ')
  const isRandom = !isSpaced && looksRandom(text)
  if (kind === 'loose') return isRandom && text.length >= (link === 'nearness' ? 24 : 10) && !/[:{]/.test(text)
  if (kind === 'token') {
    if (isRandom) return link !== 'nearness' || isSetting || text.length >= 16
    if (link === 'words' && standsAlone && /^(?=.*[A-Z])(?=.*\d)[\w!@#$&*-]{10,}$/.test(text)) return true
    if (link !== 'sign' || isSpaced) return false
    if (!quoted && !isSetting && /^[A-Za-z]+\d+[A-Z][A-Za-z]+$/.test(text)) return false
    if (isSetting) return !/^[\d_.,]{1,11}$/.test(text) && text.length >= 6
    return (
      text.length >= 8 &&
      (/\d/.test(text)
        ? /[a-z]/i.test(text) || /^\d{12,}$/.test(text)
        : text.length >= (quoted ? 16 : 24) && (quoted || !/[_A-Z-]/.test(text)))
    )
  }
  if (isSpaced && !isSetting && (/pass(?:word|phrase)|[.:]$/i.test(text) || link === 'nearness')) return false
  if (isRandom || (isNoWord(text) && text.length >= 6 && !/^\d+-[a-z]+$/.test(text))) return true
  if (link === 'nearness') return isSetting && (quoted || standsAlone)
  if (quoted || (isSetting && link === 'sign')) return /^[ -~]+$/.test(text)
  return standsAlone && /^[\w!-]+$/.test(text) && !/^[a-z-]+(?:ed|ing|ly|[ai]ble|less)$/i.test(text)
}

/** The secret that is given to the name around `from` to `to`, if there is one. */
export function namedSecret(text: string, from: number, to: number): Found | null {
  const end = to + (text.charCodeAt(from) < 128 ? (matchAt(NAME_END, text, to)?.[0].length ?? 0) : 0)
  const joint = matchAt(LINK, text, end)
  const link = joint && LINKS[joint.slice(1).findIndex((group) => group !== undefined)]?.[0]
  if (!joint || !link) return null
  const at = end + joint[0].length
  // Most names in prose and markup go on with a plain word, or with another attribute.
  if (link === 'nearness' && matchAt(NO_VALUE, text, at)) return null
  const start = from - (matchAt(NAME_START, text, from)?.[1]?.length ?? 0)
  const word = text.slice(start, end)
  const name = readName(/^key$/i.test(word) ? `${matchAt(WORD_BEFORE, text, start)?.[1] ?? ''}${word}` : word)
  if (!name) return null
  const hasUser = /^cred/i.test(word) || matchAt(AFTER_USER, text, start) !== null
  const user = hasUser ? (matchAt(USER_BEFORE, text, at)?.[0].length ?? 0) : 0
  const phrase = /phrase$/i.test(word) && link === 'sign' ? matchAt(PHRASE, text, at) : null
  const value = phrase ? { text: phrase[0], start: at, quoted: true } : valueAt(text, at + user, text.charAt(start - 1))
  if (!value) return null
  const valueEnd = value.start + value.text.length
  const found = { kind: 'assigned secret', start: value.start, end: valueEnd }
  if (name.kind === 'password' && name.isSetting && joint[0] === '=' && isChosenName(value.text)) return found
  const standsAlone =
    word.startsWith('-') ||
    (joint[0] === '=' && matchAt(/[\s;&"']/y, text, valueEnd) !== null) ||
    matchAt(ENDS_LINE, text, valueEnd) !== null ||
    (link === 'words' && matchAt(ENDS_CLAUSE, text, valueEnd) !== null)
  // `API_KEY= claude` sets nothing, and `API_KEY: Defeats the purpose` is a sentence.
  if (
    /[=:] +$/.test(joint[0]) &&
    !standsAlone &&
    !value.quoted &&
    name.kind === 'token' &&
    /^[A-Z]?[a-z]+$/.test(value.text)
  )
    return null
  // In a call or a sentence, "token" is as often a parser's or a model's.
  const isWeak =
    name.kind === 'token' && /^[( ]/.test(joint[0]) && /["']/.test(text.charAt(at)) && !/[=:|?]/.test(joint[0])
  const judged: Name = user ? { kind: 'password', isSetting: false } : isWeak ? { ...name, kind: 'loose' } : name
  const how = user || joint[0].startsWith('(') ? 'nearness' : link
  return isSecret(judged, how, value, standsAlone) ? found : null
}

const RULER = /^[ \t]*\|?[ :]*-{3,}[-|: ]*\r?$/

/** The values in Markdown tables that stand under a secret's name. */
export function secretsInTables(text: string): Found[] {
  const found: Found[] = []
  let columns: (Name | null)[] = []
  let [above, offset] = ['', 0]
  for (const line of text.split('\n')) {
    if (!line.includes('|')) columns = []
    else if (RULER.test(line)) columns = above.split('|').map((cell) => readName(cell.trim().slice(0, 60)))
    else if (columns.some(Boolean)) {
      let at = offset
      for (const [column, cell] of line.split('|').entries()) {
        const name = columns[column]
        const value = name && valueAt(cell, cell.search(/\S|$/), '')
        if (value && isSecret(name, 'nearness', value, false)) {
          found.push({ kind: 'assigned secret', start: at + value.start, end: at + value.start + value.text.length })
        }
        at += cell.length + 1
      }
    }
    above = line
    offset += line.length + 1
  }
  return found
}
