// Compares the facts that were open at a compaction with all that the model held just after it.
import type { Compaction, FactKind, LostFact } from '../../../shared/facts'
import type { OpenFact } from '../facts'
import { baseName, isMissing, type Match, matchFact } from '../wording/match'
import { type Passages, passagesIn } from '../wording/passages'
import type { Context } from './context'

export type Verdicts = Pick<Compaction, 'lost' | 'atRisk' | 'kept'>
type Consequence = LostFact['consequence']

/**
 * In the order of the list, for a fact that is not `due`. That a sentence is a rule or the request rests on wording, so
 * those raise an alarm only when no key word is left.
 */
const CONSEQUENCES: Record<FactKind, [absent: Consequence, gone: Consequence]> = {
  pinned: ['high', 'high'],
  plan: ['medium', 'high'],
  answer: ['medium', 'medium'],
  rejection: ['medium', 'medium'],
  'refused-command': ['medium', 'medium'],
  'failing-test': ['medium', 'medium'],
  job: ['medium', 'medium'],
  goal: ['medium', 'high'],
  rule: ['medium', 'high'],
  'side-effect': ['medium', 'medium'],
  error: ['medium', 'medium'],
  check: ['low', 'low'],
  instruction: ['low', 'low'],
}
const KINDS = Object.keys(CONSEQUENCES)
const GRAVEST_FIRST: Consequence[] = ['high', 'medium', 'low']
/** Of each kind, the latest are compared. The others are handed back all the same. */
const MOST_OF_A_KIND = 100

export const ranked = (losses: LostFact[]): LostFact[] =>
  losses.toSorted(
    (a, b) =>
      GRAVEST_FIRST.indexOf(a.consequence) - GRAVEST_FIRST.indexOf(b.consequence) ||
      KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
      b.source.record - a.source.record,
  )

export function lossOf(fact: OpenFact, match: Match, held: Passages): LostFact {
  const consequence = !fact.confirmed ? 'low' : fact.due ? 'high' : CONSEQUENCES[fact.kind][match === 'gone' ? 1 : 0]
  const path = fact.location?.replace(/(?::\d+)+$/, '')
  return { ...fact, consequence, state: 'open', keptPath: path && held.quotes(baseName(path)) ? path : null }
}

const isFailure = ({ kind }: { kind: FactKind }): boolean => kind === 'failing-test' || kind === 'error'
const keptOf = ({ id, kind, text, source }: OpenFact): Verdicts['kept'][number] => ({ id, kind, text, source })

/** A model that knows of one failure of a run will run it again, and see the others. */
function besideKeptTests(loss: LostFact, kept: Verdicts['kept']): LostFact {
  const isOfItsRun = ({ kind, source }: Verdicts['kept'][number]): boolean =>
    isFailure({ kind }) && source.record === loss.source.record
  const isCovered = loss.kind === 'failing-test' && loss.consequence === 'high' && kept.some(isOfItsRun)
  return isCovered ? { ...loss, consequence: 'medium' } : loss
}

export function compare(facts: OpenFact[], context: Context, encrypted: boolean): Verdicts {
  const held = passagesIn(context.texts)
  const dropped = new Set(context.dropped)
  const verdicts: Verdicts = { lost: [], atRisk: [], kept: [] }
  for (const fact of KINDS.flatMap((kind) => facts.filter((each) => each.kind === kind).slice(-MOST_OF_A_KIND))) {
    const match = dropped.has(fact.source.record) ? matchFact(fact, held) : 'found'
    // What is partly there is worth neither a place in the list nor a claim that it was kept.
    if (match === 'found') verdicts.kept.push(keptOf(fact))
    else if (encrypted || match === 'unknown') verdicts.atRisk.push(lossOf(fact, match, held))
    else if (isMissing(match)) verdicts.lost.push(lossOf(fact, match, held))
  }
  const lost = verdicts.lost.map((loss) => besideKeptTests(loss, verdicts.kept))
  return { lost: ranked(lost), atRisk: ranked(verdicts.atRisk), kept: verdicts.kept }
}

/**
 * Facts that came back with the context attached after a compaction were never lost. A source file names its tests and
 * holds its messages, but does not say which of them failed.
 */
export function withAttached(compaction: Compaction, text: string, isFile: boolean): Compaction {
  const held = passagesIn([text])
  const { lost, atRisk, kept } = compaction
  const back = [...lost, ...atRisk].filter((loss) => !(isFile && isFailure(loss)) && matchFact(loss, held) === 'found')
  const isGone = (loss: LostFact): boolean => !back.includes(loss)
  return {
    ...compaction,
    lost: lost.filter(isGone),
    atRisk: atRisk.filter(isGone),
    kept: [...kept, ...back.map(keptOf)],
  }
}

export function withRestored(compaction: Compaction, text: string): Compaction {
  const held = passagesIn([text])
  const restore = (loss: LostFact): LostFact =>
    loss.state === 'open' && matchFact(loss, held) === 'found' ? { ...loss, state: 'restored' } : loss
  const [lost, atRisk] = [compaction.lost.map(restore), compaction.atRisk.map(restore)]
  const isSame =
    lost.every((loss, at) => loss === compaction.lost[at]) && atRisk.every((loss, at) => loss === compaction.atRisk[at])
  return isSame ? compaction : { ...compaction, lost, atRisk }
}
