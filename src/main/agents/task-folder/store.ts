import { existsSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Problem } from '../../../shared/problem'
import { listFolder, mayBeFolder } from '../../log-io/files'
import type { Log } from '../../model/log'
import { CONTEXT_FILE, HISTORY_ITEM, taskLog } from './task-log'

/** The folders that the extensions have in an editor's storage, by the id of the agent that reads them. */
export const EXTENSIONS = {
  cline: ['saoudrizwan.claude-dev', 'saoudrizwan.cline-nightly'],
  roo: [
    'rooveterinaryinc.roo-cline',
    'rooveterinaryinc.roo-code-nightly',
    'zoocodeorganization.zoo-code',
    'zoocodeorganization.zoo-code-nightly',
  ],
  kilo: ['kilocode.kilo-code'],
}
export type Owner = keyof typeof EXTENSIONS

const OWNERS: Owner[] = ['cline', 'roo', 'kilo']

/** The layouts are nearly the same, so outside an editor's storage it takes a few signs to tell whose task this is. */
function ownerOf(folder: string, names: string[]): Owner {
  const root = basename(dirname(dirname(folder))).toLowerCase()
  const named = OWNERS.find((owner) => EXTENSIONS[owner].includes(root))
  if (named) return named
  if (names.includes(HISTORY_ITEM)) return 'roo'
  // Cline's ids are times, and Roo's are UUIDs.
  return /^\d+$/.test(basename(folder)) || names.includes(CONTEXT_FILE) || existsSync(join(folder, '..', '..', 'state'))
    ? 'cline'
    : 'roo'
}

function tasksIn(folder: string, owner: Owner, report?: (problem: Problem) => void): Log[] {
  // Zoo Code gathers a task that it imports under another name first.
  if (basename(folder).startsWith('_staging_')) return []
  const names = listFolder(folder, report).map(({ name }) => name)
  const log = taskLog(folder, names)
  return log && ownerOf(folder, names) === owner ? [log] : []
}

export function findTasks(root: string, owner: Owner, report: (problem: Problem) => void): Log[] {
  const store = join(root, 'tasks')
  return listFolder(store, report).flatMap((entry) =>
    mayBeFolder(entry) ? tasksIn(join(store, entry.name), owner, report) : [],
  )
}

export const tasksAt = (path: string, owner: Owner): Log[] =>
  tasksIn(/\.(json|md)$/.test(path) ? dirname(path) : path, owner)
