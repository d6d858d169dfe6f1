// Which commit holds a committed edit. Contents decide, since a rebase or a wrong clock makes times mislead.
import type { LoggedCommit } from '../analysis/delivery'
import { type Content, readObjects } from './contents'
import { type Evidence, matchOf } from './evidence'
import { byId, type ClaimedFinding, type Known, withCommit } from './findings'
import type { Touch } from './history'
import { isSince } from './verdict'

const MOST_VERSIONS = 60

export const isLogged = (commit: Pick<Touch, 'commit' | 'subject'>, { hash, subject }: LoggedCommit): boolean =>
  (hash !== null && commit.commit.startsWith(hash)) || (subject !== '' && subject === commit.subject)

function strength(evidence: Evidence, content: Content | null): number {
  const match = matchOf(evidence, content)
  return match === 'exact' ? 2 : match === 'holds' ? 1 : 0
}

/** The newest commit whose own change brought the edit in, whole if any did. A merge only passes on its parent's. */
function bringer({ objects }: Known, { evidence }: ClaimedFinding, touches: Touch[], least: number): Touch | undefined {
  const isRead = (id: string): boolean => byId(objects, id)?.text !== null
  const bringers = touches.filter(({ before, after }) => {
    if (!isRead(after) || !isRead(before)) return false
    return strength(evidence, byId(objects, after)) >= least && strength(evidence, byId(objects, before)) < least
  })
  return bringers.findLast(({ isMerge }) => !isMerge) ?? bringers.at(-1)
}

/** Where the log does not say what changed: the next commit that the session made, or else that was written next. */
function nextCommit({ evidence }: ClaimedFinding, touches: Touch[], logged: LoggedCommit[]): Touch | undefined {
  const later = touches.filter(({ at }) => isSince(at, evidence.last.at))
  const own = logged.filter(({ at }) => at >= evidence.last.at)
  const written = later.filter(({ writtenAt }) => isSince(writtenAt, evidence.last.at))
  return (
    later.find((touch) => own.some((commit) => isLogged(touch, commit))) ??
    written.sort((one, other) => one.writtenAt - other.writtenAt)[0] ??
    later[0]
  )
}

/** Gives each committed finding its commit. More versions are read only where the first few do not settle it. */
export async function withHolders(
  known: Known,
  findings: ClaimedFinding[],
  logged: LoggedCommit[],
): Promise<ClaimedFinding[]> {
  const touchesOf = ({ path, evidence }: ClaimedFinding): Touch[] => {
    const all = known.touches.get(path) ?? []
    const next = all.findIndex(({ at }) => isSince(at, evidence.last.at))
    const from = Math.max(0, (next < 0 ? all.length : next) - MOST_VERSIONS / 4)
    return all.slice(from, from + MOST_VERSIONS)
  }
  const committed = findings.filter(({ change }) => change.verdict === 'committed')
  const open = committed.filter((finding) => bringer(known, finding, touchesOf(finding), 2)?.isMerge !== false)
  const ids = open.flatMap(touchesOf).flatMap(({ before, after }) => [before, after])
  const more = await readObjects(
    known.checkout,
    ids.filter((id) => !known.objects.has(id)),
  )
  const all = { ...known, objects: new Map([...known.objects, ...more]) }
  return findings.map((finding) => {
    if (finding.change.verdict !== 'committed') return finding
    const touches = touchesOf(finding)
    const touch =
      bringer(all, finding, touches, 2) ?? bringer(all, finding, touches, 1) ?? nextCommit(finding, touches, logged)
    return withCommit(all, finding, touch)
  })
}
