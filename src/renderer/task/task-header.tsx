import { Bot, Clock, Ellipsis, Folder, FolderX, GitBranch, Link, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Task } from '../../shared/task'
import { formatDateTime, formatMoment } from '../format'
import { useNow } from '../hooks/use-now'
import { words } from '../language'
import { openDialog } from '../state/stores'
import { IconButton } from '../ui/button'
import { Menu, MenuItem } from '../ui/menu'
import { STAGE_ICONS } from './status'

function MoreActions({ task }: { task: Task }): ReactNode {
  const { project } = task
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={words.task.more} />}>
      {!task.problem && (
        <MenuItem icon={Link} onSelect={() => openDialog({ type: 'link', task })}>
          {words.command.link}
        </MenuItem>
      )}
      <MenuItem icon={Trash2} onSelect={() => openDialog({ type: 'forget', tasks: [task] })}>
        {words.command.forget}
      </MenuItem>
      {project && (
        <MenuItem icon={FolderX} onSelect={() => openDialog({ type: 'forget-project', project })}>
          {words.command['forget-project']}
        </MenuItem>
      )}
    </Menu>
  )
}

export function TaskHeader({ task }: { task: Task }): ReactNode {
  const now = useNow()
  const entries = [
    { icon: Bot, text: task.agentName, title: words.filter.agent },
    { icon: Folder, text: task.project?.name, title: task.workspace ?? '' },
    { icon: GitBranch, text: task.branch, title: words.changes.branch },
    ...(task.stage ? [{ icon: STAGE_ICONS[task.stage], text: words.stage[task.stage], title: words.task.stage }] : []),
    { icon: Clock, text: formatMoment(task.updatedAt, now), title: formatDateTime(task.updatedAt) },
  ].filter(({ text }) => text)
  return (
    <div className="task-header">
      <div className="row">
        <h1 className="truncate grow" title={task.title}>
          {task.title || words.task.untitled}
        </h1>
        <MoreActions task={task} />
      </div>
      <ul className="task-meta">
        {entries.map(({ icon: Icon, text, title }) => (
          <li key={title} title={title} data-shrinks={Icon === GitBranch || Icon === Folder}>
            <Icon />
            <span className="truncate">{text}</span>
          </li>
        ))}
      </ul>
    </div>
  )
}
