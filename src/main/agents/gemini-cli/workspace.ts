// No record names the workspace. Side files do, and the oldest versions leave only the hash of its path.
import { basename, dirname, join } from 'node:path'
import { readOptionalJson, readText } from '../../log-io/document'
import { fieldsOf } from '../../log-io/fields'

const DEEPEST_WORKSPACE = 20

/** Importing `node:crypto` would slow every listing, and few need it. */
const hashOf = (path: string): string =>
  process.getBuiltinModule('node:crypto').createHash('sha256').update(path).digest('hex')

function markedRoot(project: string): string | undefined {
  try {
    return readText(join(project, '.project_root'))?.trim() || undefined
  } catch {
    return undefined
  }
}

/** For a folder under `tmp`. */
export function workspaceOf(project: string): string | undefined {
  const marked = markedRoot(project)
  if (marked) return marked
  const name = basename(project)
  const { projects } = fieldsOf(readOptionalJson(join(dirname(dirname(project)), 'projects.json')))
  return Object.entries(fieldsOf(projects)).find(([path, slug]) => slug === name || hashOf(path) === name)?.[0]
}

/** The folder above a file whose path has this hash. */
export function folderWithHash(file: string, hash: string): string | undefined {
  const ends = [...file.slice(0, 1000).matchAll(/[\\/]/g)].slice(0, DEEPEST_WORKSPACE)
  return ends.map(({ index }) => file.slice(0, index)).find((folder) => hashOf(folder) === hash)
}
