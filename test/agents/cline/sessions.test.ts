import { readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { cline } from '../../../src/main/agents/cline'
import { scratchFolder } from '../../support/files'
import {
  calls,
  exited,
  fails,
  passed,
  returns,
  runs,
  SAMPLE,
  START,
  says,
  sent,
  typed,
  user,
  wrapped,
  writeSample,
  writeSession,
  xml,
} from '../../support/logs/cline'
import { batchAt, eventsAt, ofKind, outline } from './read'

const read = (messages, options?) => eventsAt(cline, writeSession(scratchFolder(), messages, options))
const ASKED = typed('Fix it')
const RAN = [runs('make'), returns([passed('ok')])]
const ABORTED = [runs('make'), returns([{ result: '', error: 'Command failed: Command was aborted', success: false }])]
const SUBMIT = calls('submit_and_exit', { summary: 'All done' })
const KILLED = { status: 'failed', metadata: { terminal_marker: 'failed_external_process_exit' } }
const HOOK = user('<hook_context source="PostToolUse">x</hook_context>', { displayRole: 'system', userRunSpan: 0 })

describe('how a session ends', () => {
  test.each([
    ['finished, then quit', { status: 'completed' }, [says('Done')], 'completed'],
    ['finished with the prompt still open', { status: 'idle' }, [says('Done')], 'completed'],
    ['finished, then marked failed by a listing', KILLED, [says('Done')], 'completed'],
    ['submitted, with hook context after it', {}, [SUBMIT, returns('Recorded'), HOOK], 'completed'],
    ['a submission with no result is open', { status: 'running' }, [SUBMIT], 'reply: All done'],
    [
      'a reply that Cline did not accept as the end',
      { status: 'running' },
      [says('Done'), user('[SYSTEM] Go on')],
      '(reminder)',
    ],
    ['a call in flight is left open', { status: 'running' }, [runs('make')], 'command: make'],
    ['killed, then listed', KILLED, [runs('make')], 'interrupted'],
    ['killed, reopened and quit', { status: 'completed' }, [runs('make')], 'interrupted'],
    ['Esc during a stream', { status: 'cancelled' }, RAN, 'stopped'],
    ['Esc during a command', { status: 'idle' }, ABORTED, 'stopped'],
    ['a signal to a one-prompt run', { status: 'cancelled', interactive: false }, ABORTED, 'interrupted'],
    ['the fifth identical call', { status: 'cancelled' }, [...RAN, ...RAN, ...RAN, ...RAN, runs('make')], 'blocked'],
    ['the fourth is no loop', { status: 'cancelled' }, [...RAN, ...RAN, ...RAN, runs('make')], 'stopped'],
    ['too many mistakes', {}, [user('Stopped', { kind: 'mistake_stop_notice' })], 'blocked'],
    ['failed with no message', { status: 'failed' }, RAN, 'error'],
    ['an approval prompt', { status: 'pending' }, [runs('make')], 'waits for approval'],
    ['a question', { status: 'running' }, [calls('ask_question', { question: 'Which?' })], 'waits for question'],
    ['an error that a later turn got past', {}, [fails('Overloaded'), typed('Again'), says('Done')], 'completed'],
  ])('%s', (_rule, record, rest, last) => {
    expect(outline(read([ASKED, ...rest], { record })).at(-1)).toBe(last)
  })

  test.each([
    ['Rate limit reached. Please try again in 1m30s.', 'rate-limited', true, START + 91_000],
    ['Too Many Requests', 'rate-limited', true, undefined],
    ['Model reached the maximum output token limit', 'max-tokens', true, undefined],
    ['prompt is too long: 210000 tokens', 'error', false, undefined],
    ['tool_use ids were found without tool_result blocks', 'error', false, undefined],
    ['Overloaded', 'error', true, undefined],
    ['Incorrect API key', 'error', null, undefined],
    ['insufficient_quota', 'error', null, undefined],
  ])('the error "%s"', (message, ending, retryHelps, resetsAt) => {
    const end = read([ASKED, fails(message)], { record: { status: 'failed' } }).at(-1)
    expect([end.ending, end.error, end.resetsAt]).toEqual([ending, { code: null, message, retryHelps }, resetsAt])
  })
})

describe('whose words they are', () => {
  const RESUME = '[TASK RESUMPTION] Please continue where you left off.'
  const TO_ACT = 'The user approved switching to act mode. Continue with the approved plan now.'
  test.each([
    ['the wrapper is stripped', typed('Why?', 'plan'), ['turn plan', 'typed: Why?']],
    ['unwrapped text keeps the mode', { role: 'user', content: 'Why?' }, ['turn act', 'typed: Why?']],
    [
      'a mode notice is not typed',
      typed('<mode_notice>Switched</mode_notice>\nWhy?', 'plan'),
      ['turn plan', '(mode)', 'typed: Why?'],
    ],
    [
      'tags that the person typed stay',
      typed('Is </user_input> a tag?'),
      ['turn act', 'typed: Is </user_input> a tag?'],
    ],
    ['a hidden prompt starts a turn and sets its mode', typed(TO_ACT, 'yolo'), ['turn yolo', '(mode)']],
    ['the Resume button', typed(RESUME), ['turn act', '(resume)']],
    ['quoting it is typing', typed(`${RESUME} What is this?`), ['turn act', `typed: ${RESUME} What is this?`]],
    [
      'a hidden prompt with attachments shows them',
      user([wrapped(RESUME), { type: 'image' }, { type: 'file', path: '/a.log' }]),
      ['turn act', '(resume)', 'typed:  [image,/a.log]'],
    ],
    [
      'a slash command keeps its arguments',
      typed('<user_command slash="ship">Steps</user_command> to staging'),
      ['turn act', '(command)', 'typed: /ship to staging'],
    ],
    ['hook context', HOOK, ['(hook)']],
    ['unknown text that Cline marks as its own', user('Something new', { userRunSpan: 0 }), ['(other)']],
    ['a recovery notice', user('Recovered', { kind: 'recovery_notice' }), ['(reminder)']],
    ['typed text marked as system', user([wrapped('Why?')], { displayRole: 'system' }), ['turn act', 'typed: Why?']],
  ])('%s', (_rule, message, lines) => {
    expect(outline(read([ASKED, message], { record: { status: 'running' } })).slice(2)).toEqual(lines)
  })
})

describe('tools', () => {
  const denied = (reason) => returns(JSON.stringify({ error: reason }), { is_error: true })
  test.each([
    [
      'each command has its own result',
      [runs('a', 'b'), returns([passed(''), exited('')])],
      ['command: a', 'command: b', 'passed', 'failed'],
    ],
    [
      'a command with arguments',
      [calls('run_commands', { command: 'git', args: ['log', 'a b'] })],
      ['command: git log "a b"'],
    ],
    [
      'a timeout is no failure',
      [runs('a'), returns([{ error: 'Command failed: Command timed out', success: false }])],
      ['command: a', 'unknown'],
    ],
    [
      'paths in any accepted shape',
      [calls('read_files', { paths: ['/a', { file_path: '/b' }] })],
      ['read: /a', 'read: /b'],
    ],
    [
      'a failed edit',
      [calls('editor', { path: '/a', new_text: '' }), returns('{"success":false,"error":"No match"}')],
      ['edit: /a', 'failed'],
    ],
    ['a refusal', [runs('a'), denied('Tool "run_commands" was denied by user')], ['command: a', 'never ran']],
    [
      'a refusal with feedback',
      [runs('a'), denied('User denied the tool execution\n<feedback>\nNot on main\n</feedback>')],
      ['command: a', 'never ran', 'rejection: Not on main'],
    ],
    [
      'feedback tags in output are output',
      [runs('a'), returns([passed('denied <feedback>x</feedback>')])],
      ['command: a', 'passed'],
    ],
    [
      'an answer',
      [calls('ask_question', { question: 'Which?' }), returns('B')],
      ['other: Which?', 'passed', 'answer: B'],
    ],
    [
      'a reply cut at the output limit',
      [says('So'), user('Your previous response was cut off')],
      ['partial: So', '(reminder)'],
    ],
  ])('%s', (_rule, messages, lines) => {
    expect(outline(read([ASKED, ...messages], { record: { status: 'running' } })).slice(2)).toEqual(lines)
  })

  test.each([
    ['editor', { path: '/a', new_text: 'x' }, { type: 'write', content: 'x' }],
    ['editor', { path: '/a', old_text: 'x', new_text: 'y' }, { type: 'patch', hunks: [{ before: 'x', after: 'y' }] }],
    ['editor', { path: '/a', insert_line: 3, new_text: 'y' }, { type: 'patch', hunks: [{ before: '', after: 'y' }] }],
    [
      'apply_patch',
      { input: '*** Begin Patch\n*** Update File: /a\n@@\n-x\n+y\n*** End Patch' },
      { hunks: [{ before: 'x', after: 'y' }] },
    ],
  ])('%s with %j', (tool, input, edit) => {
    expect(ofKind(read([ASKED, calls(tool, input)]), 'call')[0].action.edits).toMatchObject([{ path: '/a', ...edit }])
  })

  test("output comes without Cline's wrapping", () => {
    expect(ofKind(read([ASKED, runs('a'), returns([exited('boom')])]), 'result')[0].output).toBe('boom')
  })
})

describe('compaction', () => {
  const MESSAGES = [ASKED, ...RAN, typed('No regex'), says('Fine', { metrics: { inputTokens: 900 } })]
  const SUMMARY = user('Context summary:\n\nRan make.', { kind: 'compaction_summary', tokensBefore: 5000 })
  const compacted = (messages, key = 'id:m4') =>
    read(MESSAGES, { compaction: { source_message_count: 4, source_last_message_key: key, messages } })

  test('a summary stands where it was made, and says what stayed', () => {
    const events = compacted([SUMMARY, { id: 'm4', ...typed('No regex') }])
    expect(outline(events).slice(-4)).toEqual(['typed: No regex', 'summary', 'reply: Fine', 'completed'])
    expect(ofKind(events, 'compaction')).toMatchObject([
      { summary: 'Ran make.', retained: [[4, 4]], held: [], tokensBefore: 5000, emptyResults: 1 },
    ])
    expect(ofKind(events, 'usage')).toMatchObject([{ tokens: 900 }])
  })

  test('the mechanical kind keeps prompts and adds a list', () => {
    const first = user([wrapped('Fix it'), { type: 'text', text: 'Ran: make' }], {
      kind: 'compaction',
      reason: 'auto_compaction',
    })
    expect(ofKind(compacted([{ id: 'm1', ...first }]), 'compaction')).toMatchObject([
      {
        method: 'truncation',
        summary: null,
        retained: [[1, 1]],
        held: ['Ran: make'],
        trigger: 'auto',
        strategy: 'basic',
      },
    ])
  })

  test('a shortened copy holds only what is left of it', () => {
    const [compaction] = ofKind(compacted([SUMMARY, { id: 'm3', ...returns('o…') }]), 'compaction')
    expect(compaction).toMatchObject({ retained: [], held: ['o…'] })
  })

  test('one of another history is ignored', () => {
    expect(ofKind(compacted([SUMMARY], 'id:gone'), 'compaction')).toEqual([])
  })
})

describe('what a session says of itself', () => {
  const infoOf = (record) => read([ASKED], { record })[0].info

  test('folder, branch, version and model', () => {
    const info = infoOf({ model: 'm', provider: 'p', metadata: { git: { branch: 'dev' } } })
    expect(info).toMatchObject({ workspace: '/code/shop', branch: 'dev', version: '3.0.76', model: 'm', provider: 'p' })
  })

  test('only a title that the person chose is used', () => {
    expect(['Fix', 'Release blocker'].map((title) => infoOf({ metadata: { title } }).name)).toEqual([
      undefined,
      'Release blocker',
    ])
  })

  test('a restored session shares its lineage, and a fork does not', () => {
    const { lineage } = infoOf({})
    expect(read([ASKED, says('Other')], { id: '1_restored' })[0].info.lineage).toBe(lineage)
    expect(infoOf({ metadata: { fork: { forkedAt: '2026-03-02' } } }).lineage).not.toBe(lineage)
  })

  test('a task resumed from the older store is read in its older wording', () => {
    const older = [
      sent('<task>\nFix it\n</task>', '<environment_details>x'),
      xml('execute_command', { command: 'make' }),
    ]
    expect(
      outline(read([...older, user('Warning: this is a legacy conversation.'), typed('Go on'), says('Done')])),
    ).toEqual([
      'turn',
      'typed: Fix it',
      'command: make',
      '(resume)',
      'turn act',
      'typed: Go on',
      'reply: Done',
      'completed',
    ])
  })
})

describe('damage', () => {
  function rewritten(change) {
    const file = writeSample(scratchFolder(), '/code/shop')
    const clean = outline(eventsAt(cline, file))
    writeFileSync(file, change(readFileSync(file, 'utf8')))
    return { file, clean }
  }

  test.each([
    [
      'new times and display flags',
      (json) => json.replaceAll(/"ts": \d+/g, '"ts": 5, "metrics": {"cost": 1}, "partial": true'),
    ],
    ['a cut after the messages', (json) => json.slice(0, -8)],
  ])('%s change nothing', (_rule, change) => {
    const { file, clean } = rewritten(change)
    expect(outline(eventsAt(cline, file))).toEqual(clean)
  })

  test('a cut transcript is deferred, and its last whole reply is no ending', () => {
    const { file } = rewritten((json) => json.slice(0, json.indexOf(SAMPLE.followUp)))
    const { events, deferred } = batchAt(cline, file)
    expect([outline(events).at(-1), deferred.code]).toEqual(['reply: One test still fails.', 'half-written'])
  })

  test('a bad message is skipped and shifts no record', () => {
    const events = read([ASKED, { role: 7 }, says('Done')])
    expect([...ofKind(events, 'skipped'), ...ofKind(events, 'reply')].map(({ source }) => source.record)).toEqual([
      2, 3,
    ])
  })

  test('a ruined transcript leaves the request in the record', () => {
    const file = writeSession(scratchFolder(), [], { record: { prompt: wrapped('Fix it').text } })
    writeFileSync(file, 'not JSON')
    expect(outline(eventsAt(cline, file))).toEqual(['turn act', 'typed: Fix it', 'skipped'])
  })

  test('an unknown version is refused by name', () => {
    const { file } = rewritten((json) => json.replace('"version": 1', '"version": 2'))
    expect(() => eventsAt(cline, file)).toThrow(/messages\.json: it has format version 2/)
  })
})
