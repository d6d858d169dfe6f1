// Tool calls look much alike from one agent to the next, apart from the names of their arguments.
import type { Todo } from '../../../shared/task'
import { type Fields, objectsOf, optionalString, stringsOf } from '../../log-io/fields'
import type { Action, CompactionBody } from '../../model/events'

const DETAIL_LENGTH = 200

/** The same command in another folder is another check, so the folder becomes part of it. */
export function commandAction(command: unknown, folder: unknown, workspace: string | undefined): Action | undefined {
  if (typeof command !== 'string') return undefined
  const place = optionalString(folder)?.replace(/(?<=.)[\\/]$/, '')
  if (!place || place === '.' || place === workspace) return { type: 'command', command }
  const isInside = workspace && (place.startsWith(`${workspace}/`) || place.startsWith(`${workspace}\\`))
  const path = isInside ? place.slice(workspace.length + 1) : place
  const quoted = /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`
  return { type: 'command', command: `cd ${quoted} && ${command}` }
}

export function readAction(path: unknown, ...bounds: unknown[]): Action | undefined {
  if (typeof path !== 'string') return undefined
  const numbers = bounds.map((bound) => (typeof bound === 'number' ? bound : ''))
  return numbers.some((bound) => bound !== '')
    ? { type: 'read', path, range: numbers.join(':') }
    : { type: 'read', path }
}

export function writeAction(path: unknown, content: unknown): Action | undefined {
  if (typeof path !== 'string' || typeof content !== 'string') return undefined
  return { type: 'edit', edits: [{ type: 'write', path, content }] }
}

export function replaceAction(path: unknown, ...pairs: [before: unknown, after: unknown][]): Action | undefined {
  if (typeof path !== 'string') return undefined
  const hunks = pairs.flatMap(([before, after]) =>
    typeof before === 'string' && typeof after === 'string' ? { before, after } : [],
  )
  return { type: 'edit', edits: [{ type: 'patch', path, hunks }] }
}

/** The one tool that views, creates and edits, going by its `command`. */
export function editorAction({ command, path, ...args }: Fields): Action | undefined {
  if (command === 'view')
    return readAction(path, ...(Array.isArray(args.view_range) ? args.view_range.slice(0, 2) : []))
  if (command === 'create') return writeAction(path, args.file_text)
  return replaceAction(path, [args.old_str ?? '', args.new_str ?? ''])
}

/** Any other call is described by its first text argument. */
export function otherAction(args: Fields): Action {
  const text = optionalString(args.description) ?? Object.values(args).find((value) => typeof value === 'string') ?? ''
  return { type: 'other', detail: [...text.slice(0, DETAIL_LENGTH * 2)].slice(0, DETAIL_LENGTH).join('') }
}

/** Cancelled items are left out: they are neither open nor done. */
export function todosOf(list: unknown): Todo[] {
  return objectsOf(list).flatMap(({ content, description, status }) => {
    const text = optionalString(content) ?? optionalString(description)
    if (!text || status === 'cancelled') return []
    return { text, status: status === 'completed' || status === 'in_progress' ? status : 'pending' }
  })
}

export const questionsOf = (args: Fields): string =>
  stringsOf(objectsOf(args.questions).map(({ question }) => question)).join('\n')

/** The results of these calls were cleared from the context, or shortened to `held`. */
export const pruning = (pruned: string[], held: string[] = []): CompactionBody => ({
  kind: 'compaction',
  method: 'pruning',
  summary: null,
  retained: [],
  held,
  pruned,
})
