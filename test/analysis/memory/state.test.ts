import fc from 'fast-check'
import { expect, test } from 'vitest'
import { foldMemory, NO_MEMORY, viewMemory } from '../../../src/main/analysis/memory'
import {
  check,
  compact,
  edit,
  failing,
  finish,
  type Line,
  memoryOf,
  notice,
  read,
  reply,
  stepsOf,
  usage,
  user,
  view,
} from './session'

const words = fc.oneof(
  fc.constantFrom(
    'Never squash commits.',
    'Add paging.',
    'B',
    'Which one?',
    'The bug is that the cursor is never reset.',
    '不要删除日志。',
  ),
  fc.string({ unit: 'binary' }),
)
const line = fc.oneof(
  words.map((text) => user(text)),
  words.map((text) => user(text, 'rejection')),
  words.map((text) => finish(text)),
  words.map((text) => compact(text)),
  words.map((text) => notice('hook', text)),
  words.map((text) => check('npm test', [failing(text, text)])),
  fc.nat().map((tokens) => usage(tokens)),
  fc.constantFrom(
    read('a.js'),
    edit('a.js'),
    check('npm test'),
    compact(null, { method: 'pruning', pruned: ['npm test'] }),
  ),
)

test('saving the state at any step and going on gives the same result', () => {
  fc.assert(
    fc.property(fc.array(line, { maxLength: 30, size: 'max' }), fc.nat(40), (lines, cut) => {
      const steps = stepsOf(lines)
      const early = steps.slice(0, cut).reduce(foldMemory, NO_MEMORY)
      const saved = JSON.stringify(early)
      expect(viewMemory(steps.slice(cut).reduce(foldMemory, JSON.parse(saved)))).toEqual(view(...lines))
      steps.slice(cut).reduce(foldMemory, early)
      expect(JSON.stringify(early)).toBe(saved)
    }),
  )
})

test.each<[string, Line]>([
  ['a turn’s start', [{ kind: 'turn-start' }]],
  ['part of a reply', [{ kind: 'reply-delta', text: 'The' }]],
  ['a reminder of the agent’s', notice('reminder', 'Never squash commits.')],
  ['a hook with nothing lost in it', notice('hook', 'Formatted 3 files.')],
  ['a title', [{ kind: 'session', info: { title: 'Paging' } }]],
  ['the same size again', usage(5)],
])('%s changes nothing', (_name, step) => {
  const memory = memoryOf(user('Never squash commits.'), compact('Paging.'), reply('On it.'), usage(5))
  expect(stepsOf([step]).reduce(foldMemory, memory)).toBe(memory)
})

const round = (n: number): Line[] => [
  user(`Never touch table${n}.`),
  read(`file${n}.js`),
  edit(`other${n}.js`),
  check(`npm test -- case${n}`, [failing(`case ${n}`, `wrong total ${n}`)]),
  compact('Still going. '.repeat(50)),
]
const rounds = (count: number): Line[] => Array.from({ length: count }, (_, n) => round(n)).flat()

test('a long task keeps every compaction, and detail for the recent ones', () => {
  const { compactions } = view(...rounds(60))
  expect(compactions).toHaveLength(60)
  expect(compactions[0]).toMatchObject({ trimmed: true, lost: [], summary: null })
  expect(compactions[30]?.lost).toHaveLength(5)
  expect(compactions.slice(-10).some(({ trimmed }) => trimmed)).toBe(false)
})

test('past its caps, the state grows by less than a kilobyte for a rule and a compaction', () => {
  const sizeAfter = (count: number) => JSON.stringify(memoryOf(...rounds(count))).length
  expect((sizeAfter(180) - sizeAfter(130)) / 50).toBeLessThan(1000)
})

test.each(['a', 'a/', 'a.', ' ', '\n', '. ', '"', '_', '不', 'no ', 'we tried ', '- x\n', '(no '])(
  'a flood of %j is cut to size',
  (unit) => {
    const text = unit.repeat(300_000 / unit.length)
    const memory = memoryOf(user(text), user(`Never ${text}`), reply(`${text}?`), compact(text), notice('hook', text))
    const lengths = []
    JSON.stringify(memory, (_key, value) => (typeof value === 'string' ? lengths.push(value.length) : value))
    expect(lengths.reduce((sum, length) => sum + length)).toBeLessThan(400_000)
  },
)
