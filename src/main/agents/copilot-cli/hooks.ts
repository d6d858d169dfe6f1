import { join } from 'node:path'
import type { Machine } from '../../system/machine'
import { readHookInput, STEP_EVENTS } from '../common/hook-protocol'
import type { HookSupport } from '../hook-support'

const copilotHome = ({ home, env }: Machine): string => env.COPILOT_HOME || join(home, '.copilot')

/**
 * Under these names it speaks Claude Code's protocol, but for the log's path and the form of the answer. On a resume it
 * tells the model itself which call was cut off.
 */
export const copilotCliHooks: HookSupport = {
  agent: 'copilot-cli',
  read(input, machine) {
    const id = input.session_id
    if (typeof id !== 'string' || !/^[\w-]+$/.test(id)) return null
    return readHookInput({ ...input, transcript_path: join(copilotHome(machine), 'session-state', id, 'events.jsonl') })
  },
  answer: (_, text) => JSON.stringify({ additionalContext: text }),
  sign: { marker: '"type":"session.compaction_complete"' },
  config: (machine) => ({
    type: 'json',
    file: join(copilotHome(machine), 'hooks', 'carryover.json'),
    events: STEP_EVENTS.map((name) => ({ name })),
    offSwitch: 'disableAllHooks',
  }),
  needsTrust: false,
}
