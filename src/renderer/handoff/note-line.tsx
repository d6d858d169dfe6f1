import { CircleQuestionMark, Eraser, Lightbulb, Pencil, Pin, PinOff, RotateCcw, Trash2, Undo2, X } from 'lucide-react'
import { Toolbar } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'
import type { Heading, LineEdit, LineTag, NoteLine } from '../../shared/note'
import { editNote } from '../actions/note'
import { words } from '../language'
import { changeView } from '../state/stores'
import { Badge, type Mark } from '../ui/badge'
import { IconButton } from '../ui/button'
import { OUTCOMES, STALE, VerdictBadge } from '../ui/marks'
import { SourceLink } from '../ui/source-link'
import { InlineCode } from '../ui/text'
import { LineEditor } from './line-editor'
import { editOf, isOwn, isRewritten } from './line-edits'
import { useEditing } from './use-editing'

const TAGS: Record<LineTag, Mark> = {
  lost: { tone: 'lost', icon: Eraser },
  'to-confirm': { tone: 'warn', icon: CircleQuestionMark },
  hypothesis: { tone: 'neutral', icon: Lightbulb },
  stale: STALE,
  passed: OUTCOMES.passed,
  failed: OUTCOMES.failed,
}

function LineBadges({ line }: { line: NoteLine }): ReactNode {
  if (line.omitted === 'dropped') return <Badge>{words.note.dropped}</Badge>
  // "Could not be checked" already says "to confirm".
  const tags = line.tags.filter((tag) => tag !== 'to-confirm' || line.verdict !== 'unverified')
  return (
    <>
      {line.verdict && <VerdictBadge verdict={line.verdict} />}
      {tags.map((tag) => (
        <Badge key={tag} {...TAGS[tag]}>
          {words.tag[tag]}
        </Badge>
      ))}
      {line.pinned && (
        <Badge tone="info" icon={Pin} title={words.note.pinHelp}>
          {words.note.pinned}
        </Badge>
      )}
      {isRewritten(line) && <Badge icon={Pencil}>{words.note.edited}</Badge>}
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
}

export function NoteLineView({ taskId, heading, line }: NoteLineProps): ReactNode {
  const { editing, button, start, close } = useEditing()
  const save = (change: Partial<LineEdit>): Promise<boolean> => editNote(taskId, editOf(heading, line, change))
  const dropped = line.omitted === 'dropped'

  if (editing) {
    return (
      <li className="note-line">
        <LineEditor label={words.note.edit} initial={line.text} onSave={(text) => save({ text })} onClose={close} />
      </li>
    )
  }
  return (
    <li className="note-line" data-omitted={line.omitted}>
      <div className="grow">
        <span className="line-text">
          <InlineCode text={line.text} />
        </span>{' '}
        <LineBadges line={line} />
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
