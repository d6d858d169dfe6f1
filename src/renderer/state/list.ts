import type { Hit } from '../../shared/archive'
import type { Problem } from '../../shared/problem'
import type { Settings } from '../../shared/settings'
import type { Task } from '../../shared/task'
import { type Filters, passes } from './filters'
import type { Tasks } from './overview'
import { byProject, byStatus, type Heading, isPast, type Section, urgentFirst } from './sections'

export interface Results {
  /** What was in the search box. */
  query: string
  hits: Hit[]
  /** Tasks that match in another way, as by their titles. */
  others: string[]
  more: boolean
  /** Why the conversations could not be searched. */
  problem: Problem | null
}

export interface ListChoices {
  filters: Filters
  /** The sections that the person has folded or unfolded, by key. */
  folds: Readonly<Record<string, boolean>>
  /** Null when there is no search. */
  results: Results | null
}

/** `key` is a task's id or a section's key. `position` and `of` count siblings. */
export type ListItem = { key: string; level: number; position: number; of: number } & (
  | { type: 'heading'; heading: Heading; tasks: Task[]; folded: boolean }
  | { type: 'task'; task: Task; hit?: Hit }
)

const SHORT_HISTORY = 10

function taskItem(task: Task, level: number, at: number, of: number): ListItem & { type: 'task' } {
  return { type: 'task', task, key: task.id, level, position: at + 1, of }
}

function sectionItems(sections: Section[], level: number, isFolded: (section: Section) => boolean): ListItem[] {
  return sections.flatMap((section, index): ListItem[] => {
    const { key, heading, tasks, inner } = section
    const folded = isFolded(section)
    const own: ListItem = {
      type: 'heading',
      key,
      heading,
      tasks,
      folded,
      level,
      position: index + 1,
      of: sections.length,
    }
    if (folded) return [own]
    return [
      own,
      ...tasks.toSorted(urgentFirst).map((task, at) => taskItem(task, level + 1, at, tasks.length)),
      ...sectionItems(inner ? [inner] : [], level + 1, isFolded),
    ]
  })
}

/** Best first, with a row for each session of a chain, since the words are in one of them. */
function resultItems(tasks: Tasks, { hits, others }: Results, isShown: (task: Task) => boolean): ListItem[] {
  const hitOf = new Map(hits.map((hit) => [hit.taskId, hit]))
  const found = (ids: string[]): Task[] => ids.flatMap((id) => tasks.get(id) ?? []).filter(isShown)
  const shown = [...found([...hitOf.keys()]), ...found(others.filter((id) => !hitOf.has(id))).sort(urgentFirst)]
  return shown.map((task, at) => ({ ...taskItem(task, 1, at, shown.length), hit: hitOf.get(task.id) }))
}

export function listItems(tasks: Tasks, choices: ListChoices, groupBy: Settings['groupBy'], now: number): ListItem[] {
  const { filters, folds, results } = choices
  const isShown = (task: Task): boolean => passes(task, filters, now)
  if (results) return resultItems(tasks, results, isShown)

  const rows = [...tasks.values()].filter((task) => !task.partOf && isShown(task))
  // Folding keeps a long history out of the way. A short one in which nothing is going on would only look empty.
  const unfolds = filters.news !== null || (rows.length <= SHORT_HISTORY && rows.every(isPast))
  const isFolded = ({ key, startsFolded, tasks }: Section): boolean =>
    folds[key] ?? (startsFolded && (!unfolds || tasks.every((task) => task.dismissed)))
  return sectionItems(groupBy === 'project' ? byProject(rows) : byStatus(rows), 1, isFolded)
}

/** Where a key stands, or else the row of the chain that holds that task. -1 if neither is there. */
export function indexOfKey(items: readonly ListItem[], key: string | null): number {
  const own = items.findIndex((item) => item.key === key)
  if (own >= 0 || key === null) return own
  return items.findIndex((item) => item.type === 'task' && item.task.earlierSessions.some(({ id }) => id === key))
}

export const taskItems = (items: readonly ListItem[]): (ListItem & { type: 'task' })[] =>
  items.filter((item) => item.type === 'task')

/** The task to show once `leaving` are gone: the next one down that stays, or else the nearest above. */
export function successor(items: readonly ListItem[], current: string, leaving: ReadonlySet<string>): string | null {
  const rows = taskItems(items)
  const at = indexOfKey(rows, current)
  const stays = ({ key }: ListItem): boolean => !leaving.has(key)
  return (rows.slice(at + 1).find(stays) ?? rows.slice(0, at + 1).findLast(stays))?.key ?? null
}
