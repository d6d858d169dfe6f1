import { describe, expect, test } from 'vitest'
import { questionIn } from '../../src/main/analysis/outline/question'
import { readRowData } from '../../src/main/tasks/reading/head-and-tail'
import { end, eventsOf, prompt, reply, result, run, todos, turn } from '../support/steps'

const rowOf = (...bodies) =>
  readRowData({ file: 'log.jsonl', read: () => [{ events: eventsOf(bodies.flat(2)), cursor: () => null }] })

const ask = (text) => [turn(), prompt(text)]
const answer = (text = 'Done.') => [reply(text), end('completed')]
const shell = (command, output = '', outcome = 'passed') => [run('c', command), result('c', outcome, output)]
const edit = (path = 'src/cart.js') => [
  { kind: 'call', id: 'e', tool: 'edit', action: { type: 'edit', edits: [{ type: 'write', path, content: 'x' }] } },
  result('e', 'passed'),
]
const tests = (...failing) =>
  shell('npm test', `${failing.map((name) => `✖ ${name} (1ms)\n`).join('')}ℹ fail ${failing.length}`, 'failed')
const commit = shell('git commit -am Sum', '[main 1a2b3c4] Sum\n 1 file changed')
const push = shell('git push', 'To example.com:shop.git\n   1a2b3c4..5d6e7f8  main -> main')
const pullRequest = shell('gh pr create --fill', 'https://example.com/acme/shop/pull/7')
const SUM = 'Make the total add up the prices'
const CSV = 'Invoices should be exported as CSV'
const named = (info) => ({ kind: 'session', info })

describe('a question at the end of a reply', () => {
  test.each([
    ['Half done. Should discounts apply before or after tax?', 'Should discounts apply before or after tax?'],
    ['Done.\n\n**Shall I open a pull request?** 🙂', 'Shall I open a pull request?'],
    ['Which store do you want to use?\n\n1. Redis\n2. Postgres\n   (already there)', 'Which store do you want to use?'],
    ['It builds. Should I keep the old endpoint? I would drop it.', 'Should I keep the old endpoint?'],
    ['Shall I run this on the live database?\n```sql\ndrop table t;\n```', 'Shall I run this on the live database?'],
    ['I can split the file. Want me to?', 'I can split the file. Want me to?'],
    ['Fixed. Shall I push the branch now? Or wait?', 'Shall I push the branch now? Or wait?'],
    ['- A: stream it\n- B: buffer it\n\nLet me know which you prefer.', 'Let me know which you prefer.'],
    ['改好了。折扣应该在税前还是税后计算？', '折扣应该在税前还是税后计算？'],
    ['修正しました。このままコミットしてもよろしいですか。', 'このままコミットしてもよろしいですか。'],
    ['Listo. ¿Aplico el descuento antes del impuesto?', '¿Aplico el descuento antes del impuesto?'],
    ['C’est fait. Faut-il garder l’ancienne route ?', 'Faut-il garder l’ancienne route ?'],
    ['هل أطبق الخصم قبل الضريبة؟', 'هل أطبق الخصم قبل الضريبة؟'],
    ['Να εφαρμόσω την έκπτωση πριν από τον φόρο;', 'Να εφαρμόσω την έκπτωση πριν από τον φόρο;'],
  ])('%j asks', (text, question) => {
    expect(questionIn(text)).toBe(question)
  })

  test.each([
    'All done. Let me know if anything breaks.',
    'Why did it fail? The rate was a string.',
    'Fixed.\n\n## What changed?\n\n- The rate is a number\n- Tests pass',
    'Checked:\n- Does it build? Yes.\n- Do tests pass? Yes.',
    'The query now reads `select * from t where id = ?`',
    'See https://example.com/orders?page=2',
    'It is now:\n```js\nconst a = b ?\n```',
    'The dialog now says "Are you sure?"',
    `Done. Was the cache at fault? ${'It was not, and here is why. '.repeat(10)}`,
  ])('%j does not', (text) => {
    expect(questionIn(text)).toBeNull()
  })

  test.each([
    ['is found at the end of a long reply', [answer(`${'Words. '.repeat(2000)}\nShall I go on with part two?`)], true],
    ['is gone once it is answered', [answer('Before or after tax?'), ask('after'), answer()], false],
    ['needs a turn that ended', [reply('Before or after tax?'), end('error')], false],
    ['is not one that the agent went on from', [reply('Is it the rate?'), shell('ls'), end('completed')], false],
  ])('%s', (_rule, rest, asks) => {
    expect(rowOf(ask(SUM), ...rest).question !== null).toBe(asks)
  })
})

