// Builds pi logs. Builders give entries; `piRecords` adds the header and the times, and hangs each from the one before.
import { join } from 'node:path'
import { jsonLines, writeFiles } from '../files'

export const SESSION_ID = '01a25e55-1011-7000-8000-0000000000a1'
export const PROJECT = join('.pi', 'agent', 'sessions', '--work-garden--')
export const NAME = `2026-03-02T09-00-00-000Z_${SESSION_ID}`
export const timeAt = (seconds) => Date.parse('2026-03-02T09:00:00Z') + seconds * 1000

const textParts = (text) => (text ? [{ type: 'text', text }] : [])
export const message = (role, fields) => ({ type: 'message', message: { role, ...fields } })
export const prompt = (text, fields) => message('user', { content: textParts(text), ...fields })
export const reply = (text, stopReason = 'stop', fields = {}) =>
  message('assistant', { content: textParts(text), model: 'gardener', stopReason, ...fields })
export const failure = (errorMessage) => reply('', 'error', { errorMessage })
export const calling = (id, name, args, stopReason = 'toolUse') =>
  reply('', stopReason, { content: [{ type: 'toolCall', id, name, arguments: args }] })
export const result = (toolCallId, toolName, text, fields) =>
  message('toolResult', { toolCallId, toolName, content: textParts(text), isError: false, ...fields })
export const call = (id, name, args, text, fields) => [calling(id, name, args), result(id, name, text, fields)]

export const named = (id, entry) => ({ ...entry, id })
export const under = (parentId, entry) => ({ ...entry, parentId })

export function piRecords(entries, workspace = '/work/garden', header = {}) {
  const stamp = (seconds) => new Date(timeAt(seconds)).toISOString()
  const all = entries.flat(5).map((entry, index) => ({ id: `e${index}`, timestamp: stamp(index * 10), ...entry }))
  return [
    { type: 'session', version: 3, id: SESSION_ID, timestamp: stamp(0), cwd: workspace, ...header },
    ...all.map((entry, index) => ({ parentId: all[index - 1]?.id ?? null, ...entry })),
  ]
}

export function writeRecords(home, records, file = join(PROJECT, `${NAME}.jsonl`)) {
  writeFiles(home, { [file]: jsonLines(records) })
  return join(home, file)
}

export const SAMPLE = [
  { type: 'model_change', provider: 'local', modelId: 'gardener' },
  message('system', { content: '', sections: { preamble: 'Tend the garden.' } }),
  prompt('Make the watering plan skip even days. Do not touch the pump driver.'),
  call('c1', 'read', { path: 'plan.js' }, 'export const waters = (day) => true'),
  call('c2', 'bash', { command: 'npm test' }, 'not ok 1 - skips even days\n\nCommand exited with code 1', {
    isError: true,
  }),
  call('c3', 'edit', { path: 'plan.js', edits: [{ oldText: '=> true', newText: '=> day % 2 === 1' }] }, 'Replaced.'),
  reply('The plan now skips even days.'),
  prompt('Run the tests again.'),
  call('c4', 'bash', { command: 'npm test' }, 'ok 1 - skips even days'),
  reply('They pass.'),
]

export const writeSample = (home, workspace) => writeRecords(home, piRecords(SAMPLE, workspace))
