import { appendFileSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { analyseTask, reportOf, withoutGit } from '../../src/main/tasks/operations/report'
import { Conversation } from '../../src/main/tasks/reading/conversation'
import { TaskList } from '../../src/main/tasks/task-list'
import { jsonLines, scratchFolder } from '../support/files'
import * as claude from '../support/logs/claude-code'
import { finished, lossyCompaction, openTurn, scene, TASK_ID } from '../support/scene'

const bytesRead = vi.hoisted(() => ({ count: 0 }))
vi.mock('node:fs', async (original) => {
  const fs = await original()
  const readSync = (...args) => {
    const count = fs.readSync(...args)
    bytesRead.count += count
    return count
  }
  return { ...fs, readSync }
})

const WORKSPACE = '/work/shop'
const taskListOn = ({ machine }, data) => new TaskList({ ...machine, env: { CARRYOVER_HOME: data } })
/** Long enough for the fold's state to be saved in the index. */
const bulk = [
  claude.call('big', 'Read', { file_path: '/work/shop/big.txt' }),
  claude.result('big', 'x'.repeat(600_000)),
]
const turnOf = (n) => [
  claude.prompt(`Add report ${n}. Do not touch table ${n}.`),
  claude.call(`c${n}`, 'Bash', { command: `make check-${n}` }),
  claude.result(`c${n}`, `ok ${n}`),
  ...finished,
]

const conversations = new WeakMap()
/** Goes on from the task list’s last conversation, as the window does. */
function conversationOf(taskList, { task, main }) {
  conversations.set(taskList, new Conversation(task.main.log, main, conversations.get(taskList)))
  return conversations.get(taskList)
}

async function everything(taskList) {
  await taskList.scan()
  if (taskList.rows().length === 0) return null
  const analysed = await analyseTask(taskList, TASK_ID)
  const { historyChanged: _, ...report } = reportOf(analysed, withoutGit(null))
  const rows = conversationOf(taskList, analysed).page(0, 1000, true)
  return JSON.parse(JSON.stringify({ report, rows, work: analysed.workspace.work, list: taskList.rows() }))
}

async function once(task, data, use = everything) {
  const taskList = taskListOn(task, data)
  try {
    return await use(taskList)
  } finally {
    taskList.close()
  }
}

test('any sequence of appends, truncations and rewrites reads the same warm as cold', async () => {
  const rewound = claude.prompt('Instead, add a chart.', { parentUuid: 'u7' })
  const story = [
    ...turnOf(0),
    ...bulk,
    ...turnOf(1),
    rewound,
    ...openTurn(WORKSPACE).slice(1),
    ...lossyCompaction,
    ...turnOf(2),
    ...turnOf(3),
  ]
  const whole = Buffer.from(jsonLines(claude.claudeRecords(story, WORKSPACE)))
  const afterBulk = whole.lastIndexOf('xxxx')
  const change = fc.oneof(
    { weight: 4, arbitrary: fc.record({ append: fc.integer({ min: 1, max: 4000 }) }) },
    fc.record({ truncate: fc.integer({ min: 1, max: 3000 }) }),
    fc.record({ replace: fc.constantFrom(['table 0', 'table 9'], ['ok 1', 'no 1'], ['report 1', 'the first report']) }),
  )
  const property = fc.asyncProperty(
    fc.array(fc.tuple(change, fc.boolean()), { minLength: 2, maxLength: 6 }),
    async (changes) => {
      const task = scene({ workspace: WORKSPACE })
      const data = scratchFolder()
      let taskList = taskListOn(task, data)
      let length = afterBulk
      writeFileSync(task.file, whole.subarray(0, length))
      for (const [index, [{ append, truncate, replace }, restart]] of changes.entries()) {
        if (append) appendFileSync(task.file, whole.subarray(length, length + append))
        if (truncate) writeFileSync(task.file, readFileSync(task.file).subarray(0, -truncate))
        if (replace) writeFileSync(task.file, readFileSync(task.file, 'latin1').replace(...replace), 'latin1')
        length = Math.min(whole.length, length + (append ?? 0) - (truncate ?? 0))
        utimesSync(task.file, index + 1, index + 1)
        if (restart) {
          taskList.close()
          taskList = taskListOn(task, data)
        }
        expect(await everything(taskList)).toEqual(await once(task, scratchFolder()))
      }
      taskList.close()
    },
  )
  await fc.assert(property, { numRuns: 25 })
})

test('a listing reads only the ends of a long log, and an append costs one checksum and what is new', async () => {
  const task = scene({ workspace: WORKSPACE, steps: [...turnOf(0), ...bulk, ...bulk, ...bulk, ...openTurn(WORKSPACE)] })
  const data = scratchFolder()
  const cost = async (use) => {
    bytesRead.count = 0
    await once(task, data, async (taskList) => {
      await taskList.scan()
      await use(taskList)
    })
    return bytesRead.count
  }
  const list = (taskList) => expect(taskList.rows()).toMatchObject([{ status: 'interrupted', provisional: false }])
  expect(await cost(list)).toBeLessThan(50_000)
  expect(await cost(list)).toBe(0)
  expect(await cost((taskList) => analyseTask(taskList, TASK_ID))).toBeGreaterThan(1_800_000)
  task.append(claude.result('t3', 'ℹ fail 0'), claude.call('t4', 'Bash', { command: 'ls' }))
  const { size } = statSync(task.file)
  expect((await cost((taskList) => analyseTask(taskList, TASK_ID))) - size).toBeLessThan(400_000)
})

test('an open task list reads only what is appended to a long log', async () => {
  const task = scene({ workspace: WORKSPACE, steps: [...turnOf(0), ...bulk, ...bulk, ...bulk, ...bulk] })
  await once(task, scratchFolder(), async (taskList) => {
    await taskList.scan()
    await analyseTask(taskList, TASK_ID)
    task.append(openTurn(WORKSPACE))
    bytesRead.count = 0
    await taskList.scan()
    expect((await analyseTask(taskList, TASK_ID)).main.position.turn).toBe(2)
    expect(bytesRead.count).toBeLessThan(400_000)
  })
})

test('an open conversation reads only what is new, across bookmarks', async () => {
  const turns = (from, count) => Array.from({ length: count }, (_, n) => turnOf(from + n)).flat()
  const task = scene({ workspace: WORKSPACE, steps: [...turns(0, 300), ...bulk, ...bulk] })
  await once(task, scratchFolder(), async (taskList) => {
    const look = async () => {
      await taskList.scan()
      const analysed = await analyseTask(taskList, TASK_ID)
      bytesRead.count = 0
      const rows = conversationOf(taskList, analysed).page(0, 5000, true)
      const cost = bytesRead.count
      expect(rows).toEqual([...new Conversation(analysed.task.main.log, { ...analysed.main, bookmarks: [] }).all()])
      return { cost, bookmarks: analysed.main.bookmarks.length }
    }
    expect((await look()).cost).toBeGreaterThan(1_200_000)
    const steps = [...turnOf(300), ...turns(301, 40), claude.call('late', 'Bash', { command: 'make' })]
    for (const step of [...steps.slice(0, 4).map((each) => [each]), steps.slice(4), [claude.result('late', 'ok')]]) {
      task.append(...step)
      expect((await look()).cost).toBeLessThan(600_000)
    }
    expect((await look()).bookmarks).toBe(1)
  })
})

test('a saved state is kept over small appends, and replaced after a large one or a rewrite', async () => {
  const task = scene({ workspace: WORKSPACE, steps: [...turnOf(0), ...bulk, ...bulk] })
  const data = scratchFolder()
  const savedSize = async () => {
    await once(task, data)
    return once(task, data, async (taskList) => {
      await taskList.scan()
      return taskList.logCache.index.get('analyses', taskList.logsOf(TASK_ID).main.log.key).size
    })
  }
  const size = () => readFileSync(task.file).length
  const first = size()
  expect(await savedSize()).toBe(first)
  task.append(...turnOf(1))
  expect(await savedSize()).toBe(first)
  task.append(...bulk)
  expect(await savedSize()).toBe(size())
  writeFileSync(task.file, readFileSync(task.file, 'utf8').replace('report 0', 'the first report'))
  expect(await savedSize()).toBe(size())
})

test('a row that a megabyte does not settle is provisional until the whole log has been folded', async () => {
  const todos = [
    claude.call('l', 'TodoWrite', { todos: [{ content: 'Add the chart', status: 'pending' }] }),
    claude.result('l', 'Saved.'),
  ]
  const task = scene({
    workspace: WORKSPACE,
    steps: [claude.prompt('Add reports'), ...todos, ...bulk, ...bulk, ...finished],
  })
  await once(task, scratchFolder(), async (taskList) => {
    await taskList.scan()
    expect(taskList.rows()).toMatchObject([{ status: 'completed', provisional: true, stalled: false }])
    await analyseTask(taskList, TASK_ID)
    expect(taskList.rows()).toMatchObject([{ provisional: false, stalled: true, unfinished: 'open-todos' }])
  })
})

test('pages of a long conversation are the rows of the whole', async () => {
  const padded = (n) =>
    turnOf(n)
      .with(2, claude.result(`c${n}`, `ok ${n} `.repeat(200)))
      .concat(claude.user('Hint', { isMeta: true }))
  const task = scene({ workspace: WORKSPACE, steps: Array.from({ length: 1200 }, (_, n) => padded(n)).flat() })
  await once(task, scratchFolder(), async (taskList) => {
    await taskList.scan()
    const analysed = await analyseTask(taskList, TASK_ID)
    expect(analysed.main.bookmarks.length).toBeGreaterThan(2)
    const paged = new Conversation(analysed.task.main.log, analysed.main)
    const all = [...new Conversation(analysed.task.main.log, { ...analysed.main, bookmarks: [] }).all()]
    const visible = all.filter(({ role }) => role !== 'notice')
    expect([...paged.all()]).toEqual(all)
    expect([visible.length, all.length]).toEqual([3600, 4800])
    for (const from of [0, 950, 2000, 3590]) {
      expect(paged.page(from, 400, true)).toEqual(all.slice(from, from + 400))
      expect(paged.page(from, 400, false)).toEqual(visible.slice(from, from + 400))
      expect(paged.indexOf(all[from + 1].source, true)).toBe(from + 1)
    }
  })
})
