import { CircleCheck, ClipboardList, Eye, EyeOff, Scissors } from 'lucide-react'
import { memo, type ReactNode, useState } from 'react'
import { MASK } from '../../shared/note'
import type { TranscriptRow } from '../../shared/task'
import { attempt } from '../actions/feedback'
import { formatDateTime, formatMoment } from '../format'
import { api } from '../host'
import { useLanguage, words } from '../language'
import { Badge } from '../ui/badge'
import { Button } from '../ui/button'
import { Fold } from '../ui/fold'
import { Markdown } from '../ui/markdown'
import { OUTCOMES } from '../ui/marks'
import { LongText } from '../ui/text'

const LONGEST_CALL_SHOWN = 200
const FITS_ITS_ROW = 40

const isKnownNotice = (kind: string): kind is keyof typeof words.notice => Object.hasOwn(words.notice, kind)

function ToolCall({ text, tool }: { text: string; tool: NonNullable<TranscriptRow['tool']> }): ReactNode {
  const { tone, icon: Icon } = OUTCOMES[tool.outcome]
  const summary = (
    <>
      <Icon className="status-icon" data-tone={tone} role="img" aria-label={words.callOutcome[tool.outcome]} />
      <span className="tool-name">{tool.name}</span>
      <span className="mono truncate">{text.slice(0, LONGEST_CALL_SHOWN)}</span>
      {tool.outcome !== 'passed' && <Badge tone={tone}>{words.callOutcome[tool.outcome]}</Badge>}
    </>
  )
  return (
    <Fold className="inline-fold tool-call" summary={summary}>
      <div className="tool-output mono">
        {(text.length > FITS_ITS_ROW || text.includes('\n')) && <LongText text={text} />}
        <LongText text={tool.output || words.conversation.noOutput} />
      </div>
    </Fold>
  )
}

function Speech({ row, agentName }: { row: TranscriptRow; agentName: string }): ReactNode {
  const { role, notice = 'other', mode, result, partial, at, text } = row
  const noticeName = isKnownNotice(notice) ? words.notice[notice] : notice
  const speaker = { user: words.conversation.you, assistant: agentName, tool: agentName, notice: noticeName }[role]
  return (
    <div className="speech" data-result={result}>
      <div className="speaker">
        <strong>{speaker}</strong>
        {mode && (role === 'user' || mode === 'plan') && <Badge>{words.conversation.mode(mode)}</Badge>}
        {result && (
          <Badge tone="good" icon={result === 'plan' ? ClipboardList : CircleCheck}>
            {words.conversation[result]}
          </Badge>
        )}
        {partial && (
          <Badge tone="warn" icon={Scissors}>
            {words.conversation.partial}
          </Badge>
        )}
        {at && (
          <time className="muted push" dateTime={at} title={formatDateTime(at)}>
            {formatMoment(at, Date.now())}
          </time>
        )}
      </div>
      <LongText text={text} as={role === 'assistant' ? Markdown : undefined} />
    </div>
  )
}

interface MessageProps {
  row: TranscriptRow
  agentName: string
  taskId: string
  index: number
  notices: boolean
}

const isMasked = ({ text, tool }: TranscriptRow): boolean => [text, tool?.output].some((part) => part?.includes(MASK))
const placeOf = ({ source, role }: TranscriptRow): string => `${source.file} ${source.record} ${source.row} ${role}`

export const Message = memo(function Message({
  row: masked,
  agentName,
  taskId,
  index,
  notices,
}: MessageProps): ReactNode {
  useLanguage()
  const [original, setOriginal] = useState<TranscriptRow | null>(null)
  // Another row can come to stand at this index.
  const isRevealed = original !== null && placeOf(original) === placeOf(masked)
  const row = isRevealed ? original : masked
  const toggle = (): Promise<boolean> =>
    attempt(async () => setOriginal(isRevealed ? null : await api.revealRow(taskId, index, notices)))
  return (
    <article className="message" data-role={row.role}>
      <span className="message-number" title={words.source.place(row.source.file, row.source.record)}>
        {row.role !== 'notice' && row.source.row}
      </span>
      {row.tool ? <ToolCall text={row.text} tool={row.tool} /> : <Speech row={row} agentName={agentName} />}
      {isMasked(masked) && (
        <Button look="quiet" className="reveal" icon={isRevealed ? EyeOff : Eye} onClick={toggle}>
          {isRevealed ? words.conversation.mask : words.conversation.reveal}
        </Button>
      )}
    </article>
  )
})
