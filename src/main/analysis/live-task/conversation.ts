// What was said in a session, kept by who said it and when. Nothing here depends on what it says.
import type { Source } from '../../../shared/source'
import { digestOf } from '../../model/hash'
import { describeAction } from '../interruption'
import type { OwnText, Step, StepOf } from '../step'
import { clip, clipStart } from '../text'
import { lifts, permissionsIn, rulesIn } from '../wording/rules'
import { isQuestion } from '../wording/sentences'
import { shortenText } from '../wording/shorten'
import { foldRounds, NO_ROUNDS, type Rounds } from './rounds'

export interface Passage {
  text: string
  source: Source
}

/** Something that the person typed, approved, answered or refused. A refusal's `text` is its reason, or empty. */
export interface Message extends Passage {
  /** Of its words before they were shortened. */
  digest: number
  kind: 'typed' | 'plan' | 'answer' | 'refusal'
  /** The question that it answers, or the call that it refuses. */
  context: string | null
  /** Its sentences that are worded like rules, and that no later message has lifted. */
  rules: string[]
  /** The round that it belongs to, or -1 for history that a note brought in. */
  round: number
  /** A refused command, for as long as it has not been run after all. */
  stands?: boolean
}

export interface Reply extends Passage {
  round: number
  turn: number
  endsTurn: boolean
  partial: boolean
}

export interface Report extends Passage {
  from: string
  round: number
}

export interface Job extends Passage {
  id: string
  type: 'agent' | 'command'
  round: number
}

export interface Conversation {
  messages: Message[]
  /** How many older messages there was no room for. */
  forgotten: number
  replies: Reply[]
  reports: Report[]
  jobs: Job[]
  summary: Passage | null
  /** With which a program that runs the agent opened the session. Its later ones are errands. */
  instructions: Passage | null
  rounds: Rounds
}

export const NO_CONVERSATION: Conversation = {
  messages: [],
  forgotten: 0,
  replies: [],
  reports: [],
  jobs: [],
  summary: null,
  instructions: null,
  rounds: NO_ROUNDS,
}

const MOST_MESSAGES = 2000
const WHOLE_MESSAGES = 12
const LONGEST_MESSAGE = 40_000
const LONGEST_OLD_MESSAGE = 1500
const LONGEST_CONTEXT = 300
const LONGEST_QUESTION = 160
const LATEST_REPLIES = 8
const TURN_ENDINGS = 12
const LONGEST_REPLY = 8000
const MOST_REPORTS = 6
const MOST_JOBS = 30
export const LONGEST_SUMMARY = 30_000

function withoutLifted(messages: Message[], text: string): Message[] {
  const permissions = permissionsIn(text)
  if (permissions.length === 0) return messages
  const stands = (rule: string): boolean => !permissions.some((permission) => lifts(permission, rule))
  return messages.map((each) => (each.rules.every(stands) ? each : { ...each, rules: each.rules.filter(stands) }))
}

type NewMessage = Pick<Message, 'kind' | 'text' | 'source'> & Partial<Message>

function withMessage(state: Conversation, added: NewMessage): Conversation {
  const text = shortenText(added.text.trim(), LONGEST_MESSAGE)
  const isTyped = added.kind === 'typed'
  const rules = added.rules ?? (isTyped ? rulesIn(text).map((rule) => clip(rule, LONGEST_MESSAGE)) : [])
  const context = added.context ? clip(added.context, LONGEST_CONTEXT) : null
  const digest = digestOf(`${text}${context ?? ''}`)
  const earlier = isTyped ? withoutLifted(state.messages, text) : state.messages
  const messages = [...earlier, { round: state.rounds.current, ...added, digest, text, context, rules }]
  const at = messages.length - 1 - WHOLE_MESSAGES
  const old = messages[at]
  if (old && old.kind !== 'plan') messages[at] = { ...old, text: shortenText(old.text, LONGEST_OLD_MESSAGE) }
  if (messages.length <= MOST_MESSAGES) return { ...state, messages }
  const plain = messages.findIndex((each) => each.rules.length === 0)
  return { ...state, messages: messages.toSpliced(Math.max(plain, 0), 1), forgotten: state.forgotten + 1 }
}

/** The question on which the turn before ended, without which a short message says nothing. */
function openQuestion({ replies, messages }: Conversation): string | null {
  const reply = replies.at(-1)
  if (!reply?.endsTurn || reply.source.record < (messages.at(-1)?.source.record ?? 0)) return null
  const line = reply.text.slice(reply.text.lastIndexOf('\n') + 1)
  return isQuestion(line) ? clipStart(line, LONGEST_QUESTION) : null
}

function withPrompt(state: Conversation, { text, via, attachments = [], source }: StepOf<'prompt'>): Conversation {
  const last = state.messages.at(-1)
  if (via === 'answer') {
    const isKnown = last?.kind === 'answer' && last.source.record === source.record
    return isKnown ? state : withMessage(state, { kind: 'answer', text, source })
  }
  if (via === 'rejection' && last?.kind === 'refusal' && last.text === '') {
    const { context, stands } = last
    return withMessage(
      { ...state, messages: state.messages.slice(0, -1) },
      { kind: 'refusal', text, source, context, stands },
    )
  }
  const words = [text, ...attachments.map((name) => `[${name}]`)].filter(Boolean).join(' ')
  return withMessage(state, { kind: 'typed', text: words, source, context: openQuestion(state) })
}

