import { readdirSync, rmSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { crc32 } from 'node:zlib'
import { type Problem, toProblem } from '../../shared/problem'
import type { Database } from '../system/sqlite'
import { closeDatabase, inTransaction, isSqliteError, openInMemory, openPrivate, preferWal, scrub } from './database'

const TABLES = ['rows', 'folders', 'histories', 'analyses', 'search'] as const
type Table = (typeof TABLES)[number]

const SCHEMA = TABLES.map(
  (table) => `CREATE TABLE IF NOT EXISTS ${table} (key TEXT PRIMARY KEY, sum INTEGER NOT NULL, json TEXT NOT NULL);`,
).join('')

/** Another release may be in use beside this one, so its index goes only once it has lain idle. */
const OTHER_INDEX_KEPT_MS = 3 * 24 * 60 * 60_000

const INDEX_FILE = /^index-\w+\.db/

/** Version 0.1.0 named its builds with twelve digits, and did not mask what it indexed. */
const UNMASKED_INDEX = /^index-[0-9a-f]{12}\.db/

function removeOldIndexes(folder: string, own: string): void {
  for (const name of readdirSync(folder).filter((each) => INDEX_FILE.test(each))) {
    const file = join(folder, name)
    try {
      const isIdle = !name.startsWith(own) && Date.now() - statSync(file).mtimeMs > OTHER_INDEX_KEPT_MS
      if (isIdle || UNMASKED_INDEX.test(name)) rmSync(file, { force: true })
    } catch {
      // It has just gone, or Windows holds it for another process. The next start tries again.
    }
  }
}

/**
 * What has been worked out from logs, so that it need not be again. All of it can be thrown away, so trouble here never
 * stops anything: the index starts over, or lives in memory. Each build has its own file and each value a checksum,
 * which is what makes a value read back as trustworthy as one just computed.
 */
export class LogIndex<Values extends Record<Table, unknown>> {
  /** Why nothing is being kept on disk. */
  problem: Problem | null = null
  private readonly file: string
  private database: Database
  private readonly pending = new Map<string, { table: Table; key: string; json: string }>()

  constructor(
    private readonly folder: string,
    build: string,
    private readonly isForgotten: (key: string) => boolean = () => false,
  ) {
    this.file = join(folder, `index-${build}.db`)
    this.database = this.open(true)
  }

  get<T extends Table>(table: T, key: string): Values[T] | null {
    this.flush()
    return this.select(table, 'WHERE key = ?', key).get(key) ?? null
  }

  all<T extends Table>(table: T): Map<string, Values[T]> {
    this.flush()
    return this.select(table, '')
  }

  /** Keys whose search text, which is in lower case, holds the word. */
  search(word: string): string[] {
    this.flush()
    const statement = 'SELECT key FROM search WHERE instr(json, ?) > 0'
    const rows = this.guarded(() => this.database.prepare(statement).all(JSON.stringify(word).slice(1, -1)))
    return rows?.map(({ key }) => String(key)) ?? []
  }

  /** Written at the next `flush`, many to a transaction. Only a key's latest value waits. */
  put<T extends Table>(table: T, key: string, value: Values[T]): void {
    this.pending.set(`${table} ${key}`, { table, key, json: JSON.stringify(value) })
  }

  remove(keys: string[]): void {
    if (keys.length === 0) return
    this.flush()
    this.write((table) => {
      const statement = this.database.prepare(`DELETE FROM ${table} WHERE key = ?`)
      for (const key of keys) statement.run(key)
    })
  }

  flush(): void {
    const pending = [...this.pending.values()].filter(({ key }) => !this.isForgotten(key))
    this.pending.clear()
    if (pending.length === 0) return
    this.write((table) => {
      const statement = this.database.prepare(`INSERT OR REPLACE INTO ${table} VALUES (?, ?, CAST(? AS TEXT))`)
      for (const { key, json } of pending.filter((row) => row.table === table)) {
        // Encoded once, for both the sum and the database.
        const bytes = Buffer.from(json)
        statement.run(key, crc32(bytes), bytes)
      }
    })
  }

  /** Leaves nothing of removed keys on disk. The indexes of other builds may have them too, and so they go. */
  scrub(): void {
    this.flush()
    for (const name of readdirSync(this.folder).filter((each) => INDEX_FILE.test(each))) {
      if (!name.startsWith(basename(this.file))) rmSync(join(this.folder, name), { force: true })
    }
    scrub(this.database)
  }

  close(): void {
    this.flush()
    closeDatabase(this.database)
  }

  private write(toTable: (table: Table) => void): void {
    this.guarded(() => inTransaction(this.database, () => TABLES.forEach(toTable)))
  }

  private select<T extends Table>(table: T, where: string, ...values: string[]): Map<string, Values[T]> {
    const rows = this.guarded(() => this.database.prepare(`SELECT * FROM ${table} ${where}`).all(...values))
    const found = new Map<string, Values[T]>()
    for (const { key, sum, json } of rows ?? []) {
      if (typeof json === 'string' && crc32(json) === sum) found.set(String(key), JSON.parse(json))
    }
    return found
  }

  private guarded<T>(work: () => T): T | null {
    try {
      return work()
    } catch (error) {
      if (isSqliteError(error, 'busy')) return null
      this.database.close()
      this.database = this.recover(error, true)
      return null
    }
  }

  private open(mayRebuild: boolean): Database {
    let database: Database | undefined
    try {
      if (statSync(this.folder, { throwIfNoEntry: false })) removeOldIndexes(this.folder, basename(this.file))
      database = openPrivate(this.file)
      preferWal(database)
      database.exec(`PRAGMA synchronous = OFF; PRAGMA journal_size_limit = 4194304; ${SCHEMA}`)
      return database
    } catch (error) {
      database?.close()
      return this.recover(error, mayRebuild)
    }
  }

  private recover(error: unknown, mayRebuild: boolean): Database {
    try {
      if (mayRebuild && isSqliteError(error, 'corrupt', 'notADatabase')) {
        for (const suffix of ['', '-wal', '-shm']) rmSync(this.file + suffix, { force: true })
        return this.open(false)
      }
    } catch {
      // It cannot be removed either, so it is left alone.
    }
    this.problem = toProblem(error, this.file)
    const database = openInMemory()
    database.exec(SCHEMA)
    return database
  }
}
