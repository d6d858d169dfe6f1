// The message shape that Cline's session store and the task folders of Cline, Roo and Kilo have in common.
import * as v from 'valibot'
import { allShaped, maybeFlag, maybeNumber, maybeText } from '../../log-io/lenient'
import type { Action, EventBody } from '../../model/events'

const BlockSchema = v.variant('type', [
  v.object({ type: v.literal('text'), text: v.string() }),
  v.object({ type: v.literal('tool_use'), id: v.string(), name: v.string(), input: v.optional(v.unknown()) }),
  v.object({
    type: v.literal('tool_result'),
    tool_use_id: v.string(),
    content: v.optional(v.unknown()),
    is_error: maybeFlag,
  }),
  v.object({ type: v.literal('image') }),
  v.object({ type: v.literal('file'), path: maybeText }),
])
export type Block = v.InferOutput<typeof BlockSchema>
export type BlockOf<Type extends Block['type']> = Extract<Block, { type: Type }>

/** The blocks that carry meaning. Thinking and unknown kinds are left out. */
export function blocksOf(content: unknown): Block[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }]
  return allShaped(BlockSchema, content)
}

export const MESSAGE_FIELDS = {
  role: v.picklist(['user', 'assistant']),
  content: v.pipe(
    v.union([v.string(), v.array(v.unknown())]),
    v.transform((content) => blocksOf(content)),
  ),
  ts: maybeNumber,
}

export const textsOf = (blocks: Block[]): string[] =>
  blocks.flatMap((block) => (block.type === 'text' ? [block.text] : []))

export const attachmentsOf = (blocks: Block[]): string[] =>
  blocks.flatMap((block) => {
    if (block.type === 'file') return [block.path ?? 'file']
    return block.type === 'image' ? ['image'] : []
  })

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
