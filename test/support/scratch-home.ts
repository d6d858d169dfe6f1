// Runs before every test file, so that no test can reach the real home folder or an agent's real store.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll } from 'vitest'

const STORE_VARIABLES =
  /^(CLAUDE|CLINE|CODEX|DSH|GEMINI|OPENCODE|KILO|PI|QWEN|VSCODE|XDG|CARRYOVER|GIT)_|^(LOCAL)?APPDATA$|^TMUX/
for (const name of Object.keys(process.env)) if (STORE_VARIABLES.test(name)) delete process.env[name]

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'carryover-test-')))
Object.assign(process.env, { HOME: scratch, USERPROFILE: scratch })
afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }))

fc.configureGlobal({ seed: 20261225 })
