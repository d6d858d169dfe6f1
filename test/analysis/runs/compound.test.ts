import { expect, test } from 'vitest'
import { checkKind, checkText, readRun } from '../../../src/main/analysis/runs'
import { runsOf } from '../../../src/main/analysis/work'
import { run, workOf } from '../../support/work'

const PASSED = 'Tests  4 passed (4)\n'

test.each([
  ['npm test && git push', `${PASSED}fatal: No configured push destination.`, 'passed'],
  ['npm test && ./deploy.sh', `${PASSED}no route to host`, 'passed'],
  ['npm test && npm publish', `${PASSED}npm error code E403`, 'passed'],
  ['npm run lint && git commit -am x', 'nothing to commit, working tree clean', 'passed'],
  ['tsc && cp a b', "cp: cannot stat 'a': No such file or directory", 'passed'],
  ['npm test; grep x notes', PASSED, 'passed'],
  ['npm test && git push', 'Tests  1 failed | 3 passed (4)', 'failed'],
  ['npm test && git push', 'Segmentation fault', 'failed'],
  ['npm test && git push', `${PASSED}ERROR: Coverage for lines (50%) does not meet global threshold (80%)`, 'failed'],
  ['npm test && npm run lint && git push', `${PASSED}3 files are badly formatted`, 'failed'],
  ['npm run lint || exit 1', 'bad', 'failed'],
  ['cd api && npm test', 'Segmentation fault', 'failed'],
  ['npm test', PASSED, 'failed'],
  ['cd nowhere && npm test', 'bash: line 1: cd: nowhere: No such file or directory', 'unknown'],
  ['git pull && npm test', 'fatal: could not read from remote', 'unknown'],
  ['npm ci && npm test', 'npm error code ERESOLVE', 'unknown'],
  ['./seed.sh && pytest', 'no database', 'unknown'],
  ['tsc | grep error', '', 'unknown'],
])('%j failed with %j, and its check: %s', (command, output, expected) => {
  const { outcome, checkOutcome } = readRun(command, output, 'failed')
  expect([outcome, checkOutcome]).toEqual(['failed', expected])
})

test('the list of commands keeps both outcomes, on every page', () => {
  const pushed = run('npm test && git push', 'failed', { output: `${PASSED}fatal: no remote` })
  const runs = runsOf(workOf(Array(70).fill(pushed)))
  expect(new Set(runs.map(({ outcome, checkOutcome }) => `${outcome} ${checkOutcome}`))).toEqual(
    new Set(['failed passed']),
  )
})

test.each([
  ['npm test && git push', 'npm test'],
  ['git stash; cd api && CI=1 npm test 2>&1 | tail -5; git stash pop', 'cd api && CI=1 npm test'],
  ['(cd a && make test) && (cd b && npm run lint)', 'cd a && make test && cd ../b && npm run lint'],
  ["gofmt -w a.go && go test -run 'A|B'", "go test -run 'A|B'"],
  ['ls && ./all.sh | tail', './all.sh'],
])('%j is shown as %j', (command, expected) => expect(checkText(command)).toBe(expected))

test.each([
  ['git commit -m "$(cat <<\'EOF\'\nFix it\n\nnpm test (passes)\nEOF\n)"', null],
  ['gh pr create --body "Checked with:\nnpm test"', null],
  ['grep -rn "pytest" . | head', null],
  ['xcodebuild -resultBundlePath /tmp/test-1.xcresult -list', null],
  ['doppler run --project shop -- bun test', 'test'],
  ['./scripts/test-e2e.sh', 'test'],
  ['bun run validate', 'lint'],
])('%j is a check: %s', (command, expected) => expect(checkKind(command)).toBe(expected))

test('Bun gives the error before the name', () => {
  const output =
    'a.test.ts:\nerror: boom\n      at <anonymous> (/w/a.test.ts:3:9)\n(fail) adds [1ms]\n(fail) waits [9ms]\n 2 fail'
  expect(readRun('bun test', output, 'failed', '/w').failures).toMatchObject([
    { name: 'adds', error: 'error: boom', location: 'a.test.ts:3' },
    { name: 'waits', error: null, location: null },
  ])
})

test('the end of a Playwright run names its failed tests, and not its flaky ones or a locator’s elements', () => {
  const output =
    '        1) <p>…</p> aka getByText()\n  1 failed\n    [x] › a.spec.ts:3:1 › pays \n  1 flaky\n    [x] › a.spec.ts:9:1 › ships \n'
  expect(readRun('playwright test | tail', output, 'passed').failures.map(({ name }) => name)).toEqual([
    '[x] › a.spec.ts:3:1 › pays',
  ])
})
