// Another program's database, opened so that none of its files is created or changed, and let go of at once.
import { constants, copyFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ProblemError, throwProblem, toProblem } from '../../shared/problem'
import { type Database, loadSqlite } from '../system/sqlite'
import { withFile } from './chunks'
import type { Fields } from './fields'
import { fileState, filesState } from './files'

/** Gives the named columns of a `select`, in which each `?` stands for the next value. */
export type Query = (columns: string[], sql: string, ...values: (string | number)[]) => Fields[]

interface Connection {
  stamp: string | undefined
  query: Query
  close(): void
}

const BUSY_MS = 500
/** Opening means reading the whole write-ahead log, so the questions of one listing share a connection. */
const LINGER_MS = 100

const connections = new Map<string, Connection>()

const stampOf = (file: string): string | undefined => filesState([file, `${file}-wal`])?.stamp

/** SQLite refuses a URI with a host, so the host of a UNC path becomes the start of the path. */
export const sqliteUri = ({ host, pathname }: URL): string => `file://${host && `//${host}`}${pathname}`

function open(file: string, parameters: string): Database {
  const database = new (loadSqlite().DatabaseSync)(`${sqliteUri(pathToFileURL(file))}?${parameters}`, {
    readOnly: true,
    timeout: BUSY_MS,
  })
  try {
    database.exec('select 1 from sqlite_schema limit 1')
    return database
  } catch (error) {
    database.close()
    throw error
  }
}

/**
 * With no write-ahead log nobody is writing, and an ordinary open would leave new files behind. With one, the
 * shared-memory index is only read: where no agent keeps it up, SQLite builds its own in memory.
 */
const openInPlace = (file: string): Database => open(file, fileState(`${file}-wal`) ? 'readonly_shm=1' : 'immutable=1')

function removeQuietly(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true })
  } catch {
    // Windows keeps open files. They are removed when the connection closes.
  }
}

/** The copy holds credentials too, so it is private, and loses its name as soon as it is open. */
function openCopy(file: string): { database: Database; folder: string } {
  const folder = mkdtempSync(join(tmpdir(), 'carryover-'))
  try {
    const copy = join(folder, 'copy.db')
    for (const suffix of ['', '-wal']) {
      if (fileState(file + suffix)) copyFileSync(file + suffix, copy + suffix, constants.COPYFILE_FICLONE)
    }
    return { database: open(copy, 'mode=ro'), folder }
  } finally {
    removeQuietly(folder)
  }
}

const isDamage = (error: unknown): boolean => error instanceof Error && /not a database|malformed/.test(error.message)

function openEitherWay(file: string, mayCopy: boolean): { database: Database; folder?: string } {
  try {
    return { database: openInPlace(file) }
  } catch (error) {
    if (isDamage(error)) throw error
    // Names a missing file or a lack of permission, which SQLite does not tell apart.
    withFile(file, () => undefined)
    if (!mayCopy) throw error
    return openCopy(file)
  }
}

/**
 * The library cannot finalise a prepared statement, and a closed connection keeps its files and locks until all of its
 * statements have been collected. `exec` leaves none behind, so values and rows travel through functions instead.
 */
function queryOf(database: Database): Query {
  let given: (string | number)[] = []
  const rows: unknown[][] = []
  database.function('given', { deterministic: true }, (index: number) => given[index] ?? null)
  // Unless it may pass a bigint, the library fails the whole query at an integer over 2^53.
  database.function('keep', { varargs: true, useBigIntArguments: true }, (...row: unknown[]) =>
    rows.push(row.map((value) => (typeof value === 'bigint' ? Number(value) : value))),
  )
  return (columns, sql, ...values) => {
    let next = 0
    given = values
    rows.length = 0
    // The offset keeps the inner query whole, so that rows are kept after they are sorted.
    const inner = `select * from (${sql.replaceAll('?', () => `given(${next++})`)}) limit -1 offset 0`
    database.exec(`select keep(${columns.join()}) from (${inner})`)
    return rows.splice(0).map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])))
  }
}

function connect(file: string, stamp: string | undefined, mayCopy: boolean): Connection {
  const { database, folder } = openEitherWay(file, mayCopy)
  const timer = setTimeout(() => connection.close(), LINGER_MS).unref()
  const connection: Connection = {
    stamp,
    query: queryOf(database),
    close() {
      clearTimeout(timer)
      connections.delete(file)
      database.close()
      if (folder) removeQuietly(folder)
    },
  }
  connections.set(file, connection)
  return connection
}

/** Each query is a transaction of its own, so a running agent can always write, and fold its log in between them. */
export function withDatabase<Result>(
  file: string,
  use: (query: Query) => Result,
  { retries = 1, mayCopy = true } = {},
): Result {
  const before = stampOf(file)
  const held = connections.get(file)
  if (held && held.stamp !== before) held.close()
  try {
    return use((connections.get(file) ?? connect(file, before, mayCopy)).query)
  } catch (error) {
    connections.get(file)?.close()
    // An agent that starts or stops in the middle of a read can spoil that one read.
    if (retries > 0 && stampOf(file) !== before) return withDatabase(file, use, { retries: retries - 1, mayCopy })
    if (isDamage(error)) throw new ProblemError('damaged', file, 'it is not a sound SQLite database')
    return throwProblem(toProblem(error, file))
  }
}

/** Each as `table.column`. */
export const columnsOf = (query: Query): string[] =>
  query(
    ['name'],
    `select t.name || '.' || c.name as name from sqlite_schema as t, pragma_table_info(t.name) as c
     where t.type = 'table' and t.rootpage > 0 and t.name not like 'sqlite%'`,
  ).map(({ name }) => String(name))
