import type { Task } from '../../../shared/task'
import { AGENTS } from '../../agents'
import type { Presence, Session } from '../../agents/agent'
import type { UserData } from '../../store/user-data'
import type { RecordOf } from '../../store/user-records'
import type { FoundLogs } from '../discovery/found-logs'
import { activeAtOf, type TaskLogs } from '../discovery/group-logs'
import type { RowData } from '../reading/head-and-tail'
import type { LogCache } from '../reading/log-cache'
import type { Writes } from './liveness'
import { projectOf } from './project'
import { judge, placeInList } from './status'

/** What rows are made from. */
export interface RowSources {
  foundLogs: FoundLogs
  logCache: LogCache
  user: UserData
}

/** Agents write a little after a handoff, for instance as they quit; that does not take the task back. */
const HANDOFF_SLACK_MS = 5000

const iso = (time: number): string => new Date(time).toISOString()

export const sessionOf = ({ sessionId, main }: TaskLogs, rowData: RowData): Session => ({
  ...rowData.session,
  sessionId,
  file: main.log.file,
})

/** A subagent may have run the tests again after its parent saw them fail. */
function lastCheckFailed({ subagents }: TaskLogs, { lastCheck }: RowData, logCache: LogCache): boolean {
  if (!lastCheck?.failed) return false
  const checks = subagents.flatMap(({ log }) => logCache.rowData(log).lastCheck ?? [])
  return checks.reduce(
    (last, check) => ((check.at ?? 0) > (last.at ?? Number.POSITIVE_INFINITY) ? check : last),
    lastCheck,
  ).failed
}

export const isDamaged = ({ problem }: RowData): boolean => problem?.code === 'damaged'

export function writesOf({ main, subagents }: TaskLogs, logCache: LogCache): Writes {
  const turnIsOpen = !logCache.rowData(main.log).ending
  const writes = { activeAt: 0, modifiedAt: 0, turnIsOpen }
  // While a subagent works, its parent writes nothing.
  for (const { log } of turnIsOpen ? [main, ...subagents] : [main]) {
    writes.activeAt = Math.max(writes.activeAt, activeAtOf(log, logCache.rowData(log)))
    writes.modifiedAt = Math.max(writes.modifiedAt, log.modifiedAt)
  }
  return writes
}

export function rowOf(task: TaskLogs, presence: Presence, { logCache, user }: RowSources): Task {
  const now = Date.now()
  const { id, sessionId, main, replaced, successor } = task
  const rowData = logCache.rowData(main.log)
  const kept = isDamaged(rowData) && user.get('kept-task', id)
  if (kept) return keptRowOf(id, kept, user)
  const { session, ending, lostCount, problem } = rowData
  const { live, since, waiting, working: busy } = presence
  const { activeAt } = writesOf(task, logCache)
  const judged = judge(
    {
      ending,
      waiting: (rowData.waiting && !busy) || waiting !== undefined,
      openTodos: rowData.openTodos,
      failedCheck: ending === 'completed' && lastCheckFailed(task, rowData, logCache),
      live,
      liveSince: since,
      activeAt,
    },
    now,
  )
  const dismissal = user.get('dismissal', id)
  const dismissed = dismissal?.stamp === main.log.stamp && dismissal.status === judged.status
  const handoff = user.get('handoff', id)
  const said = user.get('link', id)
  const found = successor ?? (handoff?.to ? { id: handoff.to, at: handoff.at } : null)
  const next = said?.to ? { id: said.to, at: said.at } : found && !said?.not.includes(found.id) ? found : null
  const handedOff = next !== null && next.at + HANDOFF_SLACK_MS >= activeAt
  const { committed } = rowData
  const { showStopped } = user.settings
  const around = { age: now - activeAt, live, lostCount, dismissed, replaced, handedOff, committed, showStopped }
  const archived = main.log.isArchived ?? false
  const { group, setAside } = placeInList(judged, { ...around, archived })
  const resetsAt = judged.status === 'rate-limited' ? rowData.resetsAt : null
  const workspace = user.get('workspace', id) ?? session.workspace ?? null
  return {
    id,
    agent: main.agent.id,
    agentName: main.agent.name,
    sessionId,
    title: rowData.title || sessionId,
    name: null,
    workspace,
    project: projectOf(workspace),
    stage: null,
    question: null,
    branch: session.branch ?? null,
    logFile: main.log.file,
    archived,
    status: judged.status,
    stalled: judged.stalled && !replaced,
    unfinished: judged.unfinished,
    silent: judged.silent,
    provisional: rowData.provisional,
    live,
    updatedAt: iso(activeAt),
    resetsAt: resetsAt ? iso(resetsAt) : null,
    resumeAtReset: resetsAt !== null && user.get('resume-at-reset', id)?.resetsAt === resetsAt,
    lostCount,
    group,
    setAside,
    dismissed,
    continuedIn: next?.id ?? null,
    continuedFrom: rowData.tookOver && rowData.tookOver.taskId !== id ? rowData.tookOver.taskId : null,
    partOf: null,
    earlierSessions: [],
    maybeContinued: null,
    problem,
  }
}

/** The row of a task whose log is gone, and of which only the note is left. */
export function keptRowOf(id: string, { root: _, ...kept }: RecordOf<'kept-task'>, user: UserData): Task {
  const dismissed = user.get('dismissal', id)?.stamp === ''
  return {
    id,
    ...kept,
    agentName: AGENTS.find((agent) => agent.id === kept.agent)?.name ?? kept.agent,
    name: null,
    project: projectOf(kept.workspace),
    branch: null,
    stage: null,
    question: null,
    archived: false,
    stalled: true,
    unfinished: null,
    provisional: false,
    live: 'no',
    silent: false,
    resetsAt: null,
    resumeAtReset: false,
    lostCount: 0,
    group: dismissed ? 'dismissed' : 'earlier',
    setAside: 'log-deleted',
    dismissed,
    continuedIn: null,
    continuedFrom: null,
    partOf: null,
    earlierSessions: [],
    maybeContinued: null,
    problem: null,
  }
}
