// Cursor's three stores. One script of messages makes a transcript or a command's store; the editor has its own.
import { createHash } from 'node:crypto'
import { mkdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { cursor } from '../../../src/main/agents/cursor'
import { loadSqlite } from '../../../src/main/system/sqlite'
import { jsonLines, writeFiles } from '../files'

export const CHAT_ID = '7c1d2e3f-0a4b-4c5d-8e6f-7a8b9c0d1e2f'
export const STARTED = Date.parse('2026-08-24T20:01:00Z')

export const user = (text, more) => ({ role: 'user', content: [{ type: 'text', text }], ...more })
export const prompt = (text) =>
  user(`<timestamp>Monday, Aug 24, 2026, 3:01 PM (UTC-5)</timestamp>\n<user_query>\n${text}\n</user_query>`)
export const reply = (text) => ({ role: 'assistant', content: [{ type: 'text', text }] })
export const call = (toolCallId, toolName, args, text) => ({
  role: 'assistant',
  content: [
    text ? { type: 'text', text } : { type: 'redacted-reasoning' },
    { type: 'tool-call', toolCallId, toolName, args },
  ],
})
export const result = (toolCallId, toolName, result, details = { output: { success: {} }, isError: false }) => ({
  role: 'tool',
  content: [{ type: 'tool-result', toolCallId, toolName, result }],
  providerOptions: { cursor: { highLevelToolCallResult: details } },
})
export const exited = (id, code, output) =>
  result(
    id,
    'Shell',
    `Exit code: ${code}\n\nCommand output:\n\n\`\`\`\n${output}\n\`\`\`\n\nCommand completed in 9 ms.`,
  )
export const turnEnded = (status, error) => ({ type: 'turn_ended', status, error })

const FIRST = 'Round the cart total to cents. Do not add a dependency.'
const FAILURE = 'not ok 1 - rounds the total\n# fail 1'
const SOURCE = 'export const total = (sum) => sum\n'
const ROUNDED = 'export const total = (sum) => Math.round(sum * 100) / 100\n'

const sample = (workspace, path = `${workspace}/cart.js`) => [
  prompt(FIRST),
  call('c1', 'Read', { path }),
  result('c1', 'Read', `1: ${SOURCE}`),
  reply('Round the cart total in cart.js itself?'),
  turnEnded('success'),
  prompt('Yes.'),
  call('c2', 'Shell', { command: 'npm test' }),
  exited('c2', 1, FAILURE),
  call('c3', 'StrReplace', { path, old_string: SOURCE, new_string: ROUNDED }, 'It reports "fail 1".'),
  result('c3', 'StrReplace', 'Updated.'),
  call('c4', 'Shell', { command: 'npm test' }),
  exited('c4', 0, 'ok 1 - rounds the total\n# pass 1'),
  reply('The total is rounded.'),
  turnEnded('success'),
]

function transcriptPart({ type, text, toolName, args }) {
  if (type === 'tool-call') return { type: 'tool_use', name: toolName, input: args }
  return { type: 'text', text: text ?? '[REDACTED]' }
}

export function writeTranscript(home, workspace, messages, name = `${CHAT_ID}/${CHAT_ID}`) {
  const slug = workspace.replace(/[^a-z\d]+/gi, '-').replace(/^-|-$/g, '')
  const file = join('.cursor', 'projects', slug, 'agent-transcripts', `${name}.jsonl`)
  const records = messages
    .filter(({ role }) => role !== 'tool')
    .map((each) => (each.content ? { role: each.role, message: { content: each.content.map(transcriptPart) } } : each))
  return join(writeFiles(home, { [file]: jsonLines(records) }), file)
}

// A prepared statement would keep the connection open after `close`.
const bytes = (value) => `x'${Buffer.from(value).toString('hex')}'`
export const text = (value) => `cast(${bytes(typeof value === 'string' ? value : JSON.stringify(value))} as text)`

export function run(file, ...statements) {
  mkdirSync(dirname(file), { recursive: true })
  const database = new (loadSqlite().DatabaseSync)(file)
  database.exec(`begin; ${statements.join(';')}; commit`)
  database.close()
}

const varint = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))])
const field = (number, value) =>
  Buffer.concat([Buffer.from([...varint(number * 8 + 2), ...varint(value.length)]), value])

/** How each database was written, so that it can be written again with other messages. */
const written = new Map()

export function editMessages(file, edit) {
  const { messages, write } = written.get(file)
  write(edit(messages))
}

