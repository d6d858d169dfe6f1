// Prose, markup and calls join a password to its name in endless ways. So soon after a word about signing in, a word that
// could hardly be anything but a password is taken for one, whatever stands between.
import type { Found } from './found'
import { looksLikePassword } from './values'

/** Words that are no secret's name, and that a password often follows. */
export const SIGN_IN_WORDS = [
  'login',
  'log in',
  'sign in',
  'getconnection',
  'securestring',
  'identified',
  'net user',
  'ldap',
  'smbclient',
]

const REACH = 80
const LONGEST = 64
/** Quotes, brackets, tags, escapes and terminal colours part words. */
const WORD = /(?:\\[nrt]|\[[\d;]{1,12}m|%[0-9A-F]{2}|<\/?\w{1,8}>)|([\w@#$^&*!?~+./-]+)/g
const AROUND = /^([_*]*)(.*?)[_*.?]*$/
/** What is given another name is that name's. */
const NAMED_OTHERWISE = /(?<=(?:\bid|_id|Id|hash|sha\d*|commit|version|name|user)\\?["']? ?[:= ] ?\\?["']?)/y

/** The first such word that starts within reach of `from`. */
export function nearbySecret(text: string, from: number): Found | null {
  const near = text.slice(from, from + REACH + LONGEST + 1)
  for (const { 1: word = '', index } of /\d/.test(near) ? near.matchAll(WORD) : []) {
    if (index > REACH) break
    if (index === 0 || word.length < 8 || word.length > LONGEST) continue
    const [, lead = '', value = ''] = AROUND.exec(word) ?? []
    const start = from + index + lead.length
    NAMED_OTHERWISE.lastIndex = start
    if (looksLikePassword(value) && !NAMED_OTHERWISE.test(text))
      return { kind: 'password', start, end: start + value.length }
  }
  return null
}
