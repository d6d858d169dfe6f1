import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readRun } from '../../../src/main/analysis/runs'

const FIXTURES = new URL('../../fixtures/runs/', import.meta.url)
const fixture = (name) => readFileSync(new URL(`${name}.txt`, FIXTURES), 'utf8')
const names = readdirSync(FIXTURES).flatMap((file) => /(.+)\.txt$/.exec(file)?.[1] ?? [])
const read = (output, reported = 'failed', command = 'make test') =>
  readRun(command, output, reported, '/home/dev/shop')

const TRIM = "Cannot read properties of undefined (reading 'trim')"
const jsTests = (suite, said, file) => [
  [`${suite}adds up`, said, `${file}/price.test.js:3`],
  [`${suite}labels an item`, TRIM, 'src/price.js:2'],
]
const JEST = jsTests('price › ', 'Expected: 2 Received: 3', 'j')
const VITEST = jsTests('price > ', 'expected 3 to be 2', 'v')
const PYTEST = [
  ['tests/test_price.py::test_adds_up', 'assert 3 == 2', 'tests/test_price.py:4'],
  ['tests/test_price.py::TestLabel::test_item[no name]', "KeyError: 'name'", 'price.py:5'],
]
const GO = [
  ['TestTotal/one_item', 'Total() = 3, want 2', 'price_test.go:6'],
  ['TestEmpty', 'index out of range [0] with length 0', 'price/price.go:3'],
]
const PERL = [['adds up', "got: '3' expected: '2'", 't/price.t:2']]
const javaTests = (name) => [
  [name('addsUp'), 'java.lang.AssertionError', 'PriceTest.java:4'],
  [name('labelsAnItem'), 'java.lang.IllegalStateException', 'PriceTest.java:5'],
]

/** Name, part of the error, place. */
const FAILING_TESTS = {
  'node-tap': jsTests('', 'AssertionError: Expected values to be strictly equal: 3 !== 2', 'test'),
  'node-spec': jsTests('', '3 !== 2', 'test'),
  'node-tap-load': [['broken/load.test.js', "Cannot find module '../src/absent'", 'broken/load.test.js:1']],
  mocha: jsTests('price ', '3 !== 2', 'm'),
  'mocha-tap': jsTests('price ', '3 !== 2', 'm'),
  jest: [...JEST, ['j/load.test.js', 'Cannot find module', 'j/load.test.js:1']],
  'jest-colour': JEST,
  vitest: [['v/load.test.js', 'Cannot find module', 'v/load.test.js:1'], ...VITEST],
  'vitest-colour': VITEST,
  tape: [['adds up', 'expected: 2 actual: 3', 't.js:2']],
  pytest: PYTEST,
  'pytest-short': PYTEST,
  'pytest-quiet': PYTEST.map(([name, error]) => [name, error, null]),
  'pytest-load': [['broken/test_load.py', "No module named 'absent'", 'broken/test_load.py:1']],
  unittest: [
    ['test_label (test_unit.PriceTest.test_label)', "KeyError: 'name'", 'price.py:5'],
    ['test_adds_up (test_unit.PriceTest.test_adds_up)', 'AssertionError: 3 != 2', 'test_unit.py:5'],
  ],
  go: GO,
  'go-verbose': GO,
  cargo: [
    ['tests::adds_up', 'left: 3 right: 2', 'src/lib.rs:5'],
    ['tests::empty', 'index out of bounds', 'src/lib.rs:1'],
  ],
  rspec: [
    ['price adds up', 'expected: 2 got: 3', 'spec/price_spec.rb:2'],
    ['price labels an item', 'NoMethodError: undefined method', 'spec/price_spec.rb:3'],
  ],
  prove: PERL,
  'perl-tap': PERL,
  maven: javaTests((name) => `PriceTest.${name}`),
  junit4: javaTests((name) => `${name}(shop.PriceTest)`),
  junit5: javaTests((name) => `PriceTest:${name}`),
  gradle: javaTests((name) => `shop.PriceTest > ${name}`),
  'dotnet-test': [['Shop.PriceTest.AddsUp', 'Expected 2 but was 3', 'PriceTest.cs:3']],
}

