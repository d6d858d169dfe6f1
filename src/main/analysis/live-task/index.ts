// Parts a conversation into the live task and its history, by position and by what was done to the files.
import { isForNow } from '../wording/rules'
import { weightOf } from '../wording/sentences'
import type { Conversation, Job, Message, Passage, Reply, Report } from './conversation'
import { didWork, type Round } from './rounds'

/** A message with its place in the task. */
export interface TaskMessage extends Message {
  /** The agent has ended a turn normally since. */
  answered: boolean
  /** It is answered, and by work on the files. */
  workedOn: boolean
  /** That work has been delivered, or left for something else. */
  finished: boolean
  /** The reply that it answers, if it is too short to stand alone. */
  proposal: Reply | null
}

export interface LiveTask {
  /** The live request, oldest first: the last messages, and the one with which this piece of work began. */
  request: TaskMessage[]
  plan: TaskMessage | null
  /** The files that were edited in the plan's round and since. */
  editedForPlan: string[]
  /** Answers and refusals that bear on the work in hand. */
  decisions: TaskMessage[]
  /** Sentences worded like rules, oldest first. */
  rules: Passage[]
  /** All else that the person said, oldest first. */
  earlier: TaskMessage[]
  forgotten: number
  lastReplies: Reply[]
  earlierReplies: Reply[]
  reports: Report[]
  earlierReports: Report[]
  jobs: Job[]
  /** The number of the round under way. */
  round: number
  summary: Passage | null
  instructions: Passage | null
  /** The agent's last reply, if nothing has been asked of it since. */
  lastWord: Reply | null
}

const LAST_MESSAGES = 3
/** Messages queued into one turn all count, up to this many. */
const LAST_IN_A_TURN = 6
const LAST_REPLIES = 3
const STANDING_REFUSALS = 5
const MOST_ANSWERS = 8
/** By `weightOf`. A shorter message, such as "yes, do it", leans on what came before. */
const SHORT_MESSAGE = 40
/** A message up to this long is taken with the reply before it, if that asked something or only talked. */
const SHORT_ANSWER = 120
/** A follow-up may touch a small part of the work just before it. Work from further back must mostly be in hand. */
const RECENT_ROUNDS = 2
/** How many rounds of talk may lead up to the first edit of a piece of work. */
const LEAD_IN = 3

export const isShort = ({ text }: { text: string }): boolean =>
  text.length < SHORT_MESSAGE && weightOf(text) < SHORT_MESSAGE
const asks = ({ kind }: Message): boolean => kind === 'typed' || kind === 'plan'

/** The work of a round is over once it is delivered, or once the rounds after it have turned to other files. */
function isOver({ delivered, edited }: Round, later: Round[]): boolean {
  if (delivered || edited.length === 0) return delivered
  const active = later.filter((round) => round.edited.length + round.read.length > 0)
  const inHand = active.slice(-RECENT_ROUNDS).flatMap((round) => [...round.edited, ...round.read])
  const shared = edited.filter((path) => inHand.includes(path)).length
  if (active.length > RECENT_ROUNDS) return shared * 2 <= edited.length
  return shared === 0 && (later.length > 1 || later.some(didWork))
}

/** The first round of the work in hand. Short messages reach back past finished work, to what they refer to. */
function firstLiveRound({ rounds: { current, latest }, messages }: Conversation): number {
  const standsAlone = messages.findLast((each) => asks(each) && !isShort(each))?.round ?? 0
  const numberOf = (at: number): number => current - (latest.length - 1 - at)
  const over = latest.findLastIndex((round, at) => numberOf(at) < standsAlone && isOver(round, latest.slice(at + 1)))
  return numberOf(over + 1)
}

/** The message with which the work in hand began. None if that lies further back than the rounds that are kept. */
function openingOf(
  { rounds: { current, latest } }: Conversation,
  live: TaskMessage[],
  from: number,
): TaskMessage | undefined {
  const oldest = current - latest.length + 1
  const firstEdit = latest.findIndex(({ edited }, at) => oldest + at >= from && edited.length > 0)
  if (from === oldest && oldest > 0) return undefined
  const start = firstEdit < 0 ? current : oldest + firstEdit - LEAD_IN
  return live.find((each) => each.round >= start && !isShort(each))
}

