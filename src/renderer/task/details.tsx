import { Circle, CircleCheck, CircleDot, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Source } from '../../shared/source'
import type { TaskReport, Todo, TurnError, Uptake } from '../../shared/task'
import { formatDateTime } from '../format'
import type { Query } from '../hooks/use-query'
import { words } from '../language'
import { openDialog } from '../state/stores'
import { ScrollArea } from '../ui/scroll-area'
import { SourceLink } from '../ui/source-link'
import { Loaded } from '../ui/states'
import { LongText } from '../ui/text'

const DETAIL_LENGTH = 200

const TODO_ICONS: Record<Todo['status'], LucideIcon> = {
  pending: Circle,
  in_progress: CircleDot,
  completed: CircleCheck,
}

/** Shows nothing when there is nothing to say. */
function Entry({ label, children }: { label: string; children: ReactNode }): ReactNode {
  if (!children || (Array.isArray(children) && children.length === 0)) return null
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  )
}

function Sourced({ source, children }: { source: Source; children: ReactNode }): ReactNode {
  return (
    <div className="sourced">
      <div className="grow">{children}</div>
      <SourceLink source={source} />
    </div>
  )
}

function ErrorText({ error }: { error: TurnError }): ReactNode {
  return (
    <>
      {error.code && <code>{error.code}</code>}
      <LongText text={error.message} />
      {error.retryHelps !== null && (
        <p className="muted">{error.retryHelps ? words.details.retryHelps : words.details.retryFails}</p>
      )}
    </>
  )
}

function TodoLine({ todo }: { todo: Todo }): ReactNode {
  const Icon = TODO_ICONS[todo.status]
  return (
    <div className="todo" data-status={todo.status}>
      <Icon role="img" aria-label={words.todo[todo.status]} />
      {todo.text}
    </div>
  )
}

function UptakeText({ uptake }: { uptake: Uptake }): ReactNode {
  const { edited, stepsBeforeFirstEdit, namedReads, otherReads, reExploring } = uptake
  return (
    <>
      <p>
        {reExploring ? words.details.reExploring(otherReads.length) : words.details.onTrack}{' '}
        {(edited ? words.details.stepsToEdit : words.details.stepsNoEdit)(stepsBeforeFirstEdit)}
      </p>
      {namedReads.length > 0 && <p className="muted">{words.details.namedReads(namedReads.join(', '))}</p>}
      {otherReads.length > 0 && <p className="muted">{words.details.otherReads(otherReads.join(', '))}</p>}
    </>
  )
}

function Ending({ report }: { report: TaskReport }): ReactNode {
  const { error, waitingFor, partialReply } = report
  return (
    <>
      <Entry label={words.details.error}>{error && <ErrorText error={error} />}</Entry>
      <Entry label={words.details.waitingFor}>{waitingFor?.text && <LongText text={waitingFor.text} />}</Entry>
      <Entry label={words.details.cause}>{report.abortCause}</Entry>
      <Entry label={words.details.inFlight}>
        {[...report.inFlight.entries()].map(([position, { text, source }]) => (
          <Sourced key={position} source={source}>
            <code>{text}</code> <span className="muted">{words.details.noResult}</span>
          </Sourced>
        ))}
      </Entry>
      <Entry label={words.details.partialReply}>{partialReply && <LongText text={partialReply} />}</Entry>
      <Entry label={words.details.todos}>
        {[...report.todos.entries()].map(([position, todo]) => (
          <TodoLine key={position} todo={todo} />
        ))}
      </Entry>
      <Entry label={words.details.uptake}>{report.uptake && <UptakeText uptake={report.uptake} />}</Entry>
      <Entry label={words.details.evidence}>
        {[...report.evidence.entries()].map(([position, { type, detail, source }]) => (
          <Sourced key={position} source={source}>
            {words.details.decided[type]} {detail && <code>{detail.slice(0, DETAIL_LENGTH)}</code>}
          </Sourced>
        ))}
      </Entry>
    </>
  )
}

function Provenance({ report }: { report: TaskReport }): ReactNode {
  const { historyChanged, agentName, agentVersion, model, provider } = report
  const agent = [`${agentName} ${agentVersion ?? ''}`.trim(), model, provider, words.details.turn(report.turn)]
  return (
    <>
      <Entry label={words.details.skipped}>
        {report.skipped.map(({ reason, count, first }) => (
          <Sourced key={reason} source={first}>
            {words.details.records(count)} · <span lang="en">{reason}</span>
          </Sourced>
        ))}
      </Entry>
      <Entry label={words.details.history}>
        {historyChanged && words.details.historyChanged(historyChanged.row, formatDateTime(historyChanged.at))}
      </Entry>
      <Entry label={words.filter.agent}>
        <p>{agent.filter(Boolean).join(' · ')}</p>
        <p className="muted">{words.details.live[report.live]}</p>
      </Entry>
      <Entry label={words.details.workspace}>
        <div className="sourced">
          <span className="mono grow">{report.workspace ?? words.problem['no-workspace']}</span>
          <button type="button" className="source-link" onClick={() => openDialog({ type: 'workspace', task: report })}>
            {words.workspace.change}
          </button>
        </div>
      </Entry>
      <Entry label={words.details.log}>
        <span className="mono">{report.logFile}</span>
      </Entry>
      <Entry label={words.details.id}>
        <span className="mono">{report.id}</span>
      </Entry>
    </>
  )
}

export function Details({ report }: { report: Query<TaskReport> }): ReactNode {
  return (
    <ScrollArea className="details" label={words.task.details}>
      <Loaded query={report} lines={3}>
        {(value) => (
          <dl className="facts">
            <Ending report={value} />
            <Provenance report={value} />
          </dl>
        )}
      </Loaded>
    </ScrollArea>
  )
}
