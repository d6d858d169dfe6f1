// Ordinary damage reads as the clean file does. What cannot be read is named, and holds up nothing else.
import { spawnSync } from 'node:child_process'
import { appendFileSync, chmodSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { noteFor } from '../../src/main/tasks/operations/notes'
import { rowDataOf } from '../../src/main/tasks/reading/head-and-tail'
import { analyseLog } from '../../src/main/tasks/reading/whole-log'
import { TaskList } from '../../src/main/tasks/task-list'
import { COMMAND, envOf } from '../support/command'
import { scratchFolder } from '../support/files'
import * as claude from '../support/logs/claude-code'
import * as cline from '../support/logs/cline'
import * as codex from '../support/logs/codex'
import * as opencode from '../support/logs/opencode'
import { addRecord, editRecords, editText, STORES, sampleOf, seen, storesWith } from '../support/stores'

const LINES = storesWith('lines', 'frames')
const TEXTS = storesWith('lines', 'frames', 'document', 'files')
const named = (...names) => STORES.filter(({ name }) => names.some((start) => name.startsWith(start)))

const resaved = (edit) => (sample) => {
  if (sample.layout === 'frames') editText(sample, edit)
  else for (const file of sample.files()) writeFileSync(file, edit(readFileSync(file, 'utf8')))
}
const midLine = (edit) => (sample) =>
  editText(sample, (text) =>
    text
      .split('\n')
      .map((line, index) => (index === 5 ? edit(line) : line))
      .join('\n'),
  )
const relinked = (parentOf) => (sample) =>
  editRecords(sample, (records) => records.map((each) => (each.uuid ? { ...each, parentUuid: parentOf(each) } : each)))
const padded = (sample) => {
  for (const file of sample.files()) appendFileSync(file, Buffer.alloc(4096))
}
const reversedKeys = (_key, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value

const ORPHANS = {
  'claude-code': claude.result('nobody', 'ok'),
  cline: cline.returns('ok', { tool_use_id: 'nobody' }),
  codex: { type: 'response_item', payload: { type: 'function_call_output', call_id: 'nobody', output: 'ok' } },
  'copilot-cli': { type: 'tool.execution_complete', data: { toolCallId: 'nobody', success: true } },
  dsh: { type: 'tool/result', data: { message: { role: 'tool', toolCallId: 'nobody', content: [] } } },
  'gemini-cli': {
    id: 'x',
    type: 'user',
    content: [{ functionResponse: { id: 'nobody', response: { output: 'ok' } } }],
  },
  pi: { type: 'message', message: { role: 'toolResult', toolCallId: 'nobody', content: [] } },
  'qwen-code': { type: 'tool_result', message: { parts: [{ functionResponse: { id: 'nobody' } }] } },
}
const MISSHAPEN = {
  'claude-code': { type: 'assistant', message: 7 },
  cline: { role: 'assistant', type: 'say', text: 7, content: 7 },
  codex: { type: 'event_msg', payload: 7 },
  'copilot-cli': { type: 'tool.execution_start', data: 7 },
  cursor: { role: 'assistant', type: 2, text: 7, message: 7 },
  dsh: { type: 'tool/call', data: 7 },
  'gemini-cli': { id: 'x', type: 'gemini', content: 7 },
  pi: { type: 'message', message: 7 },
  'qwen-code': { type: 'assistant', message: 7 },
  roo: { type: 'say', text: 7 },
  opencode: { type: 'tool', state: 7 },
  kilo: { type: 'text', text: 7 },
}

const DAMAGE = [
  ['a byte-order mark', TEXTS, resaved((text) => `\uFEFF${text}`), 0],
  ['UTF-16', storesWith('lines', 'document', 'files'), resaved((text) => Buffer.from(`\uFEFF${text}`, 'utf16le')), 0],
  ['CRLF', TEXTS, resaved((text) => text.replaceAll('\n', '\r\n')), 0],
  ['CR alone', storesWith('lines'), resaved((text) => text.replaceAll('\n', '\r')), 0],
  [
    'a comma after the last item',
    storesWith('document', 'files'),
    resaved((text) => text.replace(/[\]}]$/, ',\n$&')),
    0,
  ],
  ['blank lines', TEXTS, resaved((text) => `\n${text.replaceAll('\n', '\n \r\n\n')}`), 0],
  ['no last newline', LINES, resaved((text) => text.trimEnd()), 0],
  [
    'keys in another order',
    storesWith('lines', 'frames', 'document'),
    (sample) => editRecords(sample, (records) => JSON.parse(JSON.stringify(records), reversedKeys)),
    0,
  ],
  ['NUL padding at the end', TEXTS, padded, 0],
  ['NUL padding in the middle', LINES, midLine((line) => '\0'.repeat(512) + line), 0],
  ['a torn last line', LINES, (sample) => editText(sample, (text) => `${text}{"type":"us`), 1],
  ['a torn line in the middle', LINES, midLine((line) => `${line.slice(0, 30)}\n${line}`), 1],
  ['a torn line that runs into the next', LINES, midLine((line) => `{"type":"us${line}`), 1],
  [
    'a line torn after a colon that runs into the next',
    named('Claude', 'Codex', 'DeepSeek'),
    midLine((line) => `{"type":${line}`),
    1,
  ],
  ['a lost newline', LINES, (sample) => editText(sample, (text) => text.replace(/^((?:.*\n){5}.*)\n/, '$1')), 0],
  ['a record that is no object', STORES, (sample) => addRecord(sample, 7), 1],
  ['a known record of the wrong shape', STORES, (sample) => addRecord(sample, MISSHAPEN[sample.agent]), 1],
  [
    'an orphan tool result',
    named('Claude', 'Cline sessions', 'Codex', 'DeepSeek', 'Gemini', 'pi', 'Qwen'),
    (sample) => addRecord(sample, ORPHANS[sample.agent], 0.3),
    0,
  ],
  ['broken parent links', named('Claude'), relinked(() => 'gone'), 0],
  ['cyclic parent links', named('Claude'), relinked(({ uuid }) => (uuid === 'u2' ? 'u21' : uuid)), 0],
]

