import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { DECODER } from '../../src/main/agents/codex/decoder'
import { lineReader } from '../../src/main/log-io/line-log'
import { jsonLines, scratchFolder } from '../support/files'
import { answer, ask, call, changed, codexRecords, custom, event, item, meta, output, ran } from '../support/logs/codex'
import { eventsIn, summarise } from './reading'

const LONG = 'const { "é": a } = b\n'.repeat(60)
const PARSING_ALL = { ...DECODER, standIn: undefined }
const reasoning = item('reasoning', { encrypted_content: LONG })
const make = call('a', 'exec_command', { cmd: 'make' })
const sent = (id) => output(id, `Process exited with code 0\nOutput:\n${LONG}`)

function fileOf(text) {
  const file = join(scratchFolder(), 'rollout.jsonl')
  writeFileSync(file, text)
  return file
}

test('of the two copies of an output only the one that settles the call is parsed, and no reasoning', () => {
  const parsed = []
  const decode = (state, record, sink) => parsed.push(record.payload.type) && DECODER.decode(state, record, sink)
  const file = fileOf(jsonLines(codexRecords([reasoning, make, ran('a', 'make', 2, LONG), sent('a')])))
  const read = summarise(eventsIn(lineReader(file, { ...DECODER, decode })))
  expect(parsed).toEqual(['function_call', 'item_completed'])
  expect(read.commands).toEqual(['make: failed'])
  expect(read.all('result')[0].output).toBe(LONG)
})

test('passing over records changes no event, in a whole log or a tail, however it is cut into chunks', () => {
  const id = fc.constantFrom('a', 'b', 'exec-1')
  const idFirst = ({ payload }) => event('item_completed', { turn_id: 't', item: { id: '', ...payload.item } })
  const step = fc.oneof(
    fc.constantFrom(reasoning, ask('Fix it'), answer('Done'), event('user_message', { message: 'Go on' })),
    id.map((id) => call(id, 'exec_command', { cmd: 'make' })),
    id.map((id) => custom(id, 'exec', 'await tools.exec_command({ cmd: "make" })')),
    id.map((id) => ran(id, 'make', 1, LONG)),
    id.map((id) => idFirst(ran(id, 'make', 1, LONG))),
    id.map((id) => changed(id, 'a.js', `@@\n+${LONG}`)),
    id.map(sent),
  )
  const steps = fc.array(step, { minLength: 6, maxLength: 20 })
  const size = fc.integer({ min: 200, max: 9000 })
  fc.assert(
    fc.property(steps, fc.constantFrom(0, null), size, (steps, firstOrdinal, chunkBytes) => {
      const file = fileOf(jsonLines(codexRecords([meta(), ...steps], firstOrdinal)))
      const [quick, thorough] = [lineReader(file, DECODER, { chunkBytes }), lineReader(file, PARSING_ALL)]
      expect(eventsIn(quick)).toEqual(eventsIn(thorough))
      expect(quick.ends(chunkBytes)).toEqual(thorough.ends(chunkBytes))
    }),
    { numRuns: 300 },
  )
})

test.each([
  ['torn off', (line) => line.slice(0, -50), 1],
  ['short of its line end', (line) => line, 0],
  ['followed by NULs', (line) => `${line}\0\0\0`, 0],
])('a record on the line of an unneeded one that is %s is still read', (_damage, damage, skipped) => {
  const [first, second] = codexRecords([reasoning, make]).map((record) => JSON.stringify(record))
  const read = summarise(eventsIn(lineReader(fileOf(`${damage(first)}${second}\n`), DECODER)))
  expect(read.commands).toEqual(['make: open'])
  expect(read.all('skipped')).toHaveLength(skipped)
})

test('an unneeded record that is torn off is counted as damage', () => {
  const [first, torn] = codexRecords([make, reasoning]).map((record) => JSON.stringify(record))
  const read = summarise(eventsIn(lineReader(fileOf(`${first}\n${torn.slice(0, -50)}\n`), DECODER)))
  expect(read.all('skipped')).toMatchObject([{ reason: 'not valid JSON', source: { record: 2 } }])
})
