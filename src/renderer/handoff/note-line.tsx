import { Eraser, Pencil, Pin, PinOff, RotateCcw, Trash2, Undo2, X } from 'lucide-react'
import { Toolbar } from 'radix-ui'
import { type ComponentProps, type ReactNode, useState } from 'react'
import type { Heading, LineEdit, NoteLine } from '../../shared/note'
import { editNote } from '../actions/note'
import { words } from '../language'
import { changeView } from '../state/stores'
import { Badge, type Mark } from '../ui/badge'
import { IconButton } from '../ui/button'
import { OUTCOMES, STALE, VerdictBadge } from '../ui/marks'
import { SourceLink } from '../ui/source-link'
import { InlineCode, ShowAll } from '../ui/text'
import { isLongList } from './layout'
import { LineEditor } from './line-editor'
import { editOf, isOwn, isRewritten } from './line-edits'
import { Quote } from './quote'
import { useEditing } from './use-editing'

/** The gravest first. A line's words already say these, so one icon stands for them all. */
const ICONS: [keyof typeof words.tag, Mark][] = [
  ['failed', OUTCOMES.failed],
  ['stale', STALE],
  ['to-confirm', OUTCOMES.unknown],
  ['passed', OUTCOMES.passed],
]

function LineIcon({ line }: { line: NoteLine }): ReactNode {
  const marks = ICONS.filter(([tag]) => line.tags.includes(tag))
  if (!marks[0] || line.verdict) return null
  const { tone, icon: Icon } = marks[0][1]
  const label = marks.map(([tag]) => words.tag[tag]).join(' · ')
  return (
    <span className="line-icon" role="img" aria-label={label} title={label}>
      <Icon className="status-icon" data-tone={tone} />
    </span>
  )
}

function LineBadges({ line, verdictSaid }: { line: NoteLine; verdictSaid: boolean }): ReactNode {
  if (line.omitted === 'dropped') return <Badge>{words.note.dropped}</Badge>
  return (
    <>
      {line.verdict && !verdictSaid && <VerdictBadge verdict={line.verdict} />}
      {line.tags.includes('lost') && (
        <Badge tone="lost" icon={Eraser}>
          {words.tag.lost}
        </Badge>
      )}
      {line.pinned && (
        <Badge tone="info" icon={Pin} title={words.note.pinHelp}>
          {words.note.pinned}
        </Badge>
      )}
      {isRewritten(line) && <Badge icon={Pencil}>{words.note.edited}</Badge>}
    </>
  )
}

function Statement({ text, folds, badges }: { text: string; folds: boolean; badges: ReactNode }): ReactNode {
  const [unfolded, setUnfolded] = useState(false)
  return (
    <>
      <span className={folds && !unfolded ? 'line-text clamp preview' : 'line-text'}>
        <InlineCode text={text} />
      </span>{' '}
      {badges}
      {folds && <ShowAll whole={unfolded} onChange={setUnfolded} />}
    </>
  )
}

function Tool(props: ComponentProps<typeof IconButton>): ReactNode {
  return (
    <Toolbar.Button asChild>
      <IconButton {...props} />
    </Toolbar.Button>
  )
}

function LineSource({ line }: { line: NoteLine }): ReactNode {
  if (line.source === null) return isOwn(line) && <span className="muted small">{words.note.yours}</span>
  return line.source === 'git' ? (
    <Toolbar.Button className="source-link" onClick={() => changeView({ tab: 'changes' })}>
      git
    </Toolbar.Button>
  ) : (
    <Toolbar.Button asChild>
      <SourceLink source={line.source} />
    </Toolbar.Button>
  )
}

interface NoteLineProps {
  taskId: string
  heading: Heading
  line: NoteLine
  /** The group that it stands in says the verdict. */
  verdictSaid: boolean
}

export function NoteLineView({ taskId, heading, line, verdictSaid }: NoteLineProps): ReactNode {
  const { editing, button, start, close } = useEditing()
  const save = (change: Partial<LineEdit>): Promise<boolean> => editNote(taskId, editOf(heading, line, change))
  const dropped = line.omitted === 'dropped'
  const badges = <LineBadges line={line} verdictSaid={verdictSaid} />

  if (editing) {
    return (
      <li className="note-line">
        <LineEditor label={words.note.edit} initial={line.text} onSave={(text) => save({ text })} onClose={close} />
      </li>
    )
  }
  return (
    <li className="note-line" data-omitted={line.omitted}>
      <LineIcon line={line} />
      <div className="grow">
        {line.quote ? (
          <Quote quote={line.quote} text={line.text} badges={badges} />
        ) : (
          <Statement text={line.text} folds={heading === 'changes' && isLongList(line.text)} badges={badges} />
        )}
      </div>
      <Toolbar.Root className="line-tools" aria-label={words.note.lineTools}>
        <span className="line-buttons">
          {!dropped && <Tool ref={button} icon={Pencil} label={words.note.edit} onClick={start} />}
          {!dropped && isRewritten(line) && (
            <Tool icon={RotateCcw} label={words.note.revert} onClick={() => save({ text: null })} />
          )}
          {!dropped && (
            <Tool
              icon={line.pinned ? PinOff : Pin}
              label={line.pinned ? words.note.unpin : words.note.pin}
              onClick={() => save({ pinned: !line.pinned })}
            />
          )}
          <Tool
            icon={dropped ? Undo2 : X}
            label={dropped ? words.note.restore : words.note.drop}
            onClick={() => save({ dropped: !dropped })}
          />
          {dropped && isOwn(line) && (
            <Tool
              icon={Trash2}
              label={words.note.delete}
              onClick={() => save({ text: null, pinned: false, dropped: false })}
            />
          )}
        </span>
        <LineSource line={line} />
      </Toolbar.Root>
    </li>
  )
}
