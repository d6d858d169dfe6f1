import { ProblemError } from '../../shared/problem'

const DRIVE = /^([A-Za-z]):(?:[\\/]|$)/
const WSL_SHARE = /^[\\/]{2}wsl(?:\$|\.localhost)[\\/][^\\/]+/i
const MOUNTED_DRIVE = /^(?:\/mnt|\/cygdrive)?\/([A-Za-z])(?:\/|$)/

export const isAbsolutePath = (path: string): boolean => /^[\\/]/.test(path) || DRIVE.test(path)
export const withSlashes = (path: string): string => (/^\\|^[A-Za-z]:/.test(path) ? path.replaceAll('\\', '/') : path)

/** Where a path from a log is on this system, with forward slashes. Null if it belongs to another. */
export function localPath(path: string, platform: NodeJS.Platform): string | null {
  const slashed = withSlashes(path)
  if (platform === 'win32') {
    if (DRIVE.test(slashed) || slashed.startsWith('//')) return slashed
    return MOUNTED_DRIVE.test(slashed)
      ? slashed.replace(MOUNTED_DRIVE, (_all, drive: string) => `${drive.toUpperCase()}:/`)
      : null
  }
  if (!DRIVE.test(path) && !path.startsWith('\\\\') && !WSL_SHARE.test(path)) return path.startsWith('/') ? path : null
  if (platform !== 'linux') return null
  if (WSL_SHARE.test(slashed)) return slashed.replace(WSL_SHARE, '') || '/'
  return DRIVE.test(slashed) ? slashed.replace(DRIVE, (_all, drive: string) => `/mnt/${drive.toLowerCase()}/`) : null
}

export const onAnotherSystem = (path: string): ProblemError =>
  new ProblemError('folder-unreachable', path, 'this path belongs to another system')

/** `path` relative to `folder`, or null if it is not below it. Both have forward slashes. */
export function below(folder: string, path: string): string | null {
  const prefix = folder.endsWith('/') ? folder : `${folder}/`
  return path.startsWith(prefix) ? path.slice(prefix.length) : null
}

const TEMPORARY = /^(?:\/private)?\/(?:tmp|var\/tmp|var\/folders|dev)\/|\/AppData\/Local\/Temp\//i

/** Agents keep plans, memories and scratch files outside the workspace, in hidden or temporary folders. */
export function isScratch(path: string, taskFolder: string | null): boolean {
  const folders = withSlashes(path).split('/').slice(0, -1)
  const own = withSlashes(taskFolder ?? '').split('/')
  const differs = folders.findIndex((name, at) => name !== own[at])
  const shared = differs < 0 ? folders.length : differs
  if (folders.slice(shared).some((name) => name.startsWith('.'))) return true
  const temporary = TEMPORARY.exec(withSlashes(path))
  // A project that itself lives in a temporary folder has neighbours there.
  return temporary !== null && folders.slice(0, shared).join('/').length < temporary.index + temporary[0].length
}
