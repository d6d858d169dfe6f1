// Work that the agent hands off, to a subagent, a teammate or a background shell, and what comes back of it.
import type { Outcome } from '../../../shared/work'
import type { EventSink } from '../../log-io/decoder'
import { contentText, type Fields, fieldsOf, numberOf, stringOf, tagText } from '../../log-io/fields'
import { endAllJobs, endJob, jobOf, report, startJob } from '../common/jobs'
import type { OpenCall, State } from './state'
import { jsonFields, printed } from './words'

export const TEAM_LEAD = 'team-lead'
const ENDED = new Set<unknown>(['completed', 'failed', 'killed', 'stopped'])
const TEAM_MESSAGE = /<teammate-message teammate_id="([^"]*)"[^>]*>([\s\S]*?)<\/teammate-message>/g
const ENTITIES: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&' }
/** What follows a report in the result that the model gets. */
const TRAILER = /(?:^|\n)agentId: \w+ \([^\n]*(?:\n[\s\S]{0,600}<\/usage>)?\s*$/

/** Some versions escape a notification's text. A bare bracket or ampersand shows that this one did not. */
const unescaped = (text: string): string =>
  /[<>]|&(?!lt;|gt;|amp;)/.test(text) ? text : text.replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity)

export function noteHook(state: State, { hookName }: Fields, sink: EventSink): void {
  if (hookName === 'SessionStart:resume' || hookName === 'SessionStart:startup') endAllJobs(state, sink)
}

export function settle(state: State, id: unknown, { status, exitCode }: Fields, output: string, sink: EventSink): void {
  const job = ENDED.has(status) ? endJob(state, id, sink) : undefined
  if (!job?.call) return
  let outcome: Outcome = 'unknown'
  if (status === 'completed') outcome = numberOf(exitCode) ? 'failed' : 'passed'
  else if (status === 'failed') outcome = 'failed'
  sink.emit({ kind: 'result', id: job.call, outcome, output })
}

/** A teammate writes prose; the agent's own signals about it are JSON. */
function hearTeam(state: State, text: string, sink: EventSink): void {
  for (const [, name = '', body = ''] of text.matchAll(TEAM_MESSAGE)) {
    const { type } = jsonFields(body.trim())
    if (type === 'idle_notification' || type === 'shutdown_approved') endJob(state, name, sink)
    else if (!type && name !== TEAM_LEAD) report(state, name, body, sink)
  }
}

export function hearNotification(state: State, text: string, sink: EventSink): void {
  if (text.startsWith('<teammate-message')) {
    hearTeam(state, text, sink)
    return
  }
  const id = tagText(text, 'task-id') ?? tagText(text, 'agent-id') ?? tagText(text, 'shell-id')
  const summary = tagText(text, 'summary') ?? ''
  const [start, end] = [text.indexOf('<result>'), text.lastIndexOf('</result>')]
  if (start >= 0 && end > start) {
    const from = jobOf(state, id)?.text ?? unescaped(/"(.*)"/.exec(summary)?.[1] ?? summary)
    report(state, from, unescaped(text.slice(start + '<result>'.length, end)), sink)
  }
  const exitCode = Number(/exit code (\d+)\)?$/.exec(summary)?.[1] ?? 0)
  settle(state, id, { status: tagText(text, 'status'), exitCode }, summary, sink)
}

function followAgent(state: State, { about = '' }: OpenCall, details: Fields, text: string, sink: EventSink): void {
  const { status, agentId, name, content } = details
  if (status === 'async_launched') startJob(state, { id: stringOf(agentId), text: about, type: 'agent' }, sink)
  else if (status === 'teammate_spawned') startJob(state, { id: stringOf(name), text: about, type: 'agent' }, sink)
  else if (status === 'completed' || !status)
    report(state, about, (contentText(content) || text).replace(TRAILER, ''), sink)
}

/** What a call that succeeded says about work that was handed off. */
export function followCall(state: State, call: OpenCall, details: Fields, text: string, sink: EventSink): void {
  const task = fieldsOf(details.task)
  switch (call.tool) {
    case 'Agent':
    case 'Task':
      followAgent(state, call, details, text, sink)
      break
    case 'Monitor':
      if (typeof details.taskId === 'string')
        startJob(state, { id: details.taskId, text: call.about ?? '', type: 'command' }, sink)
      break
    case 'TaskOutput':
      if (task.task_type === 'local_agent' && task.status === 'completed')
        report(state, stringOf(task.description), stringOf(task.result), sink)
      settle(state, task.task_id, task, stringOf(task.output), sink)
      break
    case 'BashOutput':
      settle(state, details.shellId, details, printed(details), sink)
      break
    case 'TaskStop':
    case 'KillShell':
    case 'KillBash':
      settle(state, details.task_id ?? details.shell_id ?? call.task, { status: 'killed' }, '', sink)
  }
}

/** The agent refuses to stop or show a job only when it is no longer running. */
export function followFailure(state: State, { task }: OpenCall, text: string, sink: EventSink): void {
  if (task && text.startsWith('<tool_use_error>') && text.includes(task)) endJob(state, task, sink)
}

/** The call stays open until the job ends, since only then is its outcome known. */
export function startCommand(state: State, id: string, call: string, text: string, sink: EventSink): void {
  startJob(state, { id, text, call, type: 'command' }, sink)
}
