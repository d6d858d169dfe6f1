// What has the user's role: the person's words, and all that the agent says in their place.
import { type Fields, fieldsOf, numberOf, objectsOf, remember, stringOf, stringsOf, tagText } from '../../log-io/fields'
import type { NoticeOrigin } from '../../model/events'
import { digestOf } from '../../model/hash'
import { noteExit } from './shells'
import type { Handler, State } from './state'
import { startTurn } from './turns'

const PROMPT_LIMIT = 1000

/** A message with no source is the person's, unless it repeats what a hook has just said. */
function originOf({ urged }: State, { content, source, isAutopilotContinuation }: Fields): NoticeOrigin | undefined {
  const from = stringOf(source)
  if (urged !== undefined && urged === digestOf(stringOf(content).trim())) return 'hook'
  if (isAutopilotContinuation === true) return 'reminder'
  if (from === '' || from === 'user') return undefined
  return from.startsWith('agent-') ? 'subagent' : from.startsWith('skill') ? 'context' : 'other'
}

const attachmentsOf = (list: unknown): string[] =>
  objectsOf(list).flatMap(({ displayName, path, title, url, type }) =>
    stringsOf([displayName, path, title, url, type]).slice(0, 1),
  )

/** `content` is what was typed. `transformedContent` is what the model got, with the time and reminders around it. */
export const onUserMessage: Handler = (state, data, sink) => {
  const { content: text, delivery, agentMode } = data
  if (typeof text !== 'string') return false
  state.mode = stringOf(agentMode) || 'interactive'
  const steers = delivery === 'steering' || (delivery === undefined && !state.end)
  if (state.end || !steers) startTurn(state, sink)
  const origin = originOf(state, data)
  const attachments = attachmentsOf(data.attachments)
  if (origin) {
    if (text.trim()) sink.emit({ kind: 'notice', text, origin })
    return true
  }
  remember(state.prompts, sink.source.record, PROMPT_LIMIT)
  const via = steers || delivery === 'queued' ? 'queued' : 'typed'
  sink.emit({ kind: 'prompt', text, via, ...(attachments.length > 0 && { attachments }) })
  return true
}

export const onNotification: Handler = (state, { content, kind }, sink) => {
  if (typeof content !== 'string') return false
  const { type, shellId, exitCode } = fieldsOf(kind)
  if (typeof shellId === 'string') noteExit(state, shellId, numberOf(exitCode))
  const origin = stringOf(type).startsWith('agent_')
    ? 'subagent'
    : type === 'instruction_discovered'
      ? 'context'
      : 'other'
  sink.emit({ kind: 'notice', origin, text: (tagText(content, 'system_notification') ?? content).trim() })
  return true
}

/** A command that the person ran with `!`. */
export const onOwnCommand: Handler = (_state, { arguments: args }, sink) => {
  sink.emit({ kind: 'notice', origin: 'command', text: `!${stringOf(fieldsOf(args).command)}` })
  return true
}

export const onHookEnd: Handler = (state, { output }, sink) => {
  const { additionalContext, decision, reason } = fieldsOf(output)
  if (decision === 'block') state.urged = digestOf(stringOf(reason).trim())
  const text = stringOf(additionalContext)
  if (text) sink.emit({ kind: 'notice', origin: 'hook', text })
  return true
}
