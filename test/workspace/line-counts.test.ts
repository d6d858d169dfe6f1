import { diffLines } from 'diff'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { measure } from '../../src/main/workspace/line-counts'

test.each([
  ['a.ts', 'export const sum = (items) => {\n  const all = OLD\n}\n', ['sum']],
  [
    'a.ts',
    'class Cart {\n  async total(a: number): Promise<number> {\n    if (a) {\n      OLD\n    }\n  }\n}\n',
    ['total'],
  ],
  ['a.ts', 'function sum(\n  items,\n) {\n  OLD\n}\n', ['sum']],
  ['a.js', "function sum() {\n}\nimport 'OLD'\n", []],
  ['a.js', 'function OLD() {\n}\n', ['NEW', 'OLD']],
  ['a.py', 'class Cart:\n    def first(self):\n        pass\n\n    def total(self):\n        return OLD\n', ['total']],
  ['a.go', 'func (c *Cart) Total() int {\n\tdefer func() {\n\t\tOLD\n\t}()\n}\n', ['Total']],
  ['a.rs', 'impl Cart {\n    pub(crate) fn total(&self) -> u32 {\n        OLD\n    }\n}\n', ['total']],
  ['A.cs', 'class Cart\n{\n    public List<int> Total()\n    {\n        OLD;\n    }\n}\n', ['Total']],
  ['a.c', 'static int *total(void) {\n  OLD;\n}\n', ['total']],
  ['a.md', 'class notes OLD\n', []],
])('in %s, %j changes %j', (path, text, symbols) => {
  expect(measure(path, { text }, { text: text.replace('OLD', 'NEW') })).toEqual({ added: 1, removed: 1, symbols })
})

test('line counts are those of a shortest diff', () => {
  const text = fc
    .array(fc.constantFrom('a\n', 'b\n', 'c\n', 'd\n', '\n', 'e'), { maxLength: 30 })
    .map((lines) => lines.join(''))
  fc.assert(
    fc.property(text, text, (before, after) => {
      const count = (side) => diffLines(before, after).reduce((sum, part) => sum + (part[side] ? part.count : 0), 0)
      expect(measure('a.txt', { text: before }, { text: after })).toMatchObject({
        added: count('added'),
        removed: count('removed'),
      })
    }),
  )
})
