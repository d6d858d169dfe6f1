// Secrets that are told by where they stand: in an address, a header or a command. Every repetition is bounded.
import type { Found } from './found'
import { isExpression, isNoWord, isPlaceholder, looksRandom } from './values'

interface Place {
  kind: string
  /** The words, in lower case, at which `pattern` is tried. */
  cues: string[]
  /** Its last group that matched is the secret. */
  pattern: RegExp
  isSecret?(value: string): boolean
}

const ARGUMENT = String.raw`(?:'([^'\n]{1,256})'|"([^"\n]{1,256})"|([^\s"'\x60-][^\s"'\x60]{2,256}))`
const command = (cues: string[], source: string): Place => ({
  kind: 'password',
  cues,
  pattern: new RegExp(source.replace('§', ARGUMENT).replace('…', String.raw`(?:[^\n|;&]|\\\n){0,200}?`), 'dy'),
})
const isCredential = (value: string): boolean => (/\d/.test(value) || looksRandom(value)) && !isExpression(value)

export const PLACES: Place[] = [
  {
    kind: 'private key',
    cues: ['-----begin'],
    // A key that was cut short has no last line, so the body is taken to be whatever looks like one.
    pattern:
      /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:[\s"'>+-]|\\[rn]){0,20}(?:[A-Za-z0-9+/=]{16,}|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,80})){1,400}(?:[\s\S]{0,80}?-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)?)/dy,
  },
  {
    kind: 'webhook',
    cues: ['://'],
    pattern: /:\/\/(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{16,512})/dy,
  },
  {
    kind: 'URL password',
    cues: ['://'],
    pattern:
      /:\/\/[^\s:/"'`[]{0,128}:(?!\d{1,5}(?:[?#,)]|\/(?![\w+]{1,64}@[a-z]))|\$\{)((?:(?!:\/\/)[^\s"'`]){1,256})@(?=[\w[$<{])/dy,
  },
  { kind: 'Telegram token', cues: [':aa'], pattern: /(?<=\d{8}):(AA[\w-]{33})(?![\w-])/dy },
  // A line of .pgpass.
  { kind: 'password', cues: [':5432:'], pattern: /:5432:[\w*-]{1,64}:[\w*.-]{1,64}:(\S{4,256})/dy },
  { kind: 'URL password', cues: ['@tcp('], pattern: /(?<=\w:([^\s:"'`]{1,128}))@/dy },
  { kind: 'URL token', cues: ['://'], pattern: /(?<=https?):\/\/([\w-]{20,256})(?::[\w-]{0,20})?@\w/dy },
  { kind: 'URL token', cues: ['sig=', 'signature='], pattern: /(?<=[?&-])\w+=([\w%+/=-]{16,1024})/dy },
  {
    kind: 'authorization header',
    cues: ['authorization'],
    pattern: /\w+\\?["']?\]? ?[:=,] ?\\?["']?(?:(?:bearer|basic|token|digest|apikey) )?([\w.~+/=-]{6,4096})/diy,
    isSecret: isCredential,
  },
  { kind: 'authorization header', cues: ['bearer'], pattern: /\w+ ([\w.~+/=-]{16,4096})/dy, isSecret: isCredential },
  { kind: 'cookie', cues: ['cookie'], pattern: /\w+: ?([\w.-]{1,64}=(?!\[masked|[$<{])[^\n"'`]{8,4096})/dy },
  {
    kind: 'password',
    cues: ['identified'],
    pattern:
      /\w+ (?:(?:with|WITH) \w{1,40} )?(?:(?:by|BY) '([^'\n]{1,256})'|BY "([^"\n]{1,256})"|BY ([^\s;"']{4,256}))/dy,
  },
  {
    kind: 'password',
    cues: [' as the pass', ' as pass', ' is the pass'],
    pattern: /(?<=\s["'`]?([^\s"'`]{6,128})["'`]?) [a-z ]{3,7}password/dy,
    isSecret: isNoWord,
  },
  {
    kind: 'password',
    cues: ['login'],
    pattern: /\w+(?::| is| with| as) [\w@.-]{1,64} ?\/ ?([^\s/"'`,]{5,128}[^\s/"'`,.])(?![\w/])/dy,
    isSecret: (value) => looksRandom(value) || (isNoWord(value) && /[A-Za-z]{3}/.test(value)),
  },
  command(['curl'], String.raw`curl(?= )… (?:-u|--user) ?["']?[^\s:]{1,64}:([^\s"'\x60]{1,256})`),
  command(['mysql', 'mariadb'], String.raw`\w{5,12}(?= )… -p§`),
  command(['htpasswd'], String.raw`htpasswd -\w{0,3}b\w{0,3} \S{1,200} \S{1,64} §`),
  command(['sqlplus', 'oracle:thin'], String.raw`(?:sqlplus (?:-\w )?|oracle:thin:)\w{1,64}/([^\s@]{3,128})`),
  command(['zip '], 'zip… -P §'),
  command(['app password'], String.raw`\w+ \w+(?: is|:) ((?:[a-z]{4} ){3}[a-z]{4})(?! ?\w)`),
  command(['set password for'], String.raw`\w+ \w+ \w+ \S{1,128} ?= ?(?:PASSWORD\()?§`),
  command(['auth=(', 'basicauth('], String.raw`\w+=?\(["'][^"'\n]{1,64}["'], ?(?=["'])§`),
  command(['echo '], String.raw`echo ["']?\w{1,32}:([^\s"']{1,256})["']? ?\| ?(?:sudo )?chpasswd`),
  command(['sshpass'], 'sshpass -p ?§'),
  command(['login', 'mongo'], String.raw`\w{5,12}(?= -| [\w.:/-]{1,80} -)… -p §`),
  command(['redis-cli'], 'redis-cli… -a §'),
  command(['sqlcmd'], 'sqlcmd… -P ?§'),
  command(['echo '], String.raw`echo (?:-n )?§ ?\| ?(?:sudo -S|[^\n|]{0,200}--password-stdin)`),
]

export function placedSecret({ kind, pattern, isSecret }: Place, text: string, at: number): Found | null {
  pattern.lastIndex = at
  const range = pattern.exec(text)?.indices?.findLast(Boolean)
  if (!range) return null
  const [start, end] = range
  const value = text.slice(start, end)
  return isPlaceholder(value) || isSecret?.(value) === false ? null : { kind, start, end }
}