async function skippedIn(log) {
  const analysis = await analyseLog(log, null, null)
  return rowDataOf(analysis).skipped + Number(analysis.deferred !== null)
}

describe.each(DAMAGE)('%s', (_kind, stores, damage, skipped) => {
  test.each(stores)('$name', async (store) => {
    const sample = sampleOf(store)
    const clean = await seen(sample.log())
    damage(sample)
    expect(await seen(sample.log())).toEqual(clean)
    expect(await skippedIn(sample.log())).toBe(skipped)
  })
})

describe.each([
  ['a half-written list', (text) => `${text.slice(0, text.lastIndexOf(']'))},{"ts":17`],
  ['a list with a hole of NUL', (text) => `${text.slice(0, text.lastIndexOf(']'))},{"ts":17${'\0'.repeat(512)}"}]`],
])('%s keeps its whole records, but is not taken for finished', (_kind, edit) => {
  test.each(storesWith('document'))('$name', async (store) => {
    const sample = sampleOf(store)
    const clean = await seen(sample.log())
    editText(sample, edit)
    const { rows, facts, listed } = await seen(sample.log())
    expect([rows.map(({ text }) => text), facts]).toEqual([clean.rows.map(({ text }) => text), clean.facts])
    expect([listed.ending, await skippedIn(sample.log())]).toEqual([null, 1])
  })
})

async function taskListOn(home) {
  const taskList = new TaskList({ home, platform: process.platform, env: { CARRYOVER_HOME: scratchFolder() } })
  onTestFinished(() => taskList.close())
  await taskList.scan()
  return taskList
}

async function onlyNote(home) {
  const taskList = await taskListOn(home)
  expect(taskList.rows()).toHaveLength(1)
  const { note, report } = await noteFor(taskList, taskList.rows()[0].id, { language: 'en' })
  return { ...report, markdown: note.markdown }
}

/** The table that holds what was said. */
const wordsTable = ({ name }) => (name === 'OpenCode 2' ? 'session_message' : 'part')

/** Puts JSON text into the first prompt, wherever the store keeps it. */
function addToPrompt(sample, added) {
  if (sample.layout === 'rows') {
    return editRecords(sample, (records) => JSON.parse(JSON.stringify(records).replace('Do not', `${added} Do not`)))
  }
  if (sample.layout !== 'database') return resaved((text) => text.replaceAll('Do not', `${added} Do not`))(sample)
  const database = opencode.openStore(sample.file)
  database.exec(`update ${wordsTable(sample)} set data = replace(data, 'Do not', '${added} Do not')`)
  database.close()
}

