import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { applyHooks, hookState, hookWarnings } from '../../src/main/hooks/install'
import { scratchFolder, writeFiles } from '../support/files'

test.each([
  ['[features]\nhooks = false\n', true],
  ['\uFEFFfeatures.codex_hooks = false # for now\r\n', true],
  ['[features]\ncodex_hooks = false\nhooks = true\n', false],
  ['[features]\n# hooks = false\n[other]\nhooks = false\n', false],
  ['[features', false],
])('with %j in config.toml, Codex’s hook is disabled: %s', (text, isOff) => {
  const home = writeFiles(scratchFolder(), { '.codex/config.toml': text, 'bin/carryover': '' })
  chmodSync(join(home, 'bin/carryover'), 0o755)
  const machine = { home, platform: 'linux', env: { PATH: join(home, 'bin') } }
  applyHooks('codex', true, machine)
  expect(hookState('codex', machine) === 'disabled').toBe(isOff)
  expect(hookWarnings('codex', machine)).toEqual(isOff ? [expect.stringContaining('config.toml: no hook runs')] : [])
})
