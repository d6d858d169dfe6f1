import { queryObjects } from 'node:v8'
import { expect, onTestFinished, test, vi } from 'vitest'
import { gitText, withDeadline } from '../../src/main/workspace/git'
import { scratchFolder } from '../support/files'
import { useGit } from '../support/git-stand-in'

const ask = (folder) => withDeadline(folder, (signal) => gitText({ folder, filters: [], signal }, ['--version']))

test('a call to git leaves nothing behind, since the open app makes them all day', async () => {
  const [folder, calls] = [scratchFolder(), 100]
  await ask(folder)
  const before = queryObjects(Promise)
  for (let count = 0; count < calls; count++) await ask(folder)
  // The last calls' timers are let go first.
  await vi.waitFor(() => expect(queryObjects(Promise) - before).toBeLessThan(calls / 2), { timeout: 10_000 })
})

test.skipIf(process.platform === 'win32')('what is read after git has ended still counts', async () => {
  onTestFinished(() => vi.unstubAllEnvs())
  useGit('echo early; (sleep 0.4; echo late) &')
  expect(await ask(scratchFolder())).toBe('early\nlate\n')
  useGit('(sleep 0.4; echo "fatal: not a git repository" >&2) & exit 128')
  await expect(ask(scratchFolder())).rejects.toThrow('not a git repository')
})
