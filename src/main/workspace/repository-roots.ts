// Which repository each folder belongs to. A folder may be a dead mount, where a look at a file never returns and keeps
// its process from ending, so the looking is done by a process that can be left behind.
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { toProblem } from '../../shared/problem'

export interface FolderFacts {
  /** With links resolved. Null if the folder is gone. */
  real: string | null
  /** The main checkout of the repository in or around it. */
  root: string | null
  /** All the worktrees that the repository remembers, even those that have been deleted. */
  worktrees: string[]
}

/** For how long nothing may come back before the folders that are left count as not answering. */
const PATIENCE_MS = 300
/** For the process to start on a busy machine. */
const START_MS = 5000
const GIT_PATIENCE_MS = 2000

/** Its source is run in another process, so it can use nothing from outside itself. */
export async function lookAt(folder: string, home: string): Promise<FolderFacts> {
  const { readdir, readFile, realpath, stat } = process.getBuiltinModule('node:fs/promises')
  const { basename, dirname, join, resolve } = process.getBuiltinModule('node:path')
  const pathIn = async (file: string): Promise<string | null> => {
    const text = await readFile(file, 'utf8').catch(() => '')
    return text ? resolve(dirname(file), text.replace(/^gitdir: /, '').trim()) : null
  }
  const real = await realpath(folder).catch(() => null)
  // A repository of settings in the home folder is not what every project below it belongs to.
  for (let at = real ?? folder; at !== dirname(at) && (at === real || at !== home); at = dirname(at)) {
    const entry = await stat(join(at, '.git')).catch(() => null)
    if (!entry) continue
    const own = entry.isFile() ? await pathIn(join(at, '.git')) : null
    const shared = own && ((await pathIn(join(own, 'commondir'))) ?? /^(.+)[\\/]worktrees[\\/][^\\/]+$/.exec(own)?.[1])
    const main = shared ? (basename(shared).startsWith('.') ? dirname(shared) : shared) : at
    const listed = join(shared || own || join(at, '.git'), 'worktrees')
    const names = shared ? [] : await readdir(listed).catch(() => [])
    const marks = await Promise.all(names.map((name) => pathIn(join(listed, name, 'gitdir'))))
    const root = await realpath(main).catch(() => main)
    return { real, root, worktrees: marks.flatMap((mark) => (mark ? dirname(mark) : [])) }
  }
  return { real, root: null, worktrees: [] }
}

const SCRIPT = `
const { folders, home } = JSON.parse(require('node:fs').readFileSync(0, 'utf8'))
const say = (value) => process.stdout.write(JSON.stringify(value) + '\\n')
const giveUp = setTimeout(() => process.stdout.write('\\n', () => process.kill(process.pid, 'SIGKILL')), ${PATIENCE_MS})
let left = folders.length
for (const folder of folders) (${lookAt})(folder, home).then((facts) => {
  say([folder, facts])
  if (--left > 0) giveUp.refresh()
  else clearTimeout(giveUp)
})`

function lookFromChild(folders: string[], home: string): Promise<Map<string, FolderFacts>> {
  const found = new Map<string, FolderFacts>()
  // Each dead folder holds a thread for good.
  const env = { SYSTEMROOT: process.env.SYSTEMROOT, UV_THREADPOOL_SIZE: String(Math.min(folders.length + 1, 128)) }
  const child = spawn(process.execPath, ['-e', SCRIPT], { env, stdio: ['pipe', 'pipe', 'ignore'], windowsHide: true })
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(deadline)
      child.stdout.destroy()
      child.kill('SIGKILL')
      child.unref()
      resolve(found)
    }
    const deadline = setTimeout(finish, START_MS)
    child.on('error', finish)
    child.stdin.on('error', finish).end(JSON.stringify({ folders, home }))
    createInterface(child.stdout)
      .on('close', finish)
      .on('line', (line) => {
        // The lines are our own script's, and an empty one says that it has given up.
        const answer: [string, FolderFacts] | null = line.endsWith('}]') ? JSON.parse(line) : null
        if (answer) found.set(...answer)
        if (!answer || found.size === folders.length) finish()
      })
  })
}

/** The desktop app cannot start itself as plain Node, so there git goes first into each folder. */
export async function lookAfterGit(folders: string[], home: string): Promise<Map<string, FolderFacts>> {
  const [{ withDeadline }, { openCheckout }] = await Promise.all([import('./git'), import('./repository')])
  const found = new Map<string, FolderFacts>()
  for (const folder of folders) {
    const answers = await withDeadline(folder, (signal) => openCheckout(folder, signal), GIT_PATIENCE_MS).then(
      () => true,
      (error: unknown) => ['not-a-repository', 'folder-gone'].includes(toProblem(error).code),
    )
    if (answers) found.set(folder, await lookAt(folder, home))
  }
  return found
}

/** A folder that does not answer is left out. */
export const lookAtFolders = process.versions.electron ? lookAfterGit : lookFromChild
