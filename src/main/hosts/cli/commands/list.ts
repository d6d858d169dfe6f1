import type { TaskFilter } from '../../../tasks'
import { print, printJson, warn } from '../output'
import { runOnTasks } from '../run-on-tasks'

export async function list(options: TaskFilter & { json?: boolean }): Promise<void> {
  const { tasks, every, problems } = await runOnTasks((tasks) => tasks.list(options))
  if (options.json) printJson({ tasks })
  else print(...(await import('./list-table')).listTable(tasks, every, options))
  for (const { message } of problems) warn(message)
}
