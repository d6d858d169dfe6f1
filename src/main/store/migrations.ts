// For the files that hold the person's data, and so are never rebuilt.
import { type Problem, ProblemError, toProblem } from '../../shared/problem'
import type { Database } from '../system/sqlite'
import { inTransaction, isSqliteError } from './database'

const versionOf = (database: Database): number => Number(database.prepare('PRAGMA user_version').get()?.user_version)

export function refuseNewer(database: Database, file: string, latest: number): void {
  const version = versionOf(database)
  if (version <= latest) return
  const cause = `it was saved by a newer Carryover (format ${version}; this one reads up to ${latest}). Upgrade to use it`
  throw new ProblemError('newer-data', file, cause)
}

/** Entry N of `migrations` takes the data from version N to N + 1. */
export function migrate(database: Database, file: string, migrations: readonly string[]): void {
  refuseNewer(database, file, migrations.length)
  if (versionOf(database) === migrations.length) return
  inTransaction(database, () => {
    // Asked again under the lock, since another process may have got there first.
    refuseNewer(database, file, migrations.length)
    for (const migration of migrations.slice(versionOf(database))) database.exec(migration)
    database.exec(`PRAGMA user_version = ${migrations.length}`)
  })
}

export function storeProblem(error: unknown, file: string): Problem {
  if (error instanceof ProblemError) return error.problem
  if (isSqliteError(error, 'corrupt', 'notADatabase')) {
    return new ProblemError('damaged', file, 'it is damaged, and was left as it is. Move it away to start afresh')
      .problem
  }
  const { message } = isSqliteError(error, 'full')
    ? new ProblemError('cannot-save', file, 'the disk is full')
    : toProblem(error, file)
  return { code: 'cannot-save', file, message }
}
