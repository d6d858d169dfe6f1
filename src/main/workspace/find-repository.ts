// Which repository each edited file belongs to.
import { lstat, realpath } from 'node:fs/promises'
import { posix } from 'node:path'
import { type Problem, ProblemError, toProblem } from '../../shared/problem'
import type { EditedFile } from '../analysis/edits'
import { inBatches } from './contents'
import { withDeadline } from './git'
import { below, isAbsolutePath, isScratch, localPath, onAnotherSystem, withSlashes } from './paths'
import { type Checkout, openCheckout } from './repository'

/** An edited file, with its paths as its repository knows them. */
export interface Claim {
  file: EditedFile
  path: string
  renamedFrom: string | null
}

export interface Located {
  /** By the root of their repository. */
  claims: Map<string, { checkout: Checkout; claims: Claim[] }>
  unplaced: { file: EditedFile; problem: Problem }[]
}

export interface Workspace {
  /** As the log has it, and as it is on this system with links resolved. */
  logged: string
  folder: string
  checkout: Checkout | ProblemError
  signal: AbortSignal
  /** Set when the workspace is gone, and this is the repository that it belonged to. */
  standsFor?: Problem
}

const MOST_OTHER_FOLDERS = 16
/** Short of the whole deadline, so that a dead folder elsewhere costs only its own files. */
export const OTHER_FOLDER_MS = 4000

function once<T>(work: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const known = new Map<string, Promise<T>>()
  return (key) => {
    const result = known.get(key) ?? work(key)
    known.set(key, result)
    return result
  }
}

/** With links resolved and in the disk's own case, as far as the path still exists. */
export async function realPath(path: string): Promise<string> {
  const parent = posix.dirname(path)
  return realpath(path).then(withSlashes, async () =>
    parent === path || parent === '.' ? path : posix.join(await realPath(parent), posix.basename(path)),
  )
}

function finder({ logged, folder, checkout, signal }: Workspace): (path: string) => Promise<[Checkout, string]> {
  const top = checkout instanceof ProblemError ? folder : checkout.folder
  let opened = 0
  const open = once(async (at) => {
    if (++opened > MOST_OTHER_FOLDERS) throw new ProblemError('too-large', at, 'the task edited too many other folders')
    return { ...(await withDeadline(at, (own) => openCheckout(at, own), OTHER_FOLDER_MS)), signal }
  })
  const holding: (at: string) => Promise<Checkout> = once(async (at) => {
    if (below(top, at) === null) return checkout instanceof ProblemError ? Promise.reject(checkout) : checkout
    return lstat(`${at}/.git`).then(
      () => open(at),
      () => holding(posix.dirname(at)),
    )
  })
  return async (path) => {
    const local = isAbsolutePath(path) ? localPath(path, process.platform) : posix.join(folder, path)
    if (!local) throw onAnotherSystem(path)
    // Git goes first into a folder that is not known to answer, since it can be left behind there and we cannot.
    if (below(top, local) === null && below(logged, local) === null) await open(posix.dirname(local))
    const real = await realPath(local)
    const found = await (below(top, real) === null ? open : holding)(posix.dirname(real))
    const inside = below(found.folder, real)
    if (inside === null) throw new ProblemError('not-a-repository', path, 'not in a git repository')
    return [found, inside]
  }
}

/** `folders` are the others that the session worked in. */
export const isOwnScratch = ({ path }: EditedFile, taskFolder: string | null, folders: string[]): boolean =>
  isAbsolutePath(path) &&
  isScratch(path, taskFolder) &&
  folders.every((folder) => below(withSlashes(folder), path) === null)

export async function locate(workspace: Workspace, files: EditedFile[], folders: string[]): Promise<Located> {
  const find = finder(workspace)
  const located: Located = { claims: new Map(), unplaced: [] }
  const { checkout: main } = workspace
  if (!(main instanceof ProblemError)) located.claims.set(main.folder, { checkout: main, claims: [] })
  const isKept = (file: EditedFile): boolean =>
    !isOwnScratch(file, workspace.logged, folders) ||
    (!(main instanceof ProblemError) && below(main.folder, file.path) !== null)
  const places = await inBatches(files.filter(isKept), 32, async (file) => {
    const place = await find(file.path).catch((error: unknown) => toProblem(error, file.path))
    const origin = file.renamedFrom ? await find(file.renamedFrom).catch(() => null) : null
    return { file, place, renamedFrom: origin?.[1] ?? null }
  })
  for (const { file, place, renamedFrom } of places) {
    if (!Array.isArray(place)) {
      located.unplaced.push({ file, problem: place })
      continue
    }
    const [checkout, path] = place
    const group = located.claims.get(checkout.folder) ?? { checkout, claims: [] }
    located.claims.set(checkout.folder, group)
    group.claims.push({ file, path, renamedFrom })
  }
  return located
}

export async function openWorkspace(logged: string | null, signal: AbortSignal): Promise<Workspace> {
  if (!logged) throw new ProblemError('no-workspace', null, 'the log does not say which folder the task worked in')
  const local = localPath(logged, process.platform)
  if (!local) throw onAnotherSystem(logged)
  const checkout = await openCheckout(local, signal).catch((error: unknown) => {
    if (!(error instanceof ProblemError)) throw error
    // A folder that is no repository can still have some below it.
    if (error.problem.code === 'not-a-repository') return error
    throw error.problem.code === 'folder-gone' && /^(?:\\|[A-Za-z]:)/.test(logged) && process.platform !== 'win32'
      ? onAnotherSystem(logged)
      : error
  })
  return { logged, folder: await realPath(local), checkout, signal }
}

/** How a path of a repository is shown: relative to the workspace, or absolute outside it. */
export const shownPath = (workspace: Workspace, root: string, path: string): string =>
  below(workspace.folder, `${root}/${path}`) ?? `${root}/${path}`
