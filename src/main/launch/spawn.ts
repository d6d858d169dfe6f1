import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { ProblemError, throwProblem, toProblem } from '../../shared/problem'
import type { LaunchPlan } from './plan'
import type { Script } from './script'
import type { Opener } from './terminals'

/** A terminal that is still alive after this long has opened. */
const SETTLE_MS = 3000
/** Long enough to answer macOS when it asks whether Carryover may control the terminal. */
export const LAUNCH_DEADLINE_MS = 120_000
const POLL_MS = 50
const ABANDONED_MS = 60 * 60_000

/** Variables that Electron and `npm start` set for us, and that would mislead the person's own tools. */
const OUR_VARIABLES = /^(ELECTRON_|npm_|NODE_ENV_ELECTRON_VITE$|CHROME_DESKTOP$)/

/** Scripts remove themselves when run. This removes those that no terminal ever ran. */
async function removeAbandonedScripts(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const found = await stat(join(folder, name)).catch(() => null)
    if (found?.isFile() && Date.now() - found.mtimeMs > ABANDONED_MS) await rm(join(folder, name), { force: true })
  }
}

async function save({ path, content }: Script): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 })
    await removeAbandonedScripts(dirname(path))
    await writeFile(path, content, { mode: 0o700, flag: 'wx' })
  } catch (error) {
    throwProblem(toProblem(error, path))
  }
}

/** Resolves to null once the terminal is open, or to the reason why it is not. */
function open({ file, args, exits, verbatim }: Opener, script: Script): Promise<string | null> {
  return new Promise((resolve) => {
    const child = spawn(file, args, {
      cwd: dirname(dirname(script.path)),
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUR_VARIABLES.test(name))),
      detached: true,
      // A terminal that outlives us must not hold a pipe to us.
      stdio: ['ignore', 'ignore', exits ? 'pipe' : 'ignore'],
      windowsVerbatimArguments: verbatim,
    })
    let said = ''
    const finish = (failure: string | null): void => {
      clearInterval(poll)
      clearTimeout(deadline)
      child.unref()
      resolve(failure)
    }
    const poll = setInterval(() => existsSync(script.path) || finish(null), POLL_MS)
    const deadline = exits ? setTimeout(() => child.kill(), LAUNCH_DEADLINE_MS) : setTimeout(finish, SETTLE_MS, null)
    child.stderr?.on('data', (chunk) => {
      said += chunk
    })
    child.on('error', (error) => finish(error.message))
    child.on('close', (code, signal) => {
      const ran = code === 0 || !existsSync(script.path)
      finish(ran ? null : said.trim() || `${file} ended with ${signal ?? `exit code ${code}`}`)
    })
  })
}

/** Opens the terminal. Rejects with a `ProblemError`. */
export async function launch({ folder, terminal, problem, script, openers }: LaunchPlan): Promise<void> {
  if (problem) throwProblem(problem)
  if (!script) throw new ProblemError('no-terminal', null, 'There is nothing to run.')
  const found = await stat(folder).catch(() => null)
  if (!found?.isDirectory()) throw new ProblemError('folder-gone', folder, 'the folder is gone')
  await save(script)
  let failure: string | null = null
  for (const opener of openers) {
    failure = await open(opener, script).catch((error) => toProblem(error).message)
    if (failure === null) return
  }
  await rm(script.path, { force: true })
  throw new ProblemError('no-terminal', null, `${terminal} could not be opened: ${failure}`)
}
