import { join } from 'node:path'
import * as v from 'valibot'
import { ProblemError } from '../../shared/problem'
import type { Database } from '../system/sqlite'
import { scrub } from './database'
import { SharedFile } from './shared-file'

/** Released entries never change. */
export const ARCHIVE_MIGRATIONS: readonly string[] = [
  `CREATE TABLE logs (id INTEGER PRIMARY KEY AUTOINCREMENT, json TEXT NOT NULL);
   CREATE TABLE progress (log INTEGER PRIMARY KEY, data BLOB NOT NULL);
   CREATE TABLE chunks (id INTEGER PRIMARY KEY, digest TEXT NOT NULL, passages BLOB NOT NULL, events BLOB NOT NULL);
   CREATE VIRTUAL TABLE words USING fts5 (
     user, assistant, tool, look, content = '', contentless_delete = 1, tokenize = 'ascii'
   );
   CREATE TABLE flags (name TEXT PRIMARY KEY) WITHOUT ROWID`,
]

/** A chunk's id is its log's times this, plus its number, so that the index alone says whose a match is. */
const CHUNKS_PER_LOG = 2 ** 20
/** By column. */
const WEIGHTS = '3, 2, 2, 0.3'

const text = v.string()
const Entry = v.object({
  task: text,
  /** Empty for the task's main log. */
  subagent: text,
  agent: text,
  sessionId: text,
  root: text,
  file: text,
  workspace: v.nullable(text),
  activeAt: v.number(),
  rewoundTo: v.nullable(v.number()),
  chunks: v.number(),
  /** The log as it was when this was taken from it. */
  log: v.object({ key: text, stamp: text, size: v.number(), modifiedAt: v.number() }),
  /** The log's stamp when it was last compared with this. */
  seen: text,
  /** `fuller`: the log has since been shortened. `earlier`: it has then gone on, and has another entry. */
  standing: v.picklist(['current', 'fuller', 'earlier']),
})

/** What is known of one archived log without reading it. */
export type Entry = v.InferOutput<typeof Entry>
export type StoredEntry = Entry & { id: number }

export interface PackedChunk {
  number: number
  digest: string
  passages: Uint8Array
  events: Uint8Array
}

export interface Match {
  log: number
  chunk: number
  /** Higher is better. */
  score: number
}

const rangeOf = (log: number, from = 0): [number, number] => [
  log * CHUNKS_PER_LOG + from,
  (log + 1) * CHUNKS_PER_LOG - 1,
]

const nameOf = ({ task, subagent }: Pick<Entry, 'task' | 'subagent'>): string => `${task}\n${subagent}`

/** The conversations of all tasks, and the index of their words. Once a log is gone, this is the only copy. */
export class Archive extends SharedFile {
  private known: Map<number, StoredEntry> | null = null
  private byName: Map<string, number> | null = null

  constructor(folder: string, migrations: readonly string[] = ARCHIVE_MIGRATIONS) {
    super(join(folder, 'archive.db'), migrations)
  }

  /** Empty if the archive cannot be read: `problem` then says why. */
  get entries(): ReadonlyMap<number, StoredEntry> {
    if (this.known) return this.known
    this.byName = null
    this.known = new Map(this.select('').map((entry) => [entry.id, entry]))
    return this.known
  }

  /** Those that hold more than the logs of the given tasks do. A listing needs no others, and does not pay for them. */
  entriesBeyond(tasks: Set<string>): StoredEntry[] {
    if (this.known)
      return [...this.known.values()].filter(({ task, standing }) => standing !== 'current' || !tasks.has(task))
    const where = `AND (json ->> 'standing' != 'current' OR json ->> 'task' NOT IN (SELECT value FROM json_each(?)))`
    return this.select(where, JSON.stringify([...tasks]))
  }

  /** The entry that follows a task's log, or one of its subagents'. */
  latest(task: string, subagent: string): StoredEntry | undefined {
    const { entries } = this
    const following = (): StoredEntry[] => [...entries.values()].filter(({ standing }) => standing !== 'earlier')
    this.byName ??= new Map(following().map((entry) => [nameOf(entry), entry.id]))
    return entries.get(this.byName.get(nameOf({ task, subagent })) ?? 0)
  }

  /** Null adds an entry. */
  putEntry(id: number | null, entry: Entry): number {
    const json = JSON.stringify(v.parse(Entry, entry))
    const put = this.use((database) => database.prepare('INSERT OR REPLACE INTO logs VALUES (?, ?)').run(id, json))
    const stored = { ...entry, id: Number(put.lastInsertRowid) }
    this.known?.set(stored.id, stored)
    if (entry.standing !== 'earlier') this.byName?.set(nameOf(entry), stored.id)
    return stored.id
  }

