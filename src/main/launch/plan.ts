import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { type Problem, ProblemError, toProblem } from '../../shared/problem'
import type { Settings } from '../../shared/settings'
import { dataFolder, type Machine } from '../system/machine'
import { posixScript } from './posix'
import { type Disk, findProgram, THIS_DISK } from './programs'
import type { Script } from './script'
import { customTerminal, hasDisplay, type Opener, type Terminal, tmux, windowedTerminals } from './terminals'
import { inSystemFolder, windowsScript, withoutCmd } from './windows'

interface LaunchRequest {
  command: string[]
  folder: string
}

export interface LaunchPlan extends LaunchRequest {
  /** The name of the terminal that would open. Null when nothing would. */
  terminal: string | null
  /** Why nothing would open. */
  problem: Problem | null
  script: Script | null
  openers: Opener[]
}

type TerminalSettings = Pick<Settings, 'terminal' | 'customTerminal'>

/** What `TERM_PROGRAM` holds when Carryover was started from one of these. */
const STARTED_FROM: Record<string, string> = { 'iTerm.app': 'iterm2', ghostty: 'ghostty', WezTerm: 'wezterm' }

const allTerminals = (machine: Machine, disk: Disk): Terminal[] => [
  ...windowedTerminals(machine, disk),
  ...tmux(machine, disk),
]

export function findTerminals(machine: Machine, disk: Disk = THIS_DISK): { id: string; name: string }[] {
  return allTerminals(machine, disk).map(({ id, name }) => ({ id, name }))
}

function chooseTerminal(settings: TerminalSettings, machine: Machine, disk: Disk): Terminal {
  if (settings.terminal === 'custom') return customTerminal(settings.customTerminal, machine, disk)
  const terminals = allTerminals(machine, disk)
  const startedFrom = machine.env.TMUX ? 'tmux' : STARTED_FROM[machine.env.TERM_PROGRAM ?? '']
  const chosen =
    terminals.find(({ id }) => id === settings.terminal) ??
    terminals.find(({ id }) => id === startedFrom) ??
    // Nobody would see a tmux window that they had not asked for.
    terminals.find(({ id }) => id !== 'tmux')
  if (chosen) return chosen
  const cause = hasDisplay(machine)
    ? 'No terminal program was found. Set a custom command in Settings.'
    : 'There is no display, so no terminal can open. Start Carryover inside tmux, or choose tmux in Settings.'
  throw new ProblemError('no-terminal', null, cause)
}

function resolveCommand(command: string[], machine: Machine, disk: Disk): { program: string; args: string[] } {
  // No system can pass a NUL in an argument.
  const [name = '', ...args] = command.map((word) => word.replaceAll('\0', '').toWellFormed())
  const program = findProgram(name, machine, disk)
  if (!program) throw new ProblemError('not-installed', null, `${name} is not installed, or is not on the PATH.`)
  return { program, args }
}

/** What to spawn, with no shell, to run `command` in the present terminal. Throws a `ProblemError`. */
export function planDirectRun(command: string[], machine: Machine, disk: Disk = THIS_DISK): Omit<Opener, 'exits'> {
  const { program, args } = resolveCommand(command, machine, disk)
  if (machine.platform !== 'win32') return { file: program, args }
  const { file, words } = withoutCmd({ program, args, machine, disk })
  if (!/\.(cmd|bat)$/i.test(file)) return { file, args: words }
  // Node refuses to spawn a batch file. One is left here only if all its arguments are plain words.
  const line = `""${file}" ${words.join(' ')}"`
  return { file: inSystemFolder(machine, 'cmd.exe'), args: ['/d', '/s', '/c', line], verbatim: true }
}

/** How `command` would be run in `folder` in the person's terminal. Changes nothing. */
export function planLaunch(
  { command, folder }: LaunchRequest,
  settings: TerminalSettings,
  machine: Machine,
  disk: Disk = THIS_DISK,
): LaunchPlan {
  try {
    const { program, args } = resolveCommand(command, machine, disk)
    const terminal = chooseTerminal(settings, machine, disk)
    const stem = join(dataFolder(machine), 'launch', randomUUID())
    const writeScript = machine.platform === 'win32' ? windowsScript : posixScript
    const script = writeScript({ stem, folder, program, args, machine, disk })
    return { command, folder, terminal: terminal.name, problem: null, script, openers: terminal.open(script.run) }
  } catch (error) {
    return { command, folder, terminal: null, problem: toProblem(error), script: null, openers: [] }
  }
}
