import type { LineEdit } from '../../../shared/note'
import { ProblemError } from '../../../shared/problem'
import { agentById } from '../../agents'
import type { NoteInput } from '../../handoff'
import type { TaskList } from '../task-list'
import { noteInputOf } from './notes'
import { type AnalysedTask, analyseTask, reportOf, withoutGit } from './report'

/** An agent may open the new turn in its log before it tells the hook of the resume. */
function beforeNewTurn(analysed: AnalysedTask): AnalysedTask {
  const { main, row } = analysed
  const { previous } = main.progress
  if (!previous) return analysed
  const status = previous.end?.ending ?? (previous.waits.length > 0 ? 'waiting' : 'interrupted')
  const position = { ...main.position, turn: main.position.turn - 1 }
  return { ...analysed, row: { ...row, status }, main: { ...main, position, progress: previous } }
}

/** One log's task as it stood before the process that calls the hook took it up. Git is not asked. */
export async function readForHook(
  taskList: TaskList,
  agentId: string,
  file: string,
  sessionId?: string,
): Promise<{ input: NoteInput; edits: LineEdit[]; isMidWrite: boolean }> {
  const agent = agentById(agentId)
  const logs = agent.logsAt(file).filter((log) => !sessionId || log.sessionId === sessionId)
  taskList.foundLogs.add(logs.map((log) => ({ agent, root: '', log })))
  const [id] = taskList.foundLogs.grouped.tasks.keys()
  if (id === undefined) throw new ProblemError('no-such-task', file, 'it holds no task')
  const analysed = await analyseTask(taskList, id)
  const presence = { live: 'no', evidence: 'it is being resumed' } as const
  const row = taskList.rowOf(analysed.task, presence)
  const report = reportOf(beforeNewTurn({ ...analysed, row, presence }), withoutGit(null))
  return { input: noteInputOf(report, analysed), edits: analysed.edits, isMidWrite: analysed.main.deferred !== null }
}
