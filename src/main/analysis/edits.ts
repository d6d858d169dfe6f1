// The part of `Work` that remembers enough of each file's latest edits to look for them in the tree.
import type { Source } from '../../shared/source'
import type { FileEdit } from '../model/events'
import { digestOfVisible } from '../model/hash'
import { type EditSample, type Hunk, withSamplesOf } from './edit-samples'
import { isAbsolute } from './paths'
import { clip } from './text'

/** When a call was made. `at` never runs backwards within a log, and is 0 until the log gives a time. */
export interface Moment {
  at: number
  order: number
}

export interface Edit extends Moment {
  type: FileEdit['type']
  /** A write is one hunk with nothing before. */
  hunks: Hunk[]
  /** The characters in them. */
  size: number
  /** The hunks hold only part of what changed. */
  partial: boolean
  /** For a write, its content by `digestOfVisible`. */
  digest?: number
  unconfirmed: boolean
  /** Read from a command line, which may have failed before or after it got that far. */
  shell?: 'ran' | 'failed'
  source: Source
}

export interface EditedFile {
  path: string
  renamedFrom: string | null
  firstAt: number
  /** The latest ones, oldest first. Never empty. */
  edits: Edit[]
  /** What is left of the edits before those. */
  earlier?: EditSample[] | undefined
}

/** Files spread over buckets by path, so that an edit copies a small share of them. */
export type EditedFiles = EditedFile[][]

const BUCKETS = 32
const EDITS_PER_FILE = 12
const CHARACTERS_PER_FILE = 8000
const CHARACTERS_PER_SIDE = 3000

export const NO_FILES: EditedFiles = Array.from({ length: BUCKETS }, () => [])

export const byMoment = (one: Moment, other: Moment): number => one.at - other.at || one.order - other.order

export const inOrder = (files: EditedFiles): EditedFile[] =>
  files.flat().sort((one, other) => one.firstAt - other.firstAt || (one.path < other.path ? -1 : 1))

export const isByShell = ({ edits, earlier }: EditedFile): boolean =>
  !earlier?.length && edits.every(({ shell }) => shell)

const bucketOf = (path: string): number => (digestOfVisible(path) >>> 8) % BUCKETS

const findFile = (files: EditedFiles, path: string): EditedFile | undefined =>
  files[bucketOf(path)]?.find((file) => file.path === path)

function replaceFile(files: EditedFiles, path: string, file: EditedFile | null): EditedFiles {
  const at = bucketOf(path)
  const others = (files[at] ?? []).filter((each) => each.path !== path)
  if (file) others.push(file)
  return files.with(at, others)
}

function firstLines(text: string, from: number): string {
  const end = from + CHARACTERS_PER_SIDE
  const lineEnd = end >= text.length ? text.length : text.lastIndexOf('\n', end)
  return clip(text.slice(from, Math.max(from, lineEnd)), CHARACTERS_PER_SIDE)
}

/** Keeps the lines from just before the first difference on. */
function shorten({ before, after }: Hunk): Hunk {
  let same = 0
  while (same < before.length && before.charCodeAt(same) === after.charCodeAt(same)) same++
  const from = before.lastIndexOf('\n', before.lastIndexOf('\n', same - 1) - 1) + 1
  const start = from > same ? 0 : from
  return { before: firstLines(before, start), after: firstLines(after, start) }
}

export function toEdit(edit: FileEdit, { at, order, source }: Moment & { source: Source }): Edit {
  const whole = edit.type === 'write' ? [{ before: '', after: edit.content }] : edit.type === 'patch' ? edit.hunks : []
  const hunks: Hunk[] = []
  let size = 0
  let partial = edit.type === 'patch' && whole.length === 0
  for (const { before, after } of whole) {
    const long = Math.max(before.length, after.length) > CHARACTERS_PER_SIDE
    const full = size > CHARACTERS_PER_FILE
    partial ||= long || full
    if (full) break
    const hunk = long ? shorten({ before, after }) : { before, after }
    hunks.push(hunk)
    size += hunk.before.length + hunk.after.length
  }
  const digest = edit.type === 'write' ? digestOfVisible(edit.content) : undefined
  return { type: edit.type, at, order, hunks, size, partial, digest, unconfirmed: true, source }
}

