// Finds the program behind what only sets it up.
import { baseName } from './paths'
import { CHECKERS, TAKES_VALUE, WRAPPERS } from './programs'

export const ASSIGNMENT = /^(?:\$env:)?[A-Za-z_]\w*=/

export const programName = (word: string): string =>
  baseName(word)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$|@[\w.^~-]+$|(?<=^(?:python|gcc-|clang-))[\d.]+$/, '')
    .replace(/-$/, '')

/** The index of the first word from `from` on that is no option, option's value or variable. */
export function firstOperand(words: string[], from: number): number {
  let at = from
  for (let word = words[at]; word && (/^[-+]/.test(word) || ASSIGNMENT.test(word)); word = words[at]) {
    at += TAKES_VALUE.has(word) && !CHECKERS.has(words[at + 1] ?? '') ? 2 : 1
  }
  return at
}

/** Removes variables and wrappers: `CI=1 timeout 60 uv run pytest -q` is `pytest -q`. */
export function unwrap(words: string[]): string[] {
  let rest = words
  for (;;) {
    const [first = '', second] = rest
    const program = programName(first)
    const skipped = WRAPPERS.has(`${program}:${second}`) ? 2 : Number(WRAPPERS.has(program) || ASSIGNMENT.test(first))
    if (program === 'python' || program === 'py') {
      const module = rest.indexOf('-m')
      if (module < 0 || rest.slice(1, module).some((word) => word.endsWith('.py'))) return rest
      rest = rest.slice(module + 1)
    } else if (skipped === 0) return rest
    else if (/^(?:mise|doppler|op|infisical|dotenvx?)$/.test(program) && rest.includes('--'))
      rest = rest.slice(rest.indexOf('--') + 1)
    else rest = rest.slice(firstOperand(rest, skipped) + Number(program.endsWith('timeout')))
  }
}
