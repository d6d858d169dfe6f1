import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createApi } from '../../src/main/tasks/live/api'
import { App } from '../../src/main/tasks/live/app'
import { carryover } from '../support/command'
import { scratchFolder } from '../support/files'
import * as claude from '../support/logs/claude-code'
import { lossyCompaction } from '../support/scene'
import { exchange, folderOf, found, machineOf, search, sql, storedIn, taskIn, withList } from './support'

const DAY = 86_400_000
const WORD = 'xylophonist'
const soon = (check) => vi.waitFor(check, { timeout: 30_000, interval: 25 })
const stalled = [claude.prompt(`Never fire the ${WORD}.`), claude.call('a', 'Bash', { command: `grep ${WORD}` })]
const listed = (home) => withList(home, (taskList) => taskList.rows().map(({ id }) => id))

function twoTasks() {
  const home = scratchFolder()
  const [task, other] = [taskIn(home, stalled), taskIn(home, exchange('Go', 'A gecko.'), { workspace: '/work/blog' })]
  return { home, task, other, run: (...args) => carryover(home, args) }
}

async function open(home) {
  const updates = []
  const app = new App(machineOf(home), (update) => updates.push(update), false)
  onTestFinished(() => app.close())
  await (await app.watcher()).listed
  const api = createApi(app)
  const ids = async (words) => (await api.search({ words })).hits.map(({ taskId }) => taskId)
  return {
    api,
    updates,
    finds: (words, expected) => soon(async () => expect(await ids(words)).toEqual(expected)),
    lists: (expected) => soon(async () => expect((await api.getOverview()).tasks).toMatchObject(expected)),
  }
}

describe('forgetting', () => {
  test('leaves no word of a task in any file, and it is not taken in again', async () => {
    const { home, task, other, run } = twoTasks()
    const folder = folderOf(home)
    const input = JSON.stringify({ hook_event_name: 'PostToolUse', transcript_path: task.file })
    task.append(lossyCompaction)
    carryover(home, ['hook', 'claude-code'], { input })
    await found(home, WORD)
    task.rewrite(stalled.slice(0, 1))
    task.append(claude.prompt(`Back to the ${WORD}`, { timestamp: new Date(Date.now() - 60_000).toISOString() }))
    await found(home, WORD)
    run('handoff', task.id)
    const index = readdirSync(folder).find((name) => /^index-.*db$/.test(name))
    copyFileSync(join(folder, index), join(folder, 'index-otherbuild.db'))
    const packed = sql(home, (database) => database.prepare('SELECT events FROM chunks').all())
    const left = () => packed.filter(({ events }) => readFileSync(join(folder, 'archive.db')).includes(events))
    expect([left().length, readdirSync(join(folder, 'hooks')).length > 0]).toEqual([3, true])
    for (const name of ['archive.db', 'user.db', index])
      expect(readFileSync(join(folder, name), 'latin1')).toContain(WORD)

    expect(run('forget', task.id)).toMatchObject({ status: 0, stderr: '' })
    expect(storedIn(folder)).not.toContain(WORD)
    expect([left().length, readdirSync(join(folder, 'hooks'))]).toEqual([1, []])
    expect(existsSync(task.file)).toBe(true)

    task.append(exchange(`The ${WORD} again`, 'Yes.'), lossyCompaction)
    carryover(home, ['hook', 'claude-code'], { input })
    expect(run('show', task.file).stderr).toContain('forgotten')
    expect(run('search', WORD, '--json').json().hits).toEqual([])
    renameSync(task.file, claude.writeClaudeLog(home, '/work/moved', [], task.id.split(':')[1]))
    expect([await listed(home), await found(home, 'gecko')]).toEqual([[other.id], [other.id]])
    expect(storedIn(folder)).not.toContain(WORD)
  })

  test('takes a task whose log is gone, can be repeated, and can be undone while there is a log', async () => {
    const { home, task, other, run } = twoTasks()
    await found(home, WORD)
    rmSync(task.file)
    for (const _ of [1, 2])
      expect(run('forget', task.id, other.file, '--json').json().taskIds).toEqual([task.id, other.id])
    expect(await listed(home)).toEqual([])
    run('forget', '--undo', task.id, other.id)
    expect([await listed(home), await found(home, 'gecko')]).toEqual([[other.id], [other.id]])
  })

  test('takes a session out of the kept note of the one that carried it on', () => {
    const { home, task, run } = twoTasks()
    const later = taskIn(home, [claude.prompt('Carry on.')], { ago: 600_000 })
    run('link', task.id, later.id)
    expect(run('handoff', later.id).stdout).toContain(WORD)
    run('forget', task.id)
    expect(storedIn(folderOf(home))).not.toContain(WORD)
    expect(run('handoff', later.id).stdout).toContain('Carry on.')
  })

  test('forgets nothing if one name is wrong', async () => {
    const { home, task, run } = twoTasks()
    for (const args of [
      [task.id, 'nope'],
      [],
      [''],
      ['--project', ''],
      [task.id, '--project', '/work'],
      ['--project', '/wrok'],
    ])
      expect(run('forget', ...args).status, args.join()).toBe(2)
    expect(await listed(home)).toHaveLength(2)
  })

  test('a project covers its later tasks too, which are listed and not archived', async () => {
    const { home, other, run } = twoTasks()
    await found(home, WORD)
    run('forget', '--project', '/work/shop')
    expect(storedIn(folderOf(home))).not.toContain(WORD)
    const later = taskIn(home, exchange('Go', 'Another gecko.'), { workspace: '/work/shop/api' })
    expect(await found(home, 'gecko')).toEqual([other.id])
    expect(await listed(home)).toContain(later.id)
  })

  test('holds while the record of it cannot be read', async () => {
    const { home, task, run } = twoTasks()
    run('forget', task.id)
    writeFileSync(join(folderOf(home), 'user.db'), 'not a database'.repeat(99))
    expect(run('search', WORD)).toMatchObject({
      stdout: 'Nothing was found.\n',
      stderr: expect.stringMatching(/damaged/),
    })
  })

  test('is finished by the next search if it was killed after the decision was saved', async () => {
    const { home, task } = twoTasks()
    await found(home, WORD)
    await withList(home, ({ user }) => user.set('forgotten', task.id, { logs: [task.file] }))
    await found(home, 'gecko')
    expect(storedIn(folderOf(home))).not.toContain(WORD)
  })
})

