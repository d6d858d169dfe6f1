// The decision is saved first, so that a kill halfway leaves the rest to whoever next fills the archive.
import { resolve } from 'node:path'
import type { Forgetting } from '../../../shared/archive'
import { ProblemError, throwProblem, toProblem } from '../../../shared/problem'
import { isAbsolute } from '../../analysis/paths'
import { forgetSession } from '../../hooks/session-state'
import { RECORDS, type RecordKind } from '../../store/user-records'
import { keptTaskId } from '../archive/archived-logs'
import { Filler } from '../archive/filler'
import { startsId } from '../discovery/found-logs'
import { taskId } from '../discovery/group-logs'
import type { FoundLog } from '../discovery/roots'
import type { TaskList } from '../task-list'
import { selectTasks } from './list'

const isOfTask = (kind: string): kind is RecordKind => !['setting', 'seen', 'forgotten'].includes(kind)

/** The logs of each task, with the copies that are not read. */
function logsByTask({ foundLogs, logCache }: TaskList, ids: Set<string>): Map<string, FoundLog[]> {
  const logs = new Map([...ids].map((id): [string, FoundLog[]] => [id, []]))
  const listed = [...ids].flatMap((id) => foundLogs.grouped.tasks.get(id) ?? [])
  const archived = listed.flatMap(({ main, subagents }) => [main, ...subagents]).filter(({ log }) => log.isArchived)
  for (const entry of [...foundLogs.byKey.values(), ...archived]) {
    const { agent, log } = entry
    const session = logCache.lastRowData(log.key)?.session
    const named = taskId(agent.id, log.parentId ?? session?.parentId ?? session?.sessionId ?? log.sessionId)
    const owner = foundLogs.grouped.owners.get(log.key)?.id
    ;(logs.get(owner ?? named) ?? logs.get(named))?.push(entry)
  }
  return logs
}

/** Earlier states of a task are listed under ids of their own. */
function withEarlierStates({ archive, user }: TaskList, ids: string[]): Set<string> {
  const all = new Set(ids)
  for (const entry of archive.entries.values())
    if (entry.standing !== 'current' && !entry.subagent && all.has(entry.task)) all.add(keptTaskId(entry))
  for (const [id, { agent, sessionId }] of user.all('kept-task')) if (all.has(taskId(agent, sessionId))) all.add(id)
  return all
}

/** The note of a later session quotes those before it. It is kept anew without them, if there is a log to make it from. */
function dropNotesQuoting({ user, foundLogs }: TaskList, ids: string[]): void {
  for (const id of [...user.all('kept-task').keys()].filter((each) => foundLogs.grouped.tasks.has(each))) {
    const lines = user.get('kept-note', id)?.sections.flatMap(({ lines }) => lines) ?? []
    if (!lines.some(({ source }) => source !== 'git' && ids.includes(source?.session?.id ?? ''))) continue
    user.set('kept-task', id, null)
    user.set('kept-note', id, null)
  }
}

function record(taskList: TaskList, logs: Map<string, FoundLog[]>, project: string | null): void {
  const { user } = taskList
  user.transaction(() => {
    for (const [id, entries] of logs) {
      for (const kind of Object.keys(RECORDS).filter(isOfTask)) user.set(kind, id, null)
      user.set('forgotten', id, { logs: entries.map(({ log }) => log.key) })
    }
    dropNotesQuoting(taskList, [...logs.keys()])
    if (project) user.set('setting', 'archiveExcluded', [...new Set([...user.settings.archiveExcluded, project])])
  })
}

/** A project's later tasks are left out of the archive too. Gives the ids of the tasks that were forgotten. */
export async function forget(taskList: TaskList, what: Forgetting): Promise<string[]> {
  if ('project' in what) await taskList.findProjects(what.project)
  const { archive, user, logCache, dataFolder } = taskList
  const rows = taskList.rows()
  const project = 'project' in what ? (isAbsolute(what.project) ? what.project : resolve(what.project)) : null
  const ids = 'taskIds' in what ? what.taskIds : selectTasks(taskList, rows, { all: true, ...what }).map(({ id }) => id)
  const known = new Set(rows.map(({ id }) => id))
  const unknown = ids.find((id) => !known.has(id) && !user.get('forgotten', id))
  if (unknown !== undefined) throw new ProblemError('no-such-task', null, `There is no task ${unknown}.`)
  const listed = ids.filter((id) => known.has(id))
  const logs = logsByTask(taskList, withEarlierStates(taskList, listed))
  record(taskList, logs, project)
  try {
    for (const { agent, log } of [...logs.values()].flat()) forgetSession(dataFolder, agent.id, log.file)
    taskList.dropGone()
    taskList.projects.keepOnly(
      new Set(
        rows.flatMap(({ id, workspace }) => (logs.has(id) ? [] : workspace)).concat(user.settings.archiveExcluded),
      ),
    )
    logCache.index.scrub()
  } catch (error) {
    throwProblem(toProblem(error, dataFolder))
  }
  user.scrub()
  // The index of words may still have some of a log that was rewritten, or removed for its age.
  if (archive.exists) archive.markForScrubbing()
  new Filler(taskList).prune(rows)
  return ids
}

function findForgotten({ user }: TaskList, reference: string): string | null {
  const forgotten = [...user.all('forgotten')]
  const ids = forgotten.flatMap(([id, { logs }]) =>
    reference && (startsId(reference, id) || logs.includes(resolve(reference))) ? id : [],
  )
  if (ids.includes(reference)) return reference
  if (ids.length < 2) return ids[0] ?? null
  throw new ProblemError('ambiguous-task', null, `"${reference}" fits ${ids.length} forgotten tasks.`)
}

/** A task can be forgotten again, which finishes what a kill or a full disk cut short. */
export function resolveToForget(taskList: TaskList, reference: string): string {
  try {
    return taskList.resolve(reference)
  } catch (error) {
    const id = toProblem(error).code === 'ambiguous-task' ? null : findForgotten(taskList, reference)
    if (id === null) throw error
    return id
  }
}

/** Lets a forgotten task be read from its log again. Gives its id. */
export function unforget(taskList: TaskList, reference: string): string {
  const id = findForgotten(taskList, reference)
  if (id === null) throw new ProblemError('no-such-task', null, `No forgotten task matches "${reference}".`)
  taskList.user.set('forgotten', id, null)
  return id
}
