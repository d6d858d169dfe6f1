// A note asks only what is lost now. A compaction that keeps nothing in place decides that afresh for every fact.
import type { Ledger } from '../ledger'
import type { Step, StepOf } from '../step'

const keepsNothing = ({ method, retained }: StepOf<'compaction'>): boolean =>
  method !== 'pruning' && retained.length === 0

/** A request is not judged once its turn has ended, and would keep its earlier verdict if that turn were taken up. */
function endsMidTurn(steps: Step[]): boolean {
  const last = steps.findLast(
    ({ kind }) => kind === 'turn-end' || kind === 'reply' || kind === 'call' || kind === 'prompt',
  )
  return last !== undefined && !(last.kind === 'turn-end' && last.ending === 'completed')
}

/** Whether `next` overrules all that was found at the compaction before. `ledger` is as that one met it. */
export function overrules(next: StepOf<'compaction'>, ledger: Ledger, between: Step[]): boolean {
  // Whether a new file is missed depends on whether an earlier summary named it.
  const hasNewFile = ledger.deeds.edits.some(({ life }) => life)
  return keepsNothing(next) && !hasNewFile && endsMidTurn(between)
}
