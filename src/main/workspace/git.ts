// The only place that starts git. Whatever is asked, git writes nothing, runs nothing and fetches nothing.
import type { ChildProcess } from 'node:child_process'
import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { setMaxListeners } from 'node:events'
import { devNull } from 'node:os'
import { dirname } from 'node:path'
import { simpleGit } from 'simple-git'
import { ProblemError } from '../../shared/problem'

export interface Git {
  folder: string
  /** The names of the content filters that must be switched off. */
  filters: string[]
  signal: AbortSignal
}

interface Request {
  input?: string
  /** Exit codes that are answers, besides 0. */
  accept?: number[]
}

const DEADLINE_MS = 10_000
const LARGEST_OUTPUT = 128 * 2 ** 20
const SETTINGS = [
  'core.fsmonitor=',
  `core.hooksPath=${devNull}`,
  'core.quotePath=false',
  'diff.autoRefreshIndex=false',
  'log.showSignature=false',
  'log.showRoot=true',
  'log.follow=false',
]
const VARIABLES = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_NO_LAZY_FETCH: '1',
  // For versions that do not know the one above: with no protocol allowed, no fetch can start.
  GIT_ALLOW_PROTOCOL: 'none',
  LC_ALL: 'C',
}
const INHERITED =
  /^(?:PATH|PATHEXT|HOME|HOMEDRIVE|HOMEPATH|USERPROFILE|XDG_CONFIG_HOME|SYSTEMROOT|PROGRAMDATA|TMPDIR|TE?MP|DEVELOPER_DIR|SUDO_UID)$/i

const REFUSALS: [RegExp, (folder: string) => ProblemError][] = [
  [
    /spawn git E(?:NOENT|ACCES)|xcrun: error|xcode-select:/,
    () => new ProblemError('git-missing', null, 'git is not installed, or is not on the PATH'),
  ],
  [
    /cannot change to .*(?:No such file|Not a directory)/s,
    (folder) => new ProblemError('folder-gone', folder, 'the folder no longer exists'),
  ],
  [/cannot change to .*Permission denied/s, (folder) => new ProblemError('no-permission', folder, 'permission denied')],
  [/cannot change to/, (folder) => new ProblemError('folder-unreachable', folder, 'the folder cannot be reached')],
  [
    /not a git repository|must be run in a work tree/,
    (folder) => new ProblemError('not-a-repository', folder, 'not a git repository'),
  ],
  [
    /dubious ownership|unsafe repository/,
    (folder) =>
      new ProblemError(
        'git-failed',
        folder,
        'git distrusts this repository because another user owns it (see safe.directory in git help config)',
      ),
  ],
]

function refusal(folder: string, said: string): ProblemError {
  const known = REFUSALS.find(([pattern]) => pattern.test(said))
  return known?.[1](folder) ?? new ProblemError('git-failed', folder, `git failed: ${said.trim().split('\n', 1)[0]}`)
}

const settingsFor = (filters: string[]): string[] => [
  ...SETTINGS,
  ...filters.flatMap((name) =>
    ['clean=', 'smudge=', 'process=', 'required=false'].map((key) => `filter.${name}.${key}`),
  ),
]

/**
 * simple-git does not hand out its child, and only asks it to stop. One that is stuck on a dead mount cannot, and would
 * keep this process alive, so we learn of it from Node in order to let go of it.
 */
function watchChildren(): { owning(stdout: unknown): ChildProcess | undefined; stop(): void } {
  const children: ChildProcess[] = []
  const add = (message: unknown): void => void children.push((message as { process: ChildProcess }).process)
  subscribe('child_process', add)
  return {
    owning: (stdout) => children.find((child) => child.stdout === stdout),
    stop: () => void unsubscribe('child_process', add),
  }
}

function abandon(child: ChildProcess | undefined): void {
  child?.kill('SIGKILL')
  for (const stream of child?.stdio ?? []) stream?.destroy()
  child?.unref()
}

export async function runGit({ folder, filters, signal }: Git, args: string[], request: Request = {}): Promise<Buffer> {
  signal.throwIfAborted()
  const config = settingsFor(filters)
  const children = watchChildren()
  let child: ChildProcess | undefined
  const output: Buffer[] = []
  const complaints: Buffer[] = []
  let drained: Promise<unknown> | undefined
  let size = 0
  const stop = (): void => abandon(child)
  signal.addEventListener('abort', stop)
  const git = simpleGit({
    // Starting a process inside a dead mount blocks the thread, so git starts elsewhere and goes there itself.
    baseDir: dirname(process.execPath),
    config,
    allowConfig: config.map((setting) => setting.slice(0, setting.lastIndexOf('='))),
    allowEnvironment: Object.keys(VARIABLES),
    // simple-git's switch for `-C`.
    unsafe: { allowUnsafeConfigPaths: true },
    input: () => request.input,
    errors: (_error, { exitCode, stdErr }) =>
      exitCode === 0 || request.accept?.includes(exitCode) ? undefined : Buffer.concat(stdErr),
  })
    .env({ ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))), ...VARIABLES })
    .outputHandler((_command, stdout, stderr) => {
      child = children.owning(stdout)
      children.stop()
      // simple-git answers soon after the exit, read or not. Told to wait, it keeps every call in memory for good.
      drained = Promise.all([stdout, stderr].map((stream) => new Promise((done) => stream.once('close', done))))
      stderr.on('data', (chunk: Buffer) => complaints.push(chunk))
      stdout.on('data', (chunk: Buffer) => {
        output.push(chunk)
        size += chunk.length
        if (size > LARGEST_OUTPUT) stop()
      })
    })
  try {
    await Promise.resolve(git.raw(['-C', folder, ...args])).finally(() => drained)
    if (size <= LARGEST_OUTPUT) return Buffer.concat(output)
  } catch (error) {
    const said = Buffer.concat(complaints).toString() || (error instanceof Error ? error.message : String(error))
    if (size <= LARGEST_OUTPUT) throw refusal(folder, said)
  } finally {
    children.stop()
    signal.removeEventListener('abort', stop)
  }
  throw new ProblemError('too-large', folder, 'git printed more than 128 MB')
}

export const gitText = async (git: Git, args: string[], request?: Request): Promise<string> =>
  (await runGit(git, args, request)).toString()

/** Runs `work` until the deadline. Afterwards no git process that it started is left. */
export async function withDeadline<T>(
  folder: string,
  work: (signal: AbortSignal) => Promise<T>,
  ms = DEADLINE_MS,
): Promise<T> {
  const controller = new AbortController()
  setMaxListeners(0, controller.signal)
  let timer: NodeJS.Timeout | undefined
  const late = new Promise<never>((_resolve, reject) => {
    const cause = `the folder did not answer within ${ms / 1000} seconds`
    timer = setTimeout(() => reject(new ProblemError('folder-unreachable', folder, cause)), ms)
  })
  try {
    return await Promise.race([work(controller.signal), late])
  } finally {
    clearTimeout(timer)
    controller.abort()
  }
}
