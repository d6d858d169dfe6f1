import { spawn } from 'node:child_process'
import { hasDisplay } from '../launch'
import { thisMachine } from '../system/machine'
import { appFolder } from './app-folder'
import { serve } from './cli/commands/serve'
import { findElectron } from './find-electron'

/** An app that fails sooner than this never opened: a library is missing, or the system refuses its sandbox. */
const START_MS = 15_000

/** Chromium aborts with SIGTRAP where it may not make its sandbox, as on Ubuntu 24.04 and later. */
function whyItEnded(electron: string, code: number | null, signal: NodeJS.Signals | null): string {
  const ending = `Electron ended with ${signal ?? `exit code ${code}`}`
  if (process.platform !== 'linux' || signal !== 'SIGTRAP') return ending
  const remedy = `install the .deb, or give ${electron} an AppArmor profile that allows "userns" (see docs/desktop.md)`
  return `${ending}. If it named its sandbox helper above, ${remedy}`
}

/** Resolves when the app has quit: to null, or to the reason why it never opened. */
function runDesktop(demo: boolean): Promise<string | null> | string {
  if (!hasDisplay(thisMachine())) return 'there is no display'
  const electron = findElectron()
  if (!electron) return 'Electron is not installed'
  // Editors built on Electron may leave ELECTRON_RUN_AS_NODE set, which would turn ours into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, CARRYOVER_FROM_SHELL: '1' }
  const startedAt = Date.now()
  const child = spawn(electron, [appFolder(), ...(demo ? ['--demo'] : [])], { env, stdio: 'inherit' })
  const stop = (): boolean => child.kill()
  process.on('SIGINT', stop).on('SIGTERM', stop)
  return new Promise<string | null>((resolve) => {
    child.on('error', (error) => resolve(`Electron did not start (${error.message})`))
    child.on('exit', (code, signal) => {
      if (code === 0 || child.killed) return resolve(null)
      if (Date.now() - startedAt < START_MS) return resolve(whyItEnded(electron, code, signal))
      process.exitCode = code ?? 1
      resolve(null)
    })
  }).finally(() => process.off('SIGINT', stop).off('SIGTERM', stop))
}

/** Opens the desktop app, or says why it cannot and serves the same interface to the browser. */
export async function openApp({ demo = false }: { demo?: boolean } = {}): Promise<void> {
  if (process.env.CARRYOVER_BROWSER) return serve({ demo })
  const obstacle = await runDesktop(demo)
  if (obstacle === null) return
  console.error(`The desktop app cannot open: ${obstacle}. Serving the same interface to your browser.`)
  await serve({ demo })
}
