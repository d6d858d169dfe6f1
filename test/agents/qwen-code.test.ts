import { writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { qwenCode } from '../../src/main/agents/qwen-code'
import { logsAtPath } from '../../src/main/tasks/discovery/roots'
import { scratchFolder } from '../support/files'
import * as built from '../support/logs/qwen-code'
import { assistant, call, calling, prompt, reply, result, shell, system, telemetry } from '../support/logs/qwen-code'
import { eventsOf, everyTail, infoOf, logsUnder, only, statusOf } from '../support/logs/reading'
import { processesOf, summarise } from './reading'

const logOf = (...lines) => qwenCode.logsAt(built.writeRecords(scratchFolder(), built.qwenRecords(lines)))[0]
const read = (...lines) => summarise(eventsOf(logOf(...lines)))
const ASK = prompt('Water the beans.')
const SHELL = 'run_shell_command'
const TESTS = { command: 'npm test' }
const REFUSAL = ['[Operation Cancelled] Reason: User did not allow tool call', { status: 'cancelled' }]
const failure = (status_code, error_message, more) => telemetry('api_error', { status_code, error_message, ...more })
const BAD = failure(400, '400 No such model.')

describe('endings', () => {
  test.each([
    ['a last reply', [reply('Done.')], 'completed'],
    ['one whose telemetry is missing', [{ ...assistant([{ text: 'Done.' }]), usageMetadata: {} }], 'completed'],
    ['a kill in a reply', [shell('c', 'ls', '')], 'open'],
    ['a kill that lost the last record', [shell('c', 'ls', ''), telemetry('api_response')], 'open'],
    ['a kill in a tool', [calling('c', SHELL, TESTS)], 'open'],
    ['Esc in a reply', [shell('c', 'ls', ''), assistant([{ text: 'I will' }])], 'stopped'],
    ['Esc before it', [failure(undefined, 'Aborted.', { error_type: 'APIUserAbortError' })], 'stopped'],
    ['Esc in a tool', [call('c', SHELL, TESTS, '[Operation Cancelled]', { status: 'cancelled' })], 'stopped'],
    ['a refusal', [call('c', SHELL, TESTS, ...REFUSAL)], 'stopped'],
    ['an error', [BAD], 'error'],
    ['an error in the middle of a call', [BAD, calling('c', SHELL, TESTS)[1]], 'error'],
    ['a rate limit', [failure(429, '429 Slow down.')], 'rate-limited'],
    ['a retry that worked', [failure(503, '503 Busy.'), reply('Done.')], 'completed'],
    ["a subagent's error", [reply('Done.'), failure(400, 'No.', { prompt_id: 's#Explore-1#0' })], 'completed'],
    ['a failed compaction', [reply('Done.'), failure(400, 'No.', { prompt_id: 'compress-1' })], 'completed'],
    ['a reply that was continued to its end', Array(3).fill(reply('And')), 'completed'],
    ['one that was given up', Array(4).fill(reply('And')), 'max-tokens'],
    ['a question', [calling('c', 'ask_user_question', { questions: [] })], 'waiting'],
    ['a plan under review', [calling('c', 'exit_plan_mode', { plan: 'Water.' })], 'waiting'],
    ['a blocked goal', [reply('I cannot.'), system('goal_state', { cause: 'blocked' })], 'blocked'],
    [
      'a built-in command in an editor',
      [system('slash_command', { phase: 'result', outputHistoryItems: [] })],
      'completed',
    ],
    ["the daemon's word", [reply('I will'), system('turn_result', { state: 'cancelled' })], 'stopped'],
    ['a word that is new', [reply('Done.'), system('turn_result', { state: 'evaporated' })], 'interrupted'],
  ])('%s', (_name, lines, status) => {
    const log = logOf(ASK, lines)
    expect(statusOf(log, everyTail(log, 150))).toBe(status)
  })
})

describe("the person's words", () => {
  test('leave out attached files, hook context and the expansion of a command', () => {
    const hook = { text: '<qwen:user-prompt-submit-context>\nIt rains.\n</qwen:user-prompt-submit-context>' }
    const { words } = read(
      built.user([{ text: 'See @bed.md' }, { text: '\n--- Content from referenced files ---' }, { text: 'beans' }]),
      built.user([{ text: 'A long paste.' }, hook], { systemPayload: { displayText: '[Pasted]', hookContext: 'x' } }),
      system('slash_command', { phase: 'invocation', rawCommand: '/weed north', sentToModel: true }),
      prompt('Pull gently in: north'),
      prompt('[Sent meanwhile] Slowly.', {
        subtype: 'mid_turn_user_message',
        systemPayload: { displayText: 'Slowly.' },
      }),
    )
    expect(words).toEqual(['See @bed.md', 'A long paste.', '/weed north', 'queued: Slowly.'])
  })

  test.each(['notification', 'cron', 'goal_runtime', 'forecast'])('are not a message of the kind %s', (subtype) => {
    expect(read(ASK, reply('Done.'), prompt('Go on.', { subtype })).words).toEqual(['Water the beans.'])
  })

  test('a goal and a built-in command are notices', () => {
    const { all } = read(
      system('goal_state', { cause: 'create', snapshot: { goal: { objective: 'Wet beans' } } }),
      system('slash_command', { phase: 'invocation', rawCommand: '/model' }),
    )
    expect(all('notice').map(({ origin, text }) => `${origin}: ${text}`)).toEqual([
      'goal: Wet beans',
      'command: /model',
    ])
  })

  test('a rewind undoes them, and a link that only skips records does not', () => {
    const trunk = [
      ASK,
      telemetry('api_response'),
      { ...assistant([{ text: 'How?' }]), uuid: 'trunk' },
      prompt('By hose.'),
    ]
    const log = logOf(trunk, BAD, { ...system('rewind'), parentUuid: 'trunk' })
    expect([summarise(eventsOf(log)).words, statusOf(log, everyTail(log, 150))]).toEqual([
      ['Water the beans.'],
      'completed',
    ])
    expect(read(trunk, prompt('By can.', { parentUuid: 'trunk' })).words).toHaveLength(3)
  })
})

describe('tools', () => {
  test.each([
    ['passes', built.printed('npm test', 'ok', 0), {}, 'passed'],
    ['fails', built.printed('npm test', 'no', 1), { status: 'error' }, 'failed'],
    [
      'fails in an older version, with a hint after it',
      `${built.printed('npm test', 'no', 1)}\n\nA hint.`,
      {},
      'failed',
    ],
    ['times out', 'Command timed out after 5ms.', {}, 'unknown'],
    ['is denied by a rule', 'Declined.', { status: 'error', executionStatus: 'not_started' }, 'never ran'],
  ])('a command that %s', (_name, output, details, outcome) => {
    expect(read(ASK, call('c', SHELL, TESTS, output, details)).commands).toEqual([`npm test: ${outcome}`])
  })

  test('every edit tool is known, also when it is called through another', () => {
    const { edits } = read(
      ASK,
      call('a', 'write_file', { file_path: 'a.js', content: 'a' }, ''),
      call('b', 'edit', { file_path: 'b.js', old_string: '', new_string: 'b' }, ''),
      call('c', 'edit', { file_path: 'c.js', old_string: 'dry', new_string: 'wet' }, 'No match.', { status: 'error' }),
      call('d', 'tool_call', { name: 'notebook_edit', arguments: { notebook_path: 'd.ipynb' } }, ''),
    )
    expect(edits.map(({ type, path, outcome }) => `${type} ${path}: ${outcome}`)).toEqual([
      'write a.js: passed',
      'write b.js: passed',
      'patch c.js: failed',
      'patch d.ipynb: passed',
    ])
  })

  test('answers come with their questions, and only an approved plan counts', () => {
    const questions = [
      { header: 'Bed', question: 'Which bed?', options: [{ label: 'North', description: 'the shady one' }] },
      { header: 'When', question: 'When?' },
    ]
    const plan = (text, rejected) => ({ resultDisplay: { type: 'plan_summary', plan: text, rejected } })
    const { all } = read(
      ASK,
      call('a', 'ask_user_question', { questions }, 'Answers:\n\n**Bed**: North\n**When**: At dusk,\nnot before'),
      call('b', 'exit_plan_mode', {}, REFUSAL[0], { ...REFUSAL[1], ...plan('Flood it.', true) }),
      call('c', 'exit_plan_mode', {}, 'Approved.', plan('Sprinkle it.')),
    )
    expect(all('answer').map(({ question, text }) => [question, text])).toEqual([
      ['Which bed?', 'North: the shady one'],
      ['When?', 'At dusk,\nnot before'],
    ])
    expect(all('result').map(({ refused }) => refused)).toEqual([undefined, true, undefined])
    expect(all('plan')).toMatchObject([{ text: 'Sprinkle it.' }])
  })

  test('background work lasts until its notification, which brings its result or report', () => {
    const task = (more) => ({ resultDisplay: { type: 'task_execution', taskDescription: 'Check the soil', ...more } })
    const started = [
      ASK,
      call('a', 'agent', {}, 'Dry.', task({ status: 'completed', result: 'Dry.' })),
      call('b', 'agent', {}, 'Launched.\ntask_id: scout-1 (internal)', task({ status: 'background' })),
      call('c', SHELL, { ...TESTS, is_background: true }, 'Started.\nid: bg_1\npid: 7'),
    ]
    const told = (id, rest) => `<task-notification><task-id>${id}</task-id>${rest}</task-notification>`
    const news =
      told('bg_1', '<kind>shell</kind><status>failed</status><result>exited</result>') +
      told('scout-1', '<status>completed</status><result>Wet &amp; warm.</result>')
    expect(read(started).all('job')).toMatchObject([{ type: 'agent' }, { type: 'command', text: 'npm test' }])
    const { all, commands } = read(started, prompt(news, { subtype: 'notification' }))
    expect([all('job-over').length, commands]).toEqual([2, ['npm test: failed']])
    expect(all('report').map(({ from, text }) => `${from}: ${text}`)).toEqual([
      'Check the soil: Dry.',
      'Check the soil: Wet & warm.',
    ])
  })
})

describe('compaction', () => {
  const compressed = (triggerReason, ...parts) =>
    system('chat_compression', { info: { triggerReason }, compressedHistory: parts.map((part) => ({ parts: [part] })) })
  const summary = (trigger) => [telemetry('api_response'), compressed(trigger, { text: 'Beans.' }, { text: 'bed.js' })]

  test.each([
    ['token_limit', 'auto', [[4, 6]]],
    ['manual', 'manual', []],
  ])('for the reason %s', (reason, trigger, retained) => {
    expect(only('compaction', logOf(ASK, shell('c', 'ls', ''), summary(reason)))).toMatchObject([
      { method: 'summary', summary: 'Beans.', held: ['bed.js'], trigger, retained },
    ])
  })

  test("the summary's request does not pass for that of a reply that was then stopped", () => {
    expect(read(ASK, summary('token_limit'), assistant([{ text: 'I will' }])).status).toBe('stopped')
  })

  test('one that asks no model only clears results', () => {
    const [cleared] = result('c', SHELL, '[Old tool result content cleared]').message.parts
    const log = logOf(ASK, shell('c', 'ls', ''), reply('Done.'), compressed('manual', { text: 'Water.' }, cleared))
    expect(only('compaction', log)).toMatchObject([{ method: 'pruning', pruned: ['c'] }])
  })
})

describe('the store', () => {
  const records = built.qwenRecords([ASK, reply('Done.')])
  const chats = join(built.PROJECT, 'chats')

  test('a session has its name, version and branch, and follows a move', () => {
    const log = logOf(ASK, { ...system('custom_title', { customTitle: 'Beans' }), cwd: '/work/shed' })
    expect(infoOf(log)).toEqual({
      title: 'Beans',
      version: '0.24.4',
      branch: 'main',
      workspace: '/work/shed',
      moved: true,
    })
  })

  test('archived sessions are found, side files are not, and a subagent belongs to its parent', () => {
    const home = scratchFolder()
    const subagent = built.qwenRecords(
      [ASK, assistant([{ text: 'Dry.' }])].map((each) => ({ ...each, isSidechain: true })),
    )
    built.writeRecords(home, records, join(chats, 'archive', 'old.jsonl'))
    built.writeRecords(home, records, join(chats, 'old.ledger.jsonl'))
    built.writeRecords(home, subagent, join(built.PROJECT, 'subagents', 'old', 'agent-scout.jsonl'))
    const logs = logsUnder(qwenCode, scratchFolder(), { QWEN_HOME: join(home, '.qwen') })
    expect(logs).toMatchObject([{ sessionId: 'old' }, { sessionId: 'agent-scout', parentId: 'old' }])
    expect(summarise(eventsOf(logs[1]))).toMatchObject({ words: [], status: 'completed' })
  })

  test.each([undefined, join(chats, 'archive', 'old.jsonl'), 'copy.jsonl'])(
    'the path %s leads to no other agent',
    (file) => {
      const found = logsAtPath(built.writeRecords(scratchFolder(), records, file))
      expect(found.map(({ agent }) => agent.id)).toEqual(['qwen-code'])
    },
  )

  test('new records are counted', () => {
    const log = logOf(ASK, { type: 'forecast' }, system('hail'), system('at_command'))
    expect(only('unknown', log).map(({ type }) => type)).toEqual(['forecast', 'system/hail'])
  })

  test.each([
    ['its recorded process', [{ pid: 7 }], 'yes'],
    ['another, which may be headless', [{ pid: 8 }], 'unknown'],
    ['none', [], 'no'],
  ])('a session with %s', (_name, running, live) => {
    const file = built.writeRecords(scratchFolder(), records)
    writeFileSync(
      file.replace('.jsonl', '.runtime.json'),
      JSON.stringify({ pid: 7, started_at: 100, hostname: hostname() }),
    )
    const processes = processesOf(running.map((each) => ({ ...each, args: ['node', '/bin/qwen'], startedAt: 99_000 })))
    expect(qwenCode.presence({ file }, processes).live).toBe(live)
  })
})

test("a title that the person gave is the session's name", () => {
  const log = logOf(ASK, system('custom_title', { customTitle: 'Beans', titleSource: 'manual' }))
  expect(infoOf(log).name).toBe('Beans')
})
