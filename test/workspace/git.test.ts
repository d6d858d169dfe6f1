import { chmodSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { queryObjects } from 'node:v8'
import { expect, onTestFinished, test, vi } from 'vitest'
import { gitText, withDeadline } from '../../src/main/workspace/git'
import { scratchFolder, writeFiles } from '../support/files'

const ask = (folder) => withDeadline(folder, (signal) => gitText({ folder, filters: [], signal }, ['--version']))

function standInGit(script) {
  const folder = writeFiles(scratchFolder(), { git: `#!/bin/sh\n${script}\n` })
  chmodSync(join(folder, 'git'), 0o755)
  vi.stubEnv('PATH', `${folder}${delimiter}${process.env.PATH}`)
  onTestFinished(() => vi.unstubAllEnvs())
  return folder
}

test('a call to git leaves nothing behind, since the open app makes them all day', async () => {
  const [folder, calls] = [scratchFolder(), 100]
  await ask(folder)
  const before = queryObjects(Promise)
  for (let count = 0; count < calls; count++) await ask(folder)
  // The last calls' timers are let go first.
  await vi.waitFor(() => expect(queryObjects(Promise) - before).toBeLessThan(calls / 2), { timeout: 10_000 })
})

test.skipIf(process.platform === 'win32')('what is read after git has ended still counts', async () => {
  expect(await ask(standInGit('echo early; (sleep 0.4; echo late) &'))).toBe('early\nlate\n')
  const refusing = standInGit('(sleep 0.4; echo "fatal: not a git repository" >&2) & exit 128')
  await expect(ask(refusing)).rejects.toThrow('not a git repository')
})
