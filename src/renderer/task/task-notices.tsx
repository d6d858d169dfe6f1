import { Archive, FolderSearch, Hourglass, Layers } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ProblemCode } from '../../shared/problem'
import type { Link, Task } from '../../shared/task'
import { rejectLink, setLinked } from '../actions/link'
import { setResumeAtReset } from '../actions/resume'
import { openTask } from '../actions/selection'
import { words } from '../language'
import { awaitsAnswer, awaitsReset } from '../state/abilities'
import { openDialog, useOverview } from '../state/stores'
import { Button } from '../ui/button'
import { Callout, ProblemText } from '../ui/callout'
import { reasonSetAside } from './status'
import type { TaskProps } from './task-props'

const WORKSPACE_PROBLEMS: ProblemCode[] = ['folder-gone', 'folder-unreachable', 'no-workspace']

export const isWorkspaceProblem = (code: ProblemCode): boolean => WORKSPACE_PROBLEMS.includes(code)

function ContinuedIn({ id }: { id: string }): ReactNode {
  const later = useOverview((state) => state.tasks.get(id))
  if (!later) return null
  return (
    <Callout tone="info" icon={Layers} actions={<Button onClick={() => openTask(id)}>{words.common.open}</Button>}>
      <div className="truncate">{words.sessions.continuedIn(later.agentName, later.title)}</div>
    </Callout>
  )
}

function MaybeContinued({ task, link }: { task: Task; link: Link }): ReactNode {
  const later = useOverview((state) => state.tasks.get(link.to))
  if (!later) return null
  const actions = (
    <>
      <Button onClick={() => setLinked(task.id, later.id, true)}>{words.sessions.yes}</Button>
      <Button onClick={() => rejectLink(task.id, later.id)}>{words.sessions.no}</Button>
    </>
  )
  return (
    <Callout tone="info" icon={Layers} actions={actions}>
      <div className="inline-title">
        <span>{words.sessions.maybe}</span>
        <button type="button" className="link truncate" title={later.title} onClick={() => openTask(later.id)}>
          {later.title}
        </button>
      </div>
      <div className="muted small truncate" title={link.detail}>
        {words.sessions.by[link.by](link.detail)}
      </div>
    </Callout>
  )
}

/** A later session says so itself, with the way to it. */
function SetAsideReason({ task }: { task: Task }): ReactNode {
  const reason = reasonSetAside(task)
  if (!reason || reason === 'handed-off' || reason === 'carried-on') return null
  return <Callout tone="neutral">{words.setAsideHelp[reason]}</Callout>
}

function ResetOffer({ task }: { task: Task }): ReactNode {
  const planned = task.resumeAtReset
  const toggle = (
    <Button onClick={() => setResumeAtReset(task, !planned)}>
      {planned ? words.common.cancel : words.task.resumeAtReset}
    </Button>
  )
  return (
    <Callout tone={planned ? 'good' : 'neutral'} icon={Hourglass} actions={toggle}>
      {planned ? words.task.resetPlanned : words.task.resetOffer}
    </Callout>
  )
}

function FolderGone({ folder }: { folder: string }): ReactNode {
  return (
    <div className="truncate" title={folder}>
      {words.problem['folder-gone']} <span className="problem-detail">{folder}</span>
    </div>
  )
}

/** What the person should know about this task before acting on it. */
export function TaskNotices({ task, report }: TaskProps): ReactNode {
  const problem = report?.repository.problem
  const locate = (
    <Button icon={FolderSearch} onClick={() => openDialog({ type: 'workspace', task })}>
      {words.workspace.locate}
    </Button>
  )
  return (
    <div className="task-notices">
      {task.continuedIn && <ContinuedIn id={task.continuedIn} />}
      {task.maybeContinued && <MaybeContinued task={task} link={task.maybeContinued} />}
      <SetAsideReason task={task} />
      {report?.uptake?.reExploring && <Callout>{words.details.reExploring(report.uptake.otherReads.length)}</Callout>}
      {awaitsAnswer(task) && <Callout tone="info">{words.task.answerThere(task.agentName)}</Callout>}
      {task.archived && (
        <Callout tone="neutral" icon={Archive}>
          {words.archive.fromHelp}
        </Callout>
      )}
      {awaitsReset(task, Date.now()) && !task.dismissed && <ResetOffer task={task} />}
      {problem && isWorkspaceProblem(problem.code) && (
        <Callout actions={locate}>
          {problem.code === 'folder-gone' ? (
            <FolderGone folder={task.workspace ?? ''} />
          ) : (
            <ProblemText problem={problem} />
          )}
        </Callout>
      )}
    </div>
  )
}
