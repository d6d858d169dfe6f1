import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { diffOf, gitFolders, gitVersion, inspectWorkspace, patchOf } from '../../src/main/workspace'
import { isScratch, localPath } from '../../src/main/workspace/paths'
import { scratchFolder, writeFiles } from '../support/files'
import { program, useGit } from '../support/git-stand-in'
import { edit, run, write } from '../support/work'
import { GUARD, guarded, inputOf, inspect, PRICE, shell } from './project'

afterEach(() => {
  vi.unstubAllEnvs()
  vi.useRealTimers()
})

async function askEverything(folder) {
  const input = inputOf(folder, [run('npm test'), edit(GUARD), edit(write('lost.txt', 'lost'))])
  const [{ changes }] = await Promise.all([
    inspectWorkspace(input),
    diffOf(input, 'src/price.js'),
    patchOf(input),
    gitFolders(folder),
  ])
  expect(changes.slice(0, 2).map(({ verdict }) => verdict)).toEqual(['present', 'missing'])
}

const snapshot = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => {
    const { mtimeMs, size, ino } = statSync(join(folder, name))
    return [name, mtimeMs, size, ino]
  })

test('nothing in the repository is written, though git would like to refresh its index', async () => {
  const folder = guarded()
  shell(folder, 'touch -t 202101010000 .gitignore; echo new >new.txt')
  const before = snapshot(folder)
  await askEverything(folder)
  expect(snapshot(folder)).toEqual(before)
  shell(folder, 'git status')
  expect(snapshot(folder)).not.toEqual(before)
})

test.each([
  ['core.fsmonitor', 'git status'],
  ['filter.Odd.name.clean', 'git diff'],
  ['filter.Odd.name.process', 'git diff'],
  ['diff.external', 'git diff'],
  ['diff.shown.command', 'git diff'],
  ['diff.shown.textconv', 'git diff'],
])('the program in %s is not started', async (key, ordinaryUse) => {
  const mark = join(scratchFolder(), 'ran')
  const folder = guarded({ '.gitattributes': '* filter=Odd.name diff=shown\n' })
  shell(folder, `git config ${key} ${program('tool', `touch ${mark}`)}; touch .gitignore; echo new >new.txt`)
  if (key.startsWith('filter')) shell(folder, 'git config filter.Odd.name.required true')
  await askEverything(folder)
  expect(existsSync(mark)).toBe(false)
  shell(folder, `${ordinaryUse} || true`)
  expect(existsSync(mark)).toBe(true)
})

test('nor is one that a submodule’s config names', async () => {
  const mark = join(scratchFolder(), 'ran')
  const [folder, library] = [guarded(), guarded({ '.gitattributes': '* filter=inner\n' })]
  shell(folder, `git -c protocol.file.allow=always submodule -q add ${library} lib; git commit -qm Library`)
  shell(
    join(folder, 'lib'),
    `git config filter.inner.clean ${program('tool', `touch ${mark}`)}; touch -t 202101010000 .gitignore`,
  )
  await askEverything(folder)
  expect(existsSync(mark)).toBe(false)
  shell(folder, 'git status')
  expect(existsSync(mark)).toBe(true)
})

test('a partial clone fetches nothing', async () => {
  const [origin, parent] = [guarded(), scratchFolder()]
  shell(origin, 'git config uploadpack.allowFilter true; git commit -qam Work')
  shell(parent, `git clone -q --filter=blob:none file://${origin} clone`)
  const folder = join(parent, 'clone')
  const before = snapshot(folder)
  expect((await inspect(folder)).changes).toMatchObject([{ verdict: 'committed', added: null }])
  expect(snapshot(folder)).toEqual(before)
  expect(shell(folder, 'git show HEAD~:src/price.js')).toBe(PRICE)
  expect(snapshot(folder)).not.toEqual(before)
})

