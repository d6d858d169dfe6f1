// Every subagent works in the background. A call's output, a notification or a message from it says how it ended.
import { type EventSink, isObject } from '../../log-io/decoder'
import { contentText, type Fields, fieldsOf, stringOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import { endJob, jobOf, report, startJob } from '../common/jobs'
import type { OpenCall, State } from './state'

const PAYLOAD = '\nPayload:\n'

/** A status is a word, or an object with the last message or the error. */
function noteStatus(state: State, id: unknown, status: unknown, sink: EventSink): void {
  report(state, jobOf(state, id)?.text ?? '', stringOf(fieldsOf(status).completed), sink)
  if (isObject(status) || (status && status !== 'running' && status !== 'pending_init')) endJob(state, id, sink)
}

export function followSubagents(
  state: State,
  { tool, about = '', target }: OpenCall,
  output: string,
  sink: EventSink,
): void {
  if (!tool.endsWith('_agent') && tool !== 'send_input') return
  const fields = fieldsOf(parseJson(output))
  const id = fields.submission_id ? target : stringOf(fields.agent_id ?? fields.task_name)
  if (id) startJob(state, { id, type: 'agent', text: about || id, lapses: tool === 'send_input' }, sink)
  else if (tool === 'close_agent') {
    noteStatus(state, target, fields.previous_status ?? fields.status, sink)
    endJob(state, target, sink)
  } else if (tool === 'wait_agent') {
    for (const [agent, status] of Object.entries(fieldsOf(fields.status))) noteStatus(state, agent, status, sink)
  }
}

export function hearNotification(state: State, text: string, sink: EventSink): void {
  const fields = fieldsOf(parseJson(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)))
  noteStatus(state, fields.agent_path ?? fields.agent_id, fields.status, sink)
}

export function hearAgent(state: State, { author, content }: Fields, sink: EventSink): void {
  const text = contentText(content)
  sink.emit({ kind: 'notice', text, origin: 'subagent' })
  const start = text.indexOf(PAYLOAD)
  if (!text.startsWith('Message Type: FINAL_ANSWER') || start < 0) return
  // Its job may have ended just before.
  report(state, jobOf(state, author)?.text ?? stringOf(author), text.slice(start + PAYLOAD.length), sink)
  endJob(state, author, sink)
}

export function noteActivity(state: State, { kind, agent_path: id }: Fields, sink: EventSink): void {
  if (kind === 'completed' || kind === 'interrupted') endJob(state, id, sink)
}
