import { cpSync, statSync } from 'node:fs'
import { describe, expect, onTestFinished, test } from 'vitest'
import { opencode } from '../../src/main/agents/opencode'
import { scratchFolder } from '../support/files'
import * as v1 from '../support/logs/opencode'
import {
  addSession,
  assistant,
  call,
  compaction,
  databaseIn,
  idle,
  openStore,
  prompt,
  reply,
  SAMPLE,
  synthetic,
  text,
  writeDatabase,
} from '../support/logs/opencode2'
import { eventsOf, everyTail, infoOf, logsUnder, only, statusOf, typedIn } from '../support/logs/reading'
import { summarise } from './reading'

const { messageId, STARTED } = v1
const logOf = (messages, options?) => opencode.logsAt(writeDatabase(scratchFolder(), messages, options))[0]
const read = (messages, options?) => summarise(eventsOf(logOf([ask, ...messages], options)))

const ask = prompt('Prune the roses')
const done = [reply('Done'), idle()]
const make = (state = { metadata: { exit: 0 } }) => call('shell', { command: 'make' }, state)
const killed = make({ status: 'running' })
const failing = (type, message = 'It went wrong') => ({ status: 'error', error: { type, message } })
const declined = failing('aborted', 'The user declined this tool call')
const aborted = assistant([text('And')], 'error', { error: { type: 'aborted', message: 'Step interrupted' } })
const cutShort = assistant([text('And')], 'length')
const restarted = synthetic('Carry on', { notice: 'restart' })
const compactedByHand = [compaction('So far', { reason: 'manual' }), idle()]
const retrying = (type, status) => assistant([], undefined, { retry: { at: STARTED + 9e5, error: { type, status } } })

function failed(type, more = {}) {
  const error = { type, message: 'It went wrong', ...more }
  return [assistant([], 'error', { error }), idle('failed', error)]
}

test.each([
  ['a finished reply', [make(), done], 'completed'],
  ['a finished reply with no idle record, as in a fork', [reply('Done')], 'completed'],
  ['a kill in a tool, whatever the session says of its last run', [done, prompt('More'), killed], 'open'],
  ['a kill in a reply', [done, prompt('More'), assistant([text('')])], 'open'],
  ['a prompt with no reply', [done, prompt('More')], 'open'],
  ['"stop" along with a call', [{ ...make(), finish: 'stop' }], 'open'],
  ['Esc', [aborted, idle('interrupted')], 'stopped'],
  ['Esc before any reply', [done, prompt('More'), idle('interrupted')], 'stopped'],
  ['a refused call, which gets no idle record', [{ ...aborted, content: make(declined).content }], 'stopped'],
  ['a shutdown', [aborted], 'interrupted'],
  ['a restart after a shutdown', [aborted, restarted], 'open'],
  ['a restart that finished the work', [killed, restarted, done], 'completed'],
  ['a failed request', [failed('provider.auth', { status: 401 })], 'error'],
  ['a failure before any request', [idle('failed', { type: 'provider.no-route', message: 'No model' })], 'error'],
  ['a rate limit', [failed('provider.rate-limit')], 'rate-limited'],
  ['a limit of a plan', [failed('provider.go-limit')], 'rate-limited'],
  ['a wait for a limit to pass', [retrying('provider.rate-limit', 429)], 'rate-limited'],
  ['a wait to retry anything else', [retrying('provider.internal', 500)], 'open'],
  ['a content filter', [failed('provider.content-filter')], 'blocked'],
  ['the output limit, once it gives up', [cutShort, idle('failed', { type: 'output-limit' })], 'max-tokens'],
  ['the output limit in a run that succeeded', [cutShort, idle()], 'max-tokens'],
  ['going on after the output limit', [cutShort, synthetic('Go on'), assistant([text('')])], 'open'],
  ['a question', [call('question', {}, { status: 'running' })], 'waiting'],
  ['a summary does not finish the task', [make(), compaction('So far')], 'open'],
  ['nor does /compact after Esc', [aborted, idle('interrupted'), compactedByHand], 'stopped'],
  ['or after a kill', [killed, compactedByHand], 'open'],
  [
    'a /compact that fails undoes no ending',
    [done, compaction('', { reason: 'manual', status: 'failed' }), idle('failed')],
    'completed',
  ],
  ['a command that the person ran', [done, { type: 'shell', command: 'ls' }], 'completed'],
  ['a kill once a job has woken the agent', [done, synthetic('Over', { source: 'shell' })], 'open'],
  ['an unknown outcome', [reply('Done'), idle('paused')], 'interrupted'],
  ['an unknown reason to finish', [assistant([text('Done')], 'paused'), idle()], 'interrupted'],
])('status, from the whole session and from any tail: %s', (_rule, messages, status) => {
  const log = logOf([ask, ...messages])
  expect(statusOf(log, everyTail(log, 4096))).toBe(status)
})

