import { Check, CircleQuestionMark, Eraser, RotateCcw, Search } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Compaction, LostFact } from '../../shared/facts'
import { words } from '../language'
import { Badge, type Mark } from '../ui/badge'
import { Fold } from '../ui/fold'
import { SourceLink } from '../ui/source-link'
import { InlineCode, LongText } from '../ui/text'

type FactState = LostFact['state'] | 'at-risk' | 'kept'
type KnownFact = Compaction['kept'][number] & Partial<LostFact>

const STATES: Record<FactState, Mark> = {
  open: { tone: 'lost', icon: Eraser },
  'at-risk': { tone: 'warn', icon: CircleQuestionMark },
  restored: { tone: 'good', icon: RotateCcw },
  rediscovered: { tone: 'neutral', icon: Search },
  resolved: { tone: 'neutral', icon: Check },
  kept: { tone: 'good', icon: Check },
}

const openFirst = (a: LostFact, b: LostFact): number => Number(b.state === 'open') - Number(a.state === 'open')

function FactView({ fact, checked }: { fact: KnownFact; checked: boolean }): ReactNode {
  const state = fact.state === 'open' && !checked ? 'at-risk' : (fact.state ?? 'kept')
  return (
    <li className="fact">
      <div className="fact-head">
        <Badge {...STATES[state]}>{words.factState[state]}</Badge>
        <span className="muted small truncate">{words.factKind[fact.kind]}</span>
        <SourceLink source={fact.source} />
      </div>
      <LongText text={fact.text} as={InlineCode} />
      {fact.context && <p className="muted small clamp">{words.lost.context(fact.context)}</p>}
      {fact.location && <p className="muted mono">{fact.location}</p>}
      {fact.keptPath && (
        <p className="muted small">
          <InlineCode text={words.lost.keptPath(fact.keptPath)} />
        </p>
      )}
    </li>
  )
}

export function KnownBefore({ compaction }: { compaction: Compaction }): ReactNode {
  const { checked, kept } = compaction
  const gone = [...compaction.lost, ...compaction.atRisk].sort(openFirst)
  const atRisk = new Set<KnownFact>(compaction.atRisk)
  const major = gone.filter((fact) => fact.consequence !== 'low')
  const minor = gone.filter((fact) => fact.consequence === 'low')
  const list = (facts: KnownFact[]): ReactNode => (
    <ul>
      {facts.map((fact) => (
        <FactView key={fact.id} fact={fact} checked={!atRisk.has(fact)} />
      ))}
    </ul>
  )
  return (
    <>
      {gone.length + kept.length === 0 && <p className="muted">{words.lost.noFacts}</p>}
      {list(major)}
      {minor.length > 0 && (
        <Fold summary={words.lost.minor(minor.length)} defaultOpen={!checked && major.length === 0}>
          {list(minor)}
        </Fold>
      )}
      {kept.length > 0 && (
        <Fold summary={words.lost.kept(kept.length)} defaultOpen={gone.length === 0}>
          {list(kept)}
        </Fold>
      )}
    </>
  )
}
