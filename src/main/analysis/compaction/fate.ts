// What became of a lost fact.
import type { LostFact } from '../../../shared/facts'
import { entriesOf, type Ledger, matters, reviseLedger } from '../ledger'
import { amend, type Entry, isAbsent } from '../ledger/entry'
import type { Step, StepOf } from '../step'
import type { Latest } from './latest'
import { matchEntry } from './match'
import { type Held, indexText } from './passages'

type Sighting = StepOf<'notice' | 'prompt' | 'reply'>

/** Marks the absent facts that a step shows as seen again. */
function sight(
  ledger: Ledger,
  step: Sighting,
  standing: Entry['standing'],
  shows: (entry: Entry, held: Held) => boolean,
): Ledger {
  let held: Held | undefined
  return reviseLedger(ledger, (entry) => {
    if (!isAbsent(entry)) return entry
    held ??= indexText([step.text])
    return shows(entry, held) ? amend(entry, { standing, seen: step.source, callId: null }) : entry
  })
}

const holds = (entry: Entry, held: Held): boolean => matchEntry(entry, held) === 'found'
const isFailure = ({ kind }: Entry): boolean => kind === 'failing-test' || kind === 'error'
/** An attached source file names its tests and holds its messages, without saying which of them failed. */
const holdsAsFile = (entry: Entry, held: Held): boolean => !isFailure(entry) && holds(entry, held)
const restates = (entry: Entry, held: Held): boolean =>
  entry.weight === 'high' && entry.kind === 'rule' && holds(entry, held)
const namesFailure = (entry: Entry, held: Held): boolean => isFailure(entry) && held.quotes(entry.text)

/** `ledger` already has the step in it, and `before` does not. */
export function foldSightings(ledger: Ledger, step: Step, { settling }: Latest, before: Ledger): Ledger {
  if (step.kind === 'prompt')
    return ledger.words.rules.length > before.words.rules.length ? sight(ledger, step, 'held', restates) : ledger
  if (step.kind === 'reply')
    return ledger.findings.failures.some(isAbsent) ? sight(ledger, step, 'held', namesFailure) : ledger
  if (step.kind !== 'notice' || step.origin === 'rewound') return ledger
  if (settling && !step.own) return sight(ledger, step, 'held', step.origin === 'context' ? holdsAsFile : holds)
  return step.own || step.origin === 'hook' ? sight(ledger, step, 'restored', holds) : ledger
}

/** Brings the states of open losses up to date. A state that is no longer `open` is final. */
export function fateIn(ledger: Ledger): (losses: LostFact[]) => LostFact[] {
  const entries = new Map(entriesOf(ledger).map((entry) => [entry.id, entry]))
  const stateOf = ({ id, state }: LostFact): LostFact['state'] => {
    if (state !== 'open') return state
    const entry = entries.get(id)
    if (entry?.standing === 'restored') return 'restored'
    if (!entry || !matters(entry, ledger)) return 'resolved'
    return isAbsent(entry) ? 'open' : 'rediscovered'
  }
  return (losses) =>
    losses.some((loss) => stateOf(loss) !== loss.state)
      ? losses.map((loss) => (stateOf(loss) === loss.state ? loss : { ...loss, state: stateOf(loss) }))
      : losses
}
