import { describe, expect, test } from 'vitest'
import { foldProgress, hasOpenTodos, NO_PROGRESS } from '../../src/main/analysis/interruption'
import {
  BENEFIT_OF_DOUBT_MS,
  judge,
  placeInList,
  SILENT_AFTER_MS,
  STALL_MATTERS_MS,
  START_SLACK_MS,
} from '../../src/main/tasks/rows/status'
import { end, notice, prompt, reply, result, run, stepsOf, todos, turn } from '../support/steps'

const progressOf = (bodies) => stepsOf(bodies).reduce(foldProgress, NO_PROGRESS)
const asked = [turn(), prompt('Tidy the invoices')]
const wait = { kind: 'wait', id: 'a', reason: 'approval', text: 'rm -r build' }

function judged(bodies, live = 'no', quietFor = 0, liveSince = undefined) {
  const progress = progressOf(bodies)
  const standing = {
    ending: progress.end?.ending ?? null,
    waiting: progress.waits.length > 0,
    openTodos: hasOpenTodos(progress),
    failedCheck: progress.lastCheck?.failed ?? false,
    live,
    liveSince,
    activeAt: 0,
  }
  return judge(standing, quietFor)
}

describe('status', () => {
  test.each([
    ['before the last record may be running the turn', START_SLACK_MS, 'running'],
    ['again after the last record is not', START_SLACK_MS + 1, 'interrupted'],
  ])('an agent that was started %s', (_rule, startedAt, status) => {
    expect(judged(asked, 'unknown', 10_000, startedAt).status).toBe(status)
  })

  test.each([
    ['an open turn with a live agent', asked, 'yes', 0, 'running'],
    ['an open turn with a dead agent, at once', asked, 'no', 0, 'interrupted'],
    ['in doubt, just inside five minutes', asked, 'unknown', BENEFIT_OF_DOUBT_MS - 1, 'running'],
    ['in doubt, after five minutes', asked, 'unknown', BENEFIT_OF_DOUBT_MS, 'interrupted'],
    ['an approval with a live agent', [...asked, run('a', 'rm -r build'), wait], 'yes', 0, 'waiting'],
    ['an approval whose agent died', [...asked, run('a', 'rm -r build'), wait], 'no', 0, 'waiting'],
    [
      'an approval that was given',
      [...asked, run('a', 'x'), wait, { kind: 'wait-over', id: 'a' }],
      'no',
      0,
      'interrupted',
    ],
    ['a question that was answered', [...asked, wait, result('a', 'passed')], 'no', 0, 'interrupted'],
    ['a wait that the person stopped', [...asked, wait, end('stopped')], 'no', 0, 'stopped'],
    ['an error that a later turn got over', [...asked, end('error'), ...asked, end('completed')], 'no', 0, 'completed'],
    [
      'work after what looked like the end',
      [...asked, reply('Hm'), end('completed'), run('a', 'ls')],
      'no',
      0,
      'interrupted',
    ],
    [
      'a late result after a stop',
      [...asked, run('a', 'ls'), end('stopped'), result('a', 'unknown')],
      'no',
      0,
      'stopped',
    ],
    ['bookkeeping after the end', [...asked, end('completed'), notice('/exit', 'command')], 'yes', 0, 'completed'],
    ['a goal found blocked after the end', [...asked, end('completed'), end('blocked')], 'no', 0, 'blocked'],
    ...['rate-limited', 'max-tokens', 'error'].map((ending) => [ending, [...asked, end(ending)], 'yes', 0, ending]),
  ])('%s', (_rule, log, live, quietFor, status) => {
    expect(judged(log, live, quietFor)).toMatchObject({ status, stalled: !['running', 'completed'].includes(status) })
  })

  test('a long silence is flagged, and is no stall', () => {
    expect(judged(asked, 'yes', SILENT_AFTER_MS - 1).silent).toBe(false)
    expect(judged(asked, 'yes', SILENT_AFTER_MS)).toMatchObject({ silent: true, stalled: false })
  })

  const failing = [run('a', 'npm test'), result('a', 'failed')]
  test.each([
    ['todos are open', [todos('completed', 'pending')], 'open-todos'],
    ['all todos are done', [todos('pending'), todos('completed')], null],
    ['the last check failed', [...failing, run('b', 'ls'), result('b', 'passed')], 'failed-check'],
    ['the check passed later', [...failing, run('b', 'npm test'), result('b', 'passed')], null],
    ['a later check was cut off', [...failing, run('b', 'npm test'), result('b', 'unknown')], 'failed-check'],
    ['a command that is no check failed', [run('a', 'grep x y'), result('a', 'failed')], null],
  ])('a completed task where %s', (_rule, work, unfinished) => {
    expect(judged([...asked, ...work, end('completed')])).toMatchObject({ unfinished, stalled: unfinished !== null })
  })
})

