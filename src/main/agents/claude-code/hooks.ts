import { join } from 'node:path'
import { additionalContext, readHookInput, STEP_EVENTS } from '../common/hook-protocol'
import type { HookSupport } from '../hook-support'

export const claudeCodeHooks: HookSupport = {
  agent: 'claude-code',
  read(input) {
    const call = readHookInput(input)
    // The summary is written only after SessionStart has returned, so the next step is the first that can compare.
    return call?.occasion === 'compacted' ? null : call
  },
  answer: additionalContext,
  // The summary's record, and not the boundary before it, which alone gives nothing to compare with.
  sign: { marker: '"isCompactSummary":true' },
  config: ({ home, env }) => ({
    type: 'json',
    file: join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'settings.json'),
    events: [{ name: 'SessionStart', matcher: 'resume' }, ...STEP_EVENTS.map((name) => ({ name }))],
    offSwitch: 'disableAllHooks',
  }),
  needsTrust: false,
  prefersGitBash: true,
}
