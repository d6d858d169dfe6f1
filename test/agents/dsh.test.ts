import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { dsh } from '../../src/main/agents/dsh'
import { jsonLines, scratchFolder, writeFiles } from '../support/files'
import {
  call,
  compaction,
  deliver,
  dshRecords,
  end,
  event,
  injected,
  message,
  prompt,
  queue,
  reply,
  result,
  SAMPLE,
  SESSION_ID,
  splice,
  writeLog,
} from '../support/logs/dsh'
import { eventsOf, everyTail, infoOf, logsUnder, only, running, statusOf, typedIn } from '../support/logs/reading'

const logOf = (events, options) => dsh.logsAt(writeLog(scratchFolder(), events, options))[0]
const ask = prompt('Prune the roses')
const make = call('c', 'bash', { command: 'make' })
const abort = (kind) => end('aborted', { reason: { kind } })
const failure = (code, status) => end('error', { error: { code, status, message: 'It went wrong' } })
const goal = (phase) =>
  event('goal/change', { goal: { phase, blockedReason: { code: 'round-limit', message: 'Out of rounds' } } })
const asked = event('approval/asked', { id: 'a', callId: 'c', toolName: 'bash' })
const decided = (outcome) => event('approval/decided', { id: 'a', outcome })
const jobNotice = (status) =>
  injected(`background job bash-1 (bash: make) finished [status: ${status}].`, { kind: 'plugin', plugin: 'tool-jobs' })
const settled = (status, detail) => event('job/settled', { jobId: 'bash-1', status, detail })
const attempt = (...texts) =>
  event('assistant/attempt', {
    stream: [
      { type: 'reasoning-chunks', texts: ['Hm'] },
      { type: 'text-chunks', texts },
    ],
  })

test.each([
  ['a finished turn', [reply('Done'), end(), event('session/end-seed')], 'completed'],
  ['a kill in a tool', [make], 'open'],
  [
    'a crash that the harness has repaired',
    [make, result('c', '', { isError: true, code: 'TOOL_OUTCOME_UNKNOWN' }), end('interrupted')],
    'interrupted',
  ],
  [
    'a stop with a cut-off reply',
    [make, result('c', ''), reply('I was', { interrupted: true }), abort('user')],
    'stopped',
  ],
  ['an abort with no cut-off reply may be a quit', [make, abort('user')], 'interrupted'],
  [
    "an earlier turn's cut-off reply proves nothing",
    [reply('I', { interrupted: true }), abort('user'), prompt('Go'), abort('user')],
    'interrupted',
  ],
  ['an abort by a hook', [reply('I was', { interrupted: true }), abort('hook')], 'interrupted'],
  ['a server error', [failure('SERVER', 500)], 'error'],
  ['a retry is no ending', [event('llm/retry', { failure: { code: 'RATE_LIMIT' } })], 'open'],
  ['a rate limit', [failure('RATE_LIMIT', 429)], 'rate-limited'],
  ['an empty balance', [failure('QUOTA', 402)], 'rate-limited'],
  ['the output limit', [reply('And'), end('max-tokens')], 'max-tokens'],
  ['a refused step', [end('blocked')], 'blocked'],
  ['a goal blocked after the turn', [reply('Stuck'), end(), goal('blocked')], 'blocked'],
  ['a goal blocked in the turn', [make, goal('blocked'), result('c', ''), reply('Stuck'), end()], 'blocked'],
  ['a blocked goal that was cleared', [reply('Stuck'), end(), goal('blocked'), event('goal/change')], 'completed'],
  ['a fork cut inside a turn', [end('forked')], 'interrupted'],
  ['an ending of a new kind', [reply('Done'), end('hibernated')], 'interrupted'],
  ['an open approval', [make, asked], 'waiting'],
  ['an approval that was given', [make, asked, decided('allowed-once')], 'open'],
  ['a question', [call('q', 'ask_user_question', { questions: [{ question: 'Which bed?' }] })], 'waiting'],
  ['a plan under review', [call('p', 'exit_plan_mode', { plan: '# Plan' })], 'waiting'],
  ['a prompt whose turn never began', [reply('Done'), end(), queue('And the hedge')], 'open'],
])('status, from the whole log and from any tail: %s', (_rule, events, status) => {
  for (const options of [{}, { version: 4, zstd: true }]) {
    const log = logOf([ask, events], options)
    expect(statusOf(log, everyTail(log, 80))).toBe(status)
  }
})