function liveRequest(conversation: Conversation, messages: TaskMessage[], from: number): TaskMessage[] {
  const live = messages.filter((each) => each.kind === 'typed' && each.round >= from)
  const inThisTurn = live.filter(({ round }) => round === conversation.rounds.current).length
  const last = live.slice(-Math.min(Math.max(LAST_MESSAGES, inThisTurn), LAST_IN_A_TURN))
  const wanted = [openingOf(conversation, live, from), live.findLast((each) => !isShort(each)), ...last]
  const request = live.filter((each) => wanted.includes(each))
  // A request that was sent again is given once. One "yes" is not another.
  return request.filter((each) => isShort(each) || each === request.findLast(({ digest }) => digest === each.digest))
}

function proposalFor(message: Message, before: Message | undefined, replies: Reply[], worked: string): Reply | null {
  const invited = message.context !== null || worked[message.round - 1] === '-'
  const leans = isShort(message) || (invited && message.text.length <= SHORT_ANSWER)
  if (message.kind !== 'typed' || !leans) return null
  const [from, to] = [before?.source.record ?? 0, message.source.record]
  const reply = replies.findLast(({ source }) => source.record >= from && source.record < to)
  return reply?.endsTurn ? reply : null
}

function distinctRules(messages: TaskMessage[]): Passage[] {
  const rules = messages.flatMap(({ rules, source }) => rules.map((text) => ({ text, source })))
  return [...new Map(rules.map((rule) => [rule.text, rule])).values()]
}

export function liveTaskOf(conversation: Conversation): LiveTask {
  const { replies, reports, jobs, summary, instructions, forgotten, rounds } = conversation
  const from = firstLiveRound(conversation)
  const worked = rounds.worked + (rounds.completed && rounds.latest.slice(-1).some(didWork) ? 'w' : '-')
  const messages = conversation.messages.map(
    (message, at, all): TaskMessage => ({
      kind: message.kind,
      text: message.text,
      digest: message.digest,
      context: message.context,
      source: message.source,
      round: message.round,
      stands: message.stands,
      rules:
        message.round >= from || message.round < 0 ? message.rules : message.rules.filter((rule) => !isForNow(rule)),
      answered: message.round < rounds.current || rounds.completed,
      workedOn: message.kind !== 'refusal' && worked[message.round] === 'w',
      finished: asks(message) && worked[message.round] === 'w' && message.round < from,
      proposal: proposalFor(message, all[at - 1], replies, worked),
    }),
  )
  const request = liveRequest(conversation, messages, from)
  const plan = messages.findLast(({ kind, round }) => kind === 'plan' && round >= from) ?? null
  const since = request.at(-2)?.round ?? from
  const standing = messages.filter(({ stands, text }) => stands && text !== '').slice(-STANDING_REFUSALS)
  const answers = messages.filter(({ kind, round }) => kind === 'answer' && round >= from).slice(-MOST_ANSWERS)
  const decisions = messages.filter((each) => {
    if (each.kind === 'answer') return answers.includes(each)
    if (each.kind !== 'refusal' || each.stands === false) return false
    return standing.includes(each) || each.round >= (each.text === '' ? rounds.current : from)
  })
  const live = new Set([...request, plan, ...decisions])
  const lastReplies = replies.slice(-LAST_REPLIES).filter(({ round }) => round >= since)
  const last = replies.at(-1)
  const isAnswered = !last || (messages.findLast(asks)?.source.record ?? 0) > last.source.record
  return {
    request,
    plan,
    editedForPlan: plan ? rounds.latest.slice(plan.round - rounds.current - 1).flatMap(({ edited }) => edited) : [],
    decisions,
    rules: distinctRules(messages),
    earlier: messages.filter((each) => !live.has(each) && each.text !== ''),
    forgotten,
    lastReplies,
    earlierReplies: replies.filter((each) => !lastReplies.includes(each)),
    reports: reports.filter(({ round }) => round >= since),
    earlierReports: reports.filter(({ round }) => round < since),
    jobs,
    round: rounds.current,
    summary,
    instructions,
    lastWord: isAnswered ? null : last,
  }
}
