import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { lineReader } from '../../src/main/log-io/line-log'
import { scratchFolder, writeFiles } from '../support/files'
import { bombFrame, frame } from '../support/zstd'

// Made by the zstd command: twelve short records from a pipe, then one of 300 kB from a pipe and from a file.
const TWELVE = Buffer.from(
  'KLUv/QRYfQIAJAN7Im4iOjAsInRleHQiOiJhIGxpbmUgb2YgdGhlIGxvZyJ9CnsibiI6MTIzNDU2Nzg5MQsAYytCsUUecBhwBDgHHAYcAc4BhwFHxDiqDMV8tuY=',
  'base64',
)
const REPETITIVE = Buffer.from(
  'KLUv/QRYDAEAyHsibiI6MCwidGV4dCI6ImFnYWluIGFuZCABAJH/Ny9jTAAACG4BAPz/ORACZQAAICAifQoBAOsTHQgBBUqtrA==',
  'base64',
)
const SIZED = Buffer.from(
  'KLUv/aTykwQADAEAyHsibiI6MCwidGV4dCI6ImFnYWluIGFuZCABAJH/Ny9jTAAACG4BAPz/ORACZQAAICAifQoBAOsTHQgBBUqtrA==',
  'base64',
)

const decoder = { start: () => null, decode: (_state, { n }, sink) => sink.emit({ kind: 'usage', tokens: n }) }
const line = (n) => frame(`${JSON.stringify({ n })}\n`)
const folder = scratchFolder()
const write = (pieces) => join(writeFiles(folder, { 'log.zstd': Buffer.concat(pieces) }), 'log.zstd')
const told = (events) => events.map((event) => event.tokens ?? event.kind)

function read(pieces) {
  const batches = [...lineReader(write(pieces), decoder).read(null)]
  return [...told(batches.flatMap(({ events }) => events)), ...(batches.at(-1).deferred ? ['unfinished'] : [])]
}

const flipped = (bytes, at) => Buffer.from(bytes.map((byte, index) => (index === at ? byte ^ 1 : byte)))
const MAGIC = Buffer.from('28b52ffd', 'hex')

test.each([
  ['every frame is read, not just the first', [line(1), line(2), line(3)], [1, 2, 3]],
  ['a frame from the zstd command', [TWELVE], [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]],
  ['a frame that unpacks to far more than usual', [REPETITIVE, line(1)], [0, 1]],
  ['a frame that states its size', [SIZED, line(1)], [0, 1]],
  ['a frame of many blocks', [frame(`{"n":1,"text":"${'x'.repeat(5_000_000)}"}\n`), line(2)], [1, 2]],
  ['a line across two frames', [frame('{"n"'), frame(':1}\n')], [1]],
  [
    'the magic number inside a frame',
    [frame(Buffer.concat([Buffer.from('{"n":1,"x":"'), MAGIC, Buffer.from('"}\n')]))],
    [1],
  ],
  ['a skippable frame', [line(1), Buffer.from('502a4d18020000000102', 'hex'), line(2)], [1, 2]],
  ['a torn last frame is left for later', [line(1), line(2).subarray(0, 12)], [1, 'unfinished']],
  ['a torn frame costs only itself', [line(1), line(2).subarray(0, 12), line(3), line(4)], [1, 'skipped', 3, 4]],
  ['zeros at the end', [line(1), Buffer.alloc(4096)], [1]],
  ['zeros between frames', [line(1), Buffer.alloc(100_000), line(2)], [1, 2]],
  ['a frame whose end was lost to zeros', [line(1), line(2).subarray(0, 12), Buffer.alloc(4096)], [1, 'unfinished']],
  ['a changed bit is caught by the checksum', [line(1), flipped(line(2), 14), line(3)], [1, 'skipped', 3]],
])('%s', (_rule, pieces, expected) => {
  expect(read(pieces)).toEqual(expected)
})

test('damage to any byte of a compressed frame never gives a wrong record, nor costs its neighbours', () => {
  const sound = read([line(-1), TWELVE, line(99)])
  for (let at = 0; at < TWELVE.length; at++) {
    expect([sound, [-1, 'skipped', 99]]).toContainEqual(read([line(-1), flipped(TWELVE, at), line(99)]))
  }
})

test('reading goes on from a cursor, wherever the first read met the end', () => {
  const whole = Buffer.concat([line(1), TWELVE, line(2)])
  const expected = read([whole])
  fc.assert(
    fc.property(fc.integer({ min: 4, max: whole.length }), (cut) => {
      const file = write([whole.subarray(0, cut)])
      const reader = lineReader(file, decoder)
      const seen = []
      let cursor = null
      for (const batch of reader.read(null)) {
        seen.push(...batch.events)
        cursor = batch.cursor()
      }
      appendFileSync(file, whole.subarray(cut))
      expect(reader.continues(cursor)).toBe(true)
      expect(told([...seen, ...[...reader.read(cursor)].flatMap(({ events }) => events)])).toEqual(expected)
    }),
  )
})

test('a tail starts at the first whole frame', () => {
  const { tail, whole } = lineReader(write([1, 2, 3, 4].map(line)), decoder).ends(line(1).length * 2 + 5)
  expect([told(tail), whole]).toEqual([[3, 4], false])
})

test.each([
  ['a bomb in one frame', [bombFrame(2100)], /unpacked size is over the limit/],
  ['a bomb in many frames', Array(70).fill(bombFrame(32)), /unpacked size is over the limit/],
  ['a frame that asks for a gigabyte of memory', [bombFrame(40, 0xa0)], /window is over the limit/],
  ['a file of nothing but magic numbers', Array(5000).fill(MAGIC), /compressed frames are damaged/],
])(
  '%s is refused',
  (_rule, pieces, message) => {
    expect(() => read(pieces)).toThrow(message)
  },
  30_000,
)
