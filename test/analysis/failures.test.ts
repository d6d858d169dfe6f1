import { expect, test } from 'vitest'
import { foldFailures, NO_FAILURES, openFailures } from '../../src/main/analysis/failures'
import { edit, remove, run, stepsOf } from '../support/work'

const fold = (calls) =>
  stepsOf(calls).reduce((state, step) => JSON.parse(JSON.stringify(foldFailures(state, step))), NO_FAILURES)
const open = (...calls) => openFailures(fold(calls))
const names = (...calls) => open(...calls).map(({ name }) => name)
const failed = (command, output) => run(command, 'failed', { output })
const passed = (command, output = 'ok') => run(command, 'passed', { output })

const vitest = (...tests) =>
  `${tests.map((name) => ` FAIL  packages/api/src/cart.test.ts > ${name}\nError: no\n`).join('')}\n Tests  ${tests.length} failed (9)`
const TSC = "src/a.ts(1,1): error TS2304: Cannot find name 'x'."
const FIRST = {
  js: failed('npm test', vitest('cart > adds up')),
  jest: failed(
    'npx jest',
    'FAIL src/cart.test.js\n  ● cart › adds up\n\n    no\n      at f (src/helper.js:1:1)\nTests: 1 failed',
  ),
  pytest: failed('pytest', 'FAILED tests/test_cart.py::TestCart::test_total[1] - no\n1 failed in 1s'),
  unittest: failed('python -m unittest', 'FAIL: test_total (tests.test_cart.Cart.test_total)\nFAILED (failures=1)'),
  go: failed(
    'go test ./...',
    '--- FAIL: TestTotal (0.00s)\n    cart_test.go:9: got 1\nFAIL\nFAIL\tx.org/shop/cart\t0.1s\nFAIL',
  ),
  cargo: failed('cargo test', 'test cart::tests::total ... FAILED\ntest result: FAILED.'),
  rspec: failed('rspec', '1 example, 1 failure\nrspec ./spec/cart_spec.rb:4 # Cart adds up\n'),
  gradle: failed(
    './gradlew test',
    'CartTest > total() FAILED\n    AssertionError at CartTest.java:9\n1 test completed, 1 failed',
  ),
  tsc: failed('npm run typecheck && npm run lint && npm test', TSC),
}

test.each([
  ['js', 'npm test', true],
  ['js', 'npx vitest run packages/api/src/cart.test.ts', true],
  ['js', 'npx vitest run cart', true],
  ['js', 'npm test -- -t "adds up"', true],
  ['js', 'npx vitest run -t "ships|cart.*up"', true],
  ['js', 'pnpm --filter @shop/api test', true],
  ['js', 'cd packages/api && npm test', true],
  ['js', 'cd packages/api && npx vitest run src/cart.test.ts', true],
  ['js', 'cd packages/web && npx vitest run src/cart.test.ts', false],
  ['js', 'pnpm --filter web test', false],
  ['js', 'npx vitest run packages/api/src/tax.test.ts', false],
  ['js', 'npx vitest run cart -t ships', false],
  ['js', 'npm run test:e2e', false],
  ['js', 'npm run lint', false],
  ['js', 'pytest', false],
  ['js', 'git stash && npm test; git stash pop', false],
  ['jest', 'npx jest --testPathPattern cart', true],
  ['jest', 'npx jest src/helper.js', false],
  ['pytest', 'pytest tests/test_cart.py::TestCart::test_total', true],
  ['pytest', 'pytest -k "total or tax"', true],
  ['pytest', 'pytest --lf', true],
  ['pytest', 'pytest tests', true],
  ['pytest', 'pytest tests/test_cart.py::TestCart::test_tot', false],
  ['pytest', 'pytest -k "not total"', false],
  ['pytest', 'pytest -m fast', false],
  ['unittest', 'python -m unittest tests.test_cart', true],
  ['unittest', 'python -m unittest tests.test_tax', false],
  ['go', 'go test ./cart', true],
  ['go', "go test ./cart -run 'TestTax|TestTotal'", true],
  ['go', "go test ./... -run '^TestTot$'", false],
  ['go', 'go test ./tax -run TestTotal', false],
  ['go', 'go test ./... -skip TestTotal', false],
  ['cargo', 'cargo test cart::', true],
  ['cargo', 'cargo test tax', false],
  ['rspec', 'bundle exec rspec spec/cart_spec.rb:4', true],
  ['rspec', 'rspec spec/cart_spec.rb', true],
  ['rspec', 'rspec spec/cart_spec.rb:40', false],
  ['gradle', './gradlew test --tests com.shop.CartTest', true],
  ['gradle', './gradlew test --tests "*TaxTest"', false],
  ['tsc', 'npm run typecheck', true],
  ['tsc', 'npm run lint', false],
])('after a failure in %s, a pass of %j closes it: %s', (runner, command, closes) => {
  expect([names(FIRST[runner]).length, names(FIRST[runner], passed(command)).length]).toEqual([1, closes ? 0 : 1])
})