/** A message that only delivers a plan or an answer gives way to it, and lends it its row. */
function withDelivered(state: Conversation, added: NewMessage): Conversation {
  const last = state.messages.at(-1)
  if (last?.source.record !== added.source.record) return withMessage(state, added)
  const delivers = added.kind === 'plan' ? last.text.includes(added.text.trim().slice(0, 100)) : !last.context
  const messages = delivers ? state.messages.slice(0, -1) : state.messages
  return withMessage({ ...state, messages }, { ...added, source: last.source })
}

function withPlan(state: Conversation, { text, source }: StepOf<'plan'>): Conversation {
  const messages = state.messages.map((each) =>
    each.kind === 'plan' ? { ...each, text: shortenText(each.text, LONGEST_OLD_MESSAGE) } : each,
  )
  return withDelivered({ ...state, messages }, { kind: 'plan', text, source })
}

/** A session that is handed a note takes over the person's words in it. */
function withNote(state: Conversation, { quotes }: OwnText, source: Source): Conversation {
  const known = new Set(state.messages.map(({ text }) => text))
  const inOrder = ['earlier', 'constraints', 'goal'].flatMap((part) => quotes.filter((quote) => quote.part === part))
  return inOrder.reduce((next, { part, text, context, isPlan }) => {
    if (known.has(text)) return next
    const kind = isPlan ? 'plan' : context ? 'answer' : 'typed'
    const rules = part === 'constraints' && !context ? [text] : []
    const round = part === 'goal' || context ? state.rounds.current : -1
    return withMessage(next, { kind, text, source, context, rules, round })
  }, state)
}

/** The program and what it is told to do, as in `gh pr ready`. */
const gistOf = (command: string): string => command.split(/\s+/, 3).join(' ')

function withResult(state: Conversation, { refused, action, outcome, source }: StepOf<'result'>): Conversation {
  const isCommand = action.type === 'command'
  if (refused) {
    const context = describeAction(action, '')
    return withMessage(state, { kind: 'refusal', text: '', source, context, stands: isCommand || undefined })
  }
  if (!isCommand || outcome === 'unknown') return state
  const isRun = ({ stands, context }: Message): boolean => !!stands && action.command.includes(gistOf(context ?? ''))
  if (!state.messages.some(isRun)) return state
  return { ...state, messages: state.messages.map((each) => (isRun(each) ? { ...each, stands: false } : each)) }
}

/** Keeps the latest replies, and before those the ones that ended a turn. */
function withReply(state: Conversation, { text, partial = false, source, turn }: StepOf<'reply'>): Conversation {
  const round = state.rounds.current
  const reply = { text: shortenText(text.trim(), LONGEST_REPLY), source, round, turn, endsTurn: false, partial }
  const all = [...withEnding(state, turn, false).replies, reply]
  const endings = all.slice(0, -LATEST_REPLIES).filter(({ endsTurn }) => endsTurn)
  return { ...state, replies: [...endings.slice(-TURN_ENDINGS), ...all.slice(-LATEST_REPLIES)] }
}

/** A turn can seem to end and then go on. */
function withEnding(state: Conversation, turn: number, endsTurn: boolean): Conversation {
  const last = state.replies.at(-1)
  if (last?.turn !== turn || last.endsTurn === endsTurn) return state
  return { ...state, replies: state.replies.with(-1, { ...last, endsTurn }) }
}

function withSaid(state: Conversation, step: Step): Conversation {
  const { source } = step
  switch (step.kind) {
    case 'prompt':
      return withPrompt(state, step)
    case 'answer':
      return withDelivered(state, { kind: 'answer', text: step.text, context: step.question, source })
    case 'plan':
      return withPlan(state, step)
    case 'notice':
      if (step.own?.type === 'handoff') return withNote(state, step.own, source)
      if (step.origin === 'instructions' && !state.instructions && state.messages.length === 0)
        return { ...state, instructions: { text: shortenText(step.text, LONGEST_REPLY), source } }
      return step.origin === 'goal' ? withMessage(state, { kind: 'typed', text: step.text, source }) : state
    case 'result':
      return withResult(state, step)
    case 'reply':
      return withReply(state, step)
    case 'turn-end':
      return withEnding(state, step.turn, step.ending === 'completed')
    case 'call':
      return withEnding(state, step.turn, false)
    case 'report': {
      const [from, text] = [clip(step.from, LONGEST_CONTEXT), shortenText(step.text.trim(), LONGEST_REPLY)]
      const report = { from, text, source, round: state.rounds.current }
      return { ...state, reports: [...state.reports.slice(1 - MOST_REPORTS), report] }
    }
    case 'job': {
      const text = clip(step.text, LONGEST_CONTEXT)
      const job = { id: step.id, type: step.type, text, source, round: state.rounds.current }
      return { ...state, jobs: [...state.jobs.filter(({ id }) => id !== step.id).slice(1 - MOST_JOBS), job] }
    }
    case 'job-over':
      if (!state.jobs.some(({ id }) => id === step.id)) return state
      return { ...state, jobs: state.jobs.filter(({ id }) => id !== step.id) }
    case 'compaction':
      if (!step.summary) return state
      return { ...state, summary: { text: clip(step.unwrapped ?? step.summary, LONGEST_SUMMARY), source } }
    default:
      return state
  }
}

export function foldConversation(state: Conversation, step: Step): Conversation {
  const rounds = foldRounds(state.rounds, step)
  return withSaid(rounds === state.rounds ? state : { ...state, rounds }, step)
}
