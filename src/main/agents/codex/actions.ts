import type { Todo } from '../../../shared/task'
import { type Fields, fieldsOf, objectsOf, stringOf, stringsOf } from '../../log-io/fields'
import type { Action } from '../../model/events'
import { onlyPrints, patchFolder, readsOf as printedFiles } from '../../shell'
import { editsOfPatch, pathIn } from '../common/patch'

const DETAIL_CHARS = 300
const SHELL_TOOLS = new Set(['exec_command', 'shell_command', 'shell', 'local_shell', 'container.exec'])
const SCRIPT_FLAG = /^(?:-l?c|-Command|\/c)$/i

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)

/** A command as a person would type it, from a string or from arguments that may wrap it in a shell. */
export function commandLine(command: unknown): string {
  if (typeof command === 'string') return command
  const words = stringsOf(command)
  const isWrapped = words.length <= 4 && words.length > 2 && SCRIPT_FLAG.test(words.at(-2) ?? '')
  const inShell = isWrapped && /(?:sh|powershell|cmd)(?:\.exe)?$/i.test(words[0] ?? '')
  if (inShell) return words.at(-1) ?? ''
  return words[0] === 'apply_patch' ? words.join(' ') : words.map(quoted).join(' ')
}

export const otherAction = (detail: string): Action => ({ type: 'other', detail: detail.slice(0, DETAIL_CHARS) })

function editAction(patch: string, folder: string): Action | null {
  const edits = editsOfPatch(patch, folder)
  return edits.length > 0 ? { type: 'edit', edits } : null
}

/** The command or edit that a tool call asks for. `input` is its arguments, or the text of a patch. */
export function workOf(tool: string, input: unknown): Action | null {
  const fields = fieldsOf(input)
  if (tool === 'apply_patch') return editAction(stringOf(input) || stringOf(fields.input), '')
  const command = SHELL_TOOLS.has(tool) ? commandLine(fields.cmd ?? fields.command) : ''
  if (!command) return null
  const patchedIn = patchFolder(command)
  const folder = stringOf(fields.workdir)
  const edit = patchedIn !== null && editAction(command, patchedIn ? pathIn(folder, patchedIn) : folder)
  if (edit) return edit
  // Older versions have no event that says which file a command printed.
  const reads = onlyPrints(command) ? printedFiles(command).map((path) => pathIn(folder, path)) : []
  if (reads.length > 0) return { type: 'command', command, reads }
  return folder ? { type: 'command', command, folder } : { type: 'command', command }
}

export const asksToEscalate = (input: Fields): boolean =>
  input.sandbox_permissions === 'require_escalated' || input.with_escalated_permissions === true

export function planOf({ plan }: Fields): Todo[] | null {
  const steps = objectsOf(plan)
  if (!Array.isArray(plan) || steps.length < plan.length || steps.some(({ step }) => typeof step !== 'string'))
    return null
  return steps.map(({ step, status }) => ({
    text: stringOf(step),
    status: status === 'completed' || status === 'in_progress' ? status : 'pending',
  }))
}

export function folderOf(cwd: string): string {
  if (!cwd.startsWith('file://')) return cwd
  try {
    return decodeURIComponent(cwd.slice('file://'.length)).replace(/^\/(?=[A-Za-z]:)/, '')
  } catch {
    return ''
  }
}

/** The files that a finished command printed, if Codex says that this is all it did. */
export function readsOf({ parsed_cmd: parsed, cwd }: Fields): string[] | undefined {
  const parts = objectsOf(parsed)
  if (parts.length === 0 || !parts.every(({ type, path }) => type === 'read' && stringOf(path))) return undefined
  return parts.map(({ path }) => pathIn(folderOf(stringOf(cwd)), stringOf(path)))
}
