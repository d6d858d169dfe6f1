// Compares the facts that were open at a compaction with all that the model held just after it.
import type { Compaction, FactKind, LostFact } from '../../../shared/facts'
import { type Ledger, matters, reviseLedger } from '../ledger'
import { amend, type Entry, factOf, isAbsent, RANK } from '../ledger/entry'
import { keyTermsOf } from '../ledger/terms'
import type { StepOf } from '../step'
import { baseName, type Match, matchEntry } from './match'
import { type Held, indexText } from './passages'
import { retains } from './said'
import { leftToLookUp } from './selection'
import { setAside } from './set-aside'

export type Verdicts = Pick<Compaction, 'lost' | 'atRisk' | 'kept'>

/** Among losses of equal consequence, what cannot be found again by looking comes first. */
const KIND_ORDER: FactKind[] = [
  'goal',
  'instruction',
  'rule',
  'rejection',
  'done-when',
  'failing-test',
  'side-effect',
  'check',
  'error',
  'diagnosis',
  'todo',
  'refused-command',
  'caveat',
  'edit',
]
/** In key words. */
const SHORT_RULE = 6
const PATH = /(?<![\w./-])[\w./-]{1,200}\.[a-z]{1,4}\b/

const byConsequence = (a: LostFact, b: LostFact): number =>
  RANK[a.consequence] - RANK[b.consequence] ||
  KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) ||
  b.source.record - a.source.record

/** A sentence that is both a request and a rule is listed once, as the rule, which lasts longer. */
function ranked(losses: LostFact[]): LostFact[] {
  const rules = new Set(losses.flatMap(({ kind, text }) => (kind === 'rule' ? text : [])))
  return losses.filter(({ kind, text }) => kind === 'rule' || !rules.has(text)).sort(byConsequence)
}

function keptPathOf({ kind, location, text }: Entry, held: Held): string | null {
  if (kind !== 'failing-test' && kind !== 'error' && kind !== 'diagnosis') return null
  const path = location?.replace(/(?::\d+)+$/, '') ?? (kind === 'diagnosis' ? PATH.exec(text)?.[0] : null)
  return path && held.quotes(baseName(path)) ? path : null
}

function lossOf(entry: Entry, match: Match, held: Held): LostFact {
  const consequence = match === 'partly' ? 'low' : (entry.weight ?? 'low')
  return Object.assign(factOf(entry), { consequence, state: 'open' as const, keptPath: keptPathOf(entry, held) })
}

export const keptOf = ({
  id,
  kind,
  text,
  source,
}: Pick<Entry, 'id' | 'kind' | 'text' | 'source'>): Verdicts['kept'][number] => ({ id, kind, text, source })

/** Half of a request or an error is what a paraphrase leaves. Half of a short rule may be the wrong half. */
const needsEveryPart = ({ kind, weight, life, text }: Entry): boolean =>
  keyTermsOf(text).length <= SHORT_RULE &&
  (kind === 'rule' || kind === 'rejection' || kind === 'done-when') &&
  (weight === 'high' || life === null)

function staysInPlace(entry: Entry, step: StepOf<'compaction'>): boolean {
  const pruned = entry.callId !== null && step.pruned?.includes(entry.callId)
  return !isAbsent(entry) && !pruned && retains(step, entry.seen)
}

/** `retained` is what was said in the records that stay. */
export function judge(
  before: Ledger,
  step: StepOf<'compaction'>,
  retained: string[],
): { ledger: Ledger; verdicts: Verdicts } {
  const held = indexText([step.summary ?? '', ...step.held, ...retained])
  const verdicts: Verdicts = { lost: [], atRisk: [], kept: [] }
  const passedOver = new Set([...setAside(before.findings, held), ...leftToLookUp(before, held)])
  const ledger = reviseLedger(before, (entry) => {
    if (!matters(entry, before)) return entry
    const inPlace = staysInPlace(entry, step)
    const match = inPlace ? 'found' : matchEntry(entry, held)
    // Most facts that are partly there are worth neither an alarm nor a claim that they were kept.
    if (match === 'found' || (match === 'partly' && !needsEveryPart(entry))) {
      if (match === 'found') verdicts.kept.push(keptOf(entry))
      return inPlace ? entry : amend(entry, { standing: 'held', seen: step.source, callId: null })
    }
    if (passedOver.has(entry)) return amend(entry, { standing: 'held', callId: null })
    const unsure = step.encrypted || match === 'unknown' || (step.method === 'pruning' && entry.standing === 'at-risk')
    verdicts[unsure ? 'atRisk' : 'lost'].push(lossOf(entry, match, held))
    const standing = unsure ? 'at-risk' : 'lost'
    return entry.standing === standing ? entry : amend(entry, { standing })
  })
  return { ledger, verdicts: { lost: ranked(verdicts.lost), atRisk: ranked(verdicts.atRisk), kept: verdicts.kept } }
}
