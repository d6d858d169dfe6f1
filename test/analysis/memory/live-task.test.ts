import { describe, expect, test } from 'vitest'
import { liveTaskOf } from '../../../src/main/analysis/live-task'
import {
  answer,
  edit,
  finish,
  job,
  jobOver,
  type Line,
  memoryOf,
  notice,
  plan,
  read,
  refuse,
  reply,
  shell,
  stopped,
  subagent,
  user,
} from './session'

const EXPORT = 'Add CSV export to the invoices page, with a header row.'
const SORT = 'Now sort the customer list by the date of the last order.'
const PLAN = '# Export\n1. Write the rows\n2. Add the button\n## Verification\nRun make check.'
const taskOf = (...lines: Line[]) => liveTaskOf(memoryOf(...lines).conversation)
const texts = (list: { text: string }[]) => list.map(({ text }) => text)
const exported = [user(EXPORT), edit('export.ts'), finish()]

describe('the live request', () => {
  test.each<[string, Line[], request: string[], finished: string[]]>([
    ['is the first while it is worked on', [user(EXPORT), edit('export.ts')], [EXPORT], []],
    ['survives "continue"', [user(EXPORT), stopped, user('continue')], [EXPORT, 'continue'], []],
    ['is given once if it was sent again', [user(EXPORT), stopped, user(EXPORT)], [EXPORT], []],
    ['is joined by a queued one', [user(EXPORT), user(SORT, 'queued')], [EXPORT, SORT], []],
    ['moves on with the files', [...exported, user(SORT), edit('list.ts')], [SORT], [EXPORT]],
    [
      'moves on after a commit',
      [user(EXPORT), edit('a.ts'), shell('git commit -am x'), finish(), user(SORT)],
      [SORT],
      [EXPORT],
    ],
    ['stays while the same files are in hand', [...exported, user(SORT), edit('export.ts')], [EXPORT, SORT], []],
    ['reaches back from a short message', [...exported, user('push it'), read('other.ts')], [EXPORT, 'push it'], []],
    ['may be set by command', [notice('goal', 'Get coverage above 90%')], ['Get coverage above 90%'], []],
    [
      'is never injected or rewound text',
      [notice('context', EXPORT), notice('rewound', SORT), notice('instructions', SORT)],
      [],
      [],
    ],
  ])('%s', (_name, lines, request, finished) => {
    const task = taskOf(...lines)
    expect(texts(task.request)).toEqual(request)
    expect(texts(task.earlier.filter((each) => each.finished))).toEqual(finished)
  })

  test.each(['2', 'ja, mach das', '用第二种'])('takes the proposal that "%s" answers', (text) => {
    const options = '1. Build it in the browser\n2. Stream it from the server'
    expect(taskOf(user(EXPORT), finish(options), user(text)).request.at(-1)?.proposal?.text).toBe(options)
  })

  test('takes no proposal with a message that stands alone', () => {
    expect(taskOf(...exported, user(SORT)).request.at(-1)?.proposal).toBeNull()
  })
})

describe('a plan', () => {
  test('that opens a session stands in place of the message that delivers it', () => {
    const task = taskOf([...user(`Implement this plan:\n\n${PLAN}`), ...plan(PLAN)], edit('export.ts'))
    expect([task.plan?.text, task.request]).toEqual([PLAN, []])
  })

  test('becomes history once its work is delivered and something else is asked', () => {
    const task = taskOf(plan(PLAN), edit('export.ts'), shell('git commit -am x'), finish(), user(SORT))
    expect([task.plan, texts(task.earlier)]).toEqual([null, [PLAN]])
  })

  test('gives way to a later one', () => {
    expect(taskOf(plan('# Old\n1. One'), plan(PLAN)).plan?.text).toBe(PLAN)
  })
})

describe('decisions', () => {
  test('an answer comes with its question, and a refusal with its call', () => {
    const { decisions } = taskOf(user(EXPORT), answer('Which encoding?', 'Latin-1'), refuse('git push', 'wait for Sam'))
    expect(decisions).toMatchObject([
      { kind: 'answer', text: 'Latin-1', context: 'Which encoding?' },
      { kind: 'refusal', text: 'wait for Sam', context: 'git push' },
    ])
  })

  test('a refused command stands past other work, until it is run after all', () => {
    const later = [
      user(EXPORT),
      refuse('git push origin main', 'wait for Sam'),
      edit('a.ts'),
      finish(),
      user(SORT),
      edit('b.ts'),
    ]
    expect(texts(taskOf(...later).decisions)).toEqual(['wait for Sam'])
    expect(taskOf(...later, shell('git push origin main')).decisions).toEqual([])
  })
})

test('a rule outlasts any number of finished requests and other rules', () => {
  const later = Array.from({ length: 200 }, (_, n) => [user(`Never touch table${n}.`), edit(`${n}.ts`), finish()])
  const rules = texts(taskOf(user('Never round amounts.'), ...later.flat()).rules)
  expect([rules[0], rules.length]).toEqual(['Never round amounts.', 201])
})

test('a rule for now goes with its request', () => {
  const start = [user(`${EXPORT} Don't commit yet.`), edit('export.ts'), finish()]
  expect(texts(taskOf(...start).rules)).toEqual(["Don't commit yet."])
  expect(taskOf(...start, user(SORT), edit('list.ts')).rules).toEqual([])
})

test('the last three replies, the reports and the jobs still out are live', () => {
  const task = taskOf(
    user(EXPORT),
    ...['a', 'b', 'c', 'd'].map(reply),
    job('1', 'agent', 'Review'),
    job('2', 'command', 'make watch'),
    subagent('Review', 'Two faults.'),
    jobOver('1'),
  )
  expect([task.lastReplies, task.reports, task.jobs].map(texts)).toEqual([
    ['b', 'c', 'd'],
    ['Two faults.'],
    ['make watch'],
  ])
})

test('a session that is handed a note takes over the person’s words in it', () => {
  const quote = (part, text, more = {}) => ({ part, text, context: null, isPlan: false, ...more })
  const quotes = [
    quote('goal', PLAN, { isPlan: true }),
    quote('goal', SORT),
    quote('earlier', EXPORT),
    quote('constraints', 'tabs'),
  ]
  const task = taskOf(notice('resume', 'note', { type: 'handoff', quotes }))
  expect([task.plan?.text, texts(task.request), texts(task.rules)]).toEqual([PLAN, [SORT], ['tabs']])
  expect(texts(task.earlier)).toContain(EXPORT)
})
