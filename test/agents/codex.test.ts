import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { codex } from '../../src/main/agents/codex'
import { jsonLines, scratchFolder, writeFiles } from '../support/files'
import {
  answer,
  ask,
  call,
  changed,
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
  reply,
  THREAD_ID,
  writeRollout,
  writeSample,
} from '../support/logs/codex'
import { eventsIn, processesOf, summarise, tailStatuses } from './reading'

const logOf = (records) => codex.logsAt(writeRollout(scratchFolder(), records))[0]
const current = (...steps) => logOf(codexRecords([meta(), ask('Fix it'), ...steps]))
const read = (...steps) => summarise(eventsIn(current(...steps)))
const findIn = (home) => codex.find(join(home, '.codex'), () => {})

const typed = (text) => event('user_message', { message: text })
const said = (text) => event('agent_message', { message: text })
const older = (...steps) => logOf(codexRecords([meta({ cli_version: '0.72.0' }), ...steps], null))
const make = call('a', 'exec_command', { cmd: 'make' })
const exited = (id, code, text = '') => output(id, `Wall time: 1 s\nProcess exited with code ${code}\nOutput:\n${text}`)
const failed = (info, text = 'No') => complete(null, { error: { message: text, codex_error_info: info } })
const aborted = event('turn_aborted', { reason: 'interrupted' })
const usedUp = event('token_count', {
  rate_limits: { primary: { used_percent: 100, resets_at: 2000 }, secondary: { used_percent: 9, resets_at: 9000 } },
})
const script = (source) => custom('s', 'exec', source)
const scriptEnd = output('s', [{ type: 'input_text', text: 'Script completed\nOutput:\n' }])

describe('how a turn ends', () => {
  const escalated = { cmd: 'make', sandbox_permissions: 'require_escalated' }
  const tooMany = { response_too_many_failed_attempts: { http_status_code: 429 } }
  test.each([
    ['an answer', answer('Done'), 'completed'],
    ['an answer with no end marker', reply('Done', 'final_answer'), 'completed'],
    ['a remark', reply('Looking'), 'open'],
    ['a remark from a model that gives no phase', [done('AgentMessage', { content: 'Looking' })], 'open'],
    ['a kill during a command', [make], 'open'],
    ['Esc, with the command logged after it', [make, aborted, ran('a', 'make', -1)], 'stopped'],
    ['a command that ends after the turn', [answer('Done'), ran('exec-9', 'serve', 0)], 'completed'],
    ['an error', [failed('other')], 'error'],
    ['a usage limit', [failed('usage_limit_exceeded')], 'rate-limited'],
    ['a plain 429', [failed(tooMany)], 'rate-limited'],
    ['the output limit', [failed('other', 'Incomplete response returned, reason: max_output_tokens')], 'max-tokens'],
    [
      'a compaction by hand',
      [answer('Done'), event('task_started'), { type: 'compacted', payload: {} }, complete()],
      'completed',
    ],
    ['a killed turn that a migration closed', [make, event('task_complete')], 'interrupted'],
    ['an approval', [call('a', 'exec_command', escalated)], 'approval'],
    ['an approval in a script', [script(`await tools.exec_command(${JSON.stringify(escalated)})`)], 'approval'],
    ['a question', [call('a', 'request_user_input', { questions: [{ question: 'Which?' }] })], 'question'],
  ])('%s', (_rule, steps, status) => {
    const log = current(...steps)
    expect(summarise(eventsIn(log)).status).toBe(status)
    expect(tailStatuses(log)).toEqual([status])
  })

  test.each([
    ['directly', call('g', 'update_goal', { status: 'blocked' })],
    ['in a script', script('await tools.update_goal({ status: "blocked" })')],
  ])('a goal marked as blocked %s', (_rule, step) => {
    expect(read(step, answer('I need a key')).progress.end).toMatchObject({
      ending: 'blocked',
      error: { message: 'I need a key' },
    })
  })

  const turn = [event('task_started'), typed('Fix it'), make, exited('a', 0)]
  test.each([
    ['an unlogged error', [turn, complete()], 'error'],
    ['an unlogged usage limit', [turn, usedUp, complete()], 'rate-limited'],
    ['a last message with no turn markers', [typed('Fix it'), said('Done')], 'completed'],
    ['a message and then a call', [typed('Fix it'), said('Looking'), make], 'open'],
    [
      'a turn that was rolled back',
      [turn, complete(), turn, said('Done'), complete('Done'), event('thread_rolled_back', { num_turns: 1 })],
      'error',
    ],
  ])('in an older version, %s', (_rule, steps, status) => {
    expect(summarise(eventsIn(older(...steps))).status).toBe(status)
  })

  test.each([
    ['context_window_exceeded', false],
    ['internal_server_error', true],
    ['unauthorized', null],
  ])('%s says whether a retry helps', (code, retryHelps) => {
    expect(read(failed(code)).progress.end.error).toEqual({ code, message: 'No', retryHelps })
  })

  test('a limit resets with the window that is used up', () => {
    expect(read(usedUp, failed('usage_limit_exceeded')).progress.end.resetsAt).toBe(2_000_000)
  })
})

