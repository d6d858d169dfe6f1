import { statSync } from 'node:fs'
import { type Problem, ProblemError, throwProblem } from '../../shared/problem'
import type { Database } from '../system/sqlite'
import { closeDatabase, inTransaction, isSqliteError, openPrivate, openUnshared, preferWal } from './database'
import { migrate, refuseNewer, storeProblem } from './migrations'

const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0

const identityOf = (file: string): string | null => {
  try {
    const { dev, ino } = statSync(file)
    return `${dev}:${ino}`
  } catch {
    return null
  }
}

/**
 * A large file of the person's data that several processes write. It is made by the first write, and is never rebuilt or
 * overwritten. In WAL mode, reading never waits for a writer.
 */
export abstract class SharedFile {
  /** Why it could not be read or written, the last time. */
  problem: Problem | null = null
  private database: Database | null = null
  private identity: string | null = null
  private seenVersion: unknown
  private hasChanged = false
  /** The disk is too full to open it in the usual way. It can only be read, and shows no later change. */
  private isUnshared = false

  constructor(
    readonly file: string,
    private readonly migrations: readonly string[],
  ) {}

  get exists(): boolean {
    return identityOf(this.file) !== null
  }

  get bytes(): number {
    return this.exists ? sizeOf(this.file) + sizeOf(`${this.file}-wal`) : 0
  }

  /** All that is read inside is of one moment, whatever other processes write. */
  snapshot<T>(work: () => T): T {
    this.catchUp()
    const { database } = this
    database?.exec('BEGIN')
    try {
      this.catchUp()
      return work()
    } finally {
      if (database === this.database && database?.isTransaction) database.exec('ROLLBACK')
    }
  }

  /** Whether another process has written to it, or the file was replaced or deleted, since the last call. */
  changedElsewhere(): boolean {
    this.catchUp()
    const { hasChanged } = this
    this.hasChanged = false
    return hasChanged
  }

  /** Everything read inside is fresh, and everything written is saved together or not at all. */
  transaction<T>(work: (database: Database) => T): T {
    this.catchUp()
    if (this.isUnshared)
      this.use(() => throwProblem(new ProblemError('cannot-save', this.file, 'the disk is full').problem))
    const result = this.use((database) =>
      inTransaction(database, () => {
        refuseNewer(database, this.file, this.migrations.length)
        this.catchUp()
        return work(database)
      }),
    )
    this.problem = null
    return result
  }

  close(): void {
    // The journal beside a file that was replaced may be the new file's.
    if (this.database && identityOf(this.file) === this.identity) closeDatabase(this.database)
    else this.database?.close()
    this.database = null
  }

  /** What was read before may no longer be true. */
  protected abstract forgetCached(): void

  private catchUp(): void {
    const identity = identityOf(this.file)
    const isReplaced = identity !== this.identity || (this.isUnshared && !this.database?.isTransaction)
    if (isReplaced) {
      this.close()
      this.identity = identity
      this.problem = null
    }
    const { seenVersion } = this
    this.seenVersion = this.attempt(dataVersionOf)
    if (!isReplaced && this.seenVersion === seenVersion) return
    this.forgetCached()
    this.hasChanged = true
  }

  /** For reading. Null if there is no file, or on a failure, which shows in `problem`. */
  protected attempt<T>(work: (database: Database) => T): T | null {
    try {
      return this.database || this.exists ? this.use(work) : null
    } catch {
      return null
    }
  }

  protected use<T>(work: (database: Database) => T): T {
    try {
      return work(this.database ?? this.open())
    } catch (error) {
      this.forgetCached()
      this.problem = storeProblem(error, this.file)
      return throwProblem(this.problem)
    }
  }

  private open(): Database {
    let database = openPrivate(this.file)
    this.isUnshared = false
    try {
      refuseNewer(database, this.file, this.migrations.length)
      preferWal(database)
      // A power cut may cost the last commits, which are then taken from the logs again.
      database.exec('PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 4194304')
      migrate(database, this.file, this.migrations)
      this.seenVersion = dataVersionOf(database)
    } catch (error) {
      database.close()
      if (!isSqliteError(error, 'io', 'full') || sizeOf(`${this.file}-wal`) > 0) throw error
      database = openUnshared(this.file)
      this.isUnshared = true
      refuseNewer(database, this.file, this.migrations.length)
    }
    this.identity = identityOf(this.file)
    this.database = database
    return database
  }
}

const dataVersionOf = (database: Database): unknown => database.prepare('PRAGMA data_version').get()?.data_version
