import { execFileSync } from 'node:child_process'
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test, vi } from 'vitest'
import { kilo, opencode } from '../../src/main/agents/opencode'
import { sqliteUri } from '../../src/main/log-io/sqlite'
import { loadSqlite } from '../../src/main/system/sqlite'
import { scratchFolder, writeFiles } from '../support/files'
import {
  addSession,
  dataFolder,
  messageId,
  openStore,
  prompt,
  SAMPLE,
  SESSION_ID,
  writeDatabase,
  writeJsonStore,
  writeSample,
  writeSampleLegacy,
} from '../support/logs/opencode'
import { eventsOf, logsUnder, only, statusOf, typedIn } from '../support/logs/reading'

const contentsOf = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')])

/** The files as a killed agent leaves them, with all the data still in the write-ahead log. */
function killedHome() {
  const [living, home] = [scratchFolder(), scratchFolder()]
  const database = openStore(join(dataFolder(living), 'opencode.db'))
  addSession(database, SAMPLE)
  cpSync(living, home, { recursive: true })
  database.close()
  return home
}

const STATES = {
  'a write-ahead log and its index': killedHome,
  'a write-ahead log alone': () => {
    const home = killedHome()
    rmSync(join(dataFolder(home), 'opencode.db-shm'))
    return home
  },
  'no write-ahead log, in a folder with an odd name': () => {
    const home = join(scratchFolder(), '花园 #1 100%')
    writeSample(home, '/work/garden')
    return home
  },
}

test.each(
  Object.keys(STATES).flatMap((state) => [
    [state, '700'],
    [state, '500'],
  ]),
)('with %s and folder mode %s, the database is read, and no file is changed or left behind', (state, mode) => {
  const home = STATES[state]()
  const temporary = scratchFolder()
  const before = contentsOf(dataFolder(home))
  chmodSync(dataFolder(home), mode)
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporary)
  vi.useFakeTimers()
  onTestFinished(() => {
    vi.useRealTimers().unstubAllEnvs()
    chmodSync(dataFolder(home), 0o700)
  })
  expect(logsUnder(opencode, home).map((log) => statusOf(log))).toEqual(['completed'])
  vi.runAllTimers()
  expect([contentsOf(dataFolder(home)), readdirSync(temporary)]).toEqual([before, []])
})

test('a database that is being written shows what is committed, and only the changed session gets a new stamp', () => {
  const home = scratchFolder()
  const writer = openStore(join(dataFolder(home), 'opencode.db'))
  onTestFinished(() => writer.close())
  addSession(writer, [prompt('Dig')], { id: 'ses_a' })
  addSession(writer, [prompt('Rake')], { id: 'ses_b' })
  const before = logsUnder(opencode, home)
  writer.exec(`begin immediate; update part set data = replace(data, 'Rake', 'Rake well')`)
  expect(logsUnder(opencode, home).flatMap(typedIn)).toEqual(['Dig', 'Rake'])
  writer.exec('commit')
  const after = opencode.logsAt(join(dataFolder(home), 'opencode.db-wal'))
  expect(after.flatMap(typedIn)).toEqual(['Dig', 'Rake well'])
  expect(after.map(({ stamp }, index) => stamp === before[index].stamp)).toEqual([true, false])
})

test('in the middle of a read, another process can write and fold in its whole log', () => {
  const file = join(dataFolder(killedHome()), 'opencode.db')
  const writer = openStore(file)
  addSession(writer, Array(150).fill(prompt('Dig')))
  const copy = join(scratchFolder(), 'opencode.db')
  cpSync(dirname(file), dirname(copy), { recursive: true })
  writer.close()
  const batches = opencode.logsAt(copy)[0].read(null)
  batches.next()
  const script = `const database = new (require(process.argv[1]).DatabaseSync)(process.argv[2])
    database.exec("update part set data = replace(data, 'Dig', 'Sow')")
    console.log(database.prepare('pragma wal_checkpoint(truncate)').get().busy)`
  const sqlite = createRequire(import.meta.url).resolve('@photostructure/sqlite')
  expect(execFileSync(process.execPath, ['-e', script, sqlite, copy]).toString().trim()).toBe('0')
  expect(batches.next().value.events.findLast(({ kind }) => kind === 'prompt').text).toBe('Sow')
})

test('soon after a read nothing is held, so an agent that quits can remove its write-ahead log', () => {
  const folder = dataFolder(killedHome())
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  eventsOf(opencode.logsAt(join(folder, 'opencode.db'))[0])
  vi.runAllTimers()
  openStore(join(folder, 'opencode.db')).close()
  expect(readdirSync(folder)).toEqual(['opencode.db'])
})

test('rows are read in the order of time, however they were stored', () => {
  const file = writeDatabase(scratchFolder(), [prompt('Dig'), prompt('Sow'), prompt('Rake')])
  const writer = openStore(file)
  writer.exec('update message set time_created = -time_created')
  writer.close()
  expect(typedIn(opencode.logsAt(file)[0])).toEqual(['Rake', 'Sow', 'Dig'])
})

