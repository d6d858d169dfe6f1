import { join, resolve } from 'node:path'
import { ASK } from '../common/hook-plugin'
import type { HookSupport } from '../hook-support'

/** The reminder steers the next request. If none is due, steering would cause one, so it is only stored. */
const EXTENSION = `${ASK}
export default function (pi) {
  pi.on('session_compact', async ({ willRetry }, { sessionManager }) => {
    const content = await ask({ file: sessionManager.getSessionFile() })
    if (!content) return
    const last = sessionManager.getBranch().findLast(({ type }) => type === 'message')
    const goesOn = willRetry || last?.message.role === 'toolResult'
    pi.sendMessage({ customType: 'carryover', content, display: false }, goesOn ? {} : { triggerTurn: false })
  })
}
`

export const piHooks: HookSupport = {
  agent: 'pi',
  read: ({ file }) => (typeof file === 'string' ? { file, event: 'session_compact', occasion: 'compacted' } : null),
  answer: (_, text) => text,
  config: ({ home, env }) => ({
    type: 'plugin',
    file: join(resolve(env.PI_CODING_AGENT_DIR || join(home, '.pi', 'agent')), 'extensions', 'carryover.js'),
    source: EXTENSION,
  }),
  needsTrust: false,
}
