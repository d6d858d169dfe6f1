import { ProblemError } from '../../shared/problem'
import type { Language } from '../../shared/settings'
import type { Task } from '../../shared/task'
import type { Presence } from '../agents/agent'
import { UserData } from '../store/user-data'
import { dataFolder, type Machine } from '../system/machine'
import { lookAtProcesses, type Processes } from '../system/processes'
import type { TaskLogs } from './arrangement'
import { Catalog } from './catalog'
import { type Root, rootsOf } from './discovery'
import { settleDismissals } from './dismissals'
import { keptRows } from './kept-notes'
import { Library } from './library'
import type { Analysis } from './reading/analysis'
import { type RowSources, rowOf, sessionOf } from './task-row'

export const newestFirst = (a: Task, b: Task): number =>
  a.updatedAt < b.updatedAt ? 1 : a.updatedAt > b.updatedAt ? -1 : 0

/** The tasks of one machine and the person's data about them. It reads when asked; `live/` keeps it up to date. */
export class Tracker {
  readonly dataFolder: string
  readonly user: UserData
  readonly library: Library
  readonly catalog: Catalog

  constructor(readonly machine: Machine) {
    this.dataFolder = dataFolder(machine)
    this.user = new UserData(this.dataFolder)
    this.library = new Library(this.dataFolder)
    this.catalog = new Catalog(this.library)
  }

  /** For text that scripts and agents read: the chosen language, but never the system's, which they would not expect. */
  get promptLanguage(): Language {
    const { language } = this.user.settings
    return language === 'system' ? 'en' : language
  }

  roots(): Root[] {
    return rootsOf(this.machine, this.user.settings.extraFolders)
  }

  /** Finds every log afresh. */
  async scan(): Promise<void> {
    const { catalog } = this
    const found = catalog.search(this.roots())
    catalog.remove([...catalog.entries.keys()])
    catalog.add(found)
    this.library.keepOnly((key) => catalog.entries.has(key))
    await settleDismissals(this)
  }

  /** The id of the task that an id, a prefix or a path names. */
  resolve(reference: string): string {
    return this.catalog.resolve(reference, [...this.keptRows().keys()])
  }

  logsOf(id: string): TaskLogs {
    const task = this.catalog.arranged.tasks.get(id)
    if (task) return task
    const kept = this.user.get('kept-task', id)
    if (kept) throw new ProblemError('not-found', kept.logFile, 'the log has been deleted; only its note was kept')
    throw new ProblemError('no-such-task', null, `There is no task ${id}.`)
  }

  analyse({ main }: TaskLogs): Promise<Analysis> {
    return this.library.analyse(main, null)
  }

  presenceOf(task: TaskLogs, processes: Processes = lookAtProcesses()): Presence {
    return task.main.agent.presence(sessionOf(task, this.library.glance(task.main.log)), processes)
  }

  /** What rows are made from, as of now. */
  rowSources(): RowSources {
    const processes = lookAtProcesses()
    return {
      glanceAt: (log) => this.library.glance(log),
      presenceOf: (task) => this.presenceOf(task, processes),
      user: this.user,
      settings: this.user.settings,
      now: Date.now(),
    }
  }

  row(id: string): Task {
    return this.keptRows().get(id) ?? rowOf(this.logsOf(id), this.rowSources())
  }

  rows(): Task[] {
    const sources = this.rowSources()
    const rows = this.keptRows()
    for (const [id, task] of this.catalog.arranged.tasks) rows.set(id, rowOf(task, sources))
    return [...rows.values()].sort(newestFirst)
  }

  keptRows(): Map<string, Task> {
    return keptRows(this)
  }

  close(): void {
    this.library.close()
    this.user.close()
  }
}
