import type { Activity, Api, Tools, Update } from '../../shared/api'
import type { Problem } from '../../shared/problem'
import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings'
import type { Task } from '../../shared/task'
import type { Link } from '../host/host'

export type Tasks = ReadonlyMap<string, Task>

/** The window's copy of the task list. */
export interface Overview {
  link: Link
  loaded: boolean
  /** Why the overview could not be loaded. */
  problem: Problem | null
  tasks: Tasks
  activity: Activity
  settings: Settings
  tools: Tools | null
  /** Goes up whenever the open task's report, note or rows may have changed. */
  revision: number
}

export const NO_OVERVIEW: Overview = {
  link: 'connecting',
  loaded: false,
  problem: null,
  tasks: new Map(),
  activity: {
    listed: false,
    analysing: null,
    polling: null,
    storeProblem: null,
    drift: [],
    archive: { on: true, bytes: 0, filling: null, problem: null },
    demo: false,
  },
  settings: DEFAULT_SETTINGS,
  tools: null,
  revision: 0,
}

export const revise = (state: Overview): Overview => ({ ...state, revision: state.revision + 1 })

export function applySnapshot(state: Overview, snapshot: Awaited<ReturnType<Api['getOverview']>>): Overview {
  const tasks = new Map(snapshot.tasks.map((task) => [task.id, task]))
  return revise({ ...state, ...snapshot, tasks, loaded: true, problem: null })
}

function applyUpdate(state: Overview, update: Update): Overview {
  if (update.type === 'report') return revise(state)
  if (update.type === 'activity') return { ...state, activity: update.activity }
  return update.type === 'settings' ? { ...state, settings: update.settings } : state
}

/** Copies the tasks once for all of `updates`, and not at all if none is about a task. */
export function applyUpdates(state: Overview, updates: readonly Update[]): Overview {
  const next = updates.reduce(applyUpdate, state)
  const changes = updates.filter((update) => update.type === 'tasks')
  if (changes.length === 0) return next
  const tasks = new Map(state.tasks)
  for (const { removed, changed } of changes) {
    for (const id of removed) tasks.delete(id)
    for (const task of changed) tasks.set(task.id, task)
  }
  return { ...next, tasks }
}

export function countStalled(tasks: Tasks): number {
  let count = 0
  for (const task of tasks.values()) if (task.group === 'stalled') count++
  return count
}