test.each([
  ['SERVER', 500, true],
  ['TRANSPORT', undefined, true],
  ['AUTH', 401, null],
  ['INVALID_REQUEST', 400, false],
  ['CONTEXT_WINDOW_EXCEEDED', 400, false],
])('whether a retry helps after %s', (code, status, retryHelps) => {
  expect(only('turn-end', logOf([ask, failure(code, status)]))[0].error).toEqual({
    code,
    message: 'It went wrong',
    retryHelps,
  })
})

test.each([
  ['a prompt is shown once', [], []],
  ['a queued prompt that is only in the inbox', [make, queue('Mind the thorns')], ['Mind the thorns']],
  ['a queued prompt that was delivered', [queue('Next'), end(), deliver('Next')], ['Next']],
  ['a withdrawn prompt', [queue('One'), queue('Two', 1), splice({ removedCount: 1, outcome: 'canceled' })], ['Two']],
  [
    'an edited prompt',
    [queue('Old'), splice({ removedCount: 1, inserted: [message('New')], outcome: 'canceled' })],
    ['New'],
  ],
  [
    'a prompt that a hook refused',
    [end(), queue('No'), event('turn/start'), splice({ removedCount: 1 }), end('blocked')],
    ['No'],
  ],
  ['injected text', [injected('Rules', { kind: 'agent-instructions' }), injected('Round 2', { kind: 'goal' })], []],
  ['a slash command', [event('command/run', { name: 'compact', args: '' })], []],
  [
    'an answer',
    [call('q', 'ask_user_question', {}), result('q', '{"answers":[{"selected":["North"],"custom":"not the fence"}]}')],
    ['North\nnot the fence'],
  ],
  [
    'feedback on a plan',
    [
      call('p', 'exit_plan_mode', {}),
      result('p', 'Error: The user chose to keep planning; their feedback: no shears', { isError: true }),
    ],
    ['no shears'],
  ],
])("the person's words: %s", (_rule, events, more) => {
  expect(typedIn(logOf([ask, events]))).toEqual(['Prune the roses', ...more])
})

test('a goal set by command and plan mode are told', () => {
  const log = logOf([
    event('command/run', { name: 'goal', args: ' Tidy the shed' }),
    event('plan/mode', { active: true }),
    ask,
  ])
  expect(eventsOf(log).slice(1, 3)).toMatchObject([
    { origin: 'goal', text: 'Tidy the shed' },
    { kind: 'turn-start', mode: 'plan' },
  ])
})

test('text that was streaming at a kill is kept', () => {
  const log = logOf([
    ask,
    event('assistant/chunk', { chunk: { type: 'text-delta', text: 'Cut ' } }),
    event('text-chunks', { texts: ['the ', 'de'] }),
  ])
  expect(only('reply-delta', log).map(({ text }) => text)).toEqual(['Cut ', 'the de'])
})

test('the text of a failed request is kept, unless a later one was answered', () => {
  const replies = (...events) => only('reply', logOf([ask, ...events], { version: 4 }))
  expect(replies(attempt('Old'), attempt('Cut ', 'the'), attempt(), failure('TRANSPORT'))).toMatchObject([
    { text: 'Cut the', partial: true },
  ])
  expect(replies(attempt('Cut '), reply('Done'), end())).toMatchObject([{ text: 'Done' }])
})

