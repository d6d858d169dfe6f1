// Reads the sessions that a task carried on, for its note.
import type { Source } from '../../../shared/source'
import { liveTaskOf } from '../../analysis/live-task'
import { mergeWork, NO_WORK, runsOf } from '../../analysis/work'
import type { EarlierInput } from '../../handoff'
import type { TaskList } from '../task-list'
import { type AnalysedTask, analyseTask, reportOf, withoutGit } from './report'

const MOST_SESSIONS = 20

const isSource = (value: unknown): value is Source =>
  typeof value === 'object' && value !== null && 'file' in value && 'record' in value

/** A copy in which every source says whose it is, since each session numbers its own messages. */
function inSession<Value>(id: string, value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_key, each: unknown) =>
    isSource(each) ? { file: each.file, record: each.record, session: { id, row: each.row } } : each,
  )
}

export const hasRunTests = ({ workspace }: AnalysedTask): boolean =>
  runsOf(workspace.work).some(({ check, outcome }) => check === 'test' && outcome !== 'unknown')

/** Oldest first. One whose history was copied into the next has nothing to add, and one that cannot be read is passed over. */
export async function readEarlierSessions(taskList: TaskList, id: string): Promise<AnalysedTask[]> {
  const sessions: AnalysedTask[] = []
  const earlier = taskList.chains.before(id).filter(({ link }) => link.by !== 'history')
  for (const { task } of earlier.slice(-MOST_SESSIONS)) {
    const analysed = await analyseTask(taskList, task.id, { isBulk: true }).catch(() => null)
    if (analysed) sessions.push(analysed)
  }
  return sessions
}

export function earlierInputOf(analysed: AnalysedTask): EarlierInput {
  const { conversation, context } = analysed.main.memory
  const report = { ...reportOf(analysed, withoutGit(null)), liveTask: liveTaskOf(conversation) }
  const { edits } = analysed
  return { ...inSession(report.id, report), modelContext: context, hasRunTests: hasRunTests(analysed), edits }
}

/** What earlier sessions left uncommitted in the same folder is part of the task's changes. */
export function withEarlierEdits(analysed: AnalysedTask, earlier: AnalysedTask[]): AnalysedTask {
  const { workspace, main } = analysed
  const sharing = earlier.filter(
    (each) =>
      each.row.stage === 'uncommitted' && each.main.identity.session.workspace === main.identity.session.workspace,
  )
  if (sharing.length === 0) return analysed
  const works = sharing.map(({ row, workspace }) => ({ ...NO_WORK, files: inSession(row.id, workspace.work.files) }))
  const startedAt = sharing[0]?.workspace.startedAt ?? workspace.startedAt
  return { ...analysed, workspace: { ...workspace, work: mergeWork(workspace.work, works), startedAt } }
}
