import { describe, expect, test } from 'vitest'
import { agentById } from '../../../src/main/agents'
import { scratchFolder } from '../../support/files'
import * as cline from '../../support/logs/cline'
import * as dsh from '../../support/logs/dsh'
import * as gemini from '../../support/logs/gemini-cli'
import * as opencode from '../../support/logs/opencode'
import { writeRooTask } from '../../support/logs/roo'
import { ANSWERED, PLAN, QUESTION, told } from './told'

const checking = (id, write, opening) => (_, steps, lines) =>
  expect(told(agentById(id).logsAt(write(scratchFolder(), [...opening, ...steps.flat()]))[0])).toEqual(lines)
const APPROVED = [`plan: ${PLAN}`]
const REPORT = 'report of Audit: Stale cache.'
const questions = [QUESTION]

describe('DeepSeek Harness', () => {
  const { call, result, event, injected } = dsh
  const make = call('c', 'bash', { command: 'make' })
  const decided = (outcome) => [
    make,
    event('approval/asked', { id: 'a', callId: 'c' }),
    event('approval/decided', { id: 'a', outcome }),
    result('c', 'No', { isError: true }),
  ]
  const propose = call('p', 'exit_plan_mode', { plan: PLAN })
  const delegate = call('s', 'subagent', { description: 'Audit' })
  const running = [make, result('c', 'started background job bash-1')]
  test.each([
    [
      'an answer',
      [call('q', 'ask_user_question', { questions }), result('q', '{"answers":[{"id":"unit","selected":["Cents"]}]}')],
      ANSWERED,
    ],
    [
      'an answer that comes late',
      [
        injected(JSON.stringify({ questions, answers: [{ id: 'unit', selected: ['Cents'] }] }), {
          kind: 'user-question-reply',
        }),
      ],
      ANSWERED,
    ],
    ['an approved plan', [propose, result('p', 'Approved')], APPROVED],
    [
      'a plan sent back',
      [propose, result('p', 'keep planning; their feedback: smaller', { isError: true })],
      ['refused', 'rejection: smaller'],
    ],
    ['a refusal', decided('rejected'), ['refused']],
    ['an approval that nobody could give', decided('unavailable'), []],
    ['a report', [delegate, result('s', 'Stale cache.')], [REPORT]],
    [
      'one from the background',
      [
        delegate,
        result('s', 'started subagent j'),
        injected('Background subagent j finished.\nIts closing message:\nStale cache.', {
          kind: 'subagent-settled',
          senderSessionId: 'j',
        }),
      ],
      ['agent j: Audit', REPORT, 'j is over'],
    ],
    [
      'a job that ends',
      [
        ...running,
        injected('background job bash-1 finished [status: completed].', { kind: 'plugin', plugin: 'tool-jobs' }),
      ],
      ['command bash-1: make', 'bash-1 is over'],
    ],
    [
      'a job from before a restart',
      [...running, event('session/end-seed')],
      ['command bash-1: make', 'bash-1 is over'],
    ],
    ['a job of a process that died', [...running, dsh.end('interrupted')], ['command bash-1: make', 'bash-1 is over']],
  ])('%s', checking('dsh', dsh.writeLog, dsh.prompt('Go')))
})

describe('Gemini CLI', () => {
  const { call } = gemini
  const file_path = '/tmp/garden/plans/round.md'
  const drafted = [
    call('w', 'write_file', { file_path, content: PLAN.replace('cents', 'euros') }, 'Saved'),
    call('e', 'replace', { file_path, old_string: 'euros', new_string: 'cents' }, 'Saved'),
  ]
  const make = (output) => call('c', 'run_shell_command', { command: 'make' }, output, 'cancelled')
  test.each([
    ['an answer', [call('q', 'ask_user', { questions }, '{"answers":{"0":"Cents"}}')], ANSWERED],
    ['an approved plan', [...drafted, call('p', 'exit_plan_mode', {}, 'Plan approved.')], APPROVED],
    [
      'a plan sent back',
      [...drafted, call('p', 'exit_plan_mode', {}, 'Plan rejected. User feedback: smaller')],
      ['refused', 'rejection: smaller'],
    ],
    ['a refusal', [make('User denied execution.')], ['refused']],
    ['a denial by policy', [make('Tool execution denied by policy.')], []],
    [
      'a report',
      [
        call(
          's',
          'invoke_agent',
          { prompt: 'Audit' },
          `Subagent 'x' finished.\nTermination Reason: GOAL\nResult:\n{"response":"Stale cache."}`,
        ),
      ],
      [REPORT],
    ],
  ])('%s', checking('gemini-cli', gemini.writeLog, [gemini.prompt('Go')]))
})