describe('the settings', () => {
  test('off, nothing is added and what was kept stays', async () => {
    const { home, task, run } = twoTasks()
    await found(home, WORD)
    expect(run('archive', '--off').stdout).toMatch(/is off: 2 tasks/)
    task.append(exchange('More', 'A newt.'))
    expect(run('search', 'newt')).toMatchObject({
      stdout: 'Nothing was found.\n',
      stderr: expect.stringMatching(/is off/),
    })
    expect(await found(home, WORD)).toEqual([task.id])
    run('archive', '--on')
    expect(await found(home, 'newt')).toEqual([task.id])
    expect(run('doctor').stdout).toMatch(/Archive: on, 2 tasks, \d/)
  })

  test('a project that is left out is removed, and comes back from its logs', async () => {
    const { home, other, run } = twoTasks()
    await found(home, WORD)
    run('archive', '--exclude', '/work/blog')
    expect(await search(home, 'gecko')).toEqual([])
    expect(storedIn(folderOf(home))).not.toContain('gecko')
    run('archive', '--include', '/work/blog')
    expect(await found(home, 'gecko')).toEqual([other.id])
  })

  test('an age removes older tasks, and keeps one that was taken up again', async () => {
    const { home, other, run } = twoTasks()
    const old = () => taskIn(home, exchange('Go', 'An old gecko.'), { ago: 40 * DAY })
    const [, gone, resumed] = [old(), old(), old()]
    await found(home, WORD)
    rmSync(gone.file)
    resumed.append(exchange('More', 'Yes.'))
    expect(run('archive', '--days', '30', '--json').json()).toMatchObject({ archiveDays: 30, tasks: 3 })
    expect((await found(home, 'gecko')).sort()).toEqual([other.id, resumed.id])
    expect(await listed(home)).not.toContain(gone.id)
    expect(run('archive', '--days', 'all', '--json').json()).toMatchObject({ archiveDays: null, tasks: 4 })
  })
})

describe('the open app', () => {
  test('fills the archive newest first, follows appends, and goes on showing a task that loses its log', async () => {
    const home = scratchFolder()
    const tasks = [3, 1, 2].map((days) => taskIn(home, exchange('Go', `Day ${days}.`), { ago: days * DAY }))
    const app = await open(home)
    await app.finds('"day 3"', [tasks[0].id])
    const order = sql(home, (database) => database.prepare("SELECT json ->> 'task' AS id FROM logs").all())
    expect(order.map(({ id }) => id)).toEqual([tasks[1].id, tasks[2].id, tasks[0].id])
    await soon(() => {
      const { archive } = app.updates.findLast(({ type }) => type === 'activity').activity
      expect(archive).toMatchObject({ on: true, filling: null, problem: null })
      expect(archive.bytes).toBeGreaterThan(0)
    })
    tasks[0].append(exchange('More', 'A newt.'))
    await app.finds('newt', [tasks[0].id])
    rmSync(tasks[0].file)
    await app.lists([{ id: tasks[0].id, archived: true }, {}, {}])
    expect((await app.api.getRows(tasks[0].id, { from: 3, count: 9, notices: false }))[0].text).toBe('A newt.')
  })

  test.each(['window', 'command'])('keeps nothing of a task that is forgotten in the %s', async (where) => {
    const { home, task, other, run } = twoTasks()
    const app = await open(home)
    await app.finds(WORD, [task.id])
    await app.api.getNote(task.id, 'en')
    if (where === 'window') await app.api.forget({ taskIds: [task.id] })
    else expect(run('forget', task.id).status).toBe(0)
    await app.lists([{ id: other.id }])
    task.append(exchange(`The ${WORD} again`, 'Yes.'))
    other.append(exchange('More', 'A newt.'))
    await app.finds('newt', [other.id])
    expect(storedIn(folderOf(home))).not.toContain(WORD)
  })

  test('obeys the settings at once, and starts afresh if the file is deleted', async () => {
    const { home, task, other } = twoTasks()
    const app = await open(home)
    await app.finds('gecko', [other.id])
    await app.api.updateSettings({ archiveExcluded: [' "/work/blog/" '] })
    await app.finds('gecko', [])
    rmSync(join(folderOf(home), 'archive.db'))
    await soon(() => expect(existsSync(join(folderOf(home), 'archive.db'))).toBe(true))
    await app.finds(WORD, [task.id])
  })
})
