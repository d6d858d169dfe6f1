import type { LineEdit } from '../../shared/note'
import { ProblemError } from '../../shared/problem'
import type { Language } from '../../shared/settings'
import type { Task } from '../../shared/task'
import type { Presence } from '../agents/agent'
import { UserData } from '../store/user-data'
import { dataFolder, type Machine } from '../system/machine'
import { lookAtProcesses, type Processes } from '../system/processes'
import { FoundLogs } from './discovery/found-logs'
import type { TaskLogs } from './discovery/group-logs'
import { type Root, rootsOf } from './discovery/roots'
import { settleDismissals } from './operations/dismiss'
import { keptRows } from './operations/keep-note'
import { LogCache } from './reading/log-cache'
import type { Analysis } from './reading/whole-log'
import { LastSeenFile } from './rows/last-seen'
import { livenessByLog, nextLastSeen } from './rows/liveness'
import { type RowSources, rowOf, sessionOf, writesOf } from './rows/row'

/** Listing the processes starts a program on macOS and Windows, so one list serves every question for this long. */
const PROCESS_LIST_LASTS_MS = 2000

export const newestFirst = (a: Task, b: Task): number =>
  a.updatedAt < b.updatedAt ? 1 : a.updatedAt > b.updatedAt ? -1 : 0

/** The tasks of one machine and the person's data about them. It reads when asked; `live/` keeps it up to date. */
export class TaskList {
  readonly dataFolder: string
  readonly user: UserData
  readonly logCache: LogCache
  readonly foundLogs: FoundLogs
  readonly lastSeen: LastSeenFile
  private listing: { processes: Processes; at: number } | null = null

  constructor(readonly machine: Machine) {
    this.dataFolder = dataFolder(machine)
    this.user = new UserData(this.dataFolder)
    this.logCache = new LogCache(this.dataFolder, (key) =>
      this.editsOf(this.foundLogs.grouped.owners.get(key)?.id ?? ''),
    )
    this.foundLogs = new FoundLogs(this.logCache)
    this.lastSeen = new LastSeenFile(this.dataFolder)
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
    const { foundLogs } = this
    const found = foundLogs.search(this.roots())
    foundLogs.remove([...foundLogs.byKey.keys()])
    foundLogs.add(found)
    this.logCache.keepOnly((key) => foundLogs.byKey.has(key))
    await settleDismissals(this)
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

  /** The next question about a process gets a fresh answer. */
  forgetProcesses(): void {
    this.listing = null
  }

  /** What the processes and the agent's own files say, without the log. */
  findProcess(task: TaskLogs): Presence {
    if (!this.listing || performance.now() - this.listing.at > PROCESS_LIST_LASTS_MS) {
      this.listing = { processes: lookAtProcesses(), at: performance.now() }
    }
    const { listing } = this
    const asked = performance.now()
    const found = task.main.agent.presence(sessionOf(task, this.logCache.rowData(task.main.log)), listing.processes)
    // The list is made when it is first needed, and a slow one must not be out of date on arrival.
    listing.at += performance.now() - asked
    return found
  }

  presenceOf(task: TaskLogs, found: Presence = this.findProcess(task)): Presence {
    const now = Date.now()
    const writes = writesOf(task, (log) => this.logCache.rowData(log))
    const seen = nextLastSeen(this.lastSeen.get(task.id), found, writes, now)
    this.lastSeen.set(task.id, seen)
    const byLog = livenessByLog(found, seen, writes, now)
    if (!byLog) return found
    // What a dead process left behind says nothing of the one that is writing.
    return found.ended ? byLog : { ...found, ...byLog }
  }

  /** What rows are made from, as of now. */
  rowSources(): RowSources {
    return {
      rowDataFor: (log) => this.logCache.rowData(log),
      presenceOf: (task) => this.presenceOf(task),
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
    for (const [id, task] of this.foundLogs.grouped.tasks) rows.set(id, rowOf(task, sources))
    return [...rows.values()].sort(newestFirst)
  }

  keptRows(): Map<string, Task> {
    return keptRows(this)
  }

  close(): void {
    this.lastSeen.save()
    this.logCache.close()
    this.user.close()
  }
}