describe("the person's words", () => {
  const answers = JSON.stringify({ answers: { q: { answers: ['B'] } } })
  test.each([
    [
      'instructions and hooks',
      [message('user', '# AGENTS.md instructions'), message('user', '<hook_prompt id="1">Go')],
      [],
    ],
    ['a goal', [event('thread_goal_updated', { goal: { objective: 'Pass' } })], []],
    ['a message in mid-turn', [make, prompt('No regex')], ['queued: No regex']],
    ['a new turn after a kill', [make, ask('Go on')], ['Go on']],
    ['context from the editor', [ask('# Context from my IDE setup:\na.js\n## My request for Codex:\nWhy?')], ['Why?']],
    ['an answer', [call('a', 'request_user_input', {}), output('a', answers)], ['answer: B']],
  ])('%s', (_rule, steps, words) => {
    expect(read(...steps).words).toEqual(['Fix it', ...words])
  })

  test('a hook, a goal and plan mode are passed on', () => {
    const labels = { internal_chat_message_metadata_passthrough: { content_item_kinds: ['hooks.additional_context'] } }
    const goal = event('thread_goal_updated', { goal: { objective: 'Pass' } })
    const { all } = read(
      message('developer', 'Mind', labels),
      goal,
      goal,
      event('task_started', { collaboration_mode_kind: 'plan' }),
    )
    expect(all('notice').map(({ origin, text }) => `${origin} ${text}`)).toEqual(['hook Mind', 'goal Pass'])
    expect(all('turn-start').at(-1).mode).toBe('plan')
  })

  test('the oldest files have no envelope', () => {
    const items = [
      message('user', '<environment_context><cwd>/work/old</cwd></environment_context>'),
      message('user', 'Fix it'),
      call('a', 'shell', { command: ['bash', '-lc', 'make'] }),
      output('a', JSON.stringify({ output: 'boom', metadata: { exit_code: 2 } })),
      message('assistant', 'Done'),
    ]
    const log = logOf([
      { id: THREAD_ID, timestamp: '2025-09-01', instructions: null },
      ...items.map(({ payload }) => payload),
    ])
    const expected = {
      status: 'completed',
      words: ['Fix it'],
      commands: ['make: failed'],
      session: { workspace: '/work/old' },
    }
    expect(summarise(eventsIn(log))).toMatchObject(expected)
  })
})

