import { appendFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readDocument } from '../../src/main/log-io/document'
import { salvageJson } from '../../src/main/log-io/json'
import { lineReader } from '../../src/main/log-io/line-log'
import { parseProcessList } from '../../src/main/system/processes'
import { scratchFolder } from '../support/files'

const decoder = { start: () => ({}), decode: (_, { text }, sink) => sink.emit({ kind: 'reply', text }) }

function fileWith(content) {
  const file = join(scratchFolder(), 'log.jsonl')
  writeFileSync(file, content)
  return file
}

function read(file, cursor = null, chunkBytes = undefined) {
  const seen = { rows: [], cursor: null, deferred: null }
  for (const batch of lineReader(file, decoder, { chunkBytes }).read(cursor)) {
    seen.rows.push(...batch.events.map((event) => `${event.source.record} ${event.text ?? event.reason}`))
    Object.assign(seen, { cursor: batch.cursor(), deferred: batch.deferred?.code })
  }
  return seen
}

const [A, B] = ['{"text":"a"}', '{"text":"b"}']

describe('a log with one record on each line', () => {
  test.each([
    ['a byte-order mark and CRLF', `\ufeff${A}\r\n${B}\r\n`, ['1 a', '2 b']],
    ['UTF-16', Buffer.from(`\ufeff${A}\r\n${B}`, 'utf16le'), ['1 a', '2 b']],
    ['blank lines', `\n${A}\n  \n${B}\n`, ['2 a', '4 b']],
    ['no last newline', `${A}\n${B}`, ['1 a', '2 b']],
    ['NUL padding', `${A}\n\0\0\0${B}\n\0\0`, ['1 a', '2 b']],
    ['a line separator in a string', '{"text":"a\u2028b"}\n', ['1 a\u2028b']],
    ['a torn line in the middle', `${A}\n{"te\n${B}\n`, ['1 a', '2 not valid JSON', '3 b']],
    ['a record written straight after a torn one', `{"text":"cut${B}\n`, ['1 not valid JSON', '1 b']],
    ['a torn record that ends in a whole inner object', `${A}\n{"inner":${B}\n`, ['1 a', '2 not valid JSON']],
    ['a value that is no record', `[1]\n${A}\n`, ['1 not a JSON object', '2 a']],
    ['absurd nesting', `${'['.repeat(300_000)}\n${A}\n`, ['1 record nested deeper than 1000 levels', '2 a']],
  ])('is read despite %s', (_damage, content, rows) => {
    expect(read(fileWith(content))).toMatchObject({ rows, deferred: undefined })
  })

  test('may hold a 20 MB line', () => {
    const { rows } = read(fileWith(`{"text":"${'x'.repeat(20e6)}"}\n${B}\n`))
    expect(rows.map((row) => row.length)).toEqual([20e6 + 2, 3])
  })

  test('is refused, by name, when no line is a record', () => {
    const file = fileWith('{\n  "text": "a"\n}\n')
    expect(() => read(file)).toThrow(`${file}: no line of it is a JSON record`)
  })

  test('defers an unfinished last line until it is whole', () => {
    const file = fileWith(`${A}\n{"te`)
    const first = read(file)
    expect(first).toMatchObject({ rows: ['1 a'], deferred: 'half-written' })
    appendFileSync(file, 'xt":"b"}\n')
    expect(read(file, first.cursor)).toMatchObject({ rows: ['2 b'], deferred: undefined })
  })

  test.each([
    ['grew', `${A}\n${B}\n`, true],
    ['was cut', A.slice(0, 5), false],
    ['was rewritten', `${B}\n${B}\n`, false],
  ])('that %s can be read on from a cursor: %#', (_change, content, continues) => {
    const file = fileWith(`${A}\n`)
    const { cursor } = read(file)
    writeFileSync(file, content)
    expect(lineReader(file, decoder).continues(cursor)).toBe(continues)
  })

  test('reads the same in chunks of any size', () => {
    const texts = fc.array(fc.string({ unit: 'binary' }), { maxLength: 6 })
    fc.assert(
      fc.property(texts, fc.integer({ min: 1, max: 40 }), (all, chunkBytes) => {
        const file = fileWith(all.map((text) => `${JSON.stringify({ text })}\r\n`).join(''))
        expect(read(file, null, chunkBytes).rows).toEqual(all.map((text, index) => `${index + 1} ${text}`))
      }),
    )
  })
})

describe('a whole-file document', () => {
  test.each([
    [`[${A},${B},{"te`, [{ text: 'a' }, { text: 'b' }]],
    [`{"id":1,"list":[${A},{"parts":[${B},`, { id: 1, list: [{ text: 'a' }] }],
    [`{"list":[${A}],"note":"cut ] he`, { list: [{ text: 'a' }] }],
    ['[{"text":"quote \\" and ]', []],
    ['nonsense', undefined],
  ])('cut off as %s keeps its whole elements', (text, value) => {
    expect(salvageJson(text)).toEqual(value)
  })

  test('says that it was cut, and names a file that is no JSON at all', () => {
    expect(readDocument(fileWith(`\ufeff[${A},{\0\0`))).toMatchObject({
      value: [{ text: 'a' }],
      deferred: { code: 'half-written' },
    })
    expect(() => readDocument(fileWith('<html>'))).toThrow(/log\.jsonl: it is not valid JSON/)
  })
})

test('process lists from ps and from PowerShell are read', () => {
  const listing =
    '  41 Mon Mar  2 09:00:00 2026 node /bin/agent -i\r\n7 2026-03-02T09:00:00.0000000+01:00 "C:\\My Tools\\a.exe" go\nnoise'
  expect(parseProcessList(listing)).toMatchObject([
    { pid: 41, args: ['node', '/bin/agent', '-i'], startedAt: new Date(2026, 2, 2, 9).getTime() },
    { pid: 7, args: ['C:\\My Tools\\a.exe', 'go'], startedAt: Date.parse('2026-03-02T08:00:00Z') },
  ])
})
