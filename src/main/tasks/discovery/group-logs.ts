import type { Log } from '../../model/log'
import type { RowData } from '../reading/head-and-tail'
import type { LogCache } from '../reading/log-cache'
import type { FoundLog } from './roots'

/** The logs of one task, and how it stands to others. */
export interface TaskLogs {
  id: string
  sessionId: string
  main: FoundLog
  /** Its subagents, at any depth. */
  subagents: FoundLog[]
  /** A later session of the same lineage. */
  replacedBy: string | null
  /** The latest task that was given this one's handoff note. */
  successor: { id: string; at: number } | null
}

export interface Grouping {
  tasks: Map<string, TaskLogs>
  /** The task that each log is part of, by the log's key. */
  owners: Map<string, TaskLogs>
  /** Why each other log is not listed, by its key. */
  unlisted: Map<string, string>
}

/** The archive's logs that are to be listed, given which tasks have a log of their own. */
export type ArchivedLogs = (withLog: Set<string>) => FoundLog[]

export const taskId = (agent: string, sessionId: string): string => `${agent}:${sessionId}`

export const activeAtOf = (log: Log, rowData: RowData): number => rowData.activeAt ?? log.modifiedAt

/** The parts of a log's row data that decide how logs are grouped. */
export const groupingKey = ({ session, empty, problem, tookOver }: RowData): string =>
  JSON.stringify([session.sessionId, session.parentId, session.lineage, empty, !problem, tookOver])

/** Of two copies of a session, the one that can be read, then the fuller, then the one that got further. */
function isBetterCopy(log: Log, other: Log, logCache: LogCache): boolean {
  const [rowData, otherRowData] = [logCache.rowData(log), logCache.rowData(other)]
  if (Boolean(rowData.problem) !== Boolean(otherRowData.problem)) return !rowData.problem
  if (log.isSketch !== other.isSketch) return !log.isSketch
  const later = activeAtOf(log, rowData) - activeAtOf(other, otherRowData)
  return (later || log.modifiedAt - other.modifiedAt) > 0
}

function markReplaced(tasks: TaskLogs[], logCache: LogCache): void {
  const activeAt = ({ main }: TaskLogs): number => activeAtOf(main.log, logCache.rowData(main.log))
  const newest = new Map<string, TaskLogs>()
  for (const task of tasks) {
    const { lineage } = logCache.rowData(task.main.log).session
    if (!lineage) continue
    const key = taskId(task.main.agent.id, lineage)
    const other = newest.get(key)
    const isNewer =
      !other || (activeAt(task) - activeAt(other) || task.main.log.modifiedAt - other.main.log.modifiedAt) > 0
    if (isNewer) newest.set(key, task)
    const older = isNewer ? other : task
    if (older) older.replacedBy = (isNewer ? task : other).id
  }
}

function linkSuccessors(tasks: Map<string, TaskLogs>, logCache: LogCache): void {
  for (const { id, main } of tasks.values()) {
    const { tookOver } = logCache.rowData(main.log)
    const earlier = tookOver && tookOver.taskId !== id ? tasks.get(tookOver.taskId) : undefined
    const at = tookOver?.at ?? main.log.modifiedAt
    if (earlier && at >= (earlier.successor?.at ?? 0)) earlier.successor = { id, at }
  }
}

/** Groups logs into tasks. A subagent whose path names its parent is not read at all. */
export function groupLogs(
  entries: Iterable<FoundLog>,
  logCache: LogCache,
  archived: ArchivedLogs = () => [],
): Grouping {
  const tasks = new Map<string, TaskLogs>()
  const unlisted = new Map<string, string>()
  const children = new Map<string, Map<string, FoundLog>>()

  const isSound = ({ main }: TaskLogs): boolean => logCache.rowData(main.log).problem?.code !== 'damaged'
  function* all(): Generator<FoundLog> {
    yield* entries
    yield* archived(new Set([...tasks.values()].filter(isSound).map(({ id }) => id)))
  }

  for (const entry of all()) {
    const { agent, log } = entry
    const rowData = log.parentId ? null : logCache.rowData(log)
    const sessionId = rowData?.session.sessionId ?? log.sessionId
    const parentId = log.parentId ?? rowData?.session.parentId
    const id = taskId(agent.id, sessionId)
    if (parentId) {
      const parent = taskId(agent.id, parentId)
      const siblings = children.get(parent) ?? new Map<string, FoundLog>()
      const other = siblings.get(id)?.log
      unlisted.set(log.key, `it is a subagent of ${parent}, whose own log was not found`)
      if (other) unlisted.set(log.isSketch ? log.key : other.key, `it is a copy of ${id}`)
      if (!other || !log.isSketch) children.set(parent, siblings.set(id, entry))
    } else if (rowData?.empty) {
      unlisted.set(log.key, `it holds no conversation${rowData.unknown ? ' that Carryover can read' : ''}`)
    } else {
      const other = tasks.get(id)?.main.log
      const wins = !other || isBetterCopy(log, other, logCache)
      if (other)
        unlisted.set(
          wins ? other.key : log.key,
          `it is a copy of ${id}, which is read from ${(wins ? log : other).file}`,
        )
      if (wins) tasks.set(id, { id, sessionId, main: entry, subagents: [], replacedBy: null, successor: null })
    }
  }

  const owners = new Map<string, TaskLogs>()
  for (const task of tasks.values()) {
    owners.set(task.main.log.key, task)
    // A set grows while it is walked, and takes no id twice, so cyclic parents end.
    const family = new Set([task.id])
    for (const member of family) {
      for (const [id, child] of children.get(member) ?? []) {
        if (owners.has(child.log.key)) continue
        family.add(id)
        task.subagents.push(child)
        owners.set(child.log.key, task)
        unlisted.delete(child.log.key)
      }
    }
  }
  markReplaced([...tasks.values()], logCache)
  linkSuccessors(tasks, logCache)
  return { tasks, owners, unlisted }
}
