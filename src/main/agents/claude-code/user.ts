import type { EventSink } from '../../log-io/decoder'
import { contentText, type Fields, fieldsOf, objectsOf, stringOf } from '../../log-io/fields'
import { endAllJobs } from '../common/jobs'
import { hearNotification } from './jobs'
import { wasShown } from './queue'
import { decodeResult } from './results'
import { endTurn, isIdle, type State, setMode, startTurn } from './state'
import { placePrompt } from './tree'
import { type Notice, slashCommand, type Words, wordsOf } from './words'

const INTERRUPTED = /^\[Request interrupted by user(?: for tool use)?\]$/
const APPROVED_PLAN = 'Implement the following plan:\n'
const PLAN_TRAILER = /\n\n[^\n]*transcript at: [^\n]*\.jsonl(?:\n\n[^\n]*)?$/
const PLANNING_SESSION = /([\w-]+)\.jsonl/
const PLAN_FEEDBACK = '\n\nUser feedback on this plan: '
const STOPPED_BY_HOOK = /^Operation stopped by hook(?:: |$)/
const FAILED_COMPACTION = /^(?:Error: )?Error during compaction: /

export function emitNotice(state: State, { text, origin, alone }: Notice, sink: EventSink): void {
  if (origin === 'subagent') hearNotification(state, text, sink)
  if (origin === 'subagent' || alone) state.command = null
  if (origin === 'command' && text === '/exit') endAllJobs(state, sink)
  if (origin === 'command' && FAILED_COMPACTION.test(text)) {
    sink.emit({ kind: 'compaction-failed', reason: text.replace(FAILED_COMPACTION, '') })
  }
  if (isIdle(state)) state.cued ||= alone || origin === 'subagent' || origin === 'command'
  sink.emit({ kind: 'notice', text, origin })
}

export const isFromPerson = (origin: unknown): boolean => (fieldsOf(origin).kind ?? 'human') === 'human'

/** What follows the model's draft and its heading, up to the agent's directions on going on. */
const SUMMARY_PROPER = /^Summary:\n([\s\S]+?)(?=\n\nIf you need specific details|$(?![\s\S]))/m

function emitSummary(state: State, summary: string, sink: EventSink): void {
  const unwrapped = SUMMARY_PROPER.exec(summary)?.[1]
  sink.emit({ kind: 'compaction', method: 'summary', summary, unwrapped, retained: [], held: [], ...state.boundary })
  state.boundary = null
}

/** Approving a plan can open a new session, whose first message the agent writes around the plan. */
function startPlan(state: State, { planContent }: Fields, text: string, sink: EventSink): void {
  const [body = '', feedback] = text.split(PLAN_FEEDBACK)
  const plan = (stringOf(planContent) || body.slice(APPROVED_PLAN.length).replace(PLAN_TRAILER, '')).trim()
  startTurn(state, sink)
  sink.emit({ kind: 'notice', text, origin: 'mode' })
  sink.emit({ kind: 'plan', text: plan })
  if (feedback) sink.emit({ kind: 'prompt', text: feedback, via: 'answer' })
  const cameFrom = PLANNING_SESSION.exec(PLAN_TRAILER.exec(body)?.[0] ?? '')?.[1]
  if (cameFrom) sink.emit({ kind: 'session', info: { cameFrom } })
}

function emitPrompt(state: State, record: Fields, { typed, attachments, notices }: Words, sink: EventSink): void {
  const shown = wasShown(state, typed, false)
  if (!shown) placePrompt(state, record, sink)
  startTurn(state, sink)
  if (!shown) sink.emit({ kind: 'prompt', text: typed, via: 'typed', attachments })
  for (const notice of notices) emitNotice(state, notice, sink)
}

function decodeTyped(state: State, record: Fields, words: Words, sink: EventSink): void {
  const { typed } = words
  const command = slashCommand(typed)
  // A skill or custom command is a request to the model, and is logged message first. The others only steer the agent.
  const isRequest = typed.startsWith('<command-message>') && command?.startsWith('/')
  if (INTERRUPTED.test(typed)) {
    if (state.phase !== 'unknown' || state.midway) endTurn(state, sink, { ending: 'stopped', cause: 'user' })
  } else if (STOPPED_BY_HOOK.test(typed) && !(record.origin || record.permissionMode || record.thinkingMetadata)) {
    // Only those fields would show that the person had pasted this line.
    const error = { code: null, message: typed.replace(STOPPED_BY_HOOK, ''), retryHelps: null }
    sink.emit({ kind: 'notice', text: typed, origin: 'hook' })
    endTurn(state, sink, { ending: 'blocked', cause: 'hook', error })
  } else if (record.isSidechain === true) {
    startTurn(state, sink)
    sink.emit({ kind: 'notice', text: typed, origin: 'subagent' })
  } else if (command !== undefined && isRequest) emitPrompt(state, record, { ...words, typed: command }, sink)
  else if (command !== undefined) {
    sink.at = null
    emitNotice(state, { text: command, origin: 'command' }, sink)
    const mayAsk = state.phase !== 'open' && /\s/.test(command) && !command.startsWith('/compact ')
    state.command = mayAsk ? { text: command, record: sink.source.record } : null
  } else if (record.planContent || typed.startsWith(APPROVED_PLAN)) startPlan(state, record, typed, sink)
  else emitPrompt(state, record, words, sink)
}

function decodeText(state: State, record: Fields, content: unknown, sink: EventSink): void {
  const words = wordsOf(content)
  const injected = !record.planContent && (record.isMeta === true || !isFromPerson(record.origin))
  if (!injected && (words.typed || words.attachments.length > 0)) {
    decodeTyped(state, record, words, sink)
    return
  }
  if (!isFromPerson(record.origin)) state.command = null
  // Leaving or configuring the agent is not work on the task.
  if (state.phase !== 'open') sink.at = null
  for (const notice of words.notices) emitNotice(state, notice, sink)
  if (words.typed) emitNotice(state, { text: words.typed, origin: record.isMeta ? 'context' : 'subagent' }, sink)
}

export function decodeUser(state: State, record: Fields, { content }: Fields, sink: EventSink): void {
  if (typeof record.permissionMode === 'string') setMode(state, record.permissionMode)
  const blocks = objectsOf(content)
  if (record.isCompactSummary === true) emitSummary(state, contentText(content), sink)
  else if (!blocks.some(({ type }) => type === 'tool_result')) decodeText(state, record, content, sink)
  else {
    for (const block of blocks) {
      if (block.type === 'tool_result') decodeResult(state, record, block, sink)
      else if (block.type === 'text') decodeAside(state, stringOf(block.text), sink)
    }
  }
}

/** Text beside a tool result is what the person added on answering an approval. */
function decodeAside(state: State, text: string, sink: EventSink): void {
  const { typed, notices } = wordsOf(text)
  for (const notice of notices) emitNotice(state, notice, sink)
  if (INTERRUPTED.test(typed)) endTurn(state, sink, { ending: 'stopped', cause: 'user' })
  else if (typed === 'Tool loaded.') sink.emit({ kind: 'notice', text: typed, origin: 'other' })
  else if (typed) sink.emit({ kind: 'prompt', text: typed, via: 'answer' })
}
