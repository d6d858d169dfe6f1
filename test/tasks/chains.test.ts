import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { openPrivate } from '../../src/main/store/database'
import { UserData } from '../../src/main/store/user-data'
import { dataFolder } from '../../src/main/system/machine'
import { createApi } from '../../src/main/tasks/live/api'
import { App } from '../../src/main/tasks/live/app'
import { checkNoteAgainstTask } from '../../src/main/tasks/operations/check'
import { setLinked } from '../../src/main/tasks/operations/link'
import { listTasks } from '../../src/main/tasks/operations/list'
import { editNote, noteFor } from '../../src/main/tasks/operations/notes'
import { readRowData } from '../../src/main/tasks/reading/head-and-tail'
import { carryover } from '../support/command'
import * as claude from '../support/logs/claude-code'
import * as codex from '../support/logs/codex'
import { FAILING_TEST, finished, openTurn, RULE } from '../support/scene'
import { sessionsIn } from '../support/sessions'
import { STORES, sampleOf, WORKSPACE } from '../support/stores'
import { guarded } from '../workspace/project'

const SUM = 'Make the total add up the prices in the cart.'
const PLAN = '# Money in cents\n\n1. Add sumCents in src/money.js\n2. Backfill the orders table'
const killed = claude.call('k', 'Bash', { command: 'npm test' })
const planning = (request = SUM) => [
  claude.prompt(request),
  claude.call('p', 'ExitPlanMode', { plan: PLAN }),
  claude.failure('p', "The user doesn't want to proceed with this tool use."),
  claude.user([{ type: 'text', text: '[Request interrupted by user for tool use]' }]),
]
const building = (plan, file = 'elsewhere.jsonl') =>
  claude.user(`Implement the following plan:\n\n${plan}\n\nSee the transcript at: ${file}`, { planContent: plan })
const rowOf = async (world, { id }) => (await listTasks(await world.open(), {})).every.find((row) => row.id === id)
const carriedOn = ({ id }) => ({ group: 'earlier', setAside: 'carried-on', stalled: true, continuedIn: id, partOf: id })
const ALONE = { group: 'stalled', continuedIn: null, partOf: null, maybeContinued: null }

describe('a plan', () => {
  test('that opens a new session links the two, even if the person edited it', async () => {
    const world = sessionsIn()
    const first = world.claude(60, planning())
    const second = world.claude(59, [building('# Cents\n\nJust do it.', first.file), finished])
    expect(await rowOf(world, first)).toMatchObject(carriedOn(second))
    expect(await rowOf(world, second)).toMatchObject({
      continuedFrom: first.id,
      earlierSessions: [{ id: first.id, status: 'stopped', link: { to: second.id, by: 'plan', detail: 'Cents' } }],
    })
  })

  test('is known by its text, in another agent too', async () => {
    const world = sessionsIn()
    const first = world.claude(60, planning())
    world.claude(59, [building('# Dark mode\n\n1. Add a switch to the header'), finished])
    expect(await rowOf(world, first)).toMatchObject(ALONE)
    const second = world.codex(50, [codex.ask(`Please do this:\n\n${PLAN}`), codex.answer('Done.')])
    expect(await rowOf(world, first)).toMatchObject(carriedOn(second))
  })

  test('that Codex proposed is followed into its new thread', async () => {
    const world = sessionsIn()
    const started = codex.event('task_started', { collaboration_mode_kind: 'plan' })
    const first = world.codex(60, [started, codex.prompt(SUM), codex.done('Plan', { text: PLAN }), codex.complete()])
    const second = world.codex(59, [codex.ask(`A previous agent produced the plan below.\n\n${PLAN}`)])
    expect(await rowOf(world, first)).toMatchObject({ group: 'done', partOf: second.id })
  })

  test.each([
    [59, true],
    [50, false],
  ])('that is attached to a session which starts %i minutes ago: %s', async (ago, isLinked) => {
    const world = sessionsIn()
    const first = world.claude(60, planning())
    const read = [claude.call('r', 'Read', { file_path: '/tmp/attached/plan.md' }), claude.result('r', PLAN)]
    const second = world.claude(ago, [read, finished])
    expect(await rowOf(world, first)).toMatchObject(isLinked ? carriedOn(second) : ALONE)
  })

  test('in a file links the session that is pointed to it', async () => {
    const world = sessionsIn()
    const first = world.claude(60, [claude.prompt(SUM), world.edit('docs/plan-cents.md'), finished])
    const second = world.claude(30, [claude.prompt('Implement docs/plan-cents.md'), killed])
    expect(await rowOf(world, first)).toMatchObject({ partOf: second.id })
  })
})

