// Finds all of a task's changes, in whichever repository. Shared by the list of changes, the diffs and the patch.
import { type Problem, throwProblem, toProblem } from '../../shared/problem'
import type { Change } from '../../shared/work'
import type { EditedFile } from '../analysis/edits'
import type { Work } from '../analysis/work'
import type { FileChange } from './file-change'
import { locate, shownPath, type Workspace } from './find-repository'
import { NOT_MEASURED } from './line-counts'
import { isAbsolutePath } from './paths'
import { filesAt, isSameProject, isWorthListing, openOrStandIn } from './removed-folders'
import { type RepositoryChanges, repositoryChanges } from './repository-changes'

export interface WorkspaceInput {
  folder: string | null
  work: Work
  /** What the log recorded. */
  branch?: string | undefined
  head?: string | undefined
  startedAt: number | null
  /** How far the log's clock is ahead of the one that dates files. */
  clockAhead?: number
}

export interface TaskChanges {
  workspace: Workspace
  /** Of the workspace's own repository, if it has one. */
  main: RepositoryChanges | undefined
  fileChanges: FileChange[]
  unplaced: { file: EditedFile; problem: Problem }[]
}

export function pathOf(workspace: Workspace, { file, moved, checkout, path }: FileChange): string {
  return file && !moved && !isAbsolutePath(file.path) ? file.path : shownPath(workspace, checkout.folder, path)
}

async function changesOfFiles(
  workspace: Workspace,
  files: EditedFile[],
  { work, startedAt }: WorkspaceInput,
): Promise<TaskChanges> {
  const { claims, unplaced } = await locate(workspace, files, work.folders)
  const session = { startedAt: startedAt ?? 0, commits: work.delivery.commits }
  let main: RepositoryChanges | undefined
  const byRepository = [...claims.values()].map(async ({ checkout, claims: own }) => {
    if (checkout === workspace.checkout) {
      // What else has changed in a stand-in has nothing to do with the task.
      main = await repositoryChanges(checkout, own, workspace.standsFor ? null : checkout.prefix, session)
      return main.fileChanges
    }
    // Trouble in a second repository costs only its own files.
    return repositoryChanges(checkout, own, null, session).then(
      (found) => found.fileChanges,
      (error: unknown) => {
        unplaced.push(...own.map(({ file }) => ({ file, problem: toProblem(error, checkout.folder) })))
        return []
      },
    )
  })
  const fileChanges = (await Promise.all(byRepository)).flat()
  return { workspace, main, fileChanges, unplaced: unplaced.filter(({ file }) => isWorthListing(file)) }
}

export async function findChanges(input: WorkspaceInput, signal: AbortSignal): Promise<TaskChanges> {
  const { folder, work } = input
  const workspace = await openOrStandIn(folder, work, signal)
  const { files, gone } = await filesAt(workspace, folder ?? workspace.logged, work)
  const taskChanges = await changesOfFiles(workspace, [...files.values()], input)
  const foreign = gone.filter((each) => !isSameProject(workspace, work, each, taskChanges.fileChanges))
  if (foreign.length === 0) return taskChanges
  if (workspace.standsFor && foreign.some((each) => each.folder === folder)) throwProblem(workspace.standsFor)
  const lost = foreign.flatMap(({ files: own, problem }) => [...own.keys()].map((file) => ({ file, problem })))
  for (const { file } of lost) files.delete(file)
  const rest = await changesOfFiles(workspace, [...files.values()], input)
  return { ...rest, unplaced: [...rest.unplaced, ...lost.filter(({ file }) => isWorthListing(file))] }
}

export function unverified(file: EditedFile, problem: Problem): Change {
  const last = file.edits.at(-1)
  return {
    path: file.path,
    verdict: 'unverified',
    kind: last?.type === 'delete' ? 'deleted' : file.renamedFrom ? 'renamed' : 'modified',
    renamedFrom: file.renamedFrom,
    ignored: false,
    ...NOT_MEASURED,
    foundIn: null,
    editUnconfirmed: last?.unconfirmed ?? false,
    problem,
    source: last?.source ?? null,
  }
}
