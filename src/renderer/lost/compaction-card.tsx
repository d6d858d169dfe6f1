import { Check, CircleQuestionMark, Eraser, Repeat2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { type Compaction, type CompactionWarning, isAlarm, type LostFact } from '../../shared/facts'
import type { TaskReport } from '../../shared/task'
import { formatCompact, formatMoment } from '../format'
import { words } from '../language'
import { Badge } from '../ui/badge'
import { Callout } from '../ui/callout'
import { Fold } from '../ui/fold'
import { Markdown } from '../ui/markdown'
import { SourceLink } from '../ui/source-link'
import { LongText } from '../ui/text'
import { FactGroups } from './fact-groups'

export const alarmsOf = (compaction: Compaction): LostFact[] => compaction.lost.filter(isAlarm)

function Outcome({ compaction }: { compaction: Compaction }): ReactNode {
  const count = alarmsOf(compaction).length
  if (!compaction.checked) {
    return (
      <Badge tone="warn" icon={CircleQuestionMark}>
        {words.lost.unchecked}
      </Badge>
    )
  }
  if (count > 0) {
    return (
      <Badge tone="lost" icon={Eraser}>
        {words.list.lost(count)}
      </Badge>
    )
  }
  if (compaction.atRisk.length > 0) {
    return (
      <Badge tone="warn" icon={CircleQuestionMark}>
        {words.lost.partlyChecked}
      </Badge>
    )
  }
  if (compaction.lost.length > 0) return <Badge>{words.lost.noAlarm}</Badge>
  return (
    <Badge tone="good" icon={Check}>
      {words.lost.nothingLost}
    </Badge>
  )
}

function WarningText({ warning }: { warning: CompactionWarning }): ReactNode {
  switch (warning.type) {
    case 'early':
      return words.lost.early(formatCompact(warning.tokens), formatCompact(warning.window))
    case 'encrypted':
      return words.lost.encrypted
    case 'empty-tool-results':
      return words.lost.emptyResults(warning.results)
  }
}

function Warnings({ compaction, report }: { compaction: Compaction; report: TaskReport }): ReactNode {
  if (compaction.warnings.length === 0) return null
  const known = (value: string | null): string => value ?? words.common.unknown
  const setup = words.lost.setup(
    report.agentName,
    known(report.agentVersion),
    known(report.model),
    known(report.provider),
    known(compaction.strategy),
  )
  return (
    <Callout>
      {compaction.warnings.map((warning) => (
        <p key={warning.type}>
          <WarningText warning={warning} />
        </p>
      ))}
      <p className="muted small">{setup}</p>
    </Callout>
  )
}

function StepsAfter({ compaction: { stepsAfter, reread } }: { compaction: Compaction }): ReactNode {
  return (
    <>
      {stepsAfter.length === 0 && <p className="muted">{words.lost.noSteps}</p>}
      <ol>
        {[...stepsAfter.entries()].map(([position, step]) => (
          <li key={position} className="fact">
            <div className="fact-head">
              <span className="muted small">{position + 1}.</span>
              {step.reread && (
                <Badge tone="warn" icon={Repeat2}>
                  {words.lost.readAgain}
                </Badge>
              )}
              <SourceLink source={step.source} />
            </div>
            <div className="mono clamp">{step.text}</div>
          </li>
        ))}
      </ol>
      {reread.length > 0 && <p className="muted small">{words.lost.reread(reread.join(', '))}</p>}
    </>
  )
}

function Column({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="column">
      <div className="sourced">
        <h2 className="section-title grow">{title}</h2>
        {aside}
      </div>
      {children}
    </div>
  )
}

interface CompactionCardProps {
  number: number
  compaction: Compaction
  report: TaskReport
  defaultOpen: boolean
}

export function CompactionCard({ number, compaction, report, defaultOpen }: CompactionCardProps): ReactNode {
  const { kind, trigger, at, tokensBefore, tokensAfter, summary, checked } = compaction
  const sizes = [tokensBefore, tokensAfter].map((tokens) => (tokens === null ? '?' : formatCompact(tokens)))
  const about = [
    words.lost.kind[kind],
    trigger && words.lost.trigger[trigger],
    tokensBefore !== null && words.lost.tokens((tokensAfter === null ? sizes.slice(0, 1) : sizes).join(' → ')),
    at && formatMoment(at, Date.now()),
  ]
  const heading = (
    <>
      <strong>{words.lost.compaction(number)}</strong>
      <span className="muted truncate grow">{about.filter(Boolean).join(' · ')}</span>
      <Outcome compaction={compaction} />
    </>
  )
  return (
    <Fold className="card" summary={heading} defaultOpen={defaultOpen}>
      <Warnings compaction={compaction} report={report} />
      {compaction.trimmed && <Callout tone="neutral">{words.lost.trimmed}</Callout>}
      <div className="columns" data-trimmed={compaction.trimmed}>
        <Column title={words.lost.before}>
          <FactGroups compaction={compaction} />
        </Column>
        {!compaction.trimmed && (
          <>
            <Column title={words.lost.inSummary} aside={<SourceLink source={compaction.source} />}>
              {summary ? (
                <LongText text={summary} as={Markdown} />
              ) : (
                <p className="muted">{checked ? words.lost.noSummary[kind] : words.lost.unreadableSummary}</p>
              )}
            </Column>
            <Column title={words.lost.after}>
              <StepsAfter compaction={compaction} />
            </Column>
          </>
        )}
      </div>
    </Fold>
  )
}
