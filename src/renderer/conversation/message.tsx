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
import { holdsAny } from './highlight'

const LONGEST_CALL_SHOWN = 200
const FITS_ITS_ROW = 40

const isKnownNotice = (kind: string): kind is keyof typeof words.notice => Object.hasOwn(words.notice, kind)

interface ToolCallProps {
  text: string
  tool: NonNullable<TranscriptRow['tool']>
  sought: string[]
}

function ToolCall({ text, tool, sought }: ToolCallProps): ReactNode {
  const { tone, icon: Icon } = OUTCOMES[tool.outcome]
  const isLong = text.length > FITS_ITS_ROW || text.includes('\n')
  const opens = holdsAny(tool.output, sought) || (isLong && holdsAny(text, sought))
  const summary = (
    <>
      <Icon className="status-icon" data-tone={tone} role="img" aria-label={words.callOutcome[tool.outcome]} />
      <span className="tool-name">{tool.name}</span>
      <span className="tool-text mono truncate">{text.slice(0, LONGEST_CALL_SHOWN)}</span>
      {tool.outcome !== 'passed' && <Badge tone={tone}>{words.callOutcome[tool.outcome]}</Badge>}
    </>
  )
  return (
    <Fold key={`${opens}`} className="inline-fold tool-call" summary={summary} defaultOpen={opens}>
      <div className="tool-output mono">
        {isLong && <LongText text={text} startsWhole={holdsAny(text, sought)} />}
        <LongText text={tool.output || words.conversation.noOutput} startsWhole={holdsAny(tool.output, sought)} />
      </div>
    </Fold>
  )
}

function Speech({ row, agentName, sought }: { row: TranscriptRow; agentName: string; sought: string[] }): ReactNode {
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
      <LongText text={text} as={role === 'assistant' ? Markdown : undefined} startsWhole={holdsAny(text, sought)} />
    </div>
  )
}

interface MessageProps {
  row: TranscriptRow
  agentName: string
  taskId: string
  index: number
  notices: boolean
  /** Words that no fold may hide. */
  sought?: string[]
  /** The archive holds no secrets to show. */
  revealable: boolean
}

const isMasked = ({ text, tool }: TranscriptRow): boolean => [text, tool?.output].some((part) => part?.includes(MASK))
const placeOf = ({ source, role }: TranscriptRow): string => `${source.file} ${source.record} ${source.row} ${role}`

export const Message = memo(function Message({
  row: masked,
  agentName,
  taskId,
  index,
  notices,
  sought = [],
  revealable,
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
      {row.tool ? (
        <ToolCall text={row.text} tool={row.tool} sought={sought} />
      ) : (
        <Speech row={row} agentName={agentName} sought={sought} />
      )}
      {revealable && isMasked(masked) && (
        <Button look="quiet" className="reveal" icon={isRevealed ? EyeOff : Eye} onClick={toggle}>
          {isRevealed ? words.conversation.mask : words.conversation.reveal}
        </Button>
      )}
    </article>
  )
})
