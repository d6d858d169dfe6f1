// Every repetition is bounded or anchored at the start of a word, so that no pattern can blow up on a long line.
import type { Note } from '../../shared/note'

export type MaskedSecret = Note['masked'][number]

interface Pattern {
  kind: string
  /** Masks the whole match, or only what follows the group `keep`. */
  regex: RegExp
  isSecret?(value: string, kept: string): boolean
}

const MASK = '[masked]'

const hasDigitOrMixedCase = (value: string): boolean => /\d/.test(value) || /[a-z][A-Z].*[a-z][A-Z]/.test(value)
/** A name made of words, such as `sk-learn-0-24-upgrade`, has no long run of letters and digits. */
const looksRandom = (value: string): boolean =>
  value.split(/[-_./]/).some((run) => run.length >= 16 || (run.length >= 8 && /\d[a-z]+\d|[a-z]\d+[a-z]/i.test(run)))

const PLACEHOLDER =
  /^(?:\$\{?[A-Za-z_(]|\$\{\{|%\w+%|[<{[(]|\*+$|x+$|\.{3}|…|(?:your|my)[-_ ]|(?:true|false|null|none|nil|undefined|string|str|required|optional|token|password|secret)$)/i
const isLiteral = (value: string): boolean => !PLACEHOLDER.test(value)

function token(kind: string, shape: string, isSecret?: Pattern['isSecret']): Pattern {
  return { kind, regex: new RegExp(`(?:(?<![A-Za-z0-9_-])|(?<=\\\\[nrt]|^-))(?:${shape})`, 'gm'), isSecret }
}

const SECRET_WORD =
  'pass(?:word|wd|phrase)|secret|token|credentials?|(?:api|access|private|secret|auth|account|signing|encryption|master|license)[_-]?key(?:_base)?'
const NAME = `(?:${SECRET_WORD}|[_.-](?:pass|pwd|auth)|密码|密钥|令牌)`
const VALUE = '[^\\s"\'`,;&<>(){}\\[\\]\\\\\\u2018-\\u201d\\u3000-\\u9fff\\uff00-\\uffef]'

/** After a name such as `token`, code and prose go on with identifiers, paths and words; a secret is none of these. */
function isBareSecret(value: string, kept: string): boolean {
  if (!isLiteral(value) || /^(?:~|\.{0,2})\/[\w./-]*$/.test(value) || /^[a-z_]+(?:\.[a-z_]\w*)+$/i.test(value))
    return false
  if (/^(?:[A-Z_]+|--?[a-z-]+)=$/.test(kept)) return value.length >= 4 && !/^\d{1,5}$/.test(value)
  if (/^(?:pass|[_.-]p|密码)/i.test(kept)) return value.length >= 6 && /[\d@#$%^]/.test(value)
  return value.length >= 8 && /\d/.test(value) && (/[a-z]/i.test(value) || value.length >= 12)
}

function isQuotedSecret(value: string, kept: string): boolean {
  if (!isLiteral(value) || /^(?:~|\.{0,2})\//.test(value)) return false
  if (/^(?:[A-Z_]+ ?=|pass|PASS|[_.-]p|密码)/.test(kept)) return value.length >= 4
  return value.length >= 8 && !value.includes(' ') && (hasDigitOrMixedCase(value) || !/^token/i.test(kept))
}

const PATTERNS: Pattern[] = [
  {
    kind: 'private key',
    // A key that was cut short has no last line, so the body is taken to be whatever looks like one.
    regex:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:[\s"'>+-]|\\[rn]){0,20}(?:[A-Za-z0-9+/=]{16,}|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,80})){0,400}(?:[\s\S]{0,80}?-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----)?/g,
  },
  token('GitHub token', 'gh[pousr]_[A-Za-z0-9]{12,}|github_pat_\\w{16,}'),
  token('GitLab token', 'gl(?:pat|dt|rt|ptt)-[\\w-]{16,}'),
  token('Anthropic key', 'sk-ant-[\\w-]{12,}'),
  token('API key', '(?:sk|xai|pplx)-[\\w-]{16,}', looksRandom),
  token('API key', '(?:gsk|hf|r8|sbp|dop_v1|shpat|shpss|lin_api|ntn)_[A-Za-z0-9]{28,}|dapi[0-9a-f]{32}'),
  token('Stripe key', '[sr]k_(?:live|test)_[A-Za-z0-9]{12,}|whsec_[A-Za-z0-9]{20,}'),
  token('AWS key', '(?:AKIA|ASIA)[A-Z0-9]{16}\\b'),
  token('Alibaba Cloud key', 'LTAI[A-Za-z0-9]{12,}'),
  token('Google key', 'AIza[\\w-]{20,}|ya29\\.[\\w-]{20,}|GOCSPX-[\\w-]{20,}'),
  token('Slack token', 'x(?:ox[abeprs]|app)-[A-Za-z0-9-]{10,}'),
  token('npm token', 'npm_[A-Za-z0-9]{30,}'),
  token('PyPI token', 'pypi-AgE[\\w-]{20,}'),
  token('SendGrid key', 'SG\\.[\\w-]{16,}\\.[\\w-]{16,}'),
  token('Vault token', 'hv[sb]\\.[\\w-]{24,}'),
  token('JSON web token', 'eyJ[\\w-]{8,}\\.eyJ[\\w-]{8,}(?:\\.[\\w-]*)?'),
  {
    kind: 'webhook',
    regex: /(?<keep>hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{16,}/g,
  },
  {
    kind: 'URL password',
    regex: /(?<keep>:\/\/[^\s:/@]{0,128}:)(?!\d{1,5}[/?])[^\s/"'`]{1,256}(?=@[\w[])/g,
    isSecret: isLiteral,
  },
  { kind: 'URL token', regex: /(?<keep>https?:\/\/)[\w-]{20,256}(?=@\w)/g },
  { kind: 'URL token', regex: /(?<keep>[?&](?:key|sig|signature|X-Amz-Signature)=)[\w%+/=-]{16,}/gi },
  {
    kind: 'authorization header',
    regex:
      /(?<keep>authorization\\?["']?\]? ?[:=,] ?\\?["']?(?:(?:bearer|basic|token|digest|apikey) )?)[\w.~+/=-]{6,}/gi,
    isSecret: (value, kept) => isLiteral(value) && (hasDigitOrMixedCase(value) || /[:"'](?: ?\w+) $/.test(kept)),
  },
  { kind: 'authorization header', regex: /(?<keep>\bBearer )[\w.~+/=-]{16,}/g, isSecret: hasDigitOrMixedCase },
  { kind: 'cookie', regex: /(?<keep>\bCookie: ?)[\w.-]{1,64}=[^\n"'`]{8,}/gi },
  {
    kind: 'password',
    regex: /(?<keep>\bcurl\b[^\n]{0,200}? (?:-u|--user) ?["']?[^\s:]{1,64}:)[^\s"']+/g,
    isSecret: isLiteral,
  },
  {
    kind: 'password',
    regex: /(?<keep>\b(?:mysql\w{0,6}\b[^\n]{0,200}? -p|sshpass -p ?)["']?)[^\s"']{3,}/g,
    isSecret: isLiteral,
  },
  {
    kind: 'assigned secret',
    regex: new RegExp(
      `(?<keep>${NAME}\\\\?["']?\\]? {0,8}(?::?=|:|=>) {0,8}\\\\?(["']))(?:(?!\\\\?\\2)[^\\n]){1,512}`,
      'gi',
    ),
    isSecret: isQuotedSecret,
  },
  {
    kind: 'assigned secret',
    regex: new RegExp(
      `(?<keep>(?:--)?${NAME}(?: {0,8}[=:：是为] {0,8}| is |(?<=--[\\w-]{1,30}) ))(?![=:])${VALUE}{4,}(?<![.:!?])(?!${VALUE}{0,64}[(\\[])`,
      'gi',
    ),
    isSecret: isBareSecret,
  },
  {
    kind: 'assigned secret',
    regex: new RegExp(`(?<keep>[A-Z0-9]_KEY ?[=:] ?["']?)${VALUE}{12,}`, 'g'),
    isSecret: (value) => isLiteral(value) && looksRandom(value) && !value.startsWith('/'),
  },
]

/** Only a vendor's prefix is shown, or a few characters of a long value. */
function hintAt(secret: string): string {
  return secret.length >= 20 && !secret.startsWith('-----') ? `${secret.slice(0, 4)}…` : '…'
}

export function distinctSecrets(masked: MaskedSecret[]): MaskedSecret[] {
  return [...new Map(masked.map((secret) => [`${secret.kind} ${secret.hint}`, secret])).values()]
}

export function maskSecrets(original: string): { text: string; masked: MaskedSecret[] } {
  const masked: MaskedSecret[] = []
  let text = original
  for (const { kind, regex, isSecret } of PATTERNS) {
    const hasKeep = regex.source.includes('(?<keep>')
    text = text.replace(regex, (match: string, keep: unknown) => {
      const kept = hasKeep ? String(keep) : ''
      const value = match.slice(kept.length)
      if (isSecret && !isSecret(value, kept)) return match
      masked.push({ kind, hint: hintAt(value) })
      return kept + MASK
    })
  }
  return { text, masked: distinctSecrets(masked) }
}
