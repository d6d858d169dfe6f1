import { MASK } from './found'
import { replaceSecrets } from './mask'

const SIGN = /^[-+ ]/

/** Masks a unified diff line for line. The signs come off first, since they would hide what a line begins with. */
export function maskDiff(diff: string): string {
  const lines = diff.split('\n')
  const bare = lines.map((line) => line.replace(SIGN, '')).join('\n')
  const masked = replaceSecrets(bare, (secret) => secret.replace(/[^\n]+/g, MASK))
  if (masked === bare) return diff
  return masked
    .split('\n')
    .map((line, at) => (SIGN.exec(lines[at] ?? '')?.[0] ?? '') + line)
    .join('\n')
}