describe('the last turn', () => {
  test.each([
    ['a call with no result', [run('a', 'make')], ['make']],
    ['a call that was cut off', [run('a', 'make'), result('a', 'unknown')], ['make']],
    ['not one that never ran', [run('a', 'make'), result('a', 'unknown', '', { neverRan: true })], []],
    ['not one that the model has moved on from', [run('a', 'make'), result('a', 'unknown'), run('b', 'ls')], ['ls']],
    ['the unanswered one of two', [run('a', 'make'), run('b', 'ls'), result('b', 'passed')], ['make']],
    ['not one from an earlier turn', [run('a', 'make'), ...asked], []],
  ])('has in flight %s', (_rule, work, commands) => {
    expect(progressOf([...asked, ...work]).inFlight.map(({ text }) => text)).toEqual(commands)
  })

  test('keeps streamed text until the reply is whole', () => {
    const deltas = ['The tot', 'al is'].map((text) => ({ kind: 'reply-delta', text }))
    expect(progressOf([...asked, ...deltas]).partialReply).toBe('The total is')
    expect(progressOf([...asked, ...deltas, reply('The total is 4.')]).partialReply).toBeNull()
  })

  test('is the same object after a record that shows nothing', () => {
    const progress = progressOf(asked)
    for (const step of stepsOf([{ kind: 'usage', tokens: 5 }, notice('x'), { kind: 'wait-over', id: 'z' }])) {
      expect(foldProgress(progress, step)).toBe(progress)
    }
  })
})

describe('the list', () => {
  const around = { age: 0, live: 'no', lostCount: 0, showStopped: true }
  const stall = { status: 'interrupted', stalled: true }
  const done = { status: 'completed', stalled: false }
  test.each([
    ['a fresh stall', stall, {}, 'stalled', null],
    ['a stall that also lost facts', stall, { lostCount: 2 }, 'stalled', null],
    ['an old stall', stall, { age: STALL_MATTERS_MS + 1 }, 'earlier', 'old'],
    [
      'an agent that is still asking',
      { ...stall, status: 'waiting' },
      { age: STALL_MATTERS_MS + 1, live: 'yes' },
      'stalled',
      null,
    ],
    ['work committed since', stall, { committed: true }, 'earlier', 'committed'],
    ['a task taken over', stall, { carriedOnBy: 'note' }, 'earlier', 'handed-off'],
    ['a stop, with stops hidden', { ...stall, status: 'stopped' }, { showStopped: false }, 'earlier', 'stopped-by-you'],
    ['a dismissal', stall, { dismissed: true }, 'dismissed', null],
    ['a running task', { status: 'running', stalled: false }, {}, 'running', null],
    ['a running task that lost facts', { status: 'running', stalled: false }, { lostCount: 1 }, 'lost', null],
    ['a task that just finished and lost facts', done, { lostCount: 1 }, 'lost', null],
    ['the same, long ago', done, { lostCount: 1, age: STALL_MATTERS_MS }, 'done', null],
  ])('places %s', (_rule, judgement, more, group, setAside) => {
    expect(placeInList(judgement, { ...around, ...more })).toEqual({ group, setAside })
  })
})
