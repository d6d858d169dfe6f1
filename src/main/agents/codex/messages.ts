import type { EventSink } from '../../log-io/decoder'
import {
  contentText,
  type Fields,
  fieldsOf,
  objectsOf,
  remember,
  stringOf,
  stringsOf,
  tagText,
} from '../../log-io/fields'
import type { NoticeOrigin, RecordRange } from '../../model/events'
import { finish } from './endings'
import { type State, startTurn } from './state'
import { hearNotification } from './subagents'

const REWINDABLE_PROMPTS = 100
const IDE_REQUEST = '## My request for Codex:'
/** The paragraph with which Codex hands an approved plan to a new thread. */
const FRESH_PLAN = /^A previous agent produced the plan below.*\n\n/

/** How the texts begin that Codex itself puts in the user's role. */
const INJECTED: [start: string, origin: NoticeOrigin][] = [
  ['<environment_context>', 'context'],
  ['<user_instructions>', 'context'],
  ['# AGENTS.md instructions', 'context'],
  ['<skill>', 'context'],
  ['<hook_prompt', 'hook'],
  ['<codex_internal_context', 'resume'],
  ['<turn_aborted>', 'other'],
  ['<user_shell_command>', 'command'],
  ['<user_action>', 'command'],
  ['<subagent_notification>', 'subagent'],
  ['Another language model started to solve this problem', 'other'],
]

const originOf = (text: string): NoticeOrigin | undefined => INJECTED.find(([start]) => text.startsWith(start))?.[1]

export function emitPrompt(state: State, message: string, attachments: string[], sink: EventSink): void {
  if (originOf(message) === 'context' && message.startsWith('<')) return
  const steers = state.steerable && state.last !== 'start'
  if (!state.steerable) startTurn(state, sink)
  remember(state.prompts, [steers ? sink.source.record : state.turnRecord, sink.source.record], REWINDABLE_PROMPTS)
  state.last = 'prompt'
  const request = message.trimStart().startsWith('# ') ? message.indexOf(IDE_REQUEST) : -1
  const text = (request < 0 ? message : message.slice(request + IDE_REQUEST.length)).trim()
  if (state.isSubagent) sink.emit({ kind: 'notice', text, origin: 'subagent' })
  else if (FRESH_PLAN.test(text)) {
    sink.emit({ kind: 'notice', text, origin: 'mode' })
    state.proposal = text.replace(FRESH_PLAN, '')
  } else sink.emit({ kind: 'prompt', text, via: steers ? 'queued' : 'typed', attachments })
  // The person accepts a plan by going on outside plan mode.
  if (state.proposal && !state.planMode && !steers) {
    sink.emit({ kind: 'plan', text: state.proposal })
    state.proposal = ''
  }
  if (request > 0) sink.emit({ kind: 'notice', text: message.slice(0, request).trim(), origin: 'context' })
}

export function attachmentsOf(content: unknown): string[] {
  const images = objectsOf(content).filter(({ type }) => stringOf(type).endsWith('image'))
  return images.map(({ path }) => stringOf(path) || 'image')
}

/** Before messages had a phase, any of them might be the turn's last. A final answer may never get its end marker. */
export function emitReply(state: State, text: string, { phase }: Fields, sink: EventSink): void {
  if (text.trim() === '') return
  sink.emit({ kind: 'reply', text: text.trim() })
  if (phase === 'final_answer' || (phase === undefined && !state.steerable)) finish(state, text, sink)
  state.last = 'reply'
}

/** The model's view of a message. The person's words and the replies are taken from events, where there are events. */
export function decodeMessage(state: State, message: Fields, hasEvents: boolean, sink: EventSink): void {
  const { role, content } = message
  if (role === 'assistant') {
    if (!hasEvents) emitReply(state, contentText(content), message, sink)
    return
  }
  if (role !== 'user' && !message.internal_chat_message_metadata_passthrough) return
  const kinds = stringsOf(fieldsOf(message.internal_chat_message_metadata_passthrough).content_item_kinds)
  const typed: string[] = []
  for (const [index, part] of objectsOf(content).entries()) {
    const text = stringOf(part.text)
    const wrapper = role === 'user' && kinds[index] !== 'user.text' ? originOf(text) : undefined
    const origin = kinds[index] === 'hooks.additional_context' ? 'hook' : wrapper
    if (origin) sink.emit({ kind: 'notice', text, origin })
    else if (role === 'user') typed.push(text)
    if (origin === 'subagent') hearNotification(state, text, sink)
    const workspace = origin === 'context' && !hasEvents ? tagText(text, 'cwd') : undefined
    if (workspace) sink.emit({ kind: 'session', info: { workspace } })
  }
  if (!hasEvents && typed.length > 0) emitPrompt(state, typed.join('\n'), attachmentsOf(content), sink)
}

export function rollBack(state: State, turns: number, sink: EventSink): void {
  if (turns < 1) return
  // A tail that does not reach back far enough holds nothing that still stands.
  const to = state.midway && turns > state.prompts.length ? 1 : state.prompts.splice(-turns)[0]?.[0]
  if (to === undefined) return
  Object.assign(state, {
    last: 'end',
    steerable: false,
    script: null,
    calls: [],
    proposal: '',
  } satisfies Partial<State>)
  sink.emit({ kind: 'rewind', to })
}

export function emitCompaction(state: State, { message, replacement_history: history }: Fields, sink: EventSink): void {
  const summary = stringOf(message) || null
  const kept = objectsOf(history).filter(({ role }) => role === 'user' || role === 'assistant')
  // Older versions keep the typed messages too, but do not list them.
  const retained = Array.isArray(history) ? [] : state.prompts.map(([, record]): RecordRange => [record, record])
  sink.emit({
    kind: 'compaction',
    method: 'summary',
    summary,
    encrypted: summary === null,
    retained,
    held: kept.map(({ content }) => contentText(content)).filter((text) => text !== summary),
    // At a turn's start it may be either.
    trigger: state.last === 'call' || state.last === 'prompt' ? 'auto' : undefined,
    strategy: summary === null ? 'remote' : 'local',
    tokensBefore: state.tokens || undefined,
  })
}
