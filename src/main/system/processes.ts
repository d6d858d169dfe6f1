import { execFileSync } from 'node:child_process'
import { type BigIntStats, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs'
import { hostname } from 'node:os'
import { win32 } from 'node:path'
import { errorCode } from '../../shared/problem'

export interface ProcessInfo {
  pid: number
  args: string[]
  /** Known on Linux only. */
  cwd: string | null
  startedAt: number | null
  /** Clock ticks from boot to its start. Linux only. */
  startTicks: number | null
}

/** A snapshot of the running processes. Answers are remembered, so take a new one for each round of questions. */
export interface Processes {
  /** Null when there is no such process, or only its zombie. */
  get(pid: number): ProcessInfo | null
  /** Null when the list cannot be had. */
  all(): ProcessInfo[] | null
  /** The pid that holds a lock on the file, without taking the lock. `unknown` where the system does not tell. */
  lockHolder(file: string): number | 'none' | 'unknown'
  /** Where these pids hold: `linux:<machine id>:<pid namespace>`, `win32:<host>` or `darwin`. */
  domain(): string
}

const TICKS_PER_SECOND = 100
const LIST_DEADLINE_MS = 5000

function attempt<T>(read: () => T): T | null {
  try {
    return read()
  } catch {
    return null
  }
}

function once<T>(compute: () => T): () => T {
  let known: { value: T } | undefined
  return () => {
    known ??= { value: compute() }
    return known.value
  }
}

/** As `/proc/locks` writes a device: its major and minor numbers in hexadecimal. */
function deviceName(device: bigint): string {
  const major = (device >> 8n) & 0xfffn
  const minor = (device & 0xffn) | ((device >> 12n) & 0xfff00n)
  return [major, minor].map((part) => part.toString(16).padStart(2, '0')).join(':')
}

function hasOpen(pid: number, { dev, ino }: BigIntStats): boolean {
  return (attempt(() => readdirSync(`/proc/${pid}/fd`)) ?? []).some((descriptor) => {
    const open = attempt(() => statSync(`/proc/${pid}/fd/${descriptor}`, { bigint: true }))
    return open?.dev === dev && open.ino === ino
  })
}

function linuxDomain(): string {
  const machine = attempt(() => readFileSync('/etc/machine-id', 'utf8').trim())
  return `linux:${machine ?? ''}:${attempt(() => readlinkSync('/proc/self/ns/pid')) ?? ''}`
}

function linuxProcesses(): Processes {
  const bootSeconds = once(() => attempt(() => Number(/^btime (\d+)/m.exec(readFileSync('/proc/stat', 'latin1'))?.[1])))
  const locks = once(() => attempt(() => readFileSync('/proc/locks', 'latin1').split('\n')))

  function get(pid: number): ProcessInfo | null {
    const stat = attempt(() => readFileSync(`/proc/${pid}/stat`, 'latin1'))
    // The program's name, in brackets, may hold spaces.
    const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ')
    if (!fields || fields[0] === 'Z' || fields[0] === 'X') return null
    const startTicks = Number(fields[19])
    const boot = bootSeconds()
    return {
      pid,
      args: (attempt(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8')) ?? '').split('\0').filter(Boolean),
      cwd: attempt(() => readlinkSync(`/proc/${pid}/cwd`)),
      startedAt: boot ? (boot + startTicks / TICKS_PER_SECOND) * 1000 : null,
      startTicks,
    }
  }

  function lockHolder(file: string): number | 'none' | 'unknown' {
    const stats = attempt(() => statSync(file, { bigint: true, throwIfNoEntry: false }))
    if (!stats) return 'none'
    const table = locks()
    if (!table) return 'unknown'
    for (const line of table) {
      const held = /^\d+: \w+ +\w+ +\w+ +(-?\d+) (\w+:\w+):(\d+) /.exec(line)
      if (held?.[3] !== String(stats.ino)) continue
      const pid = Number(held[1])
      // On Btrfs and overlays the table names another device than the file does.
      if (held[2] === deviceName(stats.dev) || hasOpen(pid, stats)) return pid
    }
    return 'none'
  }

  const pids = (): number[] => readdirSync('/proc').map(Number).filter(Number.isInteger)
  return {
    get,
    lockHolder,
    domain: once(linuxDomain),
    all: once(() => attempt(() => pids().flatMap((pid) => get(pid) ?? []))),
  }
}

/** Reads lines of `<pid> <start time> <command line>`, as `ps` and the PowerShell query below print them. */
export function parseProcessList(listing: string): ProcessInfo[] {
  return listing.split(/\r?\n/).flatMap((line) => {
    const row = /^\s*(\d+)\s+(\w{3} \w{3} +\d+ [\d:]+ \d{4}|\d{4}-\S+)\s*(.*)$/.exec(line)
    if (!row) return []
    const args = (row[3]?.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replace(/^"|"$/g, ''))
    return { pid: Number(row[1]), args, cwd: null, startedAt: Date.parse(row[2] ?? '') || null, startTicks: null }
  })
}

const WINDOWS_QUERY =
  "Get-CimInstance Win32_Process | ForEach-Object { '{0} {1:o} {2}' -f $_.ProcessId, $_.CreationDate, $_.CommandLine }"

function isSignalable(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return errorCode(error) === 'EPERM'
  }
}

function listedProcesses(program: string, args: string[]): Processes {
  const env = { ...process.env, LC_ALL: 'C' }
  const options = { env, timeout: LIST_DEADLINE_MS, maxBuffer: 1 << 26, windowsHide: true }
  const all = once(() => attempt(() => parseProcessList(execFileSync(program, args, options).toString())))
  return {
    all,
    domain: () => (process.platform === 'win32' ? `win32:${hostname()}` : process.platform),
    lockHolder: (file) => (attempt(() => statSync(file, { throwIfNoEntry: false })) ? 'unknown' : 'none'),
    get(pid) {
      if (!(pid > 0 && isSignalable(pid))) return null
      return all()?.find((each) => each.pid === pid) ?? { pid, args: [], cwd: null, startedAt: null, startTicks: null }
    },
  }
}

export function processSnapshot(): Processes {
  if (process.platform === 'linux') return linuxProcesses()
  if (process.platform !== 'win32') return listedProcesses('/bin/ps', ['-axww', '-o', 'pid=,lstart=,args='])
  // Windows looks for a bare name in the current folder first, which may be anyone's repository.
  const powerShell = win32.join(
    process.env.SystemRoot ?? 'C:\\Windows',
    'System32/WindowsPowerShell/v1.0/powershell.exe',
  )
  return listedProcesses(powerShell, ['-NoProfile', '-Command', WINDOWS_QUERY])
}

/** Cheap enough to ask every second: it starts no program. */
export const isAlive = (pid: number): boolean =>
  process.platform === 'linux' ? linuxProcesses().get(pid) !== null : isSignalable(pid)