test('git variables of the surroundings are not followed', async () => {
  const [folder, other] = [guarded(), scratchFolder()]
  vi.stubEnv('GIT_DIR', other)
  vi.stubEnv('EDITOR', 'vi')
  await askEverything(folder)
})

describe('when git cannot answer, every edit is unverified and says why', () => {
  async function problemIn(folder) {
    const { changes, repository } = await inspect(folder)
    expect(changes).toMatchObject([{ path: 'src/price.js', verdict: 'unverified', problem: repository.problem }])
    return repository.problem
  }

  test.each([
    ['no-workspace', () => null],
    ['folder-gone', () => join(scratchFolder(), 'gone')],
    ['not-a-repository', scratchFolder],
    ['folder-unreachable', () => 'Q:\\nowhere\\shop'],
    ['git-failed', () => writeFiles(guarded(), { '.git/index': 'damaged' })],
  ])('%s', async (code, folder) => {
    expect((await problemIn(folder())).code).toBe(code)
  })

  test('git is missing', async () => {
    const folder = guarded()
    expect(await gitVersion()).toMatch(/^\d+\.\d+/)
    vi.stubEnv('PATH', scratchFolder())
    expect((await problemIn(folder)).code).toBe('git-missing')
    expect(await gitVersion()).toBeNull()
  })

  test('git distrusts the owner', async () => {
    const folder = guarded()
    useGit(`GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec ${shell(folder, 'command -v git').trim()} "$@"`)
    expect((await problemIn(folder)).message).toContain('safe.directory')
  })

  test('git hangs, and is not left running', async () => {
    const [folder, ids] = [guarded(), join(scratchFolder(), 'ids')]
    useGit(`trap '' INT TERM; echo $$ >>${ids}; exec sleep 60`)
    vi.useFakeTimers({ toFake: ['setTimeout'] })
    const problem = problemIn(folder)
    const started = () => readFileSync(ids, 'utf8').trim().split('\n').map(Number)
    await vi.waitFor(() => expect(started()).toHaveLength(2), 5000)
    vi.advanceTimersByTime(10_000)
    expect((await problem).code).toBe('folder-unreachable')
    for (const id of started()) await vi.waitFor(() => expect(() => process.kill(id, 0)).toThrow(), 5000)
  })
})

test.each([
  ['C:\\Users\\dev\\shop', 'linux', '/mnt/c/Users/dev/shop'],
  ['C:\\Users\\dev\\shop', 'darwin', null],
  ['C:\\Users\\dev\\shop', 'win32', 'C:/Users/dev/shop'],
  ['\\\\wsl$\\Ubuntu\\home\\dev', 'linux', '/home/dev'],
  ['\\\\wsl.localhost\\Ubuntu\\home\\dev', 'win32', '//wsl.localhost/Ubuntu/home/dev'],
  ['\\\\server\\share', 'linux', null],
  ['/mnt/d/shop', 'win32', 'D:/shop'],
  ['/c/shop', 'win32', 'C:/shop'],
  ['/home/dev/shop', 'win32', null],
  ['shop', 'linux', null],
])('%s on %s is %s', (path, platform, local) => {
  expect(localPath(path, platform)).toBe(local)
})

test.each([
  ['/home/dev/.agent/plans/a.md', '/home/dev/shop', true],
  ['/tmp/try.py', '/home/dev/shop', true],
  ['/tmp/try.py', '/tmp/shop', true],
  ['C:\\Users\\dev\\AppData\\Local\\Temp\\a.js', 'C:\\Users\\dev\\shop', true],
  ['/home/dev/.zshrc', '/home/dev/shop', false],
  ['/home/dev/.work/api/a.js', '/home/dev/.work/shop', false],
  ['/tmp/trial/api/a.js', '/tmp/trial/shop', false],
])('%s, seen from %s, is scratch: %s', (path, workspace, scratch) => {
  expect(isScratch(path, workspace)).toBe(scratch)
})
