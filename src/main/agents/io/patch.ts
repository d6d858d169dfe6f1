import { posix, win32 } from 'node:path'
import type { FileEdit } from '../../events'
import { type Fields, fieldsOf, stringOf } from './loose'

type Hunk = Extract<FileEdit, { type: 'patch' }>['hunks'][number]

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/
const MOVE = '*** Move to: '
/** Names that are neither empty nor dots, which joining would leave as they are. */
const TIDY_PATH = /^(?:\/[^/.\\][^/]*){2,}$/

/** Joins by the rules of the system that wrote the log, which may not be this one. */
export function pathIn(folder: string, path: string): string {
  if (!folder || win32.isAbsolute(path)) return path
  const joined = `${folder}/${path}`
  if (TIDY_PATH.test(joined)) return joined
  return /^[A-Za-z]:|^\\\\/.test(folder) ? win32.join(folder, path) : posix.join(folder, path)
}

/** Both Codex's own patches and unified diffs part their hunks with `@@` lines. */
function hunksOf(lines: string[]): Hunk[] {
  const hunks: Hunk[] = []
  let before: string[] = []
  let after: string[] = []
  for (const line of [...lines, '@@']) {
    const mark = line.charAt(0) || ' '
    if (mark === ' ' || mark === '-') before.push(line.slice(1))
    if (mark === ' ' || mark === '+') after.push(line.slice(1))
    if (mark !== '@' || before.length + after.length === 0) continue
    hunks.push({ before: before.join('\n'), after: after.join('\n') })
    before = []
    after = []
  }
  return hunks
}

function editOf(verb: string, path: string, lines: string[], folder: string): FileEdit {
  if (verb === 'Delete') return { type: 'delete', path }
  if (verb === 'Add') {
    const added = lines.filter((line) => line.startsWith('+'))
    return { type: 'write', path, content: added.map((line) => `${line.slice(1)}\n`).join('') }
  }
  const movedTo = lines[0]?.startsWith(MOVE) ? pathIn(folder, lines[0].slice(MOVE.length).trim()) : undefined
  return { type: 'patch', path, hunks: hunksOf(lines), movedTo }
}

/** The edits that an `apply_patch` text asks for. Its paths are relative to `folder`, or else to the workspace. */
export function editsOfPatch(patch: string, folder = ''): FileEdit[] {
  const files: { verb: string; path: string; lines: string[] }[] = []
  for (const line of patch.split(patch.includes('\r') ? /\r?\n/ : '\n')) {
    if (line.startsWith('*** End Patch')) break
    const header = line.startsWith('***') ? FILE_HEADER.exec(line) : null
    if (header) files.push({ verb: header[1] ?? '', path: pathIn(folder, header[2]?.trim() ?? ''), lines: [] })
    else files.at(-1)?.lines.push(line)
  }
  return files.map(({ verb, path, lines }) => editOf(verb, path, lines, folder))
}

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