const TSC = { 'src/cart.ts:1': "TS2322: Type 'string' is not assignable", 'src/cart.ts:2': 'TS2304' }
const RUFF = [
  ['price.py:1', 'I001'],
  ['price.py:1', 'F401: `os` imported but unused'],
]

/** Place, part of the message. */
const DIAGNOSTICS = {
  tsc: Object.entries(TSC),
  'tsc-pretty': Object.entries(TSC),
  eslint: [
    ['src/cart.js:1', "no-unused-vars: 'unused' is assigned"],
    ['src/cart.js:2', 'no-debugger'],
  ],
  biome: [['src/cart.js:2', 'lint/suspicious/noDebugger: This is an unexpected use']],
  'biome-format': [['src/log.js', 'format']],
  mypy: [['price.py:6', 'Incompatible types in assignment']],
  ruff: RUFF,
  'ruff-concise': RUFF,
  'cargo-build': [['src/lib.rs:1', 'E0308: mismatched types']],
  gcc: [['cart.c:3', 'undeclared']],
  clang: [['cart.c:3', "use of undeclared identifier 'missing'"]],
  javac: [['src/main/java/shop/Cart.java:2', 'incompatible types']],
  'maven-compile': [['src/main/java/shop/Cart.java:2', 'incompatible types']],
  'dotnet-build': [['Cart.cs:1', 'CS0029: Cannot implicitly convert']],
  'go-build': [['cart/cart.go:3', 'undefined: missing']],
  'go-test-build': [['cart/cart.go:3', 'undefined: missing']],
  'go-vet': [['vet/vet.go:5', 'wrong type string']],
  'golangci-lint': [['vet/vet.go:5', '(govet)']],
}

const PASSING = [...names.filter((name) => name.endsWith('-pass')), 'eslint-warnings']
const FAILING = [...Object.keys(FAILING_TESTS), ...Object.keys(DIAGNOSTICS)]

describe('real runs', () => {
  test('each has an expectation', () => {
    expect([...FAILING, ...PASSING].sort()).toEqual(names.toSorted())
  })

  test.each(Object.entries(FAILING_TESTS))('%s names its failing tests', (name, expected) => {
    expect(read(fixture(name)).failures).toEqual(
      expected.map(([name, error, location]) => ({
        kind: 'test',
        name,
        error: expect.stringContaining(error),
        location,
      })),
    )
  })

  test.each(Object.entries(DIAGNOSTICS))('%s names its errors', (name, expected) => {
    expect(read(fixture(name)).failures).toEqual(
      expected.map(([location, said]) => ({
        kind: 'diagnostic',
        name: expect.stringContaining(said),
        error: null,
        location,
      })),
    )
  })

  test.each(FAILING)('%s has failed behind a pipe, and reads the same with CRLF and with task prefixes', (name) => {
    const expected = read(fixture(name))
    expect(read(fixture(name), 'passed', 'make test 2>&1 | tail -99')).toEqual(expected)
    expect(read(fixture(name).replaceAll('\n', '\r\n'))).toEqual(expected)
    expect(read(fixture(name).replace(/^/gm, '[test:unit] '))).toEqual(expected)
  })

  test.each(PASSING)('%s has passed, behind a pipe too', (name) => {
    expect(read(fixture(name), 'passed', 'make test | tail')).toEqual({
      checkOutcome: 'passed',
      unlisted: 0,
      check: 'test',
      outcome: 'passed',
      failures: [],
    })
  })

  test.each(Object.keys(FAILING_TESTS))('%s is known for a test run when an unknown script prints it', (name) => {
    expect(read(fixture(name), 'failed', './ci')).toEqual(read(fixture(name)))
  })

  test('cut anywhere, a run stays unknown', () => {
    const cutOff = fc.tuple(fc.constantFrom(...names), fc.nat(4000), fc.nat(4000))
    const staysUnknown = ([name, from, length]) =>
      read(fixture(name).substr(from, length), 'unknown').outcome === 'unknown'
    fc.assert(fc.property(cutOff, staysUnknown), { numRuns: 1000 })
  })
})

