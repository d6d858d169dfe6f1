import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inflateSync } from 'node:zlib'
import { dataFolder } from '../../src/main/system/machine'
import { loadSqlite } from '../../src/main/system/sqlite'
import { fillAndSearch } from '../../src/main/tasks/operations/fill'
import { TaskList } from '../../src/main/tasks/task-list'
import * as claude from '../support/logs/claude-code'
import { scene } from '../support/scene'

export const machineOf = (home) => ({ home, platform: process.platform, env: {} })
export const folderOf = (home) => dataFolder(machineOf(home))

/** As one command would. */
export async function withList(home, work) {
  const taskList = new TaskList(machineOf(home))
  try {
    await taskList.scan()
    return await work(taskList)
  } finally {
    taskList.close()
  }
}

export const search = (home, words, more = {}) =>
  withList(home, async (taskList) => (await fillAndSearch(taskList, { words, ...more })).hits)

export const found = async (home, words, more) => (await search(home, words, more)).map(({ taskId }) => taskId)

export const exchange = (asked, answered) => [
  claude.prompt(asked),
  claude.reply(answered),
  claude.system('turn_duration'),
]

let sessions = 0

/** A task in a folder that need not exist. */
export function taskIn(home, steps, more = {}) {
  const sessionId = `${String(++sessions).padStart(8, '0')}-0000-4000-8000-00000000a4c1`
  return scene({ home, workspace: '/work/shop', sessionId, steps, ago: 3_600_000, ...more })
}

export function sql(home, use) {
  const database = new (loadSqlite().DatabaseSync)(join(folderOf(home), 'archive.db'))
  try {
    return use(database)
  } finally {
    database.close()
  }
}

/** The bytes of every file in a data folder, and the text that the archive has compressed. */
export function storedIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const bytes = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'))
  if (!files.some(({ name }) => name === 'archive.db')) return bytes.join('\n')
  const database = new (loadSqlite().DatabaseSync)(join(folder, 'archive.db'))
  database.exec('CREATE VIRTUAL TABLE temp.terms USING fts5vocab (main, words, row)')
  // The index stores only the part of a word that differs from the one before.
  const terms = database.prepare('SELECT term FROM terms').all()
  const packed = database
    .prepare(
      'SELECT events AS data FROM chunks UNION ALL SELECT passages FROM chunks UNION ALL SELECT data FROM progress',
    )
    .all()
  database.close()
  return [...bytes, ...terms.map(({ term }) => term), ...packed.map(({ data }) => inflateSync(data))].join('\n')
}