/** `archives` are the compactions, each `{ messages, summary }`. */
export function writeStore(home, workspace, messages, options = {}) {
  const { id = CHAT_ID, archives = [], meta, side = { cwd: workspace }, folder = '.cursor' } = options
  const file = join(home, folder, 'chats', createHash('md5').update(workspace).digest('hex'), id, 'store.db')
  const rows = []
  function blob(value) {
    const data = Buffer.isBuffer(value) ? value : Buffer.from(JSON.stringify(value))
    const hash = createHash('sha256').update(data).digest()
    rows.push(`replace into blobs values ('${hash.toString('hex')}', ${bytes(data)})`)
    return hash
  }
  const listOf = (each) => each.filter(({ type }) => type !== 'turn_ended').map((message) => field(1, blob(message)))
  const archived = archives.map((each) => blob(Buffer.concat([...listOf(each.messages), field(4, blob(each.summary))])))
  const mode = Buffer.from([80, 1])
  const root = blob(Buffer.concat([...listOf(messages), mode, ...archived.map((hash) => field(13, hash))]))
  const about = { agentId: id, latestRootBlobId: root.toString('hex'), name: 'New Agent', createdAt: STARTED, ...meta }
  rmSync(file, { force: true })
  run(
    file,
    'create table blobs (id text primary key, data blob); create table meta (key text primary key, value text)',
    `insert into meta values ('0', '${Buffer.from(JSON.stringify(about)).toString('hex')}')`,
    ...rows,
  )
  if (side) writeFiles(dirname(file), { 'meta.json': JSON.stringify({ updatedAtMs: STARTED + 60_000, ...side }) })
  written.set(file, { messages, write: (others) => writeStore(home, workspace, others, options) })
  return file
}

export const typed = (text, more) => ({ type: 1, text, ...more })
export const said = (text, more) => ({ type: 2, text, ...more })
export const used = (name, params, result, more) =>
  said('', {
    capabilityType: 15,
    toolFormerData: {
      name,
      status: 'completed',
      params: JSON.stringify(params),
      result: JSON.stringify(result),
      ...more,
    },
  })
export const ran = (command, result, more) => used('run_terminal_command_v2', { command, cwd: '' }, result, more)

export const editorDatabase = (home) =>
  join(cursor.roots({ home, platform: process.platform, env: {} }).at(-1), 'state.vscdb')

const EDITOR_TABLES = `
  create table if not exists ItemTable (key text unique on conflict replace, value blob);
  create table if not exists cursorDiskKV (key text unique on conflict replace, value blob);
  create table if not exists composerHeaders (composerId text primary key, value text)`

export function writeEditorChat(home, workspace, bubbles, options = {}) {
  const { id = CHAT_ID, composer, header, contents = {} } = options
  const file = editorDatabase(home)
  const about = { composerId: id, lastUpdatedAt: STARTED, workspaceIdentifier: { uri: { fsPath: workspace } } }
  const fullConversationHeadersOnly = bubbles.map(({ type }, index) => ({ bubbleId: `b${index}`, type }))
  const rows = [
    [`composerData:${id}`, { _v: 16, ...about, status: 'completed', fullConversationHeadersOnly, ...composer }],
    ...bubbles.map((bubble, index) => [`bubbleId:${id}:b${index}`, bubble]),
    ...Object.entries(contents).map(([name, content]) => [`composer.content.${name}`, content]),
  ]
  run(
    file,
    EDITOR_TABLES,
    `replace into composerHeaders values ('${id}', ${text({ ...about, ...header })})`,
    ...rows.map(([key, value]) => `insert into cursorDiskKV values ('${key}', ${text(value)})`),
  )
  written.set(file, { messages: bubbles, write: (others) => writeEditorChat(home, workspace, others, options) })
  return file
}

export const writeSample = (home, workspace) => writeTranscript(home, workspace, sample(workspace))

export const writeSampleStore = (home, workspace) =>
  writeStore(home, workspace, [{ role: 'system', content: 'Be useful.' }, ...sample(workspace)])

export function writeSampleEditor(home, workspace) {
  const path = `${workspace}/cart.js`
  const ids = { beforeContentId: 'composer.content.a', afterContentId: 'composer.content.b' }
  const bubbles = [
    typed(FIRST),
    used('read_file_v2', { targetFile: path }, { contents: SOURCE }),
    said('Round the cart total in cart.js itself?'),
    typed('Yes.'),
    ran('npm test', { output: FAILURE, exitCode: 1, notInterrupted: true }),
    used('edit_file_v2', { relativeWorkspacePath: path }, ids),
    ran('npm test', { output: 'ok 1 - rounds the total\n# pass 1', notInterrupted: true }),
    said('The total is rounded.'),
  ]
  return writeEditorChat(home, workspace, bubbles, { contents: { a: SOURCE, b: ROUNDED } })
}
