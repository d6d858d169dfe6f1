import { countByGroup, type Task } from '../../../../shared/task'
import type { Listing, TaskFilter } from '../../../tasks'
import { age, type Cell, inline, paint, plural, shorten, statusCell, table, terminalWidth } from '../layout'

const SHORTEST_ID = 8
const LONGEST_BRANCH = 20
/** In a narrower terminal, the branch and the stage would leave too little of the title. */
const ROOM_FOR_BRANCH = 130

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

function remark(task: Task): string {
  const { lostCount, resetsAt, dismissed, setAside, earlierSessions, maybeContinued } = task
  const reset =
    resetsAt && `resets ${new Date(resetsAt).toLocaleTimeString([], { hour: '2-digit', minute: '2-digit' })}`
  return [
    dismissed ? 'dismissed' : task.archived ? 'from the archive' : setAside,
    reset,
    lostCount && `${lostCount} lost`,
    earlierSessions.length > 0 && plural(earlierSessions.length + 1, 'session'),
    task.group === 'stalled' && maybeContinued && 'maybe carried on',
  ]
    .filter(Boolean)
    .join(', ')
}

function otherCounts(others: Task[]): string[] {
  const counts = countByGroup(others)
  const line = counts.map(([group, count]) => `${count} ${group}`).join(', ')
  return counts[0] ? [paint.dim(`Also ${line}: carryover list --group ${counts[0][0]}, or --all`)] : []
}

export function listTable({ tasks, others, every }: Listing, { all, group }: TaskFilter): string[] {
  if (every.length === 0) {
    return [
      'No agent logs were found. "carryover doctor" shows where they were looked for; "carryover --demo" opens samples.',
    ]
  }
  const more = otherCounts(others)
  if (tasks.length === 0) return [all || group ? 'No task matches.' : 'No stalled tasks.', ...more]
  const ids = shortIds(every)
  const now = Date.now()
  const isWide = terminalWidth() >= ROOM_FOR_BRANCH
  const heading = ['ID', 'STATUS', 'AGE', 'AGENT', 'PROJECT', ...(isWide ? ['BRANCH', 'WORK'] : []), 'TITLE', ''].map(
    (title): Cell => [title, paint.dim],
  )
  const rows = tasks.map((task): Cell[] => [
    ids.get(task.id) ?? task.id,
    statusCell(task),
    age(task.updatedAt, now),
    task.agent,
    task.project?.name ?? '',
    ...(isWide ? [shorten(task.branch ?? '', LONGEST_BRANCH), task.stage ?? ''] : []),
    task.title,
    [remark(task), paint.magenta],
  ])
  const problems = tasks.flatMap(({ problem }) => (problem ? paint.red(inline(problem.message)) : []))
  const [top = '', ...lines] = table([heading, ...rows], heading.length - 2)
  const withQuestions = lines.flatMap((line, at) => {
    const { group, question } = tasks[at] ?? {}
    return question && (group === 'your-turn' || group === 'stalled') ? [line, ...table([[question]], 0, '  ')] : line
  })
  return [[top, ...withQuestions, ...problems, ...more].join('\n')]
}
