import { resolve } from 'node:path'
import type { Drift } from '../../../shared/drift'
import type { Problem } from '../../../shared/problem'
import type { Group, Task } from '../../../shared/task'
import { agentById } from '../../agents'
import { below } from '../../analysis/paths'
import type { TaskList } from '../task-list'
import { driftOf } from './drift'

export interface TaskFilter {
  all?: boolean
  group?: Group
  agent?: string
  project?: string
  /** In milliseconds. */
  since?: number
}

const QUICKLY_READ_BYTES = 64 * 1024

export interface Listing {
  /** Newest first. */
  tasks: Task[]
  /** Those that only their group keeps out. */
  others: Task[]
  every: Task[]
  /** The folders that could not be searched. */
  problems: Problem[]
  drift: Drift[]
}

/** A project's worktrees and links count once `findProjects` has looked at it. */
export function selectTasks({ projects }: TaskList, tasks: Task[], filter: TaskFilter): Task[] {
  const { all, group: wanted, agent, project, since } = filter
  const now = Date.now()
  const agentId = agent === undefined ? null : agentById(agent).id
  // As it was typed, it may be a path of another system.
  const folders = project === undefined ? null : [resolve(project), projects.realPathOf(resolve(project)) ?? project]
  const isInside = (path: string | null | undefined): boolean =>
    folders === null || (!!path && folders.some((folder) => below(folder, path) !== null))
  return tasks.filter((task) => {
    const { group, setAside, workspace, updatedAt } = task
    const needsAttention = group === 'stalled' || (group === 'earlier' && setAside === 'old' && since !== undefined)
    return (
      (wanted ? group === wanted : all || needsAttention) &&
      (agentId === null || task.agent === agentId) &&
      (since === undefined || now - Date.parse(updatedAt) <= since) &&
      (isInside(workspace) || isInside(projects.of(workspace)?.root))
    )
  })
}

/** The tasks of the nearest workspace that is the folder or lies above it. */
export function nearestAbove(tasks: Task[], folder: string): Task[] {
  const above = tasks.flatMap(({ workspace }) => (workspace && below(workspace, folder) !== null ? workspace : []))
  const [nearest] = above.sort((a, b) => b.length - a.length)
  return tasks.filter(({ workspace }) => workspace === nearest)
}

/** What shows that a stall was carried on may stand in the unread middle of a later log. */
function withDoubtsSettled(taskList: TaskList, rows: Task[]): Task[] {
  const { chains, logCache } = taskList
  const later = rows.flatMap(({ id, group, maybeContinued }) => {
    if (group !== 'stalled') return []
    if (maybeContinued?.by === 'history') return maybeContinued.to
    const next = chains.unreadNext.get(id)
    return next && taskList.logsOf(next).main.log.size <= QUICKLY_READ_BYTES ? next : []
  })
  for (const id of later) logCache.readWhole(taskList.logsOf(id).main.log)
  taskList.relink()
  if (taskList.chains === chains) return rows
  const linked = new Set([...chains.linkedIds, ...taskList.chains.linkedIds, ...later])
  return rows.map((row) =>
    linked.has(row.id) && taskList.foundLogs.grouped.tasks.has(row.id) ? taskList.rowOf(taskList.logsOf(row.id)) : row,
  )
}

export async function listTasks(taskList: TaskList, filter: TaskFilter): Promise<Listing> {
  await taskList.findProjects(filter.project)
  const every = withDoubtsSettled(taskList, taskList.rows())
  const matching = selectTasks(taskList, every, { ...filter, all: true, group: undefined })
  const tasks = new Set(selectTasks(taskList, matching, { ...filter, project: undefined }))
  const others = matching.filter((task) => !tasks.has(task))
  const drift = driftOf(taskList).filter(({ agent }) => agent === (filter.agent ?? agent))
  return { tasks: [...tasks], others, every, problems: taskList.foundLogs.problems, drift }
}

/** For an agent, which means the project above it if it was started in a subfolder. Other worktrees come last. */
export async function listProject(
  taskList: TaskList,
  { project = '.', ...filter }: TaskFilter,
): Promise<Pick<Listing, 'tasks' | 'others'>> {
  const folder = resolve(project)
  const { tasks, others, every } = await listTasks(taskList, { ...filter, project: folder })
  const isElsewhere = ({ workspace }: Task): number => Number(below(folder, workspace ?? '') === null)
  if (tasks.length > 0) return { tasks: tasks.sort((a, b) => isElsewhere(a) - isElsewhere(b)), others }
  const above = selectTasks(taskList, nearestAbove(every, folder), { ...filter, all: true, group: undefined })
  const chosen = selectTasks(taskList, above, filter)
  return { tasks: chosen, others: [...new Set([...others, ...above])].filter((task) => !chosen.includes(task)) }
}
