// One file's change, from what was read of its repository. Pure.
import { ProblemError } from '../../shared/problem'
import type { Change } from '../../shared/work'
import type { EditedFile } from '../analysis/edits'
import type { Content } from './contents'
import type { Expected } from './edit-match'
import type { Claim } from './find-repository'
import type { FileCommit } from './history'
import type { Checkout, Status, StatusEntry } from './repository'
import { type FileState, isSince, judge } from './verdict'

/** A change, with what it takes to measure and show it. */
export interface FileChange {
  change: Omit<Change, 'path' | 'renamedFrom' | 'added' | 'removed' | 'symbols'>
  checkout: Checkout
  /** Relative to the repository's root. */
  path: string
  renamedFrom: string | null
  /** Null when unclaimed. */
  file: EditedFile | null
  /** The file has another name than the log gives it. */
  moved: boolean
  /** The two sides of the change. Null where git no longer has it. */
  sides: { before: Content | null; after: Content | null; from: 'working-tree' | 'commit' } | null
  /** Git has no record of the file, so `git diff` does not show it. */
  untracked: boolean
  /** The commit that holds the edit, or held it before it was altered. */
  commit?: FileCommit | undefined
  /** For an edited file: what was looked for, and in what. */
  expected?: Expected
  disk?: Content | null
}

export type ClaimedChange = FileChange & { expected: Expected }

/** What has been read of one repository. */
export interface RepositoryState {
  checkout: Checkout
  status: Status
  disk: Map<string, Content | null>
  touches: Map<string, FileCommit[]>
  objects: Map<string, Content>
  /** Changed, though git was told not to look. */
  overlooked?: Set<string>
  /** Under a content filter other than that of Git LFS. */
  filtered?: Set<string>
}

const VERSIONS_TRIED = 3
const FILTERED = new ProblemError(
  'unreadable',
  null,
  'git keeps this file through a filter, which Carryover does not run',
).problem

/** The first commit since the agent began on a file, the first few since its last edit, and the newest. */
function touchesToRead({ file, path }: Claim, all: RepositoryState['touches']): FileCommit[] {
  const touches = (all.get(path) ?? []).filter(({ at }) => isSince(at, file.firstAt))
  const lastAt = file.edits.findLast((edit) => !edit.unconfirmed)?.at ?? file.firstAt
  const first = touches.findIndex(({ at }) => isSince(at, lastAt))
  return touches.filter(
    (_touch, at) => at === 0 || at === touches.length - 1 || (at >= first && at < first + VERSIONS_TRIED),
  )
}

/** The first commit to a file holds what it was before. For a moved one, that is under its old name. */
const firstTouch = (claim: Claim, all: RepositoryState['touches']): FileCommit | undefined =>
  touchesToRead({ ...claim, path: claim.renamedFrom ?? claim.path }, all)[0] ?? touchesToRead(claim, all)[0]

/** The ids of the past versions that judging a claim takes. */
export const versionsToRead = (claim: Claim, all: RepositoryState['touches']): string[] =>
  [...touchesToRead(claim, all), firstTouch(claim, all) ?? []].flat().flatMap(({ before, after }) => [before, after])

const inHead = ({ objects }: RepositoryState, path: string | null): Content | null =>
  objects.get(`HEAD:${path}`) ?? null

/** An id of zeros stands for no file. Any other that git lacks is one that a partial clone has not fetched. */
export const byId = (objects: RepositoryState['objects'], id: string): Content | null =>
  /^0+$/.test(id) ? null : (objects.get(id) ?? { text: null })

function stateOf(known: RepositoryState, claim: Claim): FileState {
  const { path } = claim
  const [touches, first] = [touchesToRead(claim, known.touches), firstTouch(claim, known.touches)]
  const [disk, head] = [known.disk.get(path) ?? null, inHead(known, path)]
  return {
    disk,
    head,
    dirty: known.status.entries.has(path) || !!known.overlooked?.has(path) || (disk !== null && head === null),
    filtered: !!known.filtered?.has(path),
    base: first && byId(known.objects, first.before),
    versions: touches.map(({ commit, at, after }) => ({ commit, at, content: byId(known.objects, after) })),
  }
}

