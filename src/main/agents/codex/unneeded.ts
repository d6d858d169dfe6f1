// Codex logs each tool's output twice, as an event and as what the model was sent. Only one copy settles the call.
import type { NoteReading } from '../io/decoder'
import { endOfString, withoutLongStrings } from '../io/json'
import { awaitsOutput, isAwaited } from './open-calls'
import type { State } from './state'

const ENVELOPE = /^\{"timestamp":"[^"\\]*",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{"type":"(\w+)",/
const FINISHED_ITEM =
  /(?:"\w+":"[^"\\]*",)*"item":\{(?="(?:id":"[\w-]*",")?type":"(?:CommandExecution|FileChange)")(?:"type":"\w+",)?"id":"([\w-]*)"/y

function isIdleItem(state: State, head: string, from: number): boolean {
  FINISHED_ITEM.lastIndex = from
  const id = FINISHED_ITEM.exec(head)?.[1]
  return id !== undefined && state.last !== 'unknown' && !isAwaited(state, id)
}

/** Whether a record that begins so would tell nothing. Any other layout is parsed. */
export function isUnneeded(state: State, head: string): boolean {
  const envelope = ENVELOPE.exec(head)
  if (!envelope) return false
  const { 0: start, 1: type, 2: kind } = envelope
  if (type === 'event_msg') return kind === 'item_completed' && isIdleItem(state, head, start.length)
  if (type !== 'response_item') return false
  if (kind === 'function_call_output' || kind === 'custom_tool_call_output') return !awaitsOutput(state)
  return kind === 'reasoning'
}

const HEAD_CHARS = 600
const END_OF_HEADER = '\\nOutput:\\n'
const EVENT_OUTPUT = '"aggregated_output":'

/** The header stays, since it says how the command ended. */
function withoutOutput(line: string, id: string): string {
  const head = line.slice(0, HEAD_CHARS)
  const key = `"call_id":"${id}","output":"`
  const at = head.indexOf(key)
  if (at >= 0) {
    const [header, end] = [head.indexOf(END_OF_HEADER, at), endOfString(line, at + key.length - 1)]
    return header < 0 || header > end ? line : line.slice(0, header + END_OF_HEADER.length) + line.slice(end)
  }
  const output = head.includes(`"type":"CommandExecution","id":"${id}"`) ? line.indexOf(EVENT_OUTPUT) : -1
  return output < 0 ? line : withoutLongStrings(line, output + EVENT_OUTPUT.length)
}

/** A whole record of counts. A number of three digits in a share would be a limit that is used up. */
const PLAIN_COUNT =
  /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"event_msg","payload":\{"type":"token_count",.*\}\}$/
const SAYS_MORE = /"(?:used_percent": ?\d{3}|timestamp")/

export function abridge({ limit }: State, line: string, forNote: NoteReading | null): string {
  if (!forNote) return line
  if (forNote.look) return line.length > HEAD_CHARS ? withoutOutput(line, forNote.look) : line
  return !limit && PLAIN_COUNT.test(line) && !SAYS_MORE.test(line.slice(2)) ? '{}' : line
}
