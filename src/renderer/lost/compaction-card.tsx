import { Check, CircleQuestionMark, Eraser, Repeat2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { type Compaction, type CompactionWarning, isAlarm, type LostFact } from '../../shared/facts'
import type { TaskReport } from '../../shared/task'
import { formatCompact, formatMoment } from '../i18n/format'
import { Badge } from '../ui/badge'
import { Callout } from '../ui/callout'
import { Fold } from '../ui/fold'
import { SourceLink } from '../ui/source-link'
import { LongText, Prose } from '../ui/text'
import { KnownBefore } from './known-before'

export const openFacts = (compaction: Compaction): LostFact[] => compaction.lost.filter(isAlarm)

function Outcome({ compaction }: { compaction: Compaction }): ReactNode {
  const { t } = useTranslation()
  const count = openFacts(compaction).length
  if (!compaction.checked) {
    return (
      <Badge tone="warn" icon={CircleQuestionMark}>
        {t('lost.unchecked')}
      </Badge>
    )
  }
  if (count > 0) {
    return (
      <Badge tone="lost" icon={Eraser}>
        {t('list.lost', { count })}
      </Badge>
    )
  }
  if (compaction.atRisk.length > 0) {
    return (
      <Badge tone="warn" icon={CircleQuestionMark}>
        {t('lost.partlyChecked')}
      </Badge>
    )
  }
  return (
    <Badge tone="good" icon={Check}>
      {t(compaction.lost.length > 0 ? 'lost.nothingOpen' : 'lost.nothingLost')}
    </Badge>
  )
}

function WarningText({ warning }: { warning: CompactionWarning }): ReactNode {
  const { t } = useTranslation()
  switch (warning.type) {
    case 'early':
      return t('lost.early', { tokens: formatCompact(warning.tokens), window: formatCompact(warning.window) })
    case 'encrypted':
      return t('lost.encrypted')
    case 'empty-tool-results':
      return t('lost.emptyResults', { count: warning.results })
  }
}

function Warnings({ compaction, report }: { compaction: Compaction; report: TaskReport }): ReactNode {
  const { t } = useTranslation()
  if (compaction.warnings.length === 0) return null
  const known = (value: string | null): string => value ?? t('common.unknown')
  const setup = t('lost.setup', {
    agent: report.agentName,
    version: known(report.agentVersion),
    model: known(report.model),
    provider: known(report.provider),
    strategy: known(compaction.strategy),
  })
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
  const { t } = useTranslation()
  return (
    <>
      {stepsAfter.length === 0 && <p className="muted">{t('lost.noSteps')}</p>}
      <ol>
        {[...stepsAfter.entries()].map(([position, step]) => (
          <li key={position} className="fact">
            <div className="fact-head">
              <span className="muted small">{position + 1}.</span>
              {step.reread && (
                <Badge tone="warn" icon={Repeat2}>
                  {t('lost.readAgain')}
                </Badge>
              )}
              <SourceLink source={step.source} />
            </div>
            <div className="mono clamp">{step.text}</div>
          </li>
        ))}
      </ol>
      {reread.length > 0 && <p className="muted small">{t('lost.reread', { files: reread.join(', ') })}</p>}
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
  const { t } = useTranslation()
  const { kind, trigger, at, tokensBefore, tokensAfter, summary, checked } = compaction
  const sizes = [tokensBefore, tokensAfter].map((tokens) => (tokens === null ? '?' : formatCompact(tokens)))
  const about = [
    t(`lost.kind.${kind}`),
    trigger && t(`lost.trigger.${trigger}`),
    tokensBefore !== null &&
      t('lost.tokens', { sizes: (tokensAfter === null ? sizes.slice(0, 1) : sizes).join(' → ') }),
    at && formatMoment(at, Date.now()),
  ]
  const heading = (
    <>
      <strong>{t('lost.compaction', { number })}</strong>
      <span className="muted truncate grow">{about.filter(Boolean).join(' · ')}</span>
      <Outcome compaction={compaction} />
    </>
  )
  return (
    <Fold className="card" summary={heading} defaultOpen={defaultOpen}>
      <Warnings compaction={compaction} report={report} />
      {compaction.trimmed && <Callout tone="neutral">{t('lost.trimmed')}</Callout>}
      <div className="columns" data-trimmed={compaction.trimmed}>
        <Column title={t('lost.before')}>
          <KnownBefore compaction={compaction} />
        </Column>
        {!compaction.trimmed && (
          <>
            <Column title={t('lost.inSummary')} aside={<SourceLink source={compaction.source} />}>
              {summary ? (
                <LongText text={summary} as={Prose} />
              ) : (
                <p className="muted">{t(checked ? `lost.noSummary.${kind}` : 'lost.unreadableSummary')}</p>
              )}
            </Column>
            <Column title={t('lost.after')}>
              <StepsAfter compaction={compaction} />
            </Column>
          </>
        )}
      </div>
    </Fold>
  )
}