describe('OpenCode', () => {
  const { call, prompt, reply, text, user } = opencode
  const plan = { agent: 'plan' }
  const task = (output) => call('task', { description: 'Audit' }, { output })
  const wrapped = (state) => `<task id="j" state="${state}">\n<task_result>\nStale cache.\n</task_result>\n</task>`
  const denied = (error) => call('bash', { command: 'make' }, { status: 'error', error })
  test.each([
    ['an answer', [call('question', { questions }, { metadata: { answers: [['Cents']] } })], ANSWERED],
    ['a plan in a reply', [reply(PLAN, plan), prompt('Go')], APPROVED],
    [
      'a plan in a file',
      [
        { ...call('write', { filePath: '.opencode/plans/a.md', content: PLAN }), ...plan },
        user([text('Approved', { synthetic: true })]),
      ],
      APPROVED,
    ],
    ['a plan sent back', [reply(PLAN, plan), prompt('Go', plan)], []],
    ['a refusal', [denied('The user rejected permission to use this specific tool call.')], ['refused']],
    ['a denial by rule', [denied('The user has specified a rule against it')], []],
    ['a report', [task(wrapped('completed'))], [REPORT]],
    [
      'one from the background',
      [task(wrapped('running')), user([text(wrapped('completed'), { synthetic: true })])],
      ['agent j: Audit', REPORT, 'j is over'],
    ],
  ])('%s', checking('opencode', opencode.writeDatabase, [prompt('Go')]))
})

describe('Cline sessions', () => {
  const { calls, returns, runs, says, typed } = cline
  const planned = [typed('Go', 'plan'), says(PLAN)]
  test.each([
    [
      'an answer',
      [calls('ask_question', { question: 'Which unit?' }), returns('Cents')],
      ['answer: Cents', 'Which unit? → Cents'],
    ],
    ['a plan, then act mode', [...planned, typed('Go')], APPROVED],
    [
      'a plan that the model switches for',
      [
        ...planned,
        typed('Go', 'plan'),
        calls('switch_to_act_mode', {}),
        returns('Switched'),
        says('Ready'),
        typed('Go'),
      ],
      APPROVED,
    ],
    ['a plan sent back', [...planned, typed('Go', 'plan')], []],
    [
      'a refusal',
      [runs('make'), returns('The user denied this. <feedback>later</feedback>', { is_error: true })],
      ['refused', 'rejection: later'],
    ],
    ['a block by a hook', [runs('make'), returns('blocked by a hook', { is_error: true })], []],
    [
      'a report',
      [calls('spawn_agent', { task: 'Audit' }), returns('{"text":"Stale cache.","iterations":3}')],
      [REPORT],
    ],
  ])('%s', checking('cline', cline.writeSession, [typed('Go')]))
})

describe('task folders', () => {
  const { ask, say, request } = cline
  const inMode = (mode) => request({}, { modelInfo: { mode } })
  const proposed = ask('plan_mode_respond', { response: PLAN })
  test.each([
    [
      'an answer',
      [ask('followup', { question: 'Which unit?' }), say('user_feedback', 'Cents')],
      ['answer: Cents', 'Which unit? → Cents'],
    ],
    ['a plan, then act mode', [proposed, inMode('act'), inMode('act')], APPROVED],
    ['a plan sent back', [proposed, say('user_feedback', 'Go'), inMode('plan')], []],
    ['a refusal', [ask('command', 'make'), say('user_feedback', 'later')], ['refused', 'rejection: later']],
  ])('Cline: %s', checking('cline', cline.writeTask, [say('task', 'Go'), inMode('plan')]))

  const roo = (slug) => request({ request: `# Current Mode\n<slug>${slug}</slug>` })
  test.each([
    ["an architect's plan", [say('completion_result', PLAN), say('user_feedback', 'Go'), roo('code')], APPROVED],
    [
      "a subtask's result",
      [ask('tool', { tool: 'newTask', content: 'Audit' }), say('subtask_result', 'Stale cache.')],
      [REPORT],
    ],
  ])('Roo Code: %s', checking('roo', writeRooTask, [say('text', 'Go'), roo('architect')]))
})
