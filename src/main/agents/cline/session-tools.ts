import { isObject } from '../../log-io/decoder'
import { fieldsOf, optionalString, stringOf, stringsOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import type { Action } from '../../model/events'
import { editsOfPatch } from '../common/patch'
import { type BlockOf, blocksOf, type ToolResult, textsOf } from '../task-folder/messages'

/** Cline accepts a list, one item, or either of them under one of several keys, and saves what the model sent. */
function itemsOf(input: unknown, keys: string[]): unknown[] {
  const listed = isObject(input) ? (keys.map((key) => input[key]).find((value) => value !== undefined) ?? input) : input
  return Array.isArray(listed) ? listed : [listed]
}

function commandOf(item: unknown): Action | null {
  if (typeof item === 'string') return { type: 'command', command: item }
  if (!isObject(item) || typeof item.command !== 'string') return null
  const quoted = stringsOf(item.args).map((arg) => (/[\s"]/.test(arg) ? JSON.stringify(arg) : arg))
  return { type: 'command', command: [item.command, ...quoted].join(' ') }
}

function readOf(item: unknown): Action | null {
  if (typeof item === 'string') return { type: 'read', path: item }
  if (!isObject(item)) return null
  const path = item.path ?? item.file_path ?? item.filePath
  if (typeof path !== 'string') return null
  const [from, to] = [item.start_line, item.end_line].map((line) => (isObject(line) ? 0 : Number(line)))
  return from || to ? { type: 'read', path, range: `${from || 1}-${to || ''}` } : { type: 'read', path }
}

function editOf(input: unknown): Action | null {
  const { path, old_text, new_text, insert_line } = fieldsOf(input)
  if (typeof path !== 'string' || typeof new_text !== 'string') return null
  if (!old_text && (insert_line ?? null) === null)
    return { type: 'edit', edits: [{ type: 'write', path, content: new_text }] }
  return { type: 'edit', edits: [{ type: 'patch', path, hunks: [{ before: stringOf(old_text), after: new_text }] }] }
}

function knownActions({ name, input }: BlockOf<'tool_use'>): (Action | null)[] {
  if (name === 'run_commands') return itemsOf(input, ['commands', 'cmd']).map(commandOf)
  if (name === 'read_files') return itemsOf(input, ['files', 'file_paths', 'paths']).map(readOf)
  if (name === 'editor') return [editOf(input)]
  if (name !== 'apply_patch') return []
  const edits = editsOfPatch(typeof input === 'string' ? input : stringOf(fieldsOf(input).input))
  return edits.length > 0 ? [{ type: 'edit', edits }] : []
}

/** One action for each item of the call's result, in the same order. */
export function actionsOf(call: BlockOf<'tool_use'>): Action[] {
  const other = (): Action => {
    const { question, task } = fieldsOf(call.input)
    return { type: 'other', detail: optionalString(question ?? task) ?? JSON.stringify(call.input ?? {}) }
  }
  const known = knownActions(call)
  return known.length > 0 ? known.map((action) => action ?? other()) : [other()]
}

const EXIT_LINE = /^\[Command exited with code -?\d+\]\n?/
const NEVER_RAN = /\bdenied\b|was not approved|was rejected before|Tool execution was cancelled|blocked by|disabled/i
const BY_PERSON = /(?:denied|rejected) by (?:the )?user|user (?:denied|rejected)/i

function resultOf(item: unknown, action: Action): ToolResult {
  if (typeof item === 'string') return { outcome: 'passed', output: item }
  const { result, text, success } = fieldsOf(item)
  const error = stringOf(fieldsOf(item).error)
  const output = (
    optionalString(text) ?? (result === undefined ? JSON.stringify(item ?? '') : textsOf(blocksOf(result)).join('\n'))
  ).replace(EXIT_LINE, '')
  if (success !== false) return { outcome: 'passed', output }
  // Without an exit code, a command was aborted, timed out or could not be started.
  const cutShort = action.type === 'command' && error.startsWith('Command failed:')
  return { outcome: cutShort ? 'unknown' : 'failed', output: output || error }
}

/** The results of a call's actions. A call that was refused as a whole has one message for all of them. */
export function resultsOf({ content, is_error }: BlockOf<'tool_result'>, actions: Action[]): ToolResult[] {
  const value = typeof content === 'string' && /^[[{]/.test(content) ? (parseJson(content) ?? content) : content
  if (is_error) {
    const output = optionalString(fieldsOf(value).error) ?? textsOf(blocksOf(content)).join('\n')
    const byPerson = BY_PERSON.test(output.slice(0, 300))
    const neverRan = byPerson || NEVER_RAN.test(output.slice(0, 300))
    return actions.map((action) =>
      neverRan || action.type === 'command'
        ? { outcome: 'unknown', output, neverRan, ...(byPerson && { refused: true }) }
        : { outcome: 'failed', output },
    )
  }
  const items = Array.isArray(value) ? value : [value]
  if (actions.length === 1 && items.length > 1) {
    const parts = actions.flatMap((action) => items.map((item) => resultOf(item, action)))
    const outcome = parts.find((part) => part.outcome !== 'passed')?.outcome ?? 'passed'
    return [{ outcome, output: parts.map((part) => part.output).join('\n') }]
  }
  return actions.map((action, index) =>
    index < items.length ? resultOf(items[index], action) : { outcome: 'unknown', output: '' },
  )
}

export const wasAborted = ({ content }: BlockOf<'tool_result'>): boolean =>
  Array.isArray(content) &&
  content.some((item) => isObject(item) && item.error === 'Command failed: Command was aborted')
