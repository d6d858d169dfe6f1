import { ArrowDownToLine, ArrowUpToLine, MessageSquare } from 'lucide-react'
import { type ReactNode, useId, useRef, useState } from 'react'
import type { Source } from '../../shared/source'
import type { TaskReport } from '../../shared/task'
import { words } from '../language'
import { changeView, useView } from '../state/stores'
import { IconButton } from '../ui/button'
import { Switch } from '../ui/fields'
import { Empty } from '../ui/states'
import { type Anchor, Messages } from './messages'

export function ConversationTab({ report }: { report: TaskReport }): ReactNode {
  const switchId = useId()
  const notices = useView((state) => state.notices)
  const [anchor, setAnchor] = useState<Anchor>('end')
  const middleRow = useRef<Source | null>(null)
  const count = notices ? report.rows.all : report.rows.visible

  // Notices shift every row's position, so the place is kept by its record.
  const showNotices = (on: boolean): void => {
    const source = anchor === 'end' ? null : middleRow.current
    changeView({ notices: on, jump: source && { source } })
  }
  return (
    <>
      {count === 0 ? (
        <Empty icon={MessageSquare} title={words.conversation.empty} />
      ) : (
        <Messages key={`${notices}`} {...{ report, notices, count, anchor, middleRow }} onAnchor={setAnchor} />
      )}
      <div className="tab-footer">
        <span className="muted truncate grow">{words.conversation.count(count)}</span>
        <label htmlFor={switchId} title={words.conversation.noticesHelp}>
          {words.conversation.notices}
        </label>
        <Switch id={switchId} checked={notices} onCheckedChange={showNotices} />
        <IconButton icon={ArrowUpToLine} label={words.conversation.first} onClick={() => setAnchor({ index: 0 })} />
        <IconButton icon={ArrowDownToLine} label={words.conversation.last} onClick={() => setAnchor('end')} />
      </div>
    </>
  )
}
