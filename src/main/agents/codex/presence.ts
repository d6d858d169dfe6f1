import { join } from 'node:path'
import type { Processes } from '../../system/processes'
import type { Presence, Session } from '../agent'
import { isVersionFrom, presenceByProgram } from '../common/presence'
import { rootOf } from './store'

const PROGRAM = /(^|[\\/])codex(-(x86_64|aarch64)[\w-]*)?(\.exe|\.js)?$/i
/** The earliest version that is known to lock the threads it writes. */
const LOCKS_FROM = '0.177.3'

/** The lock is only looked at: Codex refuses to resume a thread whose lock someone has taken, however briefly. */
export function presence(session: Session, processes: Processes): Presence {
  const root = rootOf(session.file)
  const holder = root ? processes.lockHolder(join(root, 'thread-writer-locks', `${session.sessionId}.lock`)) : 'unknown'
  if (typeof holder === 'number') {
    return { live: 'yes', pid: holder > 0 ? holder : undefined, evidence: 'a process holds its writer lock' }
  }
  if (holder === 'none' && isVersionFrom(session, LOCKS_FROM)) {
    return { live: 'no', evidence: 'no process holds its writer lock' }
  }
  // A shared server runs the threads of every workspace.
  return presenceByProgram(processes, session, PROGRAM, () => session.hints?.served === true)
}
