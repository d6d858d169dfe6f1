import { isShort, type LiveTask, type TaskMessage } from '../../analysis/live-task'
import type { Reply } from '../../analysis/live-task/conversation'
import type { Formatter } from '../formatter'
import type { NoteInput } from '../input'
import { type Line, line, quoteLine, RANK, type Size, WHOLE } from '../line'

const LONGEST_CONTEXT = 200
const RECENT_MESSAGES = 10
/** No line of a note is shorter, so more messages than the budget divided by this cannot fit. */
const SHORTEST_LINE = 20
/** Such as "ok" or "go on", which mean nothing without what they answered. */
const BARE_MESSAGE = 12

export const PLAN_SIZES: Size[] = [
  [RANK.essential, 500],
  [RANK.live, 3500],
  [RANK.wholePlan, WHOLE],
]

const SIZES = {
  latest: [
    [RANK.essential, 500],
    [RANK.live, 1800],
    [RANK.wholeLive, 4000],
    [RANK.background, WHOLE],
  ],
  before: [
    [RANK.live, 500],
    [RANK.wholeLive, 1200],
    [RANK.detail, WHOLE],
  ],
  plan: PLAN_SIZES,
  planWorkedOn: [
    [RANK.important, 1200],
    [RANK.useful, 3000],
    [RANK.background, WHOLE],
  ],
  proposal: [
    [RANK.live, 1200],
    [RANK.wholeLive, 2600],
    [RANK.detail, WHOLE],
  ],
  earlierProposal: [
    [RANK.important, 500],
    [RANK.useful, 2200],
    [RANK.rest, WHOLE],
  ],
  recent: [
    [RANK.recent, 260],
    [RANK.history, 500],
    [RANK.detail, 1500],
    [RANK.rest, WHOLE],
  ],
  old: [
    [RANK.history, 360],
    [RANK.detail, 1000],
    [RANK.rest, WHOLE],
  ],
  oldProposal: [
    [RANK.useful, 600],
    [RANK.detail, 2200],
  ],
  oldPlan: [
    [RANK.history, 600],
    [RANK.detail, 2000],
  ],
  bare: [[RANK.rest, WHOLE]],
} satisfies Record<string, Size[]>

export function messageLine(message: TaskMessage, label: string, sizes: Size[], formatter: Formatter): Line {
  const { kind, digest, source } = message
  // One "continue" is not another.
  const subject = isShort(message) ? `${digest} ${source.record}` : `${digest}`
  const quote = { by: kind === 'plan' ? 'plan' : 'user', label, text: formatter.lines(message.text), sizes } as const
  return quoteLine('goal', subject, quote, { source })
}

export function replyLine(
  heading: Line['heading'],
  reply: Reply,
  label: string,
  sizes: Size[],
  formatter: Formatter,
): Line {
  const quote = { by: 'agent', label, text: formatter.lines(reply.text), sizes } as const
  return quoteLine(heading, `reply ${reply.text}`, quote, { source: reply.source })
}

export function decisionLabel({ kind, context }: TaskMessage, formatter: Formatter): string {
  const { answer, refusal } = formatter.say.constraints
  const subject = context && formatter.code(context, LONGEST_CONTEXT)
  return kind === 'refusal' ? refusal(subject ?? '') : answer(subject)
}

/** The messages that are given with the reply that they answer: the latest, and a bare "yes" just before it. */
export const answering = (request: TaskMessage[]): TaskMessage[] =>
  request.slice(-2).filter((each) => each.proposal && (each === request.at(-1) || isShort(each)))

/** In the order in which it was said, each short message after the reply that it answers. */
export function requestLines({ request, plan }: LiveTask, formatter: Formatter): Line[] {
  const { goal } = formatter.say
  const all = [...request, ...(plan ? [plan] : [])].sort((one, other) => one.source.record - other.source.record)
  return all.flatMap((message) => {
    const { workedOn, answered, proposal } = message
    if (message === plan) {
      const kind = workedOn ? 'planWorkedOn' : 'plan'
      return messageLine(message, goal[kind], SIZES[kind], formatter)
    }
    const isLatest = message === request.at(-1)
    const before = workedOn ? goal.workedOn : answered ? goal.answered : goal.before
    const label = isLatest ? (answered ? goal.latestAnswered : goal.latest) : before
    const said = messageLine(message, label, isLatest || !answered ? SIZES.latest : SIZES.before, formatter)
    if (!proposal || !answering(request).includes(message)) return said
    return [
      replyLine('goal', proposal, goal.proposal, answered ? SIZES.earlierProposal : SIZES.proposal, formatter),
      said,
    ]
  })
}

export function goalLines({ liveTask }: NoteInput, formatter: Formatter): Line[] {
  const lines = requestLines(liveTask, formatter)
  return lines.length > 0 ? lines : [line('goal', 'none', formatter.say.goal.none, { tags: ['to-confirm'] })]
}

function earlierLabel(message: TaskMessage, formatter: Formatter): string {
  const { goal } = formatter.say
  if (message.kind === 'plan') return goal.earlierPlan
  if (message.kind !== 'typed' || (message.context && isShort(message))) return decisionLabel(message, formatter)
  return message.finished ? goal.finished : ''
}

/** A message that is nothing but rules stands under Constraints. */
const isAllRules = ({ text, rules }: TaskMessage): boolean =>
  !/[\p{L}\p{N}]/u.test(rules.reduce((rest, rule) => rest.replace(rule, ''), text))

/** The person's other messages, each once, oldest first. */
export function earlierMessageLines(
  { earlier, forgotten }: Pick<LiveTask, 'earlier' | 'forgotten'>,
  budget: number,
  formatter: Formatter,
): Line[] {
  const distinct = [...new Map(earlier.toReversed().map((each) => [each.digest, each])).values()]
  const all = distinct.filter((each) => !isAllRules(each)).sort((one, other) => other.source.record - one.source.record)
  const newest = all.slice(0, budget / SHORTEST_LINE)
  const older = forgotten + all.length - newest.length
  const lines = newest.map((message, at) => {
    const isBare = message.text.length < BARE_MESSAGE && isShort(message) && !message.context
    const byAge = at < RECENT_MESSAGES ? SIZES.recent : SIZES.old
    const sizes = isBare ? SIZES.bare : message.kind === 'plan' ? SIZES.oldPlan : byAge
    return messageLine(message, earlierLabel(message, formatter), sizes, formatter)
  })
  if (older > 0) lines.push(line('goal', 'older', formatter.say.goal.older(older), {}))
  return lines.reverse().map((each) => ({ ...each, earlier: true }))
}

/** What the latest of the person's earlier short messages said yes or no to. */
export function earlierProposalLines(earlier: TaskMessage[], formatter: Formatter): Line[] {
  return earlier
    .slice(-RECENT_MESSAGES)
    .flatMap(({ proposal }) =>
      proposal ? replyLine('goal', proposal, formatter.say.goal.proposal, SIZES.oldProposal, formatter) : [],
    )
    .map((each) => ({ ...each, earlier: true }))
}
