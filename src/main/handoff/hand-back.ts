// What a model is given back after a compaction. Its place in the log decides that, and not what the summary says.
import type { LineEdit } from '../../shared/note'
import type { LiveTask } from '../analysis/live-task'
import { passagesIn } from '../analysis/wording/passages'
import { applyEdits } from './edits'
import type { Formatter } from './formatter'
import type { NoteInput } from './input'
import { inOrder, type Line, line, quoteLine, RANK, type Size, WHOLE } from './line'
import { constraintLines } from './sections/constraints'
import { factLine, factsOf } from './sections/facts'
import { errorLines, jobLines } from './sections/findings'
import { earlierMessageLines, earlierProposalLines, requestLines } from './sections/goal'

/** A shorter text, such as "yes", can stand in a summary by chance. */
const SHORTEST_COPY = 12

export function pinnedLines(edits: LineEdit[], formatter: Formatter): Line[] {
  return edits
    .filter(({ pinned, dropped }) => pinned && !dropped)
    .map(({ text, original }) => formatter.lines(text ?? original))
    .filter(Boolean)
    .map((text) => {
      const quote = text.includes('\n') ? ({ by: 'user', label: '', shortened: false } as const) : undefined
      return line('findings', text, text, { pinned: true, edited: true, quote })
    })
}

const INSTRUCTION_SIZES: Size[] = [
  [RANK.recent, 1200],
  [RANK.detail, WHOLE],
]

/** Only the session that was given them gets them back: a note may go to an agent that another program runs. */
function instructionLines({ instructions }: LiveTask, formatter: Formatter): Line[] {
  if (!instructions) return []
  const text = formatter.lines(instructions.text)
  const quote = { by: 'agent', label: formatter.say.prompts.instructions, text, sizes: INSTRUCTION_SIZES } as const
  return [quoteLine('goal', 'instructions', quote, { source: instructions.source, earlier: true })]
}

/** The lines of the note that come from records which the model no longer has. Pinned lines are not among them. */
export function handedBackLines(report: NoteInput, edits: LineEdit[], budget: number, formatter: Formatter): Line[] {
  const { liveTask, modelContext } = report
  const dropped = new Set(modelContext.dropped)
  const held = passagesIn(modelContext.texts)
  const isDropped = ({ source }: Line): boolean => source !== null && source !== 'git' && dropped.has(source.record)
  const isCopied = (text: string): boolean => text.length >= SHORTEST_COPY && held.quotes(text)
  const isMissing = (each: Line): boolean =>
    isDropped(each) && !isCopied(each.quote ? each.text : each.text.slice(1, -1))
  const earlier = liveTask.earlier.filter(({ source, text }) => dropped.has(source.record) && !isCopied(text))
  const history = [
    ...[...instructionLines(liveTask, formatter), ...earlierProposalLines(earlier, formatter)].filter(isMissing),
    ...earlierMessageLines({ earlier, forgotten: liveTask.forgotten }, budget, formatter),
  ]
  const request = requestLines(liveTask, formatter).filter(isMissing)
  const isWholeMessage = ({ text }: Line): boolean => request.some((each) => `“${each.text}”` === text)
  const facts = factsOf(report, 'failing-test', 'side-effect').map((fact) => factLine(fact, formatter))
  const lines = [
    ...request,
    ...constraintLines(report, formatter).filter((each) => isMissing(each) && !isWholeMessage(each)),
    ...[...facts, ...errorLines(report, formatter), ...jobLines(liveTask.jobs, formatter)].filter(isDropped),
    ...inOrder(history),
  ]
  return applyEdits([...new Map(lines.map((each) => [each.id, each])).values()], edits, formatter)
    .filter(({ source, pinned, omitted, edited }) => !pinned && !omitted && (source !== null || !edited))
    .map((each) => ({ ...each, tags: each.tags.filter((tag) => tag !== 'lost') }))
}
