import { describe, expect, test } from 'vitest'
import { claudeCode } from '../../../src/main/agents/claude-code'
import { readRowData } from '../../../src/main/tasks/reading/head-and-tail'
import { scratchFolder } from '../../support/files'
import {
  attachment,
  call,
  failure,
  prompt,
  queued,
  reply,
  result,
  system,
  user,
  writeClaudeLog,
} from '../../support/logs/claude-code'
import { infoOf, only } from '../../support/logs/reading'
import { ANSWERED, PLAN, QUESTION, told } from './told'

const logOf = (steps) => claudeCode.logsAt(writeClaudeLog(scratchFolder(), '/work/shop', steps))[0]
const after = (...steps) => logOf([prompt('Go'), ...steps.flat()])
const check = (_, steps, lines) => expect(told(after(...steps))).toEqual(lines)

const NO = "The user doesn't want to proceed with this tool use."
const make = call('a', 'Bash', { command: 'make' })
const esc = (id) => failure(id, NO, { toolUseResult: 'User rejected tool use' })
const progress = (type, fields = {}) => ({ type: 'progress', parentToolUseID: 'a', data: { type, ...fields } })
const answered = (answer, more = {}) => [
  call('q', 'AskUserQuestion', { questions: [QUESTION] }),
  result('q', 'Answered.', { questions: [QUESTION], answers: { 'Which unit?': answer }, ...more }),
]
const propose = call('p', 'ExitPlanMode', { plan: '# Draft' })
const command = (name, args) => `<command-name>${name}</command-name>\n<command-args>${args}</command-args>`

test.each([
  ['a chosen option', answered('Cents'), ANSWERED],
  ['several options', answered('Cents, Euros'), ['answer: Cents, Euros', 'Which unit? → Cents: Whole numbers\nEuros']],
  ['typed words', answered('Cents, I think'), ['answer: Cents, I think', 'Which unit? → Cents, I think']],
  [
    'a remark on a choice',
    answered('Euros', { annotations: { 'Which unit?': { notes: 'for now' } } }),
    ['answer: Euros', 'Which unit? → Euros\nfor now'],
  ],
  ['a plan as the person edited it', [propose, result('p', 'Approved.', { plan: PLAN })], [`plan: ${PLAN}`]],
  ['a plan under review', [propose], []],
  ['a plan sent back', [propose, failure('p', `${NO} the user said:\nsmaller`)], ['refused', 'rejection: smaller']],
  [
    'advice after a reason',
    [make, failure('a', `${NO} the user said:\nnot yet\n\nNote: The user's next message matters.`)],
    ['refused', 'rejection: not yet'],
  ],
  [
    'a refusal after hooks ran, and the call behind it',
    [
      make,
      progress('hook_progress'),
      {
        ...call('b', 'Bash', { command: 'ls' }),
        message: { ...call('b', 'Bash', { command: 'ls' }).message, id: 'msg2' },
      },
      esc('a'),
      esc('b'),
    ],
    ['refused'],
  ],
  ['Esc on a call that made progress', [make, progress('bash_progress'), esc('a')], []],
  ['Esc that is marked as such', [make, failure('a', NO, { toolCallEnded: 'stopped_during_run' })], []],
  [
    'Esc where nothing is asked',
    [{ type: 'permission-mode', permissionMode: 'bypassPermissions' }, make, esc('a')],
    [],
  ],
  ['a denial by a hook', [make, failure('a', 'PreToolUse:Bash no', { toolDenialKind: 'permission-rule' })], []],
  [
    'a skill, without its body',
    [
      reply('Yes'),
      user(`<command-message>ship</command-message>\n${command('/ship', 'to staging')}`),
      user('Always ship.', { isMeta: true }),
    ],
    ['typed: /ship to staging'],
  ],
  [
    'a built-in command that the model answers',
    [reply('Yes'), user(command('/plan', 'the refunds')), reply('Well')],
    ['typed: /plan the refunds'],
  ],
  [
    'one that only sets something',
    [reply('Yes'), user(command('/model', 'big')), prompt('More'), reply('Well')],
    ['typed: More'],
  ],
])('what the person decides: %s', check)

