import type { Drift } from '../../../../shared/drift'
import type { TaskFilter } from '../../../tasks'
import { print, printJson, warn } from '../output'
import { runOnTasks } from '../run-on-tasks'

const driftLine = ({ name, version }: Drift): string =>
  `${name} ${version ?? '(version unknown)'} has sessions that Carryover cannot fully read, so tasks may be missing or wrong. See "carryover doctor".`

export async function list(options: TaskFilter & { json?: boolean }): Promise<void> {
  const listing = await runOnTasks((tasks) => tasks.list(options))
  const { tasks, every, problems, drift } = listing
  if (options.json) printJson(drift.length > 0 ? { tasks, drift } : { tasks })
  else if (every.length > 0 || drift.length === 0) print(...(await import('./list-table')).listTable(listing, options))
  for (const { message } of problems) warn(message)
  for (const line of drift.map(driftLine)) (options.json ? warn : print)(line)
}
