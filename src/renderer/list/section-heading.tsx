import { ChevronRight } from 'lucide-react'
import type { MouseEvent, ReactNode } from 'react'
import type { Group, Task } from '../../shared/task'
import { dismiss } from '../actions/dismiss'
import { formatNumber } from '../format'
import { words } from '../language'
import { type Heading, isPast } from '../state/sections'

const DISMISSED_TOGETHER: Group[] = ['stalled', 'your-turn', 'earlier']

function labelOf(heading: Heading): string {
  if (heading.type === 'group') return words.group[heading.group]
  return heading.type === 'past' ? words.list.past : (heading.project?.name ?? words.list.noProject)
}

export function SectionHeading({ heading, tasks }: { heading: Heading; tasks: Task[] }): ReactNode {
  const dismissAll = (event: MouseEvent): void => {
    event.stopPropagation()
    void dismiss(tasks)
  }
  return (
    <div className="group-heading" data-type={heading.type} data-past={tasks.every(isPast)}>
      <ChevronRight className="chevron" />
      <span className="truncate grow" title={heading.type === 'project' ? heading.project?.root : undefined}>
        {labelOf(heading)}
        {heading.type === 'project' && heading.namesake && (
          <span className="heading-path"> {heading.project?.root}</span>
        )}
      </span>
      {heading.type === 'group' && DISMISSED_TOGETHER.includes(heading.group) && tasks.length > 1 && (
        <button type="button" className="link" tabIndex={-1} onClick={dismissAll}>
          {words.list.dismissAll}
        </button>
      )}{' '}
      <span className="count">{formatNumber(tasks.length)}</span>
    </div>
  )
}