describe('a copy of the history', () => {
  test('carries a crash on, and answers to the name that both have', async () => {
    const world = sessionsIn()
    const first = world.claude(60, [{ type: 'custom-title', customTitle: 'sums' }, claude.prompt(SUM), killed])
    const fork = world.claude(30, [first.steps, claude.prompt('go on'), finished])
    expect(await rowOf(world, first)).toMatchObject(carriedOn(fork))
    expect((await world.open()).resolve('Sums')).toBe(fork.id)
  })

  test('does so far back in a long log', async () => {
    const world = sessionsIn()
    const first = world.claude(60, [
      claude.prompt(SUM),
      claude.reply('x'.repeat(20_000)),
      claude.prompt('more'),
      killed,
    ])
    const bulk = [claude.call('b', 'Bash', { command: 'cat big' }), claude.result('b', 'x'.repeat(1_500_000))]
    const fork = world.claude(30, [first.steps, claude.prompt('go on'), bulk, claude.prompt('again'), killed])
    expect(await rowOf(world, first)).toMatchObject(carriedOn(fork))
  })

  test('does not, where the original went its own way', async () => {
    const world = sessionsIn()
    const shared = world.claude(90, [claude.prompt(SUM), finished])
    const first = world.claude(60, [shared.steps, claude.prompt('Now try it with a loop'), killed], shared)
    world.claude(30, [shared.steps, claude.prompt('Now try it with reduce'), finished])
    expect(await rowOf(world, first)).toMatchObject(ALONE)
  })
})

describe('a later session in the same folder', () => {
  const OTHER = 'Give the header a dark theme.'
  const read = (path) => [claude.call('r', 'Read', { file_path: `/work/shop/${path}` }), claude.result('r', 'x')]
  test.each([
    ['edits the same files', ['a.js', 'b.js'], OTHER, ['a.js', 'b.js'], {}, 'carried on'],
    ['edits the one file, to go on', ['a.js'], 'continue', ['a.js'], {}, 'carried on'],
    ['edits the one file, for the same end', ['a.js'], 'The cart total is wrong', ['a.js'], {}, 'carried on'],
    ['is asked the same again', [], SUM, [], {}, 'carried on'],
    ['edits the one file for something else', ['a.js'], OTHER, ['a.js'], {}, 'maybe'],
    ['edits a few of the files', ['a.js', 'b.js', 'c.js'], 'continue', ['a.js'], {}, 'maybe'],
    ['only reads the files', ['a.js'], 'continue', [], { reads: true }, 'maybe'],
    ['comes days later', ['a.js', 'b.js'], OTHER, ['a.js', 'b.js'], { ago: 60 }, 'maybe'],
    ['edits other files', ['a.js'], 'continue', ['b.js'], {}, 'alone'],
    ['is on another branch', ['a.js'], 'continue', ['a.js'], { branch: 'other' }, 'alone'],
    ['had begun before the crash', ['a.js'], 'continue', ['a.js'], { ago: 7000 }, 'alone'],
  ])('that %s', async (_rule, before, request, after, { ago = 6900, reads, branch }, outcome) => {
    const world = sessionsIn()
    const edits = (paths) => paths.map((path) => world.edit(path))
    const first = world.claude(7000, [claude.prompt(SUM), edits(before), killed])
    const work = [claude.prompt(request), reads ? read('a.js') : edits(after), finished]
    const second = world.claude(ago, work, { branch })
    const maybe = { ...ALONE, maybeContinued: { to: second.id, by: 'files', detail: expect.stringContaining('a.js') } }
    expect(await rowOf(world, first)).toMatchObject({ 'carried on': carriedOn(second), maybe, alone: ALONE }[outcome])
  })

  test('that was only told to go on has the title of the one before', async () => {
    const world = sessionsIn()
    world.claude(60, [claude.prompt(SUM), world.edit('a.js'), killed])
    const second = world.claude(30, [claude.prompt('continue'), world.edit('a.js'), killed])
    expect(await rowOf(world, second)).toMatchObject({ title: SUM.slice(0, -1), group: 'stalled' })
  })

  // The other two samples have no times.
  test.each(STORES.filter(({ name }) => !/Cursor (?:transcripts|editor)/.test(name)))(
    'may be of $name',
    async (store) => {
      const world = sessionsIn(WORKSPACE)
      const { trail, session } = readRowData(sampleOf(store, { home: world.home }).log(), { whole: true })
      vi.spyOn(Date, 'now').mockReturnValue(trail.first.at + 3_600_000)
      onTestFinished(() => vi.restoreAllMocks())
      const work = [claude.prompt(`Please: ${trail.first.text}`), trail.inHand.map((path) => world.edit(path)), killed]
      const first = sessionsIn(WORKSPACE, world.home).claude(70, work, { branch: session.branch })
      const { every } = await listTasks(await world.open(), {})
      expect(every[0].earlierSessions).toMatchObject([{ id: first.id, link: { by: 'files' } }])
    },
  )

  test('is no part of finished work', async () => {
    const world = sessionsIn()
    const first = world.claude(60, [claude.prompt(SUM), world.edit('a.js'), finished])
    world.claude(30, [claude.prompt('continue'), world.edit('a.js'), finished])
    expect(await rowOf(world, first)).toMatchObject({ partOf: null, maybeContinued: null })
  })
})

