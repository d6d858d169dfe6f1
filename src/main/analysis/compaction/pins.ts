// Pinned lines are the person's data and not the log's, so they are compared when a task is looked at.
import type { LostFact } from '../../../shared/facts'
import type { LineEdit } from '../../../shared/note'
import { factOf } from '../facts'
import { isMissing, matchFact } from '../wording/match'
import { passagesIn } from '../wording/passages'
import { lossOf } from './compare'
import type { Context } from './context'
import type { Latest } from './latest'

/** The lines that were pinned before the latest compaction, and that nothing since has given back to the model. */
export function lostPins(
  { latest, context }: { latest: Latest | null; context: Context },
  edits: LineEdit[],
): LostFact[] {
  const compaction = latest?.compaction
  if (!compaction?.checked || compaction.kind === 'pruning') return []
  const held = passagesIn(context.texts)
  const time = compaction.at === null ? 0 : Date.parse(compaction.at)
  return edits
    .filter(({ pinned, dropped, pinnedAt = 0 }) => pinned && !dropped && pinnedAt <= time)
    .flatMap(({ text, original }) => {
      const fact = factOf('pinned', text ?? original, compaction.source)
      const match = matchFact(fact, held)
      return isMissing(match) ? lossOf(fact, match, held) : []
    })
}
