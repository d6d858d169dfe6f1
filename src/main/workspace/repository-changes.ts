// Reads one repository, and gives the change of each file that the task edited or git lists.
import { posix } from 'node:path'
import type { LoggedCommit } from '../analysis/delivery'
import { isByShell, joinFiles } from '../analysis/edits'
import { type Content, inBatches, readDisk, readObjects } from './contents'
import { expectedOf, isFound, matchOf } from './edit-match'
import { type ClaimedChange, claimedChange, type FileChange, unclaimedChange, versionsToRead } from './file-change'
import type { Claim } from './find-repository'
import { type FileCommit, fileCommitsSince, findElsewhere } from './history'
import { withHoldingCommits } from './holding-commit'
import { withHiddenState } from './lfs-and-sparse'
import { type Checkout, namesOf, readStatus, type Status, type StatusEntry } from './repository'
import { isSince } from './verdict'

export interface RepositoryChanges {
  checkout: Checkout
  status: Status
  fileChanges: FileChange[]
  /** Unclaimed paths beyond those among the changes. */
  unlisted: string[]
}

const MOST_UNCLAIMED = 200
const MOST_IN_FOLDER = 200
const LARGEST_UNCLAIMED = 512 * 1024

type Contents = Map<string, Content | null>

async function readFiles({ folder }: Checkout, files: { path: string }[], largest?: number): Promise<Contents> {
  return new Map(
    await inBatches(files, 16, async ({ path }) => [path, await readDisk(`${folder}/${path}`, largest)] as const),
  )
}

/** One claim for each file, though the log may reach it by several names. */
function distinct(claims: Claim[]): Claim[] {
  const byPath = new Map<string, Claim>()
  for (const claim of claims) {
    const known = byPath.get(claim.path)
    byPath.set(claim.path, known ? { ...known, file: joinFiles(known.file, claim.file) } : claim)
  }
  return [...byPath.values()]
}

/** A folder that the shell removed or moved stands for the files of it that git knows. */
function withFolderFiles(claims: Claim[], status: Status, touches: Map<string, FileCommit[]>): Claim[] {
  const claimed = new Set(claims.map(({ path }) => path))
  return claims.flatMap((claim) => {
    const { file, path: folder, renamedFrom } = claim
    const last = file.edits.at(-1)
    if (!last?.shell || (last.type !== 'delete' && !renamedFrom)) return claim
    const isDeletion = last.type === 'delete'
    const changed = [...status.entries.values()]
      .filter(({ kind }) => (kind === 'deleted') === isDeletion)
      .map(({ path }) => path)
    const committed = [...touches].flatMap(([path, all]) =>
      all.some(({ at, before, after }) => isSince(at, last.at) && /^0+$/.test(isDeletion ? after : before)) ? path : [],
    )
    const within = [...new Set([...changed, ...committed])].filter((path) => path.startsWith(`${folder}/`))
    if (within.length === 0) return claim
    return within
      .filter((path) => !claimed.has(path))
      .slice(0, MOST_IN_FOLDER)
      .map((path) => {
        const rest = path.slice(folder.length)
        return { file: { ...file, path: file.path + rest }, path, renamedFrom: renamedFrom && renamedFrom + rest }
      })
  })
}

/** A command line names much that is no work: logs, build output, a `sed` that matched nothing, a step never reached. */
function isWork({ file, change, expected }: FileChange): boolean {
  if (!file || !expected || !isByShell(file) || change.foundIn) return true
  const { shell, partial, type, unconfirmed } = expected.last
  if (change.ignored) return !partial && type !== 'delete' && change.verdict === 'present'
  return (
    change.verdict === 'present' ||
    change.verdict === 'committed' ||
    (shell === 'ran' && !unconfirmed && !partial && (type !== 'delete' || change.verdict === 'missing')) ||
    change.verdict === 'unverified'
  )
}

