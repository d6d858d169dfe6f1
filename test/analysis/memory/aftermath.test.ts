import { describe, expect, test } from 'vitest'
import type { CompactionBody } from '../../../src/main/model/events'
import { compact, edit, type Line, lastCompaction, read, shell, usage, view } from './session'

const CUT = compact('Worked on the cart.')
const CART = read('cart.js')
const on = (branch: string): Line => [{ kind: 'session', info: { branch } }]
const using = (model: string): Line => [{ kind: 'session', info: { model } }]

describe('reading a file again', () => {
  test.each<[string, Line[], boolean]>([
    ['unchanged', [CART, CUT, CART], true],
    ['a part of what was read whole', [CART, CUT, read('cart.js', 'te', '1-2')], true],
    ['by a shell command', [shell('cat cart.js'), CUT, shell("sed -n '1,40p' cart.js")], true],
    ['for the first time', [CUT, CART, CART], false],
    ['another part', [read('cart.js', 'a', '1-9'), CUT, read('cart.js', 'b', '10-19')], false],
    ['after editing it', [CART, edit('cart.js'), CUT, CART], false],
    ['after someone else changed it', [CART, CUT, read('cart.js', 'longer text')], false],
    ['on another branch', [on('main'), CART, CUT, on('fix'), CART], false],
    ['after a pull', [CART, CUT, shell('git pull'), CART], false],
    ['in order to edit it', [CART, CUT, CART, edit('cart.js')], false],
    ['much later', [CART, CUT, ...Array.from({ length: 31 }, () => shell('ls')), CART], false],
  ])('%s', (_name, lines, wasted) => {
    expect(lastCompaction(...lines).reread).toEqual(wasted ? ['cart.js'] : [])
  })

  test('is marked among the first steps', () => {
    expect(lastCompaction(CART, CUT, shell('ls'), CART).stepsAfter).toMatchObject([
      { text: 'ls', reread: false, source: { record: 3 } },
      { text: 'read cart.js', reread: true },
    ])
  })
})

describe('warnings', () => {
  test.each<[string, Line[], Partial<CompactionBody>, window: number | null]>([
    ['far below the logged window', [usage(20_000, 400_000)], {}, 400_000],
    ['near it', [usage(300_000, 400_000)], {}, null],
    ['far below a well-known window', [using('anthropic/claude-sonnet-4-5')], { tokensBefore: 18_000 }, 200_000],
    ['at half of it', [using('gemini-2.5-pro'), usage(500_000)], {}, null],
    ['with an unknown model', [using('house-model'), usage(2000)], {}, null],
    ['with an unknown size', [using('claude-opus-4')], {}, null],
    ['at the person’s request', [usage(20_000, 400_000)], { trigger: 'manual' }, null],
    ['by pruning', [usage(20_000, 400_000)], { method: 'pruning' }, null],
  ])('a compaction %s', (_name, lines, more, window) => {
    const { warnings } = lastCompaction(...lines, compact('', more))
    expect(warnings).toMatchObject(window ? [{ type: 'early', window }] : [])
  })

  test('results that the summariser may have got empty are reported with the strategy', () => {
    expect(lastCompaction(compact('', { emptyResults: 4, strategy: 'agentic' }))).toMatchObject({
      strategy: 'agentic',
      warnings: [{ type: 'empty-tool-results', results: 4 }],
    })
  })

  test('a failed compaction is listed apart', () => {
    expect(view([{ kind: 'compaction-failed', reason: 'overloaded' }])).toMatchObject({
      compactions: [],
      failedCompactions: [{ reason: 'overloaded', source: { record: 1 } }],
    })
  })
})

describe('the size of the context', () => {
  test('has a point for each request, and marks the one after a compaction', () => {
    expect(view(usage(10, 99), usage(10), usage(80), CUT, usage(20)).context).toEqual([
      { step: 1, tokens: 10, window: 99, compaction: null },
      { step: 2, tokens: 80, window: 99, compaction: null },
      { step: 3, tokens: 20, window: 99, compaction: 0 },
    ])
  })

  test('is thinned out in a long task, but keeps the peak and the drop', () => {
    const climb = Array.from({ length: 1502 }, (_, n) => usage(n + 1))
    const { context } = view(...climb, CUT, ...climb)
    const drop = context.findIndex(({ compaction }) => compaction === 0)
    expect(context.length).toBeLessThan(402)
    expect([context[drop - 1]?.tokens, context[drop]?.tokens, context.at(-1)?.step]).toEqual([1502, 1, 3004])
  })
})
