import type { TaskReport } from '../../../shared/task'
import type { Job, Report } from '../../analysis/live-task/conversation'
import type { Formatter } from '../formatter'
import type { NoteInput } from '../input'
import { demoteAfter, inOrder, type Line, line, quoteLine, RANK, type Size, WHOLE } from '../line'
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

export function errorLines(report: TaskReport, formatter: Formatter): Line[] {
  const errors = factsOf(report, 'error').sort((one, other) => Number(other.confirmed) - Number(one.confirmed))
  return demoteAfter(
    errors.map((fact) => factLine(fact, formatter)),
    IMPORTANT_ERRORS,
    RANK.rest,
  )
}

export function jobLines(jobs: Job[], formatter: Formatter): Line[] {
  const lines = jobs.toReversed().map(({ id, type, text, source }) => {
    const what = formatter.say.findings.job[type](formatter.code(text, LONGEST_NAME))
    return line('findings', `job ${id}`, what, { source, rank: RANK.live })
  })
  return demoteAfter(lines, IMPORTANT_JOBS, RANK.detail)
}

function reportLine({ from, text, source }: Report, sizes: Size[], formatter: Formatter): Line {
  const label = formatter.say.findings.report(formatter.code(from, LONGEST_NAME))
  return quoteLine('findings', `report ${text}`, { by: 'agent', label, text: formatter.lines(text), sizes }, { source })
}

/** Results first, then the agents' words in the order in which they came. */
export function findingLines(report: NoteInput, formatter: Formatter): Line[] {
  const { findings } = formatter.say
  const { request, lastReplies, reports, jobs } = report.liveTask
  // Those that stand whole under another heading.
  const elsewhere = [intentOf(report)?.text, ...answering(request).map(({ proposal }) => proposal?.text)]
  const replies = lastReplies
    .filter(({ text }) => !elsewhere.includes(text))
    .map((each) =>
      replyLine('findings', each, each.partial ? findings.partialReply : findings.reply, SIZES.reply, formatter),
    )
  const reported = reports.map((each, at) =>
    reportLine(each, at >= reports.length - IMPORTANT_REPORTS ? SIZES.report : SIZES.earlier, formatter),
  )
  const claims = inOrder([...reported, ...replies]).map((each): Line => ({ ...each, tags: ['hypothesis'] }))
  return [...errorLines(report, formatter), ...jobLines(jobs, formatter), ...claims]
}

export function earlierFindingLines({ liveTask }: NoteInput, formatter: Formatter): Line[] {
  const { findings } = formatter.say
  const { earlierReports, summary, lastReplies } = liveTask
  // What was said in passing is of use only on the way to the last replies.
  const earlierReplies = liveTask.earlierReplies.filter(
    ({ endsTurn, round }) => endsTurn || round === lastReplies.at(-1)?.round,
  )
  const recent = earlierReplies.filter(({ endsTurn }) => endsTurn).slice(-RECENT_ENDINGS)
  const lines = [
    ...earlierReports.map((each) => reportLine(each, SIZES.earlier, formatter)),
    ...earlierReplies.map((each) =>
      replyLine('findings', each, '', recent.includes(each) ? SIZES.recentEnding : SIZES.earlier, formatter),
    ),
  ]
  if (summary) {
    const quote = {
      by: 'agent',
      label: findings.summary,
      text: formatter.lines(summary.text),
      sizes: SIZES.summary,
    } as const
    lines.push(quoteLine('findings', `summary ${summary.text}`, quote, { source: summary.source }))
  }
  return inOrder(lines).map((each) => ({ ...each, earlier: true }))
}
