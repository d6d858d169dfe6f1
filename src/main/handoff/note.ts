import { HEADINGS, type Heading, type LineEdit, type Note } from '../../shared/note'
import type { Language } from '../../shared/settings'
import { isShort } from '../analysis/live-task'
import { CLOSING_MARKER, openingMarker, TITLE } from '../analysis/own-text'
import { ownLines } from '../analysis/wording/sentences'
import { fitLines } from './budget'
import { applyEdits } from './edits'
import { createFormatter, type Formatter } from './formatter'
import type { NoteInput } from './input'
import { formatTime, type Line } from './line'
import { lineRenderer, paragraphs, sessionName } from './render'
import { changeLines } from './sections/changes'
import { constraintLines } from './sections/constraints'
import { earlierSessionLines } from './sections/earlier-sessions'
import { earlierFindingLines, findingLines } from './sections/findings'
import { earlierMessageLines, goalLines } from './sections/goal'
import { bare, headline } from './sections/headline'
import { nextStepLines } from './sections/next-step'
import { verificationLines } from './sections/verification'
import { titleFrom } from './title'

export interface NoteOptions {
  language: Language
  /** In characters. */
  budget?: number
  edits?: LineEdit[]
  outdated?: boolean
  now: number
}

export const DEFAULT_BUDGET = 10_000
const LONGEST_TITLE = 72
const LONGEST_PATH = 1000
/** About four characters a token, and one for each character of Chinese or the like. */
function estimateTokens(text: string): number {
  const narrow = text.replace(/[\u2e80-\uffff]/g, '').length
  return Math.ceil(narrow / 4) + text.length - narrow
}

function draftLines(report: NoteInput, edits: LineEdit[], budget: number, formatter: Formatter): Line[] {
  const carried = earlierSessionLines(report, budget, formatter)
  const carriedUnder = (...headings: Heading[]): Line[] =>
    carried.filter((each) => !each.earlier && headings.includes(each.heading))
  const lines = [
    ...carriedUnder('goal', 'constraints'),
    ...goalLines(report, formatter),
    ...constraintLines(report, formatter),
    ...changeLines(report, edits, formatter),
    ...findingLines(report, formatter),
    ...verificationLines(report, formatter),
    ...nextStepLines(report, formatter),
    ...carriedUnder('changes', 'findings', 'verification', 'next-step'),
  ]
  const history = [
    ...carried.filter(({ earlier }) => earlier),
    ...earlierMessageLines(report.liveTask, budget, formatter),
    ...earlierFindingLines(report, formatter),
  ]
  // What the note presents as true now is not repeated as history.
  const ids = new Set(lines.map(({ id }) => id))
  const all = [...lines, ...history.filter(({ id }) => !ids.has(id))]
  return [...new Map(all.map((each) => [each.id, each])).values()]
}

/** Names the live task, as the person's edits have left it: a session's own title is that of its first request. */
function titleOf(report: NoteInput, lines: Line[], formatter: Formatter): string {
  const asked = lines.filter(
    ({ heading, earlier, omitted, quote }) =>
      heading === 'goal' && !earlier && !omitted && quote && quote.by !== 'agent',
  )
  const text = (asked.findLast((each) => !isShort(each)) ?? asked[0])?.text
  const title = text ? titleFrom(ownLines(text)[0] ?? text) : report.title
  return bare(
    title.replace(TITLE, (heading) => heading.slice(1)),
    formatter,
    LONGEST_TITLE,
  )
}

function opening(report: NoteInput, title: string, { now, outdated }: NoteOptions, formatter: Formatter): string {
  const { say } = formatter
  const origin = [
    report.workspace && say.note.workspace(formatter.code(report.workspace, LONGEST_PATH)),
    say.note[report.archived ? 'archived' : 'log'](formatter.code(report.logFile, LONGEST_PATH)),
    ...(report.carriedOver ?? []).map(({ id, agentName, logFile }) =>
      say.note.carriesOn(
        sessionName(id),
        bare(agentName, formatter, LONGEST_TITLE),
        formatter.code(logFile, LONGEST_PATH),
      ),
    ),
    !report.repository.problem && say.note.checkedAt(formatTime(now)),
  ]
  return paragraphs(
    `# ${say.title(title)}\n${openingMarker('handoff', report.id)}`,
    headline(report, formatter),
    say.sentences(origin.filter((part) => typeof part === 'string')),
    outdated && say.note.outdated,
  )
}

function renderItems(lines: Line[], render: (line: Line) => string, { say }: Formatter): string[] {
  const cut = lines.filter(({ omitted }) => omitted === 'cut').length
  return [...lines.filter(({ omitted }) => !omitted).map(render), ...(cut > 0 ? [`- ${say.note.cut(cut)}`] : [])]
}

function renderSection(heading: Heading, all: Line[], render: (line: Line) => string, formatter: Formatter): string {
  const { say } = formatter
  const lines = all.filter((each) => each.heading === heading)
  const [now = [], earlier = []] = [false, true].map((isEarlier) =>
    renderItems(
      lines.filter((each) => (each.earlier ?? false) === isEarlier),
      render,
      formatter,
    ),
  )
  if (now.length === 0 && (heading === 'constraints' || heading === 'findings')) now.push(say[heading].none)
  return paragraphs(
    [`## ${say.headings[heading]}`, ...now].join('\n'),
    earlier.length > 0 && [`### ${say[heading === 'goal' ? 'goal' : 'findings'].earlier}`, ...earlier].join('\n'),
  )
}

export function buildNote(report: NoteInput, options: NoteOptions): Note {
  const { language, budget = DEFAULT_BUDGET, edits = [], outdated = false, now } = options
  const formatter = createFormatter(language)
  const { say } = formatter
  const drafted = applyEdits(draftLines(report, edits, budget, formatter), edits, formatter)
  const top = opening(report, titleOf(report, drafted, formatter), options, formatter)
  const renderLine = lineRenderer(formatter, report.logFile)
  const body = (lines: Line[]): string[] =>
    HEADINGS.map((heading) => renderSection(heading, lines, renderLine, formatter))
  const closing = (lines: Line[]): string =>
    say.sentences([
      ...(lines.some(({ earlier }) => earlier) ? [say.note.history] : []),
      say.note.closing,
      say.note.lookFurther,
      say.note.data,
    ])
  const render = (lines: Line[], remark?: string): string =>
    `${paragraphs(top, ...body(lines), remark, closing(lines))}\n${CLOSING_MARKER}\n`

  const lines = fitLines(drafted, (some) => budget - render(some).length)
  const fitted = render(lines)
  const markdown = fitted.length <= budget ? fitted : render(lines, say.note.overBudget(budget))
  return {
    taskId: report.id,
    language,
    headline: headline(report, formatter),
    sections: HEADINGS.map((heading) => ({
      heading,
      title: say.headings[heading],
      lines: lines
        .filter((each) => each.heading === heading)
        .map(({ heading: _heading, rank: _rank, sizes: _sizes, ...noteLine }) => noteLine),
    })),
    markdown,
    tokens: estimateTokens(markdown),
    masked: formatter.masked(),
    checkedAt: new Date(now).toISOString(),
    outdated,
  }
}
