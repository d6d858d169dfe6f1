// Codex logs each tool's output twice, as an event and as what the model was sent. Only one copy settles the call.
import { NOTHING, type NoteReading } from '../io/decoder'
import { withoutLongStrings } from '../io/json'
import { awaitsOutput, isAwaited } from './open-calls'
import type { State } from './state'

const ENVELOPE = /^\{"timestamp":"[^"\\]*",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{"type":"(\w+)",/
const FINISHED_ITEM =
  /(?:"\w+":"[^"\\]*",)*"item":\{(?="(?:id":"[\w-]*",")?type":"(?:CommandExecution|FileChange)")(?:"type":"\w+",)?"id":"([\w-]*)"/y
const HEADER = /(?:"id":"[\w-]*",)?"call_id":"([\w-]*)","output":"(?:[\w .:-]*\\n)+?Output:\\n/y
const EVENT_OUTPUT = 'aggregated_output":'
const COUNT = /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"event_msg","payload":\{"type":"token_count",/
const USED_UP = /used_percent":\d{3}/

function isIdleItem(state: State, head: string, from: number): boolean {
  FINISHED_ITEM.lastIndex = from
  const id = FINISHED_ITEM.exec(head)?.[1]
  return id !== undefined && state.last !== 'unknown' && !isAwaited(state, id)
}

/** The header says how the command ended. */
function headerAlone(head: string, from: number, look: string): string | null {
  HEADER.lastIndex = from
  return HEADER.exec(head)?.[1] === look ? `${head.slice(0, HEADER.lastIndex)}"}}` : null
}

/** Any layout but the usual is parsed whole. */
export function standIn(state: State, head: string, forNote: NoteReading | null): string | null {
  const envelope = ENVELOPE.exec(head)
  if (!envelope) return null
  const { 0: start, 1: type, 2: kind } = envelope
  if (type === 'event_msg') return kind === 'item_completed' && isIdleItem(state, head, start.length) ? NOTHING : null
  if (type !== 'response_item') return null
  if (kind !== 'function_call_output' && kind !== 'custom_tool_call_output')
    return kind === 'reasoning' ? NOTHING : null
  if (!awaitsOutput(state)) return NOTHING
  return forNote?.look ? headerAlone(head, start.length, forNote.look) : null
}

/** Counts matter to a note only where they show that a limit is used up, or no longer is. */
function isPlainCount({ limit }: State, line: string): boolean {
  if (limit || !COUNT.test(line) || USED_UP.test(line)) return false
  // A record that a crash tore off may have the next one on its line.
  return line.endsWith('}}') && !line.includes('{"timestamp"', 1)
}

export function abridge(state: State, line: string, forNote: NoteReading | null): string {
  if (!forNote) return line
  if (!forNote.look) return isPlainCount(state, line) ? NOTHING : line
  const output = line.indexOf(EVENT_OUTPUT)
  const isOfLook = output > 0 && line.lastIndexOf(`"type":"CommandExecution","id":"${forNote.look}"`, output) > 0
  return isOfLook ? withoutLongStrings(line, output + EVENT_OUTPUT.length) : line
}
