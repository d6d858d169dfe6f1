import { Bot, Clock, FileX, Folder, GitBranch } from 'lucide-react'
import { Tabs } from 'radix-ui'
import type { ReactNode } from 'react'
import type { Task, TaskReport } from '../../shared/task'
import { ChangesTab } from '../changes/changes-tab'
import { ConversationTab } from '../conversation/conversation-tab'
import { formatDateTime, formatMoment } from '../format'
import { HandoffTab } from '../handoff/handoff-tab'
import { useNow } from '../hooks/use-now'
import { type Query, useQuery } from '../hooks/use-query'
import { useSettled } from '../hooks/use-settled'
import { api } from '../host'
import { words } from '../language'
import { LostTab } from '../lost/lost-tab'
import { projectName } from '../state/list'
import { changeView, useOverview, useView } from '../state/stores'
import { TABS, type Tab } from '../state/view'
import { ErrorBoundary } from '../ui/error-boundary'
import { Empty, Failed, Loaded } from '../ui/states'
import { Details } from './details'
import { StatusBar } from './status-bar'
import { TaskNotices } from './task-notices'

function TaskHeader({ task }: { task: Task }): ReactNode {
  const now = useNow()
  const entries = [
    { icon: Bot, text: task.agentName, title: words.filter.agent },
    { icon: Folder, text: task.workspace && projectName(task.workspace), title: task.workspace ?? '' },
    { icon: GitBranch, text: task.branch, title: words.changes.branch },
    { icon: Clock, text: formatMoment(task.updatedAt, now), title: formatDateTime(task.updatedAt) },
  ].filter(({ text }) => text)
  return (
    <div className="task-header">
      <h1 className="truncate" title={task.title}>
        {task.title || words.task.untitled}
      </h1>
      <ul className="task-meta">
        {entries.map(({ icon: Icon, text, title }) => (
          <li key={title} title={title}>
            <Icon />
            <span className="truncate">{text}</span>
          </li>
        ))}
      </ul>
    </div>
  )
}

function TabBody({ tab, task, report }: { tab: Tab; task: Task; report: Query<TaskReport> }): ReactNode {
  // The note does not wait for the report: it can outlive the log.
  if (tab === 'handoff') return <HandoffTab task={task} report={report.value} />
  if (task.setAside === 'log-deleted') return <Empty icon={FileX} title={words.task.onlyNote} />
  const Body = { lost: LostTab, changes: ChangesTab, conversation: ConversationTab }[tab]
  return <Loaded query={report}>{(value) => <Body report={value} />}</Loaded>
}

function TaskTabs({ task, report, settled }: { task: Task; report: Query<TaskReport>; settled: boolean }): ReactNode {
  const current = useView((state) => state.tab)
  const counts: Partial<Record<Tab, number | null>> = { lost: task.lostCount, changes: report.value?.changes.length }
  const choose = (value: string): void => changeView({ tab: TABS.find((tab) => tab === value) ?? current })
  return (
    <Tabs.Root className="tabs" value={current} onValueChange={choose}>
      <Tabs.List className="tab-list" aria-label={words.task.tabs}>
        {TABS.map((tab) => (
          <Tabs.Trigger key={tab} className="tab" value={tab}>
            {words.tab[tab]}{' '}
            {Boolean(counts[tab]) && (
              <span className="count" data-tone={tab === 'lost' ? 'lost' : 'neutral'}>
                {counts[tab]}
              </span>
            )}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content key={current} className="tab-body" value={current} tabIndex={-1}>
        <ErrorBoundary>{settled && <TabBody tab={current} task={task} report={report} />}</ErrorBoundary>
      </Tabs.Content>
    </Tabs.Root>
  )
}

export function TaskPane({ task }: { task: Task }): ReactNode {
  const revision = useOverview((state) => state.revision)
  const details = useView((state) => state.details)
  const settled = useSettled()
  const report = useQuery(
    settled && !task.problem ? task.id : null,
    () => api.getReport(task.id),
    `${revision} ${task.status} ${task.setAside} ${task.workspace}`,
  )
  return (
    <>
      <TaskHeader task={task} />
      <StatusBar task={task} report={report.value} />
      {task.problem ? (
        <Failed problem={task.problem} />
      ) : (
        <>
          {details && <Details report={report} />}
          <TaskNotices task={task} report={report.value} />
          <TaskTabs task={task} report={report} settled={settled} />
        </>
      )}
    </>
  )
}
