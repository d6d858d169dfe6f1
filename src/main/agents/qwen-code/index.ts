import { basename, join, resolve, sep } from 'node:path'
import type { Problem } from '../../../shared/problem'
import { fieldsOf } from '../../log-io/fields'
import { fileState, listFolder, mayBeFolder } from '../../log-io/files'
import { firstRecords, lineReader } from '../../log-io/line-log'
import type { Log } from '../../model/log'
import type { Agent } from '../agent'
import { pasteRoute, undashed } from '../common/routes'
import { DECODER } from './decoder'
import { presence } from './presence'

type Report = (problem: Problem) => void

/** The files beside a log have a second extension. */
const LOG_NAME = /^[^.]+\.jsonl$/
const SESSION_PATH = /[\\/]projects[\\/][^\\/]+[\\/]chats[\\/](?:archive[\\/])?[^\\/.]+\.jsonl$/
const SUBAGENT_PATH = /[\\/]subagents[\\/]([^\\/]+)[\\/]agent-[^\\/]+\.jsonl$/
/** Bookkeeping may come before the first message. */
const RECORDS_TO_RECOGNISE = 30

function logOf(file: string, sessionId = basename(file, '.jsonl'), parentId?: string): Log[] {
  const state = fileState(file)
  return state ? [{ key: file, file, sessionId, parentId, ...state, ...lineReader(file, DECODER) }] : []
}

function logsIn(folder: string, report: Report, parentId?: string): Log[] {
  return listFolder(folder, report).flatMap(({ name }) => {
    if (name === 'archive') return logsIn(folder + sep + name, report)
    return LOG_NAME.test(name) ? logOf(folder + sep + name, undefined, parentId) : []
  })
}

function projectLogs(project: string, report: Report): Log[] {
  const subagents = join(project, 'subagents')
  const parents = listFolder(subagents, report).filter(mayBeFolder)
  return [
    ...logsIn(join(project, 'chats'), report),
    ...parents.flatMap(({ name }) => logsIn(subagents + sep + name, report, name)),
  ]
}

/** The session that a file outside a store belongs to, if its records are this agent's. */
function recordedSession(file: string): string | undefined {
  try {
    const records = firstRecords(file, RECORDS_TO_RECOGNISE)
    const { sessionId } = records.find((record) => 'parentUuid' in record && fieldsOf(record.message).parts) ?? {}
    return typeof sessionId === 'string' ? sessionId : undefined
  } catch {
    return undefined
  }
}

function logsAt(file: string): Log[] {
  const parentId = SUBAGENT_PATH.exec(file)?.[1]
  if (parentId || SESSION_PATH.test(file)) return logOf(file, undefined, parentId)
  const sessionId = fileState(file) && recordedSession(file)
  return sessionId ? logOf(file, sessionId) : []
}

export const qwenCode: Agent = {
  id: 'qwen-code',
  name: 'Qwen Code',
  program: 'qwen',
  roots({ home, env }) {
    const moved = [env.QWEN_RUNTIME_DIR, env.QWEN_HOME].flatMap((path) => path || [])
    return [...new Set([...moved.map((path) => resolve(path)), join(home, '.qwen')])]
  },
  find: (root, report) =>
    listFolder(join(root, 'projects'), report)
      .filter(mayBeFolder)
      .flatMap(({ name }) => projectLogs(join(root, 'projects', name), report)),
  watched: (root) => [{ folder: join(root, 'projects'), recursive: true }],
  logsAt,
  presence,
  start: (prompt) => ({ command: ['qwen', '-i', undashed(prompt)], paste: false }),
  resume({ sessionId }, prompt) {
    const { command } = pasteRoute(['qwen', '--resume'], sessionId)
    return { command: command && prompt ? [...command, '-i', undashed(prompt)] : command, paste: !command }
  },
}
