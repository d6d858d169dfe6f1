import { realpathSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Drift } from '../../../shared/drift'
import type { Problem } from '../../../shared/problem'
import type { Task } from '../../../shared/task'
import { agentById } from '../../agents'
import { below } from '../../analysis/paths'
import type { TaskList } from '../task-list'
import { driftOf } from './drift'

export interface TaskFilter {
  all?: boolean
  agent?: string
  project?: string
  /** In milliseconds. */
  since?: number
}

function spellingsOf(folder: string): string[] {
  try {
    return [resolve(folder), realpathSync(folder)]
  } catch {
    // The project may be gone, or on another system.
    return [resolve(folder), folder]
  }
}

export function selectTasks(tasks: Task[], { all, agent, project, since }: TaskFilter): Task[] {
  const now = Date.now()
  const agentId = agent === undefined ? null : agentById(agent).id
  const folders = project === undefined ? null : spellingsOf(project)
  return tasks.filter((task) => {
    const { group, setAside, workspace, updatedAt } = task
    const needsAttention = group === 'stalled' || (group === 'earlier' && setAside === 'old' && since !== undefined)
    return (
      (all || needsAttention) &&
      (agentId === null || task.agent === agentId) &&
      (since === undefined || now - Date.parse(updatedAt) <= since) &&
      (folders === null || folders.some((folder) => workspace !== null && below(folder, workspace) !== null))
    )
  })
}

/** The tasks of the nearest workspace that is the folder or lies above it. */
export function nearestAbove(tasks: Task[], folder: string): Task[] {
  const above = tasks.flatMap(({ workspace }) => (workspace && below(workspace, folder) !== null ? workspace : []))
  const [nearest] = above.sort((a, b) => b.length - a.length)
  return tasks.filter(({ workspace }) => workspace === nearest)
}

/** Newest first. `problems` are the folders that could not be searched. */
export function listTasks(
  taskList: TaskList,
  filter: TaskFilter,
): { tasks: Task[]; every: Task[]; problems: Problem[]; drift: Drift[] } {
  const every = taskList.rows()
  const drift = driftOf(taskList).filter(({ agent }) => agent === (filter.agent ?? agent))
  return { tasks: selectTasks(every, filter), every, problems: taskList.foundLogs.problems, drift }
}

/** For an agent, which means the project above it if it was started in a subfolder. */
export function listProject(taskList: TaskList, { project = '.', ...filter }: TaskFilter): Task[] {
  const { tasks, every } = listTasks(taskList, { ...filter, project: resolve(project) })
  return tasks.length > 0 ? tasks : selectTasks(nearestAbove(every, resolve(project)), filter)
}
