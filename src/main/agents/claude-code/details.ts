// A tool's result is logged twice: as the model got it, and in `toolUseResult`, where an edit also has the whole file.
import { withoutLongStrings } from '../io/json'
import type { State } from './state'

const DETAILS = ',"toolUseResult":'
/** Of their details only flags and ids are read. */
const TOLD_IN_FULL = new Set(['Bash', 'Edit', 'Glob', 'Grep', 'MultiEdit', 'Read', 'Write'])
const SHORTEST_CUT = 300

/** Empties the long texts of the second copy, unless the first is a mere preview. */
export function withoutSecondCopy({ calls }: State, line: string): string {
  if (calls.length === 0 || !calls.every(({ tool }) => TOLD_IN_FULL.has(tool))) return line
  const key = line.indexOf(DETAILS)
  const abridged = key < 0 ? line : withoutLongStrings(line, key + DETAILS.length, SHORTEST_CUT)
  return abridged.includes('"persistedOutputPath"', key) ? line : abridged
}
