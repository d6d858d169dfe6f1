import { resolve } from 'node:path'
import type { LineEdit } from '../../shared/note'
import { ProblemError } from '../../shared/problem'
import type { Language } from '../../shared/settings'
import type { Task } from '../../shared/task'
import type { Presence } from '../agents/agent'
import { Archive } from '../store/archive'
import { UserData } from '../store/user-data'
import { dataFolder, type Machine } from '../system/machine'
import { archivedLogs } from './archive/archived-logs'
import { Chains } from './chains'
import { isForgotten, isForgottenLog } from './discovery/forgotten'
import { FoundLogs } from './discovery/found-logs'
import type { Grouping, TaskLogs } from './discovery/group-logs'
import { type Root, rootsOf } from './discovery/roots'
import { LogCache } from './reading/log-cache'
import type { Analysis } from './reading/whole-log'
import { settleDismissals } from './rows/dismissals'
import { keptRows, lacksLog } from './rows/kept-rows'
import { PresenceFinder } from './rows/presence'
import { Projects } from './rows/project'
import { rowOf } from './rows/row'

export const newestFirst = (a: Task, b: Task): number =>
  a.updatedAt < b.updatedAt ? 1 : a.updatedAt > b.updatedAt ? -1 : 0

/** The tasks of one machine and the person's data about them. It reads when asked; `live/` keeps it up to date. */
export class TaskList {
  readonly dataFolder: string
  readonly user: UserData
  readonly archive: Archive
  readonly logCache: LogCache
  readonly foundLogs: FoundLogs
  readonly presence: PresenceFinder
  readonly projects: Projects
  private linked: { chains: Chains; grouped: Grouping; said: string; revision: number } | null = null
  private said: { records: unknown; text: string } | null = null

  constructor(readonly machine: Machine) {
    this.dataFolder = dataFolder(machine)
    this.user = new UserData(this.dataFolder)
    this.logCache = new LogCache(
      this.dataFolder,
      (key) => this.editsOf(this.foundLogs.grouped.owners.get(key)?.id ?? ''),
      (key) => isForgottenLog(this.user, key),
    )
    this.archive = new Archive(this.dataFolder)
    this.foundLogs = new FoundLogs(
      this.logCache,
      (withLog) => archivedLogs(this.archive, this.user, this.roots(), withLog),
      (entry) => isForgotten(this.user, entry),
    )
    this.presence = new PresenceFinder(this.dataFolder, this.logCache)
    this.projects = new Projects(this.logCache, machine.home)
  }

  /** Follows new logs and the person's links at once, and what is added to a log only after `relink`. */
  get chains(): Chains {
    const { logCache, user } = this
    const { grouped } = this.foundLogs
    const said = this.linksSaid()
    if (this.linked?.grouped === grouped && this.linked.said === said) return this.linked.chains
    const chains = new Chains(grouped.tasks, ({ main }) => logCache.rowData(main.log), user)
    this.linked = { chains, grouped, said, revision: logCache.revision }
    return chains
  }

  /** As text, since the records are read anew after anything is saved, and mostly say the same. */
  private linksSaid(): string {
    const records = this.user.all('link')
    if (this.said?.records !== records)
      this.said = { records, text: JSON.stringify([...records, ...this.user.all('handoff')]) }
    return this.said.text
  }

  /** Finding the links goes through every task, which is too much to do at each record. */
  relink(): void {
    if (this.linked?.revision !== this.logCache.revision) this.linked = null
  }

  /** Finds the repositories of the tasks' folders and of those that the person names. */
  findProjects(named?: string, tasks: Iterable<TaskLogs> = this.foundLogs.grouped.tasks.values()): Promise<void> {
    const folders = new Map(this.user.settings.archiveExcluded.map((folder) => [folder, 0]))
    if (named !== undefined) folders.set(resolve(named), Date.now())
    for (const { id, main } of tasks) {
      const { session, trail } = this.logCache.rowData(main.log)
      const folder = this.user.get('workspace', id) ?? session.workspace
      if (folder) folders.set(folder, Math.max(folders.get(folder) ?? 0, trail.first?.at ?? 0))
    }
    return this.projects.lookUp(folders)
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
    const { foundLogs, logCache } = this
    foundLogs.byKey.clear()
    foundLogs.add(foundLogs.search(this.roots()))
    foundLogs.complete()
    logCache.keepOnly((key) => foundLogs.has(key))
    await settleDismissals(this)
  }

  /** After tasks were forgotten or taken out of the archive: nothing of them stays in memory or in the index. */
  dropGone(): void {
    const { foundLogs, logCache } = this
    foundLogs.removeForgotten()
    logCache.keepOnly((key) => foundLogs.has(key))
  }

  /** The id of the task that an id, a prefix or a path names. */
  resolve(reference: string): string {
    return this.foundLogs.resolve(reference, [...this.keptRows().keys()])
  }

  logsOf(id: string): TaskLogs {
    const task = this.foundLogs.grouped.tasks.get(id)
    if (task) return task
    const kept = this.user.get('kept-task', id)
    if (kept) throw new ProblemError('not-found', kept.logFile, 'the log has been deleted; only its note was kept')
    throw new ProblemError('no-such-task', null, `There is no task ${id}.`)
  }

  editsOf(id: string): LineEdit[] {
    return this.user.get('edits', id)?.lines ?? []
  }

  analyse({ main }: TaskLogs): Promise<Analysis> {
    return this.logCache.analyse(main, null)
  }

  rowOf(task: TaskLogs, presence: Presence = this.presence.of(task)): Task {
    return rowOf(task, presence, this)
  }

  row(id: string): Task {
    return this.keptRow(id) ?? this.rowOf(this.logsOf(id))
  }

  /** A `presence` stands for every task's, where it does not matter whose agent lives. */
  rows(presence?: Presence): Task[] {
    const rows = this.keptRows()
    for (const [id, task] of this.foundLogs.grouped.tasks) rows.set(id, this.rowOf(task, presence))
    return [...rows.values()].sort(newestFirst)
  }

  keptRow(id: string): Task | undefined {
    return lacksLog(this, id) ? this.keptRows().get(id) : undefined
  }

  keptRows(): Map<string, Task> {
    return keptRows(this, () => this.roots())
  }

  close(): void {
    this.presence.save()
    this.logCache.close()
    this.archive.close()
    this.user.close()
  }
}
