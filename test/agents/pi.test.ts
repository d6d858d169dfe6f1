import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { pi } from '../../src/main/agents/pi'
import { Conversation } from '../../src/main/tasks/reading/conversation'
import { analyseLog } from '../../src/main/tasks/reading/whole-log'
import { jsonLines, scratchFolder } from '../support/files'
import * as built from '../support/logs/pi'
import { call, calling, failure, message, named, prompt, reply, result, under } from '../support/logs/pi'
import { eventsOf, everyTail, infoOf, logsUnder, only, running, statusOf } from '../support/logs/reading'
import { summarise } from './reading'

const logOfRecords = (records) => pi.logsAt(built.writeRecords(scratchFolder(), records))[0]
const logOf = (...entries) => logOfRecords(built.piRecords(entries))
const read = (...entries) => summarise(eventsOf(logOf(...entries)))
const ASK = prompt('Water the beans.')
const TESTS = { command: 'npm test' }
const FAILED = { isError: true }

describe('endings', () => {
  test.each([
    ['a last reply', [reply('Done.')], 'completed'],
    ['a kill in a reply', [call('c', 'bash', TESTS, 'ok')], 'open'],
    ['a kill in a tool', [calling('c', 'bash', TESTS)], 'open'],
    ['a kill in a tool of a reply that says it stopped', [calling('c', 'bash', TESTS, 'stop')], 'open'],
    ['Esc', [reply('I will', 'aborted')], 'stopped'],
    ['the output limit', [reply('I will', 'length')], 'max-tokens'],
    ['an error', [failure('400: {"message":"No such model."}')], 'error'],
    ['a rate limit', [failure('429 Slow down.')], 'rate-limited'],
    ['a retry that worked', [failure('503 Overloaded.'), { type: 'context_edit' }, reply('Done.')], 'completed'],
    ['a reason that is new', [reply('Done.', 'evaporated')], 'interrupted'],
    ['a question', [calling('c', 'ask_user', { question: 'Which bed?' })], 'waiting'],
    ['a compaction after the end', [reply('Done.'), { type: 'compaction', summary: 'Beans.' }], 'completed'],
    ['a shell command of the person', [reply('Done.'), message('bashExecution', { command: 'ls' })], 'completed'],
  ])('%s', (_name, entries, status) => {
    const log = logOf(ASK, entries)
    expect(statusOf(log, everyTail(log))).toBe(status)
  })

  test('an error gives the sentence in the response, and a limit its reset time', () => {
    const error = { type: 'usage_limit_reached', message: 'No more today.', resets_at: 1_800_000_000 }
    expect(
      read(ASK, failure(`Gateway error: ${JSON.stringify({ error, status_code: 429 })}`)).progress.end,
    ).toMatchObject({
      ending: 'rate-limited',
      error: { code: 'usage_limit_reached', message: 'No more today.' },
      resetsAt: 1_800_000_000_000,
    })
    expect(read(ASK, failure('Usage limit. Try again in ~2 min.')).progress.end.resetsAt).toBe(built.timeAt(130))
  })

  test('a stopped reply is partial, and its calls were never made', () => {
    const content = [{ type: 'text', text: 'I will' }, ...calling('c', 'bash', TESTS).message.content]
    const { progress, commands } = read(ASK, reply('', 'aborted', { content }))
    expect([progress.partialReply, commands]).toEqual(['I will', []])
  })
})

describe("the person's words", () => {
  test('attached files and a skill are not among them', () => {
    const files = '<file name="/work/a.md">\nbeans\n</file>\n<file name="/work/b.png"></file>\n'
    const skill = '<skill name="weed" location="/s/SKILL.md">\nPull gently.\n</skill>\n\nthe north bed'
    const { words, all } = read(prompt(`${files}Compare these.`), reply('Same.'), prompt(skill))
    expect(words).toEqual(['Compare these.', '/skill:weed the north bed'])
    expect(all('prompt')[0].attachments).toEqual(['/work/a.md', '/work/b.png'])
  })

  test('nor is the system prompt, or what an extension adds', () => {
    const added = { type: 'custom_message', customType: 'weather', content: 'It rains.' }
    const { words, all } = read(message('system', { content: 'Tend it.' }), ASK, added)
    expect([words, all('notice').map(({ text }) => text)]).toEqual([['Water the beans.'], ['It rains.']])
  })

  test.each([
    ['while a tool ran steers the turn', 15, 'queued: Gently.', 1],
    ['after a crash starts another', 30, 'Gently.', 2],
  ])('a message typed %s', (_name, seconds, said, turns) => {
    const { words, all } = read(
      ASK,
      call('c', 'bash', TESTS, ''),
      prompt('Gently.', { timestamp: built.timeAt(seconds) }),
    )
    expect([words[1], all('turn-start').length]).toEqual([said, turns])
  })
})

