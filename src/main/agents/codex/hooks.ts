import { join } from 'node:path'
import type { Machine } from '../../system/machine'
import { additionalContext, readHookInput } from '../common/hook-protocol'
import type { HookSupport } from '../hook-support'

const codexHome = ({ home, env }: Machine): string => env.CODEX_HOME || join(home, '.codex')

export const codexHooks: HookSupport = {
  agent: 'codex',
  read: readHookInput,
  answer: additionalContext,
  countsBytes: true,
  sign: { marker: '"compacted"' },
  config: (machine) => ({
    type: 'json',
    file: join(codexHome(machine), 'hooks.json'),
    events: [{ name: 'SessionStart', matcher: 'resume|compact' }, { name: 'UserPromptSubmit' }],
  }),
  features: (machine) => ({ file: join(codexHome(machine), 'config.toml'), names: ['hooks', 'codex_hooks'] }),
  needsTrust: true,
}
