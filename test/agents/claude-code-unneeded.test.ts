import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SESSION_DECODER } from '../../src/main/agents/claude-code/decoder'
import { withoutLongStrings } from '../../src/main/log-io/json'
import { lineReader } from '../../src/main/log-io/line-log'
import { jsonLines, scratchFolder } from '../support/files'
import { call, claudeRecords, result } from '../support/logs/claude-code'
import { eventsIn, summarise } from './reading'

const LONG = 'const { "é": a } = b\\'.repeat(40)
const make = call('a', 'Bash', { command: 'make' })
const linesOf = (steps) => claudeRecords(steps).map((record) => JSON.stringify(record))

function read(text, decoder = SESSION_DECODER) {
  const file = join(scratchFolder(), 'session.jsonl')
  writeFileSync(file, text)
  return summarise(eventsIn(lineReader(file, decoder)))
}
const outputs = (steps, decoder) =>
  read(jsonLines(claudeRecords(steps)), decoder)
    .all('result')
    .map(({ output }) => output)

test('the second copy of an output is not parsed', () => {
  const details = []
  const decode = (state, record, sink) =>
    details.push(record.toolUseResult) && SESSION_DECODER.decode(state, record, sink)
  const steps = [make, result('a', LONG, { stdout: LONG, interrupted: false })]
  expect(outputs(steps, { ...SESSION_DECODER, decode })).toEqual([LONG])
  expect(details[1]).toEqual({ stdout: '', interrupted: false })
})

test('it is parsed where it holds more than the model got, or the output of a command in the background', () => {
  expect(outputs([make, result('a', 'A preview', { stdout: LONG, persistedOutputPath: '/tmp/a' })])).toEqual([LONG])
  const polled = result('b', 'See the task', { task: { task_id: 'job', status: 'completed', output: LONG } })
  const started = result('a', 'Started', { backgroundTaskId: 'job' })
  expect(outputs([make, started, call('b', 'TaskOutput', {}), polled])).toEqual(['See the task', LONG])
})

test('a record torn off in the second copy is damage, and the next on its line is read', () => {
  const [first, torn, next] = linesOf([make, result('a', LONG, { stdout: LONG }), call('b', 'Bash', { command: 'ls' })])
  const found = read(`${first}\n${torn.slice(0, -400)}${next}\n`)
  expect(found.commands).toEqual(['make: open', 'ls: open'])
  expect(found.all('skipped')).toHaveLength(1)
})

test('only the long strings of the one value are emptied', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(LONG, '"}]\\', '', 12, null),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.record({ '{': tie('value'), b: tie('value') }),
    ),
  }))
  fc.assert(
    fc.property(value, (value) => {
      const emptied = JSON.stringify(value, (_, each) => (each === LONG ? '' : each))
      const [before, after] = [`["${'x'.repeat(400)}",`, `,"${'y'.repeat(400)}"]`]
      expect(withoutLongStrings(before + JSON.stringify(value) + after, before.length)).toBe(before + emptied + after)
    }),
  )
})
