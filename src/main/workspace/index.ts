import { dirname, resolve } from 'node:path'
import { type Problem, ProblemError, toProblem } from '../../shared/problem'
import { type Change, type CommandRun, type Delivery, noRepository, type Repository } from '../../shared/work'
import { changeTimes, inLog } from './change-times'
import { deliveryInLog, deliveryOf } from './delivery'
import type { FileChange } from './file-change'
import { openWorkspace, shownPath, type Workspace } from './find-repository'
import { gitText, withDeadline } from './git'
import { measure, NOT_MEASURED } from './line-counts'
import { filesInLog } from './removed-folders'
import { describeRepository } from './repository'
import { commandsOf } from './staleness'
import { findChanges, pathOf, type TaskChanges, unverified, type WorkspaceInput } from './task-changes'

export { diffOf } from './diffs'
export { patchOf } from './patch'
export { treeStamp } from './tree-stamp'

const OLDEST_GIT = '2.28'

interface Inspection {
  changes: Change[]
  commands: CommandRun[]
  repository: Repository
  delivery: Delivery
}

function changeOf(workspace: Workspace, fileChange: FileChange): Change {
  const { change, checkout, path, renamedFrom, sides } = fileChange
  return {
    path: pathOf(workspace, fileChange),
    ...change,
    renamedFrom: renamedFrom && shownPath(workspace, checkout.folder, renamedFrom),
    ...(sides ? measure(path, sides.before, sides.after) : NOT_MEASURED),
  }
}

async function repositoryOf({ workspace, main }: TaskChanges, input: WorkspaceInput): Promise<Repository> {
  const { checkout, folder, standsFor } = workspace
  if (checkout instanceof ProblemError || !main) return noRepository(toProblem(checkout))
  return {
    ...(await describeRepository(checkout, main.status, input)),
    moreUnclaimed: main.unlisted.length,
    standIn: standsFor ? folder : null,
  }
}

/** Checks what the agent did against the tree. Never rejects: trouble makes the changes `unverified`. */
export async function inspectWorkspace(input: WorkspaceInput): Promise<Inspection> {
  const { folder, work } = input
  try {
    return await withDeadline(folder ?? '', async (signal) => {
      const taskChanges = await findChanges(input, signal)
      const { workspace, fileChanges, unplaced } = taskChanges
      const changes = [
        ...fileChanges.map((fileChange) => changeOf(workspace, fileChange)),
        ...unplaced.map(({ file, problem }) => unverified(file, problem)),
      ]
      changes.sort((one, other) => Number(one.verdict === 'unclaimed') - Number(other.verdict === 'unclaimed'))
      const clocks = { ahead: input.clockAhead ?? 0, now: Date.now() }
      const [repository, changed, delivery] = await Promise.all([
        repositoryOf(taskChanges, input),
        changeTimes(taskChanges, work, clocks),
        deliveryOf(taskChanges, input, changes),
      ])
      return { changes, commands: commandsOf(work, changed, clocks), repository, delivery }
    })
  } catch (error) {
    const problem = toProblem(error, folder)
    const files = filesInLog(folder, work)
    const changes = files.map((file) => unverified(file, problem))
    return {
      changes,
      commands: commandsOf(work, files.map(inLog)),
      repository: noRepository(problem),
      delivery: deliveryInLog(work, files),
    }
  }
}

/** Why a version of git will not do. */
export function gitProblem(version: string | null): Problem | null {
  if (!version || version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) >= 0) return null
  const cause = `git ${version} is too old to check changes: install ${OLDEST_GIT} or later`
  return new ProblemError('git-failed', null, cause).problem
}

/** Such as `2.39.5`. Null when git cannot be run. */
export function gitVersion(): Promise<string | null> {
  const folder = dirname(process.execPath)
  return withDeadline(folder, (signal) => gitText({ folder, filters: [], signal }, ['--version'])).then(
    (said) => said.replace('git version', '').trim(),
    () => null,
  )
}

interface GitFolders {
  root: string
  gitDir: string
  commonDir: string
  /** Folders that git ignores as a whole. */
  ignored: string[]
}

/** What to watch for a workspace, and what not, as absolute paths. Null where git cannot tell. */
export function gitFolders(folder: string): Promise<GitFolders | null> {
  return withDeadline(folder, async (signal) => {
    const { checkout } = await openWorkspace(folder, signal)
    if (checkout instanceof ProblemError) return null
    const options = ['--ignored=matching', '--untracked-files=normal', '--ignore-submodules=all', '--no-renames']
    const listing = await gitText(checkout, ['status', '--porcelain', '--branch', '-z', ...options])
    const ignored = listing.split('\0').flatMap((line) => /^!! (.+)\/$/s.exec(line)?.[1] ?? [])
    const root = resolve(checkout.folder)
    return {
      root,
      gitDir: resolve(checkout.gitDir),
      commonDir: checkout.commonDir,
      ignored: ignored.map((path) => resolve(root, path)),
    }
  }).catch(() => null)
}