describe('a session that opens with a plan', () => {
  const text = `Implement the following plan:\n\n${PLAN}\n\nSee the transcript at: /logs/a.jsonl`
  test.each([
    ['in its own field', { planContent: PLAN }],
    ['marked as sent by the agent', { planContent: PLAN, origin: { kind: 'auto-continuation' } }],
    ['in the text alone', {}],
  ])('has it %s, and is named for it', (_, fields) => {
    const log = logOf([user(text, fields), make])
    expect(told(log)).toEqual([`plan: ${PLAN}`])
    expect(readRowData(log)).toMatchObject({ title: 'Round totals', empty: false })
  })

  test('keeps what the person added', () => {
    const log = logOf([user(`${text}\n\nUser feedback on this plan: no commits`, { planContent: PLAN })])
    expect(told(log)).toEqual([`plan: ${PLAN}`, 'answer: no commits'])
  })
})

test('a plan that is attached again after a compaction is held whole', () => {
  const planContent = PLAN.repeat(300)
  const log = after(
    system('compact_boundary'),
    attachment('plan_file_reference', { planContent }),
    user('Summary', { isCompactSummary: true }),
  )
  expect(only('compaction', log)[0].held).toEqual([planContent])
})

const agent = call('g', 'Agent', { description: 'Audit' })
const launched = [agent, result('g', 'Launched.', { status: 'async_launched', agentId: 'j' })]
const serving = [make, result('a', 'Running.', { backgroundTaskId: 'j' })]
const notification = (body) => `<task-notification>\n<task-id>j</task-id>\n${body}\n</task-notification>`
const finished = notification('<status>completed</status>\n<result>a &lt; b</result>\n<usage>9</usage>')
const fromMate = (body) => `<teammate-message teammate_id="ann" color="red">\n${body}\n</teammate-message>`
const ENDED = ['command j: make', 'j is over']
const TASK = '{"task_id":"j","description":"Audit","task_type":"local_agent"}'

test.each([
  [
    'a report',
    [agent, result('g', 'Stale cache.\nagentId: a1 (to resume)\n<usage>9</usage>')],
    ['report of Audit: Stale cache.'],
  ],
  ['a failed agent', [agent, failure('g', 'No such agent')], []],
  [
    'a report that is queued, then delivered',
    [launched, queued('enqueue', finished), user(finished)],
    ['agent j: Audit', 'report of Audit: a < b', 'j is over'],
  ],
  [
    'a report that is fetched',
    [
      launched,
      call('o', 'TaskOutput', {}),
      result('o', '', {
        task: { task_id: 'j', task_type: 'local_agent', status: 'completed', description: 'Audit', result: 'Fine' },
      }),
    ],
    ['agent j: Audit', 'report of Audit: Fine', 'j is over'],
  ],
  [
    'a teammate',
    [
      agent,
      result('g', '', { status: 'teammate_spawned', name: 'ann' }),
      user(`${fromMate('Done.')}\n\n${fromMate('{"type":"idle_notification"}')}`),
    ],
    ['agent ann: Audit', 'report of ann: Done.', 'ann is over'],
  ],
  [
    'a command that is still out',
    [serving, user(notification('<event>tick</event>')), reply('Waiting')],
    ['command j: make'],
  ],
  ['one that failed', [serving, user(notification('<status>failed</status>'))], ENDED],
  ['one that was stopped', [serving, call('s', 'TaskStop', { task_id: 'j' }), result('s', 'Stopped')], ENDED],
  [
    'one that is gone',
    [serving, call('s', 'TaskStop', { task_id: 'j' }), failure('s', '<tool_use_error>No task: j')],
    ENDED,
  ],
  ['a restart', [serving, progress('hook_progress', { hookName: 'SessionStart:resume' })], ENDED],
  [
    'a compaction is no restart',
    [serving, progress('hook_progress', { hookName: 'SessionStart:compact' })],
    ['command j: make'],
  ],
  ['a newer version', [serving, { ...reply('Hello'), version: '2.2.0' }], ENDED],
  ['leaving', [serving, reply('Bye'), user(command('/exit', ''))], ENDED],
  ['a queued record of a task', [agent, queued('enqueue', TASK), queued('remove')], []],
  ['JSON that the person queued', [make, queued('enqueue', '{"total":3}')], ['queued: {"total":3}']],
  [
    'a message queued behind such a record',
    [
      agent,
      queued('enqueue', TASK),
      queued('enqueue', 'Also tax'),
      queued('remove'),
      reply('Done'),
      queued('dequeue'),
      prompt('Also tax'),
    ],
    ['queued: Also tax'],
  ],
])('work that is handed off: %s', check)

