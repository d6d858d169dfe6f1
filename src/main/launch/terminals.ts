import { posix } from 'node:path'
import { ProblemError } from '../../shared/problem'
import type { Machine } from '../system/machine'
import { quoteForShell } from './posix'
import { type Disk, findProgram } from './programs'
import { inSystemFolder } from './windows'

/** One way to open a terminal. */
export interface Opener {
  file: string
  args: string[]
  /** It only asks another process for a window, so its exit says whether that worked. */
  exits: boolean
  /** The arguments are already quoted for cmd.exe. */
  verbatim?: boolean
}

export interface Terminal {
  id: string
  name: string
  /** Ways to run these words in a new window, to be tried in order. */
  open(run: string[]): Opener[]
}

const asking = (file: string, ...args: string[]): Opener => ({ file, args, exits: true })

/** The line to type arrives as an argument, never as part of the AppleScript. */
function appleScript(app: string, statements: string[], run: string[]): Opener {
  const lines = ['on run argv', `tell application "${app}"`, 'activate', ...statements, 'end tell', 'end run']
  return asking('/usr/bin/osascript', ...lines.flatMap((line) => ['-e', line]), run.map(quoteForShell).join(' '))
}

const ITERM_STATEMENTS = [
  'set created to (create window with default profile)',
  'tell current session of created to write text (item 1 of argv)',
]

const GHOSTTY_STATEMENTS = [
  'set wanted to new surface configuration',
  'set initial input of wanted to (item 1 of argv) & linefeed',
  'new window with configuration wanted',
]

function macTerminals({ home }: Machine, disk: Disk): Terminal[] {
  const installed = (app: string): boolean =>
    ['/', home].some((root) => disk.exists(posix.join(root, 'Applications', `${app}.app`)))
  const terminals: Terminal[] = [
    { id: 'terminal', name: 'Terminal', open: (run) => [asking('/usr/bin/open', '-a', 'Terminal', ...run)] },
  ]
  if (installed('iTerm')) {
    terminals.push({ id: 'iterm2', name: 'iTerm2', open: (run) => [appleScript('iTerm', ITERM_STATEMENTS, run)] })
  }
  if (installed('Ghostty')) {
    const open = (run: string[]): Opener[] => [
      appleScript('Ghostty', GHOSTTY_STATEMENTS, run),
      // Before 1.3, or with scripting turned off, only a second instance takes a command.
      asking('/usr/bin/open', '-na', 'Ghostty', '--args', '-e', ...run),
    ]
    terminals.push({ id: 'ghostty', name: 'Ghostty', open })
  }
  if (installed('WezTerm')) {
    const open = (run: string[]): Opener[] => [
      asking('/usr/bin/open', '-na', 'WezTerm', '--args', 'start', '--', ...run),
    ]
    terminals.push({ id: 'wezterm', name: 'WezTerm', open })
  }
  return terminals
}

function windowsTerminal(machine: Machine, disk: Disk, prefix: string[]): Terminal[] {
  const file = findProgram('wt.exe', machine, disk)
  if (!file) return []
  // A semicolon starts another tab, even inside quotes.
  const open = (run: string[]): Opener[] => [
    { file, args: ['new-tab', ...[...prefix, ...run].map((word) => word.replaceAll(';', '\\;'))], exits: false },
  ]
  return [{ id: 'windows-terminal', name: 'Windows Terminal', open }]
}

function powerShell(machine: Machine): Terminal {
  // `start` takes its first quoted word for a title.
  const open = ([program, ...args]: string[]): Opener[] => [
    {
      file: inSystemFolder(machine, 'cmd.exe'),
      args: ['/d', '/c', 'start', '""', `"${program}"`, ...args],
      exits: false,
      verbatim: true,
    },
  ]
  return { id: 'powershell', name: 'PowerShell', open }
}

const LINUX_TERMINALS: [program: string, name: string, ...flags: string[]][] = [
  ['xdg-terminal-exec', 'Default terminal'],
  ['ptyxis', 'Ptyxis', '--'],
  ['gnome-terminal', 'GNOME Terminal', '--'],
  ['kgx', 'GNOME Console', '--'],
  ['konsole', 'Konsole', '-e'],
  ['xfce4-terminal', 'Xfce Terminal', '-x'],
  ['ghostty', 'Ghostty', '-e'],
  ['kitty', 'kitty'],
  ['alacritty', 'Alacritty', '-e'],
  ['wezterm', 'WezTerm', 'start', '--'],
  ['foot', 'foot'],
  ['x-terminal-emulator', 'System terminal', '-e'],
  ['xterm', 'xterm', '-e'],
]

export const hasDisplay = ({ platform, env }: Machine): boolean =>
  platform === 'darwin' || platform === 'win32' ? !env.SSH_CONNECTION : Boolean(env.DISPLAY || env.WAYLAND_DISPLAY)

function linuxTerminals(machine: Machine, disk: Disk): Terminal[] {
  return LINUX_TERMINALS.flatMap(([id, name, ...flags]) => {
    const file = findProgram(id, machine, disk)
    return file ? [{ id, name, open: (run) => [{ file, args: [...flags, '/bin/sh', ...run], exits: false }] }] : []
  })
}

/** The terminals that open a window of their own, best first. */
export function windowedTerminals(machine: Machine, disk: Disk): Terminal[] {
  const distribution = machine.env.WSL_DISTRO_NAME
  const fromWsl = distribution ? windowsTerminal(machine, disk, ['wsl.exe', '-d', distribution, '-e', '/bin/sh']) : []
  if (!hasDisplay(machine)) return fromWsl
  if (machine.platform === 'darwin') return macTerminals(machine, disk)
  if (machine.platform === 'win32') return [...windowsTerminal(machine, disk, []), powerShell(machine)]
  return [...fromWsl, ...linuxTerminals(machine, disk)]
}

export function tmux(machine: Machine, disk: Disk): Terminal[] {
  const file = machine.platform === 'win32' ? null : findProgram('tmux', machine, disk)
  if (!file) return []
  // Given more than one word, tmux runs them without a shell.
  const open = (run: string[]): Opener[] => [
    asking(file, 'new-window', '/bin/sh', ...run),
    asking(file, 'new-session', '-d', '-s', 'carryover', '/bin/sh', ...run),
  ]
  return [{ id: 'tmux', name: 'tmux', open }]
}

const PLACEHOLDER = '{script}'

/** Splits at spaces outside quotes. A backslash is an ordinary character, as Windows paths need. */
const splitWords = (line: string): string[] =>
  (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'))

export function customTerminal(line: string, machine: Machine, disk: Disk): Terminal {
  const [program, ...words] = splitWords(line.includes(PLACEHOLDER) ? line : `${line} ${PLACEHOLDER}`)
  if (!program || program === PLACEHOLDER) {
    throw new ProblemError('no-terminal', null, 'The custom terminal command names no program. Set it in Settings.')
  }
  const file = findProgram(
    program.replace(/^~(?=\/)/, () => machine.home),
    machine,
    disk,
  )
  if (!file) throw new ProblemError('no-terminal', null, `The custom terminal ${program} was not found.`)
  const open = (run: string[]): Opener[] => {
    // Inside a longer word, the placeholder is part of a line that some shell will read.
    const asLine = (machine.platform === 'win32' ? run : run.map(quoteForShell)).join(' ')
    const args = words.flatMap((word) => (word === PLACEHOLDER ? run : word.replaceAll(PLACEHOLDER, () => asLine)))
    return [{ file, args, exits: false }]
  }
  return { id: 'custom', name: program.split(/[\\/]/).at(-1) ?? program, open }
}
