import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Machine } from '../../system/machine'
import type { Processes } from '../../system/processes'
import type { Agent, Presence, Route, Session } from '../agent'
import { presenceByPid, presenceByProgram } from '../common/presence'
import { presenceInEditor, storageFolders } from '../task-folder/editors'
import { EXTENSIONS, findTasks, tasksAt } from '../task-folder/store'
import { findSessions, isSessionStore, sessionsAt } from './session-store'

const PROGRAM = 'cline'
const CLI_PROCESS = /(^|[\\/])\.?cline(\.exe|\.js)?$|[\\/]cline[\\/]dist[\\/]/i
const ENDED = ['completed', 'cancelled', 'failed']

function roots(machine: Machine): string[] {
  const { home, env } = machine
  const usual = join(home, '.cline', 'data')
  const data = env.CLINE_DATA_DIR || (env.CLINE_DIR ? join(env.CLINE_DIR, 'data') : usual)
  const sessions = env.CLINE_SESSION_DATA_DIR
  const moved = sessions && sessions !== join(data, 'sessions') ? [sessions] : []
  return [...new Set([data, usual, ...moved, ...storageFolders(machine, EXTENSIONS.cline)])]
}

const sessionStoreOf = (root: string): string => (isSessionStore(root) ? root : join(root, 'sessions'))

function presence(session: Session, processes: Processes): Presence {
  const { pid, status, source, aliveAt } = session.hints ?? {}
  if (ENDED.includes(String(status)))
    return { live: 'no', ended: true, evidence: `Cline recorded the session as ${status}` }
  if (source === 'editor') return presenceInEditor(session, processes)
  if (typeof pid !== 'number') return presenceByProgram(processes, session, CLI_PROCESS)
  const found = presenceByPid(processes, pid, typeof aliveAt === 'number' ? aliveAt : null)
  if (found.live !== 'yes') return found
  const isHub = processes.get(pid)?.args.includes('--cline-hub-daemon')
  if (isHub || (source !== 'cli' && status === 'idle')) {
    return { live: 'unknown', pid, evidence: `process ${pid} is alive, but it serves many sessions` }
  }
  return found
}

/** Without `-i` Cline approves every tool. It takes one word for a command, and a leading dash for an option. */
function start(prompt: string): Route {
  const arrives = /\S\s+\S/.test(prompt) && !/^\s*[-/]/.test(prompt)
  return { command: [PROGRAM, '-i', ...(arrives ? [prompt] : [])], paste: !arrives }
}

function openingFlag({ hints, file }: Session): string | null {
  const source = hints?.source ?? 'cli'
  if (source === 'cli') return '--id'
  // A session store beside the task shows that the command is now version 3, which cannot open it.
  return source === 'older-cli' && !existsSync(join(file, '..', '..', '..', 'sessions')) ? '-T' : null
}

/** `--id` drops a prompt that is given with it, and `-T` is known to deliver one only with every tool approved. */
function resume(session: Session): Route {
  const flag = /^\w[\w-]*$/.test(session.sessionId) ? openingFlag(session) : null
  return { command: flag ? [PROGRAM, flag, session.sessionId] : null, paste: true }
}

export const cline: Agent = {
  id: 'cline',
  name: 'Cline',
  program: PROGRAM,
  roots,
  find: (root, report) => [...findSessions(sessionStoreOf(root), report), ...findTasks(root, 'cline', report)],
  watched: (root) => [sessionStoreOf(root), join(root, 'tasks')].map((folder) => ({ folder, recursive: true })),
  logsAt: (file) => [...sessionsAt(file), ...tasksAt(file, 'cline')],
  presence,
  start,
  resume,
}
