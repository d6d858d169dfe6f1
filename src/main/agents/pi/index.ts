import { basename, join, resolve, sep } from 'node:path'
import type { Problem } from '../../../shared/problem'
import { fileState, listFolder, mayBeFolder } from '../../log-io/files'
import { firstRecords, lineReader } from '../../log-io/line-log'
import type { Log } from '../../model/log'
import type { Agent } from '../agent'
import { presenceByProgram } from '../common/presence'
import { promptArguments, resumeRoute } from '../common/routes'
import { SESSION_DECODER, SUBAGENT_DECODER } from './decoder'

type Report = (problem: Problem) => void

/** A time, then the session's id. */
const SESSION_NAME = /^\d{4}-\d\d-\d\dT[\d-]+Z_(.+)\.jsonl$/
/** The common subagent extension keeps each run in a folder that is named after its parent's log. */
const SUBAGENT_PATH = /Z_([^\\/]+)[\\/]([^\\/]+[\\/]run-\d+)[\\/]session\.jsonl$/
const SUBAGENT_DEPTH = 3
const PROGRAM = /(^|[\\/])pi(\.exe)?$|[\\/]pi-coding-agent[\\/]/

function logOf(file: string, sessionId: string, parentId?: string): Log[] {
  const state = fileState(file)
  if (!state) return []
  const reader = lineReader(file, parentId ? SUBAGENT_DECODER : SESSION_DECODER)
  return [{ key: file, file, sessionId, parentId, ...state, ...reader }]
}

function subagentLog(file: string): Log[] {
  const [, parentId, run = ''] = SUBAGENT_PATH.exec(file) ?? []
  return parentId ? logOf(file, run, parentId) : []
}

function subagentLogs(path: string, depth: number): Log[] {
  if (depth === 0) return subagentLog(path)
  return listFolder(path).flatMap(({ name }) => subagentLogs(path + sep + name, depth - 1))
}

function logsIn(folder: string, report: Report): Log[] {
  return listFolder(folder, report).flatMap((entry) => {
    const path = folder + sep + entry.name
    const sessionId = SESSION_NAME.exec(entry.name)?.[1]
    if (sessionId) return logOf(path, sessionId)
    return entry.isDirectory() && SESSION_NAME.test(`${entry.name}.jsonl`) ? subagentLogs(path, SUBAGENT_DEPTH) : []
  })
}

/** An export or a copy, under any name. */
function recordedSession(file: string): string | undefined {
  try {
    const [{ type, id, cwd, timestamp } = {}] = firstRecords(file, 1)
    return type === 'session' && typeof id === 'string' && cwd && typeof timestamp === 'string' ? id : undefined
  } catch {
    return undefined
  }
}

function logsAt(file: string): Log[] {
  if (SUBAGENT_PATH.test(file)) return subagentLog(file)
  const sessionId = SESSION_NAME.exec(basename(file))?.[1] ?? (fileState(file) && recordedSession(file))
  return sessionId ? logOf(file, sessionId) : []
}

export const pi: Agent = {
  id: 'pi',
  name: 'pi',
  program: 'pi',
  roots({ home, env }) {
    const moved = [env.PI_CODING_AGENT_DIR, env.PI_CODING_AGENT_SESSION_DIR].flatMap((path) => path || [])
    return [...new Set([...moved.map((path) => resolve(path)), join(home, '.pi', 'agent')])]
  },
  // A session folder that the person chose holds the logs of every project, side by side.
  find(root, report) {
    const sessions = join(root, 'sessions')
    const projects = listFolder(sessions, report).filter(mayBeFolder)
    return [root, ...projects.map(({ name }) => sessions + sep + name)].flatMap((folder) => logsIn(folder, report))
  },
  watched: (root) => [
    { folder: join(root, 'sessions'), recursive: true },
    { folder: root, recursive: false },
  ],
  logsAt,
  presence: (session, processes) => presenceByProgram(processes, session, PROGRAM),
  start: (prompt) => ({ command: ['pi', ...promptArguments(prompt)], paste: false }),
  resume: ({ sessionId }, prompt) => resumeRoute(['pi', '--session'], sessionId, prompt),
}
