// The archive is the only copy of a conversation whose log is gone.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { ARCHIVE_MIGRATIONS, Archive } from '../../src/main/store/archive'
import { Filler } from '../../src/main/tasks/archive/filler'
import { fillAndSearch } from '../../src/main/tasks/operations/fill'
import { forget } from '../../src/main/tasks/operations/forget'
import { COMMAND, carryover, envOf } from '../support/command'
import { scratchFolder } from '../support/files'
import { exchange, folderOf, found, sql, taskIn, withList } from './support'

async function withLostTask() {
  const home = scratchFolder()
  const task = taskIn(home, exchange('Why?', 'The gecko did it.'))
  await found(home, 'gecko')
  rmSync(task.file)
  return { home, id: task.id, file: join(folderOf(home), 'archive.db') }
}

const noise = () => Array.from({ length: 20_000 }, (_, n) => (n * 7919).toString(36)).join(' ')

test('a later format is migrated to once, and a migration that fails changes nothing', async () => {
  const { home, id } = await withLostTask()
  const broken = new Archive(folderOf(home), [...ARCHIVE_MIGRATIONS, 'DELETE FROM logs; SELECT nonsense'])
  expect([broken.entries.size, broken.problem?.code]).toEqual([0, 'cannot-save'])
  expect(await found(home, 'gecko')).toEqual([id])
  for (const _ of [1, 2]) {
    const later = new Archive(folderOf(home), [...ARCHIVE_MIGRATIONS, 'CREATE TABLE more (x)'])
    expect([later.entries.size, later.problem]).toEqual([1, null])
    later.close()
  }
})

test.each([
  [/newer Carryover/, ({ home }) => sql(home, (database) => database.exec('PRAGMA user_version = 99'))],
  [/damaged/, ({ file }) => writeFileSync(file, 'not a database'.repeat(99))],
])('a file that cannot be used is named and left alone: %s', async (message, spoil) => {
  const lost = await withLostTask()
  const other = taskIn(lost.home, exchange('Go', 'Gone.'))
  spoil(lost)
  const before = readFileSync(lost.file)
  const { status, stderr } = carryover(lost.home, ['search', 'gecko'])
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)])
  expect(stderr).toContain(lost.file)
  expect(carryover(lost.home, ['list', '--all', '--json']).json().tasks).toMatchObject([{ id: other.id }])
  expect(carryover(lost.home, ['doctor']).stdout).toMatch(message)
  expect(readFileSync(lost.file).equals(before)).toBe(true)
})

test('a damaged conversation costs only itself', async () => {
  const { home, id } = await withLostTask()
  const other = taskIn(home, exchange('Go', 'Another gecko.'))
  await found(home, 'gecko')
  sql(home, (database) => database.exec("UPDATE chunks SET events = x'00', passages = x'00'"))
  other.append(exchange('More', 'A newt.'))
  const third = taskIn(home, exchange('Go', 'A third gecko.'), { ago: 7_200_000 })
  expect((await found(home, 'gecko')).sort()).toEqual([other.id, third.id])
  const { tasks } = carryover(home, ['list', '--all', '--json']).json()
  expect(tasks.find((task) => task.id === id).problem.message).toMatch(/archive\.db: .*damaged/)
})

test('on a full disk what was kept is searched, and the rest follows once there is room', async () => {
  const { home, id } = await withLostTask()
  const big = taskIn(home, exchange('Go', `A gecko. ${noise()}`))
  await withList(home, async (taskList) => {
    taskList.archive.transaction((database) => database.exec('PRAGMA max_page_count = 1'))
    const { hits, caveat } = await fillAndSearch(taskList, { words: 'gecko' })
    expect([hits.map(({ taskId }) => taskId), caveat]).toEqual([[id], expect.stringMatching(/the disk is full/)])
  })
  expect((await found(home, 'gecko')).sort()).toEqual([id, big.id])
})

test('a writer holds up no listing, and its kill loses nothing', async () => {
  const { home, id, file } = await withLostTask()
  const script = `const database = new (require('@photostructure/sqlite').DatabaseSync)(process.argv[1])
    database.exec("PRAGMA cache_size = 1; BEGIN EXCLUSIVE; DELETE FROM logs; UPDATE chunks SET events = randomblob(999999)")
    console.log('writing'); setInterval(() => database, 1000)`
  const writer = spawn(process.execPath, ['-e', script, file])
  onTestFinished(() => writer.kill('SIGKILL'))
  await once(writer.stdout, 'data')
  expect(carryover(home, ['list', '--all', '--json']).json().tasks).toMatchObject([{ id, problem: null }])
  writer.kill('SIGKILL')
  await once(writer, 'exit')
  expect(await found(home, 'gecko')).toEqual([id])
})

test('commands that fill it at once keep each task once', async () => {
  const home = scratchFolder()
  for (let count = 0; count < 40; count++) taskIn(home, exchange('Go', `A gecko. ${noise().slice(0, 9000)}`))
  const args = [COMMAND, 'search', 'gecko', '--json', '--limit', '99']
  const runs = await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, args, { env: envOf(home) })))
  expect(runs.map(({ stdout, stderr }) => [JSON.parse(stdout).hits.length, stderr])).toEqual(Array(3).fill([40, '']))
  expect(sql(home, (database) => database.prepare('SELECT count(*) AS n FROM logs').get().n)).toBe(40)
})

test('a task that is forgotten while another process reads it is not written', async () => {
  const home = scratchFolder()
  const task = taskIn(home, exchange('Why?', 'The gecko did it.'))
  await withList(home, async (slow) => {
    const [row] = slow.rows()
    await withList(home, (other) => forget(other, { taskIds: [task.id] }))
    await new Filler(slow).take(row)
    expect(slow.archive.entries.size).toBe(0)
  })
})
