import type { Task } from '../../../../shared/task'
import { selectTasks, type TaskFilter } from '../../../tasks/rows/filter'
import { print, printJson, warn } from '../output'
import { withTracker } from '../session'

export function list(options: TaskFilter & { json?: boolean }): Promise<void> {
  return withTracker(async (taskList) => {
    const every: Task[] = taskList.rows()
    const tasks = selectTasks(every, options, Date.now())
    if (options.json) printJson({ tasks })
    else print(...(await import('./list-table')).listTable(tasks, every, options))
    for (const { message } of taskList.foundLogs.problems) warn(message)
  })
}
