import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import { LAST_SEEN_LASTS_MS, type LastSeen } from './liveness'

const time = v.number()
const Stored = v.record(
  v.string(),
  v.variant('type', [
    v.object({ type: v.literal('process'), at: time }),
    v.object({ type: v.literal('log'), at: time, activeAt: time, endedAt: v.nullable(time), grewAt: v.nullable(time) }),
  ]),
)

/**
 * The last minute's sightings, by task. They are saved so that a command, which looks once, can tell a kill or a growing
 * log as the app does. Losing them costs half a minute of `unknown`, so trouble with their file stops nothing.
 */
export class LastSeenFile {
  private readonly file: string
  private readonly known: Map<string, LastSeen>
  private unsaved = false

  constructor(folder: string) {
    this.file = join(folder, 'sightings.json')
    this.known = new Map(this.read())
  }

  get(id: string): LastSeen | null {
    return this.known.get(id) ?? null
  }

  set(id: string, seen: LastSeen | null): void {
    if (!seen || seen === this.known.get(id)) return
    this.known.set(id, seen)
    this.unsaved = true
  }

  /** Merges with what other processes have saved. */
  save(): void {
    if (!this.unsaved) return
    this.unsaved = false
    for (const [id, theirs] of this.read()) if (theirs.at > (this.get(id)?.at ?? 0)) this.known.set(id, theirs)
    for (const [id, { at }] of this.known) if (Date.now() - at >= LAST_SEEN_LASTS_MS) this.known.delete(id)
    try {
      const draft = `${this.file}.${process.pid}`
      writeFileSync(draft, JSON.stringify(Object.fromEntries(this.known)), { mode: 0o600 })
      renameSync(draft, this.file)
    } catch {
      // The next sighting tries again.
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
