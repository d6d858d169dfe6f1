import { Command as List } from 'cmdk'
import type { ReactNode } from 'react'
import type { Task } from '../../shared/task'
import { formatAge } from '../format'
import { words } from '../language'
import { StatusIcon } from '../task/status'

export function holdsEveryWord(text: string, query: string): boolean {
  const lower = text.toLowerCase()
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word))
}

export const isCalled = ({ title, name, project, branch, agentName }: Task, query: string): boolean =>
  holdsEveryWord([title, name, project?.name, branch, agentName].join(' '), query)

export function TaskEntry({ task, onSelect }: { task: Task; onSelect(): void }): ReactNode {
  return (
    <List.Item className="menu-item" value={`task ${task.id}`} onSelect={onSelect}>
      <StatusIcon task={task} />
      <span className="truncate">{task.title || words.task.untitled}</span>
      <span className="menu-hint">
        {task.project && `${task.project.name} · `}
        {formatAge(task.updatedAt, Date.now())}
      </span>
    </List.Item>
  )
}
