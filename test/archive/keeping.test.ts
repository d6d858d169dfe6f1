import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { emptyChunk, Keeper, startKeeping } from '../../src/main/archive/keeper'
import { revisionOf } from '../../src/main/archive/revision'
import { fillArchive } from '../../src/main/tasks/operations/fill'
import { noteFor } from '../../src/main/tasks/operations/notes'
import { showTask } from '../../src/main/tasks/operations/report'
import { fakeSecret } from '../handoff/reports'
import { carryover } from '../support/command'
import { jsonLines, scratchFolder, writeFiles } from '../support/files'
import * as claude from '../support/logs/claude-code'
import { FAILING_TEST, lossyCompaction, openTurn, RULE, scene } from '../support/scene'
import { editRecords, STORES, sampleOf, storesWith } from '../support/stores'
import { exchange, folderOf, found, search, sql, storedIn, taskIn, withList } from './support'

const fill = async (home) => expect(await withList(home, fillArchive)).toBeNull()
const rows = (home) => withList(home, (taskList) => taskList.rows())
const chunks = (home, part = 'digest') =>
  sql(home, (database) => database.prepare(`SELECT id, hex(${part}) FROM chunks`).all())
const longTalk = Array.from({ length: 300 }, (_, n) => exchange(`Question ${n}`, 'An answer. '.repeat(60))).flat()

/** All that is shown of a task, but for its tools' output and where it stands in the list. */
const seen = (home, id) =>
  withList(home, async (taskList) => {
    const { report, conversation } = await showTask(taskList, id)
    const { note } = await noteFor(taskList, id, { language: 'en' })
    return {
      report: { ...report, archived: null, setAside: null, group: null, live: null },
      rows: [...conversation.all()].map((row) => ({ ...row, tool: row.tool?.outcome })),
      sections: note.sections,
    }
  })

describe('a task whose log is gone', () => {
  test.each(STORES)('reads as it did: $name', async (store) => {
    const sample = sampleOf(store)
    const files = sample.files()
    await fill(sample.home)
    const [{ id }] = await rows(sample.home)
    const before = await seen(sample.home, id)
    for (const file of files) rmSync(file)
    expect(await rows(sample.home)).toMatchObject([{ id, archived: true, live: 'no' }])
    expect(await seen(sample.home, id)).toEqual(before)
    expect(await found(sample.home, before.rows.findLast(({ role }) => role === 'assistant').text)).toEqual([id])
  })

  test('keeps git’s verdicts, its losses, and what a long output said', async () => {
    const task = scene({ ago: 3_600_000 })
    const noise = '✔ something else (1ms)\n'.repeat(500)
    task.rewrite([
      ...openTurn(task.workspace),
      claude.call('a', 'Bash', { command: 'node --test test/a.js' }),
      claude.failure('a', `Exit code 1\n${noise}✖ mended later (1ms)\n${noise}✖ stays broken (1ms)\n${noise}ℹ fail 2`),
      claude.call('b', 'Bash', { command: 'node --test --test-name-pattern=later' }),
      claude.result('b', `${noise}✔ mended later (1ms)\n${noise}ℹ fail 0`),
      claude.call('c', 'Bash', { command: 'git commit -m Start && git push' }),
      claude.result('c', '[main 1a2b3c4] Start\nTo example.com:shop\n   1a2b3c3..1a2b3c4  main -> main'),
      ...lossyCompaction,
    ])
    await fill(task.home)
    const before = await seen(task.home, task.id)
    expect(JSON.stringify(before.sections)).toMatch(/stays broken/)
    expect(JSON.stringify(before.sections)).not.toMatch(/mended later/)
    expect(before.report.changes).toMatchObject([{ verdict: 'present' }])
    rmSync(task.file)
    expect(await seen(task.home, task.id)).toEqual(before)
    expect(storedIn(folderOf(task.home)).split('something else').length).toBeLessThan(400)
  })

  test.each([
    ['deleted', (file) => rmSync(file)],
    ['emptied', (file) => writeFileSync(file, '')],
    ['zeroed', (file) => writeFileSync(file, '\0'.repeat(4096))],
  ])('is listed, shown and handed off, and says where from: %s', (_how, lose) => {
    const task = scene({ ago: 3_600_000 })
    const run = (...args) => carryover(task.home, args)
    run('search', 'anything')
    lose(task.file)
    expect(run('search', FAILING_TEST, '--json').json().hits).toMatchObject([{ taskId: task.id }])
    expect(run('list', '--all', '--json').json().tasks).toMatchObject([{ id: task.id, archived: true, stalled: true }])
    for (const args of [
      ['list', '--all'],
      ['search', 'rename'],
      ...['show', 'handoff', 'explain'].map((each) => [each, task.id]),
    ])
      expect(run(...args).stdout, args[0]).toMatch(/archive/)
    for (const name of [task.id, task.file]) expect(run('handoff', name).stdout).toContain(RULE)
    expect(run('resume', task.id, '--dry-run', '--json').json()).toMatchObject({ mode: 'handoff' })
  })

  test('is read from its log again once that is back', async () => {
    const task = scene({ ago: 3_600_000 })
    await fill(task.home)
    rmSync(task.file)
    await fill(task.home)
    task.rewrite(openTurn(task.workspace))
    expect(await rows(task.home)).toMatchObject([{ id: task.id, archived: false }])
  })

  test('keeps its subagents', async () => {
    const home = scratchFolder()
    const task = taskIn(home, exchange('Delegate it', 'Done.'))
    const steps = [
      claude.user('Look'),
      claude.reply('The okapi did it.'),
      claude.call('a', 'Bash', { command: 'make' }),
    ]
    const records = claude.claudeRecords(steps, task.workspace, task.id.split(':')[1])
    const text = jsonLines(records.map((record) => ({ ...record, isSidechain: true, agentId: 'a1' })))
    writeFiles(task.file.replace('.jsonl', ''), { 'subagents/agent-a1.jsonl': text })
    await fill(home)
    rmSync(join(home, '.claude'), { recursive: true })
    expect(await found(home, 'okapi')).toEqual([task.id])
    expect((await seen(home, task.id)).report.commands).toMatchObject([{ command: 'make' }])
  })

  test('gives its kept note, if that is newer than what the archive has', async () => {
    const task = scene({ ago: 3_600_000 })
    await fill(task.home)
    task.rewrite([...openTurn(task.workspace), claude.prompt('Now add a tax table.')], Date.now() - 600_000)
    await seen(task.home, task.id)
    rmSync(task.file)
    expect(carryover(task.home, ['handoff', task.id]).stdout).toContain('Now add a tax table.')
  })
})

