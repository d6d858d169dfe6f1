// Folds only what a note is made from: no fingerprint, search text or bookmarks, and no compaction that is overruled.
import type { Source } from '../../../shared/source'
import { overrules } from '../../analysis/compaction/overruled'
import { foldIdentity } from '../../analysis/identity'
import { foldProgress } from '../../analysis/interruption'
import { foldLedger } from '../../analysis/ledger'
import { foldMemory, type Memory } from '../../analysis/memory'
import type { Step } from '../../analysis/step'
import { toSteps } from '../../analysis/steps'
import { foldWork } from '../../analysis/work'
import { isLook } from '../../looks'
import type { Pass } from './analysis'

/** How many batches a compaction may wait for the next, with all the steps since. */
const LONGEST_WAIT = 2

/** More than the latest commands that a note goes through. */
const RECENT_COMMANDS = 16

/** Only those that began after `lastRow`, since a call that has been folded needs its result. */
function withoutOldLooks(steps: Step[], lastRow: number): Step[] {
  const ended = steps.filter((step) => step.kind === 'result' && step.action.type === 'command')
  if (ended.length < RECENT_COMMANDS) return steps
  const recent = Math.min(...ended.slice(-RECENT_COMMANDS).map(({ source }) => source.row ?? 0))
  const isOld = ({ row = 0 }: Source): boolean => row > lastRow && row < recent
  return steps.filter((step) => !('action' in step && isOld(step.source) && isLook(step.action)))
}

export function notePass(): Pass {
  let waiting: Step[] = []
  let waited = 0

  function catchUp(memory: Memory, next?: Step): Memory {
    const steps = waiting
    waiting = []
    waited = 0
    if (next?.kind !== 'compaction' || !overrules(next, memory.ledger, steps)) return steps.reduce(foldMemory, memory)
    return { ...memory, ledger: steps.reduce(foldLedger, memory.ledger) }
  }

  function remember(memory: Memory, step: Step): Memory {
    const before = step.kind === 'compaction' ? catchUp(memory, step) : memory
    if (step.kind !== 'compaction' && waiting.length === 0) return foldMemory(before, step)
    waiting.push(step)
    return before
  }

  return {
    forNote: true,
    batchesAtOnce: 6,
    take(analysis, { events }) {
      const { position, steps } = toSteps(analysis.position, events, analysis.undone)
      const identity = foldIdentity(analysis.identity, steps)
      const acts = steps.filter(({ kind }) => kind !== 'usage')
      const progress = acts.reduce(foldProgress, analysis.progress)
      const work = withoutOldLooks(acts, analysis.position.visibleRows).reduce(foldWork, analysis.work)
      const memory = acts.reduce(remember, ++waited > LONGEST_WAIT ? catchUp(analysis.memory) : analysis.memory)
      return { ...analysis, position, identity, progress, work, memory }
    },
    finish: (analysis) => ({ ...analysis, memory: catchUp(analysis.memory) }),
  }
}
