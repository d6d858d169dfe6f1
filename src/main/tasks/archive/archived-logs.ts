// Offers what the archive holds as logs, so that a task whose own is gone is read like any other.
import { AGENTS } from '../../agents'
import type { KeptEvent } from '../../archive/keeper'
import type { LogEvent } from '../../model/events'
import type { Log } from '../../model/log'
import type { Archive, StoredEntry } from '../../store/archive'
import type { UserData } from '../../store/user-data'
import { taskId } from '../discovery/group-logs'
import type { FoundLog, Root } from '../discovery/roots'
import { readChunk } from './packing'

/** The session id of an earlier state of a task, which is listed beside it. */
export const keptSessionId = (sessionId: string, activeAt: number): string => `kept-${activeAt}-${sessionId}`

export const keptTaskId = ({ agent, sessionId, activeAt }: StoredEntry): string =>
  taskId(agent, keptSessionId(sessionId, activeAt))

function restore({ record, file, ...event }: KeptEvent, logFile: string): LogEvent {
  // The archive's entry says whose log this is.
  if (event.kind === 'session') event.info = { ...event.info, sessionId: undefined, parentId: undefined }
  return Object.assign(event, { source: { file: file ?? logFile, record } })
}

function logOf(archive: Archive, entry: StoredEntry, sessionId: string): Log {
  const { id, file, chunks, subagent, log } = entry
  return {
    ...log,
    key: `archive:${id}:${sessionId}`,
    file,
    sessionId: subagent || sessionId,
    parentId: subagent ? sessionId : undefined,
    isArchived: true,
    isSketch: true,
    continues: () => false,
    *read(cursor) {
      for (let number = Number(cursor); number < chunks; number++) {
        const events = readChunk(archive, id, number, 'events').map((event) => restore(event, file))
        const more = number + 1 < chunks
        yield { events, cursor: () => (more ? String(number + 1) : null), more }
      }
    },
  }
}

/** The logs of tasks that have lost theirs, and the fuller or earlier states of those whose logs were shortened. */
export function archivedLogs(archive: Archive, user: UserData, searched: Root[], withLog: Set<string>): FoundLog[] {
  const roots = new Set(searched.map(({ path }) => path))
  return archive.entriesBeyond(withLog).flatMap((entry) => {
    const { task, subagent, standing, root, sessionId, activeAt } = entry
    const standsIn = standing !== 'earlier' && !withLog.has(task)
    if (!standsIn && subagent) return []
    const agent = roots.has(root) && !user.get('forgotten', task) && AGENTS.find(({ id }) => id === entry.agent)
    const log = logOf(archive, entry, standsIn ? sessionId : keptSessionId(sessionId, activeAt))
    return agent ? { agent, root, log } : []
  })
}
