import { statSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import { type Problem, ProblemError, throwProblem } from '../../shared/problem'
import { DEFAULT_SETTINGS, type Settings, SettingsSchema } from '../../shared/settings'
import type { Database } from '../system/sqlite'
import { inTransaction, openPrivate, scrub } from './database'
import { migrate, refuseNewer, storeProblem } from './migrations'
import { RECORDS, type RecordKind, type RecordOf } from './user-records'

/** Released entries never change. */
export const MIGRATIONS: readonly string[] = [
  `CREATE TABLE records (
     kind TEXT NOT NULL, key TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (kind, key)
   ) WITHOUT ROWID`,
]

function settingsFrom(stored: ReadonlyMap<string, unknown>): Settings {
  const valid = [...stored].filter(([name, value]) => v.is(SettingsSchema, { ...DEFAULT_SETTINGS, [name]: value }))
  return v.parse(SettingsSchema, { ...DEFAULT_SETTINGS, ...Object.fromEntries(valid) })
}

/** Differs once the file has been written or replaced. Null while there is nothing in it. */
function stampOf(file: string): string | null {
  try {
    const { dev, ino, size, ctimeMs } = statSync(file)
    return size > 0 ? `${dev}:${ino}:${size}:${ctimeMs}` : null
  } catch {
    return null
  }
}

/**
 * What the person decided or wrote. It is never rebuilt or overwritten: if it cannot be opened, reads find nothing and
 * writes fail with the reason.
 */
export class UserData {
  problem: Problem | null = null
  private readonly file: string
  private database: Database | null = null
  private readonly cache = new Map<RecordKind, Map<string, unknown>>()
  private parsedSettings: { stored: unknown; settings: Settings } | null = null
  private seenVersion: unknown
  /** The file as this process last left it. */
  private stamp: string | null = null
  private wasReopened = false
  private hasChanged = false

  constructor(
    folder: string,
    private readonly migrations: readonly string[] = MIGRATIONS,
  ) {
    this.file = join(folder, 'user.db')
    this.open()
    this.changedElsewhere()
  }

  /** If not, what the person has forgotten or left out is unknown. */
  get isReadable(): boolean {
    return this.database !== null || this.problem === null
  }

  get<Kind extends RecordKind>(kind: Kind, key: string): RecordOf<Kind> | null {
    if (kind !== 'kept-note') return this.all(kind).get(key) ?? null
    return this.select(kind, 'AND key = ?', key).get(key) ?? null
  }

  all<Kind extends RecordKind>(kind: Kind): ReadonlyMap<string, RecordOf<Kind>> {
    const records = this.cache.get(kind) ?? this.select(kind, '')
    this.cache.set(kind, records)
    // The cache holds, under each kind, only what passed that kind's schema.
    return records as Map<string, RecordOf<Kind>>
  }

  /** Null removes the record. Returns whether a record was written or removed. */
  set<Kind extends RecordKind>(kind: Kind, key: string, value: RecordOf<Kind> | null): boolean {
    return this.transaction((database) => {
      // Work that began before a task was forgotten, here or in another process, must not bring anything of it back.
      if (value !== null && kind !== 'forgotten' && this.get('forgotten', key)) return false
      this.cache.delete(kind)
      const { changes } =
        value === null
          ? database.prepare('DELETE FROM records WHERE kind = ? AND key = ?').run(kind, key)
          : database.prepare('INSERT OR REPLACE INTO records VALUES (?, ?, ?)').run(kind, key, JSON.stringify(value))
      return changes > 0
    })
  }

  /** Everything read inside is fresh, and everything written is saved together or not at all. */
  transaction<T>(work: (database: Database) => T): T {
    if (this.database?.isTransaction) return work(this.database)
    this.followFile()
    const database = this.database ?? this.open()
    if (!database) return throwProblem(this.problem ?? storeProblem('it is closed', this.file))
    try {
      const result = inTransaction(database, () => {
        refuseNewer(database, this.file, this.migrations.length)
        this.cache.clear()
        return work(database)
      })
      this.problem = null
      return result
    } catch (error) {
      this.cache.clear()
      this.problem = storeProblem(error, this.file)
      return throwProblem(this.problem)
    } finally {
      this.stamp = stampOf(this.file)
    }
  }

  /** For what is saved on the side and must fail nothing else. A failure gives null, and shows in `problem`. */
  attempt<T>(work: () => T): T | null {
    try {
      return this.transaction(work)
    } catch {
      return null
    }
  }

  get settings(): Settings {
    const stored = this.all('setting')
    if (this.parsedSettings?.stored !== stored) this.parsedSettings = { stored, settings: settingsFrom(stored) }
    return this.parsedSettings.settings
  }

  saveSettings(change: Partial<Settings>): void {
    this.transaction(() => {
      for (const [name, value] of Object.entries(change)) if (value !== undefined) this.set('setting', name, value)
    })
  }

  /** Whether another process has saved something, or the file was replaced or deleted, since the last call. */
  changedElsewhere(): boolean {
    this.refresh()
    const { hasChanged } = this
    this.hasChanged = false
    return hasChanged
  }

  /** Reads after this see what other processes have saved. */
  refresh(): void {
    this.followFile()
    const version = this.read((database) => database.prepare('PRAGMA data_version').get()?.data_version)
    if (version === this.seenVersion && !this.wasReopened) return
    this.wasReopened = false
    this.seenVersion = version
    this.cache.clear()
    this.hasChanged = true
  }

  /** Leaves nothing of removed records in the file's free pages. */
  scrub(): void {
    try {
      if (this.database) scrub(this.database)
    } catch (error) {
      throwProblem(storeProblem(error, this.file))
    }
  }

  close(): void {
    this.database?.close()
    this.database = null
  }

  /** A connection holds on to a file that was replaced, and to its cached pages if a backup was copied over it. */
  private followFile(): void {
    const stamp = stampOf(this.file)
    if (stamp === this.stamp) return
    this.close()
    this.cache.clear()
    this.problem = null
    this.stamp = stamp
    this.wasReopened = true
    // A restore may be under way, so a new file is made only when there is something to save.
    if (stamp !== null) this.open()
  }

  private open(): Database | null {
    let database: Database | undefined
    try {
      database = openPrivate(this.file)
      // Not WAL, which has to create a file even to read, and so hides everything while the disk is full.
      database.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON')
      migrate(database, this.file, this.migrations)
      this.database = database
      this.cache.clear()
    } catch (error) {
      database?.close()
      this.problem = storeProblem(error, this.file)
    }
    this.stamp = stampOf(this.file)
    return this.database
  }

  private read<T>(query: (database: Database) => T): T | null {
    try {
      return this.database && query(this.database)
    } catch (error) {
      this.problem = storeProblem(error, this.file)
      return null
    }
  }

  private select<Kind extends RecordKind>(kind: Kind, where: string, ...values: string[]): Map<string, RecordOf<Kind>> {
    const statement = `SELECT key, json FROM records WHERE kind = ? AND json_valid(json) ${where}`
    const records = new Map<string, RecordOf<Kind>>()
    for (const { key, json } of this.read((database) => database.prepare(statement).all(kind, ...values)) ?? []) {
      const parsed = v.safeParse(RECORDS[kind], JSON.parse(String(json)))
      if (parsed.success) records.set(String(key), parsed.output)
      else this.problem = new ProblemError('damaged', this.file, `the ${kind} of ${key} cannot be read`).problem
    }
    return records
  }
}
