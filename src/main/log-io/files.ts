import { type Dirent, readdirSync, statSync } from 'node:fs'
import { type Problem, toProblem } from '../../shared/problem'

export interface FileState {
  stamp: string
  modifiedAt: number
  size: number
}

/** A folder's entries. One that does not exist has none; any other trouble is reported. */
export function listFolder(folder: string, report?: (problem: Problem) => void): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch (error) {
    const problem = toProblem(error, folder)
    if (problem.code !== 'not-found') report?.(problem)
    return []
  }
}

/** Links count, since people move large stores to another disk. */
export const mayBeFolder = (entry: Dirent): boolean => entry.isDirectory() || entry.isSymbolicLink()

/** Null unless it is a regular file: opening a pipe would hang. */
export function fileState(file: string): FileState | null {
  try {
    const stat = statSync(file, { throwIfNoEntry: false })
    if (!stat?.isFile()) return null
    return { stamp: `${stat.size}:${stat.ctimeMs}:${stat.mtimeMs}`, modifiedAt: stat.mtimeMs, size: stat.size }
  } catch {
    return null
  }
}

/** The joint state of a log's files, some of which may be absent. Null if all are. */
export function filesState(files: string[]): FileState | null {
  const states = files.map(fileState)
  const present = states.filter((state) => state !== null)
  if (present.length === 0) return null
  return {
    stamp: states.map((state) => state?.stamp).join('|'),
    modifiedAt: present.reduce((latest, state) => Math.max(latest, state.modifiedAt), 0),
    size: present.reduce((sum, state) => sum + state.size, 0),
  }
}
