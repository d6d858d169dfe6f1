// A tool's result is logged twice: as the model got it, and in `toolUseResult`, where an edit also has the whole file.
import { withoutLongStrings } from '../../log-io/json'
import type { State } from './state'

/** Sought from its first capital, which is rare enough to be found several times sooner than a quote mark. */
const DETAILS = 'UseResult":'
/** Of their details only flags and ids are read. */
const TOLD_IN_FULL = new Set(['Bash', 'Edit', 'Glob', 'Grep', 'MultiEdit', 'Read', 'Write'])
const HEAD_CHARS = 600

/** Empties the long texts of the second copy, unless the first is a mere preview. */
export function abridge({ calls }: State, line: string): string {
  if (line.length <= HEAD_CHARS || calls.length === 0 || !calls.every(({ tool }) => TOLD_IN_FULL.has(tool))) return line
  const from = line.indexOf(DETAILS) + DETAILS.length
  if (!line.endsWith(`,"tool${DETAILS}`, from)) return line
  const details = withoutLongStrings(line.slice(from), 0)
  return details.includes('"persistedOutputPath"') ? line : line.slice(0, from) + details
}
