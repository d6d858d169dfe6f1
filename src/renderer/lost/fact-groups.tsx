import { Check, Eraser, RotateCcw, Search } from 'lucide-react'
import type { ReactNode } from 'react'
import { type Compaction, isAlarm, type LostFact } from '../../shared/facts'
import { words } from '../language'
import { Badge, type Mark } from '../ui/badge'
import { Fold } from '../ui/fold'
import { SourceLink } from '../ui/source-link'
import { InlineCode, LongText } from '../ui/text'

type KnownFact = Compaction['kept'][number] & Partial<LostFact>

const SETTLED: Record<Exclude<LostFact['state'], 'open'>, Mark> = {
  restored: { tone: 'good', icon: RotateCcw },
  rediscovered: { tone: 'neutral', icon: Search },
  resolved: { tone: 'neutral', icon: Check },
}

const isOpen = ({ state }: LostFact): boolean => state === 'open'

function FactView({ fact }: { fact: KnownFact }): ReactNode {
  const { state = 'open' } = fact
  return (
    <li className="fact">
      <div className="fact-head">
        <span className="muted small truncate">{words.factKind[fact.kind]}</span>
        {state !== 'open' && <Badge {...SETTLED[state]}>{words.factState[state]}</Badge>}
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

function Facts({ facts }: { facts: KnownFact[] }): ReactNode {
  return (
    <ul>
      {facts.map((fact) => (
        <FactView key={fact.id} fact={fact} />
      ))}
    </ul>
  )
}

/** What was known before a compaction. Alarms stand apart; without one, the first of the other groups is unfolded. */
export function FactGroups({ compaction: { lost, atRisk, kept } }: { compaction: Compaction }): ReactNode {
  const alarms = lost.filter(isAlarm)
  const groups = [
    { label: words.lost.listed, facts: lost.filter((fact) => isOpen(fact) && !isAlarm(fact)) },
    { label: words.lost.atRisk, facts: atRisk.filter(isOpen) },
    { label: words.lost.settled, facts: [...lost, ...atRisk].filter((fact) => !isOpen(fact)) },
    { label: words.lost.kept, facts: kept },
  ].filter(({ facts }) => facts.length > 0)
  return (
    <>
      {alarms.length + groups.length === 0 && <p className="muted">{words.lost.noFacts}</p>}
      {alarms.length > 0 && (
        <div className="alarms" data-tone="lost">
          <h3 className="row small">
            <Eraser />
            {words.lost.alarms}
          </h3>
          <Facts facts={alarms} />
        </div>
      )}
      {groups.map(({ label, facts }, at) => (
        <Fold key={label(0)} summary={label(facts.length)} defaultOpen={at === 0 && alarms.length === 0}>
          <Facts facts={facts} />
        </Fold>
      ))}
    </>
  )
}