describe('the tree', () => {
  const TRUNK = [ASK, named('trunk', reply('How?'))]
  const HOSE = [prompt('By hose.'), named('hose', reply('Hosed.'))]
  const CAN = [under('trunk', prompt('By can.')), named('can', reply('', 'aborted'))]

  test.each([
    ['a branch replaces the one that was left', [CAN], ['By can.'], 'stopped'],
    ['and so does a third', [CAN, under('trunk', prompt('By rain.'))], ['By rain.'], 'open'],
    ['going back restores a branch', [CAN, under('hose', prompt('More.'))], ['By hose.', 'More.'], 'open'],
    ['with its ending', [CAN, under('hose', { type: 'branch_summary', summary: 'Can.' })], ['By hose.'], 'completed'],
    ['and forth again', [CAN, under('hose', prompt('More.')), under('can', { type: 'label' })], ['By can.'], 'stopped'],
    ['a parent that was lost undoes nothing', [under('gone', prompt('More.'))], ['By hose.', 'More.'], 'open'],
    ['nor does a cycle', [named('self', under('self', prompt('More.')))], ['By hose.', 'More.'], 'open'],
  ])('%s', (_name, entries, words, status) => {
    const log = logOf(TRUNK, HOSE, entries)
    expect(summarise(eventsOf(log)).words).toEqual(['Water the beans.', ...words])
    expect(statusOf(log, everyTail(log))).toBe(status)
  })

  test('a new root replaces everything', () => {
    expect(read(TRUNK, under(null, prompt('Mow instead.'))).words).toEqual(['Mow instead.'])
  })

  test('a branch is restored when the log is read as it grows', async () => {
    const records = built.piRecords([TRUNK, HOSE, CAN, under('hose', prompt('More.'))])
    const { file } = logOfRecords(records.slice(0, -1))
    const earlier = await analyseLog(pi.logsAt(file)[0], null, null)
    appendFileSync(file, jsonLines(records.slice(-1)))
    const [log] = pi.logsAt(file)
    const rows = [...new Conversation(log, await analyseLog(log, null, earlier)).all()]
    const typed = rows.filter(({ role }) => role === 'user').map(({ text }) => text)
    expect(typed).toEqual(['Water the beans.', 'By hose.', 'More.'])
  })
})

describe('tools', () => {
  test.each([
    ['ok', {}, 'passed'],
    ['not ok\n\nCommand exited with code 1', FAILED, 'failed'],
    ['ok 1\n\nCommand aborted', FAILED, 'unknown'],
    ['Command timed out after 5 seconds', FAILED, 'unknown'],
    ['Validation failed', FAILED, 'never ran'],
  ])('a command that gives %j', (output, fields, outcome) => {
    expect(read(ASK, call('c', 'bash', TESTS, output, fields)).commands).toEqual([`npm test: ${outcome}`])
  })

  test('a call that the person blocked is refused', () => {
    expect(read(ASK, call('c', 'bash', TESTS, 'Blocked by user', FAILED)).all('result')[0].refused).toBe(true)
  })

  const pair = { oldText: 'dry', newText: 'wet' }
  test.each([{ edits: [pair] }, { edits: pair }, { edits: JSON.stringify([pair]) }, pair])('an edit as %j', (args) => {
    expect(read(ASK, call('c', 'edit', { path: 'bed.js', ...args }, '')).edits).toEqual([
      { type: 'patch', path: 'bed.js', hunks: [{ before: 'dry', after: 'wet' }], outcome: 'passed' },
    ])
  })

  test('the calls of a script count', () => {
    const calls = [
      { id: 'c/1', name: 'write', arguments: { path: 'bed.js', content: 'wet' }, status: 'ok' },
      { id: 'c/2', name: 'bash', arguments: TESTS, status: 'error', error: 'not ok' },
      { id: 'c/3', name: 'bash', arguments: TESTS, status: 'unfinished' },
    ]
    const { edits, commands } = read(ASK, call('c', 'codemode', { code: '' }, '', { nestedCalls: { calls } }))
    expect(edits).toMatchObject([{ path: 'bed.js', outcome: 'passed' }])
    expect(commands).toEqual(['npm test: failed', 'npm test: unknown'])
  })

  test('extensions give todos, answers, and the work and report of a subagent', () => {
    const messages = [...call('s', 'bash', TESTS, 'ok'), reply('All wet.')].map((entry) => entry.message)
    const { todos, commands, all } = read(
      ASK,
      call('a', 'todo', {}, '', {
        details: {
          todos: [
            { text: 'Beans', done: true },
            { text: 'Peas', done: false },
          ],
        },
      }),
      call('b', 'question', {}, '', { details: { question: 'Which bed?', answer: 'North' } }),
      call('c', 'subagent', {}, '', { details: { results: [{ task: 'Check the soil', messages }] } }),
    )
    expect([todos, commands]).toEqual([['Beans: completed', 'Peas: pending'], ['npm test: passed']])
    expect(all('answer')).toMatchObject([{ question: 'Which bed?', text: 'North' }])
    expect(all('report')).toMatchObject([{ from: 'Check the soil', text: 'All wet.' }])
  })
})

