// One database can hold the tables of both versions. Others in it hold credentials, and are never read.
import { type Problem, unknownFormat } from '../../../shared/problem'
import { stringsOf } from '../../log-io/fields'
import { type Query, withDatabase } from '../../log-io/sqlite'
import type { Log } from '../../model/log'
import * as v1 from './v1/database'
import * as v2 from './v2/database'

const LAYOUTS = [v1, v2]
const SESSION_TABLE = /^session(_v\d+)?$/

/** Previews of version 2 kept its messages beside the sessions of version 1. */
const hasPreviewSessions = (query: Query, tables: string[]): boolean =>
  ['session_message', ...v1.TABLES].every((name) => tables.includes(name)) &&
  !tables.includes('session_v2') &&
  query(
    ['id'],
    `select id from session s where exists (select 1 from session_message where session_id = s.id)
      and not exists (select 1 from message where session_id = s.id) limit 1`,
  ).length > 0

/**
 * Version 2 copies the sessions of version 1 with less detail, and leaves the originals, which version 1 may go on with.
 * A copy is read only once it has got further.
 */
function newestCopies(logs: Log[]): Log[] {
  const newest = new Map<string, Log>()
  for (const log of logs) if (log.modifiedAt > (newest.get(log.key)?.modifiedAt ?? -1)) newest.set(log.key, log)
  return [...newest.values()]
}

/** The sessions that hold a message. */
export function databaseLogs(file: string, report?: (problem: Problem) => void): Log[] {
  return withDatabase(file, (query) => {
    const names = query(['name'], "select name from sqlite_schema where type = 'table'")
    const tables = stringsOf(names.map(({ name }) => name))
    const refuse = (cause: string): Log[] => {
      const sentence = `${cause}, so its layout is not one that Carryover knows`
      report?.(unknownFormat(file, sentence, { names: tables }).problem)
      return []
    }
    const sessionTables = tables.filter((name) => SESSION_TABLE.test(name))
    if (tables.length > 0 && sessionTables.length === 0) return refuse('it has no "session" table')
    if (hasPreviewSessions(query, tables)) refuse('it has sessions of a preview of version 2')
    const logs = sessionTables.sort().flatMap((table) => {
      const layout = LAYOUTS.find(({ TABLES }) => TABLES[0] === table)
      if (!layout) return refuse(`it has a "${table}" table`)
      const missing = layout.TABLES.find((name) => !tables.includes(name))
      return missing ? refuse(`it has no "${missing}" table`) : layout.logsIn(file, query, tables)
    })
    return newestCopies(logs.filter(({ size }) => size > 0))
  })
}