describe('the person', () => {
  test('links and unlinks by command, in data of format 1, and explain gives the evidence', () => {
    const world = sessionsIn()
    const folder = dataFolder(world.machine)
    mkdirSync(folder, { recursive: true })
    const database = openPrivate(join(folder, 'user.db'))
    database.exec(readFileSync('test/fixtures/user-data/version-1.sql', 'utf8'))
    const stored = database.prepare('SELECT * FROM records').all()
    database.close()
    const first = world.claude(60, [claude.prompt(SUM), world.edit('a.js'), killed])
    const second = world.claude(30, [claude.prompt('continue'), world.edit('a.js'), finished])
    const run = (...args) => carryover(world.home, args)
    const stalled = () =>
      run('list', '--json')
        .json()
        .tasks.map(({ id }) => id)
    expect(run('explain', first.id).stdout).toContain(
      `${second.id}: it took up the same files in the same folder (a.js)`,
    )
    expect(run('unlink', first.id).status).toBe(0)
    expect(stalled()).toEqual([first.id])
    expect(run('link', first.id, second.id).status).toBe(0)
    expect(stalled()).toEqual([])
    expect(run('show', second.id).stdout).toContain('carried on in this task: you linked them')
    expect(run('link', second.id, first.id)).toMatchObject({ status: 2, stderr: expect.stringContaining('Unlink') })
    const user = new UserData(folder)
    for (const { kind, key, json } of stored) expect(user.get(kind, key)).toEqual(JSON.parse(json))
    user.close()
  })

  test('sees a chain form in the open app, and come apart', async () => {
    const world = sessionsIn()
    const first = world.claude(60, [claude.prompt(SUM), world.edit('a.js'), killed])
    const second = world.claude(30, [claude.prompt('continue'), finished])
    const app = new App(world.machine, () => {}, false)
    onTestFinished(() => app.close())
    const api = createApi(app)
    const until = (fields) =>
      vi.waitFor(
        async () => expect((await api.getOverview()).tasks.find(({ id }) => id === first.id)).toMatchObject(fields),
        { timeout: 30_000 },
      )
    await until(ALONE)
    world.claude(20, [second.steps, claude.prompt('yes'), world.edit('a.js'), finished], second)
    await until(carriedOn(second))
    await api.setLinked(first.id, second.id, false)
    await until(ALONE)
  })
})

describe('the note of the last session', () => {
  const noteOf = async (taskList, { id }) => (await noteFor(taskList, id, { language: 'en' })).note
  const current = (markdown) => markdown.replace(/^### Earlier[\s\S]*?(?=^## )/gm, '')

  async function chain(last = 'Carry on with it.') {
    const world = sessionsIn(guarded())
    const todos = [claude.call('l', 'TodoWrite', { todos: [{ content: 'Add the chart', status: 'pending' }] })]
    const first = world.claude(90, planning('Use cents everywhere. Do not add dependencies.'))
    const second = world.claude(89, [
      building(PLAN, first.file),
      todos,
      claude.result('l', 'Saved.'),
      openTurn(world.workspace),
    ])
    const third = world.codex(30, [codex.ask(last)])
    const taskList = await world.open()
    setLinked(taskList, second.id, third.id, true)
    return { world, taskList, first, second, third }
  }

  test('carries the plan, the rules and the open work, and says where each comes from', async () => {
    const { world, taskList, first, second, third } = await chain()
    const { markdown, sections } = await noteOf(taskList, third)
    for (const text of ['Backfill the orders', 'Do not add dependencies.', RULE, 'Add the chart', FAILING_TEST])
      expect(current(markdown)).toContain(text)
    expect(markdown).toMatch(/“Do not add dependencies\.” \(message 1 of session 00000001/)
    expect(markdown).toMatch(/src\/price\.js.*in the working tree/)
    expect(markdown).not.toContain('ExitPlanMode')
    expect(sections[1].lines.map(({ source }) => source.session.id)).toEqual([first.id, second.id])
    expect(carryover(world.home, ['handoff', third.id]).stdout).toContain('Backfill the orders')
    const { mismatches } = await checkNoteAgainstTask(taskList, markdown, { folder: world.workspace })
    expect(mismatches).toEqual([])
  })

  test('leaves out a rule that was lifted since, or dropped from an earlier note', async () => {
    const { taskList, second, third } = await chain('You can add dependencies now.')
    const { id, text } = (await noteOf(taskList, second)).sections[1].lines.find((line) => line.text.includes(RULE))
    await editNote(taskList, second.id, {
      lineId: id,
      heading: 'constraints',
      original: text,
      text: null,
      pinned: false,
      dropped: true,
    })
    expect((await noteOf(taskList, third)).sections[1].lines).toEqual([])
  })

  test('says once what a pasted note has brought along', async () => {
    const world = sessionsIn(guarded())
    const first = world.claude(90, openTurn(world.workspace))
    const second = world.claude(30, [claude.prompt((await noteOf(await world.open(), first)).markdown), killed])
    expect(await rowOf(world, first)).toMatchObject({ setAside: 'handed-off', partOf: second.id })
    const { sections } = await noteOf(await world.open(), second)
    expect(sections.slice(0, 2).map(({ lines }) => lines.length)).toEqual([1, 1])
  })
})
