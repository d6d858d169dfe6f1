// Node's own recursive watching on Linux holds a watch for every file, which is too many for a year of logs. One watch
// for each folder is enough there; macOS and Windows watch a whole tree natively.
import { type FSWatcher, watch } from 'node:fs'
import { lstat, readdir, statfs } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { errorCode, type Problem, ProblemError } from '../../../shared/problem'

export interface WatchRequest {
  folder: string
  recursive: boolean
  ignores?(path: string): boolean
  maxFolders?: number
  /** `path` is the folder itself when the system does not say what changed. */
  onChange(path: string): void
  /** Called once, after which nothing more is heard. */
  onFailure(problem: Problem): void
}

/** NFS, SMB, CIFS, SMB2, 9P (WSL), Ceph and FUSE: changes made from elsewhere raise no event. */
const REMOTE_FILE_SYSTEMS = new Set([0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x01021997, 0x00c36400, 0x65735546])

async function isRemote(folder: string): Promise<boolean> {
  if (process.platform !== 'linux') return folder.startsWith('\\\\')
  return REMOTE_FILE_SYSTEMS.has((await statfs(folder)).type >>> 0)
}

const LIMIT_CAUSES: Record<string, string> = {
  ENOSPC: "the system's limit on watched folders (fs.inotify.max_user_watches) has been reached",
  EMFILE: "the system's limit on watchers or open files has been reached",
}

export class FolderWatch {
  /** Settles once changes can be heard, or the watch has failed. */
  readonly ready: Promise<void>
  private readonly watchers = new Map<string, FSWatcher>()
  private readonly byHand: boolean
  private closed = false

  constructor(private readonly request: WatchRequest) {
    this.byHand = request.recursive && process.platform === 'linux'
    this.ready = this.start().catch((error: unknown) => this.fail(error))
  }

  close(): void {
    this.closed = true
    for (const watcher of this.watchers.values()) watcher.close()
    this.watchers.clear()
  }

  private async start(): Promise<void> {
    if (await isRemote(this.request.folder)) throw new Error('it is on a network or virtual drive')
    await this.add(this.request.folder, false)
  }

  /** A new folder may have been filled before its watch began, so with `announce` its files count as changed. */
  private async add(folder: string, announce: boolean): Promise<void> {
    const { recursive, ignores, maxFolders = Number.POSITIVE_INFINITY, onChange } = this.request
    if (this.closed || this.watchers.has(folder)) return
    if (this.watchers.size >= maxFolders) throw new Error(`it holds more than ${maxFolders} folders`)
    try {
      const watcher = watch(folder, { recursive: recursive && !this.byHand }, (type, name) =>
        this.heard(name ? join(folder, name) : folder, type === 'rename'),
      )
      this.watchers.set(
        folder,
        watcher.on('error', (error) => this.fail(error)),
      )
      for (const entry of this.byHand ? await readdir(folder, { withFileTypes: true }) : []) {
        const path = join(folder, entry.name)
        if (ignores?.(path)) continue
        if (entry.isDirectory()) await this.add(path, announce)
        else if (announce) onChange(path)
      }
    } catch (error) {
      // A subfolder that has gone again, or is closed to us, has nothing to tell.
      const harmless = ['ENOENT', 'ENOTDIR', 'EACCES'].includes(errorCode(error) ?? '')
      if (!harmless || folder === this.request.folder) throw error
    }
  }

  private heard(path: string, cameOrWent: boolean): void {
    if (this.closed || this.request.ignores?.(path)) return
    this.request.onChange(path)
    if (this.byHand && cameOrWent) this.follow(path).catch((error: unknown) => this.fail(error))
  }

  private async follow(path: string): Promise<void> {
    if (this.watchers.has(path)) {
      for (const [folder, watcher] of this.watchers) {
        if (folder !== path && !folder.startsWith(path + sep)) continue
        watcher.close()
        this.watchers.delete(folder)
      }
    }
    const stat = await lstat(path).catch(() => null)
    if (stat?.isDirectory()) await this.add(path, true)
  }

  private fail(error: unknown): void {
    if (this.closed) return
    this.close()
    const cause = LIMIT_CAUSES[errorCode(error) ?? ''] ?? (error instanceof Error ? error.message : String(error))
    this.request.onFailure(new ProblemError('watch-failed', this.request.folder, `polled, because ${cause}`).problem)
  }
}
