// Which commit holds a committed edit. Contents decide, since a rebase or a wrong clock makes times mislead.
import type { LoggedCommit } from '../analysis/delivery'
import { type Content, readObjects } from './contents'
import { type Expected, matchOf } from './edit-match'
import { byId, type ClaimedChange, type RepositoryState, withCommit } from './file-change'
import type { FileCommit } from './history'
import { isSince } from './verdict'

const MOST_VERSIONS = 60

export const isLogged = (commit: Pick<FileCommit, 'commit' | 'subject'>, { hash, subject }: LoggedCommit): boolean =>
  (hash !== null && commit.commit.startsWith(hash)) || (subject !== '' && subject === commit.subject)

function strength(expected: Expected, content: Content | null): number {
  const match = matchOf(expected, content)
  return match === 'exact' ? 2 : match === 'holds' ? 1 : 0
}

/** The newest commit whose own change brought the edit in, whole if any did. A merge only passes on its parent's. */
function introducedBy(
  { objects }: RepositoryState,
  { expected }: ClaimedChange,
  touches: FileCommit[],
  least: number,
): FileCommit | undefined {
  const isRead = (id: string): boolean => byId(objects, id)?.text !== null
  const introducing = touches.filter(({ before, after }) => {
    if (!isRead(after) || !isRead(before)) return false
    return strength(expected, byId(objects, after)) >= least && strength(expected, byId(objects, before)) < least
  })
  return introducing.findLast(({ isMerge }) => !isMerge) ?? introducing.at(-1)
}

/** Where the log does not say what changed: the next commit that the session made, or else that was written next. */
function nextCommit(
  { expected }: ClaimedChange,
  touches: FileCommit[],
  logged: LoggedCommit[],
): FileCommit | undefined {
  const later = touches.filter(({ at }) => isSince(at, expected.last.at))
  const own = logged.filter(({ at }) => at >= expected.last.at)
  const written = later.filter(({ writtenAt }) => isSince(writtenAt, expected.last.at))
  return (
    later.find((touch) => own.some((commit) => isLogged(touch, commit))) ??
    written.sort((one, other) => one.writtenAt - other.writtenAt)[0] ??
    later[0]
  )
}

/** Gives each committed change its commit. More versions are read only where the first few do not settle it. */
export async function withHoldingCommits(
  known: RepositoryState,
  fileChanges: ClaimedChange[],
  logged: LoggedCommit[],
): Promise<ClaimedChange[]> {
  const touchesOf = ({ path, expected }: ClaimedChange): FileCommit[] => {
    const all = known.touches.get(path) ?? []
    const next = all.findIndex(({ at }) => isSince(at, expected.last.at))
    const from = Math.max(0, (next < 0 ? all.length : next) - MOST_VERSIONS / 4)
    return all.slice(from, from + MOST_VERSIONS)
  }
  const committed = fileChanges.filter(({ change }) => change.verdict === 'committed')
  const open = committed.filter(
    (fileChange) => introducedBy(known, fileChange, touchesOf(fileChange), 2)?.isMerge !== false,
  )
  const ids = open.flatMap(touchesOf).flatMap(({ before, after }) => [before, after])
  const more = await readObjects(
    known.checkout,
    ids.filter((id) => !known.objects.has(id)),
  )
  const all = { ...known, objects: new Map([...known.objects, ...more]) }
  return fileChanges.map((fileChange) => {
    if (fileChange.change.verdict !== 'committed') return fileChange
    const touches = touchesOf(fileChange)
    const touch =
      introducedBy(all, fileChange, touches, 2) ??
      introducedBy(all, fileChange, touches, 1) ??
      nextCommit(fileChange, touches, logged)
    return withCommit(all, fileChange, touch)
  })
}