test('a linked pull request is told', () => {
  const prUrl = 'https://example.com/shop/pull/4'
  expect(infoOf(after({ type: 'pr-link', prUrl })).pullRequest).toBe(prUrl)
})

const TREE = '/work/shop/.claude/worktrees/sum'
const inTree = { cwd: TREE, gitBranch: 'sum' }
const enter = [call('w', 'EnterWorktree', {}), result('w', '', { worktreePath: TREE, worktreeBranch: 'sum' })]
const leave = [call('x', 'ExitWorktree', {}), result('x', '', { originalCwd: '/work/shop' })]
const state = (worktreeSession) => ({ type: 'worktree-state', worktreeSession })
const cd = (cwd, gitBranch = 'main') => [make, { ...result('a', ''), cwd, gitBranch }]

test.each([
  ['enters a worktree', enter, inTree, TREE, 'sum'],
  ['leaves it', [...enter, ...leave], {}, '/work/shop', 'main'],
  ['is marked as in one', [state({ worktreePath: TREE, worktreeBranch: 'sum' })], inTree, TREE, 'sum'],
  ['is marked as out again', [state({ worktreePath: TREE }), state(null)], {}, '/work/shop', 'main'],
  ['is relocated', [{ type: 'relocated', relocatedCwd: '/work/till' }], { cwd: '/work/till' }, '/work/till', 'main'],
  ['is resumed elsewhere', [reply('Done')], { cwd: '/work/till', gitBranch: 'dev' }, '/work/till', 'dev'],
  ['is resumed in a folder above', [reply('Done')], { cwd: '/work' }, '/work/shop', 'main'],
  ['changes to a worktree', cd(`${TREE}/src`, 'sum'), inTree, TREE, 'sum'],
  ['changes to one beside it', cd('/work/sum', 'sum'), { cwd: '/work/sum', gitBranch: 'sum' }, '/work/sum', 'sum'],
  ['changes to one and back', [...cd(TREE, 'sum'), ...cd('/work/shop/src')], {}, '/work/shop', 'main'],
  ['branches in a subfolder', cd('/work/shop/src', 'fix'), { gitBranch: 'fix' }, '/work/shop', 'fix'],
  ['only changes to a subfolder', cd('/work/shop/src'), { cwd: '/work/shop/src' }, '/work/shop', 'main'],
  ['only looks into another folder', cd('/work/docs'), { cwd: '/work/docs' }, '/work/shop', 'main'],
])('a session that %s is placed alike from its whole log and from its ends', (_, move, where, workspace, branch) => {
  const bulk = (fields) => Array.from({ length: 30 }, () => ({ ...reply('x'.repeat(1000), 'tool_use'), ...fields }))
  const log = after(bulk({}), move, bulk(where), { ...prompt('More'), ...where }, { ...make, ...where })
  expect(readRowData({ ...log, ends: undefined }).session).toMatchObject({ workspace, branch })
  expect(readRowData(log).session).toMatchObject({ workspace, branch })
})