test('a damaged row costs only itself', () => {
  const file = writeSample(scratchFolder(), '/work/garden')
  const writer = openStore(file)
  writer.exec(
    `update message set data = '{"ro' where id = '${messageId(2)}'; update part set data = '7' where message_id = '${messageId(3)}'`,
  )
  writer.close()
  const [log] = opencode.logsAt(file)
  expect([only('skipped', log).length, statusOf(log)]).toEqual([2, 'completed'])
})

test.each([
  ['a file that is no database', (file) => writeFileSync(file, 'not SQLite '.repeat(200)), 'damaged'],
  [
    'an unknown layout',
    (file) => {
      const writer = openStore(file)
      writer.exec('drop table part')
      writer.close()
    },
    'unknown-version',
  ],
])('%s is reported, and the JSON store is read all the same', (_rule, write, code) => {
  const home = scratchFolder()
  const file = join(dataFolder(home), 'opencode.db')
  const problems = []
  writeSampleLegacy(home, '/work/garden')
  write(file)
  expect(logsUnder(opencode, home, {}, problems)).toHaveLength(1)
  expect(problems).toMatchObject([{ code, file }])
})

test('the JSON store tells the same story, and gives way to the database session by session', () => {
  const home = scratchFolder()
  const story = () => eventsOf(logsUnder(opencode, home)[0]).map(({ source, ...event }) => [source.record, event])
  const older = writeSampleLegacy(home, '/work/garden')
  const before = story()
  const skipped = writeJsonStore(home, [prompt('Dig')], { id: 'ses_skipped' })
  const file = writeSample(home, '/work/garden')
  expect(story()).toEqual(before)
  expect([logsUnder(opencode, home), opencode.logsAt(older)]).toMatchObject([[{ file }, { file: skipped }], [{ file }]])
})

test('a changed part file leads to its session, with a new stamp', () => {
  const home = scratchFolder()
  const [before] = opencode.logsAt(writeJsonStore(home, [prompt('Dig')]))
  const name = join('storage', 'part', messageId(1), 'prt_z.json')
  writeFiles(dataFolder(home), { [name]: JSON.stringify({ sessionID: SESSION_ID, type: 'text', text: 'deep' }) })
  const [after] = opencode.logsAt(join(dataFolder(home), name))
  expect([after.key, after.stamp === before.stamp, typedIn(after)]).toEqual([before.key, false, ['Dig\ndeep']])
})

test.each([
  ['opencode', '.local/share/opencode/opencode-dev.db', () => ({})],
  ['opencode', 'data/opencode/opencode.db', (home) => ({ XDG_DATA_HOME: join(home, 'data') })],
  ['opencode', '.local/share/opencode/mine.db', () => ({ OPENCODE_DB: 'mine.db' })],
  ['kilo', '.local/share/kilo/kilo.db', () => ({})],
  ['kilo', 'elsewhere/work.sqlite', (home) => ({ KILO_DB: join(home, 'elsewhere/work.sqlite') })],
])('only %s finds %s', (id, path, env) => {
  const home = scratchFolder()
  const file = writeDatabase(home, SAMPLE, { file: join(home, path) })
  const finders = [opencode, kilo].filter(
    (agent) => logsUnder(agent, home, env(home)).length + agent.logsAt(file).length > 0,
  )
  expect(finders.map((agent) => [agent.id, logsUnder(agent, home, env(home)).length])).toEqual([[id, 1]])
})

test.each(
  [
    ['session', 'time_updated'],
    ['session', 'title'],
    ['session', 'revert'],
    ['message', 'time_updated'],
    ['message', 'data'],
    ['part', 'data'],
    ['todo', 'status'],
  ].flatMap((place) => ['9223372036854775807', '-9007199254740993', '9e999', "x'ff00'"].map((bad) => [...place, bad])),
)('%s.%s set to %s costs no session', (table, column, bad) => {
  const home = scratchFolder()
  const database = openStore(join(dataFolder(home), 'opencode.db'))
  for (const id of ['ses_a', 'ses_b']) addSession(database, SAMPLE, { id, todos: [['Water', 'completed']] })
  database.exec(`update ${table} set ${column} = ${bad} where rowid = (select min(rowid) from ${table})`)
  database.close()
  const logs = logsUnder(opencode, home)
  expect(logs.map((log) => statusOf(log))).toEqual(['completed', 'completed'])
  expect(logs.filter(({ modifiedAt }) => modifiedAt <= Date.now())).toHaveLength(2)
})

// Here two leading slashes name the root, so a local folder can play the server.
test.skipIf(process.platform === 'win32')('SQLite takes the URI of a UNC path', () => {
  const file = writeDatabase(scratchFolder(), SAMPLE)
  const url = pathToFileURL(`\\${file.replaceAll('/', '\\')}`, { windows: true })
  expect(url.host).not.toBe('')
  const database = new (loadSqlite().DatabaseSync)(`${sqliteUri(url)}?immutable=1`, { readOnly: true })
  onTestFinished(() => database.close())
  expect(database.prepare('select id from session').get().id).toBe(SESSION_ID)
})
