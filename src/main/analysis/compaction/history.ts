// The compactions before the latest, and those that failed.
import type { Compaction, Fact, FailedCompaction, LostFact } from '../../../shared/facts'
import type { StepOf } from '../step'
import { clip } from '../text'
import { timeOf } from './latest'

export interface History {
  earlier: Compaction[]
  failed: FailedCompaction[]
}

export const NO_HISTORY: History = { earlier: [], failed: [] }

/** The last ten keep everything, the last fifty their five gravest losses, and older ones only their place and size. */
const DETAILED = 10
const WITH_LOSSES = 50
const LOSSES_WHEN_TRIMMED = 5
const MOST_FAILED = 20
const LONGEST_REASON = 500

function trim(compaction: Compaction, losses: number): Compaction {
  const [lost, atRisk] = [compaction.lost.slice(0, losses), compaction.atRisk.slice(0, losses)]
  return { ...compaction, lost, atRisk, kept: [], summary: null, stepsAfter: [], trimmed: true }
}

/** Brings open losses up to date with the facts that stand now. A state that is no longer `open` is final. */
function withStates(compaction: Compaction, facts: Map<string, Pick<Fact, 'source'>>): Compaction {
  const update = (loss: LostFact): LostFact => {
    const now = facts.get(loss.id)
    if (loss.state !== 'open' || now?.source.record === loss.source.record) return loss
    return { ...loss, state: now ? 'rediscovered' : 'resolved' }
  }
  return { ...compaction, lost: compaction.lost.map(update), atRisk: compaction.atRisk.map(update) }
}

export function compactionsOf(
  { earlier }: History,
  latest: Compaction | undefined,
  facts: Pick<Fact, 'id' | 'source'>[],
): Compaction[] {
  if (!latest) return earlier
  const byId = new Map(facts.map((fact) => [fact.id, fact]))
  return [...earlier, latest].map((each, at) => (at <= earlier.length - WITH_LOSSES ? each : withStates(each, byId)))
}

/** Files the latest compaction away, with the fate of its losses, before another changes what the model holds. */
export function archive(
  history: History,
  latest: Compaction | undefined,
  facts: Pick<Fact, 'id' | 'source'>[],
): History {
  const earlier = compactionsOf(history, latest, facts).map((compaction, at, { length }) => {
    if (at === length - WITH_LOSSES) return trim(compaction, 0)
    return at === length - DETAILED ? trim(compaction, LOSSES_WHEN_TRIMMED) : compaction
  })
  return { earlier, failed: history.failed }
}

export function withFailure(
  { earlier, failed }: History,
  { reason, at, source }: StepOf<'compaction-failed'>,
): History {
  const failure = { reason: reason ? clip(reason, LONGEST_REASON) : null, at: timeOf(at), source }
  return { earlier, failed: [...failed.slice(1 - MOST_FAILED), failure] }
}
