// Builds OpenCode 2's tables. A message is its type and its own fields; the writer adds ids and times.
import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { loadSqlite } from '../../../src/main/system/sqlite'
import { dataFolder, literal, messageId, SESSION_ID, STARTED } from './opencode'

export const text = (words) => ({ type: 'text', text: words })
export const prompt = (words, extra = {}) => ({ type: 'user', text: words, ...extra })
export const synthetic = (words, metadata?, extra = {}) => ({ type: 'synthetic', text: words, metadata, ...extra })
export const idle = (outcome = 'succeeded', error?) => ({ type: 'idle', outcome, error })
export const assistant = (content, finish?, extra = {}) => ({
  type: 'assistant',
  agent: 'build',
  model: { id: 'm', providerID: 'p' },
  content,
  finish,
  ...extra,
})
export const reply = (words, extra?) => assistant([text(words)], 'stop', extra)
export const compaction = (summary, extra = {}) => ({
  type: 'compaction',
  status: 'completed',
  reason: 'auto',
  summary,
  ...extra,
})

export function call(name, input, { output = '', ...state } = {}) {
  const whole = { status: 'completed', input, content: [text(output)], ...state }
  const isOver = whole.status === 'completed' || whole.status === 'error'
  return assistant([{ type: 'tool', id: 'call_0', name, state: whole }], isOver ? 'tool-calls' : undefined)
}

const SCHEMA = `
  pragma journal_mode = wal;
  pragma synchronous = off;
  create table if not exists session_v2 (id text primary key, parent_id, directory, title, version, agent, revert,
    idle_outcome, time_updated);
  create table if not exists session_message (id text primary key, session_id, type, seq, time_updated, data);
  create table if not exists session_part (message_id, ordinal, data);
  create table if not exists session_inbox (session_id, type, enqueued_seq, time_created, payload);
  create table if not exists event_sequence (aggregate_id text primary key, seq);
  create table if not exists credential (secret);`

export const databaseIn = (home) => join(dataFolder(home), 'opencode.db')

/** An open connection, which keeps its data in the write-ahead log as a running agent does. */
export function openStore(file) {
  mkdirSync(dirname(file), { recursive: true })
  const database = new (loadSqlite().DatabaseSync)(file)
  database.exec(SCHEMA)
  return database
}

/** `inbox` holds what has not reached the model. With `split`, a reply's parts get rows of their own. */
export function addSession(database, messages, options = {}) {
  const { id = SESSION_ID, workspace = '/work/garden', parent = null, title = 'Garden', revert = null } = options
  const put = (table, ...values) => database.exec(`replace into ${table} values (${values.map(literal)})`)
  const rows = messages.flat()
  put(
    'session_v2',
    id,
    parent,
    workspace,
    title,
    '2.2.5',
    'build',
    revert && JSON.stringify(revert),
    'succeeded',
    STARTED,
  )
  for (const [index, { type, ...data }] of rows.entries()) {
    const [message, created] = [messageId(index + 1, id), STARTED + index * 1000]
    const parts = (options.split && data.content) || []
    const stored = { time: { created }, ...data, ...(parts.length > 0 && { content: [] }) }
    put('session_message', message, id, type, index * 3, created, JSON.stringify(stored))
    for (const [ordinal, part] of parts.entries()) put('session_part', message, ordinal, JSON.stringify(part))
  }
  for (const [index, { type, ...payload }] of (options.inbox ?? []).entries())
    put('session_inbox', id, type, index, STARTED + rows.length * 1000, JSON.stringify(payload))
}

export function writeDatabase(home, messages, options = {}) {
  const database = openStore(databaseIn(home))
  addSession(database, messages, options)
  database.close()
  return databaseIn(home)
}

/** Adds a part to the reply that stands at a share of the way through the session. */
export function addPart(file, part, share) {
  const database = openStore(file)
  const replies = "from session_message where type = 'assistant'"
  database.exec(`update session_message set data = json_insert(data, '$.content[#]', json(${literal(JSON.stringify(part))}))
    where id = (select id ${replies} order by seq limit 1 offset (select cast(${share} * (count(*) - 1) as int) ${replies}))`)
  database.close()
}

const todos = (status) => call('todowrite', { todos: [{ content: 'Water on odd days only', status }] })

export const SAMPLE = [
  prompt('Make the watering plan skip even days. Do not touch the pump driver.'),
  todos('in_progress'),
  call('read', { path: 'plan.js' }, { output: '1: export const waters = (day) => true' }),
  call('shell', { command: 'npm test' }, { output: 'not ok 1 - skips even days', metadata: { exit: 1 } }),
  call('edit', { path: 'plan.js', oldString: '=> true', newString: '=> day % 2 === 1' }),
  reply('The plan now skips even days.'),
  idle(),
  prompt('Run the tests again.'),
  call('shell', { command: 'npm test' }, { output: 'ok 1 - skips even days', metadata: { exit: 0 } }),
  todos('completed'),
  reply('They pass.'),
  idle(),
]

export const writeSample = (home, workspace) => writeDatabase(home, SAMPLE, { workspace })
