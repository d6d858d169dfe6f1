// Cursor files a chat under a name that is made from its workspace and cannot be turned back.
import { fileURLToPath } from 'node:url'
import type { Action } from '../../model/events'

/** Whether a folder is the one that a name was made from. */
export type IsWorkspace = (folder: string) => boolean

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '')

/** Such a name keeps a path's letters and digits. What becomes of the rest differs by version. */
export const hasSlug =
  (slug: string): IsWorkspace =>
  (folder) =>
    lettersOf(folder) === lettersOf(slug)

const LONGEST_PATH = 4096

function pathsIn(action: Action): string[] {
  if (action.type === 'read') return [action.path]
  return action.type === 'edit' ? action.edits.map(({ path }) => path) : []
}

/** The workspace, if a call names it or something inside it. `folders` are the call's other paths. */
export function workspaceIn(action: Action, folders: string[], isWorkspace: IsWorkspace): string | undefined {
  return [...pathsIn(action), ...folders.map((folder) => `${folder}/`)]
    .filter((path) => path.length < LONGEST_PATH && /^(?:[\\/]|[a-z]:[\\/])/i.test(path))
    .flatMap((path) => [...path.matchAll(/(?<=[^\\/])[\\/]/g)].map(({ index }) => path.slice(0, index)).reverse())
    .find(isWorkspace)
}

/** By the rules of the system that wrote it. A remote workspace has no path here. */
export function pathOfUri(uri: string | undefined): string | undefined {
  if (!uri) return undefined
  try {
    return fileURLToPath(uri, { windows: /^file:\/\/(?:[^/]|\/[a-z](?::|%3a))/i.test(uri) })
  } catch {
    return undefined
  }
}
