import { basename, dirname, join, resolve } from 'node:path'
import type { Problem } from '../../../shared/problem'
import { fieldsOf } from '../../log-io/fields'
import { fileState, listFolder, mayBeFolder } from '../../log-io/files'
import { firstRecords, lineReader } from '../../log-io/line-log'
import type { Log } from '../../model/log'
import type { Processes } from '../../system/processes'
import type { Agent, Presence, Session } from '../agent'
import { presenceByProgram } from '../common/presence'
import { undashed } from '../common/routes'
import { decoder, isHeader } from './decoder'

const LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/
const PROGRAM = /(^|[\\/])dsh(\.(exe|cmd|m?js))?$|@deepseek-ai[\\/]dsh[\\/]/

type Report = (problem: Problem) => void

const isServer = (args: string[]): boolean => !args.includes('headless')

const formatOf = (file: string): number => Number(LOG_NAME.exec(basename(file))?.[1] ?? 0)

function logOf(file: string, sessionId: string): Log[] {
  const state = fileState(file)
  return state ? [{ key: file, file, sessionId, ...state, ...lineReader(file, decoder) }] : []
}

/** An upgrade leaves the old file beside the new one, so only the highest format counts. */
function logIn(folder: string, report?: Report): Log[] {
  return listFolder(folder, report)
    .filter(({ name }) => LOG_NAME.test(name))
    .flatMap(({ name }) => logOf(join(folder, name), basename(folder)))
    .filter(({ size }) => size > 0)
    .sort((a, b) => formatOf(b.file) - formatOf(a.file) || b.modifiedAt - a.modifiedAt)
    .slice(0, 1)
    .map((log) => ({ ...log, key: folder }))
}

const foldersIn = (folder: string, report: Report): string[] =>
  listFolder(folder, report)
    .filter(mayBeFolder)
    .map(({ name }) => join(folder, name))

/** A root is the harness's home, or a `sessions` folder that its configuration has moved. */
const sessionsFolder = (root: string): string => (basename(root) === 'sessions' ? root : join(root, 'sessions'))

function logsAt(file: string): Log[] {
  const folder = dirname(file)
  const isInStore = basename(dirname(folder)).startsWith('--') || basename(dirname(dirname(folder))) === 'sessions'
  if (isInStore && LOG_NAME.test(basename(file))) return logIn(folder)
  if (!fileState(file)) return []
  const header = fieldsOf(firstRecords(file, 1)[0])
  return isHeader(header) ? logOf(file, header.id) : []
}

/** Later versions hold a lock while a session is open. Taking it, even briefly, could lock the harness out. */
function presence(session: Session, processes: Processes): Presence {
  const lock = join(dirname(session.file), 'session.lock')
  const holder = fileState(lock) ? processes.lockHolder(lock) : 'unknown'
  if (holder === 'unknown') return presenceByProgram(processes, session, PROGRAM, isServer)
  if (holder === 'none') return { live: 'no', evidence: 'no process holds its lock' }
  return { live: 'yes', evidence: 'a process holds its lock', pid: holder > 0 ? holder : undefined }
}

export const dsh: Agent = {
  id: 'dsh',
  name: 'DeepSeek Harness',
  roots: ({ home, env }) => [env.DSH_HOME ? resolve(env.DSH_HOME) : join(home, '.dsh')],
  find: (root, report) =>
    foldersIn(sessionsFolder(root), report)
      .flatMap((project) => foldersIn(project, report))
      .flatMap((folder) => logIn(folder, report)),
  watched: (root) => [{ folder: sessionsFolder(root), recursive: true }],
  logsAt,
  presence,
  program: 'dsh',
  start: (prompt) => ({ command: ['dsh', '--profile', 'headless', undashed(prompt)], paste: false }),
  // Early versions cannot resume from the command line, and later ones refuse sessions begun in the browser.
  resume: () => ({ command: ['dsh', 'web'], paste: true }),
}
