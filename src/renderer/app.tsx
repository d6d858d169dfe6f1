import type { ReactNode } from 'react'
import { loadOverview } from './actions/connect'
import { Dialogs } from './dialogs'
import { useLanguage } from './language'
import { Sidebar } from './list/sidebar'
import { Banners } from './screens/banners'
import { FirstScreen } from './screens/first-screen'
import { NoConnection, NoSelection, NoToken } from './screens/placeholders'
import { useOverview, useSelectedTask } from './state/stores'
import { TaskPane } from './task/task-pane'
import { ErrorBoundary } from './ui/error-boundary'
import { Failed } from './ui/states'
import { Toasts } from './ui/toasts'

function Selection(): ReactNode {
  const task = useSelectedTask()
  return <ErrorBoundary key={task?.id}>{task ? <TaskPane task={task} /> : <NoSelection />}</ErrorBoundary>
}

function Screen(): ReactNode {
  const link = useOverview((state) => state.link)
  const loaded = useOverview((state) => state.loaded)
  const problem = useOverview((state) => state.problem)
  const noLogs = useOverview(({ tasks, activity }) => activity.listed && tasks.size === 0)

  const notice =
    (link === 'refused' && <NoToken />) ||
    (link === 'lost' && !loaded && <NoConnection />) ||
    (link === 'open' && problem && <Failed problem={problem} retry={loadOverview} />) ||
    (noLogs && <FirstScreen />)
  return (
    <div className="screen">
      {!notice && <Sidebar />}
      <main className="pane">{notice || <Selection />}</main>
    </div>
  )
}

export function App(): ReactNode {
  useLanguage()
  return (
    <>
      <Banners />
      <Screen />
      <Dialogs />
      <Toasts />
    </>
  )
}
