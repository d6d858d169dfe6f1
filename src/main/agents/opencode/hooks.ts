import { join, resolve } from 'node:path'
import type { HookSupport } from '../hook-support'
import { PLUGIN } from './plugin'

export const opencodeHooks: HookSupport = {
  agent: 'opencode',
  read({ sessionId }, { home, env }) {
    if (typeof sessionId !== 'string') return null
    const folder = join(env.XDG_DATA_HOME || join(home, '.local', 'share'), 'opencode')
    return {
      file: resolve(folder, env.OPENCODE_DB || 'opencode.db'),
      sessionId,
      event: 'compacted',
      occasion: 'compacted',
    }
  },
  answer: (_, text) => text,
  config: ({ home, env }) => ({
    type: 'plugin',
    file: join(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode', 'plugins', 'carryover.js'),
    source: PLUGIN,
  }),
  needsTrust: false,
}
