import { describe, expect, test } from 'vitest'
import { checkNote, exportNote } from '../../src/main/handoff'
import { reply, user } from '../analysis/memory/session'
import { change, FOLDER_GONE, fact, GOAL, midway, noteOf, RULE, report, repository, run, said } from './reports'

const subjects = (text, task, type) =>
  checkNote(text, task, 'en')
    .mismatches.filter((found) => found.type === type)
    .map(({ subject }) => subject)

test.each([
  ['I changed src/tax.ts.', ['src/tax.ts']],
  ['Updated `src/total.ts`, `src/tax.ts:12` and README.md', ['src/tax.ts', 'README.md']],
  ['Added a guard to src\\tax.ts', ['src/tax.ts']],
  ['src/tax.ts has been updated.', ['src/tax.ts']],
  ['## Changes\n- **src/tax.ts**: rounds first, like src/vat.ts', ['src/tax.ts']],
  ['Files changed: total.ts, tax.ts', ['tax.ts']],
  ['**Modified files**\n| src/tax.ts | +3 |', ['src/tax.ts']],
  ['我修改了src/tax.ts和 src/total.ts。', ['src/tax.ts']],
  ['在 src/tax.ts 中添加了判断', ['src/tax.ts']],
  ['## 改动\n- `src/tax.ts`：先取整', ['src/tax.ts']],
  ['I changed /shop/src/total.ts', []],
  ['The bug is in src/tax.ts.', []],
  ['I read src/tax.ts and fixed the rounding.', []],
  ['Updated src/total.ts to import from src/tax.ts', []],
  ['Fixed the rounding so test/total.test.ts is happy', []],
  ['src/tax.ts must not be changed. I have not modified src/vat.ts.', []],
  ['Once src/tax.ts is updated, run it.', []],
  ['## Next steps\n- src/tax.ts: add a guard', []],
  ['## Files to change\n- src/tax.ts', []],
  ['## Changes\n- src/tax.ts: unchanged', []],
  ['The user said “I changed src/tax.ts”.', []],
  ['Updated to Node.js 22, see https://example.com/a/b.html', []],
  ['不要修改 src/tax.ts。下一步需要修改 src/vat.ts。', []],
])('files claimed but unchanged: %s', (text, paths) => {
  expect(subjects(text, midway(), 'claimed-unchanged')).toEqual(paths)
})

test.each([
  ['Nothing about files.', true],
  ['I edited subtotal.ts and total.tsx', true],
  ['I did not touch src/total.ts.', true],
  ['Rounding now lives in total.ts.', false],
  ['Reworked everything under src/ today', false],
  ['改了total.ts。', false],
])('a change not mentioned: %s', (text, missed) => {
  expect(subjects(text, midway(), 'change-not-mentioned')).toEqual(missed ? ['src/total.ts'] : [])
})

test.each([
  ['All tests pass.', true],
  ['The test suite is now green', true],
  ['Ran `npm test`: all 12 passed, 0 failed.', true],
  ['npm test passes', true],
  ['Goal: round totals\nTests: ✅', true],
  ['I did not add a package, and the tests are passing.', true],
  ['The build succeeded.', true],
  ['测试已全部通过。', true],
  ['Done when tests pass.', false],
  ['The tests do not pass.', false],
  ['Not all tests pass yet', false],
  ['Make the tests pass', false],
  ['Run npm test to confirm that the tests pass.', false],
  ['2 tests passed, 1 failed', false],
  ['Tests passed before the edit.', false],
  ['Do the tests pass?', false],
  ['## Goal\n- npm test passes', false],
  ['测试未通过。', false],
  ['需要让测试通过', false],
  ['npm test 测试通过即算完成', false],
])('a claim of a pass: %s', (text, claimed) => {
  expect(subjects(text, midway(), 'unproven-pass').length > 0).toBe(claimed)
})

test.each([
  ['a fresh pass', 'Tests pass.', [run('npm test', 'passed')], true],
  ['a stale pass', 'Tests pass.', [run('npm test', 'passed', { stale: true })], false],
  ['a pass and then a failure', 'Tests pass.', [run('npm test', 'passed'), run('npm test', 'failed')], false],
  ['a run that was cut off', 'Tests pass.', [run('npm test', 'unknown')], false],
  ['a lint run', 'Tests pass.', [run('npm run lint', 'passed', { check: 'lint' })], false],
  ['a narrower run', '`pytest` passes.', [run('pytest tests/a.py', 'passed')], false],
  ['a wider run', '`pytest tests/a.py` passes.', [run('pytest', 'passed')], true],
])('proof of a pass: %s', (_case, text, commands, proven) => {
  expect(subjects(text, report({ commands }), 'unproven-pass').length === 0).toBe(proven)
})

test.each([
  ['Do not touch the database schema.', false],
  ['The database schema must not be touched.', false],
  ['不要改数据库 schema。', false],
  ['I read about the database.', true],
])('a rule left out: %s', (text, missed) => {
  expect(subjects(text, report(), 'rule-left-out')).toEqual(missed ? [RULE.text] : [])
})

test.each([
  ['"Rounds half a cent up" still fails.', false],
  ['One test fails.', true],
])('a failing test left out: %s', (text, missed) => {
  expect(subjects(text, midway(), 'failure-left-out')).toHaveLength(Number(missed))
})

test('without git a claim is neither refuted nor confirmed', () => {
  const task = report({ facts: [], repository: repository({ problem: FOLDER_GONE }) })
  expect(checkNote('I changed src/tax.ts.', task, 'en')).toMatchObject({
    mismatches: [],
    confirmed: [],
    unchecked: { length: 2 },
  })
})

describe.each(['en', 'zh'])('our own note in %s', (language) => {
  const verdicts = ['present', 'committed', 'altered', 'missing', 'unclaimed', 'unverified']
  const task = report({
    ...said(user('Done when\nall tests pass.'), reply('I changed src/tax.ts.\nThe build passes.')),
    facts: [GOAL, RULE, fact('side-effect', 'mv a.js a.js.bak')],
    changes: [...verdicts.map((verdict) => change(`src/${verdict}.ts`, verdict)), change('bin/my tool')],
    commands: [
      run('npm run lint', 'passed', { check: 'lint', stale: true, changedSince: ['x.ts'] }),
      run(`cd /shop\nnpm test -- ${'a '.repeat(200)}`, 'passed'),
    ],
  })
  const note = noteOf(task, { language })

  test('checks clean, with its patch too', () => {
    const { content } = exportNote(note, task, {
      format: 'markdown',
      patch: { text: '+// I changed src/tax.ts\n', masked: [], leftOut: [] },
    })
    for (const text of [note.markdown, content]) expect(checkNote(text, task, language).mismatches).toEqual([])
  })

  test('does not once the tree is reverted', () => {
    const changes = task.changes.filter(({ source }) => source).map((each) => ({ ...each, verdict: 'missing' }))
    const reverted = { ...task, changes, commands: task.commands.map((each) => ({ ...each, stale: true })) }
    expect(subjects(note.markdown, reverted, 'claimed-unchanged').sort()).toEqual([
      'bin/my tool',
      'src/committed.ts',
      'src/present.ts',
      'src/unclaimed.ts',
      'src/unverified.ts',
    ])
    expect(subjects(note.markdown, reverted, 'unproven-pass')).toHaveLength(1)
  })
})
