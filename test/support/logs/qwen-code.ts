// Builds Qwen Code logs. Builders give records; `qwenRecords` adds what each has, and hangs it from the one before.
import { join } from 'node:path'
import { jsonLines, writeFiles } from '../files'

export const SESSION_ID = '5e551011-0000-4000-8000-00000000093e'
export const PROJECT = join('.qwen', 'projects', '-work-garden')
const STARTED = Date.parse('2026-03-02T09:00:00Z')

export const system = (subtype, systemPayload = {}) => ({ type: 'system', subtype, systemPayload })
export const telemetry = (name, event = {}) =>
  system('ui_telemetry', {
    uiEvent: { 'event.name': `qwen-code.${name}`, prompt_id: `${SESSION_ID}########0`, ...event },
  })
export const user = (parts, fields) => ({ type: 'user', message: { role: 'user', parts }, ...fields })
export const prompt = (text, fields) => user([{ text }], fields)
export const assistant = (parts) => ({ type: 'assistant', model: 'gardener', message: { role: 'model', parts } })
export const reply = (text) => [telemetry('api_response'), assistant([{ text }])]
export const calling = (id, name, args) => [
  telemetry('api_response'),
  assistant([{ functionCall: { id, name, args } }]),
]

export function result(id, name, output, details = {}) {
  const { status = 'success' } = details
  const response = { [status === 'success' ? 'output' : 'error']: output }
  const message = { role: 'user', parts: [{ functionResponse: { id, name, response } }] }
  return { type: 'tool_result', message, toolCallResult: { callId: id, status, ...details } }
}

export const call = (id, name, args, output, details) => [calling(id, name, args), result(id, name, output, details)]

export const printed = (command, output, code) =>
  `Command: ${command}\nDirectory: (root)\nOutput: ${output}\nError: (none)\nExit Code: ${code}\nSignal: (none)\nProcess Group PGID: 7`

export const shell = (id, command, output, code = 0) =>
  call(id, 'run_shell_command', { command }, printed(command, output, code), { status: code ? 'error' : 'success' })

export function qwenRecords(lines, workspace = '/work/garden') {
  const all = lines.flat(5).map((line, index) => ({ uuid: `u${index}`, ...line }))
  return all.map((line, index) => ({
    parentUuid: all[index - 1]?.uuid ?? null,
    sessionId: SESSION_ID,
    timestamp: new Date(STARTED + index * 10_000).toISOString(),
    cwd: workspace,
    version: '0.24.4',
    gitBranch: 'main',
    ...line,
  }))
}

export function writeRecords(home, records, file = join(PROJECT, 'chats', `${SESSION_ID}.jsonl`)) {
  writeFiles(home, { [file]: jsonLines(records) })
  return join(home, file)
}

function todos(id, status) {
  const list = { todos: [{ id: '1', content: 'Water on odd days only', status }] }
  return call(id, 'todo_write', list, 'Noted.', { resultDisplay: { type: 'todo_list', ...list } })
}

export const SAMPLE = [
  prompt('Make the watering plan skip even days. Do not touch the pump driver.'),
  system('file_history_snapshot'),
  todos('t1', 'in_progress'),
  call('c1', 'read_file', { file_path: 'plan.js' }, 'export const waters = (day) => true'),
  shell('c2', 'npm test', 'not ok 1 - skips even days', 1),
  call('c3', 'edit', { file_path: 'plan.js', old_string: '=> true', new_string: '=> day % 2 === 1' }, 'Updated.'),
  reply('The plan now skips even days.'),
  prompt('Run the tests again.'),
  shell('c4', 'npm test', 'ok 1 - skips even days'),
  todos('t2', 'completed'),
  reply('They pass.'),
]

export const writeSample = (home, workspace) => writeRecords(home, qwenRecords(SAMPLE, workspace))
