import type { TaskReport } from '../../../shared/task'
import type { Job, Report } from '../../analysis/live-task/conversation'
import type { NoteInput } from '../input'
import { demoteAfter, inOrder, type Line, line, quoteLine, RANK, type Size, WHOLE } from '../line'
import type { Pen } from '../pen'
import { factLine, factsOf } from './facts'
import { answering, replyLine } from './goal'
import { intentOf } from './next-step'

const IMPORTANT_ERRORS = 6
const IMPORTANT_JOBS = 6
const IMPORTANT_REPORTS = 3
const RECENT_ENDINGS = 2
const LONGEST_NAME = 120

const SIZES = {
  reply: [
    [RANK.live, 700],
    [RANK.wholeLive, 2200],
    [RANK.detail, WHOLE],
  ],
  report: [
    [RANK.important, 500],
    [RANK.wholeLive, 1000],
    [RANK.background, 2000],
    [RANK.rest, WHOLE],
  ],
  recentEnding: [
    [RANK.useful, 1000],
    [RANK.background, 2000],
    [RANK.rest, WHOLE],
  ],
  earlier: [
    [RANK.detail, 600],
    [RANK.rest, WHOLE],
  ],
  summary: [
    [RANK.useful, 2000],
    [RANK.background, 4500],
    [RANK.rest, WHOLE],
  ],
} satisfies Record<string, Size[]>

export function errorLines(report: TaskReport, pen: Pen): Line[] {
  const errors = factsOf(report, 'error').sort((one, other) => Number(other.confirmed) - Number(one.confirmed))
  return demoteAfter(
    errors.map((fact) => factLine(fact, pen)),
    IMPORTANT_ERRORS,
    RANK.rest,
  )
}

export function jobLines(jobs: Job[], pen: Pen): Line[] {
  const lines = jobs.toReversed().map(({ id, type, text, source }) => {
    const what = pen.say.findings.job[type](pen.code(text, LONGEST_NAME))
    return line('findings', `job ${id}`, what, { source, rank: RANK.live })
  })
  return demoteAfter(lines, IMPORTANT_JOBS, RANK.detail)
}

function reportLine({ from, text, source }: Report, sizes: Size[], pen: Pen): Line {
  const label = pen.say.findings.report(pen.code(from, LONGEST_NAME))
  return quoteLine('findings', `report ${text}`, { by: 'agent', label, text: pen.lines(text), sizes }, { source })
}

/** Results first, then the agents' words in the order in which they came. */
export function findingLines(report: NoteInput, pen: Pen): Line[] {
  const { findings } = pen.say
  const { request, lastReplies, reports, jobs } = report.liveTask
  // Those that stand whole under another heading.
  const elsewhere = [intentOf(report)?.text, ...answering(request).map(({ proposal }) => proposal?.text)]
  const replies = lastReplies
    .filter(({ text }) => !elsewhere.includes(text))
    .map((each) => replyLine('findings', each, each.partial ? findings.partialReply : findings.reply, SIZES.reply, pen))
  const reported = reports.map((each, at) =>
    reportLine(each, at >= reports.length - IMPORTANT_REPORTS ? SIZES.report : SIZES.earlier, pen),
  )
  const claims = inOrder([...reported, ...replies]).map((each): Line => ({ ...each, tags: ['hypothesis'] }))
  return [...errorLines(report, pen), ...jobLines(jobs, pen), ...claims]
}

export function earlierFindingLines({ liveTask }: NoteInput, pen: Pen): Line[] {
  const { findings } = pen.say
  const { earlierReports, summary, lastReplies } = liveTask
  // What was said in passing is of use only on the way to the last replies.
  const earlierReplies = liveTask.earlierReplies.filter(
    ({ endsTurn, round }) => endsTurn || round === lastReplies.at(-1)?.round,
  )
  const recent = earlierReplies.filter(({ endsTurn }) => endsTurn).slice(-RECENT_ENDINGS)
  const lines = [
    ...earlierReports.map((each) => reportLine(each, SIZES.earlier, pen)),
    ...earlierReplies.map((each) =>
      replyLine('findings', each, '', recent.includes(each) ? SIZES.recentEnding : SIZES.earlier, pen),
    ),
  ]
  if (summary) {
    const quote = { by: 'agent', label: findings.summary, text: pen.lines(summary.text), sizes: SIZES.summary } as const
    lines.push(quoteLine('findings', `summary ${summary.text}`, quote, { source: summary.source }))
  }
  return inOrder(lines).map((each) => ({ ...each, earlier: true }))
}
