import { basename, dirname, join } from 'node:path'
import type { Problem } from '../../../shared/problem'
import { wholeReader } from '../../log-io/document'
import { fileState, filesState, listFolder, mayBeFolder } from '../../log-io/files'
import type { Log } from '../../model/log'
import { decodeSession, type SessionFiles } from './session-log'

const MESSAGES = '.messages.json'

function logOf(folder: string, name: string, parentId?: string): Log | null {
  const stem = join(folder, name)
  const files: SessionFiles = {
    messages: `${stem}${MESSAGES}`,
    record: parentId ? null : `${stem}.json`,
    compaction: `${stem}.compaction.json`,
  }
  const state = filesState(Object.values(files).filter((file) => file !== null))
  if (!state) return null
  return {
    key: files.messages,
    file: files.messages,
    sessionId: parentId ? `${parentId}__${name}` : name,
    parentId,
    ...state,
    ...wholeReader((sink) => decodeSession(files, sink)),
  }
}

/** A session and its subagents. Their files are named after their folder, which tells them from anything else. */
function logsIn(folder: string, report?: (problem: Problem) => void): Log[] {
  const id = basename(folder)
  const names = listFolder(folder, report).map((entry) => entry.name)
  const hasRecord = /^\d/.test(id) && names.includes(`${id}.json`)
  const main = hasRecord || names.includes(`${id}${MESSAGES}`) ? logOf(folder, id) : null
  if (!main) return []
  const subagents = names.filter((name) => name.endsWith(MESSAGES) && name !== `${id}${MESSAGES}`)
  return [main, ...subagents.flatMap((name) => logOf(folder, basename(name, MESSAGES), id) ?? [])]
}

export const findSessions = (store: string, report: (problem: Problem) => void): Log[] =>
  listFolder(store, report).flatMap((entry) => (mayBeFolder(entry) ? logsIn(join(store, entry.name), report) : []))

/** `CLINE_SESSION_DATA_DIR` names the store itself, where other settings name the folder above it. */
export const isSessionStore = (folder: string): boolean =>
  listFolder(folder).some(({ name }) => /^\d/.test(name) && fileState(join(folder, name, `${name}${MESSAGES}`)))

export function sessionsAt(path: string): Log[] {
  if (!path.endsWith('.json')) return logsIn(path)
  const folder = dirname(path)
  const name = basename(path).replace(/(\.messages|\.compaction)?\.json$/, '')
  const own = logsIn(folder).filter(({ file }) => basename(file) === `${name}${MESSAGES}`)
  if (own.length > 0) return own
  // A session's files, copied out of their folder.
  const copy = fileState(join(folder, `${name}${MESSAGES}`)) && logOf(folder, name)
  return copy ? [copy] : []
}
