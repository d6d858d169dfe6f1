import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { gitProblem } from '../../src/main/workspace'
import { writeFiles } from '../support/files'
import { edit, patch, run } from '../support/work'
import { GUARD, GUARDED, guarded, project, shell } from './project'
import { inspectSession, verdictsIn } from './session'

const FILE = 'src/price.js'
const COMMIT = 'git add -A; git commit -qm Work'
const HOUR = 3_600_000

const OLD = Array.from({ length: 60 }, (_, n) => `const price${n} = 'old${n}x'\n`)
const KINDS = {
  replacement: (line) => line.replace('old', 'new'),
  insertion: (line) => `${line}${line.replace(/const price(\d+).*/, 'audit$1(ledger$1)')}`,
}

test.each(Object.keys(KINDS).flatMap((kind) => [0, 30, 55, null].map((undone) => [kind, undone])))(
  'of 60 edits, each a %s, number %s is undone',
  async (kind, undone) => {
    const calls = OLD.map((line) => edit(patch('p.js', line, KINDS[kind](line))))
    const text = OLD.map((line, n) => (n === undone ? line : KINDS[kind](line))).join('')
    const folder = writeFiles(project({ 'p.js': OLD.join('') }), { 'p.js': text })
    expect(await verdictsIn(folder, calls)).toEqual({ 'p.js': undone === null ? 'present' : 'altered' })
  },
)

test.each([
  ['the agent takes back', patch('p.js', "'new0x'", "'old0x'"), OLD[0], 'present'],
  ['the agent rewrites', patch('p.js', "0 = 'new", "0 = 'newer"), "const price0 = 'newer0x'\n", 'present'],
])('an early edit that %s is not missed', async (_name, later, first, verdict) => {
  const calls = OLD.map((_line, n) => edit(patch('p.js', `'old${n}x'`, `'new${n}x'`)))
  const text = first + OLD.slice(1).map(KINDS.replacement).join('')
  const folder = writeFiles(project({ 'p.js': OLD.join('') }), { 'p.js': text })
  expect(await verdictsIn(folder, calls.toSpliced(30, 0, edit(later)))).toEqual({ 'p.js': verdict })
})

test.each([
  ['assume-unchanged', `git update-index --assume-unchanged ${FILE}`, 'present'],
  ['skip-worktree', `git update-index --skip-worktree ${FILE}`, 'present'],
  ['assume-unchanged and overwritten', `git update-index --assume-unchanged ${FILE}; echo other >${FILE}`, 'altered'],
  ['committed, outside the sparse cone', `${COMMIT}; git sparse-checkout set --cone docs`, 'committed'],
  ['discarded, outside the sparse cone', 'git checkout -q .; git sparse-checkout set --cone docs', 'missing'],
])('a file that is %s', async (_name, script, verdict) => {
  const folder = guarded()
  shell(folder, script)
  expect(await verdictsIn(folder, [edit(GUARD)])).toEqual({ [FILE]: verdict })
})

test('a filtered file that git can no longer compare is unverified, with the reason', async () => {
  const folder = guarded({ '.gitattributes': '*.js filter=crypt\n' })
  shell(folder, `git config filter.crypt.clean 'tr a-z n-za-m'; ${COMMIT}; touch -t 203001010000 ${FILE}`)
  const { changes } = await inspectSession(folder, [edit(GUARD)])
  expect(changes).toMatchObject([{ verdict: 'unverified', problem: { message: expect.stringContaining('filter') } }])
})

test.skipIf(spawnSync('git', ['lfs', 'version']).status !== 0).each([
  [':', { verdict: 'present', added: 1, removed: 0 }],
  [`${COMMIT}; touch -t 203001010000 src/*.js`, { verdict: 'committed', added: 1, removed: 0 }],
  [`git checkout -q .; touch -t 203001010000 src/*.js`, { verdict: 'missing' }],
])('a file kept by LFS, after %j', async (script, expected) => {
  const folder = project({ 'src/other.js': 'other\n' })
  const track = `git lfs install --local; git lfs track '*.js'; git add --renormalize .; ${COMMIT}`
  shell(folder, track, { GIT_COMMITTER_DATE: '2020-01-02T00:00:00Z' })
  shell(writeFiles(folder, { [FILE]: GUARDED }), script)
  expect((await inspectSession(folder, [edit(GUARD)])).changes).toMatchObject([expected])
})

test.each([
  ['a log that is known to be ahead', [run('npm test')], { startedAt: Date.now() + HOUR - 60_000, clockAhead: HOUR }],
  ['a log from the future', [run('npm test')], { startedAt: Date.now() + HOUR }],
  ['one record from the future', [run('ls', 'passed', { at: Date.now() + HOUR }), run('npm test')], {}],
])('%s leaves no check fresh after a change', async (_name, calls, options) => {
  expect((await inspectSession(guarded(), calls, options)).commands.at(-1).stale).toBe(true)
})

test('a git older than 2.28 is named as the trouble', () => {
  expect(gitProblem('2.9.5').message).toContain('2.28')
  for (const version of ['2.28.0', '2.39.5 (Apple Git-154)', '3.0.0', null]) expect(gitProblem(version)).toBeNull()
})
