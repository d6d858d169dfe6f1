// How far the work got: committed, pushed, in a pull request. Remote-tracking refs stand for the remote.
import type { Change, Commit, Delivery } from '../../shared/work'
import { byMoment, type EditedFile, type Moment } from '../analysis/edits'
import { runsOf, type Work } from '../analysis/work'
import { gitText } from './git'
import { commitsSince, type Revision } from './history'
import { isLogged } from './holding-commit'
import { isAbsolutePath } from './paths'
import type { Checkout } from './repository'
import { pathOf, type TaskChanges, type WorkspaceInput } from './task-changes'

const MOST_UNPUSHED = 2000

/** The moment of the call that made the log's last commit. */
function lastCommitted(work: Work): Moment | undefined {
  const source = work.delivery.commits.at(-1)?.source
  return (
    source && runsOf(work).findLast((run) => run.source.record === source.record && run.source.file === source.file)
  )
}

/** For when git cannot be asked. */
export function deliveryInLog(work: Work, files: EditedFile[]): Delivery {
  const { commits, push, failedPush, pullRequest } = work.delivery
  const committed = lastCommitted(work)
  const later = files.filter(({ edits }) => edits.some((edit) => !committed || byMoment(edit, committed) > 0))
  return {
    from: 'log',
    clean: null,
    uncommitted: later.map(({ path }) => path),
    commits: commits
      .map(({ hash, subject, pushed, source }) => ({ hash, subject, files: [], pushed, source }))
      .reverse(),
    pushed: commits.at(-1)?.pushed ?? (push ? true : null),
    unpushed: null,
    failedPush,
    pullRequest,
  }
}

/** The commits of HEAD that no remote-tracking branch has, newest first. Null if there is no such branch. */
async function unpushedIn(checkout: Checkout): Promise<string[] | null> {
  if ((await gitText(checkout, ['for-each-ref', '--count=1', 'refs/remotes'])) === '') return null
  const args = ['rev-list', `--max-count=${MOST_UNPUSHED}`, '--ignore-missing', 'HEAD', '--not', '--remotes', '--']
  return (await gitText(checkout, args)).split('\n').filter(Boolean)
}

export async function deliveryOf(
  taskChanges: TaskChanges,
  input: WorkspaceInput,
  changes: Change[],
): Promise<Delivery> {
  const { workspace, main, fileChanges, unplaced } = taskChanges
  const { work, startedAt } = input
  const inLog = deliveryInLog(
    work,
    [...fileChanges, ...unplaced].flatMap(({ file }) => file ?? []),
  )
  if (!main) return inLog
  const logged = work.delivery.commits
  const held = fileChanges.filter(({ change, commit }) => change.verdict === 'committed' && commit)
  const checkouts = new Map([main, ...held].map(({ checkout }) => [checkout.folder, checkout]))
  const [recent, unpushed] = await Promise.all([
    logged.length > 0 ? commitsSince(main.checkout, startedAt ?? 0) : [],
    Promise.all([...checkouts].map(async ([folder, each]) => [folder, await unpushedIn(each)] as const)).then(
      (all) => new Map(all),
    ),
  ])
  // A push to an address, or from a clone of one branch, moves no remote-tracking ref.
  const isPushed = (folder: string, commit: string): boolean =>
    unpushed.get(folder)?.includes(commit) === false ||
    logged.some(({ hash, pushed }) => pushed && hash && commit.startsWith(hash))
  const commits = new Map<string, Commit & { at: number; depth: number }>()
  const enter = ({ folder }: Checkout, { commit, subject, at, depth }: Revision): Commit => {
    const entry = commits.get(commit) ?? {
      hash: commit.slice(0, 7),
      subject,
      files: [],
      pushed: isPushed(folder, commit),
      source: null,
      at,
      depth,
    }
    commits.set(commit, entry)
    return entry
  }
  for (const made of logged) {
    const found =
      recent.find(({ commit }) => made.hash && commit.startsWith(made.hash)) ??
      recent.find((each) => isLogged(each, made))
    if (found) enter(main.checkout, found).source = made.source
  }
  for (const fileChange of held)
    if (fileChange.commit) enter(fileChange.checkout, fileChange.commit).files.push(pathOf(workspace, fileChange))
  const newestFirst = [...commits.values()].sort((one, other) => other.at - one.at || one.depth - other.depth)
  const ahead = unpushed.get(main.checkout.folder)
  const waiting = ahead?.findIndex((commit) => isPushed(main.checkout.folder, commit))
  const count = ahead && waiting !== undefined ? (waiting < 0 ? ahead.length : waiting) : null
  const isLoose = ({ verdict, ignored, path }: Change): boolean =>
    !ignored &&
    (verdict === 'present' || (verdict === 'unverified' && !isAbsolutePath(path) && inLog.uncommitted.includes(path)))
  const pushed = commits.size > 0 ? newestFirst.every((commit) => commit.pushed) : null
  return {
    ...inLog,
    from: 'git',
    clean: ![...main.status.entries.keys()].some((path) => path.startsWith(main.checkout.prefix)),
    uncommitted: changes.filter(isLoose).map(({ path }) => path),
    commits: newestFirst.map(({ at: _at, depth: _depth, ...commit }) => commit),
    pushed,
    unpushed: count,
    failedPush: pushed || count === 0 ? null : inLog.failedPush,
  }
}