test('a limit tells its reset and its sentence, and nothing else of the response', () => {
  const log = logOf([ask, failed('provider.rate-limit', { retryAfterMs: 60_000, response: { body: 'private' } })])
  expect(only('turn-end', log)).toMatchObject([{ resetsAt: STARTED + 62_000, error: { message: 'It went wrong' } }])
  expect(JSON.stringify(eventsOf(log))).not.toContain('private')
  expect(read([retrying('provider.rate-limit', 429)]).progress.end.resetsAt).toBe(STARTED + 9e5)
})

describe("the person's words", () => {
  const wrapped = 'Work on this.\n<untrusted_objective>\nKeep a &lt; b\n</untrusted_objective>'
  const headless = 'This non-interactive run cannot ask.'
  test.each([
    ['without the quotes of a headless run', [done, prompt('"Say \\"hi\\" twice"')], ['Say "hi" twice']],
    ['typed in mid-turn', [make(), prompt('Gently')], ['queued: Gently']],
    ['typed after a kill', [killed, restarted, prompt('Gently')], ['Gently']],
    ['on rejecting a call', [make(failing('permission.rejected', 'Use ninja'))], ['rejection: Use ninja']],
    ["not a rule's denial", [make(failing('permission.rejected', 'Permission denied: shell'))], []],
    ["not a headless run's rejection", [make(failing('permission.rejected', headless))], []],
    ['not what the agent adds', [killed, restarted, { type: 'system', text: 'a' }, { type: 'skill', text: 'b' }], []],
    ['not a scheduled prompt', [done, prompt('Water', { metadata: { schedule: { id: 's' } } })], []],
    ["not a goal's wrapping", [done, prompt(wrapped, { metadata: { source: 'goal' } })], []],
  ])('%s', (_rule, messages, words) => expect(read(messages).words.slice(1)).toEqual(words))

  test.each([
    ['behind a running call', [killed], 'queued: Gently', 'open', ['make']],
    ['behind a stop', [aborted, idle('interrupted')], 'queued: Gently', 'stopped', []],
    ['after a finished turn', [done], 'Gently', 'open', []],
  ])('still undelivered, %s', (_rule, messages, last, ending, inFlight) => {
    const { words, status, progress } = read(messages, { inbox: [prompt('Gently')] })
    expect([words.at(-1), status, progress.inFlight.map(({ text }) => text)]).toEqual([last, ending, inFlight])
  })

  test('a goal is its objective, told once', () => {
    const goal = (extra?) => synthetic(wrapped, { source: 'goal' }, extra)
    const notices = read([done, goal({ description: 'Goal: Keep' }), reply('Soon'), goal()]).all('notice')
    expect(notices.filter(({ origin }) => origin === 'goal')).toMatchObject([{ text: 'Keep a < b' }])
  })

  test("a subagent's prompt is its parent's", () => {
    expect(typedIn(logOf([ask, done], { parent: 'ses_parent' }))).toEqual([])
  })

  test('an answer comes with its question', () => {
    const questions = [{ question: 'How far?', options: [{ label: 'Hard', description: 'to the knee' }] }]
    const { all } = read([call('question', { questions }, { metadata: { answers: [['Hard']] } })])
    expect(all('answer')).toMatchObject([{ question: 'How far?', text: 'Hard: to the knee' }])
  })

  test('what was undone is left out', () => {
    const { words, status } = read([done, prompt('More'), killed], { revert: { messageID: messageId(4) } })
    expect([words, status]).toEqual([['Prune the roses'], 'completed'])
  })
})

