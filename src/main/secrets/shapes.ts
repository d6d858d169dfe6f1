// Tokens that are told by their vendor's shape.
import { rules } from '@secretlint/secretlint-rule-preset-recommend'
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types'
import type { Found } from './found'
import { looksRandom } from './values'

/**
 * secretlint wants a token whole, and agents cut them short. These are the prefixes that are telling by themselves, and
 * those that it lacks.
 */
const PREFIXES: [kind: string, shape: string][] = [
  ['GitHub token', 'gh[pousr]_[A-Za-z0-9]{12,}|github_pat_\\w{16,}'],
  ['GitLab token', 'gl(?:pat|dt|rt|ptt)-[\\w-]{16,}'],
  ['Anthropic key', 'sk-ant-[\\w-]{12,}'],
  ['API key', '(?:sk|xai|pplx)-(?=[\\w-]{0,40}[A-Za-z0-9]{12})[\\w-]{16,}'],
  ['API key', '(?:hf|r8|sbp|dop_v1)_[A-Za-z0-9]{28,}'],
  ['Stripe key', '[sr]k_(?:live|test)_[A-Za-z0-9]{12,}|whsec_[A-Za-z0-9]{20,}'],
  ['AWS key', '(?:AKIA|ASIA)[A-Z0-9]{16}\\b'],
  ['Alibaba Cloud key', 'LTAI[A-Za-z0-9]{12,}'],
  ['Google key', 'AIza[\\w-]{20,}|ya29\\.[\\w-]{20,}|GOCSPX-[\\w-]{20,}'],
  ['Slack token', 'x(?:ox[abeprs]|app)-[A-Za-z0-9-]{10,}'],
  ['npm token', 'npm_[A-Za-z0-9]{30,}'],
  ['PyPI token', 'pypi-AgE[\\w-]{20,}'],
  ['JSON web token', 'eyJ[\\w-]{8,2048}\\.eyJ[\\w-]{8,}(?:\\.[\\w-]*)?'],
]
const PREFIXED = new RegExp(PREFIXES.map(([, shape]) => `(${shape})`).join('|'), 'g')
/** Also after an escape, or the sign of a removed line. */
const STARTS_WORD = /(?<![A-Za-z0-9-])|(?<=\\[nrt]|%[0-9A-F]{2}|^-)/y
/** What a token of any vendor has, and few paths or names do. */
const MAY_BE_TOKEN = /[a-z][A-Z]{2}|[A-Z]\d+[A-Za-z]|[a-z]\d+[A-Z]|(?:[_.]|dapi)[A-Za-z0-9]{32}/

const SHORTEST_TOKEN = 16
const SHORTEST_FOR_RULES = 26
/** A longer word is data, such as an image. */
const LONGEST_FOR_RULES = 2048
/** These judge files or addresses, or obey comments in the text. */
const OTHER_RULES = /-(?:gcp|basicauth|database-connection-string|privatekey|filter-comments)$/

const IN_TOKEN = new Uint8Array(128).map((_, code) => Number(/[\w.+/=%\\-]/.test(String.fromCharCode(code))))
const { charCodeAt } = String.prototype
const isInToken = (text: string, at: number): boolean => IN_TOKEN[charCodeAt.call(text, at) & 0xffff] === 1

type Scanner = (word: string) => Found[]
let scanners: Scanner[] | undefined

/** secretlint's engine is asynchronous and its rules are not, so they are called directly. */
function scannerOf(rule: (typeof rules)[number]): Scanner {
  const kind = `${rule.meta.id.replace(/.*-rule-/, '')} token`
  let found: Found[] = []
  const context: Pick<SecretLintRuleContext, 'report' | 'createTranslator'> = {
    createTranslator: () => (messageId) => ({ message: '', messageId: String(messageId), data: undefined }),
    report: ({ range: [start = 0, end = 0] }) => void found.push({ kind, start, end, prefixed: true }),
  }
  const { file } = rule.create(context as SecretLintRuleContext, {})
  return (content) => {
    found = []
    void file?.({ content, filePath: 'text' } as SecretLintSourceCode)
    return found
  }
}

function secretsInWord(word: string): Found[] {
  const found: Found[] = []
  PREFIXED.lastIndex = 0
  for (let match = PREFIXED.exec(word); match; match = PREFIXED.exec(word)) {
    STARTS_WORD.lastIndex = match.index
    if (!STARTS_WORD.test(word)) continue
    const [kind = ''] = PREFIXES[match.slice(1).findIndex(Boolean)] ?? []
    if (kind === 'API key' && !looksRandom(match[0]) && !/[A-Za-z0-9]{16}/.test(match[0])) continue
    found.push({ kind, start: match.index, end: PREFIXED.lastIndex, prefixed: true })
  }
  if (found.length > 0 || word.length < SHORTEST_FOR_RULES || word.length > LONGEST_FOR_RULES) return found
  if (!MAY_BE_TOKEN.test(word)) return found
  scanners ??= rules.filter(({ meta }) => !OTHER_RULES.test(meta.id)).map(scannerOf)
  return scanners.flatMap((scan) => scan(word))
}

/** Looks at long words only, and finds them by stepping over the rest. */
export function shapedSecrets(text: string): Found[] {
  const found: Found[] = []
  for (let start = 0; start + SHORTEST_TOKEN <= text.length; ) {
    let at = start + SHORTEST_TOKEN - 1
    while (at >= start && isInToken(text, at)) at--
    if (at >= start) {
      start = at + 1
      continue
    }
    let end = start + SHORTEST_TOKEN
    while (end < text.length && isInToken(text, end)) end++
    for (const each of secretsInWord(text.slice(start, end)))
      found.push({ ...each, start: start + each.start, end: start + each.end })
    start = end + 1
  }
  return found
}
