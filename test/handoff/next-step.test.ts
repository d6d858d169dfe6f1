import { expect, test } from 'vitest'
import { fails, reply, user } from '../analysis/memory/session'
import { ASKED, at, change, FAILURE, GOAL, linesOf, midway, noteOf, repository, run, said } from './reports'

const stale = (paths) => run('npm test', 'failed', { stale: true, changedSince: paths, failures: [FAILURE] })
const passing = { facts: [GOAL], commands: [run('npm test', 'passed')] }
const deploying = [{ type: 'command', text: 'make deploy', source: at(9) }]

test.each([
  [
    'a fresh failure is fixed',
    {},
    'Fix `rounds half a cent up`, starting at `test/total.test.ts:9`, then run `npm test`',
  ],
  [
    'a stale failure is run again',
    { commands: [stale(['src/total.ts'])] },
    'Run `npm test` to see whether `rounds half a cent up` now passes: `src/total.ts` changed',
  ],
  ['unless only a document changed', { commands: [stale(['NOTES.md'])] }, 'Fix `rounds half a cent up`'],
  [
    'a watcher is not started again',
    { commands: [stale(['src/total.ts']), run('npm test -- --watch', 'unknown')] },
    'Run `npm test` to see',
  ],
  ['a cut-off command may have had effects', { inFlight: deploying }, 'Find out whether `make deploy` took effect'],
  [
    'a stopped command needs leave',
    { inFlight: deploying, status: 'stopped' },
    'Ask the user before you run `make deploy` again',
  ],

  [
    'only the check of a longer line is run again',
    { commands: [run('cd api; git stash && npm test -- -t "a;b" 2>&1 | tail -9; git stash pop', 'failed')] },
    'Run `npm test -- -t "a;b"` in `api` and read',
  ],
  [
    'a command that a stop closed needs leave too',
    { status: 'stopped', commands: [run('git clean -f', 'unknown', { check: null })] },
    'before you run `git clean -f` again',
  ],
  [
    'an edit that never landed is made',
    {
      inFlight: [{ type: 'edit', text: 'a.ts', source: at(9) }],
      changes: [change('a.ts', 'missing', { editUnconfirmed: true })],
    },
    'it never landed',
  ],
  [
    'a document needs no test',
    { status: 'completed', facts: [GOAL], commands: [], changes: [change('README.md')] },
    'Show the user the diff',
  ],
  ['a merge comes first', { repository: repository({ operation: 'merge' }) }, 'what is left of the merge'],
  [
    'a stashed edit is not written twice',
    { changes: [change('src/total.ts', 'missing', { foundIn: { type: 'stash', name: 'stash@{0}' } })] },
    'from stash `stash@{0}`',
  ],
  ['a reverted edit may be deliberate', { changes: [change('src/total.ts', 'missing')] }, 'undone on purpose'],
  [
    'an approval is the user’s to give',
    { status: 'waiting', waitingFor: { reason: 'approval', text: 'git push' } },
    'whether to go ahead with `git push`',
  ],
  ['a block is not worked around', { status: 'blocked' }, 'do not work around it'],
  ['a running agent is not raced', { status: 'running' }, 'Make sure that Agent has stopped'],
  [
    'a new instruction goes before an old failure',
    said(...ASKED, [], [], [], [], user('Log it in src/log.ts too.')),
    'Act on the user’s latest message',
  ],
  [
    'what the agent said it would do is quoted',
    said(...ASKED, reply('Next I move the rounding.')),
    'Next I move the rounding.',
  ],
  [
    'a command that failed last comes first',
    {
      ...said(...ASKED, [], [], [], fails('git push', 'rejected')),
      commands: [run('git push', 'failed', { check: null })],
    },
    'the last command, `git push`, failed',
  ],
  [
    'a line that does more than check is not run again',
    { commands: [run('npm test || git checkout .', 'unknown')] },
    /^Run `npm test` to see/,
  ],
  [
    'the todo in progress goes first',
    {
      ...passing,
      todos: [
        { text: 'B', status: 'pending' },
        { text: 'A', status: 'in_progress' },
      ],
    },
    'in progress: “A”',
  ],
  [
    'unchecked work is tested',
    { status: 'completed', facts: [GOAL], commands: [] },
    'Run the project’s tests for `src/total.ts`',
  ],
  ['finished work is reviewed', { ...passing, status: 'completed' }, 'Show the user the diff of `src/total.ts`'],
  [
    'committed work leaves nothing',
    { ...passing, status: 'completed', changes: [change('src/total.ts', 'committed')] },
    'the log leaves nothing open',
  ],
  ['an empty log says so', { ...said(), commands: [], changes: [] }, 'Ask the user what the task is'],
])('next step: %s', (_case, more, text) => {
  expect(linesOf(noteOf(midway(more)), 'next-step')[0].text).toMatch(text)
})

test('a cut-off command that only reads is named, and is no reason to stop', () => {
  const note = noteOf(midway({ inFlight: [{ ...deploying[0], text: 'cat a.ts | head' }] }))
  expect(linesOf(note, 'next-step')).toMatchObject([
    { text: 'In flight: `cat a.ts | head`' },
    { text: expect.stringMatching(/^Fix `rounds/) },
  ])
})