describe('compaction', () => {
  const before = [ASK, reply('How?'), named('kept', prompt('By can.'))]
  test.each([
    ['an id', { firstKeptEntryId: 'kept' }, [[4, 5]]],
    ['a number, in the oldest logs', { firstKeptEntryIndex: 3 }, [[4, 5]]],
    ['its own id', { id: 'own', firstKeptEntryId: 'own' }, []],
  ])('names what it keeps by %s', (_name, fields, retained) => {
    const log = logOf(before, { type: 'compaction', summary: 'Beans.', ...fields })
    expect(only('compaction', log)).toMatchObject([{ method: 'summary', summary: 'Beans.', retained }])
  })

  test('a shortened result is pruned, and a hidden failure is not', () => {
    const log = logOf(
      ASK,
      calling('c', 'bash', TESTS),
      named('long', result('c', 'bash', 'ok 1')),
      named('attempt', failure('503')),
      { type: 'context_edit', targetId: 'attempt', replacement: null },
      { type: 'context_edit', targetId: 'long', replacement: { content: 'ok' } },
    )
    expect(only('compaction', log)).toMatchObject([{ method: 'pruning', pruned: ['c'], held: ['ok'] }])
  })
})

describe('the store', () => {
  const records = built.piRecords([ASK, { type: 'session_info', name: 'Beans' }])

  test('a session has its folder and the name that the person gave it', () => {
    expect(infoOf(logOfRecords(records))).toEqual({
      sessionId: built.SESSION_ID,
      workspace: '/work/garden',
      name: 'Beans',
    })
  })

  test('logs are found in a chosen folder too, and a subagent belongs to its parent', () => {
    const home = scratchFolder()
    built.writeRecords(home, records, join('flat', '2026-03-02T09-00-00-000Z_other.jsonl'))
    built.writeRecords(home, records)
    built.writeRecords(home, records, join(built.PROJECT, built.NAME, 'ab12', 'run-0', 'session.jsonl'))
    built.writeRecords(home, records, join(built.PROJECT, 'artifacts', 'ab12_transcript.jsonl'))
    const logs = logsUnder(pi, home, { PI_CODING_AGENT_SESSION_DIR: join(home, 'flat') })
    expect(logs.map(({ parentId, sessionId }) => parentId ?? sessionId)).toEqual([
      'other',
      built.SESSION_ID,
      built.SESSION_ID,
    ])
    expect(
      only(
        'prompt',
        logs.find(({ parentId }) => parentId),
      ),
    ).toEqual([])
  })

  test('an export is recognised under any name, and a log with no such header is not', () => {
    const logsAt = (all) => pi.logsAt(built.writeRecords(scratchFolder(), all, 'copy.jsonl'))
    expect([logsAt(records)[0].sessionId, logsAt(records.slice(1))]).toEqual([built.SESSION_ID, []])
  })

  test('a newer format is refused, and new entries are counted', () => {
    expect(statusOf(logOfRecords(built.piRecords([ASK], '/work', { version: 4 })))).toBe('unknown-version')
    const log = logOf(ASK, { type: 'forecast' }, message('oracle', {}), { type: 'label' })
    expect(only('unknown', log).map(({ type }) => type)).toEqual(['forecast', 'message/oracle'])
  })

  test('a process of its name may own a session in the same folder', () => {
    const liveWith = (...process) => pi.presence({ workspace: '/work/garden' }, running([process])).live
    expect([liveWith('/work/garden', 'pi'), liveWith('/work/shed', 'pi'), liveWith('/work/garden', 'api')]).toEqual([
      'unknown',
      'no',
      'no',
    ])
  })
})
