import type { ArchiveState } from '../../../shared/archive'
import type { Task } from '../../../shared/task'
import { Filler } from '../archive/filler'
import { newestFirst, type TaskList } from '../task-list'
import { WorkQueue } from './work-queue'

/** A log that is being written is taken in this often, and not at each of its records. */
const GATHER_MS = 5000

/** Fills the archive in the background, newest first, and keeps it up with the logs and the settings. */
export class Archiver {
  private readonly filler: Filler
  private readonly backlog = new WorkQueue((id) => this.takeFromBacklog(id))
  private readonly changed = new WorkQueue((id) => this.take(id), GATHER_MS)
  /** The backlog's tasks, the one in hand included. */
  private readonly left = new Set<string>()
  private done = 0
  private forgotten: string
  /** Each task would fail alike, so the rest wait for the next review. */
  private hasFailed = false

  constructor(
    private readonly taskList: TaskList,
    private readonly rows: ReadonlyMap<string, Task>,
    private readonly events: { regrouped(): void; progressed(): void },
  ) {
    this.filler = new Filler(taskList)
    this.forgotten = this.forgottenNow()
  }

  get state(): ArchiveState {
    const { archive, user } = this.taskList
    const filling = this.left.size > 0 ? { done: this.done, total: this.done + this.left.size } : null
    return { on: user.settings.archive, bytes: archive.bytes, filling, problem: archive.problem }
  }

  /** Compares the whole list with the archive and the settings. */
  review(): void {
    const rows = [...this.rows.values()].sort(newestFirst)
    this.hasFailed = false
    try {
      if (this.filler.prune(rows)) this.events.regrouped()
    } catch {
      // The reason is in `state`, and the next review tries again.
    }
    const due = this.dueIds(rows)
    for (const id of due) this.left.add(id)
    this.backlog.add(due)
  }

  follow(rows: Task[]): void {
    this.changed.add(this.dueIds(rows).filter((id) => !this.left.has(id)))
  }

  /** Says whether tasks have been forgotten or brought back, here or by another process. */
  followForgetting(): boolean {
    const before = this.forgotten
    this.forgotten = this.forgottenNow()
    if (before === this.forgotten) return false
    this.taskList.dropGone()
    try {
      // This process may have saved something of them in the meantime.
      this.taskList.logCache.index.scrub()
    } catch {
      // Another process has the index open, and the next forgetting tries again.
    }
    return true
  }

  tick(): void {
    if (!this.taskList.archive.changedElsewhere()) return
    this.taskList.foundLogs.regroup()
    this.events.regrouped()
    this.review()
  }

  async stop(): Promise<void> {
    await Promise.all([this.backlog.stop(), this.changed.stop()])
  }

  private dueIds(rows: Task[]): string[] {
    return this.filler.due(rows).map(({ id }) => id)
  }

  private forgottenNow(): string {
    return [...this.taskList.user.all('forgotten').keys()].join('\n')
  }

  private async takeFromBacklog(id: string): Promise<void> {
    await this.take(id)
    this.left.delete(id)
    this.done = this.left.size === 0 ? 0 : this.done + 1
    // It may have grown while it was read.
    const row = this.rows.get(id)
    if (row && !this.hasFailed) this.follow([row])
    this.events.progressed()
  }

  private async take(id: string): Promise<void> {
    const row = this.rows.get(id)
    if (!row || this.hasFailed || this.filler.due([row]).length === 0) return
    try {
      if (await this.filler.take(row)) this.events.regrouped()
    } catch {
      this.hasFailed = true
    }
  }
}
