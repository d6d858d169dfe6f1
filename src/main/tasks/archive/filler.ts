// Which logs belong in the archive, by the person's settings, and bringing it in line with that.
import { toProblem } from '../../../shared/problem'
import type { Task } from '../../../shared/task'
import { below } from '../../analysis/paths'
import type { Log } from '../../model/log'
import type { StoredEntry } from '../../store/archive'
import type { TaskLogs } from '../discovery/group-logs'
import { selectTasks } from '../operations/list'
import type { TaskList } from '../task-list'
import { keptTaskId } from './archived-logs'
import type { Intake } from './intake'

const DAY_MS = 24 * 60 * 60_000
/** A log that keeps growing is checked byte for byte no more often than this. */
const FULL_CHECK_MS = 60_000

export class Filler {
  private readonly checkedAt = new Map<string, number>()

  constructor(private readonly taskList: TaskList) {}

  /** Those of the tasks that the archive should have, and has not or not whole. */
  due(rows: Task[]): Task[] {
    const { foundLogs, user } = this.taskList
    if (!user.settings.archive || !user.isReadable) return []
    const excluded = this.excluded(rows)
    return rows
      .filter(({ id, updatedAt }) => !excluded.has(id) && Date.parse(updatedAt) >= this.oldest)
      .filter(({ id, problem }) => !problem && this.unseen(foundLogs.grouped.tasks.get(id)).length > 0)
  }

  /**
   * Says whether the list of tasks has changed by it. Throws if the archive cannot be written. A log that cannot be read
   * says so in its own row.
   */
  async take(row: Task): Promise<boolean> {
    const { archive, foundLogs, user } = this.taskList
    const task = foundLogs.grouped.tasks.get(row.id)
    if (!task) return false
    // It may be in a worktree of a project that is left out.
    if (user.settings.archiveExcluded.length > 0) await this.taskList.findProjects(undefined, [task])
    // Most searches find nothing new to take in.
    const { takeIn } = await import('./intake')
    let hasRegrouped = false
    for (const [subagent, log] of this.unseen(task)) {
      const { id, agent, sessionId, workspace } = row
      const about = { task: id, subagent, agent, sessionId, workspace, root: task.main.root }
      const before = archive.latest(id, subagent)
      const intake: Intake = { log, about, before, quick: this.mayCheckQuickly(log, before) }
      const isStillDue = (): boolean => {
        user.refresh()
        const now = archive.latest(id, subagent)
        const isWanted = user.settings.archive && !user.get('forgotten', id) && this.excluded([row]).size === 0
        return isWanted && now?.id === before?.id && now?.seen === before?.seen
      }
      await takeIn(archive, intake, isStillDue).catch((error: unknown) => {
        if (toProblem(error).file === archive.file) throw error
      })
      // Where the archive has more than the log, that is listed as a task too.
      const standings = [before, before && archive.entries.get(before.id)].map((entry) => entry?.standing)
      if (standings[0] !== standings[1]) hasRegrouped = true
    }
    if (hasRegrouped) foundLogs.regroup()
    return hasRegrouped
  }

  /** Removes what was forgotten, is left out or is too old. Says whether there was any. */
  prune(rows: Task[]): boolean {
    const { archive, user } = this.taskList
    const excluded = this.excluded(rows)
    const isRefused = (entry: StoredEntry, { task, workspace, standing } = entry): boolean =>
      user.get('forgotten', task) !== null ||
      (standing !== 'current' && user.get('forgotten', keptTaskId(entry)) !== null) ||
      excluded.has(task) ||
      user.settings.archiveExcluded.some((folder) => workspace !== null && below(folder, workspace) !== null)
    const unwanted = (): StoredEntry[] => {
      const entries = [...archive.entries.values()]
      const recent = [
        ...entries.filter(({ activeAt }) => activeAt >= this.oldest).map(({ task }) => task),
        ...rows.filter(({ updatedAt }) => Date.parse(updatedAt) >= this.oldest).map(({ id }) => id),
      ]
      const isRecent = new Set(recent)
      return entries.filter((entry) => isRefused(entry) || !isRecent.has(entry.task))
    }
    const hasAny = unwanted().length > 0
    if (hasAny) {
      archive.transaction(() => {
        for (const entry of unwanted()) archive.remove(entry.id, isRefused(entry))
      })
      this.taskList.dropGone()
    }
    archive.scrubIfDue(() => this.taskList.logCache.index.scrub())
    return hasAny
  }

  private get oldest(): number {
    const { archiveDays } = this.taskList.user.settings
    return archiveDays === null ? Number.NEGATIVE_INFINITY : Date.now() - archiveDays * DAY_MS
  }

  private excluded(rows: Task[]): Set<string> {
    const { archiveExcluded } = this.taskList.user.settings
    return new Set(
      archiveExcluded
        .flatMap((project) => selectTasks(this.taskList, rows, { all: true, project }))
        .map(({ id }) => id),
    )
  }

  /** The task's logs that have changed since the archive last saw them, each with its subagent's id. */
  private unseen(task: TaskLogs | undefined): [subagent: string, log: Log][] {
    // A log that was named by its path alone is not this machine's to keep.
    if (!task || task.main.log.isArchived || task.main.root === '') return []
    const idOf = ({ key, sessionId }: Log): string =>
      this.taskList.logCache.lastRowData(key)?.session.sessionId ?? sessionId
    const subagents = task.subagents.map(({ log }): [string, Log] => [log.parentId ? log.sessionId : idOf(log), log])
    const all: [string, Log][] = [['', task.main.log], ...subagents]
    return all.filter(([subagent, log]) => this.taskList.archive.latest(task.id, subagent)?.seen !== log.stamp)
  }

  private mayCheckQuickly({ key, size }: Log, before: StoredEntry | undefined): boolean {
    const now = Date.now()
    for (const [other, at] of this.checkedAt) if (now - at > FULL_CHECK_MS) this.checkedAt.delete(other)
    if (before && size > before.log.size && this.checkedAt.has(key)) return true
    if (before) this.checkedAt.set(key, now)
    return false
  }
}
