import { join } from 'node:path'
import { expect, test } from 'vitest'
import { diffOf, gitFolders } from '../../src/main/workspace'
import { scratchFolder, writeFiles } from '../support/files'
import { guarded, inputOf, project, shell } from './project'

const ADDED = "\n+  if (!items) throw new Error('no items')\n   let sum = 0\n"

test.each([
  ['an edit in the tree', ':', 'working-tree'],
  ['a committed edit', 'git commit -qam Work', 'commit'],
  ['a discarded edit', 'git checkout -q .', 'log'],
  ['an edit whose folder is gone', 'mv "$PWD" "$PWD.moved"', 'log'],
])('shows %s', async (_name, script, from) => {
  const folder = guarded()
  shell(folder, script)
  const diff = await diffOf(inputOf(folder), 'src/price.js')
  expect(diff).toMatchObject({ from, binary: false, truncated: false, patch: expect.stringContaining(ADDED) })
  expect(diff.patch).toContain('--- a/src/price.js\n+++ b/src/price.js\n@@ ')
})

test.each([
  ['-new file.txt', 'hello\n', { patch: expect.stringContaining('\n+hello\n') }],
  ['logo.png', Buffer.from([137, 0, 1]), { patch: '', binary: true }],
  ['long.txt', 'line\n'.repeat(100_000), { truncated: true }],
])('shows the untracked %s', async (name, content, expected) => {
  expect(await diffOf(inputOf(writeFiles(project(), { [name]: content }), []), name)).toMatchObject(expected)
})

test.each(['.gitignore', 'secret.local', '../outside.txt', '.git/config', 'src', '*'])(
  'refuses %s, which is not among the changes',
  async (path) => {
    const folder = writeFiles(guarded(), { 'secret.local': 'key', '../outside.txt': 'key' })
    await expect(diffOf(inputOf(folder), path)).rejects.toMatchObject({ problem: { code: 'bad-request' } })
  },
)

test('names the folders to watch and those to leave out', async () => {
  const [main, linked] = [project(), join(scratchFolder(), 'linked')]
  shell(main, `git worktree add -qb side ${linked}`)
  writeFiles(linked, { 'build/out.js': '', 'a.local': '' })
  const commonDir = join(main, '.git')
  const gitDir = join(commonDir, 'worktrees/linked')
  expect(await gitFolders(join(linked, 'src'))).toEqual({
    root: linked,
    gitDir,
    commonDir,
    ignored: [join(linked, 'build')],
  })
  expect(await gitFolders(join(main, 'src'))).toMatchObject({ root: main, gitDir: commonDir, commonDir })
  expect(await gitFolders(scratchFolder())).toBeNull()
})