test.each([
  ['a tool deletes its file', edit(remove('packages/api/src/cart.test.ts')), true],
  ['its folder is removed', passed('cd packages && rm -rf api'), true],
  ['its file is moved', passed('git mv packages/api/src/cart.test.ts packages/api/src/basket.test.ts'), true],
  ['it is listed as passed', passed('npm run test:e2e', ' ✓ src/cart.test.ts > cart > adds up 3ms'), true],
  ['the tests pass and the push fails', failed('npm test && git push', 'Tests  9 passed (9)\nfatal: no remote'), true],
  ['a rerun fails on another test', failed('npm test', vitest('other')), true],
  ['a cut rerun counts no other failure', passed('npm test | tail', vitest('other')), true],
  ['a cut rerun has no count', passed('npm test | head -2', vitest('other').split('\n Tests')[0]), false],
  ['a rerun stops at its first failure', failed('npm test -- --bail=1', vitest('other')), false],
  ['a rerun does not compile', failed('npm test', TSC), false],
  ['a rerun is cut off', run('npm test', 'unknown'), false],
  ['the removal fails', failed('rm packages/api/src/cart.test.ts', 'rm: denied'), false],
  ['another project is removed', passed('rm -rf /home/ann/other/src'), false],
  ['its file is moved away and back', passed('cd packages/api/src; mv cart.test.ts x.ts; mv x.ts cart.test.ts'), false],
])('when %s', (_case, call, closes) => expect(names(FIRST.js, call).includes('cart > adds up')).toBe(!closes))

test('a failure belongs to the latest run that showed it, and knows of a pass since', () => {
  const again = failed('npx vitest run cart', vitest('cart > adds up'))
  expect(open(FIRST.js, again)).toMatchObject([
    { command: 'npx vitest run cart', callId: 'call-1', passedSince: false },
  ])
  expect(open(FIRST.js, passed('npm run lint'))).toMatchObject([{ passedSince: false }])
  expect(open(FIRST.js, passed('npm run test:e2e'))).toMatchObject([{ callId: 'call-0', passedSince: true }])
})

test('what changes nothing gives the same state', () => {
  const state = fold([FIRST.js])
  expect(stepsOf([passed('ls'), passed('npm run lint'), edit(remove('x'))]).reduce(foldFailures, state)).toBe(state)
})

test('tests past the limits are counted until their run passes', () => {
  const flood = (part) =>
    failed(`npm run test:${part}`, vitest(...Array.from({ length: 250 }, (_, at) => `${part} ${at}.`)))
  const floods = ['a', 'b', 'c'].map(flood)
  const counts = (...calls) => names(...calls).filter((name) => name.startsWith('…'))
  expect([names(...floods).length, counts(...floods)]).toEqual([403, ['… +250', '… +50', '… +50']])
  expect(counts(...floods, passed('npm run test:a'), passed('npm run test:b -- -t 50'))).toEqual(['… +50', '… +50'])
})
