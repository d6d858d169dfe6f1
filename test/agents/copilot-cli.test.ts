import { renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { copilotCli } from '../../src/main/agents/copilot-cli'
import { loadSqlite } from '../../src/main/system/sqlite'
import { scratchFolder, writeFiles } from '../support/files'
import {
  call,
  event,
  exited,
  failure,
  finish,
  inside,
  prompt,
  reply,
  result,
  SAMPLE,
  SESSION_ID,
  stepEnd,
  stepStart,
  writeLog,
} from '../support/logs/copilot-cli'
import { eventsOf, everyTail, infoOf, logsUnder, only, statusOf, typedIn } from '../support/logs/reading'
import { PLAN, told } from './events/told'
import { processesOf, summarise } from './reading'

const logOf = (events, options) => copilotCli.logsAt(writeLog(scratchFolder(), [prompt('Go'), events], options))[0]
const seenIn = (events) => summarise(eventsOf(logOf(events)))
const make = call('c', 'bash', { command: 'make' })
const shutdown = event('session.shutdown', { shutdownType: 'routine' })
const resume = event('session.resume')
const abort = (reason) => event('abort', { reason })
const error = (errorType, more) => event('session.error', { errorType, message: 'It went wrong', ...more })
const asked = event('permission.requested', { requestId: 'a', permissionRequest: { fullCommandText: 'make' } })
const decided = (kind, feedback) =>
  event('permission.completed', { requestId: 'a', toolCallId: 'c', result: { kind, feedback } })
const responded = (toolCallId, response, actor = 'human_response') =>
  event('human_response.recorded', { toolCallId, actor, response })
const taskComplete = (data) => [
  call('t', 'task_complete', {}),
  event('session.task_complete', { summary: 'Done', ...data }),
  stepEnd,
]
const delegate = call('s', 'task', { description: 'Audit' })
const delegated = [delegate, result('s', 'Agent started in background with agent_id: 7.'), reply('It is at work')]
const inBackground = result('c', '<command started in background with shellId: 4>')
const exitNotice = (exitCode) =>
  event('system.notification', { content: 'It exited', kind: { type: 'shell_completed', shellId: '4', exitCode } })

test.each([
  ['a reply that asks for no tool', [reply('Done'), shutdown], 'completed'],
  ['a kill in a tool', [make], 'open'],
  ['a kill between two steps', [make, exited('c', '', 0)], 'open'],
  ['a kill in a reply', [make, exited('c', '', 0), stepStart], 'open'],
  ['a signal, which is logged as a routine shutdown', [make, shutdown], 'open'],
  ['a killed session that is only opened again', [make, resume], 'interrupted'],
  ['a second client that joins a session at work', [make, event('session.resume', { sessionWasActive: true })], 'open'],
  ['a finished session that is opened again', [reply('Done'), shutdown, resume], 'completed'],
  ['a prompt with no answer', [reply('Done'), prompt('More')], 'open'],
  ['a stop in a tool', [make, stepEnd, abort('user_abort'), shutdown], 'stopped'],
  ['a stop in a reply', [stepStart, stepEnd, abort('user_initiated')], 'stopped'],
  ['a limit of credits', [stepStart, stepEnd, abort('autopilot_credit_limit')], 'blocked'],
  ['an abort of a new kind', [stepStart, stepEnd, abort('eclipse')], 'interrupted'],
  [
    'an error, whatever the shutdown says',
    [stepStart, stepEnd, error('query', { statusCode: 500 }), shutdown],
    'error',
  ],
  ['a rate limit', [stepStart, stepEnd, error('rate_limit')], 'rate-limited'],
  ['a spent quota', [stepStart, stepEnd, error('quota', { statusCode: 402 })], 'rate-limited'],
  [
    'a crash of the agent',
    [make, event('session.shutdown', { shutdownType: 'error', errorReason: 'Broken' })],
    'error',
  ],
  ['a server that will not start', [make, error('mcp')], 'open'],
  ['an error at the prompt', [reply('Done'), error('model')], 'completed'],
  ['the output limit', [reply('And', 'length'), shutdown], 'max-tokens'],
  ['the output limit, with another try to come', [stepStart, finish('length'), stepEnd], 'open'],
  ['a content filter', [reply('And', 'content_filter')], 'blocked'],
  ['a finish of a new kind', [reply('And', 'eclipse')], 'interrupted'],
  ['an open approval', [make, asked, shutdown], 'waiting'],
  ['an approval that was given', [make, asked, decided('approved')], 'open'],
  ['a question', [call('q', 'ask_user', { message: 'Which bed?' })], 'waiting'],
  ['a plan under review', [call('p', 'exit_plan_mode', { summary: 'Dig' })], 'waiting'],
  ['a task that autopilot completes', taskComplete({ success: true }), 'completed'],
  ['one that is sent back to it', taskComplete({ success: false, outcome: 'continue' }), 'open'],
  ['one that is blocked', taskComplete({ success: false, outcome: 'blocked' }), 'blocked'],
  ['a whole turn in one step', [make, result('c', '')[0], reply('Done').slice(1)], 'completed'],
  ["a subagent's last reply", [delegate, inside('s', reply('Fine'))], 'open'],
  ["a subagent's error", [delegate, inside('s', error('query'))], 'open'],
  ['a subagent that waits for approval', [delegate, inside('s', make, asked)], 'waiting'],
  ['a subagent at work after the turn', [delegated, inside('s', make)], 'open'],
  ['one that has finished', [delegated, inside('s', make, exited('c', '', 0), reply('Fine'))], 'completed'],
  ['one that a restart cut off', [delegated, inside('s', make), resume], 'interrupted'],
])('status, from the whole log and from any tail: %s', (_rule, events, status) => {
  const log = logOf(events)
  expect(statusOf(log, everyTail(log, 150))).toBe(status)
})

test("only the person's own messages are prompts", () => {
  const { words, all } = seenIn([
    make,
    prompt('Mind the roses', { delivery: 'steering' }),
    inside('s', prompt('Audit the beds')),
    event('hook.end', { output: { decision: 'block', reason: 'Run the tests' } }),
    prompt('Run the tests', { delivery: 'queued' }),
    prompt('Keep going', { isAutopilotContinuation: true }),
    prompt('How to prune', { source: 'skill-prune' }),
    event('tool.user_requested', { arguments: { command: 'ls' } }),
    event('hook.end', { output: { additionalContext: 'It is spring' } }),
  ])
  expect(words).toEqual(['Go', 'queued: Mind the roses'])
  expect(all('notice').map(({ origin }) => origin)).toEqual(['hook', 'reminder', 'context', 'command', 'hook'])
})

test.each([
  ['a failing command is a success to the tool', [exited('c', 'no rule', 2)], { outcome: 'failed', output: 'no rule' }],
  [
    'earlier versions have only the last line',
    [result('c', 'no rule\n<exited with exit code 2>')],
    { outcome: 'failed' },
  ],
  [
    'a marker inside the output is only text',
    [result('c', '<exited with exit code 2>\n<exited with exit code 0>')],
    { outcome: 'passed' },
  ],
  [
    "a hook's words follow that line",
    [
      result(
        'c',
        'built\n<exited with exit code 0>\n\nTool "bash" succeeded. Additional guidance from postToolUse hooks:\nRest',
      ),
    ],
    { outcome: 'passed', output: 'built' },
  ],
  ['with no exit code it is unknown', [result('c', 'built')], { outcome: 'unknown' }],
  ['a denial by a hook', [failure('c', 'No', 'denied')], { outcome: 'unknown', neverRan: true }],
  [
    'a slow command is settled by a look at its output',
    [
      result('c', 'linking\n<command with shellId: 4 is still running after 30 seconds.>'),
      exitNotice(1),
      call('r', 'read_bash', { shellId: '4' }),
      result('r', 'no rule\n<shellId: 4 completed with exit code 1>'),
    ],
    { outcome: 'failed', output: 'no rule' },
  ],
  [
    'or by a notice alone',
    [result('c', '<command with shellId: 4 moved to background by the user.>'), exitNotice(0), reply('Built')],
    { outcome: 'passed' },
  ],
  [
    'one that is stopped',
    [inBackground, call('k', 'stop_bash', { shellId: '4' }), result('k', '')],
    { outcome: 'unknown' },
  ],
])('commands: %s', (_rule, events, expected) => {
  expect(only('result', logOf([make, events])).filter(({ id }) => id === 'c')).toMatchObject([expected])
})

test("every edit tool is read, a subagent's too, but not the agent's own notes", () => {
  let calls = 0
  const done = (tool, args) => [call(`e${++calls}`, tool, args), result(`e${calls}`, 'Done')]
  const { edits } = seenIn([
    done('create', { path: '/work/garden/a.js', file_text: 'a' }),
    done('str_replace_editor', { command: 'str_replace', path: 'b.js', old_str: 'a', new_str: 'b' }),
    done('apply_patch', '*** Begin Patch\n*** Delete File: c.js\n*** End Patch'),
    inside('s', done('edit', { path: 'd.js', old_str: 'a', new_str: 'b' })),
    done('create', { path: `/home/me/.copilot/session-state/${SESSION_ID}/plan.md`, file_text: PLAN }),
    call('e', 'edit', { path: 'e.js', old_str: 'x', new_str: 'y' }),
    failure('e', 'No match found'),
  ])
  expect(edits.map(({ type, path, outcome }) => `${type} ${path}: ${outcome}`)).toEqual([
    'write a.js: passed',
    'patch b.js: passed',
    'delete c.js: passed',
    'patch d.js: passed',
    'patch e.js: failed',
  ])
})

const question = call('q', 'ask_user', { question: 'Which unit?' })
const form = {
  responseKind: 'ask_user',
  message: 'Which unit?',
  requestedSchema: { properties: { unit: { oneOf: [{ const: 'c', title: 'Cents' }] } } },
  content: { unit: 'c' },
}
const ANSWERED = ['answer: Cents', 'Which unit? → Cents']
const review = (response) => [
  call('p', 'exit_plan_mode', { summary: 'Round' }),
  responded('p', { responseKind: 'exit_plan_mode', ...response }),
]
test.each([
  ['an answer', [question, responded('q', form), result('q', 'User responded: c')], ANSWERED],
  ['an answer in an earlier version', [question, result('q', 'User selected: Cents')], ANSWERED],
  ['an answer by a program', [question, responded('q', form, 'host_automation')], []],
  [
    'an answer by autopilot',
    [event('session.mode_changed', { newMode: 'autopilot' }), question, result('q', 'User responded: Away')],
    [],
  ],
  [
    'an approved plan',
    [review({ approved: true, planContent: PLAN }), result('p', 'Plan approved!')],
    [`plan: ${PLAN}`],
  ],
  ['a plan sent back', review({ approved: false, feedback: 'smaller' }), ['refused', 'rejection: smaller']],
  [
    'a refusal',
    [make, asked, decided('denied-interactively-by-user', 'not now'), failure('c', 'No', 'denied')],
    ['refused', 'rejection: not now'],
  ],
  ['a denial by a rule', [make, asked, decided('denied-by-rules')], []],
  [
    'a report',
    [delegate, inside('s', reply('Stale cache.')), result('s', 'Stale cache.')],
    ['report of Audit: Stale cache.'],
  ],
  [
    'one from the background',
    [delegated, inside('s', reply('Stale cache.'))],
    ['agent s: Audit', 'report of Audit: Stale cache.', 's is over'],
  ],
  ['a command that ends with its process', [make, inBackground, shutdown], ['command 4: make', '4 is over']],
])('%s', (_rule, events, lines) => expect(told(logOf(events))).toEqual(lines))

describe('compaction', () => {
  const begin = event('session.compaction_start')
  // The prompt is record 2, and each reply takes four.
  test("a summary keeps the person's messages, and what was done while it was written", () => {
    const complete = event('session.compaction_complete', {
      success: true,
      summaryContent: 'So far',
      trigger: 'threshold',
    })
    expect(only('compaction', logOf([reply('a'), begin, reply('b'), inside('s', complete), complete]))).toMatchObject([
      {
        summary: 'So far',
        trigger: 'auto',
        retained: [
          [2, 2],
          [7, 13],
        ],
      },
    ])
  })

  test('a truncation keeps as many of the latest messages as it counts', () => {
    const truncation = event('session.truncation', { postTruncationMessagesLength: 4 })
    expect(only('compaction', logOf([reply('a'), reply('b'), reply('c'), truncation]))).toMatchObject([
      {
        method: 'truncation',
        retained: [
          [2, 2],
          [9, 15],
        ],
      },
    ])
  })

  test('a summary that failed or was cut off replaced nothing', () => {
    const log = logOf([
      begin,
      event('session.compaction_complete', { success: false, error: 'Refused' }),
      begin,
      resume,
    ])
    expect(only('compaction', log)).toEqual([])
    expect(only('compaction-failed', log).map(({ reason }) => reason)).toEqual(['Refused', 'it was cut off'])
  })
})

describe('beside the log', () => {
  const update = [call('t', 'sql', { query: "UPDATE todos SET status = 'done' WHERE id = 'a'" }), result('t', '')]
  test('todos come from the table that the model keeps', () => {
    const log = logOf(update)
    const database = new (loadSqlite().DatabaseSync)(join(dirname(log.file), 'session.db'))
    database.exec("create table todos (title, status); insert into todos values ('Dig', 'done'), ('Sow', 'blocked')")
    database.close()
    expect(summarise(eventsOf(log)).todos).toEqual(['Dig: completed', 'Sow: pending'])
  })

  test('a damaged table costs only the todos', () => {
    expect(statusOf(logOf([update, reply('Done')], { beside: { 'session.db': 'not a database' } }))).toBe('completed')
  })

  test('early versions list their todos in the log', () => {
    expect(seenIn(call('t', 'update_todo', { todos: '- [x] Dig\n- [ ] Sow' })).todos).toEqual([
      'Dig: completed',
      'Sow: pending',
    ])
  })

  test.each([
    ['name: Roses', 'Roses'],
    ["name: 'Roses: Ann''s bed'\r\n", "Roses: Ann's bed"],
    ['name: "Roses \\u00e9"', 'Roses é'],
    ['client_name: github/cli\nsummary: Roses', 'Roses'],
    ['name: |-\n  Go\n  on', undefined],
  ])('the name in %j', (details, title) => {
    expect(infoOf(logOf([], { beside: { 'workspace.yaml': details } })).title).toBe(title)
    expect(infoOf(logOf([], { beside: { 'workspace.yaml': `${details}\nuser_named: true\n` } })).name).toBe(title)
  })

  test('a rename is seen though the log has not grown', () => {
    const log = logOf([])
    const cursor = Array.from(log.read(null), (batch) => batch.cursor()).at(-1)
    const details = join(dirname(log.file), 'workspace.yaml')
    writeFileSync(details, 'name: Roses')
    const [renamed] = copilotCli.logsAt(details)
    expect(renamed.stamp).not.toBe(log.stamp)
    expect(eventsOf(renamed, cursor)).toMatchObject([{ info: { title: 'Roses' } }])
  })

  const marks = { 'inuse.7.lock': '7', 'inuse.7.hold': '' }
  test.each([
    ['a held lock', marks, 7, [], 'yes'],
    ['marks that a kill left, whoever has the pid now', marks, 'none', [{ pid: 7, startedAt: 1 }], 'no'],
    ['the pid, where locks cannot be seen', marks, 'unknown', [{ pid: 7, startedAt: 1 }], 'yes'],
    ['no mark', {}, 'none', [{ pid: 7, args: ['copilot'] }], 'no'],
  ])('presence: %s', (_rule, beside, holder, processes, live) => {
    const session = { sessionId: SESSION_ID, version: '1.0.102', file: logOf([], { beside }).file }
    expect(
      copilotCli.presence(
        session,
        processesOf(processes, () => holder),
      ).live,
    ).toBe(live)
  })
})

test('a session follows a change of folder and branch', () => {
  const moved = event('session.context_changed', { cwd: '/work/orchard', branch: 'pears' })
  expect(infoOf(logOf(moved))).toMatchObject({
    workspace: '/work/orchard',
    branch: 'pears',
    moved: true,
    version: '1.0.102',
  })
})

test('an early bare log is found until a resume copies it, and a copy is known by its first record', () => {
  const home = scratchFolder()
  const file = writeLog(home, SAMPLE)
  const bare = `${dirname(file)}.jsonl`
  renameSync(file, bare)
  expect(logsUnder(copilotCli, home)).toMatchObject([{ file: bare, sessionId: SESSION_ID }])
  writeLog(home, SAMPLE)
  expect(logsUnder(copilotCli, '/nowhere', { COPILOT_HOME: join(home, '.copilot') })).toMatchObject([{ file }])
  renameSync(bare, join(home, 'copy.jsonl'))
  expect(typedIn(copilotCli.logsAt(join(home, 'copy.jsonl'))[0])).toHaveLength(2)
})

test('what cannot be read is reported', () => {
  expect(only('unknown', logOf([SAMPLE, event('model.message'), event('session.nap', { hours: 1 })]))).toMatchObject([
    { type: 'session.nap', fields: ['hours'] },
  ])
  expect(statusOf(logOf([], { start: { version: 2 } }))).toBe('unknown-version')
  const problems = []
  logsUnder(copilotCli, writeFiles(scratchFolder(), { '.copilot/history-session-state/a.json': '{}' }), {}, problems)
  expect(problems).toMatchObject([{ code: 'unknown-version' }])
})
