// A command has no background, so it fills the archive when it needs it.
import type { SearchQuery, SearchResult } from '../../../shared/archive'
import { type Problem, toProblem } from '../../../shared/problem'
import type { Task } from '../../../shared/task'
import { Filler } from '../archive/filler'
import type { TaskList } from '../task-list'
import { selectTasks } from './list'
import { searchArchive } from './search-archive'

export type OnProgress = (done: number, total: number) => void

export interface Found extends SearchResult {
  /** Those of the hits, in the same order. */
  tasks: Task[]
  every: Task[]
  /** Why the latest messages may be missing. */
  caveat: string | null
}

/** Takes in those of the tasks that are `wanted`, newest first. Gives the reason if it could not. */
export async function fillArchive(
  taskList: TaskList,
  onProgress?: OnProgress,
  every: Task[] = taskList.rows(),
  wanted = every,
): Promise<Problem | null> {
  const filler = new Filler(taskList)
  try {
    await taskList.findProjects()
    filler.prune(every)
    const due = filler.due(wanted)
    for (const [done, row] of due.entries()) {
      onProgress?.(done, due.length)
      await filler.take(row)
    }
    return null
  } catch (error) {
    return toProblem(error, taskList.archive.file)
  }
}

/** `within` narrows the search to these tasks. */
export async function fillAndSearch(
  taskList: TaskList,
  query: SearchQuery,
  { within, onProgress }: { within?: Task[]; onProgress?: OnProgress } = {},
): Promise<Found> {
  await taskList.findProjects(query.project)
  const every = taskList.rows({ live: 'unknown', evidence: 'a search does not ask' })
  const { agent, project, since } = query
  const wanted = selectTasks(taskList, within ?? every, { all: true, agent, project, since })
  const problem = await fillArchive(taskList, onProgress, every, wanted)
  const result = searchArchive(taskList, wanted, query)
  const tasks = result.hits.flatMap(({ taskId }) => wanted.find(({ id }) => id === taskId) ?? [])
  const isOff = !taskList.user.settings.archive && 'The archive is off ("carryover archive --on" switches it on)'
  const reason = problem?.message ?? isOff
  return { ...result, tasks, every, caveat: reason ? `${reason}, so only what it already held was searched.` : null }
}
