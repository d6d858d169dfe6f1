import { join, resolve } from 'node:path'
import { additionalContext, readHookInput, STEP_EVENTS } from '../common/hook-protocol'
import type { HookSupport } from '../hook-support'

/** `SessionStart` follows a compaction too, but nothing waits for it, and what it adds is neither logged nor resumed. */
export const qwenCodeHooks: HookSupport = {
  agent: 'qwen-code',
  read: readHookInput,
  answer: additionalContext,
  sign: { marker: '"subtype":"chat_compression"' },
  config: ({ home, env }) => ({
    type: 'json',
    file: join(resolve(env.QWEN_HOME || join(home, '.qwen')), 'settings.json'),
    events: STEP_EVENTS.map((name) => ({ name })),
    offSwitch: 'disableAllHooks',
  }),
  needsTrust: false,
}
