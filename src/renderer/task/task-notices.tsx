import { ArrowRightLeft, FolderSearch, Hourglass } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ProblemCode } from '../../shared/problem'
import type { Task } from '../../shared/task'
import { setResumeAtReset } from '../actions/resume'
import { openTask } from '../actions/selection'
import { words } from '../language'
import { awaitsAnswer, awaitsReset } from '../state/abilities'
import { openDialog, useOverview } from '../state/stores'
import { Button } from '../ui/button'
import { Callout, ProblemText } from '../ui/callout'
import type { TaskProps } from './task-props'

const WORKSPACE_PROBLEMS: ProblemCode[] = ['folder-gone', 'folder-unreachable', 'no-workspace']

export const isWorkspaceProblem = (code: ProblemCode): boolean => WORKSPACE_PROBLEMS.includes(code)

function LinkedTask({ id, relation }: { id: string; relation: 'continuedIn' | 'continuedFrom' }): ReactNode {
  const other = useOverview((state) => state.tasks.get(id))
  if (!other) return null
  return (
    <Callout
      tone="info"
      icon={ArrowRightLeft}
      actions={<Button onClick={() => openTask(id)}>{words.common.open}</Button>}
    >
      <div className="truncate">{words.task[relation](other.agentName, other.title)}</div>
    </Callout>
  )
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
      {task.continuedIn && <LinkedTask id={task.continuedIn} relation="continuedIn" />}
      {task.continuedFrom && <LinkedTask id={task.continuedFrom} relation="continuedFrom" />}
      {report?.uptake?.reExploring && <Callout>{words.details.reExploring(report.uptake.otherReads.length)}</Callout>}
      {awaitsAnswer(task) && <Callout tone="info">{words.task.answerThere(task.agentName)}</Callout>}
      {task.setAside === 'log-deleted' && <Callout tone="neutral">{words.task.logDeleted}</Callout>}
      {awaitsReset(task, Date.now()) && !task.dismissed && <ResetOffer task={task} />}
      {problem && isWorkspaceProblem(problem.code) && (
        <Callout actions={locate}>
          <ProblemText problem={problem} />
        </Callout>
      )}
    </div>
  )
}