/** Follows a file that was moved by other means than an edit tool. */
function followMove(claim: Claim, newcomers: StatusEntry[], disk: Contents): Claim {
  const expected = disk.get(claim.path) ? null : expectedOf(claim.file.edits)
  if (!expected || expected.last.type === 'delete') return claim
  const holdsEdit = ({ path }: StatusEntry): boolean => {
    const match = matchOf(expected, disk.get(path) ?? null)
    const isTelling =
      posix.basename(path) === posix.basename(claim.path) || (match === 'exact' && expected.added.length > 0)
    return isFound(match) && isTelling
  }
  const entry =
    newcomers.find(({ renamedFrom }) => renamedFrom === claim.path) ??
    newcomers.find((each) => each.kind === 'added' && holdsEdit(each))
  return entry ? { ...claim, path: entry.path, renamedFrom: claim.renamedFrom ?? claim.path } : claim
}

/** Says of each lost edit where it went. One that a stash or a branch has is missing here, unless the file is in use. */
async function withWhereabouts(checkout: Checkout, fileChanges: ClaimedChange[]): Promise<FileChange[]> {
  const lost = fileChanges.filter(({ change }) => ['missing', 'altered'].includes(change.verdict) && !change.foundIn)
  const places = await findElsewhere(checkout, lost)
  return fileChanges.map((fileChange) => {
    const foundIn = places.get(fileChange.path)
    const verdict = fileChange.sides ? fileChange.change.verdict : 'missing'
    return foundIn ? { ...fileChange, change: { ...fileChange.change, verdict, foundIn } } : fileChange
  })
}

/** `scope` is the folder whose unclaimed changes count, as a prefix. Null for none. */
export async function repositoryChanges(
  checkout: Checkout,
  all: Claim[],
  scope: string | null,
  { startedAt, commits }: { startedAt: number; commits: LoggedCommit[] },
): Promise<RepositoryChanges> {
  const named = distinct(all)
  const paths = named.flatMap(namesOf)
  const [listing, touches] = await Promise.all([
    readStatus(checkout, scope && paths.every((path) => path.startsWith(scope)) ? scope : ''),
    fileCommitsSince(checkout, paths, Math.min(...named.map(({ file }) => file.firstAt || startedAt))),
  ])
  const logged = withFolderFiles(named, listing, touches)
  const edited = await readFiles(checkout, logged)
  const inScope = [...listing.entries.values()].filter(({ path }) => scope !== null && path.startsWith(scope))
  const others = inScope.filter(({ path }) => !edited.has(path))
  const listed = others.slice(0, MOST_UNCLAIMED)
  const disk = new Map([...edited, ...(await readFiles(checkout, listed, LARGEST_UNCLAIMED))])
  const claims = logged.map((claim) => followMove(claim, listed, disk))
  const objects = await readObjects(checkout, [
    ...[...claims, ...listed].flatMap(namesOf).map((path) => `HEAD:${path}`),
    ...claims.flatMap((claim) => versionsToRead(claim, touches)),
  ])
  const known = await withHiddenState(
    { checkout, status: listing, disk, touches, objects },
    claims.map(({ path }) => path),
  )
  const { status } = known
  const judged = claims.flatMap((claim, at) => claimedChange(known, claim, claim !== logged[at]) ?? [])
  const claimed = (await withWhereabouts(checkout, await withHoldingCommits(known, judged, commits))).filter(isWork)
  const [taken, vacated] = [new Set(claimed.map(({ path }) => path)), new Set(claimed.map((each) => each.renamedFrom))]
  const unclaimed = [...inScope.filter(({ path }) => edited.has(path)), ...listed].filter(
    ({ path, kind }) => status.entries.has(path) && !taken.has(path) && !(kind === 'deleted' && vacated.has(path)),
  )
  return {
    checkout,
    status,
    fileChanges: [...claimed, ...unclaimed.map((entry) => unclaimedChange(known, entry))],
    unlisted: others.slice(MOST_UNCLAIMED).map(({ path }) => path),
  }
}
