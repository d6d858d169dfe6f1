import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { cursor } from '../../src/main/agents/cursor'
import { loadSqlite } from '../../src/main/system/sqlite'
import { readRowData } from '../../src/main/tasks/reading/head-and-tail'
import { TaskList } from '../../src/main/tasks/task-list'
import { scratchFolder } from '../support/files'
import * as logs from '../support/logs/cursor'
import { eventsIn, processesOf, summarise } from './reading'

const { CHAT_ID, call, exited, prompt, ran, reply, result, said, turnEnded, typed, used, user } = logs
const WORKSPACE = '/work/my-shop.v2'
const CART = `${WORKSPACE}/src/cart.js`

const asked = vi.hoisted(() => [])
vi.mock('../../src/main/log-io/sqlite', async (original) => {
  const sqlite = await original()
  const noting =
    (query) =>
    (columns, sql, ...values) => {
      asked.push({ sql, values })
      return query(columns, sql, ...values)
    }
  const withDatabase = (file, use, options) => sqlite.withDatabase(file, (query) => use(noting(query)), options)
  return { ...sqlite, withDatabase }
})

const read = (file) => summarise(eventsIn(cursor.logsAt(file).find((log) => log.file === file)))
const reader =
  (write) =>
  (...rest) =>
    read(write(scratchFolder(), WORKSPACE, ...rest))
const transcript = reader(logs.writeTranscript)
const store = reader(logs.writeStore)
const editor = reader(logs.writeEditorChat)

async function taskListOn(home, env = {}) {
  const taskList = new TaskList({ home, platform: process.platform, env: { CARRYOVER_HOME: scratchFolder(), ...env } })
  onTestFinished(() => taskList.close())
  await taskList.scan()
  return taskList
}

const testing = [prompt('Fix it.'), call('c', 'Shell', { command: 'npm test' })]

describe.each([
  ['a transcript', transcript],
  ["the command's store", store],
])('%s', (_name, chat) => {
  test.each([
    ['a reply', [prompt('Fix it.'), reply('Fixed.')], 'completed'],
    ['a prompt', [prompt('Fix it.'), reply('Fixed.'), prompt('And the tax.')], 'open'],
    ['a call', testing, 'open'],
    ['reasoning alone', [prompt('Fix it.'), reply('[REDACTED]')], 'open'],
  ])('that ends in %s', (_end, messages, status) => {
    expect(chat(messages).status).toBe(status)
  })

  test("only the person's words are prompts", () => {
    const { words, all } = chat([
      user('<user_info>Linux</user_info>'),
      user('<attached_files>a.js</attached_files>\n<user_query>\nKeep </user_query> as it is.\n</user_query>'),
      reply('Kept.\n\n[REDACTED]'),
      user('<system_notification>It ended.</system_notification>\n<user_query>Say how it went.</user_query>'),
      user('<user_query>Briefly inform the user about the task result.</user_query>'),
      user('[Previous conversation summary]: They said <user_query>keep it</user_query>'),
      user('Plain words.'),
    ])
    expect(words).toEqual(['Keep </user_query> as it is.', 'Plain words.'])
    expect(all('reply').map(({ text }) => text)).toEqual(['Kept.'])
    expect(all('compaction')).toMatchObject([{ summary: 'They said <user_query>keep it</user_query>' }])
  })

  test('edits, and todos that are merged by id', () => {
    const todos = ['a', 'b', 'c'].map((id) => ({ id, content: `Step ${id}`, status: 'pending' }))
    const changes = [
      { id: 'a', status: 'completed' },
      { id: 'c', status: 'cancelled' },
    ]
    const found = chat([
      prompt('Go.'),
      call('1', 'TodoWrite', { merge: false, todos }),
      call('2', 'Write', { path: CART, contents: 'a\n' }),
      call('3', 'StrReplace', { path: CART, old_string: 'a', new_string: 'b' }),
      call('4', 'ApplyPatch', `*** Begin Patch\n*** Add File: ${WORKSPACE}/tax.js\n+c\n*** End Patch`),
      call('5', 'Delete', { path: `${WORKSPACE}/old.js` }),
      call('6', 'TodoWrite', { merge: true, todos: changes }),
    ])
    expect(found.todos).toEqual(['Step a: completed', 'Step b: pending'])
    expect(found.all('call').flatMap(({ action }) => action.edits ?? [])).toMatchObject([
      { type: 'write', path: 'src/cart.js', content: 'a\n' },
      { type: 'patch', path: 'src/cart.js', hunks: [{ before: 'a', after: 'b' }] },
      { type: 'write', path: 'tax.js', content: 'c\n' },
      { type: 'delete', path: 'old.js' },
    ])
  })

  test("without a folder of its own, the workspace is the one that its folder's name fits", () => {
    const reads = ['/etc/hosts', '/work/my-shop/v3/a.js', CART].map((path) => call(path, 'Read', { path }))
    const options = chat === store ? { side: null } : undefined
    expect(chat([prompt('Go.'), ...reads], options).session.workspace).toBe(WORKSPACE)
    expect(chat([prompt('Go.'), ...reads.slice(0, 2)], options).session.workspace).toBeUndefined()
  })
})

