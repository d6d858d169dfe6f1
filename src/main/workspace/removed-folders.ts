// A session can work in several folders, and a worktree is removed once it is merged. Its edits are then looked for in
// the repository that is left.
import { lstat } from 'node:fs/promises'
import { posix } from 'node:path'
import { type Problem, ProblemError, toProblem } from '../../shared/problem'
import { addFile, type EditedFile, inOrder, isByShell, NO_FILES } from '../analysis/edits'
import { below as inside, workspacePath } from '../analysis/paths'
import { filesOf, type Work } from '../analysis/work'
import { isFound, matchOf } from './edit-match'
import type { FileChange } from './file-change'
import { isOwnScratch, OTHER_FOLDER_MS, openWorkspace, shownPath, type Workspace } from './find-repository'
import { withDeadline } from './git'
import { isAbsolutePath, localPath } from './paths'

/** A folder that no longer exists, and the paths in the workspace at which its edited files are looked for. */
export interface GoneFolder {
  folder: string
  problem: Problem
  files: Map<EditedFile, string>
}

const exists = (path: string): Promise<boolean> =>
  lstat(path).then(
    () => true,
    () => false,
  )
const isGone = (error: unknown): boolean => toProblem(error).code === 'folder-gone'

/** The innermost of the folders that holds a file, and the file's path in it. */
function ownerOf(path: string, taskFolder: string, folders: string[]): [folder: string, path: string] | undefined {
  const absolute = isAbsolutePath(path) ? path : `${taskFolder}/${path}`
  return folders
    .toSorted((one, other) => other.length - one.length)
    .flatMap((folder): [string, string][] => {
      const rest = inside(folder, absolute)
      return rest ? [[folder, rest]] : []
    })[0]
}

/** The task's workspace or, if that is gone, the repository that the session came from or that lies around it. */
export async function openOrStandIn(folder: string | null, { folders }: Work, signal: AbortSignal): Promise<Workspace> {
  try {
    return await openWorkspace(folder, signal)
  } catch (error) {
    // A folder that the person named has no stand-in.
    if (!folder || !isGone(error) || !folders.includes(folder)) throw error
    let above = localPath(folder, process.platform) ?? '/'
    while (above !== posix.dirname(above) && !(await exists(above))) above = posix.dirname(above)
    const others = folders.filter((each) => each !== folder).reverse()
    for (const other of above === posix.dirname(above) ? others : [...others, above]) {
      const workspace = await withDeadline(other, (own) => openWorkspace(other, own), OTHER_FOLDER_MS).catch(() => null)
      if (!workspace || workspace.checkout instanceof ProblemError) continue
      const root = other === above && { logged: workspace.checkout.folder, folder: workspace.checkout.folder }
      return {
        ...workspace,
        ...root,
        checkout: { ...workspace.checkout, signal, ...(root && { prefix: '' }) },
        signal,
        standsFor: toProblem(error),
      }
    }
    throw error
  }
}

async function problemIfGone(folder: string): Promise<Problem | null> {
  const opening = withDeadline(folder, (signal) => openWorkspace(folder, signal), OTHER_FOLDER_MS)
  return opening.then(
    () => null,
    (error: unknown) => (isGone(error) ? toProblem(error) : null),
  )
}

/** Each of the task's files with its path from `workspace`. Those of a folder that is gone get the same place in `workspace`. */
export async function filesAt(
  workspace: Workspace,
  taskFolder: string,
  work: Work,
): Promise<{ files: Map<EditedFile, EditedFile>; gone: GoneFolder[] }> {
  const folders = [...new Set([taskFolder, ...work.folders])]
  const edited = filesOf(work).map((file) => ({ file, owner: ownerOf(file.path, taskFolder, folders) }))
  const { checkout, standsFor } = workspace
  const gone = new Map<string, GoneFolder>(
    standsFor && [[taskFolder, { folder: taskFolder, problem: standsFor, files: new Map() }]],
  )
  const others = new Set(
    edited.flatMap(({ owner }) => (owner && owner[0] !== taskFolder && owner[0] !== workspace.logged ? owner[0] : [])),
  )
  for (const folder of checkout instanceof ProblemError ? [] : others) {
    const problem = await problemIfGone(folder)
    if (problem) gone.set(folder, { folder, problem, files: new Map() })
  }
  // A worktree is a copy of the whole repository, while a project that was moved is a copy of the workspace.
  const standIn = async (path: string): Promise<string> =>
    checkout instanceof ProblemError || checkout.prefix === '' || (await exists(`${workspace.folder}/${path}`))
      ? path
      : shownPath(workspace, checkout.folder, path)
  const place = async (path: string): Promise<string> => {
    const owner = ownerOf(path, taskFolder, folders)
    return owner && gone.has(owner[0])
      ? standIn(owner[1])
      : standsFor
        ? workspacePath(path, taskFolder, workspace.logged)
        : path
  }
  const files = new Map<EditedFile, EditedFile>()
  for (const { file, owner } of edited) {
    const isPlain = gone.size === 0
    const placed = isPlain
      ? file
      : { ...file, path: await place(file.path), renamedFrom: file.renamedFrom && (await place(file.renamedFrom)) }
    if (owner) gone.get(owner[0])?.files.set(file, placed.path)
    files.set(file, placed)
  }
  return { files, gone: [...gone.values()] }
}

/** Whether `workspace` holds the same project as a folder that is gone. If not, it can say nothing of that folder's files. */
export function isSameProject(
  workspace: Workspace,
  work: Work,
  { folder, files }: GoneFolder,
  fileChanges: FileChange[],
): boolean {
  if (work.folders.includes(workspace.logged) && inside(workspace.logged, folder)) return true
  const paths = new Set(files.values())
  return fileChanges.some(({ file, expected, disk, change }) => {
    if (!file || !expected || !paths.has(file.path) || expected.last.type === 'delete') return false
    const match = matchOf(expected, disk ?? null)
    return isFound(match) || match === 'undone' || (match === 'differs' && change.foundIn !== null)
  })
}

/** Without git, `rm` and `>` say too little: what they name may be a folder, a build's output or somebody's scratch. */
export function isWorthListing(file: EditedFile): boolean {
  const last = file.edits.at(-1)
  if (last?.shell && last.type === 'delete')
    return (
      file.edits[0]?.type !== 'write' &&
      !isAbsolutePath(file.path) &&
      /[^/]\.\w+$/.test(file.path) &&
      (file.edits.length === 1 || !isByShell(file))
    )
  return !isByShell(file) || (!isAbsolutePath(file.path) && last?.shell !== 'failed')
}

/** The task's files for when git cannot be asked, each by its path in whichever of the session's folders it lay. */
export function filesInLog(taskFolder: string | null, work: Work): EditedFile[] {
  const place = (path: string): string => (taskFolder && ownerOf(path, taskFolder, work.folders)?.[1]) || path
  const files = filesOf(work)
    .map((file) => ({ ...file, path: place(file.path), renamedFrom: file.renamedFrom && place(file.renamedFrom) }))
    .filter((file) => !isOwnScratch(file, taskFolder, []) && isWorthListing(file))
  return inOrder(files.reduce(addFile, NO_FILES))
}
