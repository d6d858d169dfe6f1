import { isAbsolute, join, resolve } from 'node:path'
import type { Update } from '../../../shared/api'
import { ProblemError } from '../../../shared/problem'
import { chooseLanguage, type Settings } from '../../../shared/settings'
import { UserData } from '../../store/user-data'
import { dataFolder, type Machine } from '../../system/machine'
import { TaskList } from '../task-list'
import { Watcher } from './watcher'

/** The samples open as after a night away. */
const SAMPLES_UNSEEN_MS = 9 * 3_600_000

interface Showing {
  watcher: Watcher
  removeSamples?(): Promise<void>
}

/** The running application: the machine's own tasks, or the samples in their place. */
export class App {
  private showing: Promise<Showing>

  constructor(
    private readonly machine: Machine,
    private readonly publish: (update: Update) => void,
    public demo: boolean,
  ) {
    this.showing = this.show(demo)
  }

  async watcher(): Promise<Watcher> {
    return (await this.showing).watcher
  }

  async setDemo(demo: boolean): Promise<void> {
    if (demo === this.demo) return
    this.demo = demo
    const next = this.close().then(() => this.show(demo))
    this.showing = next.catch(() => {
      this.demo = false
      return this.show(false)
    })
    await next.finally(() => this.publish({ type: 'reset' }))
  }

  /** A folder as people type or paste it: padded, quoted, or starting with a tilde. */
  typedFolder(typed: string): string {
    const bare = typed.trim().replace(/^(["'])(.*)\1$/, '$2')
    const path = /^~([\\/]|$)/.test(bare) ? join(this.machine.home, bare.slice(1)) : bare
    if (!isAbsolute(path)) throw new ProblemError('bad-request', typed, 'give the whole path of the folder')
    return resolve(path)
  }

  async updateSettings({ extraFolders, archiveExcluded, ...rest }: Partial<Settings>): Promise<Settings> {
    const watcher = await this.watcher()
    const typed = (folders?: string[]) => folders && [...new Set(folders.map((folder) => this.typedFolder(folder)))]
    const change = { ...rest, extraFolders: typed(extraFolders), archiveExcluded: typed(archiveExcluded) }
    // A limit that is tried out on the samples must not remove the person's own tasks.
    if (this.demo) this.withOwnData((user) => user.saveSettings({ ...rest, archiveDays: undefined }))
    watcher.taskList.user.saveSettings(change)
    watcher.userDataChanged()
    return watcher.taskList.user.settings
  }

  async close(): Promise<void> {
    const { watcher, removeSamples } = await this.showing
    await watcher.close()
    await removeSamples?.()
  }

  private withOwnData<T>(use: (user: UserData) => T): T {
    const user = new UserData(dataFolder(this.machine))
    try {
      return use(user)
    } finally {
      user.close()
    }
  }

  private async show(demo: boolean): Promise<Showing> {
    if (!demo) return { watcher: new Watcher(new TaskList(this.machine), false, this.publish) }
    const settings = this.withOwnData((user) => user.settings)
    const { createDemoHome } = await import('../../demo')
    const { home, remove } = await createDemoHome(
      chooseLanguage(settings.language, Intl.DateTimeFormat().resolvedOptions().locale),
    )
    const { PATH, PATHEXT } = this.machine.env
    const taskList = new TaskList({ home, platform: this.machine.platform, env: { PATH, PATHEXT } })
    taskList.user.saveSettings({ ...settings, extraFolders: [] })
    taskList.user.set('seen', 'look', { at: Date.now() - SAMPLES_UNSEEN_MS, running: [] })
    return { watcher: new Watcher(taskList, true, this.publish), removeSamples: remove }
  }
}
