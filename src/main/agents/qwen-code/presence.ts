import { hostname } from 'node:os'
import { readOptionalJson } from '../../log-io/document'
import { fieldsOf, numberOf } from '../../log-io/fields'
import type { Processes } from '../../system/processes'
import type { Presence, Session } from '../agent'
import { presenceByPid, presenceByProgram } from '../common/presence'

const PROGRAM = /(^|[\\/])qwen(\.(exe|cmd))?$|[\\/]qwen-code[\\/](lib[\\/]|dist[\\/])?cli(-entry)?\.js$/
const isServer = (args: string[]): boolean => args.includes('serve')

/**
 * An interactive session leaves its pid beside its log. A headless one does not, so a dead pid proves nothing. The
 * registry in `sessions` holds tokens, and is never opened.
 */
export function presence(session: Session, processes: Processes): Presence {
  const possible = presenceByProgram(processes, session, PROGRAM, isServer)
  if (possible.live === 'no') return possible
  const runtime = fieldsOf(readOptionalJson(session.file.replace(/\.jsonl$/, '.runtime.json')))
  const [pid, startedAt] = [numberOf(runtime.pid), numberOf(runtime.started_at)]
  if (!pid || !startedAt || runtime.hostname !== hostname()) return possible
  const recorded = presenceByPid(processes, pid, startedAt * 1000)
  return recorded.live === 'yes' ? recorded : possible
}
