// Which names are those of secrets.
import { wordsOf } from './values'

/** A person chooses a `password`, so it can be any word. A `token` is issued. What is `loose` is mostly no secret. */
export type NameKind = 'password' | 'token' | 'loose'

export interface Name {
  kind: NameKind
  /** Written as an environment variable or a command's option, where a bare word is a value and no variable. */
  isSetting: boolean
}

const PASSWORD = /(?:pass(?:wor[dt]|wd|phrase|code)|(?:db|require|store|key|ssh)pass)s?$|^psk$/
const TOKEN = /(?:secret|token|(?:api|access|secret|app)key)$|^cred(?:ential)?s?$/
const SHORT_PASSWORD = /^(?:pass|pwd?)$/
const KIND_OF_KEY =
  /^(?:api|access|private|secret|auth|account|signing|encryption|master|licen[cs]e|app|client|subscription)$/
/** After the secret's word, these name something about it. */
const ABOUT_IT = new Set(
  `file path dir url uri endpoint name id ids type kind length len size min max count limit budget usage field label hint header
  prefix expiry expires expiration ttl timeout lifetime policy regex pattern input error message prompt placeholder env var ref
  arn mode method provider enabled required algorithm format version index rate address hash digest stdin command helper store
  reset changed updated at ms`.split(/\s+/),
)

/** Names that are not made of English words, as patterns. */
export const OTHER_PASSWORD_NAMES = '密[码碼]|口令|パスワード|비밀번호|пароль|contraseña|mot de passe|kennwort'
export const OTHER_TOKEN_NAMES = '[密秘][钥鑰]|令牌'
const OTHER_PASSWORD = new RegExp(OTHER_PASSWORD_NAMES, 'i')
const OTHER_TOKEN = new RegExp(OTHER_TOKEN_NAMES)

function kindOf(word: string, before: string | undefined, isSetting: boolean): NameKind | null {
  if (PASSWORD.test(word) || (word === 'phrase' && /^(?:seed|recovery)$/.test(before ?? ''))) return 'password'
  if (TOKEN.test(word) || (word === 'pat' && isSetting)) return 'token'
  if (SHORT_PASSWORD.test(word)) return word !== 'pass' || (before && isSetting) ? 'password' : 'loose'
  if (word === 'key' && /^(?:public|pub|publishable|cache|idempotency|primary|foreign)$/.test(before ?? '')) return null
  if (word === 'key' && KIND_OF_KEY.test(before ?? '')) return 'token'
  return ['key', 'auth', 'salt'].includes(word) ? 'loose' : null
}

export function readName(name: string): Name | null {
  if (OTHER_PASSWORD.test(name)) return { kind: 'password', isSetting: false }
  if (OTHER_TOKEN.test(name)) return { kind: 'token', isSetting: false }
  // A test runner's verdict.
  if (name === 'PASS') return null
  const words = wordsOf(name)
  const isSetting = /^--?[a-z]|^[A-Z][A-Z\d_]{4,}$/.test(name)
  for (let at = words.length - 1; at >= 0; at--) {
    const word = words[at] ?? ''
    const kind = kindOf(word, words[at - 1], isSetting)
    if (kind === 'loose' && at < words.length - 1 && !isSetting) continue
    if (kind) return { kind, isSetting }
    if (ABOUT_IT.has(word)) return null
  }
  return null
}
