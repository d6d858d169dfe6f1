import { ArrowDownToLine, ArrowUpToLine, MessageSquare } from 'lucide-react'
import { type ReactNode, useCallback, useId, useRef, useState } from 'react'
import type { Source } from '../../shared/source'
import type { Task, TaskReport } from '../../shared/task'
import type { Query } from '../hooks/use-query'
import { words } from '../language'
import { changeView, useView } from '../state/stores'
import { IconButton } from '../ui/button'
import { Switch } from '../ui/fields'
import { Empty, Loaded } from '../ui/states'
import { Find } from './find'
import { type Anchor, Messages } from './messages'
import type { Target } from './use-jump'

/** The footer is there before the report, so that keys meant for Find never land on a shortcut. */
export function ConversationTab({ task, report }: { task: Task; report: Query<TaskReport> }): ReactNode {
  const switchId = useId()
  const notices = useView((state) => state.notices)
  const [anchor, setAnchor] = useState<Anchor>('end')
  const middleRow = useRef<Source | null>(null)
  const count = report.value?.rows[notices ? 'all' : 'visible'] ?? null
  const [target, setTarget] = useState<Target | null>(null)
  const show = useCallback((to: Target | null): void => {
    setTarget(to)
    if (to) setAnchor(to)
  }, [])

  // Notices shift every row's position, so the place is kept by its record.
  const showNotices = (on: boolean): void => {
    const source = anchor === 'end' ? null : middleRow.current
    changeView({ notices: on, jump: source && { source, marked: [] } })
  }
  return (
    <>
      <Loaded query={report}>
        {(value) =>
          count ? (
            <Messages
              key={`${notices}`}
              report={value}
              {...{ notices, count, anchor, target, middleRow }}
              onAnchor={setAnchor}
              onTarget={show}
            />
          ) : (
            <Empty icon={MessageSquare} title={words.conversation.empty} />
          )
        }
      </Loaded>
      <div className="tab-footer">
        <Find taskId={task.id} notices={notices} count={count} onTarget={show} />
        <label className="push" htmlFor={switchId} title={words.conversation.noticesHelp}>
          {words.conversation.notices}
        </label>
        <Switch id={switchId} checked={notices} onCheckedChange={showNotices} />
        <IconButton icon={ArrowUpToLine} label={words.conversation.first} onClick={() => setAnchor({ index: 0 })} />
        <IconButton icon={ArrowDownToLine} label={words.conversation.last} onClick={() => setAnchor('end')} />
      </div>
    </>
  )
}