test('a retry says why it waits, and a hook why it refused a step', () => {
  const retry = event('llm/retry', { failure: { code: 'RATE_LIMIT', message: 'Slow down' } })
  const denial = event('hook/result', { decision: 'block', stderrSummary: 'Not in frost' })
  const log = logOf([ask, retry, denial, end('blocked')])
  expect(only('notice', log)).toMatchObject([{ text: 'RATE_LIMIT: Slow down' }])
  expect(only('turn-end', log)).toMatchObject([{ ending: 'blocked', error: { message: 'Not in frost' } }])
})

test('records of a new type are reported, as bookkeeping if the harness says that they can be ignored', () => {
  const log = logOf([SAMPLE, event('step/end'), event('turn/nap', { hours: 1 }), { type: 'ui/tint', ignorable: true }])
  expect(only('unknown', log)).toMatchObject([
    { type: 'turn/nap', fields: ['hours'], aside: false },
    { type: 'ui/tint', aside: true },
  ])
})

describe.each([0, 1, 2, 3, 4])('format %i', (version) => {
  test.each([
    ['success has no marker', [result('c', 'built')], { outcome: 'passed', output: 'built' }],
    [
      'a failure is told by its last line',
      [result('c', 'no rule\n[exit code: 2]')],
      { outcome: 'failed', output: 'no rule' },
    ],
    ['a marker inside the output is only text', [result('c', '[exit code: 2]\nbuilt')], { outcome: 'passed' }],
    [
      'a timeout',
      [result('c', 'slow\n[timed out after 5ms]\n[killed by signal: SIGTERM]')],
      { outcome: 'unknown', output: 'slow' },
    ],
    ['an abort', [result('c', 'Error', { isError: true, code: 'ABORTED' })], { outcome: 'unknown' }],
    ['a call that never started', [result('c', '', { isError: true, code: 'TOOL_NOT_STARTED' })], { neverRan: true }],
    ['a refused approval', [asked, decided('rejected'), result('c', 'Error', { isError: true })], { neverRan: true }],
    [
      'a background job that failed',
      [result('c', 'started background job bash-1'), jobNotice('completed, exit code: 1')],
      { outcome: 'failed' },
    ],
    [
      'a background job that was killed',
      [result('c', 'started background job bash-1'), jobNotice('killed')],
      { outcome: 'unknown' },
    ],
    [
      'a background job that was waited for',
      [
        result('c', 'started background job bash-1'),
        call('j', 'job_output', { job_id: 'bash-1' }),
        result('j', 'built\n[status: completed, exit code: 0]'),
      ],
      { outcome: 'passed', output: 'built\n' },
    ],
    [
      'a slow command that was moved to the background has not passed',
      [
        result('c', 'linking\n[still running after 9ms; moved to background job bash-1]\nMore later.'),
        settled('completed', 'exit code: 2'),
      ],
      { outcome: 'failed', output: 'linking\n' },
    ],
    [
      'a job that settles while it is waited for keeps its output',
      [
        result('c', 'started background job bash-1'),
        call('j', 'job_output', { job_id: 'bash-1' }),
        settled('completed', 'exit code: 0'),
        result('j', 'built\n[status: completed, exit code: 0]'),
      ],
      { outcome: 'passed', output: 'built\n' },
    ],
    [
      'a job ended by a quit',
      [result('c', 'started background job bash-1'), settled('killed')],
      { outcome: 'unknown' },
    ],
  ])('commands: %s', (_rule, events, expected) => {
    expect(only('result', logOf([ask, make, events], { version })).filter(({ id }) => id === 'c')).toMatchObject([
      expected,
    ])
  })

  test('calls made by a script count as calls', () => {
    const inner = { subCallId: 'r:1', name: 'bash', arguments: { command: 'make' } }
    const finished = event('tool/code-dispatch', {
      ...inner,
      isError: false,
      content: [{ type: 'text', text: '[exit code: 1]' }],
    })
    const log = logOf([ask, call('r', 'run_code', {}), event('tool/code-dispatch-start', inner), finished], { version })
    expect(eventsOf(log).slice(-2)).toMatchObject([{ action: { command: 'make' } }, { id: 'r:1', outcome: 'failed' }])
  })

  test('a summary retains what it does not shadow, and swallows an earlier summary', () => {
    // The prompt is event 3, on line 5. The replies are events 4, 5 and 10, and the first summary is event 8.
    const log = logOf(
      [ask, reply('a'), reply('b'), compaction('First', [3, 4]), reply('c'), compaction('Second', [8], null)],
      { version },
    )
    expect(only('compaction', log)).toMatchObject([
      { summary: 'First', retained: [[7, 7]], trigger: 'auto' },
      {
        summary: 'Second',
        retained: [
          [7, 7],
          [11, 12],
        ],
        trigger: 'manual',
      },
    ])
    expect(typedIn(log)).toEqual(['Prune the roses'])
  })

  test('a pruned result is no second result', () => {
    const log = logOf(
      [ask, make, result('c', 'a b c'), result('c', 'a … c', { surfaceOp: { op: 'replace', start: 6, end: 6 } })],
      { version },
    )
    expect(eventsOf(log).slice(-2)).toMatchObject([
      { output: 'a b c' },
      { method: 'pruning', pruned: ['c'], held: ['a … c'] },
    ])
  })
})

