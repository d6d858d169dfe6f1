import { closeSync, mkdirSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { sqliteUri } from '../log-io/sqlite'
import { type Database, loadSqlite } from '../system/sqlite'

/** How long a write waits for another Carryover process to finish its own. */
const BUSY_WAIT_MS = 5000

/** The binding leaves the result code off some errors, but SQLite's wording for each code is fixed. */
const ERRORS = {
  busy: 'database is locked',
  corrupt: 'malformed',
  full: 'database or disk is full',
  io: 'disk I/O error',
  notADatabase: 'file is not a database',
} as const

export const isSqliteError = (error: unknown, ...names: (keyof typeof ERRORS)[]): boolean =>
  error instanceof Error && names.some((name) => error.message.includes(ERRORS[name]))

export const openInMemory = (): Database => new (loadSqlite().DatabaseSync)(':memory:')

/** SQLite gives its journal the mode of the database, so creating that first keeps all of them private. */
export function openPrivate(file: string): Database {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  try {
    // Exclusive, because closing a descriptor would release the locks that this process holds on an existing file.
    closeSync(openSync(file, 'wx', 0o600))
  } catch {
    // It exists, or SQLite is about to say why it cannot.
  }
  return new (loadSqlite().DatabaseSync)(file, { timeout: BUSY_WAIT_MS })
}

/** For a file in WAL mode whose journal is empty, when there is no room for the index that a connection shares. */
export const openUnshared = (file: string): Database =>
  new (loadSqlite().DatabaseSync)(`${sqliteUri(pathToFileURL(file))}?immutable=1`, { readOnly: true })

/** Switching to WAL does not wait for other processes as writes do, and one of them succeeding is enough. */
export function preferWal(database: Database): void {
  try {
    database.exec('PRAGMA journal_mode = WAL')
  } catch (error) {
    if (!isSqliteError(error, 'busy')) throw error
  }
}

/** The connection lingers until its statements are collected, so the journal is folded into the file here. */
export function closeDatabase(database: Database): void {
  try {
    database.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)')
  } catch {
    // The journal is safe where it is.
  }
  database.close()
}

export function inTransaction<T>(database: Database, work: () => T): T {
  database.exec('BEGIN IMMEDIATE')
  try {
    const result = work()
    database.exec('COMMIT')
    return result
  } catch (error) {
    if (database.isTransaction) database.exec('ROLLBACK')
    throw error
  }
}

/** Writes the file anew and empties its journal, so that nothing that was deleted is left in either. */
export function scrub(database: Database): void {
  database.exec('VACUUM')
  // A checkpoint waits for readers and writers, but not for another process's checkpoint.
  const deadline = performance.now() + BUSY_WAIT_MS
  while (database.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get()?.busy) {
    if (performance.now() > deadline) throw new Error(ERRORS.busy)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20)
  }
}
