import { copyFileSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { dataFolder } from '../../src/main/system/machine'
import { createApi } from '../../src/main/tasks/live/api'
import { App } from '../../src/main/tasks/live/app'
import { TreeWatch } from '../../src/main/tasks/live/tree-watch'
import { carryover } from '../support/command'
import { scratchFolder, writeFiles } from '../support/files'
import * as claude from '../support/logs/claude-code'
import * as cline from '../support/logs/cline'
import { describeWithTmux, recordingProgram, startTmux } from '../support/recorder'
import { FAILING_TEST, finished, lossyCompaction, openTurn, RULE, scene } from '../support/scene'
import { shell } from '../workspace/project'

const watching = vi.hoisted(() => ({ exhausted: false, silent: false }))
vi.mock('node:fs', async (original) => {
  const fs = await original()
  const watch = (...args) => {
    if (watching.exhausted) throw Object.assign(new Error('no space'), { code: 'ENOSPC' })
    return watching.silent ? fs.watch(args[0], args[1], () => {}) : fs.watch(...args)
  }
  return { ...fs, watch }
})

function exhaustWatches() {
  watching.exhausted = true
  onTestFinished(() => {
    watching.exhausted = false
  })
}

/** As on macOS and Windows while a file is held open: the watch stands, and says nothing. */
function silenceWatches() {
  watching.silent = true
  onTestFinished(() => {
    watching.silent = false
  })
}

/** Puts the clock this far ahead of the real one. */
function skipAhead(ms) {
  const clock = vi
    .spyOn(Date, 'now')
    .mockImplementation(() => Math.round(performance.timeOrigin + performance.now()) + ms)
  onTestFinished(() => clock.mockRestore())
}

const soon = (check) => vi.waitFor(check, { timeout: 30_000, interval: 25 })
const OTHER_SESSION = '0be0be00-0000-4000-8000-000000000002'

async function open({ machine }) {
  const updates = []
  const app = new App(machine, (update) => updates.push(update), false)
  let closing = null
  const close = () => {
    closing ??= app.close()
    return closing
  }
  onTestFinished(close)
  const api = createApi(app)
  await (await app.watcher()).listed
  const row = async (id) => (await api.getOverview()).tasks.find((task) => task.id === id)
  return {
    api,
    close,
    updates,
    row,
    of: (type) => updates.filter((update) => update.type === type),
    until: (id, fields) => soon(async () => expect(await row(id)).toMatchObject(fields)),
  }
}

/** Edits until the change is heard, since a tree's watch starts a moment after its task is opened. */
const editByHand = (app, task) =>
  soon(() => {
    writeFiles(task.workspace, { 'src/by hand.txt': String(Math.random()) })
    expect(app.of('report')).toContainEqual({ type: 'report', taskId: task.id })
  })

describe('watching', () => {
  test('a store that is created later is found', async () => {
    const home = scratchFolder()
    const app = await open({ machine: { home, platform: process.platform, env: {} } })
    expect((await app.api.getOverview()).tasks).toEqual([])
    await app.until(scene({ home }).id, { status: 'interrupted' })
  })

  test('a killed agent is seen, and announced once', async () => {
    const task = scene()
    const agent = task.startAgent()
    const app = await open(task)
    await app.until(task.id, { status: 'running', live: 'yes' })
    await expect(app.api.resume(task.id, { language: 'en', confirmed: true })).rejects.toThrow(/still running/)
    agent.kill('SIGKILL')
    await app.until(task.id, { status: 'interrupted', live: 'no', group: 'stalled' })
    await soon(() => expect(app.of('alert')).toMatchObject([{ alert: { type: 'stalled', task: { id: task.id } } }]))
  })

  test('forty tool steps leave the row alone', async () => {
    const task = scene({ ago: 0 })
    task.startAgent()
    const app = await open(task)
    await app.until(task.id, { lostCount: 0 })
    app.updates.length = 0
    for (let step = 1; step <= 40; step++) {
      task.append(claude.call(`s${step}`, 'Bash', { command: `ls ${step}` }), claude.result(`s${step}`, 'ok'))
      await soon(async () =>
        expect(await app.api.getRows(task.id, { from: 3 + step, count: 1, notices: false })).toHaveLength(1),
      )
    }
    expect(app.of('tasks')).toEqual([])
    task.append(finished)
    await soon(() => expect(app.of('tasks')).toMatchObject([{ changed: [{ status: 'completed' }] }]))
  })

  test('a compaction that loses a rule moves a running task to its own group, with one alert', async () => {
    const task = scene()
    task.startAgent()
    const app = await open(task)
    await app.until(task.id, { group: 'running', lostCount: 0 })
    task.append(lossyCompaction, claude.call('t4', 'Bash', { command: 'ls' }))
    await app.until(task.id, { group: 'lost', status: 'running' })
    await soon(() => expect(app.of('alert').map(({ alert }) => alert.type)).toEqual(['lost']))
  })

  test('an edit by hand reaches the open task, and a commit sets the stall aside', async () => {
    const task = scene()
    const app = await open(task)
    expect((await app.api.getReport(task.id)).changes).toMatchObject([{ verdict: 'present' }])
    await editByHand(app, task)
    shell(task.workspace, 'git add -A; git commit -qm Work')
    await app.until(task.id, { group: 'earlier', setAside: 'committed' })
  })

  test('where watching fails it polls, and says so', async () => {
    exhaustWatches()
    const task = scene()
    const app = await open(task)
    await soon(async () => expect((await app.api.getOverview()).activity.polling.message).toMatch(/polled.*limit/))
    task.append(finished)
    await app.until(task.id, { status: 'completed' })
  })

  test('a polled tree shows a commit', async () => {
    exhaustWatches()
    const task = scene()
    const app = await open(task)
    await app.api.getReport(task.id)
    await editByHand(app, task)
    shell(task.workspace, 'git add -A; git commit -qm Work')
    await app.until(task.id, { setAside: 'committed' })
  })

  test('a log that grows with no watch event is followed', async () => {
    silenceWatches()
    const task = scene()
    task.startAgent()
    const app = await open(task)
    await app.until(task.id, { status: 'running', lostCount: 0 })
    await sleep(3000)
    task.append(finished)
    await app.until(task.id, { status: 'completed' })
    expect((await app.api.getOverview()).activity.polling).toBeNull()
  })

  test('an agent that cannot be seen lives while its log grows, and no longer', async () => {
    const task = scene({ ago: 5000 })
    const app = await open(task)
    await app.until(task.id, { status: 'running', live: 'unknown' })
    task.append(claude.result('t3', 'ok'))
    await app.until(task.id, { status: 'running', live: 'yes' })
    skipAhead(15_000)
    await sleep(2500)
    expect(await app.row(task.id)).toMatchObject({ status: 'running' })
    skipAhead(30_000)
    await app.until(task.id, { status: 'interrupted', live: 'no' })
  })

  test.each([
    ['an ignored file', 'echo build/ > .gitignore; mkdir build', 'echo mine > build/a.js', 'altered'],
    ['a commit in a repository below', 'git init -q build', 'cd build; git add -A; git commit -qm Work', 'committed'],
  ])('%s of the task’s is followed', async (_what, setUp, change, verdict) => {
    const task = scene()
    shell(task.workspace, `${setUp}; echo 'const built = true' > build/a.js`)
    const input = { file_path: join(task.workspace, 'build/a.js'), content: 'const built = true\n' }
    task.rewrite([claude.prompt('Build it'), claude.call('w', 'Write', input), claude.result('w', 'Written.')])
    exhaustWatches()
    const app = await open(task)
    const verdictNow = async () =>
      (await app.api.getReport(task.id)).changes.find(({ path }) => path === 'build/a.js').verdict
    expect(await verdictNow()).toBe('present')
    await sleep(6000)
    app.updates.length = 0
    shell(task.workspace, change)
    await soon(() => expect(app.of('report')).toContainEqual({ type: 'report', taskId: task.id }))
    expect(await verdictNow()).toBe(verdict)
  })

  test('polling a tree reports each change once, and nothing while it rests', async () => {
    exhaustWatches()
    const { workspace } = scene()
    const changed = vi.fn()
    const trees = new TreeWatch(changed)
    onTestFinished(() => trees.follow([]))
    trees.follow([workspace])
    await trees.poll(workspace)
    expect(changed).not.toHaveBeenCalled()
    const changes = [
      'echo again >> src/price.js',
      'touch new.txt',
      'git add -A; git commit -qm Work',
      'git checkout -qb other',
      'rm -rf .git',
    ]
    for (const [index, change] of changes.entries()) {
      shell(workspace, change)
      await trees.poll(workspace)
      await trees.poll(workspace)
      expect(changed, change).toHaveBeenCalledTimes(index + 1)
    }
  })

  test('a file caught in the middle of a save is waited for', async () => {
    const home = scratchFolder()
    const file = cline.writeSample(home, '/work/shop')
    const app = await open({ machine: { home, platform: process.platform, env: {} } })
    const [{ id }] = (await app.api.getOverview()).tasks
    await app.until(id, { status: 'completed', lostCount: 0 })
    app.updates.length = 0
    const whole = readFileSync(file, 'utf8')
    writeFileSync(file, whole.slice(0, whole.length / 2))
    setTimeout(() => writeFileSync(file, whole.replace(/"messages":\s*\[/, '$&7,')), 200)
    await soon(async () => expect((await app.api.getReport(id)).skipped).toHaveLength(1))
    expect(await app.api.getReport(id)).toMatchObject({ historyChanged: null })
    expect(app.of('tasks')).toEqual([])
  })
})

describe('the person’s data', () => {
  const edit = {
    lineId: 'mine',
    heading: 'constraints',
    original: '',
    text: 'Ask Mei first',
    pinned: false,
    dropped: false,
  }

  test('a dismissal and an edited note outlast a display-only rewrite, but not a changed history', async () => {
    const task = scene()
    const app = await open(task)
    await app.api.setDismissed([task.id], true)
    await app.api.editNote(task.id, edit)
    app.updates.length = 0

    const later = Date.now() + 600_000
    task.rewrite([{ type: 'cost-state', cost: 3 }, ...openTurn(task.workspace)], later)
    await app.until(task.id, { updatedAt: new Date(later).toISOString() })
    expect(app.of('tasks').flatMap(({ changed }) => changed.map(({ group }) => group))).toEqual(['dismissed'])
    expect(await app.api.getNote(task.id, 'en')).toMatchObject({ outdated: false })
    expect(await app.api.getReport(task.id)).toMatchObject({ historyChanged: null })

    task.rewrite(openTurn(task.workspace).with(1, claude.call('t1', 'Bash', { command: 'npm run lint' })))
    await app.until(task.id, { group: 'stalled' })
    expect(await app.api.getReport(task.id)).toMatchObject({ historyChanged: { row: 2 } })
    expect(await app.api.getNote(task.id, 'en')).toMatchObject({
      outdated: true,
      markdown: expect.stringContaining(edit.text),
    })
    await app.api.resetNote(task.id, true)
    expect(await app.api.getNote(task.id, 'en')).toMatchObject({
      outdated: false,
      markdown: expect.stringContaining(edit.text),
    })
  })

  test('a dismissal made by the command shows in the app, and the next interruption shows again', async () => {
    const task = scene()
    const app = await open(task)
    carryover(task.home, ['dismiss', task.id])
    await app.until(task.id, { group: 'dismissed' })
    task.append({ ...claude.prompt('Try again'), timestamp: new Date(Date.now() - 40_000).toISOString() })
    await app.until(task.id, { group: 'stalled', dismissed: false })
  })

  test('the note of a stalled task outlives its log', async () => {
    const task = scene()
    const app = await open(task)
    await app.api.getNote(task.id, 'en')
    rmSync(task.file)
    await app.until(task.id, { setAside: 'log-deleted', status: 'interrupted' })
    await app.close()
    expect(carryover(task.home, ['handoff', task.id]).stdout).toContain(RULE)
  })

  test('a task that is listed late is never shown as having lost its log', async () => {
    const task = scene()
    const first = await open(task)
    await first.api.getNote(task.id, 'en')
    await first.close()
    for (let number = 0; number < 120; number++) {
      const sessionId = `0be0be00-0000-4000-8000-${String(number).padStart(12, '0')}`
      claude.writeClaudeLog(task.home, '/elsewhere', [claude.prompt(`Job ${number}`), claude.reply('Done.')], sessionId)
    }
    utimesSync(task.file, 1, 1)
    const app = await open(task)
    await app.until(task.id, { status: 'interrupted' })
    const published = app.updates.flatMap(({ changed = [] }) => changed).filter(({ id }) => id === task.id)
    expect(published.map(({ setAside }) => setAside)).not.toContain('log-deleted')
  })

  test('a restored backup of the person’s data shows, and so does the note of an emptied log', async () => {
    const task = scene()
    const app = await open(task)
    await app.api.getNote(task.id, 'en')
    const file = join(dataFolder(task.machine), 'user.db')
    copyFileSync(file, `${file}.backup`)
    carryover(task.home, ['dismiss', task.id])
    await app.until(task.id, { dismissed: true })
    renameSync(`${file}.backup`, file)
    await app.until(task.id, { dismissed: false })
    writeFileSync(task.file, '')
    await app.until(task.id, { setAside: 'log-deleted', status: 'interrupted' })
    expect((await app.api.getNote(task.id, 'en')).markdown).toContain(RULE)
  })

  test('an extra folder and a moved workspace are taken as typed', async () => {
    const elsewhere = scene({ workspace: '/gone/shop' })
    const { home, workspace, machine } = scene({ sessionId: OTHER_SESSION })
    const app = await open({ machine })
    await expect(app.api.updateSettings({ extraFolders: ['backup'] })).rejects.toThrow(/whole path/)
    await app.api.updateSettings({ extraFolders: [` "${elsewhere.home}/" `] })
    await app.until(elsewhere.id, { workspace: '/gone/shop' })
    expect((await app.api.getReport(elsewhere.id)).changes).toMatchObject([{ verdict: 'unverified' }])
    await expect(app.api.setWorkspace(elsewhere.id, join(home, 'nowhere'))).rejects.toThrow(/no such folder/)
    await app.api.setWorkspace(elsewhere.id, workspace)
    expect((await app.api.getReport(elsewhere.id)).changes).toMatchObject([
      { path: 'src/price.js', verdict: 'present' },
    ])
  })
})

test('old history raises no alert, and what died while the app was closed raises one summary', async () => {
  const task = scene()
  scene({ home: task.home, sessionId: OTHER_SESSION })
  const agent = task.startAgent()
  const first = await open(task)
  const { user } = new (await import('../../src/main/tasks/task-list')).TaskList(task.machine)
  await soon(() => {
    user.changedElsewhere()
    expect(user.get('seen', 'last').running).toEqual([task.id])
  })
  await first.close()
  expect(first.of('alert')).toEqual([])
  agent.kill('SIGKILL')
  await soon(() => expect(agent.signalCode).toBe('SIGKILL'))
  expect((await open(task)).of('alert')).toEqual([{ type: 'alert', alert: { type: 'summary', count: 1 } }])
})

describeWithTmux('at the reset of a rate limit', () => {
  test('each task is announced, and only the one that asked for it is resumed', async () => {
    const limited = [
      claude.prompt('Add a chart'),
      claude.apiError(`Claude AI usage limit reached|${Math.ceil(Date.now() / 1000) + 6}`, { error: 'rate_limit' }),
    ]
    const task = scene({ steps: limited })
    const other = scene({ home: task.home, sessionId: OTHER_SESSION, workspace: task.workspace, steps: limited })
    const agent = recordingProgram('claude')
    const { TMUX } = startTmux()
    vi.stubEnv('TMUX', TMUX)
    onTestFinished(() => vi.unstubAllEnvs())
    const app = await open({ machine: { ...task.machine, env: { PATH: `${agent.bin}:${process.env.PATH}`, TMUX } } })
    await app.api.setResumeAtReset(task.id, true, 'en')
    expect((await agent.called()).args.slice(0, 2)).toEqual(['--resume', claude.SESSION_ID])
    const resumed = () =>
      Object.fromEntries(app.of('alert').map(({ alert }) => [alert.task.id, [alert.type, alert.task.resumeAtReset]]))
    await soon(() =>
      expect(resumed()).toEqual({ [task.id]: ['limit-reset', true], [other.id]: ['limit-reset', false] }),
    )
    await app.until(task.id, { resumeAtReset: false })
  })
})

test('a session that was given the note takes the task over', async () => {
  const task = scene()
  const app = await open(task)
  const { markdown } = await app.api.getNote(task.id, 'en')
  const next = scene({
    home: task.home,
    workspace: task.workspace,
    sessionId: OTHER_SESSION,
    ago: 0,
    steps: [claude.prompt(markdown)],
  })
  await app.until(task.id, { group: 'earlier', setAside: 'handed-off', continuedIn: next.id })
  await app.until(next.id, { continuedFrom: task.id })
  expect(await app.api.getRows(next.id, { from: 0, count: 9, notices: true })).toMatchObject([{ role: 'notice' }])
  expect((await app.api.getNote(next.id, 'en')).markdown).toContain(RULE)
})

test('search looks through prompts, files and errors', async () => {
  const task = scene()
  const other = scene({
    home: task.home,
    sessionId: OTHER_SESSION,
    steps: [claude.prompt('Hello'), claude.prompt('Also 修复导出'), ...finished],
  })
  const app = await open(task)
  await app.until(task.id, { lostCount: 0 })
  await app.until(other.id, { lostCount: 0 })
  for (const query of ['PRICE.js', FAILING_TEST, 'iterable rename'])
    expect(await app.api.searchTasks(query)).toEqual([task.id])
  expect(await app.api.searchTasks('导出')).toEqual([other.id])
  expect(await app.api.searchTasks("%' OR 1=1 --")).toEqual([])
})
