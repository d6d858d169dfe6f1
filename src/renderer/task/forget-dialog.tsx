import { type ReactNode, useState, useTransition } from 'react'
import type { Forgetting } from '../../shared/archive'
import type { Project, Task } from '../../shared/task'
import { forget } from '../actions/forget'
import { words } from '../language'
import { hasLostItsLog } from '../state/abilities'
import { chainOf } from '../state/chain'
import { closeDialog, overview } from '../state/stores'
import { Button } from '../ui/button'
import { Callout } from '../ui/callout'
import { Dialog } from '../ui/dialog'

const MOST_NAMED = 5

interface ConfirmProps {
  title: string
  what: Forgetting
  tasks: Task[]
  children: ReactNode
}

function Confirm({ title, what, tasks, children }: ConfirmProps): ReactNode {
  const [busy, start] = useTransition()
  const onlyCopies = tasks.filter(hasLostItsLog).length
  const footer = (
    <>
      <Button onClick={closeDialog}>{words.common.cancel}</Button>
      <Button
        look="danger"
        aria-disabled={busy}
        onClick={() => busy || start(async () => void (await forget(what, tasks)))}
      >
        {words.forget.submit}
      </Button>
    </>
  )
  return (
    <Dialog title={title} footer={footer}>
      <div className="named">{children}</div>
      <p>{words.forget.help}</p>
      {'project' in what && <p>{words.forget.leftOut}</p>}
      {onlyCopies > 0 && <Callout>{words.forget.onlyCopy(onlyCopies)}</Callout>}
    </Dialog>
  )
}

/** A chain's row stands for all its sessions, so they go with it. */
function withEarlierSessions(chosen: Task[]): Task[] {
  const { tasks } = overview.get()
  const all = chosen.flatMap((task) => (task.partOf ? [task] : chainOf(task, tasks).map((session) => session.task)))
  return [...new Map(all.map((task) => [task.id, task])).values()]
}

export function ForgetDialog({ tasks: chosen }: { tasks: Task[] }): ReactNode {
  const [tasks] = useState(() => withEarlierSessions(chosen))
  return (
    <Confirm title={words.forget.title(tasks.length)} what={{ taskIds: tasks.map(({ id }) => id) }} tasks={tasks}>
      {tasks.slice(0, MOST_NAMED).map(({ id, title }) => (
        <p key={id} className="truncate">
          {title || words.task.untitled}
        </p>
      ))}
      {tasks.length > MOST_NAMED && <p className="muted">{words.common.andMore(tasks.length - MOST_NAMED)}</p>}
    </Confirm>
  )
}

export function ForgetProjectDialog({ project: { root, name } }: { project: Project }): ReactNode {
  const [tasks] = useState(() => [...overview.get().tasks.values()].filter(({ project }) => project?.root === root))
  return (
    <Confirm title={words.forget.projectTitle(name)} what={{ project: root }} tasks={tasks}>
      <p className="mono">{root}</p>
      <p className="muted">{words.sessions.count(tasks.length)}</p>
    </Confirm>
  )
}
