import { HEADINGS, type LineEdit } from '../../shared/note'
import type { Language } from '../../shared/settings'
import type { TaskReport } from '../../shared/task'
import { CLOSING_MARKER, openingMarker } from '../analysis/own-text'
import type { OwnText } from '../analysis/step'
import { fitLines } from './budget'
import { createFormatter, type Formatter } from './formatter'
import { handedBackLines, pinnedLines } from './hand-back'
import type { NoteInput } from './input'
import { type Line, RANK, type Size } from './line'
import { DEFAULT_BUDGET } from './note'
import { lineRenderer, paragraphs } from './render'
import { fileLines, repositoryLines } from './sections/changes'
import { callsInFlight, headline } from './sections/headline'
import { nextStepLines } from './sections/next-step'
import { resultLines } from './sections/verification'

type Group = [title: string, lines: Line[]]

export interface PromptOptions {
  language: Language
  /** The person's edits to the task's note. */
  edits?: LineEdit[]
  budget?: number
  /** How the budget is counted, if not in characters. */
  sizeOf?(text: string): number
}

/** Lines that a note never cuts go last from a prompt, whose limit is hard. */
const LAST_TO_GO = RANK.live / 2

function marked(type: OwnText['type'], taskId: string, body: string): string {
  return `${openingMarker(type, taskId)}\n${body}\n${CLOSING_MARKER}`
}

/** Empty if not even one line fits. */
function renderWithin(
  groups: Group[],
  options: PromptOptions,
  formatter: Formatter,
  wrap: (body: string) => string,
): string {
  const { budget = DEFAULT_BUDGET, sizeOf = ({ length }) => length } = options
  const lines = groups.flatMap(([title, members]) =>
    members.map((each) => ({
      ...each,
      id: title,
      rank: each.pinned ? LAST_TO_GO / 2 : each.rank || LAST_TO_GO,
      sizes: each.sizes?.map(([rank, length]): Size => [rank || LAST_TO_GO, length]),
    })),
  )
  const renderLine = lineRenderer(formatter)
  const render = (current: Line[]): string => {
    const shown = current.filter(({ omitted }) => !omitted)
    const blocks = groups.map(([title]) => {
      const items = shown.filter(({ id }) => id === title).map(renderLine)
      return items.length > 0 && [title, ...items].join('\n')
    })
    const cut = current.length - shown.length
    return wrap(paragraphs(...blocks, cut > 0 && formatter.say.prompts.leftOut(cut), formatter.say.note.data))
  }
  const fitted = fitLines(lines, (some) => budget - sizeOf(render(some)))
  return fitted.some(({ omitted }) => !omitted) ? render(fitted) : ''
}

function howItEnded(report: TaskReport, formatter: Formatter): string {
  const caution = callsInFlight(report).length > 0 ? [formatter.say.prompts.checkFirst] : []
  return formatter.say.sentences([headline(report, formatter), ...caution])
}

export function resumePrompt(report: NoteInput, options: PromptOptions & { includeProgress: boolean }): string {
  const formatter = createFormatter(options.language)
  const { prompts, headings } = formatter.say
  const { edits = [], includeProgress } = options
  const files = fileLines(report, formatter).filter(
    ({ verdict }) => includeProgress || verdict === 'missing' || verdict === 'altered',
  )
  const checks = includeProgress ? resultLines(report, formatter) : []
  const back = handedBackLines(report, edits, DEFAULT_BUDGET, formatter).filter(
    ({ id }) => !checks.some((each) => each.id === id),
  )
  const groups: Group[] = [
    [`## ${prompts.pinned}`, report.compactions.length > 0 ? pinnedLines(edits, formatter) : []],
    [`## ${prompts.handedBack}`, back.filter(({ earlier }) => !earlier)],
    [`### ${prompts.earlier}`, back.filter(({ earlier }) => earlier)],
    [`## ${prompts.git}`, [...repositoryLines(report.repository, formatter), ...files]],
    [`## ${headings.verification}`, checks],
    [`## ${headings['next-step']}`, includeProgress ? nextStepLines(report, formatter) : []],
  ]
  const opening = paragraphs(prompts.resume, howItEnded(report, formatter))
  return renderWithin(groups, options, formatter, (body) => marked('resume', report.id, paragraphs(opening, body)))
}

/** Uses nothing that git says, so that a hook need not ask it. Empty when there is nothing to hand back. */
export function reminderPrompt(report: NoteInput, options: PromptOptions): string {
  const formatter = createFormatter(options.language)
  const { prompts, headings } = formatter.say
  const { edits = [], budget = DEFAULT_BUDGET } = options
  const back = handedBackLines(report, edits, budget, formatter)
  const groups: Group[] = [
    [`## ${prompts.pinned}`, pinnedLines(edits, formatter)],
    ...HEADINGS.map(
      (heading): Group => [`## ${headings[heading]}`, back.filter((each) => each.heading === heading && !each.earlier)],
    ),
    [`### ${prompts.earlier}`, back.filter(({ earlier }) => earlier)],
  ]
  return renderWithin(groups, options, formatter, (body) =>
    marked('reminder', report.id, paragraphs(prompts.reminder, body, formatter.say.note.lookFurther)),
  )
}

/** For a hook on a resumed session. Empty unless a call was left without a result. */
export function inFlightPrompt(report: TaskReport, language: Language): string {
  if (callsInFlight(report).length === 0) return ''
  const formatter = createFormatter(language)
  // The session that runs the hook is alive again, which says nothing of the turn that was cut off.
  const status = report.status === 'running' ? 'interrupted' : report.status
  return marked(
    'resume',
    report.id,
    paragraphs(formatter.say.prompts.inFlight, howItEnded({ ...report, status, silent: false }, formatter)),
  )
}

export function writeNotePrompt(language: Language): string {
  return marked('write-note', '', createFormatter(language).say.prompts.writeNote)
}
