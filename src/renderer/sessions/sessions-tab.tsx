import { Link as LinkIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Link, Task } from '../../shared/task'
import { withShortcut } from '../actions/keys'
import { setLinked } from '../actions/link'
import { openTask } from '../actions/selection'
import { formatMoment } from '../format'
import { useNow } from '../hooks/use-now'
import { words } from '../language'
import { chainOf } from '../state/chain'
import { changeView, openDialog, useOverview } from '../state/stores'
import { StatusIcon, statusKind } from '../task/status'
import { Badge } from '../ui/badge'
import { Button } from '../ui/button'
import { ScrollArea } from '../ui/scroll-area'

function Session({ task, shown }: { task: Task; shown: boolean }): ReactNode {
  const now = useNow()
  const open = (): void => {
    openTask(task.id)
    changeView({ tab: 'conversation' })
  }
  return (
    <button
      type="button"
      className="session"
      title={words.command['tab-conversation']}
      aria-current={shown}
      onClick={open}
    >
      <StatusIcon task={task} />
      <span className="row">
        <strong className="truncate">{task.title || words.task.untitled}</strong>
        {shown && <Badge>{words.sessions.shown}</Badge>}
      </span>
      <span className="muted small truncate">
        {[words.status[statusKind(task)], formatMoment(task.updatedAt, now), task.agentName, task.branch]
          .filter(Boolean)
          .join(' · ')}
      </span>
    </button>
  )
}

function Evidence({ task, link }: { task: Task; link: Link }): ReactNode {
  return (
    <div className="session-link">
      <span className="muted small">{words.sessions.by[link.by](link.detail)}</span>
      <button
        type="button"
        className="source-link"
        aria-label={words.sessions.unlinkFrom(task.title)}
        onClick={() => setLinked(task.id, link.to, false)}
      >
        {words.sessions.unlink}
      </button>
    </div>
  )
}

export function SessionsTab({ task }: { task: Task }): ReactNode {
  const chain = chainOf(
    task,
    useOverview((state) => state.tasks),
  )
  return (
    <>
      <ScrollArea label={words.tab.sessions}>
        <ol className="page timeline">
          {chain.map(({ task: session, link }) => (
            <li key={session.id}>
              <Session task={session} shown={chain.length > 1 && session.id === task.id} />
              {link && <Evidence task={session} link={link} />}
            </li>
          ))}
        </ol>
      </ScrollArea>
      <div className="tab-footer">
        <span className="muted truncate grow">{chain.length > 1 ? words.sessions.several : words.sessions.alone}</span>
        <Button
          icon={LinkIcon}
          title={withShortcut(words.command.link, 'l')}
          onClick={() => openDialog({ type: 'link', task })}
        >
          {words.command.link}
        </Button>
      </div>
    </>
  )
}
