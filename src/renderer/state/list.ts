import type { Group, Task } from '../../shared/task'
import type { Tasks } from './overview'

const GROUP_ORDER: Group[] = ['stalled', 'your-turn', 'lost', 'running', 'done', 'earlier', 'dismissed']
const DAY_MS = 86_400_000
export const AGES = ['day', 'week', 'month'] as const
export type Age = (typeof AGES)[number]
const AGE_MS: Record<Age, number> = { day: DAY_MS, week: 7 * DAY_MS, month: 30 * DAY_MS }

export interface Filters {
  agent: string | null
  project: string | null
  age: Age | null
  /** Ids that the search found. Null when there is no search. */
  matches: ReadonlySet<string> | null
}

export const NO_FILTERS: Filters = { agent: null, project: null, age: null, matches: null }

/** `key` is a task's id, or for a heading something that no id can be. `position` and `of` count siblings. */
export type ListItem = { key: string; position: number; of: number } & (
  | { type: 'group'; group: Group; tasks: Task[]; folded: boolean }
  | { type: 'task'; task: Task }
)

export const groupKey = (group: Group): string => ` ${group}`

export const isFiltered = (filters: Filters): boolean => Object.values(filters).some((value) => value !== null)

export function passes(task: Task, { agent, project, age, matches }: Filters, now: number): boolean {
  return (
    (agent === null || task.agent === agent) &&
    (project === null || task.workspace === project) &&
    (matches === null || matches.has(task.id)) &&
    (age === null || now - Date.parse(task.updatedAt) <= AGE_MS[age])
  )
}

/** ISO times sort as text. The id keeps rows with equal times from trading places. */
export function newestFirst(a: Task, b: Task): number {
  if (a.updatedAt !== b.updatedAt) return a.updatedAt < b.updatedAt ? 1 : -1
  return a.id < b.id ? -1 : 1
}

export function listItems(tasks: Tasks, filters: Filters, folded: readonly Group[], now: number): ListItem[] {
  const byGroup = new Map<Group, Task[]>(GROUP_ORDER.map((group) => [group, []]))
  for (const task of tasks.values()) if (passes(task, filters, now)) byGroup.get(task.group)?.push(task)

  const groups = [...byGroup].filter(([, members]) => members.length > 0)
  return groups.flatMap(([group, members], index): ListItem[] => {
    const isFolded = folded.includes(group)
    const place = { key: groupKey(group), position: index + 1, of: groups.length }
    const shown = isFolded ? [] : members.sort(newestFirst)
    return [
      { type: 'group', group, tasks: members, folded: isFolded, ...place },
      ...shown.map((task, at): ListItem => ({ type: 'task', task, key: task.id, position: at + 1, of: shown.length })),
    ]
  })
}

export const taskIds = (items: readonly ListItem[]): string[] =>
  items.filter((item) => item.type === 'task').map((item) => item.key)

/** The task to show once `leaving` are gone: the next one down that stays, or else the nearest above. */
export function successor(items: readonly ListItem[], current: string, leaving: ReadonlySet<string>): string | null {
  const ids = taskIds(items)
  const at = ids.indexOf(current)
  const stays = (id: string): boolean => !leaving.has(id)
  return ids.slice(at + 1).find(stays) ?? ids.slice(0, at + 1).findLast(stays) ?? null
}

export const projectName = (folder: string): string => folder.split(/[\\/]/).findLast(Boolean) ?? folder
