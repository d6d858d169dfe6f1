import { Archive, Check, Eraser, GitBranch, Layers } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import type { Hit } from '../../shared/archive'
import type { Stage, Task } from '../../shared/task'
import { formatAge } from '../format'
import { useLanguage, words } from '../language'
import { hasLostFacts } from '../state/abilities'
import { ResetTime, STAGE_ICONS, StatusIcon, statusLabel } from '../task/status'
import { Badge } from '../ui/badge'
import { InlineCode, MarkedText } from '../ui/text'

function Standing({ task, now }: { task: Task; now: number }): ReactNode {
  const resetsAt = task.status === 'rate-limited' && !task.setAside && task.resetsAt
  if (resetsAt) return <ResetTime resetsAt={resetsAt} />
  return (
    <>
      {statusLabel(task)}
      <span className="muted"> · {formatAge(task.updatedAt, now)}</span>
    </>
  )
}

function StageMark({ stage }: { stage: Stage }): ReactNode {
  const Icon = STAGE_ICONS[stage]
  return (
    <span className="row-stage" title={words.stage[stage]}>
      <Icon />
      <span>{words.stage[stage]}</span>
    </span>
  )
}

function Place({ task, showsProject }: { task: Task; showsProject: boolean }): ReactNode {
  const { project, branch, agentName } = task
  return (
    <div className="row-facts muted">
      <span className="truncate" title={branch ?? undefined}>
        {showsProject && project && <span className="row-project">{project.name} </span>}
        {branch && <GitBranch role="img" aria-label={words.changes.branch} />}
        {branch}
      </span>{' '}
      <span>{agentName}</span>
    </div>
  )
}

function Badges({ task }: { task: Task }): ReactNode {
  const sessions = task.earlierSessions.length + 1
  return (
    <>
      {task.provisional && <Badge title={words.task.provisionalHelp}>{words.task.provisional}</Badge>}
      {task.archived && <Archive className="muted" role="img" aria-label={words.archive.from} />}
      {sessions > 1 && (
        <span
          className="badge"
          data-tone="neutral"
          role="img"
          aria-label={words.sessions.count(sessions)}
          title={words.sessions.count(sessions)}
        >
          <Layers />
          {sessions}
        </span>
      )}
      {task.maybeContinued && (
        <span
          className="badge"
          data-tone="neutral"
          role="img"
          aria-label={words.list.maybeContinued}
          title={words.list.maybeContinued}
        >
          <Layers />?
        </span>
      )}
      {hasLostFacts(task) && (
        <Badge tone="lost" icon={Eraser}>
          {words.list.lost(task.lostCount ?? 0)}
        </Badge>
      )}
    </>
  )
}

function Snippet({ hit }: { hit: Hit }): ReactNode {
  return (
    <div className="row-quote clamp">
      <span className="muted">{words.search.said[hit.speaker]}</span>
      <MarkedText text={hit.snippet} marks={hit.marks} />
    </div>
  )
}

interface TaskRowProps {
  task: Task
  hit: Hit | undefined
  /** Not under the project's own heading. */
  showsProject: boolean
  marked: boolean
  now: number
}

export const TaskRow = memo(function TaskRow({ task, hit, showsProject, marked, now }: TaskRowProps): ReactNode {
  useLanguage()
  const isInTitle = hit?.snippet === task.title
  return (
    <div className="task-row" data-group={task.group}>
      <span className="row-mark">
        <StatusIcon task={task} />
        <span className="tick-box" data-checked={marked}>
          {marked && <Check />}
        </span>
      </span>
      <div>
        <div className="row-line">
          <span className="row-title truncate grow" title={task.title}>
            {isInTitle ? <MarkedText text={hit.snippet} marks={hit.marks} /> : task.title || words.task.untitled}
          </span>
          <Badges task={task} />
        </div>
        {hit && !isInTitle && <Snippet hit={hit} />}
        {!hit && task.group === 'your-turn' && task.question && (
          <div className="row-quote clamp">
            <InlineCode text={task.question} />
          </div>
        )}
        <div className="row-facts row-status">
          <span className="truncate">
            <Standing task={task} now={now} />
          </span>{' '}
          {task.stage && <StageMark stage={task.stage} />}
        </div>
        <Place task={task} showsProject={showsProject} />
      </div>
    </div>
  )
})
