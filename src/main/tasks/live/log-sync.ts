import { existsSync } from 'node:fs'
import { sep } from 'node:path'
import type { Log } from '../../model/log'
import { groupingKey } from '../discovery/group-logs'
import { type FoundLog, isFolder, type Root } from '../discovery/roots'
import { forEachInSlices } from '../reading/in-slices'
import type { Analysis } from '../reading/whole-log'
import type { TaskList } from '../task-list'

export interface LogSyncEvents {
  /** Logs came or went, or now belong together differently. */
  regrouped(): void
  /** `visibly` is false when only bookkeeping was appended. */
  taskChanged(id: string, visibly: boolean): void
}

/** The first rows appear after this many logs. Each later batch is twice the one before. */
const FIRST_BATCH = 100

const visiblePart = ({ progress, position, identity }: Analysis): string =>
  JSON.stringify([progress, position.allRows, identity.skipped])

const looksDifferent = (before: Analysis, after: Analysis): boolean =>
  before.fingerprint.marks !== after.fingerprint.marks || visiblePart(before) !== visiblePart(after)

/** Keeps the found logs in step with the disk. */
export class LogSync {
  /** The latest state of each log that is being read or waits to be. */
  private readonly newest = new Map<string, Log>()
  private readonly reading = new Set<Promise<void>>()
  private scansAdding = 0

  constructor(
    private readonly taskList: TaskList,
    private readonly events: LogSyncEvents,
  ) {}

  /** A scan has found logs that are not listed yet, so a task that is missing may still turn up. */
  get isAdding(): boolean {
    return this.scansAdding > 0
  }

  /** Searches the given roots, or all of them. New logs are taken newest first. */
  async scan(only?: Root[]): Promise<void> {
    const { foundLogs, logCache } = this.taskList
    const found = only ? foundLogs.searchAgain(only) : foundLogs.search(this.taskList.roots())
    const keys = new Set(found.map(({ log }) => log.key))
    const inScope = ({ agent, root }: FoundLog): boolean =>
      !only || only.some((each) => each.agent === agent && each.path === root)
    const gone = [...foundLogs.byKey].filter(([key, entry]) => !keys.has(key) && inScope(entry)).map(([key]) => key)
    const added = found
      .filter(({ log }) => !foundLogs.byKey.has(log.key))
      .sort((a, b) => b.log.modifiedAt - a.log.modifiedAt)
    for (const entry of found) if (foundLogs.byKey.has(entry.log.key)) this.take(entry)
    if (gone.length > 0) foundLogs.remove(gone)
    await this.addAll(added)
    const isFirst = !only && foundLogs.complete()
    if (isFirst || gone.length + added.length > 0) this.events.regrouped()
    if (!only) logCache.keepOnly((key) => foundLogs.has(key))
  }

  /** Says what the file was. After a `bulk` change, logs may have come or gone and the root has to be searched again. */
  fileChanged(root: Root, path: string): 'log' | 'bulk' | 'other' {
    if (isFolder(path)) return 'bulk'
    const logs = this.logsAt(root, path)
    for (const log of logs) this.take({ agent: root.agent, root: root.path, log })
    if (logs.length > 0) return logs.length > 1 ? 'bulk' : 'log'
    const wasLog = ({ log }: FoundLog): boolean => log.file === path || log.file.startsWith(path + sep)
    return !existsSync(path) && [...this.taskList.foundLogs.byKey.values()].some(wasLog) ? 'bulk' : 'other'
  }

  /** A log that seemed only to have grown has turned out to be edited. */
  edited(key: string): void {
    this.taskList.foundLogs.regroup()
    this.events.regrouped()
    this.tell(key, true)
  }

  async idle(): Promise<void> {
    await Promise.all(this.reading)
  }

  private logsAt({ agent }: Root, path: string): Log[] {
    try {
      return agent.logsAt(path)
    } catch {
      // It went again, or cannot be read yet; the next scan reports what lasts.
      return []
    }
  }

  private async addAll(entries: FoundLog[]): Promise<void> {
    this.scansAdding++
    try {
      for (let from = 0, size = FIRST_BATCH; from < entries.length; from += size, size *= 2) {
        if (from > 0) this.events.regrouped()
        await this.addBatch(entries.slice(from, from + size))
      }
    } finally {
      this.scansAdding--
    }
  }

  private async addBatch(entries: FoundLog[]): Promise<void> {
    const { foundLogs, logCache } = this.taskList
    await forEachInSlices(entries, ({ log }) => {
      if (!log.parentId && !foundLogs.byKey.has(log.key)) logCache.rowData(log)
    })
    foundLogs.add(entries.filter(({ log }) => !foundLogs.byKey.has(log.key)))
    logCache.index.flush()
  }

  private take(found: FoundLog): void {
    const { foundLogs } = this.taskList
    const { log } = found
    const entry = foundLogs.byKey.get(log.key)
    if (!entry) {
      foundLogs.add([found])
      if (!foundLogs.byKey.has(log.key)) return
      this.events.regrouped()
      this.tell(log.key, true)
    } else if (this.newest.has(log.key)) this.newest.set(log.key, log)
    else if (entry.log.stamp !== log.stamp) {
      this.newest.set(log.key, log)
      const reading: Promise<void> = this.catchUp(entry).finally(() => this.reading.delete(reading))
      this.reading.add(reading)
    }
  }

  private async catchUp(entry: FoundLog): Promise<void> {
    const { key } = entry.log
    for (let log = this.newest.get(key); log && log.stamp !== entry.log.stamp; log = this.newest.get(key)) {
      await this.read(entry, log)
    }
    this.newest.delete(key)
  }

  private async read(entry: FoundLog, log: Log): Promise<void> {
    const { foundLogs, logCache } = this.taskList
    const before = logCache.lastRowData(log.key)
    const owner = foundLogs.grouped.owners.get(log.key)
    let visibly = true
    // Only a log that has been analysed before can be read on from where that stopped.
    if (owner && before && before.lostCount !== null) {
      const base = owner.main === entry ? null : (logCache.lastRowData(owner.main.log.key)?.session.workspace ?? '')
      const earlier = logCache.heldAnalysis(log.key)
      const analysis = await logCache.analyse(entry, base, log).catch(() => null)
      visibly = !earlier || !analysis || looksDifferent(earlier, analysis)
    } else entry.log = log
    const after = log.parentId ? null : logCache.rowData(log)
    if (after && (!before || !owner || after.session.lineage || groupingKey(before) !== groupingKey(after))) {
      foundLogs.regroup()
      this.events.regrouped()
    }
    this.tell(log.key, visibly)
  }

  private tell(key: string, visibly: boolean): void {
    const owner = this.taskList.foundLogs.grouped.owners.get(key)
    if (owner) this.events.taskChanged(owner.id, visibly)
  }
}