/** Drops the edits that a later one is known to have replaced, may have replaced unseen, or that no longer fit. */
function latest(edits: Edit[], earlier: EditSample[] | undefined): Pick<EditedFile, 'edits' | 'earlier'> {
  let from = edits.length
  for (let size = 0; from > 0 && edits.length - from < EDITS_PER_FILE && size < CHARACTERS_PER_FILE; ) {
    const edit = edits[--from]
    if (!edit) break
    const isCertain = !edit.unconfirmed && !edit.shell
    if (isCertain && edit.type !== 'patch') return { edits: edits.slice(from), earlier: undefined }
    if (isCertain && edit.partial) break
    size += edit.size
  }
  return from === 0
    ? { edits, earlier }
    : { edits: edits.slice(from), earlier: edits.slice(0, from).reduce(withSamplesOf, earlier ?? []) }
}

/** Two accounts of one file. Edits that the other's forgotten ones may have replaced are left out. */
export function joinFiles(known: EditedFile, file: EditedFile): EditedFile {
  const [older, newer] = [known, file].sort((one, other) => one.firstAt - other.firstAt) as [EditedFile, EditedFile]
  const starts = [known, file].flatMap(({ earlier, edits }) => (earlier ? edits.slice(0, 1) : []))
  const all = [...known.edits, ...file.edits].sort(byMoment)
  const edits = starts.length > 0 ? all.filter((edit) => starts.every((start) => byMoment(edit, start) >= 0)) : all
  return {
    path: known.path,
    renamedFrom: file.renamedFrom ?? known.renamedFrom,
    firstAt: older.firstAt,
    ...latest(edits, edits.length === all.length && !newer.earlier ? older.earlier : starts[0] && []),
  }
}

export function addFile(files: EditedFiles, file: EditedFile): EditedFiles {
  const known = findFile(files, file.path)
  return replaceFile(files, file.path, known ? joinFiles(known, file) : file)
}

/** An edit on its way into the state. */
export interface PlacedEdit {
  path: string
  movedTo: string | null
  edit: Edit
}

function addToFile(files: EditedFiles, { path, movedTo, edit }: PlacedEdit): EditedFiles {
  if (!movedTo || movedTo === path) return addFile(files, { path, renamedFrom: null, firstAt: edit.at, edits: [edit] })
  const old = findFile(files, path)
  const origin = old?.renamedFrom ?? path
  // A move that names no hunks changes no text.
  const move = { ...edit, partial: edit.partial && edit.hunks.length > 0 }
  return addFile(replaceFile(replaceFile(files, path, null), movedTo, null), {
    path: movedTo,
    renamedFrom: origin === movedTo ? null : origin,
    firstAt: old?.firstAt ?? edit.at,
    ...latest([...(old?.edits ?? []), move], old?.earlier),
  })
}

/** A path in a command line may be a folder, or a temporary file that takes the place of another. */
export function addEdit(files: EditedFiles, placed: PlacedEdit): EditedFiles {
  const { path, movedTo, edit } = placed
  if (!edit.shell || (edit.type !== 'delete' && !movedTo)) return addToFile(files, placed)
  const known = findFile(files, path)
  if (movedTo && (known ? isByShell(known) : isAbsolute(path))) {
    const rest = known ? addToFile(files, { path, movedTo: null, edit: { ...edit, type: 'delete' } }) : files
    return addToFile(rest, { path: movedTo, movedTo: null, edit })
  }
  const within = files.flat().filter((file) => file.path.startsWith(`${path}/`))
  const rest = within.reduce(
    (all, file) =>
      addToFile(all, { path: file.path, movedTo: movedTo && movedTo + file.path.slice(path.length), edit }),
    files,
  )
  // What is removed from another project is no part of this one's changes.
  return !known && !movedTo && isAbsolute(path) ? rest : addToFile(rest, placed)
}

/** The same files under other paths. */
export const movedFiles = (files: EditedFiles, place: (path: string) => string): EditedFiles =>
  files
    .flat()
    .map((file) => ({ ...file, path: place(file.path), renamedFrom: file.renamedFrom && place(file.renamedFrom) }))
    .reduce(addFile, NO_FILES)