test('an assertion that is shown as a diff keeps its values', () => {
  const lines = [
    '✖ failing tests:',
    '',
    '✖ adds cents (2ms)',
    '  AssertionError: Expected values to be strictly equal:',
  ]
  const diff = ['  + actual - expected', '  ', '  + 0.30000000000000004', '  - 0.3', '       ^']
  const [{ error }] = readRun('node --test', [...lines, ...diff].join('\n'), 'failed').failures
  expect(error).toMatch(/equal: \+ actual - expected \+ 0\.30000000000000004 - 0\.3$/)
})

describe('outcomes', () => {
  const [FAILED, PASSED] = [fixture('go'), fixture('go-pass')]
  const START = FAILED.slice(0, FAILED.indexOf('--- FAIL: TestEmpty'))

  test.each([
    ['a script that swallows its exit code', 'npm test', FAILED, 'passed', 'test', 'failed', 2],
    ['a run that is cut off keeps what it showed', 'go test', START, 'unknown', 'test', 'unknown', 1],
    ['the head of a failing run', 'go test | head -3', START, 'passed', 'test', 'failed', 1],
    ['the tail of a failing run', 'go test | tail -1', 'FAIL\n', 'passed', 'test', 'failed', 0],
    [
      'the head of a run shows no ending',
      'go test -v | head -1',
      '=== RUN   TestTotal\n',
      'passed',
      'test',
      'unknown',
      0,
    ],
    ['a filter that finds nothing proves nothing', 'go test | grep FAIL', '', 'failed', 'test', 'unknown', 0],
    [
      'an unknown runner that counts a failure',
      'just test | tail',
      'Done: 4 fine, 1 failed',
      'passed',
      'test',
      'failed',
      0,
    ],
    ['a runner that never started', 'pytest | tail', 'sh: pytest: not found', 'passed', 'test', 'unknown', 0],
    ['a run left in the background', 'npm test >log &', '', 'passed', 'test', 'unknown', 0],
    ['a run whose log is printed afterwards', 'go test >log; cat log', FAILED, 'passed', 'test', 'failed', 2],
    ['an old log printed before a pass', 'cat old.log && go test', FAILED + PASSED, 'passed', 'test', 'passed', 0],
    [
      'passing tests that print an error',
      'go test',
      `a.c:1:1: error: wanted\n${PASSED}`,
      'passed',
      'test',
      'passed',
      0,
    ],
    ['a numbered list in a passing run', 'npm test | tail', '    1) first step\n', 'passed', 'test', 'passed', 0],
    ['an exit code that the output does not explain', 'go test', PASSED, 'failed', 'test', 'failed', 0],
    [
      'a failure between long logs',
      'npm test; true',
      `${'row\n'.repeat(9999)}${FAILED}${'row\n'.repeat(9999)}`,
      'passed',
      'test',
      'failed',
      2,
    ],
    ['a silent build behind a pipe', 'tsc | head', '', 'passed', 'build', 'passed', 0],
    [
      'make’s own complaint behind a pipe',
      'make | tail -1',
      'make: *** [Makefile:2: all] Error 1',
      'passed',
      'build',
      'failed',
      0,
    ],
    ['an unknown script that passes its tests', './ci', PASSED, 'passed', 'test', 'passed', 0],
    ['an unknown script that fails otherwise', './deploy', 'error: no route', 'failed', null, 'failed', 0],
    ...[
      'cat ci.log',
      'grep -r FAIL logs | head',
      'git log -3',
      'docker logs ci',
      'node -e "show()"',
      'cat ci.log | ./pretty',
    ].map((command) => [`${command} only shows a failure`, command, FAILED, 'passed', null, 'passed', 0]),
  ])('%s', (_name, command, output, reported, check, outcome, failures) => {
    const report = readRun(command, output, reported)
    expect([report.check, report.outcome, report.failures.length]).toEqual([check, outcome, failures])
  })

  test('a flood of failures and endless lines is bounded', () => {
    const lines = Array.from(
      { length: 20_000 },
      (_, at) => `not ok ${at} - case ${at} ${at < 9 ? '_ '.repeat(9000) : ''}`,
    )
    const { failures } = read(lines.join('\n'))
    expect([failures.length, Math.max(...failures.map(({ name }) => name.length))]).toEqual([200, 300])
  })
})

