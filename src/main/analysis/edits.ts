// The part of `Work` that remembers enough of each file's latest edits to look for them in the tree.
import type { Source } from '../../shared/source'
import type { FileEdit } from '../events'
import { digestOfVisible } from '../hash'
import { clip } from './text'

/** When a call was made. `at` never runs backwards within a log, and is 0 until the log gives a time. */
export interface Moment {
  at: number
  order: number
}

export interface Hunk {
  before: string
  after: string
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
  source: Source
}

export interface EditedFile {
  path: string
  renamedFrom: string | null
  firstAt: number
  /** The latest ones, oldest first. Never empty. */
  edits: Edit[]
}

/** Files spread over buckets by path, so that an edit copies a small share of them. */
export type EditedFiles = EditedFile[][]

const BUCKETS = 32
const EDITS_PER_FILE = 12
const CHARACTERS_PER_FILE = 8000
const CHARACTERS_PER_SIDE = 3000

export const NO_FILES: EditedFiles = Array.from({ length: BUCKETS }, () => [])

export const byMoment = (one: Moment, other: Moment): number => one.at - other.at || one.order - other.order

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

export function confirmed({ type, at, order, hunks, size, partial, digest, source }: Edit): Edit {
  return { type, at, order, hunks, size, partial, digest, unconfirmed: false, source }
}

/** Drops the edits that a later one is known to have replaced, may have replaced unseen, or that no longer fit. */
function latest(edits: Edit[]): Edit[] {
  let from = edits.length
  for (let size = 0; from > 0 && edits.length - from < EDITS_PER_FILE && size < CHARACTERS_PER_FILE; ) {
    const edit = edits[--from]
    if (!edit || (!edit.unconfirmed && (edit.type !== 'patch' || edit.partial))) break
    size += edit.size
  }
  return from === 0 ? edits : edits.slice(from)
}

export function addFile(files: EditedFiles, file: EditedFile): EditedFiles {
  const known = findFile(files, file.path)
  if (!known) return replaceFile(files, file.path, file)
  return replaceFile(files, file.path, {
    path: file.path,
    renamedFrom: file.renamedFrom ?? known.renamedFrom,
    firstAt: Math.min(known.firstAt, file.firstAt),
    edits: latest([...known.edits, ...file.edits].sort(byMoment)),
  })
}

/** An edit on its way into the state. */
export interface PlacedEdit {
  path: string
  movedTo: string | null
  edit: Edit
}

export function addEdit(files: EditedFiles, { path, movedTo, edit }: PlacedEdit): EditedFiles {
  if (!movedTo || movedTo === path) return addFile(files, { path, renamedFrom: null, firstAt: edit.at, edits: [edit] })
  const old = findFile(files, path)
  const origin = old?.renamedFrom ?? path
  // A move that names no hunks changes no text.
  const move = { ...edit, partial: edit.partial && edit.hunks.length > 0 }
  return addFile(replaceFile(replaceFile(files, path, null), movedTo, null), {
    path: movedTo,
    renamedFrom: origin === movedTo ? null : origin,
    firstAt: old?.firstAt ?? edit.at,
    edits: latest([...(old?.edits ?? []), move]),
  })
}