describe('a listing of a long log agrees with the whole log', () => {
  const filler = 'x'.repeat(100_000)
  const first = (text) => claude.prompt(text, { parentUuid: null, turnPosition: { promptIndex: 1 } })
  test('on the title, once the first prompt was rewound', async () => {
    const steps = [first('Add a table.'), claude.reply(filler), first('Add a chart.'), claude.call('t', 'Bash', {})]
    const { listed, row } = await seen(
      sampleOf({ ...STORES[0], write: (...place) => claude.writeClaudeLog(...place, steps) }).log(),
    )
    expect([listed.title, row.title]).toEqual(['Add a chart', 'Add a chart'])
  })

  test.each(['', 'Named thread'])('that a turn with no prompt is no task, with the name "%s"', async (thread_name) => {
    const records = codex.codexRecords([codex.meta({ base_instructions: filler }), codex.event('task_started')])
    const { home, log } = sampleOf({ agent: 'codex', write: (home) => codex.writeRollout(home, records) })
    writeFileSync(join(home, '.codex', 'session_index.jsonl'), JSON.stringify({ id: codex.THREAD_ID, thread_name }))
    const { listed, row } = await seen(log())
    expect([listed.empty, row.empty]).toEqual([true, true])
  })
})

describe.each(STORES)('$name', (store) => {
  test('U+2028 stays in a prompt, and half a surrogate pair is replaced', async () => {
    const sample = sampleOf(store)
    addToPrompt(sample, 'Keep a\u2028b and c\\ud83d.')
    const { rows } = await seen(sample.log())
    expect(rows.find(({ role }) => role === 'user').text).toContain('Keep a\u2028b and c\uFFFD.')
    const { markdown, title, status, skipped } = await onlyNote(sample.home)
    expect([(markdown + title).isWellFormed(), status, skipped]).toEqual([true, 'completed', []])
  })

  test('an empty stub is no task and no problem', async () => {
    const sample = sampleOf(store)
    for (const file of sample.files()) writeFileSync(file, '')
    const taskList = await taskListOn(sample.home)
    expect([taskList.rows(), taskList.foundLogs.problems]).toEqual([[], []])
  })

  test.each([
    '/work/my 项目',
    'C:\\Users\\Ann Lee\\shop',
    '/mnt/c/Users/Ann/shop',
    '\\\\wsl.localhost\\Ubuntu\\home\\ann\\shop',
  ])('a workspace at %s keeps its spelling, and its files their relative paths', async (workspace) => {
    const { changes } = await onlyNote(sampleOf(store).home)
    const report = await onlyNote(sampleOf(store, { workspace, home: join(scratchFolder(), '我的 home') }).home)
    expect(report).toMatchObject({ workspace, status: 'completed' })
    expect(report.changes.map(({ path, verdict }) => [path, verdict])).toEqual([[changes[0].path, 'unverified']])
    expect(report.repository.problem.message).toContain(workspace)
  })
})

test.each(storesWith('lines'))('$name: a 20 MB line is read whole', async (store) => {
  const sample = sampleOf(store)
  const { listed } = await seen(sample.log())
  editText(sample, (text) =>
    text
      .replace('1: export', `${'x'.repeat(20e6)}$&`)
      .replace(/(1\\t|"aggregated_output":"|"(?:content|output|text|old_string)":")export/, `$1${'x'.repeat(20e6)}`),
  )
  expect(sample.log().size).toBeGreaterThan(20e6)
  expect((await seen(sample.log())).listed).toEqual(listed)
  expect(await skippedIn(sample.log())).toBe(0)
})

describe('a task that its own agent can no longer open still gets a note', () => {
  const tornFirstLine = (sample) => editText(sample, (text) => text.slice(20))
  const ruined = ({ file }) => writeFileSync(file, '\u0001garbage')
  const cutInHalf = (sample) => editText(sample, (text) => text.slice(0, text.length / 2))
  test.each([
    ...LINES.map((store) => [store.name, 'torn first line', store, tornFirstLine]),
    ...storesWith('document').map((store) => [store.name, 'cut in half', store, cutInHalf]),
    ...named('Cline task', 'Roo', 'OpenCode, older').map((store) => [store.name, 'main file ruined', store, ruined]),
  ])('%s, %s', async (_name, _kind, store, damage) => {
    const sample = sampleOf(store)
    damage(sample)
    const { markdown, skipped } = await onlyNote(sample.home)
    // Qwen Code's first line is the first request itself.
    const request =
      store.agent === 'qwen-code' ? /Run the tests again/ : /Round the (cart|basket) total|Make the watering plan/
    expect(markdown).toMatch(request)
    expect(skipped).not.toEqual([])
  })
})

