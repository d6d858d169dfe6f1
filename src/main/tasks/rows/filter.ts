import { realpathSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Task } from '../../../shared/task'
import { agentById } from '../../agents'
import { below } from '../../analysis/paths'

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

export function selectTasks(tasks: Task[], { all, agent, project, since }: TaskFilter, now: number): Task[] {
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