describe('tools', () => {
  const running = output('a', 'Process running with session ID 7\nOutput:\nfirst ')
  const poll = call('p', 'write_stdin', { session_id: 7 })
  const two = script(
    'await tools.exec_command({ cmd: "make" }); const cmd = `make test`; await tools.exec_command({ cmd })',
  )
  test.each([
    ['an event and an output are one run', [make, ran('a', 'make', 1), exited('a', 1)], ['make: failed']],
    [
      'a header that repeats a long command',
      [make, output('a', `Command: ${'make '.repeat(90)}\nChunk ID: 1\nProcess exited with code 2\nOutput:\n`)],
      ['make: failed'],
    ],
    [
      'an older header',
      [call('a', 'shell_command', { command: 'make' }), output('a', 'Exit code: 0\nOutput:\n')],
      ['make: passed'],
    ],
    [
      'a header that the command printed',
      [make, exited('a', 0, 'Process exited with code 1\nOutput:\n')],
      ['make: passed'],
    ],
    ['plain arguments', [call('a', 'shell', { command: ['grep', '-c', 'a b'] })], ["grep -c 'a b': open"]],
    ['a run that was cut off', [make, output('a', 'aborted by user after 3.0s')], ['make: unknown']],
    ['a run that was refused', [make, output('a', 'exec command rejected by user')], ['make: never ran']],
    ['a run that outlives its call', [make, running], ['make: open']],
    ['a run that is polled to its end', [make, running, poll, exited('p', 1)], ['make: failed']],
    ['a script killed in its first command', [two], ['make: open']],
    ['a script killed in its second', [two, ran('exec-1', 'make', 0)], ['make: passed', 'make test: open']],
    [
      'commands that end out of order',
      [two, ran('exec-1', 'make test', 1), ran('exec-2', 'make', 0), scriptEnd],
      ['make: passed', 'make test: failed'],
    ],
    ['a script that fails', [two, output('s', 'Script failed')], ['make: never ran']],
    [
      'a script that is waited for',
      [
        two,
        output('s', 'Script running with cell ID 1'),
        call('w', 'wait', {}),
        ran('exec-1', 'make', 0),
        ran('exec-2', 'make test', 0),
        output('w', 'Script completed'),
      ],
      ['make: passed', 'make test: passed'],
    ],
    [
      'a command that outlives its script',
      [
        script('await tools.exec_command({ cmd: "make" })'),
        scriptEnd,
        answer('Soon'),
        ask('Well?'),
        call('b', 'x', {}),
        ran('exec-1', 'make', 1),
      ],
      ['make: failed'],
    ],
    [
      'a loop',
      [
        script('for (const cmd of list) await tools.exec_command({ cmd })'),
        ran('exec-1', 'a', 0),
        ran('exec-2', 'b', 1),
      ],
      ['a: passed', 'b: failed'],
    ],
    [
      'a call in a string or a comment',
      [script('text("tools.exec_command({cmd: \'a\'})") // tools.exec_command({cmd: "b"})')],
      [],
    ],
    ['a script that does not parse', [script('tools.exec_command({ cmd: "a"')], []],
  ])('%s', (_rule, steps, commands) => {
    expect(read(...steps).commands).toEqual(commands)
  })

  test('a polled command keeps what it printed first', () => {
    expect(read(make, running, poll, exited('p', 1, 'last')).all('result')[0].output).toBe('first last')
  })

  test('a command that only prints names its files', () => {
    const fields = { cwd: 'file:///work/shop/my%20src', parsed_cmd: [{ type: 'read', path: 'a.js' }] }
    expect(read(make, ran('a', 'make', 0, '', fields)).all('result')[0].action.reads).toEqual(['my src/a.js'])
  })

  test.each([
    ['cat a.js', ['a.js']],
    ["nl -ba a.js | sed -n '1,80p'", ['a.js']],
    ['cat a.js > b.js', undefined],
    ["sed -i '1,2p' a.js", undefined],
  ])('without an event, the text of `%s` tells what it read', (command, reads) => {
    expect(read(call('a', 'shell_command', { command })).all('call')[0].action.reads).toEqual(reads)
  })

  const patch = (body) => `*** Begin Patch\n${body}\n*** End Patch\n`
  const update = patch('*** Update File: a.js\n@@\n keep\n-old\n+new')
  const edit = { type: 'patch', path: 'a.js', hunks: [{ before: 'keep\nold', after: 'keep\nnew' }] }
  const applying = (text) => custom('a', 'apply_patch', text)
  test.each([
    ['applies', [applying(update), output('a', 'Success. Updated')], { ...edit, outcome: 'passed' }],
    ['does not', [applying(update), output('a', 'apply_patch verification failed')], { outcome: 'failed' }],
    ['adds', [applying(patch('*** Add File: b.md\n+Hi'))], { type: 'write', path: 'b.md', content: 'Hi\n' }],
    ['deletes', [applying(patch('*** Delete File: b.md'))], { type: 'delete', path: 'b.md' }],
    ['moves', [applying(patch('*** Update File: a.js\n*** Move to: c.js'))], { path: 'a.js', movedTo: 'c.js' }],
    [
      'comes through the shell',
      [call('a', 'shell', { command: ['apply_patch', update], workdir: '/work/shop/src' })],
      { ...edit, path: 'src/a.js' },
    ],
    [
      'is in a script',
      [
        script(`await tools.apply_patch(${JSON.stringify(update)})`),
        changed('exec-1', '/work/shop/a.js', '@@ -1,2 +1,2 @@\n keep\n-old\n+new\n'),
        scriptEnd,
      ],
      { ...edit, outcome: 'passed' },
    ],
  ])('a patch that %s', (_rule, steps, expected) => {
    expect(read(...steps).edits).toMatchObject([expected])
  })

  const plan = "await tools.update_plan({ plan: [{ step: 'Ship', status: 'completed' }] });"
  const run = 'await tools.exec_command({ cmd: "make" });'
  test.each([
    ['is set first', [script(plan + run)], ['Ship: completed']],
    ['is never reached', [script(run + plan)], undefined],
    ['is reached', [script(run + plan), ran('exec-1', 'make', 0), scriptEnd], ['Ship: completed']],
    ['is computed', [script('await tools.update_plan({ plan: [step(1)] })')], undefined],
  ])('a plan in a script that %s', (_rule, steps, todos) => {
    expect(read(...steps).todos).toEqual(todos)
  })
})

