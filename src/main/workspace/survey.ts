// Gathers what one repository says about a task's files.
import { posix } from 'node:path'
import type { LoggedCommit } from '../analysis/delivery'
import { isByShell, joinFiles } from '../analysis/edits'
import { type Content, inBatches, readDisk, readObjects } from './contents'
import { evidenceOf, isFound, matchOf } from './evidence'
import { type ClaimedFinding, claimedFinding, type Finding, unclaimedFinding, versionsToRead } from './findings'
import { findElsewhere, type Touch, touchesSince } from './history'
import { withHolders } from './holder'
import type { Claim } from './locate'
import { type Checkout, namesOf, readStatus, type Status, type StatusEntry } from './repository'
import { asReallyStored } from './stored'
import { isSince } from './verdict'

export interface Survey {
  checkout: Checkout
  status: Status
  findings: Finding[]
  /** Unclaimed paths beyond those among the findings. */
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
function withFolderFiles(claims: Claim[], status: Status, touches: Map<string, Touch[]>): Claim[] {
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
function isWork({ file, change, evidence }: Finding): boolean {
  if (!file || !evidence || !isByShell(file) || change.foundIn) return true
  const { shell, partial, type, unconfirmed } = evidence.last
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
  const evidence = disk.get(claim.path) ? null : evidenceOf(claim.file.edits)
  if (!evidence || evidence.last.type === 'delete') return claim
  const holdsEdit = ({ path }: StatusEntry): boolean => {
    const match = matchOf(evidence, disk.get(path) ?? null)
    const isTelling =
      posix.basename(path) === posix.basename(claim.path) || (match === 'exact' && evidence.added.length > 0)
    return isFound(match) && isTelling
  }
  const entry =
    newcomers.find(({ renamedFrom }) => renamedFrom === claim.path) ??
    newcomers.find((each) => each.kind === 'added' && holdsEdit(each))
  return entry ? { ...claim, path: entry.path, renamedFrom: claim.renamedFrom ?? claim.path } : claim
}

/** Says of each lost edit where it went. One that a stash or a branch has is missing here, unless the file is in use. */
async function traceLost(checkout: Checkout, findings: ClaimedFinding[]): Promise<Finding[]> {
  const lost = findings.filter(({ change }) => ['missing', 'altered'].includes(change.verdict) && !change.foundIn)
  const places = await findElsewhere(checkout, lost)
  return findings.map((finding) => {
    const foundIn = places.get(finding.path)
    const verdict = finding.sides ? finding.change.verdict : 'missing'
    return foundIn ? { ...finding, change: { ...finding.change, verdict, foundIn } } : finding
  })
}

/** `scope` is the folder whose unclaimed changes count, as a prefix. Null for none. */
export async function surveyCheckout(
  checkout: Checkout,
  all: Claim[],
  scope: string | null,
  { startedAt, commits }: { startedAt: number; commits: LoggedCommit[] },
): Promise<Survey> {
  const named = distinct(all)
  const paths = named.flatMap(namesOf)
  const [listing, touches] = await Promise.all([
    readStatus(checkout, scope && paths.every((path) => path.startsWith(scope)) ? scope : ''),
    touchesSince(checkout, paths, Math.min(...named.map(({ file }) => file.firstAt || startedAt))),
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
  const known = await asReallyStored(
    { checkout, status: listing, disk, touches, objects },
    claims.map(({ path }) => path),
  )
  const { status } = known
  const judged = claims.flatMap((claim, at) => claimedFinding(known, claim, claim !== logged[at]) ?? [])
  const claimed = (await traceLost(checkout, await withHolders(known, judged, commits))).filter(isWork)
  const [taken, vacated] = [new Set(claimed.map(({ path }) => path)), new Set(claimed.map((each) => each.renamedFrom))]
  const unclaimed = [...inScope.filter(({ path }) => edited.has(path)), ...listed].filter(
    ({ path, kind }) => status.entries.has(path) && !taken.has(path) && !(kind === 'deleted' && vacated.has(path)),
  )
  return {
    checkout,
    status,
    findings: [...claimed, ...unclaimed.map((entry) => unclaimedFinding(known, entry))],
    unlisted: others.slice(MOST_UNCLAIMED).map(({ path }) => path),
  }
}
