import type { Evidence, Task } from '../../../shared/task'
import type { Log } from '../../model/log'
import { BENEFIT_OF_DOUBT_MS } from '../rows/status'
import type { TaskList } from '../task-list'
import { type AnalysedTask, analyseTask, evidenceOf } from './report'

export interface Explanation extends Pick<AnalysedTask, 'continuedBy' | 'presence' | 'skipped' | 'historyChanged'> {
  turn: number
  /** How long its open turn counts as running, if nothing says whether its agent lives. */
  doubtMs: number | null
  evidence: Evidence[]
  logs: Log[]
}

/** Why a task has its status. Of one whose log is gone, there is only the row. */
export async function explainTask(
  taskList: TaskList,
  id: string,
  reveal = false,
): Promise<{ row: Task; why?: Explanation }> {
  const kept = taskList.keptRow(id)
  if (kept) return { row: kept }
  const { row, task, main, continuedBy, presence, skipped, historyChanged } = await analyseTask(taskList, id, {
    reveal,
  })
  const doubtMs = row.live === 'unknown' && !main.progress.end && !presence.expiresAt ? BENEFIT_OF_DOUBT_MS : null
  const evidence = evidenceOf(main.progress, row)
  const logs = [task.main, ...task.subagents].map(({ log }) => log)
  return {
    row,
    why: { turn: main.position.turn, continuedBy, presence, doubtMs, evidence, logs, skipped, historyChanged },
  }
}
