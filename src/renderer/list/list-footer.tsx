import { Keyboard, RefreshCw, Settings, Trash2, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { bringBack, chosenTasks, dismiss } from '../actions/dismiss'
import { formatNumber } from '../format'
import { words } from '../language'
import { archiveStanding } from '../settings/archive'
import { canDismiss } from '../state/abilities'
import { changeView, openDialog, useOverview, useView } from '../state/stores'
import { NONE_MARKED } from '../state/view'
import { Button, IconButton } from '../ui/button'
import { ProblemText } from '../ui/callout'
import { Fold } from '../ui/fold'

function BulkActions(): ReactNode {
  const tasks = chosenTasks()
  const dismissed = tasks.every((task) => task.dismissed)
  return (
    <div className="list-footer">
      <strong className="grow">{words.list.marked(tasks.length)}</strong>
      {dismissed ? (
        <Button onClick={() => bringBack(tasks)}>{words.task.bringBack}</Button>
      ) : (
        <Button look="primary" disabled={!tasks.some(canDismiss)} onClick={() => dismiss(tasks)}>
          {words.task.dismiss}
        </Button>
      )}
      <IconButton icon={Trash2} label={words.command.forget} onClick={() => openDialog({ type: 'forget', tasks })} />
      <IconButton icon={X} label={words.common.cancel} onClick={() => changeView({ marked: NONE_MARKED })} />
    </div>
  )
}

function Progress(): ReactNode {
  const { listed, analysing } = useOverview((state) => state.activity)
  const count = useOverview((state) => state.tasks.size)
  const connected = useOverview((state) => state.link !== 'lost')
  if (!connected) return words.list.offline
  if (!listed) return words.list.listing
  if (!analysing) return words.list.watching(count)
  const label = words.list.analysing(formatNumber(analysing.done), formatNumber(analysing.total))
  return (
    <>
      <progress value={analysing.done} max={analysing.total} aria-label={label} />
      {label}
    </>
  )
}

function ArchiveLine(): ReactNode {
  const archive = useOverview((state) => state.activity.archive)
  const loaded = useOverview((state) => state.loaded)
  return (
    loaded && (
      <button
        type="button"
        className="archive-line truncate"
        title={words.archive.help}
        onClick={() => openDialog({ type: 'archive' })}
      >
        {archiveStanding(archive)}
      </button>
    )
  )
}

export function ListFooter(): ReactNode {
  const marked = useView((state) => state.marked)
  const polling = useOverview((state) => state.activity.polling)
  if (marked.size > 0) return <BulkActions />
  const pollingSummary = (
    <>
      <span className="grow">{words.list.polling}</span>
      <RefreshCw />
    </>
  )
  return (
    <>
      {polling && (
        <Fold className="inline-fold polling" summary={pollingSummary}>
          <ProblemText problem={polling} />
        </Fold>
      )}
      <div className="list-footer">
        <div className="muted grow">
          <div className="truncate">
            <Progress />
          </div>
          <ArchiveLine />
        </div>
        <IconButton
          icon={Keyboard}
          label={words.command.shortcuts}
          shortcut="?"
          onClick={() => openDialog({ type: 'shortcuts' })}
        />
        <IconButton
          icon={Settings}
          label={words.command.settings}
          shortcut="mod+,"
          onClick={() => openDialog({ type: 'settings' })}
        />
      </div>
    </>
  )
}
