import { expect, test } from 'vitest'
import { groupLines } from '../../src/renderer/handoff/layout'

const line = (id, rest = {}) => ({ id, verdict: null, source: 'git', omitted: null, ...rest })
const said = (id, by, rest = {}) => line(id, { quote: { by }, ...rest })
const plain = (ids) => [...ids].map((id) => line(id))
const files = (verdict, ids) => [...ids].map((id) => line(id, { verdict }))

test.each([
  [
    'the goal shows the plan, the last two quotes and what the person added',
    'goal',
    [said('a', 'plan'), said('b', 'user'), said('c', 'agent'), said('d', 'user'), said('e', 'user', { source: null })],
    'shown:acde before:b',
  ],
  [
    'history and what was cut are folded apart',
    'goal',
    [said('a', 'user'), said('b', 'user', { earlier: true }), said('c', 'user', { earlier: true, omitted: 'cut' })],
    'shown:a earlier:b cut:c',
  ],
  [
    'files with one verdict share it, and commits are folded',
    'changes',
    [...files('missing', 'a'), ...files('unverified', 'bcd'), ...files('committed', 'ef'), ...plain('gh')],
    'shown:a verdict:bcd committed:ef shown:gh',
  ],
  ['a long list is folded', 'findings', plain('abcdefgh'), 'shown:abcdef more:gh'],
  ['but not for one line', 'findings', plain('abcdefg'), 'shown:abcdefg'],
  ['the action comes before the agent’s words', 'next-step', [said('a', 'agent'), ...plain('bc')], 'shown:bca'],
  ['and many todos leave room for the goal', 'next-step', [said('a', 'agent'), ...plain('bcde')], 'shown:bcd more:ea'],
  ['no result of a check is folded', 'verification', plain('abcdefgh'), 'shown:abcdefgh'],
])('%s', (_rule, heading, lines, expected) => {
  const groups = groupLines({ heading, lines })
  expect(groups.map((group) => `${group.type}:${group.lines.map(({ id }) => id).join('')}`).join(' ')).toBe(expected)
})