test.each([
  ['an exit code of 0', { metadata: { exit: 0 } }, 'passed'],
  ['another exit code', { metadata: { exit: 2 } }, 'failed'],
  ['a timeout', { metadata: { exit: 143, timeout: true } }, 'unknown'],
  ['Esc', failing('aborted', 'Tool execution interrupted'), 'unknown'],
  ['a refusal', declined, 'never ran'],
  ['arguments that were cut off', failing('tool.input-incomplete'), 'never ran'],
])('a command with %s', (_rule, state, outcome) => {
  const { commands, all } = read([make(state)])
  expect(commands).toEqual([`make: ${outcome}`])
  expect(all('result').some(({ refused }) => refused)).toBe(_rule === 'a refusal')
})

test('edits in the words of either version, and one that failed', () => {
  const patchText = '*** Begin Patch\n*** Delete File: c.js\n*** End Patch'
  const { edits } = read([
    call('write', { path: 'a.js', content: 'a' }),
    call('edit', { filePath: 'b.js', oldString: 'x', newString: 'y' }, failing('tool.execution')),
    call('patch', { patchText }),
    call('write', '{"path": "d', { status: 'streaming' }),
  ])
  expect(edits.map(({ type, path, outcome }) => `${type} ${path} ${outcome}`)).toEqual([
    'write a.js passed',
    'patch b.js failed',
    'delete c.js passed',
  ])
})

test('a command in the background has an outcome only once it has ended, though the model has yet to hear', () => {
  const started = [make({ metadata: { status: 'running', shellID: 'sh_1' } }), done]
  const metadata = { source: 'shell', shellID: 'sh_1', state: 'completed', exit: 2 }
  const over = synthetic('<shell id="sh_1" state="completed" command="make">\nNo rule\n</shell>', metadata)
  expect([read(started).commands, read(started).all('job')]).toMatchObject([['make: open'], [{ text: 'make' }]])
  for (const { all } of [read([...started, over]), read(started, { inbox: [over] })])
    expect([all('result'), all('job-over')]).toMatchObject([
      [{ outcome: 'failed', output: 'No rule' }],
      [{ id: 'sh_1' }],
    ])
})

test('subagents report, at once or from the background', () => {
  const tagged = (words) => `<subagent sessionID="ses_c" state="completed">\n${words}\n</subagent>`
  const { all } = read([
    call('subagent', { description: 'Count' }, { output: tagged('Nine') }),
    call('subagent', { description: 'Sort' }, { metadata: { status: 'running', sessionID: 'ses_c' } }),
    synthetic(tagged('Sorted'), { source: 'subagent', childID: 'ses_c', state: 'completed' }, { description: 'Sort' }),
  ])
  expect(all('report').map(({ from, text }) => `${from}: ${text}`)).toEqual(['Count: Nine', 'Sort: Sorted'])
  expect([all('job'), all('job-over')]).toMatchObject([[{ id: 'ses_c', type: 'agent' }], [{ id: 'ses_c' }]])
})

test('a plan is approved by going on with the build agent, and a reminder of the mode makes no turn', () => {
  const planned = [reply('Cut the dead wood', { agent: 'plan' }), idle()]
  const { all } = read([
    planned,
    { type: 'agent-switched', agent: 'build' },
    synthetic('Plan no more'),
    prompt('Go'),
    done,
  ])
  expect([all('turn-start').map(({ mode }) => mode), all('plan').map(({ text }) => text)]).toEqual([
    ['plan', undefined],
    ['Cut the dead wood'],
  ])
  expect(read([planned]).all('plan')).toEqual([])
})

describe('a compaction', () => {
  const compacted = (...messages) => only('compaction', logOf([ask, ...messages]))

  test('keeps the messages from the one that it names, but only the start of a long result', () => {
    const long = make({ output: `${'a'.repeat(1250)}LOST`, metadata: { exit: 1 } })
    const [{ retained, held, trigger }] = compacted(
      done,
      prompt('More'),
      long,
      make(),
      compaction('So far', { metadata: { keepID: messageId(4) } }),
    )
    expect([retained.flat(), held, trigger]).toEqual([[4, 4, 6, 6], ['make', 'a'.repeat(1250)], 'auto'])
  })

  test('by the provider cannot be read', () => {
    const native = { messages: [{ role: 'user', content: [text('Prune the roses')] }] }
    expect(compacted(make(), compaction('', { native }))).toMatchObject([
      { summary: null, encrypted: true, held: ['Prune the roses'] },
    ])
  })

  test.each(['running', 'failed'])('that is %s does not count', (status) => {
    expect(compacted(make(), compaction('So', { status }))).toEqual([])
  })
})

