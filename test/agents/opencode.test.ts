import { expect, test } from 'vitest'
import { opencode } from '../../src/main/agents/opencode'
import { scratchFolder } from '../support/files'
import {
  assistant,
  call,
  compaction,
  messageId,
  prompt,
  reply,
  SESSION_ID,
  STARTED,
  text,
  user,
  writeDatabase,
} from '../support/logs/opencode'
import { eventsOf, everyTail, infoOf, only, running, statusOf, typedIn } from '../support/logs/reading'

const logOf = (messages, options) => opencode.logsAt(writeDatabase(scratchFolder(), messages, options))[0]
const ask = prompt('Prune the roses')
const make = (state) => call('bash', { command: 'make' }, state)
const killed = make({ status: 'running', metadata: { output: 'all passed' } })
const failed = (name, data = {}, parts = []) =>
  assistant(parts, undefined, { error: { name, data: { message: 'It went wrong', ...data } } })
const refusal = (ending) =>
  make({ status: 'error', error: `The user rejected permission to use this specific tool call${ending}` })
const goOn = user([text('Carry on', { synthetic: true, metadata: { compaction_continue: true } })])
const ownCommand = [
  user([text('The following tool was executed by the user', { synthetic: true })]),
  { ...make(), finish: undefined },
]

test.each([
  ['a finished reply', [make(), reply('Done')], 'completed'],
  ['a kill in a tool', [killed], 'open'],
  ['a wait for a retry', [make(), assistant([])], 'open'],
  ['a kill in an earlier turn', [killed, prompt('Go on'), reply('Done')], 'completed'],
  ['a prompt with no reply', [reply('Done'), prompt('More')], 'open'],
  ['"stop" along with a call', [{ ...make(), finish: 'stop' }], 'open'],
  ['the output limit', [assistant([text('And')], 'length')], 'max-tokens'],
  ['an unknown reason to finish', [assistant([text('Done')], 'paused')], 'interrupted'],
  ['a content filter', [assistant([], 'content-filter')], 'blocked'],
  ['Esc', [failed('MessageAbortedError')], 'stopped'],
  ['a refused call', [refusal('.')], 'stopped'],
  ['a refusal with feedback goes on', [refusal(' with the following feedback: no')], 'open'],
  ['a failed request', [failed('APIError', { statusCode: 500 })], 'error'],
  ['a rate limit', [failed('APIError', { statusCode: 429 })], 'rate-limited'],
  ['a question', [call('question', {}, { status: 'running' })], 'waiting'],
  ['a summary does not finish the task', [make(), compaction('So far')], 'open'],
  ['nor does /compact undo an ending', [reply('Done'), compaction('So far', { auto: false })], 'completed'],
  ['a kill just after a summary', [reply('Done'), compaction('So far'), goOn], 'open'],
  ['a command that the person ran', [reply('Done'), ownCommand], 'completed'],
])('status, from the whole session and from any tail: %s', (_rule, messages, status) => {
  const log = logOf([ask, ...messages])
  expect(statusOf(log, everyTail(log, 4096))).toBe(status)
})

test('a rate limit tells its reset and its sentence, and nothing else of the response', () => {
  const log = logOf([
    ask,
    failed('APIError', { statusCode: 429, responseHeaders: { 'retry-after': '60' }, responseBody: 'private' }),
  ])
  expect(only('turn-end', log)).toMatchObject([
    { resetsAt: STARTED + 61_500, error: { code: '429', message: 'It went wrong' } },
  ])
  expect(JSON.stringify(eventsOf(log))).not.toContain('private')
})

test('an aborted reply is partial', () => {
  expect(only('reply', logOf([ask, failed('MessageAbortedError', {}, [text('I was')])]))).toMatchObject([
    { partial: true },
  ])
})

test.each([
  [
    'injected parts beside typed ones',
    [user([text('See a'), text('Its text', { synthetic: true }), text('x', { ignored: true })])],
    ['See a'],
  ],
  ['an argument of "opencode run"', [prompt('"Say \\"hi\\" twice"')], ['Say "hi" twice']],
  ['quotes that were typed', [prompt('"a b" or "c"')], ['"a b" or "c"']],
  ['the request to go on after a summary', [...compaction('So far'), goOn], []],
  ['a prompt sent again after an overflow', [...compaction('So far', { overflow: true }), ask], []],
  ['feedback on a refused call', [refusal(' with the following feedback: use shears')], ['use shears']],
  ['an answer', [call('question', {}, { metadata: { answers: [['North']] } })], ['North']],
])("the person's words: %s", (_rule, messages, more) => {
  expect(typedIn(logOf([ask, ...messages]))).toEqual(['Prune the roses', ...more])
})

test('a prompt queued behind a running call starts no turn', () => {
  expect(eventsOf(logOf([ask, killed, prompt('Gently')])).slice(-2)).toMatchObject([
    { kind: 'call' },
    { via: 'queued' },
  ])
})

