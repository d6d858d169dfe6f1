import { CircleCheck, Copy } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Compaction } from '../../shared/facts'
import type { TaskReport } from '../../shared/task'
import { REMINDER_ID } from '../actions/focus'
import { withShortcut } from '../actions/keys'
import { copyPrompt } from '../actions/resume'
import { formatDateTime } from '../format'
import { words } from '../language'
import { Button } from '../ui/button'
import { Callout } from '../ui/callout'
import { ScrollArea } from '../ui/scroll-area'
import { SourceLink } from '../ui/source-link'
import { Empty } from '../ui/states'
import { alarmsOf, CompactionCard } from './compaction-card'
import { ContextChart } from './context-chart'

const OPEN_AT_FIRST = 3

const isAtRisk = (compaction: Compaction): boolean => compaction.atRisk.length > 0

function Footer({ report }: { report: TaskReport }): ReactNode {
  const count = report.lostCount ?? 0
  const unchecked = report.compactions.some((compaction) => !compaction.checked || isAtRisk(compaction))
  return (
    <div className="tab-footer">
      <span className="muted truncate grow">
        {count > 0 ? words.lost.stillLost(count) : unchecked ? words.lost.someUnchecked : words.lost.noneOpen}
      </span>
      <Button
        id={REMINDER_ID}
        icon={Copy}
        title={withShortcut(words.command['copy-reminder'], 'r')}
        onClick={() => copyPrompt(report, 'reminder')}
      >
        {words.lost.copyReminder}
      </Button>
    </div>
  )
}

export function LostTab({ report }: { report: TaskReport }): ReactNode {
  const { compactions, failedCompactions, context } = report
  const newestFirst = [...compactions.entries()].reverse()
  const unfolded = newestFirst
    .filter(([index, compaction]) => alarmsOf(compaction).length > 0 || index === compactions.length - 1)
    .slice(0, OPEN_AT_FIRST)
    .map(([index]) => index)
  return (
    <>
      <ScrollArea label={words.tab.lost}>
        <div className="page stack fill">
          {context.length > 1 && <ContextChart points={context} />}
          {[...failedCompactions.entries()].map(([position, { reason, at, source }]) => (
            <Callout key={position} actions={<SourceLink source={source} />}>
              {words.lost.failed}{' '}
              <span className="muted">{[at && formatDateTime(at), reason].filter(Boolean).join(' · ')}</span>
            </Callout>
          ))}
          {newestFirst.map(([index, compaction]) => (
            <CompactionCard
              key={index}
              number={index + 1}
              compaction={compaction}
              report={report}
              defaultOpen={unfolded.includes(index)}
            />
          ))}
          {compactions.length === 0 && (
            <Empty icon={CircleCheck} tone="good" title={words.lost.never}>
              {words.lost.neverHelp}
            </Empty>
          )}
        </div>
      </ScrollArea>
      {compactions.length > 0 && <Footer report={report} />}
    </>
  )
}
