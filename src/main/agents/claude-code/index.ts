import { basename, join, resolve, sep } from 'node:path'
import type { Problem } from '../../../shared/problem'
import { type Fields, fieldsOf } from '../../log-io/fields'
import { fileState, listFolder, mayBeFolder } from '../../log-io/files'
import { firstRecords, lineReader } from '../../log-io/line-log'
import type { Log } from '../../model/log'
import type { Agent } from '../agent'
import { promptArguments, resumeRoute } from '../common/routes'
import { SESSION_DECODER, SUBAGENT_DECODER } from './decoder'
import { mayHideMove } from './moves'
import { presence } from './presence'

type Report = (problem: Problem) => void

const EXTENSION = '.jsonl'
const SUBAGENT_PATH = /([^\\/]+)[\\/]subagents[\\/](?:workflows[\\/][^\\/]+[\\/])?agent-[^\\/]+\.jsonl$/
const SESSION_PATH = /[\\/]projects[\\/][^\\/]+[\\/](?:[\da-f-]{36}|agent-[\w-]+)\.jsonl$/
/** Bookkeeping may come before the first message. */
const RECORDS_TO_RECOGNISE = 30

function logAt(file: string, sessionId: string, parentId?: string): Log[] {
  const state = fileState(file)
  if (!state) return []
  const decoder = sessionId.startsWith('agent-') ? SUBAGENT_DECODER : SESSION_DECODER
  const reader = lineReader(file, decoder)
  const ends: Log['ends'] = (tailBytes, head) => {
    const found = reader.ends(tailBytes, head)
    return found && decoder === SESSION_DECODER && mayHideMove(file, found) ? null : found
  }
  return [{ key: file, file, sessionId, parentId, ...state, ...reader, ends }]
}

function subagentLogs(folder: string, parentId: string, depth: number, report?: Report): Log[] {
  return listFolder(folder, report).flatMap((entry) => {
    const { name } = entry
    if (name.startsWith('agent-') && name.endsWith(EXTENSION)) {
      return logAt(folder + sep + name, name.slice(0, -EXTENSION.length), parentId)
    }
    const holdsWorkflows = entry.isDirectory() && (depth === 0 ? name === 'workflows' : depth === 1)
    return holdsWorkflows ? subagentLogs(folder + sep + name, parentId, depth + 1, report) : []
  })
}

function projectLogs(folder: string, report: Report): Log[] {
  return listFolder(folder, report).flatMap((entry) => {
    const { name } = entry
    if (name.endsWith(EXTENSION)) return logAt(folder + sep + name, name.slice(0, -EXTENSION.length))
    return mayBeFolder(entry) ? subagentLogs(join(folder, name, 'subagents'), name, 0, report) : []
  })
}

/** The session that a file outside a store belongs to, if its records are this agent's. */
function recordedSession(file: string): string | undefined {
  try {
    // Other agents have copied these links, but not the shape of a message.
    const isOwn = (record: Fields): unknown =>
      'parentUuid' in record && record.sessionId && fieldsOf(record.message).content
    const own = firstRecords(file, RECORDS_TO_RECOGNISE).find(isOwn)
    return typeof own?.sessionId === 'string' ? own.sessionId : undefined
  } catch {
    return undefined
  }
}

function logsAt(file: string): Log[] {
  const name = basename(file, EXTENSION)
  const parentId = SUBAGENT_PATH.exec(file)?.[1]
  if (parentId || SESSION_PATH.test(file)) return logAt(file, name, parentId)
  const sessionId = fileState(file) ? recordedSession(file) : undefined
  return sessionId ? logAt(file, sessionId) : []
}

export const claudeCode: Agent = {
  id: 'claude-code',
  name: 'Claude Code',
  program: 'claude',
  roots: ({ home, env }) => [
    ...new Set([...(env.CLAUDE_CONFIG_DIR ? [resolve(env.CLAUDE_CONFIG_DIR)] : []), join(home, '.claude')]),
  ],
  find(root, report) {
    const projects = join(root, 'projects')
    return listFolder(projects, report)
      .filter(mayBeFolder)
      .flatMap(({ name }) => projectLogs(projects + sep + name, report))
  },
  watched: (root) => [
    { folder: join(root, 'projects'), recursive: true },
    { folder: join(root, 'sessions'), recursive: false },
  ],
  logsAt,
  presence,
  start: (prompt) => ({ command: ['claude', ...promptArguments(prompt)], paste: false }),
  resume: ({ sessionId }, prompt) => resumeRoute(['claude', '--resume'], sessionId, prompt),
}
