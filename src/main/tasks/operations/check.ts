import { ProblemError } from '../../../shared/problem'
import type { Language } from '../../../shared/settings'
import type { TaskReport } from '../../../shared/task'
import { findOwnText } from '../../analysis/own-text'
import { checkNote } from '../../handoff'
import type { TaskList } from '../task-list'
import { readEarlierSessions, withEarlierEdits } from './earlier-sessions'
import { nearestAbove } from './list'
import { analyseTask, keptReport, reportWithGit } from './report'

/** The task that a note is about: the one it names, or else the latest in the folder or the nearest above it. */
function taskOfNote(taskList: TaskList, text: string, folder: string): string {
  const named = findOwnText(text)?.own.taskId
  if (named && taskList.foundLogs.grouped.tasks.has(named)) return named
  const readable = taskList.rows().filter(({ problem }) => !problem)
  const [latest] = nearestAbove(readable, folder)
  if (latest) return latest.id
  throw new ProblemError('no-such-task', folder, 'no task was worked on in this folder; name the task')
}

/** A chain's note also speaks of what the earlier sessions edited. */
export async function reportToCheck(taskList: TaskList, id: string, workspace?: string): Promise<TaskReport> {
  const kept = taskList.keptRow(id)
  if (kept) return keptReport(kept)
  const analysed = await analyseTask(taskList, id, { workspace })
  return reportWithGit(withEarlierEdits(analysed, await readEarlierSessions(taskList, id)))
}

export async function checkNoteAgainstTask(
  taskList: TaskList,
  text: string,
  { task, folder, workspace, language }: { task?: string; folder: string; workspace?: string; language?: Language },
): Promise<{ taskId: string } & ReturnType<typeof checkNote>> {
  const taskId = task ? taskList.resolve(task) : taskOfNote(taskList, text, folder)
  const report = await reportToCheck(taskList, taskId, workspace)
  return { taskId, ...checkNote(text, report, language ?? taskList.promptLanguage) }
}