describe('context', () => {
  const kept = message('user', 'Fix it').payload
  test.each([
    [
      'local',
      { message: 'Little', replacement_history: [kept, message('user', 'Little').payload] },
      { summary: 'Little', held: ['Fix it'], retained: [] },
    ],
    [
      'remote',
      { message: '', replacement_history: [kept, { type: 'compaction' }] },
      { summary: null, encrypted: true, held: ['Fix it'] },
    ],
    ['older', { message: 'Little' }, { encrypted: false, retained: [[4, 4]] }],
  ])('a %s compaction', (_rule, payload, expected) => {
    expect(read({ type: 'compacted', payload }, done('ContextCompaction')).all('compaction')).toMatchObject([expected])
  })

  test('usage comes with the window, once', () => {
    const count = event('token_count', { info: { last_token_usage: { input_tokens: 5 }, model_context_window: 90 } })
    expect(read(count, count).all('usage')).toMatchObject([{ tokens: 5, window: 90 }])
  })
})

describe('the store', () => {
  const [second, third] = ['1', '2'].map((digit) => THREAD_ID.replace('0000-7', `000${digit}-7`))
  const turn = (text) => [ask(text), answer('Done')].flat()
  const basedOn = (thread_id, end, text, fields = {}) =>
    codexRecords([meta({ history_base: { thread_id, end_ordinal_exclusive: end }, ...fields }), turn(text)], end)
  const wordsIn = (home) => findIn(home).map((log) => summarise(eventsIn(log)).words)
  function homeWithBase() {
    const home = scratchFolder()
    writeRollout(home, codexRecords([meta(), turn('One'), turn('Undone')]), THREAD_ID, 'archived_sessions')
    return home
  }

  test('reverts chain, and leave one task', () => {
    const home = homeWithBase()
    writeRollout(home, basedOn(THREAD_ID, 7, 'Two'), `${THREAD_ID}_${second}`)
    writeRollout(home, basedOn(second, 14, 'Three'), `${THREAD_ID}_${third}`)
    expect(wordsIn(home)).toEqual([['One', 'Two', 'Three']])
    expect(findIn(home)[0].ends(1e6)).toBeNull()
  })

  test('a fork is a task of its own, with the history that it inherits', () => {
    const home = homeWithBase()
    writeRollout(home, basedOn(THREAD_ID, 7, 'Fork', { id: second }), second)
    expect(wordsIn(home)).toEqual([
      ['One', 'Fork'],
      ['One', 'Undone'],
    ])
  })

  test.each([
    ['is gone', third],
    ['is the file itself', second],
  ])('a base that %s costs only its part', (_rule, base) => {
    const home = scratchFolder()
    writeRollout(home, basedOn(base, 7, 'Fork', { id: second }), second)
    expect(wordsIn(home)).toEqual([['Fork']])
  })

  test("a subagent's copy of its parent is left out", () => {
    const own = meta({
      id: second,
      thread_source: 'subagent',
      parent_thread_id: THREAD_ID,
      subagent_history_start_ordinal: 4,
    })
    const steps = [
      own,
      meta(),
      call('p', 'exec_command', { cmd: 'copied' }),
      aborted,
      ask('Look'),
      make,
      item('reasoning'),
    ]
    const expected = { session: { parentId: THREAD_ID }, words: [], commands: ['make: open'] }
    expect(summarise(eventsIn(logOf(codexRecords(steps))))).toMatchObject(expected)
  })

  test('so is an older one, which has no ordinals to end it', () => {
    const own = meta({ id: second, source: { subagent: { thread_spawn: { parent_thread_id: THREAD_ID } } } })
    const copy = [meta(), event('task_started', { turn_id: THREAD_ID }), call('p', 'exec_command', { cmd: 'copied' })]
    const records = codexRecords([own, copy, event('task_started', { turn_id: third }), make], null)
    expect(summarise(eventsIn(logOf(records)))).toMatchObject({
      session: { parentId: THREAD_ID },
      commands: ['make: open'],
    })
  })

  test('a header in which the tail starts still gives the workspace', () => {
    const log = logOf(codexRecords([meta({ base_instructions: { text: 'x'.repeat(30_000) } }), ask('Fix it')]))
    expect(summarise(log.ends(16_000).head).session.workspace).toBe('/work/shop')
  })

  test('a plain file wins over its compressed twin, and is named by the index', () => {
    const index = jsonLines([{ id: THREAD_ID, thread_name: 'Round totals' }])
    const home = writeFiles(scratchFolder(), { '.codex/session_index.jsonl': index })
    const file = writeSample(home, '/work/shop')
    copyFileSync(file, `${file}.zst`)
    const logs = findIn(home)
    expect(logs.map((log) => log.file)).toEqual([file])
    expect([eventsIn(logs[0]), logs[0].ends(500).tail].map((events) => summarise(events).session.title)).toEqual([
      'Round totals',
      'Round totals',
    ])
  })

  test('a copy is known by its first record, and another file is not', () => {
    const home = writeFiles(scratchFolder(), { 'other.jsonl': '{"id":"x"}\n' })
    copyFileSync(writeSample(home, '/work/shop'), join(home, 'copy.txt'))
    expect(codex.logsAt(join(home, 'copy.txt'))).toMatchObject([{ sessionId: THREAD_ID }])
    expect(codex.logsAt(join(home, 'other.jsonl'))).toEqual([])
  })

  const running = [{ pid: 40, args: ['/bin/codex'], cwd: '/work/shop' }]
  test.each([
    ['its lock is held', 40, running, '0.177.3', 'yes'],
    ['its lock is free', 'none', running, '0.177.3', 'no'],
    ['the system cannot tell who holds it', 'unknown', running, '0.177.3', 'unknown'],
    ['a version without locks may be running it', 'none', running, '0.72.0', 'unknown'],
    ['no Codex is running', 'unknown', [], '0.177.3', 'no'],
  ])('presence when %s', (_rule, holder, processes, version, live) => {
    const home = scratchFolder()
    const session = { sessionId: THREAD_ID, file: writeSample(home, '/work/shop'), workspace: '/work/shop', version }
    const lock = join(home, '.codex', 'thread-writer-locks', `${THREAD_ID}.lock`)
    expect(
      codex.presence(
        session,
        processesOf(processes, (file) => (file === lock ? holder : 'none')),
      ).live,
    ).toBe(live)
  })

  test('a prompt reaches the interactive command, even one with a leading dash', () => {
    expect(codex.start('-x').command).toEqual(['codex', '--', '-x'])
    expect(codex.resume({ sessionId: 't1', file: '' }, 'Go on').command).toEqual(['codex', 'resume', 't1', 'Go on'])
  })
})
