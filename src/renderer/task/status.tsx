import {
  Ban,
  CircleCheck,
  CircleDashed,
  CirclePlay,
  CircleStop,
  CircleX,
  CloudUpload,
  FileExclamationPoint,
  FilePen,
  GitCommitHorizontal,
  GitPullRequestArrow,
  Hourglass,
  ListTodo,
  type LucideIcon,
  MessageCircleQuestionMark,
  Scissors,
  TriangleAlert,
  Unplug,
} from 'lucide-react'
import type { ReactNode } from 'react'
import type { Stage, Status, Task } from '../../shared/task'
import { formatCountdown, formatMoment } from '../format'
import { useNow } from '../hooks/use-now'
import { words } from '../language'
import type { Mark } from '../ui/badge'

/** A status, told apart where one word would mislead: a "completed" task can be stalled, an "error" a bad log. */
type StatusKind = Status | NonNullable<Task['unfinished']> | 'your-turn' | 'silent' | 'unreadable'

const MARKS: Record<StatusKind, Mark> = {
  running: { tone: 'info', icon: CirclePlay },
  silent: { tone: 'warn', icon: CircleDashed },
  waiting: { tone: 'warn', icon: MessageCircleQuestionMark },
  'your-turn': { tone: 'info', icon: MessageCircleQuestionMark },
  interrupted: { tone: 'bad', icon: Unplug },
  stopped: { tone: 'neutral', icon: CircleStop },
  error: { tone: 'bad', icon: CircleX },
  'rate-limited': { tone: 'warn', icon: Hourglass },
  'max-tokens': { tone: 'warn', icon: Scissors },
  blocked: { tone: 'bad', icon: Ban },
  completed: { tone: 'good', icon: CircleCheck },
  'open-todos': { tone: 'warn', icon: ListTodo },
  'failed-check': { tone: 'warn', icon: TriangleAlert },
  unreadable: { tone: 'bad', icon: FileExclamationPoint },
}

export const STAGE_ICONS: Record<Stage, LucideIcon> = {
  uncommitted: FilePen,
  committed: GitCommitHorizontal,
  pushed: CloudUpload,
  'pull-request': GitPullRequestArrow,
}

export function statusKind(task: Task): StatusKind {
  if (task.problem) return 'unreadable'
  if (task.group === 'your-turn') return 'your-turn'
  if (task.status === 'running' && task.silent) return 'silent'
  return (task.status === 'completed' && task.unfinished) || task.status
}

/** The reason that a stall was set aside, where the status does not already say it. */
export function reasonSetAside({ setAside, archived }: Task): keyof typeof words.setAside | null {
  const isPlain = setAside === 'old' || setAside === 'stopped-by-you' || (setAside === 'log-deleted' && archived)
  return isPlain ? null : setAside
}

export function statusLabel(task: Task): string {
  const reason = reasonSetAside(task)
  return reason ? words.setAside[reason] : words.status[statusKind(task)]
}

/** A stall that was set aside needs nobody, so it has no colour. */
export function StatusIcon({ task }: { task: Task }): ReactNode {
  const { tone, icon: Icon } = MARKS[statusKind(task)]
  return <Icon className="status-icon" data-tone={task.setAside ? 'neutral' : tone} />
}

export function ResetTime({ resetsAt }: { resetsAt: string }): ReactNode {
  const now = useNow(resetsAt)
  if (Date.parse(resetsAt) <= now) return words.task.limitOver
  return words.task.limitResets(formatMoment(resetsAt, now), formatCountdown(resetsAt, now))
}