test.each([
  ['one that reports an error', event('compaction/end', { error: 'No summary' }), 'No summary'],
  ['one that a crash cut off', end('interrupted'), 'it was cut off'],
])('a failed compaction: %s', (_rule, after, reason) => {
  expect(only('compaction-failed', logOf([ask, event('compaction/start', { turn: 1 }), after]))).toMatchObject([
    { reason },
  ])
})

test.each([
  ['bash', { command: 'make', workdir: '/work/garden' }, { command: 'make' }],
  ['pwsh', { command: 'make', workdir: '/work/garden/old shed' }, { command: "cd 'old shed' && make" }],
  ['read', { file_path: 'a', offset: 5 }, { type: 'read', path: 'a', range: '5:' }],
  ['write', { file_path: 'a', content: 'x' }, { edits: [{ type: 'write', content: 'x' }] }],
  ['edit', { file_path: 'a', old_string: 'x', new_string: 'y' }, { edits: [{ hunks: [{ before: 'x', after: 'y' }] }] }],
  ['str_replace_editor', { command: 'view', path: 'a' }, { type: 'read' }],
  ['str_replace_editor', { command: 'create', path: 'a', file_text: 'x' }, { edits: [{ type: 'write' }] }],
  [
    'apply_patch',
    { input: '*** Begin Patch\n*** Delete File: a\n*** End Patch' },
    { edits: [{ type: 'delete', path: 'a' }] },
  ],
  ['edit', { file_path: 7 }, { type: 'other' }],
])('the action of %s %j', (tool, args, action) => {
  expect(only('call', logOf([ask, call('c', tool, args)]))).toMatchObject([{ action }])
})

test('title, model, context size and a move are told', () => {
  const context = event('request/context', { model: 'm', provider: 'p', contextWindow: 9000 })
  const used = reply('Hi', { usage: { inputTokens: 10, cacheReadTokens: 90 } })
  const log = logOf([
    ask,
    context,
    event('session/title', { title: 'Roses' }),
    used,
    event('working-directory/change', { cwd: '/shed' }),
  ])
  expect(infoOf(log)).toEqual({
    sessionId: SESSION_ID,
    title: 'Roses',
    model: 'm',
    provider: 'p',
    workspace: '/shed',
    moved: true,
  })
  expect(only('usage', log)).toMatchObject([{ tokens: 100, window: 9000 }])
})

