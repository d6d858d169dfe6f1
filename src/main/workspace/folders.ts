// A session can work in several folders, and a worktree is removed once it is merged. Its edits are then looked for in
// the repository that is left.
import { lstat } from 'node:fs/promises'
import { posix } from 'node:path'
import { type Problem, ProblemError, toProblem } from '../../shared/problem'
import { addFile, type EditedFile, inOrder, isByShell, NO_FILES } from '../analysis/edits'
import { below as inside, workspacePath } from '../analysis/paths'
import { filesOf, type Work } from '../analysis/work'
import { isFound, matchOf } from './evidence'
import type { Finding } from './findings'
import { withDeadline } from './git'
import { type Home, isOwnScratch, OTHER_FOLDER_MS, openHome, shownPath } from './locate'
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
function ownerOf(path: string, workspace: string, folders: string[]): [folder: string, path: string] | undefined {
  const absolute = isAbsolutePath(path) ? path : `${workspace}/${path}`
  return folders
    .toSorted((one, other) => other.length - one.length)
    .flatMap((folder): [string, string][] => {
      const rest = inside(folder, absolute)
      return rest ? [[folder, rest]] : []
    })[0]
}

/** The task's workspace or, if that is gone, the repository that the session came from or that lies around it. */
export async function openWorkspace(folder: string | null, { folders }: Work, signal: AbortSignal): Promise<Home> {
  try {
    return await openHome(folder, signal)
  } catch (error) {
    // A folder that the person named has no stand-in.
    if (!folder || !isGone(error) || !folders.includes(folder)) throw error
    let above = localPath(folder, process.platform) ?? '/'
    while (above !== posix.dirname(above) && !(await exists(above))) above = posix.dirname(above)
    const others = folders.filter((each) => each !== folder).reverse()
    for (const other of above === posix.dirname(above) ? others : [...others, above]) {
      const home = await withDeadline(other, (own) => openHome(other, own), OTHER_FOLDER_MS).catch(() => null)
      if (!home || home.checkout instanceof ProblemError) continue
      const root = other === above && { logged: home.checkout.folder, folder: home.checkout.folder }
      return {
        ...home,
        ...root,
        checkout: { ...home.checkout, signal, ...(root && { prefix: '' }) },
        signal,
        standsFor: toProblem(error),
      }
    }
    throw error
  }
}

async function problemIfGone(folder: string): Promise<Problem | null> {
  const opening = withDeadline(folder, (signal) => openHome(folder, signal), OTHER_FOLDER_MS)
  return opening.then(
    () => null,
    (error: unknown) => (isGone(error) ? toProblem(error) : null),
  )
}

/** Each of the task's files with its path from `home`. Those of a folder that is gone get the same place in `home`. */
export async function filesAt(
  home: Home,
  workspace: string,
  work: Work,
): Promise<{ files: Map<EditedFile, EditedFile>; gone: GoneFolder[] }> {
  const folders = [...new Set([workspace, ...work.folders])]
  const edited = filesOf(work).map((file) => ({ file, owner: ownerOf(file.path, workspace, folders) }))
  const { checkout, standsFor } = home
  const gone = new Map<string, GoneFolder>(
    standsFor && [[workspace, { folder: workspace, problem: standsFor, files: new Map() }]],
  )
  const others = new Set(
    edited.flatMap(({ owner }) => (owner && owner[0] !== workspace && owner[0] !== home.logged ? owner[0] : [])),
  )
  for (const folder of checkout instanceof ProblemError ? [] : others) {
    const problem = await problemIfGone(folder)
    if (problem) gone.set(folder, { folder, problem, files: new Map() })
  }
  // A worktree is a copy of the whole repository, while a project that was moved is a copy of the workspace.
  const standIn = async (path: string): Promise<string> =>
    checkout instanceof ProblemError || checkout.prefix === '' || (await exists(`${home.folder}/${path}`))
      ? path
      : shownPath(home, checkout.folder, path)
  const place = async (path: string): Promise<string> => {
    const owner = ownerOf(path, workspace, folders)
    return owner && gone.has(owner[0])
      ? standIn(owner[1])
      : standsFor
        ? workspacePath(path, workspace, home.logged)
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

/** Whether `home` holds the same project as a folder that is gone. If not, it can say nothing of that folder's files. */
export function isSameProject(home: Home, work: Work, { folder, files }: GoneFolder, findings: Finding[]): boolean {
  if (work.folders.includes(home.logged) && inside(home.logged, folder)) return true
  const paths = new Set(files.values())
  return findings.some(({ file, evidence, disk, change }) => {
    if (!file || !evidence || !paths.has(file.path) || evidence.last.type === 'delete') return false
    const match = matchOf(evidence, disk ?? null)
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
export function filesInLog(workspace: string | null, work: Work): EditedFile[] {
  const place = (path: string): string => (workspace && ownerOf(path, workspace, work.folders)?.[1]) || path
  const files = filesOf(work)
    .map((file) => ({ ...file, path: place(file.path), renamedFrom: file.renamedFrom && place(file.renamedFrom) }))
    .filter((file) => !isOwnScratch(file, workspace, []) && isWorthListing(file))
  return inOrder(files.reduce(addFile, NO_FILES))
}
