import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { agentById } from '../../../src/main/agents'
import { cline } from '../../../src/main/agents/cline'
import { roo } from '../../../src/main/agents/roo'
import { TaskList } from '../../../src/main/tasks/task-list'
import { scratchFolder, writeFiles } from '../../support/files'
import {
  ask,
  calls,
  environment,
  request,
  returns,
  SAMPLE,
  START,
  say,
  says,
  sent,
  writeTaskFolder,
  xml,
} from '../../support/logs/cline'
import { ROO_TASK_ID, rooStore, writeRooTask, writeSample } from '../../support/logs/roo'
import { eventsAt, ofKind, outline } from '../cline/read'

const OPENING = [say('text', 'Fix it'), request()]
const read = (ui, api?, item?) => eventsAt(roo, writeRooTask(scratchFolder(), [...OPENING, ...ui], api, item))

test('a whole task', () => {
  const events = eventsAt(roo, writeSample(scratchFolder(), '/code/shop'))
  expect(outline(events)).toEqual([
    'turn',
    `typed: ${SAMPLE.request}`,
    'reply: Reading the basket.',
    'read: src/basket.js',
    'passed',
    'edit: src/basket.js',
    'passed',
    'command: npm test',
    'failed',
    'reply: One test still fails.',
    'completed',
    'turn',
    `typed: ${SAMPLE.followUp}`,
    `reply: ${SAMPLE.answer}`,
    'completed',
  ])
  expect(ofKind(events, 'call')[1].action.edits[0].hunks).toEqual([{ before: SAMPLE.before, after: SAMPLE.after }])
  expect(ofKind(events, 'usage').map(({ tokens }) => tokens)).toEqual([9000, 9400])
})

test('a command keeps the folder that it was run in', () => {
  const events = read([ask('command', 'make')], [calls('execute_command', { command: 'make', cwd: 'api' })])
  expect(ofKind(events, 'call')).toMatchObject([{ action: { command: 'make', folder: 'api' } }])
})

describe('calls', () => {
  const MAKE = calls('execute_command', { command: 'make' })
  const header = "[execute_command for 'make'] Result:"
  test.each([
    ['one that was approved is not waiting', [ask('command', 'make', { isAnswered: true })], [], ['command: make']],
    [
      'a refusal with feedback',
      [ask('command', 'make'), say('user_feedback', 'No')],
      [MAKE, returns('{"status":"denied","feedback":"No"}')],
      ['command: make', 'never ran', 'rejection: No'],
    ],
    [
      'a result in a block after its header, behind an approval',
      [ask('command', 'make')],
      [
        xml('execute_command', { command: 'make' }),
        sent(header, 'The user approved this operation', header, 'Exit code: 2\nOutput:\n'),
      ],
      ['command: make', 'failed'],
    ],
    [
      'a result that only the request on screen has',
      [ask('command', 'make'), request({ request: `${header}\n\nExit code: 0` })],
      [],
      ['command: make', 'passed'],
    ],
    [
      'a result made up on resuming',
      [ask('command', 'make')],
      [MAKE, returns('Task was interrupted before this call')],
      ['command: make', 'unknown'],
    ],
    [
      'several files in one read',
      [ask('tool', { tool: 'readFile', batchFiles: [{ path: 'a' }, { path: 'b' }] })],
      [
        xml('read_file', { args: '<file><path>a</path></file><file><path>b</path></file>' }),
        sent(
          "[read_file for 'a', 'b'] Result:",
          '<files><file><path>a</path><content/></file><file><path>b</path><error>Gone</error></file>',
        ),
      ],
      ['read: a', 'read: b', 'passed', 'failed'],
    ],
    [
      'an edit that did not apply',
      [ask('tool', { tool: 'appliedDiff', path: 'a' }), say('diff_error', 'No match'), request()],
      [],
      ['edit: a', 'failed'],
    ],
    ['a compaction that failed', [say('condense_context_error', 'Too few messages')], [], ['compaction failed']],
  ])('%s', (_rule, ui, api, lines) => {
    expect(outline(read(ui, api)).slice(2)).toEqual(lines)
  })

  test('todos and the mode', () => {
    const ui = [ask('tool', { tool: 'updateTodoList', todos: [{ content: 'One', status: 'in_progress' }] })]
    const events = read(ui, [{ ...sent(environment('/code', '<slug>debug</slug>')), ts: START + 1500 }])
    expect(outline(events)).toEqual(['turn debug', 'typed: Fix it'])
    expect(ofKind(events, 'todos')[0].todos).toEqual([{ text: 'One', status: 'in_progress' }])
  })
})

