// What a session was asked, as far as a row needs it: to be named, and to be recognised in another session.
import { digestOf, digestOfVisible } from '../../model/hash'
import type { Step, StepOf } from '../step'
import { clip, clipStart } from '../text'
import { ruleClauses } from '../wording/rules'
import { splitSentences, weightOf } from '../wording/sentences'
import { questionIn } from './question'

export interface Request {
  text: string
  digest: number
  at: number | null
  turn: number
  isPlan: boolean
}

/** The start of a text, by which a copy of it is known, however it is wrapped. */
export type LineMarks = number[]

export interface Requests {
  first: (Request & { lines: LineMarks }) | null
  /** The latest that says by itself what is wanted, and the one before it. */
  live: Request | null
  previous: Request | null
  /** When the latest ones were made. */
  times: number[]
  /** How many were made since the todos last changed. */
  sinceTodos: number
  /** The plan that was last proposed or approved. */
  plan: { heading: string; lines: LineMarks } | null
  planMode: boolean
  /** The end of the last reply, if nothing has been done or asked since. */
  lastWords: string | null
}

export const NO_REQUESTS: Requests = {
  first: null,
  live: null,
  previous: null,
  times: [],
  sinceTodos: 0,
  plan: null,
  planMode: false,
  lastWords: null,
}

const REQUEST_LENGTH = 1000
const LAST_WORDS_LENGTH = 3000
const HEADING_LENGTH = 120
const MOST_TIMES = 100
const MARKED_LINES = 10
const SHORTEST_MARKED_LINE = 16
/** By `weightOf`. A shorter message leans on the one before it, and so does a longer one that answers a question. */
export const SHORTEST_REQUEST = 26
const LONGEST_ANSWER = 120
const LONGEST_RULES = 300

const marksOf = (text: string): LineMarks =>
  text
    .slice(0, 4000)
    .split('\n')
    .filter((line) => line.trim().length >= SHORTEST_MARKED_LINE)
    .slice(0, MARKED_LINES)
    .map(digestOfVisible)

const planOf = (text: string): Requests['plan'] => ({
  heading: clip(/[^\s#].*/.exec(text)?.[0] ?? '', HEADING_LENGTH),
  lines: marksOf(text),
})

function withRequest(state: Requests, whole: string, { at, turn, kind }: Step, standsAlone = true): Requests {
  const text = clip(whole.trim(), REQUEST_LENGTH)
  const request = { text, digest: digestOf(text), at, turn, isPlan: kind === 'plan' }
  const first = state.first ?? { text, digest: request.digest, at, turn, isPlan: request.isPlan, lines: marksOf(whole) }
  const times = at === null || state.times.includes(at) ? state.times : [...state.times.slice(1 - MOST_TIMES), at]
  const { sinceTodos, plan, planMode } = state
  const isLive = standsAlone || !state.live
  const [live, previous] = isLive ? [request, state.live] : [state.live, state.previous]
  return { first, live, previous, times, sinceTodos: sinceTodos + 1, plan, planMode, lastWords: null }
}

/** It says how the work in hand is to be done. */
const isAllRules = (text: string): boolean =>
  text.length < LONGEST_RULES &&
  !text.includes('\n') &&
  splitSentences(text).every((each) => ruleClauses(each).length > 0)

function withPrompt(state: Requests, step: StepOf<'prompt'>): Requests {
  if (step.via !== 'typed' && state.first) return state
  const weight = weightOf(step.text.trim().slice(0, LONGEST_ANSWER))
  const answers = weight < LONGEST_ANSWER && state.lastWords !== null && questionIn(state.lastWords) !== null
  return withRequest(
    state,
    step.text || (step.attachments?.join(', ') ?? ''),
    step,
    weight >= SHORTEST_REQUEST && !answers && !(state.live && isAllRules(step.text)),
  )
}

function withNotice(state: Requests, step: StepOf<'notice'>): Requests {
  if (step.origin === 'goal') return withRequest(state, step.text, step)
  const goals = step.own?.type === 'handoff' ? step.own.quotes.filter(({ part }) => part === 'goal') : []
  const goal = goals.findLast(({ text }) => weightOf(text) >= SHORTEST_REQUEST) ?? goals[0]
  return goal ? withRequest(state, goal.text, step) : state
}

/** A spread, written out: this runs at every reply. */
function withLastWords(state: Requests, lastWords: string | null, plan = state.plan): Requests {
  const { first, live, previous, times, sinceTodos, planMode } = state
  return { first, live, previous, times, sinceTodos, plan, planMode, lastWords }
}

export function foldRequests(state: Requests, step: Step): Requests {
  switch (step.kind) {
    case 'turn-start':
      return state.planMode === (step.mode === 'plan') ? state : { ...state, planMode: !state.planMode }
    case 'prompt':
      return withPrompt(state, step)
    case 'notice':
      return withNotice(state, step)
    case 'plan':
      return { ...withRequest(state, step.text, step), plan: planOf(step.text) }
    case 'wait':
      return step.reason === 'plan' && step.text ? { ...state, plan: planOf(step.text) } : state
    case 'reply': {
      const { text } = step
      const plan = state.planMode && text.includes('\n') ? planOf(text) : state.plan
      return withLastWords(state, text.length > LAST_WORDS_LENGTH ? clipStart(text, LAST_WORDS_LENGTH) : text, plan)
    }
    case 'todos':
      return state.sinceTodos === 0 ? state : { ...state, sinceTodos: 0 }
    case 'call':
      return state.lastWords === null ? state : withLastWords(state, null)
    default:
      return state
  }
}

/** A brief message that only had the work committed or pushed leaves the request before it live. */
export function afterBareDelivery(state: Requests, turn: number): Requests {
  const { live, previous } = state
  return previous && live?.turn === turn && weightOf(live.text) < LONGEST_ANSWER
    ? { ...state, live: previous, previous: null }
    : state
}
