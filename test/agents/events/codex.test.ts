import { expect, test } from 'vitest'
import { codex } from '../../../src/main/agents/codex'
import { startPosition, toSteps } from '../../../src/main/analysis/steps'
import { readRowData } from '../../../src/main/tasks/reading/head-and-tail'
import { scratchFolder } from '../../support/files'
import {
  answer,
  ask,
  call,
  codexRecords,
  complete,
  custom,
  done,
  event,
  item,
  message,
  meta,
  output,
  prompt,
  ran,
  writeRollout,
} from '../../support/logs/codex'
import { eventsOf, only } from '../../support/logs/reading'
import { ANSWERED, PLAN, QUESTION, told } from './told'

const logOf = (...steps) =>
  codex.logsAt(writeRollout(scratchFolder(), codexRecords([meta({ git: { branch: 'main' } }), ...steps])))[0]
const planning = (text) => [event('task_started', { collaboration_mode_kind: 'plan' }), prompt(text)]
const proposed = [answer('Yes'), planning('Go'), done('Plan', { text: PLAN }), complete(PLAN)]
const make = call('a', 'exec_command', { cmd: 'make' })
const running = [make, output('a', 'Process running with session ID 7\nOutput:\n')]
const spawned = (fields) => [call('s', 'spawn_agent', { message: 'Audit' }), output('s', JSON.stringify(fields))]
const status = { completed: 'Stale cache.' }
const notified = message(
  'user',
  `<subagent_notification>\n${JSON.stringify({ agent_path: 'j', status })}\n</subagent_notification>`,
)
const waited = (fields) => [call('w', 'wait_agent', {}), output('w', JSON.stringify({ status: fields }))]
const REPORTED = ['agent j: Audit', 'report of Audit: Stale cache.', 'j is over']

test.each([
  [
    'an answer',
    [
      call('q', 'request_user_input', { questions: [QUESTION] }),
      output('q', '{"answers":{"unit":{"answers":["Cents"]}}}'),
    ],
    ANSWERED,
  ],
  ['a plan under review', proposed, []],
  ['a plan sent back', [proposed, planning('Smaller')], ['typed: Smaller']],
  ['a plan to implement, once', [proposed, ask('Do it'), answer('Done'), ask('Go')], ['typed: Do it', `plan: ${PLAN}`]],
  [
    'a plan handed to a new thread',
    [answer('Yes'), ask(`A previous agent produced the plan below.\n\n${PLAN}`)],
    [`plan: ${PLAN}`],
  ],
  ['a refusal', [make, output('a', 'exec command rejected by user')], ['refused']],
  ['a declined command', [make, ran('a', 'make', -1, '', { status: 'declined' })], ['refused']],
  ['a denial by policy', [make, output('a', 'make rejected: blocked by policy')], []],
  ['a subagent that is still out', [spawned({ agent_id: 'j' }), waited({}), answer('Waiting')], ['agent j: Audit']],
  ['a report that comes twice', [spawned({ agent_id: 'j' }), waited({ j: status }), notified], REPORTED],
  ['a report by notification', [spawned({ agent_id: 'j' }), notified], REPORTED],
  [
    'a report by message',
    [
      spawned({ task_name: 'j' }),
      item('agent_message', { author: 'j', content: [{ text: 'Message Type: FINAL_ANSWER\nPayload:\nStale cache.' }] }),
    ],
    REPORTED,
  ],
  [
    'a closed subagent',
    [
      spawned({ agent_id: 'j' }),
      call('c', 'close_agent', { target: 'j' }),
      output('c', '{"previous_status":"running"}'),
    ],
    ['agent j: Audit', 'j is over'],
  ],
  ['a command that runs on', running, ['command a: make']],
  ['one that ends', [running, ran('a', 'make', 0)], ['command a: make', 'a is over']],
  [
    'one that is polled to its end',
    [running, call('p', 'write_stdin', { session_id: 7 }), output('p', 'Process exited with code 0\nOutput:\n')],
    ['command a: make', 'a is over'],
  ],
  ['one that its turn leaves behind', [running, answer('Done')], ['command a: make', 'a is over']],
])('%s', (_, steps, lines) => {
  expect(told(logOf(ask('Go'), ...steps))).toEqual(lines)
})

const LINES = ['*** Begin Patch', '*** Add File: a.js', '+one', '*** End Patch']
const PATCH = LINES.join('\n')
const actionOf = (source) =>
  only('call', logOf(ask('Go'), custom('s', 'exec', `${source}\nawait tools.apply_patch(p)`)))[0].action

test.each([
  `let p = ${JSON.stringify(PATCH)}`,
  `const p = String.raw\`${PATCH}\``,
  `const p = ${JSON.stringify(LINES)}.join('\\n')`,
  `const f = 'a.js'; const p = \`${PATCH.replace('a.js', `\${f}`)}\``,
  `var p = '*** Begin Patch\\n' + '*** Add File: a.js\\n'; p += '+one\\n*** End Patch'`,
])('a patch in a variable is an edit: %j', (source) => {
  expect(actionOf(source)).toMatchObject({ type: 'edit', edits: [{ type: 'write', path: 'a.js' }] })
})

test.each([
  `let p = ${JSON.stringify(PATCH)}; if (other) p = ''`,
  `let p = ${JSON.stringify(PATCH)}; ${'p += p;'.repeat(40)}`,
])('a variable that the text does not settle is none', (source) => {
  expect(actionOf(source).type).toBe('other')
})

test('a thread that is resumed elsewhere leaves its branch behind', () => {
  const { session } = readRowData(logOf(ask('Go'), { type: 'turn_context', payload: { cwd: '/work/till' } }))
  expect([session.workspace, session.branch]).toEqual(['/work/till', undefined])
})

test("a wrapping program's block is not the person's", () => {
  const log = logOf(ask('<system_instruction>Work in this folder only.</system_instruction>\n\nFix it'))
  const { steps } = toSteps(startPosition(null), eventsOf(log), [])
  expect(steps.slice(-2)).toMatchObject([
    { kind: 'notice', origin: 'instructions' },
    { kind: 'prompt', text: 'Fix it' },
  ])
})
