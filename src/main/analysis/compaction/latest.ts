// The latest compaction, and what the model did just after it.
import type { Compaction, CompactionWarning } from '../../../shared/facts'
import { describeAction } from '../interruption'
import { LONGEST_SUMMARY } from '../live-task/conversation'
import type { Step, StepOf } from '../step'
import { clip } from '../text'
import type { Verdicts } from './compare'
import { editedPaths, type Reads, rereadsIn } from './rereads'

export interface Latest {
  compaction: Compaction
  /** Tool calls since, counted up to the end of the aftermath. */
  calls: number
  /** The model has not spoken since, so notices are context that the agent attached again. */
  settling: boolean
}

type StepAfter = Compaction['stepsAfter'][number]

const STEPS_SHOWN = 8
const LONGEST_STEP = 300
/** Later than this many calls, reading a file again is ordinary work. */
const AFTERMATH = 30

const isFresh = ({ calls }: Latest): boolean => calls <= AFTERMATH

export const timeOf = (at: number | null): string | null => (at === null ? null : new Date(at).toJSON())

export function begin(
  step: StepOf<'compaction'>,
  verdicts: Verdicts,
  early: CompactionWarning[],
  tokens: number | null,
): Latest {
  const warnings = [...early]
  if (step.encrypted) warnings.push({ type: 'encrypted' })
  if (step.emptyResults) warnings.push({ type: 'empty-tool-results', results: step.emptyResults })
  const compaction: Compaction = {
    kind: step.method,
    checked: !step.encrypted,
    ...verdicts,
    reread: [],
    summary: step.summary === null ? null : clip(step.summary, LONGEST_SUMMARY),
    stepsAfter: [],
    trigger: step.trigger ?? null,
    strategy: step.strategy ?? null,
    tokensBefore: step.tokensBefore ?? tokens,
    tokensAfter: step.tokensAfter ?? null,
    warnings,
    at: timeOf(step.at),
    source: step.source,
  }
  return { compaction, calls: 0, settling: true }
}

const names = ({ text }: StepAfter, paths: string[]): boolean => paths.some((path) => text.includes(path))

/** Reading a file in order to edit it is fair. */
function withoutEdited(compaction: Compaction, edited: string[]): Compaction {
  if (!edited.some((path) => compaction.reread.includes(path))) return compaction
  const reread = compaction.reread.filter((path) => !edited.includes(path))
  const stepsAfter = compaction.stepsAfter.map((each) => ({ ...each, reread: each.reread && names(each, reread) }))
  return { ...compaction, reread, stepsAfter }
}

function withStep(compaction: Compaction, { action, tool, source }: StepOf<'call'>): Compaction {
  if (compaction.stepsAfter.length >= STEPS_SHOWN) return compaction
  const subject = describeAction(action, tool)
  const text = clip(action.type === 'read' || action.type === 'edit' ? `${tool} ${subject}` : subject, LONGEST_STEP)
  // A reader repeats a call when it learns more about it.
  if (
    compaction.stepsAfter.some(
      (each) => each.source.record === source.record && each.source.row === source.row && each.text === text,
    )
  )
    return compaction
  return { ...compaction, stepsAfter: [...compaction.stepsAfter, { text, reread: false, source }] }
}

function withRereads(compaction: Compaction, paths: string[], { callSource }: StepOf<'result'>): Compaction {
  const isThisCall = (each: StepAfter): boolean => each.source.record === callSource.record && names(each, paths)
  return {
    ...compaction,
    reread: [...new Set([...compaction.reread, ...paths])],
    stepsAfter: compaction.stepsAfter.map((each) => (isThisCall(each) ? { ...each, reread: true } : each)),
  }
}

export function foldLatest(latest: Latest, step: Step, reads: Reads): Latest {
  const { compaction, calls, settling } = latest
  if (step.kind === 'reply') return settling ? { compaction, calls, settling: false } : latest
  if (step.kind === 'call') {
    const fair = withoutEdited(compaction, editedPaths(step))
    if (isFresh(latest)) return { compaction: withStep(fair, step), calls: calls + 1, settling: false }
    return fair === compaction ? latest : { compaction: fair, calls, settling }
  }
  if (step.kind !== 'result' || !isFresh(latest)) return latest
  const paths = rereadsIn(step, reads)
  return paths.length > 0 ? { compaction: withRereads(compaction, paths, step), calls, settling } : latest
}
