// On macOS and Windows, appending to a file that is held open raises no watch event until it is closed.
import type { Task } from '../../../shared/task'
import type { FoundLog } from '../discovery/roots'
import { newestFirst, type TaskList } from '../task-list'
import { FilePoll } from './file-poll'

/** Of each agent: its latest tasks, and as many of its latest stalls. Also the latest subagents of a task at work. */
const LATEST = 12

const isAtWork = ({ live, status }: Task): boolean =>
  live === 'yes' || status === 'running' || (status === 'waiting' && live !== 'no')

/** The tasks whose logs are likeliest to be written next. */
function likelyToGrow(rows: Task[]): Task[] {
  const agents = new Set(rows.map(({ agent }) => agent))
  const sorted = rows.toSorted(newestFirst)
  const latest = [...agents].flatMap((agent) => {
    const own = sorted.filter((row) => row.agent === agent)
    return [...own.slice(0, LATEST), ...own.filter(({ group }) => group === 'stalled').slice(0, LATEST)]
  })
  return [...new Set([...rows.filter(isAtWork), ...latest])]
}

/** Looks at the size of recent and open logs. */
export class LogPoll {
  private readonly files = new FilePoll()
  private chosen: Task[] | null = null

  constructor(
    private readonly taskList: TaskList,
    private readonly rows: ReadonlyMap<string, Task>,
    private readonly onChange: (entry: FoundLog) => void,
  ) {}

  rowsChanged(): void {
    this.chosen = null
  }

  async poll(): Promise<void> {
    this.chosen ??= likelyToGrow([...this.rows.values()])
    const entries = new Map(this.chosen.flatMap((row) => this.logsOf(row)).map((entry) => [entry.log.file, entry]))
    this.files.keepOnly(new Set(entries.keys()))
    for (const [file, entry] of entries) {
      // A database grows in its write-ahead log.
      if (await this.files.changed(file, /\.(vsc)?db$/.test(file) ? [file, `${file}-wal`] : [file]))
        this.onChange(entry)
    }
  }

  private logsOf(row: Task): FoundLog[] {
    const task = this.taskList.foundLogs.grouped.tasks.get(row.id)
    if (!task) return []
    // A subagent that cannot be seen may be all that writes, while its parent reads as interrupted.
    const subagents = isAtWork(row) || row.status === 'interrupted' ? task.subagents : []
    return [
      task.main,
      ...subagents.toSorted((a, b) => b.log.modifiedAt - a.log.modifiedAt).slice(0, isAtWork(row) ? LATEST : 1),
    ]
  }
}