describe('endings in a transcript', () => {
  const ENDINGS = [
    [turnEnded('aborted', 'User aborted/interrupted manually.'), 'stopped'],
    [turnEnded('error', 'User aborted request'), 'interrupted'],
    [turnEnded('error', 'You have hit your usage limit.'), 'rate-limited'],
    [turnEnded('error', 'Connection failed.'), 'error'],
    [turnEnded('suspended'), 'interrupted'],
  ]

  test.each([...ENDINGS, [turnEnded('success'), 'completed']])('%j is %s', (end, status) => {
    expect(transcript([...testing, end]).status).toBe(status)
  })

  test.each(ENDINGS)("%j reaches the command's store, which is the one that is read", async (end, status) => {
    const home = scratchFolder()
    const env = { XDG_CONFIG_HOME: join(home, 'settings') }
    const messages = [...testing, exited('c', 1, 'no'), reply('It fa'), end]
    const logFile = logs.writeStore(home, WORKSPACE, messages, { folder: 'settings/cursor' })
    logs.writeTranscript(home, WORKSPACE, messages)
    expect((await taskListOn(home, env)).rows()).toMatchObject([{ id: `cursor:${CHAT_ID}`, status, logFile }])
  })

  test('one of the turn before does not', () => {
    const home = scratchFolder()
    logs.writeTranscript(home, WORKSPACE, [...testing, turnEnded('aborted')])
    expect(read(logs.writeStore(home, WORKSPACE, [...testing, prompt('Go on.')])).status).toBe('open')
  })

  test('by themselves they are no task', async () => {
    const home = scratchFolder()
    logs.writeTranscript(home, WORKSPACE, [turnEnded('error', 'Connection failed.')])
    expect((await taskListOn(home)).rows()).toEqual([])
  })

  test('a command has no known outcome, even in a turn that went well', () => {
    expect(transcript([...testing, reply('All pass.'), turnEnded('success')]).commands).toEqual(['npm test: unknown'])
  })
})

describe("the command's store", () => {
  test.each([
    [exited('c', 0, 'ok'), 'passed'],
    [exited('c', 2, 'no'), 'failed'],
    [result('c', 'Shell', 'It goes on in the background.'), 'unknown'],
    [result('c', 'Shell', 'Rejected', { output: { rejected: {} } }), 'never ran'],
  ])('outcome %#', (answer, outcome) => {
    expect(store([...testing, answer]).commands).toEqual([`npm test: ${outcome}`])
  })

  test('an output loses its wrapping, and an edit that failed says so', () => {
    const edit = call('e', 'StrReplace', { path: CART, old_string: 'a', new_string: 'b' })
    const failure = result('e', 'StrReplace', 'No match', { output: { error: {} }, isError: true })
    const { all, edits } = store([...testing, exited('c', 1, 'a\n```\nb'), edit, failure])
    expect([all('result')[0].output, edits[0].outcome]).toEqual(['a\n```\nb', 'failed'])
  })

  test('what compactions took away is read from their archives, and each summary once', () => {
    const summary = (text) => user(text, { providerOptions: { cursor: { isSummary: true } } })
    const archives = ['One', 'Two'].map((name) => ({ messages: [prompt(name), reply('Ok')], summary: summary(name) }))
    const { words, all } = store([summary('Two'), prompt('Three')], { archives })
    expect(words).toEqual(['One', 'Two', 'Three'])
    expect(all('compaction').map(({ summary, turn }) => [summary, turn])).toEqual([
      ['One', 1],
      ['Two', 2],
    ])
  })

  test('a prompt has the time that it was stamped with', () => {
    expect(store([prompt('Go.')], { meta: { createdAt: 1 } }).all('prompt')[0].at).toBe(logs.STARTED)
  })

  test('messages that are not JSON are refused by name, and the transcript is read instead', async () => {
    const home = scratchFolder()
    const file = logs.writeStore(home, WORKSPACE, [Buffer.from([200, 1, 7])])
    const logFile = logs.writeTranscript(home, WORKSPACE, testing)
    expect(readRowData(cursor.logsAt(file)[0]).problem).toMatchObject({ code: 'unknown-version', file })
    expect((await taskListOn(home)).rows()).toMatchObject([{ logFile, title: 'Fix it' }])
  })
})

