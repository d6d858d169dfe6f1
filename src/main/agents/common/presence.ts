import type { Processes, ProcessInfo } from '../../system/processes'
import type { Presence, Session } from '../agent'
import { isWithin } from './folders'

/** Start times are derived from the boot time, which drifts as the clock is adjusted. */
const CLOCK_SLACK_MS = 60_000

/** For a recorded pid. A process that started after `aliveAt` has only been given the same number. */
export function presenceByPid(processes: Processes, pid: number, aliveAt: number | null): Presence {
  const found = processes.get(pid)
  if (!found) return { live: 'no', evidence: `process ${pid} is gone` }
  if (found.startedAt === null || aliveAt === null) {
    return { live: 'unknown', pid, evidence: `process ${pid} exists, but its start time cannot be compared` }
  }
  if (found.startedAt > aliveAt + CLOCK_SLACK_MS) {
    return { live: 'no', evidence: `pid ${pid} now belongs to a later process` }
  }
  return { live: 'yes', pid, evidence: `process ${pid} is alive` }
}

const matchesSeen = new WeakMap<Processes, Map<RegExp, ProcessInfo[]>>()

function runsProgram({ args: [executable = '', ...rest] }: ProcessInfo, program: RegExp): boolean {
  const isRuntime = /(^|[\\/])(node|nodejs|bun|deno)(\.exe)?$/i.test(executable)
  const script = isRuntime ? rest.find((arg) => !arg.startsWith('-')) : undefined
  return program.test(executable) || (script !== undefined && program.test(script))
}

/** Oldest first. Worked out once for each process list, since thousands of sessions ask. */
function processesOf(processes: Processes, program: RegExp): ProcessInfo[] | undefined {
  const seen = matchesSeen.get(processes) ?? new Map<RegExp, ProcessInfo[]>()
  const matches =
    seen.get(program) ??
    processes
      .all()
      ?.filter((each) => runsProgram(each, program))
      .sort((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0))
  if (matches) matchesSeen.set(processes, seen.set(program, matches))
  return matches
}

/**
 * For an agent that records no pid. `program` is matched against the program and the script it runs. A process for
 * which `isServer` holds may serve every workspace.
 */
export function presenceByProgram(
  processes: Processes,
  { workspace }: Session,
  program: RegExp,
  isServer: (args: string[]) => boolean = () => false,
): Presence {
  const candidates = processesOf(processes, program)
  if (!candidates) return { live: 'unknown', evidence: 'the process list cannot be read' }
  const owner = candidates.find(
    ({ args, cwd }) => !cwd || !workspace || isWithin(cwd, workspace) || isWithin(workspace, cwd) || isServer(args),
  )
  if (!owner) return { live: 'no', evidence: 'no process of this agent could own it' }
  return {
    live: 'unknown',
    pid: owner.pid,
    since: owner.startedAt ?? undefined,
    evidence: `process ${owner.pid} may own it`,
  }
}

/** Whether a session was written by this version of its agent, or a later one. */
export function isVersionFrom({ version = '' }: Session, earliest: string): boolean {
  const parts = version.split('.').map((part) => Number.parseInt(part, 10))
  const differences = earliest.split('.').map((part, index) => (parts[index] || 0) - Number(part))
  return (differences.find(Boolean) ?? 0) >= 0
}