describe('compaction', () => {
  const STEPS = [ask('command', 'make'), request(), ask('command', 'ls'), request()]
  const CONDENSED = say('condense_context', undefined, {
    contextCondense: { summary: 'Ran make', prevContextTokens: 900 },
  })
  const TRUNCATED = say('sliding_window_truncation', undefined, { contextTruncation: { truncationId: 't' } })
  const summary = (message) => ({ ...message, isSummary: true, ts: START + 3000 })
  test.each([
    [
      'an older summary keeps the request and the last messages',
      CONDENSED,
      [sent('x'), summary(says('Ran make'))],
      {
        summary: 'Ran make',
        retained: [
          [1, 1],
          [4, 6],
        ],
      },
    ],
    ['the oldest did not keep the request', CONDENSED, [summary(says('Ran make'))], { retained: [[4, 6]] }],
    [
      'a newer one starts afresh',
      CONDENSED,
      [sent('x'), says('y'), summary(sent('Ran make', 'Outline'))],
      { retained: [], held: ['Outline'], tokensBefore: 900 },
    ],
    [
      'truncation keeps what follows its marker',
      TRUNCATED,
      [{ ...sent('Hidden'), isTruncationMarker: true, truncationId: 't', ts: START + 5500 }],
      {
        method: 'truncation',
        retained: [
          [1, 1],
          [6, 6],
        ],
      },
    ],
  ])('%s', (_rule, record, api, expected) => {
    expect(ofKind(read([...STEPS, record], api), 'compaction')).toMatchObject([expected])
  })

  test('an erased call does not take the result of a later one', () => {
    const api = [
      sent('x'),
      summary(says('Ran make')),
      calls('execute_command', { command: 'make' }),
      returns('Exit code: 0'),
    ]
    const results = ofKind(read([ask('command', 'make'), request(), CONDENSED, ask('command', 'make')], api), 'result')
    expect(results.map(({ outcome }) => outcome)).toEqual(['unknown', 'passed'])
  })
})

describe('subtasks', () => {
  const NEW_TASK = ask('tool', { tool: 'newTask', content: 'Look' })

  test.each([
    ['a request for one waits', [NEW_TASK], {}, ['other: Look', 'waits for approval']],
    ['once delegated, the turn is open', [NEW_TASK], { status: 'delegated' }, ['other: Look']],
    [
      "its report is not the person's",
      [NEW_TASK, say('subtask_result', 'Found'), request()],
      {},
      ['other: Look', '(subagent)', 'passed'],
    ],
  ])('%s', (_rule, ui, item, lines) => {
    expect(outline(read(ui, [], item)).slice(2)).toEqual(lines)
  })

  test('one belongs to its parent, unless that was deleted', () => {
    const home = scratchFolder()
    const child = writeRooTask(home, OPENING, [], { id: 'child', parentTaskId: ROO_TASK_ID })
    expect(eventsAt(roo, child)[0].info.parentId).toBeUndefined()
    writeRooTask(home, OPENING)
    expect(eventsAt(roo, child)[0].info.parentId).toBe(ROO_TASK_ID)
    expect(outline(eventsAt(roo, child))).toEqual(['turn', '(subagent)'])
  })
})

test('records of an unknown kind are reported, and only one that asks can bear on the ending', () => {
  const events = read([say('checkpoint_saved', 'abc'), say('forecast', 'Rain'), ask('hologram', 'Show it?')])
  expect(ofKind(events, 'unknown').map(({ type, aside }) => [type, aside])).toEqual([
    ['say/forecast', true],
    ['ask/hologram', false],
  ])
})

describe('finding tasks', () => {
  const found = (home, agent = roo) =>
    agent.roots({ home, platform: 'linux', env: {} }).flatMap((root) => agent.find(root, () => {}))

  test.each(['roo-cline', 'zoo-code'])(
    "in the custom storage path of %s, where Cline's reader leaves them alone",
    (name) => {
      const store = scratchFolder()
      const file = writeTaskFolder(join(store, 'tasks', ROO_TASK_ID), OPENING)
      const settings = `{ // mine\n "${name}.customStoragePath": ${JSON.stringify(store)}, }`
      expect(found(writeFiles(scratchFolder(), { '.config/Cursor/User/settings.json': settings }))).toMatchObject([
        { file },
      ])
      expect([cline.find(store, () => {}), cline.logsAt(file)]).toEqual([[], []])
    },
  )

  test('a task that Zoo Code has imported and gone on with is one task, read from there', async () => {
    const home = scratchFolder()
    const store = join(rooStore(home), '..', 'zoocodeorganization.zoo-code', 'tasks')
    writeRooTask(home, OPENING)
    writeTaskFolder(join(store, `_staging_${ROO_TASK_ID}_a1`), OPENING)
    writeTaskFolder(join(store, ROO_TASK_ID), [...OPENING, say('completion_result', 'Fixed')])
    const taskList = new TaskList({ home, platform: process.platform, env: { CARRYOVER_HOME: scratchFolder() } })
    onTestFinished(() => taskList.close())
    await taskList.scan()
    expect(taskList.rows()).toMatchObject([{ id: `roo:${ROO_TASK_ID}`, status: 'completed' }])
  })

  test("in early Kilo Code's storage, as Kilo Code's", () => {
    const home = scratchFolder()
    const file = writeTaskFolder(join(home, '.config/Code/User/globalStorage/kilocode.kilo-code/tasks/1'), OPENING)
    expect([found(home, agentById('kilo')), roo.logsAt(file)]).toMatchObject([[{ file }], []])
  })
})