test.each([
  ['Cline sessions', `${cline.SESSION_ID}.json`],
  ['Roo', 'history_item.json'],
])('%s: a ruined %s is counted as skipped', async (store, name) => {
  const { home, file } = sampleOf(named(store)[0])
  writeFileSync(join(dirname(file), name), 'garbage')
  expect((await onlyNote(home)).skipped).toMatchObject([{ reason: `${name} could not be read`, count: 1 }])
})

describe('a time beyond the calendar is left out', () => {
  test('as the end of a rate limit', async () => {
    const home = scratchFolder()
    cline.writeSession(home, [cline.typed('Go.'), cline.fails('Rate limit: try again in 999999999999 days')])
    expect(await onlyNote(home)).toMatchObject({ status: 'rate-limited', resetsAt: null })
  })

  test('as the last change to a session', () => {
    const { file, log } = sampleOf(storesWith('database')[0])
    const database = opencode.openStore(file)
    database.exec('update session set time_updated = 1e300')
    database.close()
    expect(log().modifiedAt).toBe(opencode.STARTED + 9000)
  })
})

describe('what cannot be read is named, and holds up nothing else', () => {
  const besideSoundTask = (store) => {
    const sample = sampleOf(store)
    claude.writeClaudeLog(sample.home, '/work/other', [claude.prompt('Sound task.'), claude.reply('Done.')], 'sound')
    return sample
  }
  const dropParts = (sample) => {
    const database = opencode.openStore(sample.file)
    database.exec(`drop table ${wordsTable(sample)}`)
    database.close()
  }
  const newerVersion = (sample) => editText(sample, (text) => text.replace(/("version": ?)\d/, '$199'))

  test.each([
    ...named('DeepSeek', 'Cline sessions').map((store) => [store.name, store, newerVersion, /99/]),
    ...storesWith('database').map((store) => [store.name, store, dropParts, `no "${wordsTable(store)}" table`]),
  ])('%s: an unknown format version', async (_name, store, damage, cause) => {
    const sample = besideSoundTask(store)
    damage(sample)
    const taskList = await taskListOn(sample.home)
    const problems = [...taskList.foundLogs.problems, ...taskList.rows().flatMap(({ problem }) => problem ?? [])]
    expect(problems).toMatchObject([
      { code: 'unknown-version', file: sample.file, message: expect.stringMatching(cause) },
    ])
    expect(taskList.row('claude-code:sound').status).toBe('completed')
  })

  test('a workspace that cannot be reached', async ({ skip }) => {
    skip(process.platform === 'win32', 'not run: links need a privilege on Windows')
    const workspace = join(scratchFolder(), 'mount')
    symlinkSync(workspace, workspace)
    const { repository, markdown } = await onlyNote(sampleOf(STORES[0], { workspace }).home)
    expect(repository.problem).toMatchObject({ code: 'folder-unreachable', file: workspace })
    expect(markdown).toContain('Round the cart total')
  })

  test.for(STORES)('$name: no permission', (store, { skip }) => {
    skip(process.platform === 'win32', 'not run: file modes do not deny reading on Windows')
    const { home, file } = besideSoundTask(store)
    // Root reads anything, unless it gives up the right to.
    const unprivileged = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : []
    const run = (...command) => {
      const [program, ...args] = [...unprivileged, ...command]
      return spawnSync(program, args, { env: envOf(home), encoding: 'utf8' })
    }
    skip(run('true').status !== 0, 'not run: root cannot give up its privileges here')
    for (const locked of [file, dirname(file)]) {
      chmodSync(locked, 0)
      const { stdout } = run(process.execPath, COMMAND, 'doctor', '--json')
      chmodSync(locked, 0o700)
      const { agents, problems } = JSON.parse(stdout)
      expect(problems).toContainEqual({ code: 'no-permission', file: locked, message: `${locked}: permission denied` })
      expect(agents.find(({ id }) => id === 'claude-code').versions).toHaveLength(1)
    }
  })
})
