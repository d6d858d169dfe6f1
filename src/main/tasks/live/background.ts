import type { Activity } from '../../../shared/api'
import { chooseLanguage } from '../../../shared/settings'
import type { Task, TaskReport } from '../../../shared/task'
import { noteFor } from '../operations/notes'
import { analyseTask } from '../operations/report'
import type { TaskList } from '../task-list'
import { WorkQueue } from './work-queue'

const DAY_MS = 24 * 60 * 60_000
/** Agents delete logs after about a month, so the notes of older stalls are past saving in the background. */
const NOTE_WORTH_KEEPING_MS = 45 * DAY_MS
const GIT_GATHER_MS = 1000

/** Whether the agent's edits have all been committed, the last of them after the task stalled. */
export function wasCommittedSince({ changes, updatedAt }: Pick<TaskReport, 'changes' | 'updatedAt'>): boolean {
  const edits = changes.filter(({ verdict, ignored }) => verdict !== 'unclaimed' && !ignored)
  const isLater = ({ foundIn }: (typeof edits)[number]): boolean =>
    Date.parse(foundIn?.at ?? '') > Date.parse(updatedAt)
  return edits.every(({ verdict }) => verdict === 'committed') && edits.some(isLater)
}

/** The slow work behind the list: reading whole logs, and asking git about the tasks that need attention. */
export class Background {
  private readonly unread = new WorkQueue((id) => this.analyse(id))
  private readonly unchecked = new WorkQueue((id) => this.check(id), GIT_GATHER_MS)
  private done = 0

  constructor(
    private readonly taskList: TaskList,
    private readonly changed: (id: string) => void,
    private readonly checked: (report: TaskReport) => void,
  ) {}

  get progress(): Activity['analysing'] {
    return this.unread.size > 0 ? { done: this.done, total: this.done + this.unread.size } : null
  }

  /** Queues what is still to be learnt of rows that are new or have changed. */
  consider(rows: Task[]): void {
    const unread = rows.filter(({ lostCount, problem }) => lostCount === null && !problem)
    const [only] = unread
    if (only && unread.length === 1) this.unread.addFirst(only.id)
    else this.unread.add(unread.map(({ id }) => id))
    this.recheck(rows.filter((row) => row.lostCount !== null && this.needsGit(row)))
  }

  recheck(rows: Task[]): void {
    this.unchecked.add(rows.map(({ id }) => id))
  }

  async stop(): Promise<void> {
    await Promise.all([this.unread.stop(), this.unchecked.stop()])
  }

  private needsGit({ id, group, setAside, stalled, status, updatedAt, problem }: Task): boolean {
    if (problem || setAside === 'log-deleted' || status === 'running') return false
    const isKept = this.taskList.user.get('kept-task', id) !== null
    if (!stalled) return isKept && this.taskList.user.get('edits', id) === null
    return group === 'stalled' || (!isKept && Date.now() - Date.parse(updatedAt) < NOTE_WORTH_KEEPING_MS)
  }

  private async analyse(id: string): Promise<void> {
    // A log that cannot be read says so in its own row.
    const analysed = await analyseTask(this.taskList, id, { isBulk: true }).catch(() => null)
    if (analysed && Date.now() - Date.parse(analysed.row.updatedAt) > DAY_MS) {
      for (const { log } of [analysed.task.main, ...analysed.task.subagents]) this.taskList.logCache.release(log.key)
      this.taskList.logCache.index.flush()
    }
    this.done = this.unread.size === 0 ? 0 : this.done + 1
    this.changed(id)
  }

  private async check(id: string): Promise<void> {
    const { foundLogs, logCache, user } = this.taskList
    const log = foundLogs.grouped.tasks.get(id)?.main.log
    const language = chooseLanguage(user.settings.language, Intl.DateTimeFormat().resolvedOptions().locale)
    const checked = log && (await noteFor(this.taskList, id, { language }).catch(() => null))
    if (!checked || log !== foundLogs.grouped.tasks.get(id)?.main.log) return
    this.checked(checked.report)
    const rowData = logCache.rowData(log)
    const committed = wasCommittedSince(checked.report)
    if (committed === rowData.committed) return
    logCache.remember(log, { ...rowData, committed })
    this.changed(id)
  }
}
