// Commands in a Codex script, in versions that log no event when one ends.
import { expect, test } from 'vitest'
import { codex } from '../../src/main/agents/codex'
import { startPosition, toSteps } from '../../src/main/analysis/steps'
import { editedPaths, foldWork, NO_WORK, runsOf } from '../../src/main/analysis/work'
import { scratchFolder } from '../support/files'
import { ask, call, codexRecords, custom, meta, output, ran, writeRollout } from '../support/logs/codex'
import { eventsOf } from '../support/logs/reading'

function workOf(...steps) {
  const [log] = codex.logsAt(writeRollout(scratchFolder(), codexRecords([meta(), ask('Go'), ...steps], null)))
  return toSteps(startPosition(null), eventsOf(log), []).steps.reduce(foldWork, NO_WORK)
}

const parts = (header, printed) =>
  [header, ...printed].map((part) => ({ type: 'input_text', text: part.trim ? part : JSON.stringify(part) }))
const script = (id, source, ...printed) => [custom(id, 'exec', source), output(id, parts('Script completed', printed))]
const exec = (cmd, more = {}) => `await tools.exec_command(${JSON.stringify({ cmd, ...more })});`
const poll = (session) => `await tools.write_stdin({ session_id: ${session}, chars: '' });`
const FAILS = '--- FAIL: TestSum (0.00s)\nFAIL\nFAIL\tshop\t0.1s\n'
const started = script('a', exec('go test') + exec('go vet'), { session_id: 7, output: FAILS }, { session_id: 8 })

test.each([
  ['whole results', script('a', exec('ls') + exec('make'), { exit_code: 0 }, { exit_code: 2 }), ['passed', 'failed']],
  ['results under headings', script('a', exec('make'), 'Build:', { exit_code: 2 }), ['failed']],
  ['a result cut short', script('a', exec('make'), '{"chunk_id":"a1","exit_code":2,"output":"cc -c'), ['failed']],
  ['output alone', script('a', exec('ls') + exec('go test'), 'a.go', FAILS), ['passed', 'failed']],
  ['output of a test that never started', script('a', exec('go test'), 'zsh: command not found: go'), ['unknown']],
  ['output of what may run on', script('a', exec('go test', { yield_time_ms: 500 }), 'ok  \tshop\t0.1s'), ['unknown']],
  ['exit codes in its own words', script('a', `const r = ${exec('make')} text('=' + r.exit_code)`, '=2'), ['unknown']],
  ['one text for two commands', script('a', exec('ls') + exec('make'), 'a.go'), ['unknown']],
  ['sessions that are never polled', started, ['unknown', 'unknown']],
  [
    'sessions that are polled later',
    [started, script('b', poll(8) + poll(7), { exit_code: 0 }, { session_id: 7 }), script('c', poll(7), 'done')],
    ['failed', 'passed'],
  ],
  [
    'some results before a wait',
    [
      custom('a', 'exec', exec('ls') + exec('make')),
      output('a', parts('Script running with cell ID 1', [{ exit_code: 0 }])),
      call('w', 'wait', { cell_id: '1' }),
      output('w', parts('Script completed', [{ exit_code: 2 }])),
    ],
    ['passed', 'failed'],
  ],
])('a script that prints %s', (_name, steps, outcomes) => {
  expect(runsOf(workOf(steps)).map(({ outcome }) => outcome)).toEqual(outcomes)
})

const SED = 'sed -i s/a/b/ tax.js'
const PATCH = JSON.stringify('*** Begin Patch\n*** Update File: src/tax.js\n@@\n-a\n+b\n*** End Patch')

test.each([
  ['a later command in its own folder', script('a', exec('ls') + exec(SED, { workdir: 'src' }), '', '')],
  [
    'a command known by its event',
    [custom('a', 'exec', 'run()'), ran('exec-1', SED, 0, '', { cwd: 'file:///work/shop/src' })],
  ],
  ['a patch in a variable', custom('a', 'exec', `const patch = ${PATCH}; await tools.apply_patch(patch)`)],
])('%s is an edit', (_name, steps) => {
  expect(editedPaths(workOf(steps))).toEqual(['src/tax.js'])
})