describe('the editor', () => {
  const answered = [typed('Fix it.'), said('Fixed.')]
  const running = [typed('Fix it.'), ran('npm test', undefined, { status: 'loading' })]
  const questions = [{ id: 'q', prompt: 'Which?', options: ['Up', 'Down'].map((label) => ({ id: label[0], label })) }]
  const limit = { message: 'Too many requests', error: '{"error":"ERROR_RATE_LIMITED"}' }

  test.each([
    [answered, { status: 'completed' }, 'completed'],
    [[...answered, typed('More.')], { status: 'completed' }, 'open'],
    [running, { status: 'completed', unfinishedRunAt: 1 }, 'open'],
    [answered, { status: 'aborted', unfinishedRunAt: 1 }, 'open'],
    [answered, { status: 'generating' }, 'open'],
    [answered, { status: 'aborted' }, 'interrupted'],
    [answered, { status: 'parked' }, 'interrupted'],
    [[...answered, said('', { errorDetails: limit })], { status: 'completed' }, 'rate-limited'],
    [[typed('Go.'), used('ask_question', { questions }, undefined, { status: 'loading' })], {}, 'question'],
    [[typed('Go.'), used('create_plan', { plan: 'Do it.' }, undefined, { status: 'loading' })], {}, 'plan'],
  ])('ending %#', (bubbles, composer, status) => {
    expect(editor(bubbles, { composer }).status).toBe(status)
  })

  test('a call awaits approval only if the list of chats says so', () => {
    const composer = { status: 'generating' }
    expect(editor(running, { composer }).status).toBe('open')
    expect(editor(running, { composer, header: { hasBlockingPendingActions: true } }).status).toBe('approval')
  })

  test.each([
    [{ notInterrupted: true }, {}, 'passed'],
    [{ exitCode: 101, notInterrupted: true }, {}, 'failed'],
    [{ exitCodeV2: 0 }, {}, 'passed'],
    [{ output: 'half' }, {}, 'unknown'],
    [{ notInterrupted: true }, { status: 'cancelled' }, 'unknown'],
    [{ rejected: true }, { userDecision: 'rejected' }, 'never ran'],
  ])('a command with %j and %j', (answer, more, outcome) => {
    expect(editor([typed('Go.'), ran('npm test', answer, more)]).commands).toEqual([`npm test: ${outcome}`])
  })

  test('an edit is the difference between the stored contents, and names no other key', () => {
    const edit = (beforeContentId, afterContentId) =>
      used('edit_file_v2', { relativeWorkspacePath: CART }, { beforeContentId, afterContentId })
    const [empty, a, b] = ['empty', 'a', 'b'].map((name) => `composer.content.${name}`)
    const bubbles = [typed('Go.'), edit(empty, a), edit(a, b), edit(b, `composerData:${CHAT_ID}`)]
    expect(editor(bubbles, { contents: { empty: '', a: 'x\ny\n', b: 'x\nz\n' } }).edits).toMatchObject([
      { type: 'write', path: 'src/cart.js', content: 'x\ny\n' },
      { type: 'patch', hunks: [{ before: 'x\ny', after: 'x\nz' }] },
      { type: 'patch', hunks: [] },
    ])
  })

  test('answers, plans, todos, summaries and messages of its own making', () => {
    const conversationSummary = JSON.stringify({
      summary: 'So far.',
      clientShouldStartSendingFromInclusiveBubbleId: 'b2',
    })
    const { words, all, todos } = editor(
      [
        typed('Plan it.', { unifiedMode: 5 }),
        used('ask_question', { questions }, { answers: [{ questionId: 'q', selectedOptionIds: ['D'] }] }),
        used('create_plan', { plan: 'Go down.' }, {}, { userDecision: 'accepted' }),
        typed('A job ended.', { isSimulatedMsg: true, conversationSummary }),
        said('Good.', { conversationSummary }),
        said('', { capabilityType: 22 }),
      ],
      { composer: { todos: [{ content: 'Descend', status: 'in_progress' }] } },
    )
    expect([words, todos]).toEqual([['Plan it.', 'answer: Down'], ['Descend: in_progress']])
    expect([...all('answer'), ...all('plan')]).toMatchObject([
      { question: 'Which?', text: 'Down' },
      { text: 'Go down.' },
    ])
    expect(all('compaction')).toMatchObject([
      { summary: 'So far.', retained: [[3, 4]] },
      { summary: null, encrypted: true },
    ])
  })

  test('a chat and its subagent are read once each, from the database, and a draft is no log', async () => {
    const home = scratchFolder()
    const logFile = logs.writeEditorChat(home, WORKSPACE, answered)
    logs.writeEditorChat(home, WORKSPACE, answered, {
      id: 'sub',
      header: { subagentInfo: { parentComposerId: CHAT_ID } },
    })
    logs.writeEditorChat(home, WORKSPACE, [], { id: 'draft' })
    for (const name of [CHAT_ID, `${CHAT_ID}/subagents/sub`]) logs.writeTranscript(home, WORKSPACE, testing, name)
    const taskList = await taskListOn(home)
    expect(taskList.rows()).toMatchObject([{ logFile, status: 'completed' }])
    expect(taskList.logsOf(`cursor:${CHAT_ID}`).subagents.map(({ log }) => log.key)).toEqual([`${logFile}#sub`])
    expect([cursor.logsAt(logFile).length, taskList.foundLogs.problems]).toEqual([2, []])
  })

  test('a change to one chat changes its stamp alone', () => {
    const home = scratchFolder()
    const [file] = ['a', 'b'].map((id) => logs.writeEditorChat(home, WORKSPACE, answered, { id }))
    const before = cursor.logsAt(file)
    logs.writeEditorChat(home, WORKSPACE, [typed('Fix it.'), said('Other.')], { id: 'a' })
    expect(cursor.logsAt(file).map(({ stamp }, index) => stamp === before[index].stamp)).toEqual([false, true])
  })

  test('a listing reads a few rows of a long chat, by their keys, and never a token', () => {
    const file = logs.writeEditorChat(scratchFolder(), WORKSPACE, Array(200).fill(answered).flat())
    logs.run(file, "insert into ItemTable values ('cursorAuth/accessToken', 'x')", 'drop table composerHeaders')
    asked.length = 0
    expect(readRowData(cursor.logsAt(file)[0])).toMatchObject({ ending: 'completed', title: 'Fix it' })
    const keys = asked.flatMap(({ values }) => values)
    expect(keys.filter((key) => !/^(composerData|bubbleId):/.test(key))).toEqual(['composer.composerHeaders'])
    expect(keys.length).toBeLessThan(40)
    const database = new (loadSqlite().DatabaseSync)(file)
    onTestFinished(() => database.close())
    const steps = asked
      .filter(({ sql }) => /cursorDiskKV|ItemTable/.test(sql))
      .flatMap(({ sql, values }) => database.prepare(`explain query plan ${sql}`).all(...values))
    expect(steps.filter(({ detail }) => detail.startsWith('SCAN'))).toEqual([])
    expect(steps.length).toBeGreaterThan(keys.length)
  })

  test('a database that cannot be read in place is not copied', () => {
    const file = logs.writeEditorChat(scratchFolder(), WORKSPACE, answered)
    const database = new (loadSqlite().DatabaseSync)(file)
    database.exec("pragma journal_mode = wal; insert into ItemTable values ('a', 'b')")
    const log = readFileSync(`${file}-wal`)
    database.close()
    writeFileSync(`${file}-wal`, log)
    rmSync(`${file}-shm`, { force: true })
    expect(() => cursor.logsAt(file)).toThrow(file)
    expect(readdirSync(dirname(file))).toEqual(['state.vscdb', 'state.vscdb-wal'])
  })
})

describe('going on', () => {
  const session = (file) => ({ sessionId: CHAT_ID, file, workspace: WORKSPACE })

  test("only the command's chats have a command", () => {
    expect(['store.db', 'state.vscdb', 'a.jsonl'].map((file) => cursor.resume(session(file), 'Go on.'))).toEqual([
      { command: ['cursor-agent', '--resume', CHAT_ID], paste: true },
      { command: null, paste: true },
      { command: null, paste: true },
    ])
  })

  test.each([
    ['/home/a/.local/bin/cursor-agent', WORKSPACE, ['unknown', 'no', 'unknown']],
    ['/home/a/.local/bin/agent', '/work/other', ['no', 'no', 'no']],
    ['/Applications/Cursor.app/Contents/MacOS/Cursor', '/', ['no', 'unknown', 'unknown']],
    ['/usr/bin/ssh-agent', WORKSPACE, ['no', 'no', 'no']],
  ])('who %s in %s may own', (program, cwd, lives) => {
    const processes = processesOf([{ pid: 7, args: [program], cwd }])
    const live = (file) => cursor.presence(session(file), processes).live
    expect(['store.db', 'state.vscdb', 'a.jsonl'].map(live)).toEqual(lives)
  })
})
