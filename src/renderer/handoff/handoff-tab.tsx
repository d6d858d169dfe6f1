import { ClipboardCheck, Copy, Download, EyeOff } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Note } from '../../shared/note'
import type { Task } from '../../shared/task'
import { withShortcut } from '../actions/keys'
import { copyNote, resetNote } from '../actions/note'
import { formatDateTime, formatNumber } from '../format'
import { useQuery } from '../hooks/use-query'
import { api } from '../host'
import { language, words } from '../language'
import { hasOnlyItsNote, mainAction } from '../state/abilities'
import { openDialog, useOverview } from '../state/stores'
import { HandOffMenu } from '../task/main-action'
import type { TaskProps } from '../task/task-props'
import { Button } from '../ui/button'
import { Callout } from '../ui/callout'
import { ScrollArea } from '../ui/scroll-area'
import { Loaded } from '../ui/states'
import { InlineCode } from '../ui/text'
import { inReadingOrder } from './layout'
import { NoteSection } from './note-section'

function NoteNotices({ note, kept }: { note: Note; kept: boolean }): ReactNode {
  const choices = (
    <>
      <Button onClick={() => resetNote(note.taskId, true)}>{words.note.keepEdits}</Button>
      <Button onClick={() => resetNote(note.taskId, false)}>{words.note.dropEdits}</Button>
    </>
  )
  return (
    <>
      {note.outdated && !kept && <Callout actions={choices}>{words.note.outdated}</Callout>}
      {note.masked.length > 0 && (
        <Callout tone="neutral" icon={EyeOff}>
          {words.note.masked(note.masked.length)}{' '}
          {[...note.masked.entries()].map(([position, { kind, hint }]) => (
            <span key={position} className="masked">
              {kind} <code>{hint}</code>
            </span>
          ))}
        </Callout>
      )}
    </>
  )
}

function NoteFooter({ task, note, handOff }: { task: Task; note: Note; handOff: boolean }): ReactNode {
  return (
    <div className="tab-footer">
      <span className="muted truncate grow" title={words.note.checkedAt(formatDateTime(note.checkedAt))}>
        {words.note.tokens(formatNumber(note.tokens))}
      </span>
      <Button look="quiet" icon={ClipboardCheck} onClick={() => openDialog({ type: 'check', task })}>
        {words.note.check}
      </Button>
      <Button icon={Copy} title={withShortcut(words.command['copy-note'], 'c')} onClick={() => copyNote(task)}>
        {words.note.copy}
      </Button>
      <Button
        icon={Download}
        title={withShortcut(words.command['export-note'], 'e')}
        onClick={() => openDialog({ type: 'export', task })}
      >
        {words.note.export}
      </Button>
      {handOff && <HandOffMenu task={task} />}
    </div>
  )
}

export function HandoffTab({ task, report }: TaskProps): ReactNode {
  const kept = hasOnlyItsNote(task)
  // Otherwise the status bar has said it. A question can be too long for the bar.
  const showsHeadline = kept || task.status === 'waiting'
  const revision = useOverview((state) => state.revision)
  const query = useQuery(task.id, () => api.getNote(task.id, language), `${revision} ${task.status} ${language}`)
  return (
    <Loaded query={query}>
      {(note) => (
        <>
          <ScrollArea label={words.note.label}>
            <div className="page note" data-kept={kept}>
              <NoteNotices note={note} kept={kept} />
              {showsHeadline && (
                <p className="note-headline">
                  <InlineCode text={note.headline} />
                </p>
              )}
              {inReadingOrder(note.sections).map((section) => (
                <NoteSection key={section.heading} taskId={task.id} section={section} />
              ))}
            </div>
          </ScrollArea>
          <NoteFooter task={task} note={note} handOff={mainAction(task, report) !== 'hand-off'} />
        </>
      )}
    </Loaded>
  )
}
