import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Heading } from '../../shared/note'
import { editNote } from '../actions/note'
import { words } from '../language'
import { IconButton } from '../ui/button'
import { Fold } from '../ui/fold'
import { VerdictBadge } from '../ui/marks'
import { groupLines, type LineGroup, type Section } from './layout'
import { LineEditor } from './line-editor'
import { newLine } from './line-edits'
import { NoteLineView } from './note-line'
import { useEditing } from './use-editing'

function Group({ taskId, heading, group }: { taskId: string; heading: Heading; group: LineGroup }): ReactNode {
  const verdictSaid = group.type === 'verdict' || group.type === 'committed'
  const list = (
    <ul>
      {group.lines.map((line) => (
        <NoteLineView key={line.id} taskId={taskId} heading={heading} line={line} verdictSaid={verdictSaid} />
      ))}
    </ul>
  )
  if (group.type === 'shown') return list
  if (group.type !== 'verdict') return <Fold summary={words.note.fold[group.type](group.lines.length)}>{list}</Fold>
  return (
    <div className="verdict-group">
      <VerdictBadge verdict={group.verdict} />
      {list}
    </div>
  )
}

/** Holds while lines come and go, so that folds stay as they are and an open editor keeps its text. */
function keyOf(group: LineGroup, groups: LineGroup[]): string {
  return `${group.type} ${groups.filter(({ type }) => type === group.type).indexOf(group)}`
}

export function NoteSection({ taskId, section }: { taskId: string; section: Section }): ReactNode {
  const { editing, button, start, close } = useEditing()
  const { heading, title } = section
  const groups = groupLines(section)
  const addLabel = words.note.add(title)
  const add = (text: string): Promise<boolean> => editNote(taskId, newLine(heading, text, Date.now()))
  return (
    <div className="note-section" data-heading={heading}>
      <div className="note-heading">
        <h2>{title}</h2>
        <IconButton ref={button} icon={Plus} label={addLabel} onClick={start} />
      </div>
      <div className="note-lines">
        {groups.length === 0 && !editing && <p className="note-line muted">{words.note.nothing}</p>}
        {groups.map((group) => (
          <Group key={keyOf(group, groups)} taskId={taskId} heading={heading} group={group} />
        ))}
        {editing && (
          <div className="note-line">
            <LineEditor label={addLabel} initial="" onSave={add} onClose={close} />
          </div>
        )}
      </div>
    </div>
  )
}
