import { Check, CircleDashed, CircleQuestionMark, Clock, FilePen, FileX, GitCommitHorizontal, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Outcome, Verdict } from '../../shared/work'
import { words } from '../language'
import { Badge, type Mark } from './badge'

const VERDICTS: Record<Verdict, Mark> = {
  present: { tone: 'good', icon: Check },
  committed: { tone: 'good', icon: GitCommitHorizontal },
  altered: { tone: 'warn', icon: FilePen },
  missing: { tone: 'bad', icon: FileX },
  unclaimed: { tone: 'neutral', icon: CircleDashed },
  unverified: { tone: 'warn', icon: CircleQuestionMark },
}

export const OUTCOMES: Record<Outcome, Mark> = {
  passed: { tone: 'good', icon: Check },
  failed: { tone: 'bad', icon: X },
  unknown: { tone: 'warn', icon: CircleQuestionMark },
}

export const STALE: Mark = { tone: 'warn', icon: Clock }

export function VerdictBadge({ verdict }: { verdict: Verdict }): ReactNode {
  return (
    <Badge {...VERDICTS[verdict]} title={words.verdictHelp[verdict]}>
      {words.verdict[verdict]}
    </Badge>
  )
}

export function OutcomeBadge({ outcome }: { outcome: Outcome }): ReactNode {
  return <Badge {...OUTCOMES[outcome]}>{words.outcome[outcome]}</Badge>
}