describe('a log that changes', () => {
  test.each(storesWith('lines', 'document'))('is one task, as if read at once: $name', async (store) => {
    const sample = sampleOf(store)
    const whole = readFileSync(sample.file)
    for (const share of [0.3, 0.5, 0.7, 0.9]) {
      writeFileSync(sample.file, whole)
      editRecords(sample, (records) => records.slice(0, records.length * share))
      await fill(sample.home)
    }
    writeFileSync(sample.file, whole)
    await fill(sample.home)
    const grown = chunks(sample.home, 'passages')
    rmSync(folderOf(sample.home), { recursive: true })
    await fill(sample.home)
    expect(grown).toEqual(chunks(sample.home, 'passages'))
  })

  test('is read on from where it stopped, and only its last chunk is written', async () => {
    const home = scratchFolder()
    const task = taskIn(home, longTalk)
    await fill(home)
    const before = chunks(home)
    task.append(exchange('One more', 'The quokka.'))
    const add = vi.spyOn(Keeper.prototype, 'add')
    expect(await found(home, 'quokka')).toEqual([task.id])
    expect(add.mock.calls.length).toBeLessThan(10)
    add.mockRestore()
    expect(before.length).toBeGreaterThan(3)
    expect(chunks(home).slice(0, before.length - 1)).toEqual(before.slice(0, -1))
  })

  test('is taken in again when it is rewritten', async () => {
    const home = scratchFolder()
    const task = taskIn(home, [...exchange('Go', 'The alpaca did it.'), ...longTalk])
    await fill(home)
    writeFileSync(task.file, readFileSync(task.file, 'utf8').replace('alpaca', 'yak'))
    expect([await found(home, 'yak'), await found(home, 'alpaca')]).toEqual([[task.id], []])
    expect(await rows(home)).toHaveLength(1)
  })

  test('loses nothing by being shortened, nor by going on from there', async () => {
    const home = scratchFolder()
    const start = exchange('Go', 'Gone.')
    const task = taskIn(home, [...start, ...exchange('Why?', 'The gecko did it.')])
    await fill(home)
    for (const more of [[], exchange('Another way', 'The heron.'), longTalk]) {
      if (more.length === 0) task.rewrite(start)
      task.append(more)
      const [hit, ...others] = await search(home, 'gecko')
      expect([hit.taskId, others]).toEqual([task.id, []])
      expect((await seen(home, hit.keptAs)).rows.at(-1).text).toBe('The gecko did it.')
      expect((await rows(home)).map(({ id, archived }) => [id, archived]).sort()).toEqual([
        [task.id, false],
        [hit.keptAs, true],
      ])
    }
    expect((await search(home, 'heron'))[0].keptAs).toBeUndefined()
    expect((await search(home, 'gone'))[0].keptAs).toBeUndefined()
  })

  test('leaves no second task if it was only caught in mid-save', async () => {
    const home = scratchFolder()
    const task = taskIn(home, longTalk)
    await fill(home)
    const whole = readFileSync(task.file)
    writeFileSync(task.file, whole.subarray(0, 5000))
    await fill(home)
    appendFileSync(task.file, whole.subarray(5000))
    await fill(home)
    expect(await rows(home)).toMatchObject([{ id: task.id, archived: false }])
  })

  const traces = (text) => [...text].map((each, at) => ({ digest: each.charCodeAt(0), at, isTool: each === 't' }))
  test.each([
    ['abc', 'abcd', false, 'revised'],
    ['abc', 'aXc', true, 'revised'],
    ['abc', 'abXd', false, 'revised'],
    ['abc', 'ab', true, 'shortened'],
    ['aba', 'ab', true, 'shortened'],
    ['abc', '', true, 'shortened'],
    ['abcde', 'aX', true, 'diverged'],
  ])('%s, then %s', (kept, read, hasShrunk, revision) =>
    expect(revisionOf(traces(kept), traces(read), hasShrunk)).toBe(revision),
  )
})

