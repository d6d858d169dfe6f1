// Builds OpenCode's stores. A message is its own fields and its `parts`; the writers add ids and times.
import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { loadSqlite } from '../../../src/main/system/sqlite'
import { writeFiles } from '../files'

export const SESSION_ID = 'ses_5e551011garden'
export const STARTED = Date.parse('2026-03-02T09:00:00Z')
export const dataFolder = (home, name = 'opencode') => join(home, '.local', 'share', name)

export const text = (words, extra = {}) => ({ type: 'text', text: words, ...extra })
export const user = (parts, extra = {}) => ({ role: 'user', agent: 'build', summary: { diffs: [] }, parts, ...extra })
export const prompt = (words, extra) => user([text(words)], extra)
export const assistant = (parts, finish, extra = {}) => ({
  role: 'assistant',
  modelID: 'm',
  providerID: 'p',
  finish,
  parts,
  ...extra,
})
export const reply = (words, extra) => assistant([text(words)], 'stop', extra)

export function call(tool, input, state = {}) {
  const part = { type: 'tool', tool, callID: 'call_0', state: { status: 'completed', input, output: '', ...state } }
  return assistant([part], state.status === 'running' ? undefined : 'tool-calls')
}

export const compaction = (summary, marker = {}, extra = {}) => [
  user([{ type: 'compaction', auto: true, ...marker }]),
  reply(summary, { summary: true, agent: 'compaction', ...extra }),
]

export const messageId = (record, session = SESSION_ID) => `msg_${String(record).padStart(5, '0')}${session}`

function rowsOf(messages, session) {
  return messages.flat().map(({ parts, ...info }, index) => {
    const created = STARTED + index * 1000
    const id = messageId(index + 1, session)
    const time = { created, completed: info.finish || info.error ? created + 500 : undefined }
    return { id, created, info: { time, ...info }, parts: parts.map((data, at) => ({ id: `prt_${id}_${at}`, data })) }
  })
}

const SCHEMA = `
  pragma journal_mode = wal;
  pragma synchronous = off;
  create table if not exists session (id text primary key, parent_id, directory, title, version, revert, time_updated);
  create table if not exists message (id text primary key, session_id, time_created, time_updated, data);
  create table if not exists part (id text primary key, message_id, session_id, time_updated, data);
  create table if not exists todo (session_id, content, status, position);
  create table if not exists credential (secret);`

/** An open connection, which keeps its data in the write-ahead log as a running agent does. */
export function openStore(file) {
  mkdirSync(dirname(file), { recursive: true })
  const database = new (loadSqlite().DatabaseSync)(file)
  database.exec(SCHEMA)
  return database
}

// A prepared statement would keep the connection open after `close`.
export const literal = (value) => (typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value))

export function addSession(database, messages, options = {}) {
  const {
    id = SESSION_ID,
    workspace = '/work/garden',
    parent = null,
    title = 'Garden',
    revert = null,
    todos = [],
  } = options
  const put = (table, ...values) => database.exec(`replace into ${table} values (${values.map(literal)})`)
  put('session', id, parent, workspace, title, '1.19.5', revert && JSON.stringify(revert), STARTED)
  for (const message of rowsOf(messages, id)) {
    put('message', message.id, id, message.created, message.created, JSON.stringify(message.info))
    for (const part of message.parts) put('part', part.id, message.id, id, message.created, JSON.stringify(part.data))
  }
  for (const [position, [content, status]] of todos.entries()) put('todo', id, content, status, position)
}

export function writeDatabase(home, messages, options = {}) {
  const file = options.file ?? join(dataFolder(home), 'opencode.db')
  const database = openStore(file)
  addSession(database, messages, options)
  database.close()
  return file
}

export function writeJsonStore(home, messages, { id = SESSION_ID, workspace = '/work/garden' } = {}) {
  const name = `session/project/${id}.json`
  const files = { [name]: { id, directory: workspace, title: 'Garden', version: '1.19.5' } }
  for (const message of rowsOf(messages, id)) {
    files[`message/${id}/${message.id}.json`] = { id: message.id, sessionID: id, ...message.info }
    for (const part of message.parts) files[`part/${message.id}/${part.id}.json`] = { sessionID: id, ...part.data }
  }
  const texts = Object.entries(files).map(([path, value]) => [path, JSON.stringify(value, null, 2)])
  return join(writeFiles(join(dataFolder(home), 'storage'), Object.fromEntries(texts)), name)
}

const todos = (status) => call('todowrite', { todos: [{ content: 'Water on odd days only', status }] })

export const SAMPLE = [
  prompt('Make the watering plan skip even days. Do not touch the pump driver.'),
  todos('in_progress'),
  call('read', { filePath: 'plan.js' }, { output: '1: export const waters = (day) => true' }),
  call('bash', { command: 'npm test' }, { output: 'not ok 1 - skips even days', metadata: { exit: 1 } }),
  call('edit', { filePath: 'plan.js', oldString: '=> true', newString: '=> day % 2 === 1' }),
  reply('The plan now skips even days.'),
  prompt('Run the tests again.'),
  call('bash', { command: 'npm test' }, { output: 'ok 1 - skips even days', metadata: { exit: 0 } }),
  todos('completed'),
  reply('They pass.'),
]

export const writeSample = (home, workspace) => writeDatabase(home, SAMPLE, { workspace })
export const writeSampleLegacy = (home, workspace) => writeJsonStore(home, SAMPLE, { workspace })
