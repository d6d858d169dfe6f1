import type { Task } from '../../../../shared/task'
import type { TaskFilter } from '../../../tasks'
import { age, type Cell, inline, paint, plural, statusCell, table } from '../layout'

const SHORTEST_ID = 8

/** The shortest start of each session id that no other task shares. */
export function shortIds(tasks: Task[]): Map<string, string> {
  const names = tasks.map(({ id, sessionId }) => ({ id, name: sessionId.replace(/^[a-z]+[-_]/, '') }))
  names.sort((a, b) => (a.name < b.name ? -1 : 1))
  return new Map(
    names.map(({ id, name }, index) => {
      const neighbours = [names[index - 1]?.name, names[index + 1]?.name]
      if (neighbours.includes(name)) return [id, id]
      // An id that starts with a time would soon share its start with a later session's.
      let length = /^\d{10}/.test(name) ? name.length : SHORTEST_ID
      while (length < name.length && neighbours.some((other) => other?.startsWith(name.slice(0, length)))) length++
      return [id, name.slice(0, length)]
    }),
  )
}

function remark({ lostCount, resetsAt, dismissed, setAside }: Task): string {
  const reset =
    resetsAt && `resets ${new Date(resetsAt).toLocaleTimeString([], { hour: '2-digit', minute: '2-digit' })}`
  return [dismissed ? 'dismissed' : setAside, reset, lostCount && `${lostCount} lost`].filter(Boolean).join(', ')
}

export function listTable(tasks: Task[], every: Task[], { all }: TaskFilter): string[] {
  if (every.length === 0) {
    return [
      'No agent logs were found. "carryover doctor" shows where they were looked for; "carryover --demo" opens samples.',
    ]
  }
  const others = every.length - tasks.length
  const more = all || others === 0 ? [] : [paint.dim(`${plural(others, 'other task')}: carryover list --all`)]
  if (tasks.length === 0) return [all ? 'No task matches.' : 'No stalled tasks.', ...more]
  const ids = shortIds(every)
  const now = Date.now()
  const heading = ['ID', 'STATUS', 'AGE', 'AGENT', 'PROJECT', 'TITLE', ''].map((title): Cell => [title, paint.dim])
  const rows = tasks.map((task): Cell[] => [
    ids.get(task.id) ?? task.id,
    statusCell(task),
    age(task.updatedAt, now),
    task.agent,
    task.workspace?.split(/[\\/]/).findLast(Boolean) ?? '',
    task.title,
    [remark(task), paint.magenta],
  ])
  const problems = tasks.flatMap(({ problem }) => (problem ? paint.red(inline(problem.message)) : []))
  return [[...table([heading, ...rows], 5), ...problems, ...more].join('\n')]
}
