// What a session's folder holds beside its log: its name, its todos, and the marks of the processes that have it open.
import { dirname, join } from 'node:path'
import { ProblemError } from '../../../shared/problem'
import type { Todo } from '../../../shared/task'
import { withFile } from '../../log-io/chunks'
import { decodeText } from '../../log-io/encoding'
import { stringOf } from '../../log-io/fields'
import { fileState, listFolder } from '../../log-io/files'
import { parseJson } from '../../log-io/json'
import { withDatabase } from '../../log-io/sqlite'
import type { SessionInfo } from '../../model/events'
import type { Processes } from '../../system/processes'
import type { Presence, Session } from '../agent'
import { isVersionFrom, presenceByPid, presenceByProgram } from '../common/presence'

const PROGRAM = /(^|[\\/])copilot(\.(exe|cmd|m?js))?$|@github[\\/]copilot[\\/]/
/** The earliest version that is known to mark the sessions that it has open. */
const MARKS_FROM = '1.0.22'
const DETAILS_BYTES = 16 * 1024
const MOST_TODOS = 500
const STATUSES = new Map<unknown, Todo['status']>([
  ['done', 'completed'],
  ['completed', 'completed'],
  ['in_progress', 'in_progress'],
])

export const detailsFile = (log: string): string => join(dirname(log), 'workspace.yaml')

/** Trouble with a file beside the log costs only what that file would have added. */
function readBeside<Result>(file: string, read: () => Result): Result | undefined {
  try {
    return fileState(file) ? read() : undefined
  } catch (error) {
    if (error instanceof ProblemError) return undefined
    throw error
  }
}

/** A block of several lines is only a copy of the first prompt. */
function nameIn(details: string): string | undefined {
  const value = (/^name: +(.+)/m.exec(details) ?? /^summary: +(.+)/m.exec(details))?.[1]?.trim()
  if (!value || /^[|>]/.test(value)) return undefined
  if (value.startsWith('"')) return stringOf(parseJson(value)) || undefined
  return /^'(.*)'$/.exec(value)?.[1]?.replaceAll("''", "'") ?? value
}

/** What the person or the model called the session. */
export function namingOf(log: string): SessionInfo | undefined {
  const file = detailsFile(log)
  const details = readBeside(file, () => withFile(file, (open) => decodeText(open.bytesAt(0, DETAILS_BYTES)))) ?? ''
  const name = nameIn(details)
  if (!name) return undefined
  return /^user_named: true/m.test(details) ? { name } : { title: name }
}

/** The model keeps its todos with SQL of its own, so only the table can tell what became of them. */
export function todosOf(log: string): Todo[] | undefined {
  const file = join(dirname(log), 'session.db')
  const sql = `select title, status from todos order by rowid limit ${MOST_TODOS}`
  return readBeside(file, () => withDatabase(file, (query) => query(['title', 'status'], sql)))?.map(
    ({ title, status }) => ({ text: stringOf(title), status: STATUSES.get(status) ?? 'pending' }),
  )
}

/** A kill leaves both files behind. A lock on the second shows a process even in another container. */
function presenceOf(folder: string, pid: number, processes: Processes): Presence {
  const hold = join(folder, `inuse.${pid}.hold`)
  const holder = fileState(hold) ? processes.lockHolder(hold) : 'unknown'
  if (holder === 'none') return { live: 'no', evidence: 'no process holds its lock' }
  if (holder !== 'unknown')
    return { live: 'yes', evidence: 'a process holds its lock', pid: holder > 0 ? holder : undefined }
  return presenceByPid(processes, pid, fileState(join(folder, `inuse.${pid}.lock`))?.modifiedAt ?? null)
}

export function presence(session: Session, processes: Processes): Presence {
  const folder = dirname(session.file)
  const marked = listFolder(folder)
    .flatMap(({ name }) => /^inuse\.(\d+)\.lock$/.exec(name)?.[1] ?? [])
    .map((pid) => presenceOf(folder, Number(pid), processes))
  const best = marked.find(({ live }) => live === 'yes') ?? marked.find(({ live }) => live === 'unknown') ?? marked[0]
  if (best) return best
  if (isVersionFrom(session, MARKS_FROM)) return { live: 'no', evidence: 'no process has marked it as open' }
  return presenceByProgram(processes, session, PROGRAM)
}