test('a session starts where it was, and follows a move', () => {
  const place = (directory) => ({ location: { directory } })
  const move = { type: 'location-switched', ...place('/work/shed'), previous: place('/work/garden') }
  const log = logOf([ask, make(), move, done], { workspace: '/work/shed', title: 'My roses' })
  expect(only('session', log).flatMap(({ info }) => info.workspace ?? [])).toEqual(['/work/garden', '/work/shed'])
  expect(infoOf(log)).toMatchObject({ title: 'My roses', version: '2.2.5', model: 'm', moved: true })
})

test('parts in rows of their own read the same', () => {
  const events = (split) => eventsOf(logOf(SAMPLE, { split })).map(({ source, ...event }) => event)
  expect(events(true)).toEqual(events(false))
})

test('unknown messages and parts are reported', () => {
  const log = logOf([ask, { type: 'forecast', rain: 1 }, assistant([{ type: 'hologram' }])])
  expect(only('unknown', log).map(({ type, aside }) => [type, aside])).toEqual([
    ['forecast', false],
    ['assistant/hologram', true],
  ])
})

describe('the database', () => {
  test('is read when all of it is still in the write-ahead log', () => {
    const [living, home] = [scratchFolder(), scratchFolder()]
    const database = openStore(databaseIn(living))
    addSession(database, SAMPLE)
    cpSync(living, home, { recursive: true })
    database.close()
    expect(statSync(databaseIn(home)).size).toBe(4096)
    expect(logsUnder(opencode, home).map((log) => statusOf(log))).toEqual(['completed'])
  })

  test('gives a new stamp to the one session in which something happened', () => {
    const home = scratchFolder()
    const writer = openStore(databaseIn(home))
    onTestFinished(() => writer.close())
    for (const id of ['ses_a', 'ses_b']) addSession(writer, SAMPLE, { id })
    const before = logsUnder(opencode, home)
    writer.exec("insert into event_sequence values ('ses_b', 99)")
    expect(logsUnder(opencode, home).map(({ stamp }, index) => stamp === before[index].stamp)).toEqual([true, false])
  })

  test('lists each session of 1.x once, from the copy that got further', () => {
    const home = scratchFolder()
    const original = [v1.prompt('Dig'), v1.reply('Dug')]
    const copy = [prompt('Dig, copied'), reply('Dug')]
    for (const id of ['ses_copied', 'ses_only1', 'ses_on2']) v1.writeDatabase(home, original, { id })
    v1.writeDatabase(home, [original, v1.prompt('Sow')], { id: 'ses_on1' })
    for (const id of ['ses_copied', 'ses_on1', 'ses_only2']) writeDatabase(home, copy, { id })
    writeDatabase(home, [copy, prompt('Rake')], { id: 'ses_on2' })
    expect(
      logsUnder(opencode, home)
        .map((log) => `${log.sessionId}: ${typedIn(log).at(-1)}`)
        .sort(),
    ).toEqual(['ses_copied: Dig', 'ses_on1: Sow', 'ses_on2: Rake', 'ses_only1: Dig', 'ses_only2: Dig, copied'])
  })

  test.each([
    ['a later version', 'create table session_v3 (id)', /"session_v3" table/],
    ['a preview', "drop table session_v2; insert into session (id) values ('ses_new')", /preview/],
  ])('says so when it holds sessions of %s, and the others are still listed', (_rule, change, cause) => {
    const [home, problems] = [scratchFolder(), []]
    v1.writeSample(home, '/work/garden')
    const database = openStore(writeDatabase(home, [], { id: 'ses_new' }))
    database.exec(
      `insert into session_message (id, session_id) values ('m', 'ses_new'); delete from session_v2; ${change}`,
    )
    database.close()
    expect(logsUnder(opencode, home, {}, problems)).toHaveLength(1)
    expect(problems).toMatchObject([{ code: 'unknown-version', message: expect.stringMatching(cause) }])
  })
})
