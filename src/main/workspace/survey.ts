// Gathers what one repository says about a task's files.
import { posix } from 'node:path'
import type { LoggedCommit } from '../analysis/delivery'
import { byMoment } from '../analysis/edits'
import { type Content, inBatches, readDisk, readObjects } from './contents'
import { evidenceOf, isFound, matchOf } from './evidence'
import { type ClaimedFinding, claimedFinding, type Finding, unclaimedFinding, versionsToRead } from './findings'
import { findElsewhere, touchesSince } from './history'
import { withHolders } from './holder'
import type { Claim } from './locate'
import { type Checkout, namesOf, readStatus, type Status, type StatusEntry } from './repository'

export interface Survey {
  checkout: Checkout
  status: Status
  findings: Finding[]
  /** Unclaimed paths beyond those among the findings. */
  unlisted: string[]
}

const MOST_UNCLAIMED = 200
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
    const edits = [...(known?.file.edits ?? []), ...claim.file.edits].sort(byMoment)
    byPath.set(claim.path, known ? { ...known, file: { ...known.file, edits } } : claim)
  }
  return [...byPath.values()]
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
  const logged = distinct(all)
  const paths = logged.flatMap(namesOf)
  const [status, touches, edited] = await Promise.all([
    readStatus(checkout, scope && paths.every((path) => path.startsWith(scope)) ? scope : ''),
    touchesSince(checkout, paths, Math.min(...logged.map(({ file }) => file.firstAt || startedAt))),
    readFiles(checkout, logged),
  ])
  const isUnclaimed = ({ path }: StatusEntry): boolean => !edited.has(path) && scope !== null && path.startsWith(scope)
  const others = [...status.entries.values()].filter(isUnclaimed)
  const listed = others.slice(0, MOST_UNCLAIMED)
  const disk = new Map([...edited, ...(await readFiles(checkout, listed, LARGEST_UNCLAIMED))])
  const claims = logged.map((claim) => followMove(claim, listed, disk))
  const objects = await readObjects(checkout, [
    ...[...claims, ...listed].flatMap(namesOf).map((path) => `HEAD:${path}`),
    ...claims.flatMap((claim) => versionsToRead(claim, touches)),
  ])
  const known = { checkout, status, disk, touches, objects }
  const judged = claims.flatMap((claim, at) => claimedFinding(known, claim, claim !== logged[at]) ?? [])
  const claimed = await withHolders(known, judged, commits)
  const [taken, vacated] = [new Set(claimed.map(({ path }) => path)), new Set(claimed.map((each) => each.renamedFrom))]
  const unclaimed = listed.filter(({ path, kind }) => !taken.has(path) && !(kind === 'deleted' && vacated.has(path)))
  return {
    checkout,
    status,
    findings: [...(await traceLost(checkout, claimed)), ...unclaimed.map((entry) => unclaimedFinding(known, entry))],
    unlisted: others.slice(MOST_UNCLAIMED).map(({ path }) => path),
  }
}
