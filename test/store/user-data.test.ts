import { spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { MIGRATIONS, UserData } from '../../src/main/store/user-data'
import { RECORDS } from '../../src/main/store/user-records'
import { loadSqlite } from '../../src/main/system/sqlite'
import { DEFAULT_SETTINGS } from '../../src/shared/settings'
import { scratchFolder } from '../support/files'

function sql(folder, use) {
  const database = new (loadSqlite().DatabaseSync)(join(folder, 'user.db'))
  try {
    return use(database)
  } finally {
    database.close()
  }
}

function version1() {
  const folder = scratchFolder()
  sql(folder, (database) => database.exec(readFileSync('test/fixtures/user-data/version-1.sql', 'utf8')))
  return folder
}

describe('data of version 1', () => {
  test('opens whole', () => {
    const folder = version1()
    const stored = sql(folder, (database) => database.prepare('SELECT * FROM records').all())
    const user = new UserData(folder)
    const addedSince = ['forgotten', 'starting', 'link']
    expect(new Set([...stored.map(({ kind }) => kind), ...addedSince])).toEqual(new Set(Object.keys(RECORDS)))
    for (const { kind, key, json } of stored) expect(user.get(kind, key)).toEqual(JSON.parse(json))
    expect(user.settings).toEqual({
      ...DEFAULT_SETTINGS,
      theme: 'dark',
      showStopped: false,
      extraFolders: ['/backup/旧电脑'],
    })
    expect(user.problem).toBeNull()
  })

  test('is taken through later migrations, once', () => {
    const folder = version1()
    const migrations = [
      ...MIGRATIONS,
      "UPDATE records SET json = json_quote('/new' || (json ->> '$')) WHERE kind = 'workspace'",
    ]
    new UserData(folder, migrations).close()
    expect(new UserData(folder, migrations).get('workspace', 'cline:1')).toBe('/new/moved/shop')
  })

  test('is left as it was by a migration that fails', () => {
    const folder = version1()
    expect(new UserData(folder, [...MIGRATIONS, 'DELETE FROM records; SELECT nonsense']).problem).not.toBeNull()
    expect(new UserData(folder).get('workspace', 'cline:1')).toBe('/moved/shop')
  })
})

test.each([
  [
    'from a newer version',
    (folder) => sql(folder, (database) => database.exec('PRAGMA user_version = 99')),
    /newer Carryover/,
  ],
  ['that is damaged', (folder) => writeFileSync(join(folder, 'user.db'), 'not a database'.repeat(99)), /damaged/],
])('data %s is refused and not overwritten', (_what, spoil, message) => {
  const folder = version1()
  spoil(folder)
  const before = readFileSync(join(folder, 'user.db'))
  const user = new UserData(folder)
  expect(user.problem.message).toMatch(message)
  expect(user.settings).toEqual(DEFAULT_SETTINGS)
  expect(() => user.set('setting', 'theme', 'light')).toThrow(message)
  user.close()
  expect(readFileSync(join(folder, 'user.db')).equals(before)).toBe(true)
})

test('one setting that makes no sense costs only itself', () => {
  const user = new UserData(version1())
  user.set('setting', 'theme', 'sepia')
  expect(user.settings).toMatchObject({ theme: 'system', showStopped: false })
})

test('a full disk fails the write, says so, and loses nothing', () => {
  const user = new UserData(version1())
  user.transaction((database) => database.exec('PRAGMA max_page_count = 1'))
  const save = () =>
    user.transaction(() => [user.set('workspace', 'cline:1', '/other'), user.set('workspace', 'big', 'x'.repeat(1e6))])
  expect(save).toThrow(/user\.db: the disk is full/)
  expect(user.get('workspace', 'cline:1')).toBe('/moved/shop')
  user.transaction((database) => database.exec('PRAGMA max_page_count = 99999'))
  save()
  expect(user.problem).toBeNull()
})

test('reading needs no room on the disk', () => {
  const folder = version1()
  new UserData(folder).set('setting', 'theme', 'dark')
  expect(new UserData(folder).settings.theme).toBe('dark')
  expect(readdirSync(folder)).toEqual(['user.db'])
})

test('a writer killed in the middle of a transaction leaves the data as it was', async () => {
  const folder = version1()
  new UserData(folder).close()
  const script = `const database = new (require('@photostructure/sqlite').DatabaseSync)(process.argv[1])
    database.exec("PRAGMA cache_size = 1; BEGIN; UPDATE records SET json = json_quote(hex(randomblob(99999)))")
    console.log('writing'); setInterval(() => {}, 1000)`
  const writer = spawn(process.execPath, ['-e', script, join(folder, 'user.db')])
  await once(writer.stdout, 'data')
  expect(statSync(join(folder, 'user.db')).size).toBeGreaterThan(99_999)
  writer.kill('SIGKILL')
  await once(writer, 'exit')
  const user = new UserData(folder)
  expect(user.get('workspace', 'cline:1')).toBe('/moved/shop')
  expect(user.set('workspace', 'cline:1', '/next')).toBe(true)
})

test('two processes see and keep each other’s changes', () => {
  const folder = scratchFolder()
  const [app, command] = [new UserData(folder), new UserData(folder)]
  app.set('setting', 'theme', 'dark')
  expect(app.settings.language).toBe('system')
  command.set('setting', 'language', 'zh')
  expect([app.changedElsewhere(), app.changedElsewhere()]).toEqual([true, false])
  expect(app.settings).toMatchObject({ theme: 'dark', language: 'zh' })
})

test.skipIf(process.platform === 'win32')('its files are private', () => {
  const folder = join(scratchFolder(), 'data')
  new UserData(folder).set('setting', 'theme', 'dark')
  const modes = ['.', ...readdirSync(folder)].map((name) => statSync(join(folder, name)).mode & 0o777)
  expect(modes).toEqual([0o700, 0o600])
})

describe.skipIf(process.platform === 'win32')('under a running app', () => {
  function saved(theme) {
    const folder = scratchFolder()
    const user = new UserData(folder)
    user.set('setting', 'theme', theme)
    expect(user.settings.theme).toBe(theme)
    return { folder, user, file: join(folder, 'user.db') }
  }

  test.each([
    ['moved', renameSync],
    ['copied', copyFileSync],
  ])('a backup that is %s into place is shown and saved to', (_how, restore) => {
    const { folder, user, file } = saved('dark')
    restore(saved('light').file, file)
    expect([user.changedElsewhere(), user.settings.theme, user.changedElsewhere()]).toEqual([true, 'light', false])
    restore(saved('system').file, file)
    user.set('setting', 'language', 'zh')
    expect(user.changedElsewhere()).toBe(true)
    expect(new UserData(folder).settings).toMatchObject({ theme: 'system', language: 'zh' })
  })

  test('a deleted folder is made again, but only by the next save', () => {
    const { folder, user } = saved('dark')
    rmSync(folder, { recursive: true })
    expect([user.changedElsewhere(), user.settings, existsSync(folder)]).toEqual([true, DEFAULT_SETTINGS, false])
    user.set('setting', 'language', 'zh')
    expect(new UserData(folder).settings.language).toBe('zh')
  })

  test('a damaged file stops being a problem once a backup replaces it', () => {
    const folder = scratchFolder()
    writeFileSync(join(folder, 'user.db'), 'not a database'.repeat(99))
    const user = new UserData(folder)
    renameSync(saved('light').file, join(folder, 'user.db'))
    expect([user.changedElsewhere(), user.problem, user.settings.theme]).toEqual([true, null, 'light'])
  })
})
