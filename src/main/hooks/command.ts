// The shell command that an agent is told to run.
import { existsSync, realpathSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { ProblemError } from '../../shared/problem'
import type { HookSupport } from '../agents/hook-support'
import { findProgram } from '../launch'
import { quoteForShell } from '../launch/posix'
import { quoteForPowerShell } from '../launch/windows'
import { dataFolder, type Machine } from '../system/machine'

export type Shell = 'posix' | 'git-bash' | 'powershell'

/** fnm gives each shell a folder of links, which goes when the shell does. */
const ONE_SHELLS_FOLDER = /[\\/]fnm_multishells[\\/]/

export function shellOf({ prefersGitBash }: HookSupport, machine: Machine): Shell {
  if (machine.platform !== 'win32') return 'posix'
  return prefersGitBash && findProgram('git', machine) ? 'git-bash' : 'powershell'
}

export const chosenDataFolder = (machine: Machine): string | null =>
  machine.env.CARRYOVER_HOME && machine.platform !== 'win32' ? dataFolder(machine) : null

const lasting = (path: string): string => (ONE_SHELLS_FOLDER.test(path) ? realpathSync(path) : path)

/** Node's own path may hold its version, as under Homebrew, where the link on the PATH outlives an upgrade. */
function findNode(machine: Machine): string | null {
  const onPath = findProgram('node', machine)
  // The desktop app's own program cannot run a script.
  if (process.versions.electron) return onPath
  return onPath && realpathSync(onPath) === realpathSync(process.execPath) ? onPath : process.execPath
}

/** Ways to start Carryover. The first is in full, since an agent's PATH is not ours; the rest are for when it has moved. */
function programs(machine: Machine): [string[], ...string[][]] {
  const script = fileURLToPath(new URL('./cli.js', import.meta.url))
  const node = findNode(machine)
  // An AppImage's files are elsewhere at each start.
  if (node && !machine.env.APPIMAGE && existsSync(script)) {
    return [[lasting(node), script], ['node', script], ['carryover']]
  }
  const installed = findProgram('carryover', machine)
  if (installed) return [[lasting(installed)], ['carryover']]
  throw new ProblemError(
    'not-installed',
    null,
    'Hooks need the "carryover" command on the PATH. Install it with npm first.',
  )
}

/** A hook that starts always exits 0, so a later way is tried only if the one before could not start. */
export function commandLine(agent: string, ways: [string[], ...string[][]], shell: Shell, data: string | null): string {
  if (shell === 'posix') {
    const home = data ? `CARRYOVER_HOME=${quoteForShell(data)} ` : ''
    const calls = ways.map((way) => `${home}${way.map(quoteForShell).join(' ')} hook ${agent} 2>/dev/null`)
    return [...calls, 'true'].join(' || ')
  }
  const paths = ways[0].map((path) => path.replaceAll('\\', '/'))
  // Without `&`, PowerShell takes a quoted path for a string.
  const words = shell === 'powershell' ? ['&', ...paths.map(quoteForPowerShell)] : paths.map((path) => `"${path}"`)
  return `${words.join(' ')} hook ${agent}`
}

export const hookCommand = (support: HookSupport, machine: Machine): string =>
  commandLine(support.agent, programs(machine), shellOf(support, machine), chosenDataFolder(machine))