test.each([
  ['exit code 0', make({ metadata: { exit: 0 } }), [{ outcome: 'passed' }]],
  ['a failure counts as completed', make({ metadata: { exit: 2 } }), [{ outcome: 'failed' }]],
  [
    'an abort',
    make({ output: 'a\n\n<bash_metadata>\nUser aborted the command\n</bash_metadata>', metadata: { exit: null } }),
    [{ outcome: 'unknown', output: 'a' }],
  ],
  ['output so far is no result', killed, []],
  ['a refusal', refusal('.'), [{ neverRan: true }]],
  [
    'an edit that did not apply',
    call('edit', { filePath: 'a' }, { status: 'error', error: 'No match' }),
    [{ outcome: 'failed' }],
  ],
  [
    'an edit that was cut off',
    call('edit', { filePath: 'a' }, { status: 'error', metadata: { interrupted: true } }),
    [{ outcome: 'unknown' }],
  ],
])('results: %s', (_rule, message, expected) => {
  expect(only('result', logOf([ask, message]))).toMatchObject(expected)
})

test.each([
  ['write', { filePath: 'a', content: 'x' }, { type: 'write', content: 'x' }],
  ['edit', { filePath: 'a', oldString: 'x', newString: 'y' }, { hunks: [{ before: 'x', after: 'y' }] }],
  ['apply_patch', { patchText: '*** Begin Patch\n*** Delete File: a\n*** End Patch' }, { type: 'delete' }],
])('the edit of %s', (tool, input, edit) => {
  expect(only('call', logOf([ask, call(tool, input)]))[0].action.edits).toMatchObject([{ path: 'a', ...edit }])
})

test.each([
  [
    'with no tail, nothing is retained',
    compaction('So far'),
    { kind: 'compaction', summary: 'So far', retained: [], trigger: 'auto' },
  ],
  [
    'a tail is retained up to the marker',
    compaction('So far', { tail_start_id: messageId(2) }),
    { retained: [[2, 3]] },
  ],
  [
    'a summary with an error failed',
    compaction('So', { auto: false }, { error: { name: 'APIError' } }),
    { kind: 'compaction-failed' },
  ],
  [
    'pruning is told when it happened',
    [make({ time: { compacted: STARTED + 9000 } }), reply('Done')],
    { method: 'pruning', source: { record: 5 } },
  ],
])('compaction: %s', (_rule, messages, expected) => {
  expect(eventsOf(logOf([ask, make(), make(), messages])).at(-1)).toMatchObject(expected)
})

test('the stored todo list stands, without cancelled items', () => {
  const log = logOf([ask, reply('Done')], {
    todos: [
      ['Rake', 'pending'],
      ['Mow', 'cancelled'],
    ],
  })
  expect(only('todos', log)).toMatchObject([{ todos: [{ text: 'Rake', status: 'pending' }] }])
})

test('an undone turn does not count', () => {
  const log = logOf([ask, reply('Done'), prompt('More'), killed], { revert: { messageID: messageId(3) } })
  expect(statusOf(log, everyTail(log, 4096))).toBe('completed')
})

test('mode, model and context size are told, and a stand-in title is not', () => {
  const messages = [prompt('Plan it', { agent: 'plan' }), reply('So', { tokens: { input: 10, cache: { read: 90 } } })]
  const log = logOf(messages, { title: 'New session - 2026-03-02T09:00:00.000Z' })
  expect(infoOf(log)).toEqual({ workspace: '/work/garden', version: '1.19.5', model: 'm', provider: 'p' })
  expect([...only('turn-start', log), ...only('usage', log)]).toMatchObject([{ mode: 'plan' }, { tokens: 100 }])
})

test("a child session has a parent, and no words of the person's", () => {
  const log = logOf([ask], { parent: 'ses_parent' })
  expect([log.parentId, typedIn(log)]).toEqual(['ses_parent', []])
})

test.each([
  [['/work/garden', '/opt/bin/.opencode'], 'unknown'],
  [['/else', 'opencode'], 'no'],
  [['/else', 'opencode', 'serve'], 'unknown'],
])('with the process %j, live is %s', (process, live) => {
  expect(
    opencode.presence({ sessionId: SESSION_ID, file: '', workspace: '/work/garden' }, running([process])).live,
  ).toBe(live)
})

test('a resume opens the session where the person can answer its requests for permission', () => {
  expect(opencode.start('Dig').command).toEqual(['opencode', '--prompt', 'Dig'])
  expect(opencode.resume({ sessionId: SESSION_ID }, 'Dig')).toEqual({
    command: ['opencode', '--session', SESSION_ID],
    paste: true,
  })
})

test('a part of an unknown type is reported', () => {
  const log = logOf([ask, assistant([{ type: 'step-start' }, { type: 'hologram' }], 'stop')])
  expect(only('unknown', log)).toMatchObject([{ type: 'assistant/hologram', aside: true }])
})
