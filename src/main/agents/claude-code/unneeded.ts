// A tool's result is logged twice: as the model got it, and in `toolUseResult`, where an edit also has the whole file.
import type { NoteReading } from '../io/decoder'
import { withoutLongStrings } from '../io/json'
import type { State } from './state'

/** Sought from its first capital, which is rare enough to be found several times sooner than a quote mark. */
const DETAILS = 'UseResult":'
/** Of their details only flags and ids are read. */
const TOLD_IN_FULL = new Set(['Bash', 'Edit', 'Glob', 'Grep', 'MultiEdit', 'Read', 'Write'])
const HEAD_CHARS = 600

function withoutContent(text: string, id: string): string {
  const key = `"tool_use_id":"${id}","type":"tool_result","content":`
  const at = text.slice(0, HEAD_CHARS).indexOf(key)
  const abridged = at < 0 ? text : withoutLongStrings(text, at + key.length)
  // A refusal holds the person's words.
  return abridged.includes('"is_error":true') ? text : abridged
}

/** Empties the long texts of the second copy, unless the first is a mere preview. For a note's look, those of both. */
export function abridge({ calls }: State, line: string, forNote: NoteReading | null): string {
  if (line.length <= HEAD_CHARS || calls.length === 0 || !calls.every(({ tool }) => TOLD_IN_FULL.has(tool))) return line
  const from = line.indexOf(DETAILS) + DETAILS.length
  if (!line.endsWith(`,"tool${DETAILS}`, from)) return line
  const details = withoutLongStrings(line.slice(from), 0)
  if (details.includes('"persistedOutputPath"')) return line
  const message = line.slice(0, from)
  return (forNote?.look ? withoutContent(message, forNote.look) : message) + details
}
