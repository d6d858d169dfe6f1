import { copyFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { claudeCode } from '../../src/main/agents/claude-code'
import { resetTime } from '../../src/main/agents/claude-code/reset-time'
import { jsonLines, scratchFolder, writeFiles } from '../support/files'
import {
  apiError,
  assistant,
  attachment,
  call,
  claudeRecords,
  failure,
  prompt,
  queued,
  reply,
  result,
  SESSION_ID,
  system,
  user,
  writeClaudeLog,
  writeSample,
} from '../support/logs/claude-code'
import { eventsIn, processesOf, summarise, tailStatuses } from './reading'

const logOf = (steps) => claudeCode.logsAt(writeClaudeLog(scratchFolder(), '/work/shop', steps))[0]
const read = (...steps) => summarise(eventsIn(logOf(steps)))

const ask = prompt('Fix it')
const bash = (id = 'a', command = 'make') => call(id, 'Bash', { command })
const request = { type: 'api-request' }
const started = (toolUseId) => ({ type: 'call-started', toolUseId })
const over = system('turn_duration')
const esc = user([{ type: 'text', text: '[Request interrupted by user]' }])
const filler = assistant(
  { type: 'text', text: 'No response requested.' },
  'stop_sequence',
  {},
  { model: '<synthetic>' },
)
const rejected = (words = '') =>
  failure('a', `The user doesn't want to proceed with this tool use.${words && ` To go on, the user said:\n${words}`}`)
const notification = (status, summary = 'Done') =>
  `<task-notification><task-id>b1</task-id><status>${status}</status><summary>${summary}</summary></task-notification>`
const pending = [reply('Waiting for the helper.'), system('turn_duration', { pendingBackgroundAgentCount: 1 })]
const together = (...steps) => steps.map((step) => ({ ...step, message: { ...step.message, id: 'same' } }))

describe('how a turn ends', () => {
  test.each([
    ['a finished reply', [reply('Done'), over], 'completed'],
    ['a last reply with no stop reason', [reply('Done', null)], 'completed'],
    ['the same after a call that lost its result', [bash(), reply('Done', null)], 'completed'],
    ['a reply with no stop reason that leads on to a call', [reply('Now the edit:', null)], 'open'],
    ['the same in Chinese', [reply('现在修改：', null)], 'open'],
    ['a reply with no stop reason, then a call', [reply('Next', null), bash()], 'open'],
    ['a prompt with no reply', [], 'open'],
    ['a kill during a command', [request, started('a'), bash()], 'open'],
    ['Esc', [reply('Par', null, { isAbortedMidStream: true }), esc], 'stopped'],
    ['the marker for Esc in a file that was read', [bash(), result('a', '[Request interrupted by user]')], 'open'],
    ['leaving after an error', [apiError('No'), over, user('<command-name>/exit</command-name>')], 'error'],
    ['an error that was recovered from', [apiError('No'), prompt('Again'), reply('Done')], 'completed'],
    ['a rate limit', [apiError('Slow down', { error: 'rate_limit' }), over], 'rate-limited'],
    ['a usage limit in the oldest wording', [apiError('Claude AI usage limit reached|1772460000')], 'rate-limited'],
    [
      'a report that comes in after a limit',
      [apiError('', { error: 'rate_limit' }), user(notification('failed'))],
      'rate-limited',
    ],
    ['the output limit, while the agent goes on', [reply('Long', 'max_tokens')], 'open'],
    ['the output limit, once it gives up', [apiError('Too long', { error: 'max_output_tokens' })], 'max-tokens'],
    ['a refusal', [reply('I cannot', 'refusal')], 'error'],
    ['a hook', [bash(), attachment('hook_stopped_continuation', { message: 'Frozen' }), over], 'blocked'],
    ['a hook in an older version', [user('Operation stopped by hook: Frozen')], 'blocked'],
    ['a subagent still at work', pending, 'open'],
    ['a subagent that reported', [...pending, user(notification('completed')), reply('Done'), over], 'completed'],
    [
      'reopening a killed session',
      [bash(), failure('a', 'Cut', { toolCallEnded: 'end_unknown' }), filler],
      'interrupted',
    ],
    ['reopening a stopped one', [esc, filler], 'stopped'],
    ['a question', [call('a', 'AskUserQuestion', { questions: [{ question: 'Which?' }] })], 'question'],
    ['a plan under review', [call('a', 'ExitPlanMode', { plan: '# Plan' })], 'plan'],
    ['a command that is marked as started later', [request, bash(), started('a')], 'open'],
    ['a command that only reads', [request, bash('a', 'grep -r x .')], 'open'],
    ['a call in line behind a running one', [request, started('a'), ...together(bash(), bash('b'))], 'open'],
  ])('%s', (_rule, steps, status) => {
    const log = logOf([ask, ...steps])
    expect(summarise(eventsIn(log)).status).toBe(status)
    expect(tailStatuses(log)).toEqual([status])
  })

  test.each([
    ['a command that never started', [request, bash()]],
    ['the next call in line', [request, started('a'), ...together(bash(), bash('b')), result('a', '')]],
  ])('%s stands at an approval', (_rule, steps) => {
    expect(read(ask, ...steps).status).toBe('approval')
  })

  test('a reply that was cut off is partial', () => {
    expect(read(ask, reply('Par', null, { isAbortedMidStream: true }), esc).progress.partialReply).toBe('Par')
  })

  test.each([
    ['Overloaded', { error: 'server_error' }, 'server_error', true],
    ['Prompt is too long', { error: 'invalid_request', apiError: 'prompt_too_long' }, 'prompt_too_long', false],
    ['Bad key', { error: 'authentication_failed' }, 'authentication_failed', null],
    ['API Error: 400 unpaired call', {}, '400', false],
    ['API Error: Connection error.', { error: 'unknown' }, null, true],
  ])('the error "%s" says whether a retry helps', (message, fields, code, retryHelps) => {
    expect(read(ask, apiError(message, fields)).progress.end.error).toEqual({ code, message, retryHelps })
  })

  test.each([
    ['resets 8pm (Europe/Berlin)', '2026-03-02T09:00Z', '2026-03-02T19:00Z'],
    ['resets 12am (Asia/Kolkata)', '2026-03-02T09:00Z', '2026-03-02T18:30Z'],
    ['resets 6:30am (America/New_York)', '2026-03-07T23:00Z', '2026-03-08T10:30Z'],
    ['resets Jan 2 at 1pm (UTC)', '2026-12-30T09:00Z', '2027-01-02T13:00Z'],
    ['usage limit reached|1772460000', '2026-03-02T09:00Z', '2026-03-02T14:00Z'],
    ['resets 8pm (Nowhere/Land)', '2026-03-02T09:00Z', undefined],
  ])('a limit that says "%s"', (message, said, expected) => {
    expect(resetTime(message, Date.parse(said))).toBe(expected && Date.parse(expected))
  })

  test('a reset with no zone is in local time', () => {
    const { resetsAt } = read(ask, apiError('Limit · resets 7pm', { error: 'rate_limit' })).progress.end
    expect(new Date(resetsAt).getHours()).toBe(19)
  })
})

describe("the person's words", () => {
  const delivered = (text) => attachment('queued_command', { prompt: text })
  const skill =
    '<command-message>review</command-message><command-name>/review</command-name><command-args>all</command-args>'
  test.each([
    ['a reminder', [user('Go on', { isMeta: true })], []],
    ['a summary', [user('Earlier…', { isCompactSummary: true })], []],
    [
      'a slash command',
      [user('<command-name>/model</command-name>'), user('<local-command-stdout>ok</local-command-stdout>')],
      [],
    ],
    [
      'a shell command',
      [user('<bash-input>ls</bash-input>'), user('<bash-stdout>a</bash-stdout><bash-stderr></bash-stderr>')],
      [],
    ],
    ['a report', [user(`${notification('completed')}\nRead the rest in a file.`)], []],
    ['any other origin', [user('Tick', { origin: { kind: 'timer' } })], []],
    ['an approved plan', [user('Implement the following plan:\n\n# Round totals')], []],
    ['a copy of a request', [{ type: 'api-request-blob', message: { role: 'user', content: 'Copy' } }], []],
    ['a skill, which is a request', [user(skill), user('Its text', { isMeta: true })], ['/review all']],
    [
      'context from the editor',
      [
        user([
          { type: 'text', text: '<ide_selection>x</ide_selection>' },
          { type: 'text', text: 'Why?' },
        ]),
      ],
      ['Why?'],
    ],
    ['markup that was typed', [prompt('<div>Hi</div> is broken')], ['<div>Hi</div> is broken']],
    [
      "a hook's message that was pasted",
      [prompt('Operation stopped by hook: why?')],
      ['Operation stopped by hook: why?'],
    ],
    ['a protest on a rejected call', [bash(), rejected('not on main')], ['rejection: not on main']],
    ['the same words in an output', [bash(), failure('a', 'Exit code 1\nthe user said:\nhello')], []],
    [
      'an answer',
      [call('a', 'AskUserQuestion', {}), result('a', 'Answered', { answers: { 'Which?': 'B' } })],
      ['answer: B'],
    ],
    [
      'a note on an approval',
      [
        bash(),
        user([
          { type: 'tool_result', tool_use_id: 'a' },
          { type: 'text', text: 'then push' },
        ]),
      ],
      ['answer: then push'],
    ],
    ['a message that was only queued', [queued('enqueue', 'No regex')], ['queued: No regex']],
    [
      'one delivered in mid-turn',
      [queued('enqueue', 'No regex'), queued('remove', 'No regex'), delivered('No regex')],
      ['queued: No regex'],
    ],
    [
      'one delivered as the next turn',
      [queued('enqueue', 'More'), reply('Done'), queued('dequeue'), prompt('More')],
      ['queued: More'],
    ],
    [
      'one that was absorbed, then typed again',
      [queued('enqueue', 'yes'), queued('remove'), reply('Done'), prompt('yes')],
      ['queued: yes', 'yes'],
    ],
    [
      'one passing through between turns',
      [reply('Done'), queued('enqueue', 'More'), queued('dequeue'), user('More')],
      ['More'],
    ],
    [
      'one that was taken back',
      [queued('enqueue', 'Mroe'), queued('popAll', 'Mroe'), queued('enqueue', 'More')],
      ['queued: More'],
    ],
    [
      'one taken back late and sent again',
      [queued('enqueue', 'More'), bash(), queued('popAll', 'More'), queued('enqueue', 'More')],
      ['queued: More'],
    ],
    ['queued commands and reports', [queued('enqueue', '/cost'), queued('enqueue', notification('completed'))], []],
  ])('%s', (_rule, steps, words) => {
    expect(read(ask, ...steps).words).toEqual(['Fix it', ...words])
  })

  test('an image is a message, and plan mode is its mode', () => {
    const { all } = read(prompt([{ type: 'image' }], { permissionMode: 'plan' }))
    expect([all('turn-start')[0].mode, all('prompt')[0].attachments]).toEqual(['plan', ['image']])
  })
})

describe('text from a program that runs the agent', () => {
  const setting = '<system_instruction>\nYou are running in a desktop shell.\n</system_instruction>'
  const event = '<build-watch-event>The nightly job went red. Find out why.</build-watch-event>'

  test.each([
    ['before typed words', `${setting}\n\nRound the totals.\n\nNo floats.`, ['Round the totals.\n\nNo floats.'], 1],
    ['several blocks', `${setting}\n${event}\nskip that job`, ['skip that job'], 2],
    ['alone', event, [], 1],
    ['typed markup after it', `${setting}\n<b>Total</b> is cut off`, ['<b>Total</b> is cut off'], 1],
  ])('is a notice: %s', (_name, text, words, notices) => {
    const summary = read(prompt(text))
    expect(summary.words).toEqual(words)
    expect(summary.all('notice')).toHaveLength(notices)
  })

  test.each([
    '<task_instructions>\nPort the parser to Rust.\n</task_instructions>',
    '<order-paid-event>\n  <id>7</id> <sum>3</sum> <tax>1</tax>\n</order-paid-event>\nWhy is this rejected?',
    '<order-paid-event>{ "id": 7 }</order-paid-event>',
    '<system_prompt>You are a helpful clerk.</system_prompt> is too vague, rewrite it',
    '<system_instruction> is never closed in our template',
    `Where does this come from?\n${setting}`,
  ])('is not what a person wrote: %s', (text) => {
    expect(read(prompt(text)).words).toEqual([text])
  })

  test.each([
    ['context', event],
    ['instructions', `${setting}\nRound the totals.`],
  ])('is %s, not a command', (origin, text) => {
    expect(read(prompt(text)).all('notice')).toMatchObject([{ origin }])
  })

  test('begins a turn when the model answers it', () => {
    const { all, status } = read(ask, reply('Done'), over, prompt(event), bash())
    expect([all('turn-start').length, status]).toEqual([2, 'open'])
  })
})

describe('rewinds', () => {
  const turns = [ask, reply('One'), prompt('Use a regex'), bash(), result('a', ''), reply('Two')]
  test.each([
    ['a prompt beside an earlier one undoes it', { parentUuid: 'u2' }, ['Fix it', 'Next']],
    ['the first prompt can be undone', { parentUuid: null, turnPosition: { promptIndex: 1 } }, ['Next']],
    ['a missing parent undoes nothing', { parentUuid: 'gone' }, ['Fix it', 'Use a regex', 'Next']],
    ['nor does none', { parentUuid: null }, ['Fix it', 'Use a regex', 'Next']],
    ['nor does resuming from before a call', { parentUuid: 'u3' }, ['Fix it', 'Use a regex', 'Next']],
  ])('%s', (_rule, link, words) => {
    const first = { ...ask, turnPosition: { promptIndex: 1 } }
    expect(read(first, ...turns.slice(1), prompt('Next', link)).words).toEqual(words)
  })

  test('broken and cyclic links change nothing', () => {
    const steps = [...turns, prompt('Next'), reply('Three'), prompt('Last')]
    const link = (index) =>
      fc.constantFrom({}, ...[null, 'gone', 7, `u${index + 1}`, 'u9'].map((parentUuid) => ({ parentUuid })))
    const body = ({ source, ...event }) => event
    const clean = eventsIn(logOf(steps)).map(body)
    const property = fc.property(fc.tuple(...steps.map((_, index) => link(index))), (links) => {
      expect(eventsIn(logOf(steps.map((step, index) => ({ ...step, ...links[index] })))).map(body)).toEqual(clean)
    })
    fc.assert(property, { numRuns: 40 })
  })
})

describe('tools', () => {
  const background = result('a', 'Started', { backgroundTaskId: 'b1' })
  const polled = { task: { task_id: 'b1', status: 'completed', exitCode: 2 } }
  test.each([
    ['succeeds', [result('a', 'ok')], 'passed'],
    ['fails', [failure('a', 'Exit code 2\nboom')], 'failed'],
    ['times out', [failure('a', 'Exit code 143\nCommand timed out after 2m')], 'unknown'],
    ['is stopped as it runs', [{ ...rejected(), toolCallEnded: 'stopped_during_run' }], 'unknown'],
    ['is rejected', [rejected()], 'never ran'],
    [
      'is cancelled with its sibling',
      [failure('a', '<tool_use_error>Sibling call errored</tool_use_error>')],
      'never ran',
    ],
    ['goes on in the background', [background], 'open'],
    ['fails there', [background, reply('Later'), user(notification('failed', 'Failed with exit code 1'))], 'failed'],
    ['passes there', [background, queued('enqueue', notification('completed'))], 'passed'],
    ['is asked after', [background, call('b', 'TaskOutput', {}), result('b', '', polled)], 'failed'],
  ])('a command that %s', (_rule, steps, outcome) => {
    expect(read(ask, bash(), ...steps).commands).toEqual([`make: ${outcome}`])
  })

  test.each([
    [failure('a', 'Exit code 1\nboom'), 'boom'],
    [result('a', 'text\n\n<system-reminder>\nMind this\n</system-reminder>\n'), 'text'],
    [result('a', '<persisted-output>', { persistedOutputPath: '/x', stdout: 'all of it' }), 'all of it'],
  ])('output loses its wrapping %#', (step, output) => {
    expect(read(ask, bash(), step).all('result')[0].output).toBe(output)
  })

  const change = { old_string: 'a', new_string: 'b' }
  test.each([
    ['Edit', change, { type: 'patch', hunks: [{ before: 'a', after: 'b' }] }],
    ['MultiEdit', { edits: [change] }, { type: 'patch', hunks: [{ before: 'a', after: 'b' }] }],
    ['Write', { content: 'b' }, { type: 'write', content: 'b' }],
  ])('%s is an edit', (tool, input, edit) => {
    const { edits } = read(ask, call('a', tool, { file_path: '/work/shop/x.js', ...input }), result('a', ''))
    expect(edits).toEqual([{ ...edit, path: 'x.js', outcome: 'passed' }])
  })

  test('writing a plan is not', () => {
    expect(read(ask, call('a', 'Write', { file_path: '/home/me/.claude/plans/p.md' })).edits).toEqual([])
  })

  const create = (id) => [call(id, 'TaskCreate', {}), result(id, '', { task: { id, subject: `Step ${id}` } })]
  const update = (input, end = result('u', '')) => [call('u', 'TaskUpdate', { taskId: '1', ...input }), end]
  test.each([
    ['is completed', update({ status: 'completed' }), ['Step 1: completed', 'Step 2: pending']],
    ['is renamed', update({ subject: 'First' }), ['First: pending', 'Step 2: pending']],
    ['is deleted', update({ status: 'deleted' }), ['Step 2: pending']],
    ['fails to change', update({ status: 'completed' }, failure('u', 'No')), ['Step 1: pending', 'Step 2: pending']],
  ])('a task that %s', (_rule, steps, todos) => {
    expect(read(ask, ...create('1'), ...create('2'), ...steps).todos).toEqual(todos)
  })

  test('a tail builds no list from tasks whose start it has missed', () => {
    const log = logOf([ask, ...create('1'), reply('x'.repeat(3000)), ...create('2')])
    expect(summarise(log.ends(2000).tail).todos).toBeUndefined()
  })
})

describe('a team of agents', () => {
  const tasks = [
    { id: '1', subject: 'Draw the map', status: 'pending', owner: 'painter' },
    { id: '2', subject: 'Index the towns', status: 'pending', owner: 'clerk' },
    { id: '3', subject: 'Print it', status: 'pending' },
  ]
  const orders = user('<teammate-message teammate_id="team-lead">Take your share.</teammate-message>')
  const list = [orders, call('l', 'TaskList', {}), result('l', '', { tasks })]
  const update = (input) => [call('u', 'TaskUpdate', input), result('u', '')]
  const as = (agentName, steps) => steps.map((step) => ({ ...step, teamName: 'atlas', agentName }))
  const all = ['Draw the map: pending', 'Index the towns: pending', 'Print it: pending']

  test.each([
    ['a member has only its own', 'painter', [], [all[0]]],
    [
      'and one that it starts',
      'painter',
      update({ taskId: '3', status: 'in_progress' }),
      [all[0], 'Print it: in_progress'],
    ],
    ['and one that it claims', 'painter', update({ taskId: '3', owner: 'painter' }), [all[0], all[2]]],
    ['but not one that it hands on', 'painter', update({ taskId: '1', owner: 'clerk' }), []],
    ['the lead has them all', undefined, [], all],
    ['also under its name', 'team-lead', [], all],
  ])('todos: %s', (_rule, name, steps, todos) => {
    expect(read(...as(name, [...list, ...steps])).todos).toEqual(todos)
  })

  test.each([
    ['a member is known by its name and team', 'painter', [], ['painter · atlas']],
    ['a title of its own comes first', 'painter', [{ type: 'custom-title', customTitle: 'Maps' }], ['Maps']],
    ['the lead is known by the request', undefined, [], []],
  ])('%s', (_rule, name, first, titles) => {
    const told = read(...first, ...as(name, list)).all('session')
    expect(told.flatMap(({ info }) => info.name ?? info.title ?? [])).toEqual(titles)
  })
})

describe('context', () => {
  const compact = (compactMetadata) => system('compact_boundary', { parentUuid: null, compactMetadata })
  const summary = user('Summary: little', { isCompactSummary: true })
  const work = [ask, bash(), result('a', '')]
  test.each([
    [{ preservedMessages: { uuids: ['u3'] } }, [[3, 3]]],
    [{ preservedSegment: { headUuid: 'u2', tailUuid: 'u3' } }, [[2, 3]]],
    [{}, []],
  ])('a compaction says what was retained %#', (metadata, retained) => {
    const hook = attachment('hook_success', { content: 'No regex' })
    const { all } = read(...work, compact({ trigger: 'auto', preTokens: 900, ...metadata }), hook, summary)
    expect(all('compaction')).toMatchObject([
      { summary: 'Summary: little', retained, held: ['No regex'], tokensBefore: 900 },
    ])
  })

  test('pruning names the cleared results', () => {
    const pruning = system('microcompact_boundary', { microcompactMetadata: { compactedToolIds: ['a'] } })
    expect(read(...work, pruning).all('compaction')).toMatchObject([{ method: 'pruning', pruned: ['a'] }])
  })

  test('a failed compaction is reported', () => {
    const { all } = read(
      ask,
      user('<local-command-stderr>Error: Error during compaction: Too long</local-command-stderr>'),
    )
    expect(all('compaction-failed')).toMatchObject([{ reason: 'Too long' }])
  })

  test('usage counts the cache, once for each reply', () => {
    const usage = { input_tokens: 1, cache_read_input_tokens: 20, cache_creation_input_tokens: 300 }
    const block = assistant({ type: 'thinking' }, null, {}, { id: 'm', usage })
    expect(read(ask, block, block).all('usage')).toMatchObject([{ tokens: 321 }])
  })

  test.each([
    [
      [
        { type: 'custom-title', customTitle: 'Mine' },
        { type: 'ai-title', aiTitle: 'Its' },
      ],
      'Mine',
    ],
    [[{ type: 'summary', summary: 'Old', leafUuid: 'u1' }], 'Old'],
    [[{ type: 'summary', summary: 'Of another session', leafUuid: 'elsewhere' }], undefined],
  ])('the title %#', (steps, title) => {
    const { session } = read(ask, ...steps)
    expect(session.name ?? session.title).toBe(title)
  })
})

describe('the store', () => {
  test('subagents have logs of their own, in every layout', () => {
    const home = scratchFolder()
    const file = writeSample(home, '/work/shop')
    const side = jsonLines(claudeRecords([user('Look around', { isSidechain: true })]))
    const names = ['agent-a', `${SESSION_ID}/subagents/agent-b`, `${SESSION_ID}/subagents/workflows/w/agent-c`]
    writeFiles(dirname(file), Object.fromEntries(names.map((name) => [`${name}.jsonl`, side])))
    const found = claudeCode.find(join(home, '.claude'), () => {}).map((log) => summarise(eventsIn(log)))
    const sides = found.filter(({ session }) => session.parentId === SESSION_ID)
    expect([found.length, sides.map(({ words }) => words)]).toEqual([4, [[], [], []]])
  })

  test('a copy is known by its records, and another file is not', () => {
    const home = writeFiles(scratchFolder(), { 'other.jsonl': '{"type":"user"}\n' })
    copyFileSync(writeSample(home, '/work/shop'), join(home, 'copy.txt'))
    expect(claudeCode.logsAt(join(home, 'copy.txt'))).toMatchObject([{ sessionId: SESSION_ID }])
    expect(claudeCode.logsAt(join(home, 'other.jsonl'))).toEqual([])
  })

  test('a cursor stays small however long the session', () => {
    const steps = Array.from({ length: 500 }, (_, index) => [prompt(`Do ${index}`), bash(`c${index}`)]).flat()
    const sizes = Array.from(logOf(steps).read(null), (batch) => batch.cursor().length)
    expect(Math.max(...sizes)).toBeLessThan(5000)
  })

  const registered = { pid: 40, sessionId: SESSION_ID, procStart: '77' }
  const claude = { pid: 40, startTicks: 77, args: ['claude'], cwd: '/work/shop' }
  test.each([
    ['its process lives', registered, [claude], '2.1.358', { live: 'yes', pid: 40 }],
    ['it is at work', { ...registered, status: 'busy' }, [claude], '2.1.358', { live: 'yes', working: true }],
    ['its pid was given to another', registered, [{ ...claude, startTicks: 78 }], '2.1.358', { live: 'no' }],
    ['it died at a prompt', { ...registered, status: 'waiting' }, [], '2.1.358', { live: 'no', waiting: 'approval' }],
    ['only another session runs', { ...registered, sessionId: 'x' }, [claude], '2.1.358', { live: 'no' }],
    ['an older version may be running it', {}, [claude], '2.0.76', { live: 'unknown' }],
  ])('presence when %s', (_rule, registration, running, version, expected) => {
    const home = writeFiles(scratchFolder(), { '.claude/sessions/40.json': JSON.stringify(registration) })
    const session = { sessionId: SESSION_ID, file: writeSample(home, '/work/shop'), workspace: '/work/shop', version }
    expect(claudeCode.presence(session, processesOf(running))).toMatchObject(expected)
  })

  test.each([
    ['s1', 'Go on', ['claude', '--resume', 's1', 'Go on']],
    ['s1', '--help me', ['claude', '--resume', 's1', '--', '--help me']],
    ['--flag', 'Go on', null],
  ])('resuming %s with "%s"', (sessionId, text, command) => {
    expect(claudeCode.resume({ sessionId, file: '' }, text)).toEqual({ command, paste: !command })
  })
})

test.each(['', '\n\nIf you need specific details, see the log.\nGo on.'])(
  'a summary is also given unwrapped %#',
  (end) => {
    const own = '1. Request:\n   Round the totals.\n\n2. Next:\n   Test it.'
    const summary = `From before.\n\nAnalysis:\nA draft.\n\nSummary:\n${own}${end}`
    const events = read(ask, user(summary, { isCompactSummary: true })).all('compaction')
    expect(events).toMatchObject([{ summary, unwrapped: own }])
  },
)
