// Builds Copilot CLI logs. Builders give a record's type and data; `writeLog` adds the rest.
import { join } from 'node:path'
import { jsonLines, writeFiles } from '../files'

export const SESSION_ID = 'c0b11070-0000-4000-8000-000000000c11'
const STARTED = Date.parse('2026-03-02T09:00:00Z')

export const event = (type, data = {}) => ({ type, data })
export const stepStart = event('assistant.turn_start')
export const stepEnd = event('assistant.turn_end')
export const prompt = (content, more = {}) =>
  event('user.message', { content, transformedContent: `<time>Noon</time>\n\n${content}`, delivery: 'idle', ...more })
export const finish = (finishReason) => event('session.usage_record', { usage: { finishReason, inputTokens: 900 } })
export const reply = (content, finishReason = 'stop') => [
  stepStart,
  finish(finishReason),
  event('assistant.message', { content, toolRequests: [] }),
  stepEnd,
]

export const call = (toolCallId, toolName, args, content = '') => [
  stepStart,
  finish('tool_calls'),
  event('assistant.message', { content, toolRequests: [{ toolCallId, name: toolName, arguments: args }] }),
  event('tool.execution_start', { toolCallId, toolName, arguments: args }),
]
export const result = (toolCallId, content, more = {}) => [
  event('tool.execution_complete', { toolCallId, success: true, result: { content }, ...more }),
  stepEnd,
]
export const failure = (toolCallId, message, code = 'failure') =>
  result(toolCallId, '', { success: false, result: undefined, error: { message, code } })
export const exited = (toolCallId, output, exitCode) =>
  result(toolCallId, `${output}\n<shellId: 0 completed with exit code ${exitCode}>`, { shellExecution: { exitCode } })

/** The same records, as a subagent's that the call started. */
export const inside = (parentToolCallId, ...records) =>
  records.flat(3).map(({ type, data }) => ({ type, agentId: 'helper', data: { ...data, parentToolCallId } }))

export function writeLog(home, events, { workspace = '/work/garden', start = {}, beside = {} } = {}) {
  const context = { cwd: workspace, branch: 'main' }
  const header = event('session.start', {
    sessionId: SESSION_ID,
    version: 1,
    copilotVersion: '1.0.102',
    context,
    ...start,
  })
  const records = [header, ...events.flat(3)].map((each, index) => ({
    ...each,
    id: `event-${index}`,
    timestamp: new Date(STARTED + index * 1000).toISOString(),
  }))
  const folder = join(home, '.copilot', 'session-state', SESSION_ID)
  writeFiles(folder, { 'events.jsonl': jsonLines(records), ...beside })
  return join(folder, 'events.jsonl')
}

export const SAMPLE = [
  prompt('Make the watering plan skip even days. Do not touch the pump driver.'),
  event('system.message', { role: 'system', content: 'Tend the garden.' }),
  call('c1', 'view', { path: 'plan.js' }, 'I will look at the plan first.'),
  result('c1', 'export const waters = (day) => true'),
  call('c2', 'bash', { command: 'npm test' }),
  exited('c2', 'not ok 1 - skips even days', 1),
  call('c3', 'edit', { path: 'plan.js', old_str: '=> true', new_str: '=> day % 2 === 1' }),
  result('c3', 'Updated.'),
  reply('The plan now skips even days.'),
  prompt('Run the tests again.'),
  call('c4', 'bash', { command: 'npm test' }),
  exited('c4', 'ok 1 - skips even days', 0),
  reply('They pass.'),
  event('session.shutdown', { shutdownType: 'routine' }),
]

export const writeSample = (home, workspace) =>
  writeLog(home, SAMPLE, { workspace, beside: { 'workspace.yaml': 'name: Odd days\nuser_named: true\n' } })
