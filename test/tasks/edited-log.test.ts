import { readFileSync, writeFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { checksum } from '../../src/main/log-io/chunks'
import { createApi } from '../../src/main/tasks/live/api'
import { App } from '../../src/main/tasks/live/app'
import { TaskList } from '../../src/main/tasks/task-list'
import { carryover } from '../support/command'
import { scratchFolder } from '../support/files'
import * as claude from '../support/logs/claude-code'
import * as opencode from '../support/logs/opencode'
import { scene } from '../support/scene'

vi.mock('../../src/main/log-io/chunks', { spy: true })

const [BEFORE, AFTER] = ['Never touch the pumps.', 'Never touch the valve.']

function longTask(bytes) {
  const padding = (id) => [claude.call(id, 'Bash', { command: 'ls' }), claude.result(id, 'x'.repeat(bytes / 2))]
  const task = scene({ steps: [claude.prompt('Fix it.'), ...padding('a'), claude.prompt(BEFORE), ...padding('b')] })
  return { ...task, edit: () => writeFileSync(task.file, readFileSync(task.file, 'utf8').replace(BEFORE, AFTER)) }
}

/** A task list that stays open, as the app's does. */
async function follow(task) {
  const taskList = new TaskList(task.machine)
  onTestFinished(() => taskList.close())
  const read = async () => {
    await taskList.scan()
    return (await taskList.analyse(taskList.logsOf(task.id))).searchText.join()
  }
  expect(await read()).toContain(BEFORE)
  return { read, logCache: taskList.logCache }
}

test.each([false, true])('a command sees an edit in the middle of a long log (with an append: %s)', (appends) => {
  const task = longTask(3e6)
  const show = () => carryover(task.home, ['show', task.id, '--json']).stdout
  expect(show()).toContain(BEFORE)
  task.edit()
  if (appends) task.append(claude.reply('Working.'))
  expect(JSON.parse(show()).historyChanged).toMatchObject({ row: 3 })
  expect(carryover(task.home, ['handoff', task.id]).stdout).toContain(AFTER)
})

test.each([
  ['a long log', 3e6, false],
  ['a short log that also grew', 2e5, true],
])('the open app at once sees an edit in %s', async (_what, bytes, appends) => {
  const task = longTask(bytes)
  const { read } = await follow(task)
  task.edit()
  if (appends) task.append(claude.reply('Working.'))
  expect(await read()).toContain(AFTER)
})

test('the open app sums only what is appended to a long log, and checks the rest before it saves', async () => {
  const task = longTask(3e6)
  const { read, logCache } = await follow(task)
  checksum.mockClear()
  task.append(claude.reply('Working.'))
  await read()
  const summed = checksum.mock.calls.reduce((bytes, [, to, from = 0]) => bytes + to - from, 0)
  expect(summed).toSatisfy((bytes) => bytes > 0 && bytes < 2000)
  logCache.save()
  expect(logCache.takeEdited()).toEqual([])

  task.edit()
  task.append(claude.reply('Still working.'))
  await read()
  logCache.save()
  expect(logCache.takeEdited()).toEqual([task.file])
  expect(await read()).toContain(AFTER)
})

test('the window is told of an edit that came with an append, though nothing more is written', async () => {
  const task = longTask(3e6)
  const updates = []
  const app = new App(task.machine, (update) => updates.push(update), false)
  onTestFinished(() => app.close())
  const { listed, taskList } = await app.watcher()
  await listed
  await createApi(app).getReport(task.id)
  const note = async () => (await createApi(app).getNote(task.id, 'en')).markdown
  const soon = (check) => vi.waitFor(check, { timeout: 20_000 })
  expect(await note()).toContain(BEFORE)
  // In place, so that the log is never seen cut short.
  writeFileSync(task.file, readFileSync(task.file, 'utf8').replace(BEFORE, AFTER), { flag: 'r+' })
  task.append(claude.prompt('Add a tax table.'))
  await soon(async () => expect(await note()).toContain('Add a tax table.'))
  updates.length = 0
  taskList.logCache.save()
  await soon(() => expect(updates).toContainEqual({ type: 'report', taskId: task.id }))
  expect(await note()).toContain(AFTER)
})

test('a command sees an edit to an old row of a database', () => {
  const home = scratchFolder()
  const replies = Array.from({ length: 150 }, () => opencode.reply('Working.'))
  const file = opencode.writeDatabase(home, [opencode.prompt(BEFORE), ...replies])
  const handoff = () => carryover(home, ['handoff', opencode.SESSION_ID]).stdout
  expect(handoff()).toContain(BEFORE)
  const database = opencode.openStore(file)
  database.exec(`update part set data = replace(data, '${BEFORE}', '${AFTER}')`)
  database.close()
  expect(handoff()).toContain(AFTER)
})
