import type { Log } from '../model/log'
import type { Entry } from './discovery'
import type { Glance } from './reading/glance'

/** The logs of one task, and how it stands to others. */
export interface TaskLogs {
  id: string
  sessionId: string
  main: Entry
  /** Its subagents, at any depth. */
  sides: Entry[]
  /** A later session of the same lineage exists. */
  replaced: boolean
  /** The latest task that was given this one's handoff note. */
  successor: { id: string; at: number } | null
}

export interface Arrangement {
  tasks: Map<string, TaskLogs>
  /** The task that each log is part of, by the log's key. */
  owners: Map<string, TaskLogs>
  /** Why each other log is not listed, by its key. */
  unlisted: Map<string, string>
}

type GlanceAt = (log: Log) => Glance

export const taskId = (agent: string, sessionId: string): string => `${agent}:${sessionId}`

export const activeAtOf = (log: Log, glance: Glance): number => glance.activeAt ?? log.modifiedAt

/** The parts of a glance that decide how logs are arranged. */
export const arrangingFacts = ({ session, empty, problem, tookOver }: Glance): string =>
  JSON.stringify([session.sessionId, session.parentId, session.lineage, empty, !problem, tookOver])

/** Of two copies of a session, the one that can be read, then the one that got further. */
function isBetterCopy(log: Log, other: Log, glanceAt: GlanceAt): boolean {
  const [glance, otherGlance] = [glanceAt(log), glanceAt(other)]
  if (Boolean(glance.problem) !== Boolean(otherGlance.problem)) return !glance.problem
  const later = activeAtOf(log, glance) - activeAtOf(other, otherGlance)
  return (later || log.modifiedAt - other.modifiedAt) > 0
}

function markReplaced(tasks: TaskLogs[], glanceAt: GlanceAt): void {
  const activeAt = ({ main }: TaskLogs): number => activeAtOf(main.log, glanceAt(main.log))
  const newest = new Map<string, TaskLogs>()
  for (const task of tasks) {
    const { lineage } = glanceAt(task.main.log).session
    if (!lineage) continue
    const key = taskId(task.main.agent.id, lineage)
    const other = newest.get(key)
    const isNewer =
      !other || (activeAt(task) - activeAt(other) || task.main.log.modifiedAt - other.main.log.modifiedAt) > 0
    if (isNewer) newest.set(key, task)
    const older = isNewer ? other : task
    if (older) older.replaced = true
  }
}

function linkSuccessors(tasks: Map<string, TaskLogs>, glanceAt: GlanceAt): void {
  for (const { id, main } of tasks.values()) {
    const { tookOver } = glanceAt(main.log)
    const earlier = tookOver && tookOver.taskId !== id ? tasks.get(tookOver.taskId) : undefined
    const at = tookOver?.at ?? main.log.modifiedAt
    if (earlier && at >= (earlier.successor?.at ?? 0)) earlier.successor = { id, at }
  }
}

/** Groups logs into tasks. A subagent whose path names its parent is not even glanced at. */
export function arrange(entries: Iterable<Entry>, glanceAt: GlanceAt): Arrangement {
  const tasks = new Map<string, TaskLogs>()
  const unlisted = new Map<string, string>()
  const children = new Map<string, Map<string, Entry>>()

  for (const entry of entries) {
    const { agent, log } = entry
    const glance = log.parentId ? null : glanceAt(log)
    const sessionId = glance?.session.sessionId ?? log.sessionId
    const parentId = log.parentId ?? glance?.session.parentId
    const id = taskId(agent.id, sessionId)
    if (parentId) {
      const parent = taskId(agent.id, parentId)
      children.set(parent, (children.get(parent) ?? new Map()).set(id, entry))
      unlisted.set(log.key, `it is a subagent of ${parent}, whose own log was not found`)
    } else if (glance?.empty) unlisted.set(log.key, 'it holds no conversation')
    else {
      const other = tasks.get(id)?.main.log
      const wins = !other || isBetterCopy(log, other, glanceAt)
      if (other)
        unlisted.set(
          wins ? other.key : log.key,
          `it is a copy of ${id}, which is read from ${(wins ? log : other).file}`,
        )
      if (wins) tasks.set(id, { id, sessionId, main: entry, sides: [], replaced: false, successor: null })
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
        task.sides.push(child)
        owners.set(child.log.key, task)
        unlisted.delete(child.log.key)
      }
    }
  }
  markReplaced([...tasks.values()], glanceAt)
  linkSuccessors(tasks, glanceAt)
  return { tasks, owners, unlisted }
}