  /** Leaves the log with `count` chunks. One that has not changed is not written again. */
  putChunks(log: number, count: number, chunks: PackedChunk[], indexedText: (chunk: PackedChunk) => string[]): void {
    this.use((database) => {
      const digest = database.prepare('SELECT digest FROM chunks WHERE id = ?')
      const put = database.prepare('INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, ?)')
      const index = database.prepare(
        'INSERT OR REPLACE INTO words (rowid, user, assistant, tool, look) VALUES (?, ?, ?, ?, ?)',
      )
      this.removeChunks(database, log, count)
      for (const chunk of chunks) {
        const id = BigInt(rangeOf(log, chunk.number)[0])
        if (digest.get(id)?.digest === chunk.digest) continue
        put.run(id, chunk.digest, chunk.passages, chunk.events)
        index.run(id, ...indexedText(chunk))
      }
    })
  }

  putProgress(log: number, data: Uint8Array): void {
    this.use((database) => database.prepare('INSERT OR REPLACE INTO progress VALUES (?, ?)').run(log, data))
  }

  /** Its words stay in the index's pages until they are merged, or until `scrubIfDue` if it is `forGood`. */
  remove(log: number, forGood: boolean): void {
    this.use((database) => {
      this.removeChunks(database, log, 0)
      database.prepare('DELETE FROM progress WHERE log = ?').run(log)
      database.prepare('DELETE FROM logs WHERE id = ?').run(log)
      if (forGood) this.markForScrubbing()
    })
    this.known?.delete(log)
  }

  markForScrubbing(): void {
    this.use((database) => database.exec(`INSERT OR IGNORE INTO flags VALUES ('scrub')`))
  }

  /** Writes its words and the file anew. The flag goes last, so that a kill leaves the work to the next process. */
  scrubIfDue(scrubOthers: () => void): void {
    if (!this.exists) return
    this.use((database) => {
      if (!database.prepare(`SELECT 1 FROM flags WHERE name = 'scrub'`).get()) return
      database.exec(`INSERT INTO words (words) VALUES ('optimize')`)
      scrub(database)
      scrubOthers()
      database.exec(`DELETE FROM flags WHERE name = 'scrub'`)
    })
  }

  progress(log: number): Uint8Array | null {
    const row = this.use((database) => database.prepare('SELECT data FROM progress WHERE log = ?').get(log))
    return row?.data instanceof Uint8Array ? row.data : null
  }

  chunk(log: number, number: number, part: 'events' | 'passages'): Uint8Array {
    const statement = `SELECT ${part} AS data FROM chunks WHERE id = ?`
    const row = this.use((database) => database.prepare(statement).get(rangeOf(log, number)[0]))
    if (row?.data instanceof Uint8Array) return row.data
    throw new ProblemError('not-found', this.file, 'part of the conversation is no longer in it')
  }

  /** The best chunk of each log that matches. */
  match(expression: string): Match[] {
    const statement = `
      WITH found AS MATERIALIZED (SELECT rowid AS id, -bm25(words, ${WEIGHTS}) AS score FROM words WHERE words MATCH ?)
      SELECT id / ${CHUNKS_PER_LOG} AS log, id % ${CHUNKS_PER_LOG} AS chunk, max(score) AS score FROM found GROUP BY log`
    const rows = this.entries.size > 0 ? this.use((database) => database.prepare(statement).all(expression)) : []
    return rows.map(({ log, chunk, score }) => ({ log: Number(log), chunk: Number(chunk), score: Number(score) }))
  }

  /** The same without ranking, which is most of the cost. */
  logsMatching(expression: string): number[] {
    const statement = `SELECT DISTINCT rowid / ${CHUNKS_PER_LOG} AS log FROM words WHERE words MATCH ?`
    const rows = this.entries.size > 0 ? this.use((database) => database.prepare(statement).all(expression)) : []
    return rows.map(({ log }) => Number(log))
  }

  private removeChunks(database: Database, log: number, from: number): void {
    const [first, last] = rangeOf(log, from)
    const gone = database.prepare('DELETE FROM chunks WHERE id BETWEEN ? AND ? RETURNING id').all(first, last)
    for (const { id } of gone) database.prepare('DELETE FROM words WHERE rowid = ?').run(BigInt(Number(id)))
  }

  private select(where: string, ...values: string[]): StoredEntry[] {
    // One text comes out of SQLite several times as fast as a row for each.
    const statement = `SELECT group_concat('[' || id || ',' || json || ']') AS list FROM logs WHERE json_valid(json) ${where}`
    const list = this.attempt((database) => database.prepare(statement).get(...values)?.list)
    const pairs: [number, unknown][] = JSON.parse(`[${list ?? ''}]`)
    return pairs.flatMap(([id, stored]) => {
      const { success, output } = v.safeParse(Entry, stored)
      if (success) return Object.assign(output, { id })
      this.problem = new ProblemError('damaged', this.file, `its entry ${id} cannot be read`).problem
      return []
    })
  }

  protected forgetCached(): void {
    this.known = null
  }
}