// These are written from the runners' formats, and are not from real runs.
test.each([
  [
    'testify',
    '--- FAIL: TestSum (0.00s)\n    sum_test.go:9: \n        \tError Trace:\tsum_test.go:9\n        \tError:      \tNot equal: \n        \t            \texpected: 2\n        \t            \tactual  : 3\n        \tTest:       \tTestSum\n',
    ['TestSum', 'Not equal: expected: 2 actual : 3', 'sum_test.go:9'],
  ],
  [
    'a Go timeout',
    'panic: test timed out after 30s\n\trunning tests:\n\t\tTestSlow (30s)\n',
    ['TestSlow', 'panic: test timed out after 30s', null],
  ],
  [
    'Rust before 1.73',
    "---- sums stdout ----\nthread 'sums' panicked at 'too big', src/lib.rs:4:5\n",
    ['sums', 'too big', 'src/lib.rs:4'],
  ],
  [
    'Surefire 3',
    '[ERROR] shop.SumTest.sums -- Time elapsed: 0.01 s <<< FAILURE!\nboom\n\tat org.junit.A.b(A.java:1)\n\tat shop.SumTest.sums(SumTest.java:7)\n',
    ['SumTest.sums', 'boom', 'SumTest.java:7'],
  ],
  [
    'Turborepo',
    '• Packages in scope: web\nweb:test:  FAIL  a.test.ts > sums\nweb:test: Error: boom\nweb:test:  ❯ a.test.ts:4:1\n',
    ['sums', 'Error: boom', 'a.test.ts:4'],
  ],
  [
    'a Windows path',
    '✖ sums (1ms)\n  Error: boom\n      at sum (file:///C:/shop/src/sum.js:4:1)\n',
    ['sums', 'Error: boom', 'src/sum.js:4'],
  ],
])('%s', (_name, output, [name, error, location]) => {
  expect(readRun('make test', output, 'failed', 'C:\\shop').failures).toEqual([{ kind: 'test', name, error, location }])
})

// Nor are these.
test.each([
  ['gotestsum', '=== FAIL: price TestSum (0.00s)\n    sum_test.go:9: got 3\n', 'TestSum', 'sum_test.go:9'],
  ['nextest', '        FAIL [   0.004s] shop tests::sums\n', 'tests::sums', null],
  ['Bun', '(fail) price > sums [0.21ms]\n', 'price > sums', null],
  ['Pyright', '  /shop/a.py:3:8 - error: "b" is not defined\n', '"b" is not defined', 'a.py:3'],
  ['flake8', "./a.py:1:1: F401 'os' imported but unused\n", "F401: 'os' imported but unused", 'a.py:1'],
  ['Pylint', "a.py:2:0: E0602: Undefined variable 'b'\n", "E0602: Undefined variable 'b'", 'a.py:2'],
  ['Kotlin', 'e: file:///shop/A.kt:4:9 Unresolved reference: b\n', 'Unresolved reference: b', 'A.kt:4'],
])('%s', (_name, output, name, location) => {
  expect(readRun('make test', output, 'failed', '/shop').failures).toMatchObject([{ name, location }])
})

test.each<[string, string[], string | null]>([
  [
    'a complaint amid progress',
    ['Step 1: start', 'the branch should exist', '✓ all checks passed'],
    'the branch should exist',
  ],
  ['nothing but progress', ['Found 2 files', '✓ all checks passed'], null],
  ['a lone line', ['total is 3'], 'total is 3'],
])('the error of a Go test that logs %s', (_name, logged, error) => {
  const output = `--- FAIL: TestSync (0.01s)\n${logged.map((line) => `    sync_test.go:9: ${line}\n`).join('')}FAIL\n`
  expect(readRun('go test', output, 'failed').failures).toMatchObject([{ name: 'TestSync', error }])
})

test('a failure is found after thousands of passing tests, and a passing test may be named like one', () => {
  const passing = '  ✔ reports ✖ on bad input (1ms)\n'.repeat(2500)
  const { outcome, failures } = read(
    `${passing}✖ adds up (2ms)\n${passing}ℹ fail 1\n✔ last`,
    'passed',
    'npm test | cat',
  )
  expect([outcome, failures.map(({ name }) => name)]).toEqual(['failed', ['adds up']])
})