test.each([
  ['the latest request', [ask(CSV)], CSV],
  ['not a short reply', [ask('ok, go on')], SUM],
  ['not an answer', [ask('and?'), answer('Before or after tax?'), ask('After tax, as the shop does now')], SUM],
  ['not a rule for the work in hand', [ask('Never round before the end. Do not add a library.')], SUM],
  ['not an order to deliver', [ask('Commit and push all of these changes'), commit], SUM],
  [
    'not an aside in mid-turn',
    [ask('go on'), prompt('There is no need to look at other folders', { via: 'queued' })],
    SUM,
  ],
  ['a plan, by its heading', [{ kind: 'plan', text: '# Money in cents\n\nDo it.' }], 'Money in cents'],
  ['the agent’s title for the first request', [named({ title: 'Cart total' })], 'Cart total'],
  ['not once another is live', [named({ title: 'Cart total' }), ask(CSV)], CSV],
  ['the person’s name, always', [named({ name: 'checkout' }), ask(CSV), named({ title: 'Cart total' })], 'checkout'],
])('the title is %s', (_rule, rest, title) => {
  expect(rowOf(ask(SUM), edit(), answer(), ...rest).title).toBe(title)
})

test.each([
  [[shell('ls')], null],
  [[edit('/home/dev/.agent/plan.md')], null],
  [[edit()], 'uncommitted'],
  [[shell("sed -i 's/a/b/' src/cart.js")], 'uncommitted'],
  [[edit(), shell('git commit -am Sum', 'hook refused', 'failed')], 'uncommitted'],
  [[edit(), commit, shell('rm -rf build')], 'committed'],
  [[edit(), commit, push], 'pushed'],
  [[edit(), commit, push, pullRequest], 'pull-request'],
  [[edit(), commit, pullRequest], 'pull-request'],
  [[edit(), shell('./ship.sh'), pullRequest], 'pull-request'],
  [[edit(), commit, push, pullRequest, edit()], 'uncommitted'],
  [[edit(), commit, push, pullRequest, edit(), commit], 'committed'],
])('stage %#', (work, stage) => {
  expect(rowOf(ask(SUM), ...work).stage).toBe(stage)
})

describe('finished work', () => {
  const OLD = 'mailer retries'
  const stashed = shell('git stash && npm test; git stash pop', `✖ ${OLD} (1ms)\nℹ fail 1`, 'failed')
  test.each([
    ['the same failure before and after', SUM, [tests(OLD), edit(), tests(OLD)], 'failed-before'],
    ['a failure shown with the edits stashed', SUM, [edit(), tests(OLD), stashed], 'failed-before'],
    ['a failure met in a review', 'Review the branch', [tests(OLD)], 'failed-before'],
    ['a new failure beside it', SUM, [tests(OLD), edit(), tests(OLD, 'rounds up')], null],
    ['a failure first seen after an edit', SUM, [edit(), tests(OLD), edit(), tests(OLD)], null],
    ['the failure that the request is about', SUM, [tests('total of none'), edit(), tests('total of none')], null],
    ['a failure of the file that was edited', SUM, [tests('cart is empty'), edit(), tests('cart is empty')], null],
    ['a request to fix what fails', 'Fix the failing tests', [tests(OLD), edit(), tests(OLD)], null],
    ['an old failure, and a todo', SUM, [todos('pending'), tests(OLD), edit(), tests(OLD)], null],
    ['a todo, then a commit', SUM, [todos('completed', 'in_progress'), edit(), commit], 'delivered'],
    ['a todo that was passed over', SUM, [edit(), commit, todos('pending', 'pending', 'completed')], 'delivered'],
    ['todos, then a pull request', SUM, [todos('pending', 'pending'), edit(), commit, pullRequest], 'delivered'],
    ['todos, then only a commit', SUM, [todos('completed', 'pending', 'pending'), edit(), commit, push], null],
    [
      'todos, and a push when asked',
      SUM,
      [todos('pending', 'pending'), edit(), answer(), ask('push it'), commit, push],
      null,
    ],
    [
      'todos that later work left behind',
      SUM,
      [todos('pending', 'pending'), answer(), ask(CSV), edit(), answer(), ask('push it'), commit],
      'delivered',
    ],
    ['a todo made after the commit', SUM, [edit(), commit, todos('pending')], null],
    ['an edit after the commit', SUM, [todos('pending'), edit(), commit, edit()], null],
    ['a failure that the agent committed', SUM, [edit(), tests(OLD), commit], null],
    [
      'a failure that the person had committed',
      SUM,
      [edit(), tests(OLD), answer(), ask('commit'), commit],
      'delivered',
    ],
  ])('%s', (_rule, request, work, finished) => {
    expect(rowOf(ask(request), ...work, answer()).finished).toBe(finished)
  })

  test.each([
    ['an exit that was stopped', [answer(), ask('exit'), end('stopped')], 'exited'],
    ['an exit that was cut off', [answer(), ask(':q')], 'exited'],
    ['an exit after a crash', [run('a', 'make'), ask('exit'), end('stopped')], null],
    ['an exit after a stop', [end('stopped'), ask('exit'), end('stopped')], null],
    ['an exit with a todo open', [todos('pending'), answer(), ask('exit'), end('stopped')], null],
    ['an exit that led to work', [answer(), ask('exit'), run('a', 'make')], null],
    ['a request about exits', [answer(), ask('exit with code 2'), end('stopped')], null],
    ['a crash after a commit', [todos('pending'), commit, run('a', 'git push')], null],
  ])('%s', (_rule, rest, finished) => {
    expect(rowOf(ask(SUM), edit(), ...rest).finished).toBe(finished)
  })
})
