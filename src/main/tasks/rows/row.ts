import type { EarlierSession, Link, Stage, Task } from '../../../shared/task'
import { AGENTS } from '../../agents'
import type { Presence, Session } from '../../agents/agent'
import type { Log } from '../../model/log'
import type { UserData } from '../../store/user-data'
import type { RecordOf } from '../../store/user-records'
import type { Chains } from '../chains'
import type { FoundLogs } from '../discovery/found-logs'
import { activeAtOf, type TaskLogs } from '../discovery/group-logs'
import type { RowData } from '../reading/head-and-tail'
import type { LogCache } from '../reading/log-cache'
import type { Writes } from './liveness'
import type { Projects } from './project'
import { judge, placeInList } from './status'

/** What rows are made from. */
export interface RowSources {
  foundLogs: FoundLogs
  logCache: LogCache
  user: UserData
  chains: Chains
  projects: Projects
}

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

/** A subagent's edits are not in its parent's log. They may be uncommitted, or the cause of a failure. */
function finishedReason(
  { subagents }: TaskLogs,
  { finished, deliveredAt }: RowData,
  logCache: LogCache,
): RowData['finished'] {
  if (!finished || finished === 'exited') return finished
  const since = finished === 'delivered' ? (deliveredAt ?? 0) : 0
  const hasEdited = (log: Log, rowData: RowData): boolean =>
    rowData.stage === 'uncommitted' && activeAtOf(log, rowData) > since
  return subagents.some(({ log }) => hasEdited(log, logCache.rowData(log))) ? null : finished
}

const stageOf = ({ stage, committed }: RowData): Stage | null =>
  committed && stage === 'uncommitted' ? 'committed' : stage

function earlierSessionOf({ id, sessionId, main }: TaskLogs, link: Link, logCache: LogCache): EarlierSession {
  const rowData = logCache.rowData(main.log)
  const { ending, waiting, openTodos, lastCheck } = rowData
  const activeAt = activeAtOf(main.log, rowData)
  const failedCheck = lastCheck?.failed ?? false
  const { status, unfinished } = judge({ ending, waiting, openTodos, failedCheck, live: 'no', activeAt }, activeAt)
  const { id: agent, name: agentName } = main.agent
  return { id, agent, agentName, title: rowData.title || sessionId, status, unfinished, updatedAt: iso(activeAt), link }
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

export function rowOf(task: TaskLogs, presence: Presence, sources: RowSources): Task {
  const { logCache, user, chains, projects } = sources
  const now = Date.now()
  const { id, sessionId, main } = task
  const replaced = task.replacedBy !== null
  const rowData = logCache.rowData(main.log)
  const kept = isDamaged(rowData) && user.get('kept-task', id)
  if (kept) return keptRowOf(id, kept, sources)
  const { session, ending, lostCount, question, problem } = rowData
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
  const archived = main.log.isArchived ?? false
  const { group, setAside } = placeInList(judged, {
    archived,
    age: now - activeAt,
    live,
    lostCount,
    dismissed,
    replaced,
    carriedOnBy: chains.next.get(id)?.by ?? null,
    finished: finishedReason(task, rowData, logCache),
    asks: question !== null,
    committed: rowData.committed,
    showStopped: user.settings.showStopped,
  })
  const earlier = chains.before(id)
  const chain = [...earlier.map((each) => logCache.rowData(each.task.main.log)), rowData]
  // A session that was only told to go on is known by what those before it were asked.
  const { title } = chain.findLast(({ name, trail }) => name !== null || trail.request !== null) ?? rowData
  const tookOver = rowData.tookOver?.taskId === id ? undefined : rowData.tookOver?.taskId
  const resetsAt = judged.status === 'rate-limited' ? rowData.resetsAt : null
  const workspace = user.get('workspace', id) ?? session.workspace ?? null
  return {
    id,
    agent: main.agent.id,
    agentName: main.agent.name,
    sessionId,
    title: title || sessionId,
    name: rowData.name,
    workspace,
    project: projects.of(workspace),
    stage: chain.map(stageOf).findLast(Boolean) ?? null,
    question,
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
    continuedIn: chains.takenOverBy.get(id)?.to ?? null,
    continuedFrom: tookOver ?? earlier.findLast(({ link }) => link.to === id)?.task.id ?? null,
    // A task that is at work, or still needs the person, keeps its own row.
    partOf: judged.status === 'running' || group === 'stalled' ? null : chains.lastAfter(id),
    earlierSessions: chains.lastAfter(id)
      ? []
      : earlier.map((each) => earlierSessionOf(each.task, each.link, logCache)),
    maybeContinued: (judged.stalled && chains.maybeNext.get(id)) || null,
    problem,
  }
}

/** The row of a task whose log is gone, and of which only the note is left. */
export function keptRowOf(
  id: string,
  { root: _, ...kept }: RecordOf<'kept-task'>,
  { user, projects }: RowSources,
): Task {
  const dismissed = user.get('dismissal', id)?.stamp === ''
  return {
    id,
    ...kept,
    agentName: AGENTS.find((agent) => agent.id === kept.agent)?.name ?? kept.agent,
    name: null,
    project: projects.of(kept.workspace),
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
