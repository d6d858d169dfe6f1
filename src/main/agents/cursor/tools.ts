// One tool has several names, and its arguments too, by the version and by the store that holds the call.
import { type Fields, fieldsOf, objectsOf, stringOf, stringsOf } from '../../log-io/fields'
import type { Action } from '../../model/events'
import { commandAction, otherAction, readAction, replaceAction, writeAction } from '../common/actions'
import { editsOfPatch } from '../common/patch'

const MOST_TODOS = 200

export const isShell = (tool: unknown): boolean =>
  tool === 'Shell' || tool === 'run_terminal_cmd' || tool === 'run_terminal_command_v2'

export const fileOf = (args: Fields): string | undefined =>
  stringsOf([args.path, args.file_path, args.target_file, args.relativeWorkspacePath, args.targetFile]).find(Boolean)

function patchAction(patch: string, path: string | undefined): Action | undefined {
  const edits = editsOfPatch(patch)
  return edits.length > 0 ? { type: 'edit', edits } : replaceAction(path)
}

function knownAction(tool: string, input: unknown, workspace: string | undefined): Action | undefined {
  const args = fieldsOf(input)
  const path = fileOf(args)
  if (isShell(tool)) return commandAction(args.command, args.working_directory ?? args.cwd, workspace)
  switch (tool) {
    case 'Read':
    case 'ReadFile':
    case 'read_file':
    case 'read_file_v2':
      return readAction(path, args.offset, args.limit)
    case 'Write':
    case 'write':
      return writeAction(path, args.contents) ?? replaceAction(path)
    case 'StrReplace':
    case 'search_replace':
      return replaceAction(path, [args.old_string, args.new_string])
    case 'edit_file':
    case 'edit_file_v2':
    case 'MultiEdit':
    case 'reapply':
      return replaceAction(path)
    case 'ApplyPatch':
    case 'apply_patch':
      return patchAction(stringOf(input) || stringOf(args.patch), path)
    case 'Delete':
    case 'delete_file':
      return path ? { type: 'edit', edits: [{ type: 'delete', path }] } : undefined
    default:
      return undefined
  }
}

export const actionOf = (tool: string, input: unknown, workspace: string | undefined): Action =>
  knownAction(tool, input, workspace) ?? otherAction(fieldsOf(input))

export interface TodoItem {
  id: string
  content: string
  status: string
}

/** The list after a call that replaces it or, with `merge`, changes items by their id. Null while it is unknown. */
export function todosAfter(known: TodoItem[] | null, { todos, merge }: Fields): TodoItem[] | null {
  if (!Array.isArray(todos)) return known
  if (merge === true && !known) return null
  const items = new Map((merge === true ? known : [])?.map((item) => [item.id, item]))
  for (const todo of objectsOf(todos)) {
    const id = stringOf(todo.id) || stringOf(todo.content)
    const before = items.get(id)
    const content = stringOf(todo.content) || (before?.content ?? '')
    items.set(id, { id, content, status: stringOf(todo.status) || (before?.status ?? '') })
  }
  return [...items.values()].slice(-MOST_TODOS)
}
