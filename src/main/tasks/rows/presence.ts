import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import type { Presence } from '../../agents/agent'
import { type Processes, processSnapshot } from '../../system/processes'
import type { TaskLogs } from '../discovery/group-logs'
import type { LogCache } from '../reading/log-cache'
import { LAST_SEEN_LASTS_MS, type LastSeen, livenessByLog, nextLastSeen } from './liveness'
import { sessionOf, writesOf } from './row'

const time = v.number()
const Stored = v.record(
  v.string(),
  v.variant('type', [
    v.object({ type: v.literal('process'), at: time }),
    v.object({ type: v.literal('log'), at: time, activeAt: time, endedAt: v.nullable(time), grewAt: v.nullable(time) }),
  ]),
)

/** Listing the processes starts a program on macOS and Windows, so one list serves every question for this long. */
const PROCESS_LIST_LASTS_MS = 2000

/**
 * Finds out whether a task's agent is alive. What was seen in the last minute is saved, so that a command, which checks
 * once, can tell a kill or a growing log as the app does. Losing that costs half a minute of `unknown`, so trouble with
 * its file stops nothing.
 */
export class PresenceFinder {
  private readonly file: string
  private readonly lastSeen: Map<string, LastSeen>
  private unsaved = false
  private listing: { processes: Processes; at: number } | null = null

  constructor(
    folder: string,
    private readonly logCache: LogCache,
  ) {
    this.file = join(folder, 'last-seen.json')
    this.lastSeen = new Map(this.read())
  }

  /** The next question about a process gets a fresh answer. */
  forgetProcesses(): void {
    this.listing = null
  }

  /** What the processes and the agent's own files say, without the log. */
  findProcess(task: TaskLogs): Presence {
    if (task.main.log.isArchived) return { live: 'no', evidence: 'its log is gone, and it is read from the archive' }
    if (!this.listing || performance.now() - this.listing.at > PROCESS_LIST_LASTS_MS) {
      this.listing = { processes: processSnapshot(), at: performance.now() }
    }
    const { listing } = this
    const asked = performance.now()
    const found = task.main.agent.presence(sessionOf(task, this.logCache.rowData(task.main.log)), listing.processes)
    // The list is made when it is first needed, and a slow one must not be out of date on arrival.
    listing.at += performance.now() - asked
    return found
  }

  of(task: TaskLogs, found: Presence = this.findProcess(task)): Presence {
    if (task.main.log.isArchived) return found
    const now = Date.now()
    const writes = writesOf(task, this.logCache)
    const before = this.lastSeen.get(task.id) ?? null
    const seen = nextLastSeen(before, found, writes, now)
    if (seen && seen !== before) {
      this.lastSeen.set(task.id, seen)
      this.unsaved = true
    }
    const byLog = livenessByLog(found, seen, writes, now)
    if (!byLog) return found
    // What a dead process left behind says nothing of the one that is writing.
    return found.ended ? byLog : { ...found, ...byLog }
  }

  /** Merges with what other processes have saved. */
  save(): void {
    if (!this.unsaved) return
    this.unsaved = false
    for (const [id, theirs] of this.read())
      if (theirs.at > (this.lastSeen.get(id)?.at ?? 0)) this.lastSeen.set(id, theirs)
    for (const [id, { at }] of this.lastSeen) if (Date.now() - at >= LAST_SEEN_LASTS_MS) this.lastSeen.delete(id)
    try {
      const draft = `${this.file}.${process.pid}`
      writeFileSync(draft, JSON.stringify(Object.fromEntries(this.lastSeen)), { mode: 0o600 })
      renameSync(draft, this.file)
    } catch {
      // The next save tries again.
    }
  }

  private read(): [string, LastSeen][] {
    try {
      return Object.entries(v.parse(Stored, JSON.parse(readFileSync(this.file, 'utf8'))))
    } catch {
      return []
    }
  }
}
