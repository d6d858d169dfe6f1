// The two kinds of patch that a command can hold.
import type { FileEdit } from '../model/events'

type Place = (path: string) => string
type Hunk = Extract<FileEdit, { type: 'patch' }>['hunks'][number]

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/
const MOVE = '*** Move to: '

/** Both `apply_patch` texts and unified diffs part their hunks with `@@` lines. */
export function hunksOf(lines: string[]): Hunk[] {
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

function editOf(verb: string, path: string, lines: string[], place: Place): FileEdit {
  if (verb === 'Delete') return { type: 'delete', path }
  if (verb === 'Add') {
    const added = lines.filter((line) => line.startsWith('+'))
    return { type: 'write', path, content: added.map((line) => `${line.slice(1)}\n`).join('') }
  }
  const movedTo = lines[0]?.startsWith(MOVE) ? place(lines[0].slice(MOVE.length).trim()) : undefined
  return { type: 'patch', path, hunks: hunksOf(lines), movedTo }
}

/** The edits that an `apply_patch` text asks for. */
export function readPatch(patch: string, place: Place): FileEdit[] {
  const files: { verb: string; path: string; lines: string[] }[] = []
  for (const line of patch.split(patch.includes('\r') ? /\r?\n/ : '\n')) {
    if (line.startsWith('*** End Patch')) break
    const header = line.startsWith('***') ? FILE_HEADER.exec(line) : null
    if (header) files.push({ verb: header[1] ?? '', path: place(header[2]?.trim() ?? ''), lines: [] })
    else files.at(-1)?.lines.push(line)
  }
  return files.map(({ verb, path, lines }) => editOf(verb, path, lines, place))
}

/** The edits in a unified diff whose paths begin with `strip` folders, such as `a/` and `b/`. */
export function readDiff(diff: string, strip: number, place: Place): FileEdit[] {
  const pathIn = (header = ''): string | null => {
    const [name = ''] = header.slice(4).split('\t', 1)
    return name === '/dev/null' ? null : place(name.split('/').slice(strip).join('/'))
  }
  const parts = diff.replaceAll('\r\n', '\n').split(/^(?=--- .*\n\+\+\+ )/m)
  return parts.flatMap((part): FileEdit[] => {
    if (!part.startsWith('--- ')) return []
    const [oldHeader, newHeader, ...lines] = part.replace(/\n(?:diff .*)?$/s, '').split('\n')
    const [from, to] = [pathIn(oldHeader), pathIn(newHeader)]
    if (from === null) return to === null ? [] : [editOf('Add', to, lines, place)]
    return [to === null ? { type: 'delete', path: from } : { type: 'patch', path: to, hunks: hunksOf(lines) }]
  })
}