test('a secret that streams in pieces is masked', () => {
  const secret = fakeSecret('ghp_')
  const keeper = new Keeper('log', startKeeping(null), emptyChunk(), () => {})
  for (const text of `Use ${secret} for it`.match(/.{1,5}/g))
    keeper.add({ kind: 'reply-delta', text, at: 1, source: { file: 'log', record: 1 } })
  expect(keeper.chunk.events).toMatchObject([{ text: 'Use [masked] for it' }])
})

test('no secret is kept, wherever it stood and wherever an output is cut', async () => {
  const secret = fakeSecret('ghp_')
  const home = scratchFolder()
  const everywhere = ` ${secret} `.repeat(400)
  taskIn(home, [
    claude.prompt(`Use ${secret}`),
    claude.call('a', 'Write', { file_path: '/work/shop/.env', content: `TOKEN=${secret}` }),
    ...['npm test', 'git push', `deploy ${secret}`].flatMap((command, n) => [
      claude.call(`p${n}`, 'Bash', { command }),
      claude.result(`p${n}`, everywhere),
      claude.call(`f${n}`, 'Bash', { command }),
      claude.failure(`f${n}`, `Exit code 1\n✖ takes ${secret} (1ms)\n${everywhere}\nℹ fail 1`),
    ]),
    claude.user(`<system-reminder>${everywhere}</system-reminder>`),
    claude.reply(`It was ${secret}.`),
  ])
  expect(await found(home, secret)).toEqual([])
  const stored = storedIn(folderOf(home)).toLowerCase()
  expect(stored).toContain('it was [masked]')
  for (const piece of secret.toLowerCase().match(/.{8}/g)) expect(stored).not.toContain(piece)
})

test.skipIf(process.platform === 'win32')(
  'the archive is its owner’s alone, and a listing does not make it',
  async () => {
    const { home } = scene()
    await rows(home)
    expect(existsSync(join(folderOf(home), 'archive.db'))).toBe(false)
    await withList(home, async (taskList) => {
      await fillArchive(taskList)
      const names = readdirSync(folderOf(home)).filter((name) => name.startsWith('archive'))
      expect(names.map((name) => statSync(join(folderOf(home), name)).mode & 0o777)).toEqual([0o600, 0o600, 0o600])
    })
  },
)
