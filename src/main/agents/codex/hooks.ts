import { join } from 'node:path'
import { additionalContext, readHookInput } from '../common/hook-protocol'
import type { HookSupport } from '../hook-support'

export const codexHooks: HookSupport = {
  agent: 'codex',
  read: readHookInput,
  answer: additionalContext,
  countsBytes: true,
  sign: { marker: '"compacted"' },
  config: ({ home, env }) => ({
    type: 'json',
    file: join(env.CODEX_HOME || join(home, '.codex'), 'hooks.json'),
    events: [{ name: 'SessionStart', matcher: 'resume|compact' }, { name: 'UserPromptSubmit' }],
  }),
  needsTrust: true,
}
