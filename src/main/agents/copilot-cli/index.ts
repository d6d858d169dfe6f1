import { basename, dirname, join, resolve } from 'node:path'
import { type Problem, unknownFormat } from '../../../shared/problem'
import { fieldsOf, stringOf } from '../../log-io/fields'
import { fileState, listFolder, mayBeFolder } from '../../log-io/files'
import { firstRecords, lineReader } from '../../log-io/line-log'
import type { LogEvent } from '../../model/events'
import type { Log } from '../../model/log'
import type { Agent } from '../agent'
import { undashed } from '../common/routes'
import { decoderFor } from './decoder'
import { detailsFile, namingOf, presence, todosOf } from './folder'

const STORE = 'session-state'
const LOG_NAME = 'events.jsonl'

type Report = (problem: Problem) => void

/** A rename is not logged, so every reading ends with the name as it stands. */
function logOf(file: string, sessionId: string): Log[] {
  const state = fileState(file)
  if (!state) return []
  const reader = lineReader(
    file,
    decoderFor(() => todosOf(file)),
  )
  const named = (events: LogEvent[]): LogEvent[] => {
    const info = namingOf(file)
    return info ? [...events, { kind: 'session', info, at: null, source: { file, record: 1 } }] : events
  }
  const log: Log = {
    key: file,
    file,
    sessionId,
    ...state,
    stamp: `${state.stamp}|${fileState(detailsFile(file))?.stamp}`,
    continues: reader.continues,
    *read(cursor) {
      for (const batch of reader.read(cursor)) yield batch.more ? batch : { ...batch, events: named(batch.events) }
    },
    ends(tailBytes, head) {
      const ends = reader.ends(tailBytes, head)
      return ends && { ...ends, tail: named(ends.tail) }
    },
  }
  return [log]
}

/** The folder is listed only where the log is not to be had, to tell a session that has none from one that is locked. */
function logIn(folder: string, report?: Report): Log[] {
  const logs = logOf(join(folder, LOG_NAME), basename(folder))
  if (logs.length === 0) listFolder(folder, report)
  return logs
}

/** Early versions keep a bare `ID.jsonl`, which a resume copies into a folder. */
function logsOfEntry(store: string, name: string, report?: Report): Log[] {
  const id = name.replace(/\.jsonl$/, '')
  const inFolder = logIn(join(store, id), report)
  return id === name || inFolder.length > 0 ? inFolder : logOf(join(store, name), id)
}

function find(root: string, report: Report): Log[] {
  const store = join(root, STORE)
  const entries = listFolder(store, report).filter((entry) => mayBeFolder(entry) || entry.name.endsWith('.jsonl'))
  const logs = new Map(entries.flatMap(({ name }) => logsOfEntry(store, name, report)).map((log) => [log.key, log]))
  const oldest = join(root, 'history-session-state')
  if (logs.size === 0 && listFolder(oldest).length > 0) {
    report(unknownFormat(oldest, 'it holds sessions of the first Copilot CLI releases, which are not read').problem)
  }
  return [...logs.values()]
}

function logsAt(file: string): Log[] {
  const folder = dirname(file)
  if (basename(dirname(folder)) === STORE)
    return [LOG_NAME, 'workspace.yaml'].includes(basename(file)) ? logIn(folder) : []
  if (!file.endsWith('.jsonl') || !fileState(file)) return []
  if (basename(folder) === STORE) return logsOfEntry(folder, basename(file))
  const { type, data } = fieldsOf(firstRecords(file, 1)[0])
  const sessionId = stringOf(fieldsOf(data).sessionId)
  return type === 'session.start' && sessionId ? logOf(file, sessionId) : []
}

export const copilotCli: Agent = {
  id: 'copilot-cli',
  name: 'Copilot CLI',
  roots: ({ home, env }) => [env.COPILOT_HOME ? resolve(env.COPILOT_HOME) : join(home, '.copilot')],
  find,
  watched: (root) => [{ folder: join(root, STORE), recursive: true }],
  logsAt,
  presence,
  program: 'copilot',
  start: (prompt) => ({ command: ['copilot', '-i', undashed(prompt)], paste: false }),
  resume: ({ sessionId }, prompt) => ({
    command: ['copilot', `--resume=${sessionId}`, ...(prompt ? ['-i', undashed(prompt)] : [])],
    paste: false,
  }),
}
