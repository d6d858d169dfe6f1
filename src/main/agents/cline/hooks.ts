import { join } from 'node:path'
import { isObject } from '../../log-io/decoder'
import type { Machine } from '../../system/machine'
import type { HookSupport } from '../hook-support'

const clineFolder = ({ home, env }: Machine): string => env.CLINE_DIR || join(home, '.cline')

export const clineHooks: HookSupport = {
  agent: 'cline',
  read({ sessionContext, parent_agent_id: parent }, machine) {
    const id = isObject(sessionContext) ? sessionContext.rootSessionId : null
    if (typeof id !== 'string' || !/^[\w-]+$/.test(id) || parent) return null
    const { CLINE_SESSION_DATA_DIR, CLINE_DATA_DIR } = machine.env
    const sessions = CLINE_SESSION_DATA_DIR || join(CLINE_DATA_DIR || join(clineFolder(machine), 'data'), 'sessions')
    return { file: join(sessions, id, `${id}.messages.json`), event: 'PostToolUse', occasion: 'step' }
  },
  answer: (_, text) => JSON.stringify({ contextModification: text }),
  sign: { sideFile: (log) => log.replace(/\.messages\.json$/, '.compaction.json') },
  // Cline runs every file of this name, whatever its extension, so the plain name stays free for the person's own.
  config: (machine) => ({ type: 'script', file: join(clineFolder(machine), 'hooks', 'PostToolUse.bash') }),
  needsTrust: false,
}
