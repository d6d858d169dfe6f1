// An edit is compared with the real file, so the mask in it carries a tag: the secret's length and twelve bits of its
// hash. That tells one value from another, and cannot give it back.
import { digestOfVisible } from '../model/hash'
import { MASK } from './found'
import { replaceSecrets } from './mask'

const TAGGED = /\[masked:(\d+):[0-9a-f]+\]/g
const LONGEST_LEAD = 24

function tagOf(secret: string): string {
  return `[masked:${secret.replace(/\s/g, '').length}:${(digestOfVisible(secret) >>> 20).toString(16)}]`
}

export const maskWithTags = (text: string): string => replaceSecrets(text, tagOf)

export const withoutTags = (text: string): string => text.replace(TAGGED, MASK)

/** Part of a line can read as a secret where the whole line does not. Then it is sought behind the text before it. */
function tagBehind(text: string, lead: string, tag: string, length: number): string {
  const [first = '', ...rest] = text.split(lead)
  return [first, ...rest.map((part) => (tagOf(part.slice(0, length)) === tag ? tag + part.slice(length) : part))].join(
    lead,
  )
}

/** Masks in a file's `text` the secrets that are masked in `excerpts` of it, and no others. */
export function maskLike(excerpts: string[], text: string): string {
  const logged = excerpts.filter((excerpt) => excerpt.includes('[masked')).join('\n')
  if (logged === '') return text
  // What a shell command wrote was masked with the command, and has no tag.
  const hasUntagged = logged.includes(MASK)
  let result = replaceSecrets(text, (secret) =>
    logged.includes(tagOf(secret)) ? tagOf(secret) : hasUntagged ? MASK : secret,
  )
  for (const { 0: tag, 1: length, index } of logged.matchAll(TAGGED)) {
    const lead = logged.slice(Math.max(0, index - LONGEST_LEAD), index).replace(/^.*\n/s, '')
    if (lead && !result.includes(tag)) result = tagBehind(result, lead, tag, Number(length))
  }
  return result
}