function kindOf(
  { file, renamedFrom }: Pick<FileChange, 'file' | 'renamedFrom'>,
  sides: FileChange['sides'],
  head: Content | null,
): Change['kind'] {
  if (sides ? !sides.after : file?.edits.at(-1)?.type === 'delete') return 'deleted'
  if (renamedFrom && (!sides || sides.before)) return 'renamed'
  return (sides ? sides.before : head) ? 'modified' : 'added'
}

/** A commit's own change to the file, so that nothing that came from upstream is counted. A merge has none to show. */
function sidesIn(
  { touches, objects }: RepositoryState,
  touch: FileCommit,
  renamedFrom: string | null,
): FileChange['sides'] {
  if (touch.isMerge) return null
  const origin = touches.get(renamedFrom ?? '')?.find(({ commit }) => commit === touch.commit)
  const before = byId(objects, touch.before) ?? (origin ? byId(objects, origin.before) : null)
  return { before, after: byId(objects, touch.after), from: 'commit' }
}

const placeOf = (touch: FileCommit | undefined): Change['foundIn'] =>
  touch ? { type: 'commit', name: touch.commit.slice(0, 7), at: new Date(touch.at).toISOString() } : null

export function withCommit(
  known: RepositoryState,
  fileChange: ClaimedChange,
  commit: FileCommit | undefined,
): ClaimedChange {
  const sides = commit ? sidesIn(known, commit, fileChange.renamedFrom) : null
  const kind = kindOf(fileChange, sides, inHead(known, fileChange.path))
  const renamedFrom = kind === 'renamed' ? fileChange.renamedFrom : null
  return { ...fileChange, commit, sides, renamedFrom, change: { ...fileChange.change, kind, foundIn: placeOf(commit) } }
}

/** A committed one has yet to be given its commit. */
export function claimedChange(known: RepositoryState, claim: Claim, moved: boolean): ClaimedChange | null {
  const state = stateOf(known, claim)
  const judgement = judge(claim.file, state)
  if (!judgement?.verdict) return null
  const { verdict, version, expected } = judgement
  const { file, path } = claim
  const entry = known.status.entries.get(path)
  const origin = inHead(known, claim.renamedFrom)
  const commit =
    verdict === 'present' ? undefined : known.touches.get(path)?.find((touch) => touch.commit === version?.commit)
  const inTree = verdict !== 'missing' && verdict !== 'committed' && (state.dirty || verdict === 'present')
  const inCommit = commit && verdict !== 'missing' ? sidesIn(known, commit, claim.renamedFrom) : null
  const sides = inTree ? { before: state.head ?? origin, after: state.disk, from: 'working-tree' as const } : inCommit
  const kind = kindOf(claim, sides, state.head)
  const ignored = state.dirty && !entry && state.head === null
  const last = file.edits.at(-1) ?? expected.last
  const change: FileChange['change'] = {
    verdict,
    kind,
    ignored,
    foundIn: placeOf(commit),
    editUnconfirmed: last.unconfirmed,
    problem: verdict === 'unverified' ? (state.disk?.problem ?? FILTERED) : null,
    source: last.source,
  }
  const renamedFrom = kind === 'renamed' || verdict === 'committed' ? claim.renamedFrom : null
  const untracked = ignored || (entry?.untracked ?? false)
  return {
    change,
    checkout: known.checkout,
    path,
    renamedFrom,
    file,
    moved,
    sides,
    untracked,
    commit,
    expected,
    disk: state.disk,
  }
}

export function unclaimedChange(
  known: RepositoryState,
  { path, kind, renamedFrom, untracked }: StatusEntry,
): FileChange {
  return {
    change: {
      verdict: 'unclaimed',
      kind,
      ignored: false,
      foundIn: null,
      editUnconfirmed: false,
      problem: null,
      source: null,
    },
    checkout: known.checkout,
    path,
    renamedFrom,
    file: null,
    moved: false,
    sides: { before: inHead(known, renamedFrom ?? path), after: known.disk.get(path) ?? null, from: 'working-tree' },
    untracked,
  }
}
