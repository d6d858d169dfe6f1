// Logs may come from another system, so their paths are handled as text and never through this machine's rules.
import type { FileEdit } from '../model/events'

const isWindows = (path: string): boolean => /^([a-z]:[\\/]|\\\\)/i.test(path)
const ignoresCase = (path: string): boolean => /^([a-z]:\/|\/\/|\/mnt\/[a-z]\/)/i.test(path)
export const isAbsolute = (path: string): boolean => path.startsWith('/') || isWindows(path)

/** Dot segments, doubled or trailing slashes, or backslashes. */
const UNTIDY = /\/\.\.?(\/|$)|.\/(\/|$)|\\/

function tidy(path: string): string {
  const slashed = isWindows(path) ? path.replace(/^\\\\\?\\/, '').replaceAll('\\', '/') : path
  if (!UNTIDY.test(slashed)) return slashed
  const root = /^\/{0,2}/.exec(slashed)?.[0] ?? ''
  const parts: string[] = []
  for (const part of slashed.split('/')) {
    if (part === '..') parts.pop()
    else if (part !== '' && part !== '.') parts.push(part)
  }
  return root + parts.join('/')
}

/** WSL and Git Bash spell `C:\x` as `/mnt/c/x` and `/c/x`. */
function inSpellingOf(folder: string, path: string): string {
  if (/^[a-z]:\//i.test(folder)) return path.replace(/^(?:\/mnt)?\/([a-z])\//i, '$1:/')
  return /^\/mnt\/[a-z]\//.test(folder) ? path.replace(/^([a-z]):\//i, '/mnt/$1/') : path
}

/** The path below `folder` with forward slashes, the empty text for the folder itself, or null if it is outside. */
export function below(folder: string, path: string): string | null {
  const isPlainlyInside = path.startsWith(folder) && path[folder.length] === '/' && !UNTIDY.test(path)
  if (isPlainlyInside) return path.slice(folder.length + 1)
  const prefix = tidy(folder).replace(/\/?$/, '/')
  const full = `${inSpellingOf(prefix, tidy(path))}/`
  const start = full.slice(0, prefix.length)
  const inside = start === prefix || (ignoresCase(prefix) && start.toLowerCase() === prefix.toLowerCase())
  return inside ? full.slice(prefix.length, -1) : null
}

export const absolutePath = (path: string, cwd: string): string => tidy(isAbsolute(path) ? path : `${cwd}/${path}`)

const HOME = /^(?:\/root|\/(?:var\/)?home\/[^/]+|(?:[a-z]:)?\/Users\/[^/]+)(?=\/|$)/i

/** No log says where `~` is, but the folder that it ran in mostly does. Failing that, it is outside every project. */
export const withHome = (path: string, cwd: string): string =>
  /^~(?:\/|$)/.test(path) ? (HOME.exec(tidy(cwd))?.[0] ?? '/~') + path.slice(1) : path

/** A path from a log, written in `cwd`: relative to the workspace if it is inside, and absolute otherwise. */
export function workspacePath(path: string, cwd: string | null, workspace: string | null): string {
  if (!cwd || !workspace) return path
  const absolute = isAbsolute(path) ? path : `${cwd}/${path}`
  return below(workspace, absolute) || tidy(absolute)
}

export function placeEdit(edit: FileEdit, place: (path: string) => string): FileEdit {
  const path = place(edit.path)
  if (edit.type === 'patch')
    return { type: 'patch', path, hunks: edit.hunks, movedTo: edit.movedTo && place(edit.movedTo) }
  return edit.type === 'write' ? { type: 'write', path, content: edit.content } : { type: 'delete', path }
}
