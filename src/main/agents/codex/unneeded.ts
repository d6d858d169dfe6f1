// Codex logs each tool's output twice, as an event and as what the model was sent. Only one copy settles the call.
import { NOTHING } from '../../log-io/decoder'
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

/** Any layout but the usual is parsed whole. */
export function standIn(state: State, head: string): string | null {
  const envelope = ENVELOPE.exec(head)
  if (!envelope) return null
  const { 0: start, 1: type, 2: kind } = envelope
  if (type === 'event_msg') return kind === 'item_completed' && isIdleItem(state, head, start.length) ? NOTHING : null
  if (type !== 'response_item') return null
  if (kind !== 'function_call_output' && kind !== 'custom_tool_call_output')
    return kind === 'reasoning' ? NOTHING : null
  return awaitsOutput(state) ? null : NOTHING
}
