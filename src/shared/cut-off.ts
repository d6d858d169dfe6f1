import type { Task } from './task'

const HOUR = 3_600_000
/** How long a session may have been quiet when it was cut off: in a long command, or waiting since the morning. */
const QUIET_FOR_MS: Partial<Record<Task['status'], number>> = { interrupted: HOUR, waiting: 12 * HOUR }

/** The stalled tasks that lost their agents at about the same time as the latest did, as in a reboot. Newest first. */
export function cutOffTogether(tasks: Iterable<Task>): Task[] {
  const activeAt = ({ updatedAt }: Task): number => Date.parse(updatedAt)
  const cutOff = [...tasks]
    .filter(({ group, status, live }) => group === 'stalled' && status in QUIET_FOR_MS && live !== 'yes')
    .sort((a, b) => activeAt(b) - activeAt(a))
  const [latest] = cutOff
  return cutOff.filter((task) => latest && activeAt(latest) - activeAt(task) <= (QUIET_FOR_MS[task.status] ?? 0))
}
