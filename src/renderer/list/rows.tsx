import { Check, ChevronRight, Eraser } from 'lucide-react'
import { type MouseEvent, memo, type ReactNode } from 'react'
import type { Group, Task } from '../../shared/task'
import { dismiss } from '../actions/dismiss'
import { formatAge, formatNumber } from '../format'
import { useLanguage, words } from '../language'
import { hasLostFacts } from '../state/abilities'
import { projectName } from '../state/list'
import { ResetTime, StatusIcon, statusKind } from '../task/status'
import { Badge } from '../ui/badge'

export function GroupHeading({ group, tasks }: { group: Group; tasks: Task[] }): ReactNode {
  const dismissAll = (event: MouseEvent): void => {
    event.stopPropagation()
    void dismiss(tasks)
  }
  return (
    <div className="group-heading" data-group={group}>
      <ChevronRight className="chevron" />
      <span className="grow">{words.group[group]}</span>
      {(group === 'stalled' || group === 'earlier') && tasks.length > 1 && (
        <button type="button" className="link" tabIndex={-1} onClick={dismissAll}>
          {words.list.dismissAll}
        </button>
      )}{' '}
      <span className="count">{formatNumber(tasks.length)}</span>
    </div>
  )
}

function RowStatus({ task, now }: { task: Task; now: number }): ReactNode {
  const kind = statusKind(task)
  if (task.setAside && task.setAside !== 'old' && task.setAside !== 'stopped-by-you') {
    return `${words.setAside[task.setAside]} · ${formatAge(task.updatedAt, now)}`
  }
  if (kind === 'rate-limited' && task.resetsAt) return <ResetTime resetsAt={task.resetsAt} />
  return `${words.status[kind]} · ${formatAge(task.updatedAt, now)}`
}

interface TaskRowProps {
  task: Task
  marked: boolean
  now: number
}

export const TaskRow = memo(function TaskRow({ task, marked, now }: TaskRowProps): ReactNode {
  useLanguage()
  return (
    <div className="task-row" data-group={task.group}>
      <span className="row-mark">
        <StatusIcon task={task} />
        <span className="tick-box" data-checked={marked}>
          {marked && <Check />}
        </span>
      </span>
      <div className="row-title truncate" title={task.title}>
        {task.title || words.task.untitled}
      </div>
      <div className="row-status truncate">
        <RowStatus task={task} now={now} />
      </div>
      <div className="row-meta">
        <span className="truncate grow">
          {task.workspace && `${projectName(task.workspace)} · `}
          {task.agentName}
        </span>
        {task.provisional && <Badge title={words.task.provisionalHelp}>{words.task.provisional}</Badge>}
        {hasLostFacts(task) && (
          <Badge tone="lost" icon={Eraser}>
            {words.list.lost(task.lostCount ?? 0)}
          </Badge>
        )}
      </div>
    </div>
  )
})
