// The message shape that Cline's session store and the task folders of Cline, Roo and Kilo have in common.
import { type Fields, fieldsOf, numberOf, objectsOf, optionalString } from '../../log-io/fields'
import type { Action, EventBody } from '../../model/events'

export type Block =
  | { type: 'text'; text: string }
  | { type: 'tool_use'; id: string; name: string; input: unknown }
  | { type: 'tool_result'; tool_use_id: string; content: unknown; is_error: boolean }
  | { type: 'attachment'; name: string }
export type BlockOf<Type extends Block['type']> = Extract<Block, { type: Type }>

/** The blocks that carry meaning. Thinking and unknown kinds are left out. */
export function blocksOf(value: unknown): Block[] {
  if (typeof value === 'string') return [{ type: 'text', text: value }]
  return objectsOf(value).flatMap(({ type, text, id, name, input, tool_use_id, content, is_error, path }): Block[] => {
    if (type === 'text' && typeof text === 'string') return [{ type, text }]
    if (type === 'tool_use' && typeof id === 'string' && typeof name === 'string') return [{ type, id, name, input }]
    if (type === 'tool_result' && typeof tool_use_id === 'string')
      return [{ type, tool_use_id, content, is_error: is_error === true }]
    return type === 'image' || type === 'file' ? [{ type: 'attachment', name: optionalString(path) ?? type }] : []
  })
}

export type Message = Fields & { role: 'user' | 'assistant'; content: Block[]; ts?: number; metadata: Fields }

/** Null for one of the wrong shape, so that positions in a list stay as they are in the file. */
export function messageOf(value: unknown): Message | null {
  const fields = fieldsOf(value)
  const { role, content, ts, metadata } = fields
  if ((role !== 'user' && role !== 'assistant') || (typeof content !== 'string' && !Array.isArray(content))) return null
  return { ...fields, role, content: blocksOf(content), ts: numberOf(ts), metadata: fieldsOf(metadata) }
}

export const textsOf = (blocks: Block[]): string[] =>
  blocks.flatMap((block) => (block.type === 'text' ? [block.text] : []))

export const attachmentsOf = (blocks: Block[]): string[] =>
  blocks.flatMap((block) => (block.type === 'attachment' ? [block.name] : []))

/** What stands between the first `<tag>` and the last `</tag>`, so that the same tags may occur inside. */
export function enclosed(text: string, tag: string): string | null {
  const start = text.indexOf(`<${tag}>`)
  const end = text.lastIndexOf(`</${tag}>`)
  return start >= 0 && end > start ? text.slice(start + tag.length + 2, end) : null
}

/** What an approval prompt asks about. */
export function describeAction(action: Action): string {
  if (action.type === 'command') return action.command
  if (action.type === 'edit') return action.edits.map(({ path }) => path).join(', ')
  return action.type === 'read' ? action.path : action.detail
}

export type ToolResult = Omit<Extract<EventBody, { kind: 'result' }>, 'kind' | 'id'>
