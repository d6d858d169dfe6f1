import { FileX } from 'lucide-react'
import { Tabs } from 'radix-ui'
import type { ReactNode } from 'react'
import type { Task, TaskReport } from '../../shared/task'
import { ChangesTab } from '../changes/changes-tab'
import { ConversationTab } from '../conversation/conversation-tab'
import { HandoffTab } from '../handoff/handoff-tab'
import { type Query, useQuery } from '../hooks/use-query'
import { useSettled } from '../hooks/use-settled'
import { api } from '../host'
import { words } from '../language'
import { LostTab } from '../lost/lost-tab'
import { SessionsTab } from '../sessions/sessions-tab'
import { hasOnlyItsNote } from '../state/abilities'
import { chainOf } from '../state/chain'
import { changeView, useOverview, useView } from '../state/stores'
import { TABS, type Tab } from '../state/view'
import { ErrorBoundary } from '../ui/error-boundary'
import { Empty, Failed, Loaded } from '../ui/states'
import { Details } from './details'
import { StatusBar } from './status-bar'
import { TaskHeader } from './task-header'
import { TaskNotices } from './task-notices'

function TabBody({ tab, task, report }: { tab: Tab; task: Task; report: Query<TaskReport> }): ReactNode {
  // The note does not wait for the report: it can outlive the log.
  if (tab === 'handoff') return <HandoffTab task={task} report={report.value} />
  if (tab === 'sessions') return <SessionsTab task={task} />
  if (hasOnlyItsNote(task)) return <Empty icon={FileX} title={words.task.onlyNote} />
  if (tab === 'conversation') return <ConversationTab task={task} report={report} />
  const Body = { lost: LostTab, changes: ChangesTab }[tab]
  return <Loaded query={report}>{(value) => <Body report={value} />}</Loaded>
}

function TaskTabs({ task, report, settled }: { task: Task; report: Query<TaskReport>; settled: boolean }): ReactNode {
  const current = useView((state) => state.tab)
  const sessions = useOverview((state) => chainOf(task, state.tasks).length)
  const counts: Partial<Record<Tab, number | null>> = {
    lost: task.lostCount,
    changes: report.value?.changes.length,
    sessions: sessions > 1 ? sessions : null,
  }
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
        <ErrorBoundary>
          {(settled || current !== 'handoff') && <TabBody tab={current} task={task} report={report} />}
        </ErrorBoundary>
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
