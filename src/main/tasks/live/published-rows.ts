import type { Task } from '../../../shared/task'
import type { Presence } from '../../agents/agent'
import type { Chains } from '../chains'
import type { TaskLogs } from '../discovery/group-logs'
import type { TaskList } from '../task-list'

/** A row whose time alone has moved is published no more often than this. */
const TIME_THROTTLE_MS = 60_000

export interface RowChange {
  before: Task | null
  after: Task
}

export function looksTheSame(before: Task, after: Task): boolean {
  const timeless = (task: Task): string => JSON.stringify({ ...task, updatedAt: null })
  const moved = Math.abs(Date.parse(after.updatedAt) - Date.parse(before.updatedAt))
  return moved < TIME_THROTTLE_MS && timeless(before) === timeless(after)
}

/** The task list as it was last published. */
export class PublishedRows {
  readonly rows = new Map<string, Task>()
  /** Asking the system is dear, so an answer stands until `forgetPresence`. */
  readonly presence = new Map<string, Presence>()
  /** When each row that rests on a recent write has to be worked out again. */
  private readonly expiries = new Map<string, number>()
  private chains: Chains | null = null

  constructor(
    private readonly taskList: TaskList,
    private readonly publish: (changes: RowChange[], removed: string[]) => void,
    /** Only then is a task without a log known to have lost it. */
    private readonly hasEveryLog: () => boolean,
  ) {}

  forgetPresence(ids: string[]): void {
    if (ids.length > 0) this.taskList.presence.forgetProcesses()
    for (const id of ids) this.presence.delete(id)
  }

  takeExpired(now: number): string[] {
    const expired = [...this.expiries].filter(([, at]) => at <= now).map(([id]) => id)
    for (const id of expired) this.expiries.delete(id)
    return expired
  }

  /** Brings the rows that speak of one another up to date with what has been read since. */
  relink(): void {
    this.taskList.relink()
    const [before, chains] = [this.chains, this.taskList.chains]
    this.chains = chains
    if (chains !== before) this.refresh([...new Set([...(before?.linkedIds ?? []), ...chains.linkedIds])])
  }

  /** Works out the given rows again, or all of them, and publishes those that differ. */
  refresh(ids?: string[]): void {
    const { tasks } = this.taskList.foundLogs.grouped
    const presenceOf = (task: TaskLogs): Presence => {
      const found = this.presence.get(task.id) ?? this.taskList.presence.findProcess(task)
      this.presence.set(task.id, found)
      const presence = this.taskList.presence.of(task, found)
      if (presence.expiresAt !== undefined) this.expiries.set(task.id, presence.expiresAt)
      return presence
    }
    if (!ids) this.chains = this.taskList.chains
    const chosen = ids ? ids.flatMap((id) => tasks.get(id) ?? []) : [...tasks.values()]
    const kept = ids || !this.hasEveryLog() ? null : this.taskList.keptRows()
    const changes: RowChange[] = []
    for (const after of [
      ...chosen.map((task) => this.taskList.rowOf(task, presenceOf(task))),
      ...(kept?.values() ?? []),
    ]) {
      const before = this.rows.get(after.id) ?? null
      if (before && looksTheSame(before, after)) continue
      this.rows.set(after.id, after)
      changes.push({ before, after })
    }
    const removed = kept ? [...this.rows.keys()].filter((id) => !tasks.has(id) && !kept.has(id)) : []
    for (const id of removed) this.rows.delete(id)
    this.forgetPresence(removed)
    if (changes.length + removed.length > 0) this.publish(changes, removed)
  }
}
