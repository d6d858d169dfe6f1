import { posix, win32 } from 'node:path'
import { type Fields, fieldsOf, stringOf } from '../../log-io/fields'
import type { FileEdit } from '../../model/events'
import { hunksOf, readPatch } from '../../shell/patch'

/** Joins by the rules of the system that wrote the log, which may not be this one. */
export function pathIn(folder: string, path: string): string {
  if (!folder || win32.isAbsolute(path)) return path
  return /^[A-Za-z]:|^\\\\/.test(folder) ? win32.join(folder, path) : posix.join(folder, path)
}

/** The edits that an `apply_patch` text asks for. Its paths are relative to `folder`, or else to the workspace. */
export const editsOfPatch = (patch: string, folder = ''): FileEdit[] => readPatch(patch, (path) => pathIn(folder, path))

/** The edits that a completion event reports, by absolute path. */
export function editsOfChanges(changes: Fields): FileEdit[] {
  return Object.entries(changes).map(([path, value]): FileEdit => {
    const change = fieldsOf(value)
    if (change.type === 'delete') return { type: 'delete', path }
    if (change.type === 'add') return { type: 'write', path, content: stringOf(change.content) }
    const diff = stringOf(change.unified_diff)
    const lines = diff
      .slice(Math.max(0, diff.indexOf('@@')))
      .replace(/\n$/, '')
      .split('\n')
    return { type: 'patch', path, hunks: diff ? hunksOf(lines) : [], movedTo: stringOf(change.move_path) || undefined }
  })
}
