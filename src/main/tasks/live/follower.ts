import { existsSync } from 'node:fs'
import { sep } from 'node:path'
import { setImmediate as pause } from 'node:timers/promises'
import type { Log } from '../../model/log'
import { arrangingFacts } from '../arrangement'
import { type Entry, isFolder, type Root } from '../discovery'
import type { Analysis } from '../reading/analysis'
import type { Tracker } from '../tracker'

export interface FollowerEvents {
  /** Logs came or went, or now belong together differently. */
  rearranged(): void
  /** `visibly` is false when only bookkeeping was appended. */
  taskChanged(id: string, visibly: boolean): void
}

/** The first rows appear after this many logs. Each later batch is twice the one before. */
const FIRST_BATCH = 100
const SLICE_MS = 20

const visiblePart = ({ progress, position, identity }: Analysis): string =>
  JSON.stringify([progress, position.allRows, identity.skipped])

const looksDifferent = (before: Analysis, after: Analysis): boolean =>
  before.fingerprint.marks !== after.fingerprint.marks || visiblePart(before) !== visiblePart(after)

/** Keeps the catalog in step with the disk. */
export class Follower {
  /** The latest state of each log that is being read or waits to be. */
  private readonly newest = new Map<string, Log>()
  private readonly reading = new Set<Promise<void>>()

  constructor(
    private readonly tracker: Tracker,
    private readonly events: FollowerEvents,
  ) {}

  /** Looks through the given roots, or all of them. New logs are taken newest first. */
  async scan(only?: Root[]): Promise<void> {
    const { catalog, library } = this.tracker
    const found = only ? catalog.searchAgain(only) : catalog.search(this.tracker.roots())
    const keys = new Set(found.map(({ log }) => log.key))
    const inScope = ({ agent, root }: Entry): boolean =>
      !only || only.some((each) => each.agent === agent && each.path === root)
    const gone = [...catalog.entries].filter(([key, entry]) => !keys.has(key) && inScope(entry)).map(([key]) => key)
    const added = found
      .filter(({ log }) => !catalog.entries.has(log.key))
      .sort((a, b) => b.log.modifiedAt - a.log.modifiedAt)
    for (const entry of found) if (catalog.entries.has(entry.log.key)) this.take(entry)
    if (gone.length > 0) catalog.remove(gone)
    for (let from = 0, size = FIRST_BATCH; from < added.length; from += size, size *= 2) {
      await this.addBatch(added.slice(from, from + size))
    }
    if (gone.length > 0) this.events.rearranged()
    if (!only) library.keepOnly((key) => catalog.entries.has(key))
  }

  /** Says what the file was. After a `bulk` change, logs may have come or gone and the root has to be searched again. */
  fileChanged(root: Root, path: string): 'log' | 'bulk' | 'other' {
    if (isFolder(path)) return 'bulk'
    const logs = this.logsAt(root, path)
    for (const log of logs) this.take({ agent: root.agent, root: root.path, log })
    if (logs.length > 0) return logs.length > 1 ? 'bulk' : 'log'
    const wasLog = ({ log }: Entry): boolean => log.file === path || log.file.startsWith(path + sep)
    return !existsSync(path) && [...this.tracker.catalog.entries.values()].some(wasLog) ? 'bulk' : 'other'
  }

  /** A log that seemed only to have grown has turned out to be edited. */
  edited(key: string): void {
    this.tracker.catalog.rearrange()
    this.events.rearranged()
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

  private async addBatch(entries: Entry[]): Promise<void> {
    const { catalog, library } = this.tracker
    let sliceEnd = performance.now() + SLICE_MS
    for (const { log } of entries) {
      if (!log.parentId && !catalog.entries.has(log.key)) library.glance(log)
      if (performance.now() < sliceEnd) continue
      await pause()
      sliceEnd = performance.now() + SLICE_MS
    }
    catalog.add(entries.filter(({ log }) => !catalog.entries.has(log.key)))
    library.index.flush()
    this.events.rearranged()
  }

  private take(found: Entry): void {
    const { catalog } = this.tracker
    const { log } = found
    const entry = catalog.entries.get(log.key)
    if (!entry) {
      catalog.add([found])
      this.events.rearranged()
      this.tell(log.key, true)
    } else if (this.newest.has(log.key)) this.newest.set(log.key, log)
    else if (entry.log.stamp !== log.stamp) {
      this.newest.set(log.key, log)
      const reading: Promise<void> = this.catchUp(entry).finally(() => this.reading.delete(reading))
      this.reading.add(reading)
    }
  }

  private async catchUp(entry: Entry): Promise<void> {
    const { key } = entry.log
    for (let log = this.newest.get(key); log && log.stamp !== entry.log.stamp; log = this.newest.get(key)) {
      await this.read(entry, log)
    }
    this.newest.delete(key)
  }

  private async read(entry: Entry, log: Log): Promise<void> {
    const { catalog, library } = this.tracker
    const before = library.lastGlance(log.key)
    const owner = catalog.arranged.owners.get(log.key)
    let visibly = true
    // Only a log that has been analysed before can be read on from where that stopped.
    if (owner && before && before.lostCount !== null) {
      const base = owner.main === entry ? null : (library.lastGlance(owner.main.log.key)?.session.workspace ?? '')
      const earlier = library.heldAnalysis(log.key)
      const analysis = await library.analyse(entry, base, log).catch(() => null)
      visibly = !earlier || !analysis || looksDifferent(earlier, analysis)
    } else entry.log = log
    const after = log.parentId ? null : library.glance(log)
    if (after && (!before || !owner || after.session.lineage || arrangingFacts(before) !== arrangingFacts(after))) {
      catalog.rearrange()
      this.events.rearranged()
    }
    this.tell(log.key, visibly)
  }

  private tell(key: string, visibly: boolean): void {
    const owner = this.tracker.catalog.arranged.owners.get(key)
    if (owner) this.events.taskChanged(owner.id, visibly)
  }
}
