import { expect, test } from 'vitest'
import {
  basisOf,
  compareWithBasis,
  firstChangedRow,
  foldFingerprint,
  NO_FINGERPRINT,
} from '../../src/main/analysis/fingerprint'
import { end, notice, prompt, reply, result, run, stepsOf, turn } from '../support/steps'

const fingerprintOf = (bodies) =>
  stepsOf(bodies).reduce((state, step) => foldFingerprint(state, step, true), NO_FINGERPRINT)
const log = [turn(), prompt('Sort it'), run('a', 'ls'), result('a', 'passed', 'src'), reply('Sorted'), end('completed')]

test.each([
  ['more messages', [...log, turn(), prompt('Again')], null],
  ['other times', log.map((body) => ({ ...body, at: 5 })), null],
  ['a hidden message and a cost', log.toSpliced(2, 0, notice('Hint'), { kind: 'usage', tokens: 9 }), null],
  ['a partial flag', log.with(4, reply('Sorted', { partial: true })), null],
  ['other call ids', log.with(2, run('z', 'ls')).with(3, result('z', 'passed', 'src')), null],
  ['another prompt', log.with(1, prompt('Sort them')), 1],
  ['another command', log.with(2, run('a', 'ls -a')), 2],
  ['another result', log.with(3, result('a', 'passed', 'lib')), 2],
  ['another role', log.with(4, prompt('Sorted')), 3],
  ['fewer messages', log.slice(0, 2), 2],
])('a rewrite with %s changes the history from row %#', (_rule, rewritten, row) => {
  expect(firstChangedRow(fingerprintOf(log), fingerprintOf(rewritten))).toBe(row)
})

test('a last reply that is still being filled in is not history yet', () => {
  expect(firstChangedRow(fingerprintOf(log.slice(0, 4).concat(reply('Sor'))), fingerprintOf(log))).toBeNull()
})

test('a basis tells a longer history from a changed one, and another scheme from both', () => {
  const fingerprint = fingerprintOf(log)
  const basis = basisOf(fingerprint, fingerprint.settled)
  const compare = (bodies, to = basis) => compareWithBasis(fingerprintOf(bodies), to)
  expect(compare(log)).toBe('same')
  expect(compare([...log, prompt('More')])).toBe('grown')
  expect(compare(log.with(1, prompt('Other')))).toBe('changed')
  expect(compare(log.with(1, prompt('Other')), { ...basis, scheme: 0 })).toBe('other-scheme')
})

test('a basis saved under this scheme still fits its history', () => {
  const edits = [{ type: 'write', path: 'é.js', content: '✔ long\n'.repeat(99) }]
  const write = { kind: 'call', id: 'w', tool: 'write', action: { type: 'edit', edits } }
  const history = fingerprintOf([...log, write, result('w', 'failed', 'No room. '.repeat(99))])
  expect(compareWithBasis(history, { scheme: 2, length: 36, sum: 804275281 })).toBe('same')
})
