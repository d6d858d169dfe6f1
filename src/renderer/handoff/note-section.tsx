import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Note, NoteLine } from '../../shared/note'
import { editNote } from '../actions/note'
import { words } from '../language'
import { IconButton } from '../ui/button'
import { Fold } from '../ui/fold'
import { LineEditor } from './line-editor'
import { newLine } from './line-edits'
import { NoteLineView } from './note-line'
import { useEditing } from './use-editing'

export function NoteSection({ taskId, section }: { taskId: string; section: Note['sections'][number] }): ReactNode {
  const { editing, button, start, close } = useEditing()
  const { heading, title, lines } = section
  const cut = lines.filter((line) => line.omitted === 'cut')
  const list = (shown: NoteLine[]): ReactNode => (
    <ul>
      {shown.map((line) => (
        <NoteLineView key={line.id} taskId={taskId} heading={heading} line={line} />
      ))}
    </ul>
  )
  const addLabel = words.note.add(title)
  const add = (text: string): Promise<boolean> => editNote(taskId, newLine(heading, text, Date.now()))
  return (
    <div className="note-section">
      <div className="note-heading">
        <h2>{title}</h2>
        <IconButton ref={button} icon={Plus} label={addLabel} onClick={start} />
      </div>
      <div className="note-lines">
        {lines.length === 0 && !editing && <p className="note-line muted">{words.note.nothing}</p>}
        {list(lines.filter((line) => line.omitted !== 'cut'))}
        {cut.length > 0 && <Fold summary={words.note.cut(cut.length)}>{list(cut)}</Fold>}
        {editing && (
          <div className="note-line">
            <LineEditor label={addLabel} initial="" onSave={add} onClose={close} />
          </div>
        )}
      </div>
    </div>
  )
}
