import { dirname, join } from 'node:path'
import * as v from 'valibot'
import { readOptionalJson } from '../../log-io/document'
import { listFolder } from '../../log-io/files'
import type { Processes } from '../../system/processes'
import type { Presence, Session } from '../agent'
import { isVersionFrom, presenceByPid, presenceByProgram } from '../common/presence'

const PROGRAM = /(^|[\\/])claude(\.exe)?$|[\\/]claude-code[\\/]cli\.js$|[\\/]claude[\\/]versions[\\/]/
/** The earliest version that is known to register its processes. */
const REGISTERS_FROM = '2.1.358'

const Registration = v.object({
  pid: v.pipe(v.number(), v.integer(), v.minValue(1)),
  sessionId: v.string(),
  startedAt: v.fallback(v.nullable(v.number()), null),
  procStart: v.fallback(v.string(), ''),
  pidDomain: v.fallback(v.string(), ''),
  status: v.fallback(v.string(), ''),
  waitingFor: v.fallback(v.string(), ''),
})
type Registration = v.InferOutput<typeof Registration>

const registrationsSeen = new WeakMap<Processes, Map<string, Registration[]>>()

/** Read once for each look at the processes. The key files in the same folder are never opened. */
function registrationsIn(root: string, processes: Processes): Registration[] {
  const seen = registrationsSeen.get(processes) ?? new Map<string, Registration[]>()
  const known = seen.get(root)
  if (known) return known
  const folder = join(root, 'sessions')
  const registrations = listFolder(folder)
    .filter(({ name }) => /^\d+\.json$/.test(name))
    .map(({ name }) => v.safeParse(Registration, readOptionalJson(join(folder, name))))
    .flatMap((parsed) => (parsed.success ? parsed.output : []))
  registrationsSeen.set(processes, seen.set(root, registrations))
  return registrations
}

function livenessOf({ pid, startedAt, procStart, pidDomain }: Registration, processes: Processes): Presence {
  if (pidDomain !== '' && pidDomain.toLowerCase() !== processes.domain().toLowerCase()) {
    return { live: 'unknown', evidence: `process ${pid} is in another container or on another machine` }
  }
  const ticks = processes.get(pid)?.startTicks
  if (typeof ticks !== 'number' || !/^\d+$/.test(procStart)) return presenceByPid(processes, pid, startedAt)
  if (ticks === Number(procStart)) return { live: 'yes', pid, evidence: `process ${pid} is alive` }
  return { live: 'no', evidence: `pid ${pid} now belongs to another process` }
}

/** A killed process leaves its last status behind. */
function presenceOf(registration: Registration, processes: Processes): Presence {
  const { status, waitingFor } = registration
  const liveness = livenessOf(registration, processes)
  const found = liveness.live === 'no' ? { ...liveness, ended: true } : liveness
  if (status !== 'waiting') return { ...found, working: status === 'busy' }
  return { ...found, waiting: waitingFor === 'input needed' ? 'question' : 'approval' }
}

export function presence(session: Session, processes: Processes): Presence {
  const root = dirname(dirname(dirname(session.file)))
  const known = registrationsIn(root, processes)
    .filter(({ sessionId }) => sessionId === session.sessionId)
    .sort((first, second) => (second.startedAt ?? 0) - (first.startedAt ?? 0))
    .map((registration) => presenceOf(registration, processes))
  const best = known.find(({ live }) => live === 'yes') ?? known.find(({ live }) => live === 'unknown') ?? known[0]
  if (best) return best
  if (isVersionFrom(session, REGISTERS_FROM)) return { live: 'no', evidence: 'no process has registered this session' }
  return presenceByProgram(processes, session, PROGRAM)
}