test.each([
  ['a fork is a task of its own, with the history', { seedLength: 6 }, [], undefined, 1],
  ["a subagent leaves out its parent's history", { origin: 'subagent', seedLength: 6 }, [], 'parent', 0],
  [
    'so does one in a later format',
    { origin: 'subagent', isSeeded: true },
    [event('session/end-seed', { inherited: true })],
    'parent',
    0,
  ],
])('%s', (_rule, header, marker, parentId, calls) => {
  const log = logOf([ask, make, marker, prompt('Look around')], { header: { parentSession: 'parent', ...header } })
  expect([infoOf(log).parentId, only('call', log).length]).toEqual([parentId, calls])
  expect(eventsOf(log).at(-1)).toMatchObject({ kind: parentId ? 'notice' : 'prompt', text: 'Look around' })
})

test('reading on after any record gives what one read gives', () => {
  const events = [
    SAMPLE,
    ask,
    make,
    queue('Next'),
    result('c', ''),
    compaction('So far', [3, 4]),
    end(),
    deliver('Next'),
  ]
  const file = writeLog(scratchFolder(), events)
  const [log] = dsh.logsAt(file)
  const expected = eventsOf(log)
  const records = dshRecords(events)
  let seen = []
  let cursor = null
  for (let count = 1; count <= records.length; count++) {
    writeFileSync(file, jsonLines(records.slice(0, count)))
    if (!cursor) seen = []
    for (const batch of log.read(cursor)) {
      seen.push(...batch.events)
      cursor = batch.cursor()
    }
  }
  expect(seen).toEqual(expected)
})

test('only the highest format of a session is read, under DSH_HOME too', () => {
  const home = scratchFolder()
  const files = [10, 0, 4].map((version) => writeLog(home, [ask], { version }))
  const logs = logsUnder(dsh, scratchFolder(), { DSH_HOME: join(home, '.dsh') })
  expect([logs, dsh.logsAt(files[1])]).toMatchObject([[{ file: files[0] }], [{ file: files[0] }]])
  expect(() => eventsOf(logs[0])).toThrow(/session\.v10\.jsonl: .* format 10, .* reads formats 0 to 4/)
})

test('a copy under another name is known by its first record', () => {
  const copy = readFileSync(writeLog(scratchFolder(), [ask], { zstd: true }))
  const folder = writeFiles(scratchFolder(), { copy, 'session.jsonl': '{"type":"user"}\n' })
  expect(dsh.logsAt(join(folder, 'copy'))).toMatchObject([{ sessionId: SESSION_ID }])
  expect(dsh.logsAt(join(folder, 'session.jsonl'))).toEqual([])
})

test.each([
  ['no process', false, running([['/work/garden', 'vim', 'dsh']]), 'no'],
  ['a server anywhere', false, running([['/', 'node', '/usr/bin/dsh', 'web']]), 'unknown'],
  ['a headless run elsewhere', false, running([['/else', 'dsh', '--profile', 'headless']]), 'no'],
  ['a held lock', true, running([], 7), 'yes'],
  ['a lock file that nobody holds', true, running([['/', 'dsh', 'web']]), 'no'],
  ['a lock that cannot be seen', true, running([['/', 'dsh', 'web']], 'unknown'), 'unknown'],
])('live or dead: %s', (_rule, hasLock, processes, live) => {
  const file = writeLog(scratchFolder(), [ask])
  if (hasLock) writeFiles(dirname(file), { 'session.lock': '' })
  expect(dsh.presence({ sessionId: SESSION_ID, file, workspace: '/work/garden' }, processes).live).toBe(live)
})

test('a new task gets its prompt, and an old one is opened for pasting', () => {
  expect(dsh.start('- dig')).toEqual({ command: ['dsh', '--profile', 'headless', ' - dig'], paste: false })
  expect(dsh.resume({ sessionId: SESSION_ID, file: '' }, 'Go')).toEqual({ command: ['dsh', 'web'], paste: true })
})
