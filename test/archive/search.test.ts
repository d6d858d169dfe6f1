import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fillArchive } from '../../src/main/tasks/operations/fill'
import { conversationOf } from '../../src/main/tasks/operations/report'
import { searchArchive } from '../../src/main/tasks/operations/search-archive'
import { carryover } from '../support/command'
import { scratchFolder } from '../support/files'
import * as claude from '../support/logs/claude-code'
import * as codex from '../support/logs/codex'
import { lossyCompaction } from '../support/scene'
import { exchange, found, search, taskIn, withList } from './support'

const DAY = 86_400_000
const filler = (word) => `${word} line\n`.repeat(2000)

function talkative() {
  const home = scratchFolder()
  taskIn(home, exchange('Tidy the changelog', 'It is tidy.'))
  const task = taskIn(home, [
    claude.prompt('Why have the totals drifted? 请检查导出功能。Café ＡＰＩ'),
    claude.reply('The cause is banker’s rounding in parseHTTPHeader, by way of MAX_RETRY_COUNT.', 'tool_use'),
    claude.call('a', 'Read', { file_path: '/work/shop/docs/guide.md' }),
    claude.result('a', filler('bulkread')),
    claude.call('b', 'Bash', { command: 'cargo tree --invert serde' }),
    claude.result('b', filler('bulkrun')),
    claude.call('c', 'Bash', { command: './migrate.sh' }),
    claude.failure('c', `Exit code 1\n${filler('ok')}Error: ECONNREFUSED 127.0.0.1:5432\nbulkfail\n${filler('ok')}`),
    claude.call('d', 'Edit', { file_path: '/work/shop/src/cart-total.js', old_string: 'a', new_string: 'b' }),
    claude.result('d', 'Updated.'),
    claude.call('e', 'TodoWrite', { todos: [{ content: 'Backfill the ledger', status: 'pending' }] }),
    claude.result('e', 'Saved.'),
    claude.reply('データベースの設定を変更しました。🤖done. NOT an AND gate (really).'),
    ...lossyCompaction,
    { type: 'custom-title', customTitle: 'Penny hunt' },
  ])
  return { home, task }
}

describe('what is found', () => {
  test.each([
    ['totals drifted', 'user', ['totals drifted']],
    ['DRIFTED totals', 'user', ['totals', 'drifted']],
    ['"banker\'s rounding"', 'assistant', ['banker’s rounding']],
    ['parsehttpheader', 'assistant', ['parseHTTPHeader']],
    ['header', 'assistant', ['Header']],
    ['MAX_RETRY_COUNT', 'assistant', ['MAX_RETRY_COUNT']],
    ['src/cart-total.js', 'tool', ['src/cart-total.js']],
    ['/work/shop/src/cart-total.js', 'tool', ['work/shop/src/cart-total.js']],
    ['.\\docs\\guide.md', 'tool', ['docs/guide.md']],
    ['tree --invert', 'tool', ['tree --invert']],
    ['Error: ECONNREFUSED 127.0.0.1:5432', 'tool', ['Error: ECONNREFUSED 127.0.0.1:5432']],
    ['backfill', 'assistant', ['Backfill']],
    ['导出', 'user', ['导出']],
    ['导出检查', 'user', ['检查导出']],
    ['設定', 'assistant', ['設定']],
    ['データ', 'assistant', ['データ']],
    ['cafe api', 'user', ['Café ＡＰＩ']],
    ['done', 'assistant', ['done']],
    ['NOT an AND (really', 'assistant', ['NOT', 'an', 'AND', 'really']],
    ['"is under way"', 'assistant', ['is under way']],
    ['drifting', 'user', ['drift']],
    ['penny hunt', 'user', ['Penny hunt']],
  ])('%s', async (words, speaker, marked) => {
    const { home, task } = talkative()
    const hits = await search(home, words)
    expect(hits).toMatchObject([{ taskId: task.id, speaker }])
    expect(hits[0].marks.map(([from, to]) => hits[0].snippet.slice(from, to))).toEqual(marked)
  })

  test.each([
    'bulkread',
    'bulkrun',
    'bulkfail',
    '"drifted totals"',
    'totals changelog',
    '出导',
    'totals OR x',
    '*',
    '',
  ])('but not %j', async (words) => expect(await search(talkative().home, words)).toEqual([]))
})

test('whatever is typed is text', async () => {
  const { home } = talkative()
  const pieces = fc.constantFrom(...'" \' * ^ : - + ( ) { } , \\ \0 \ud800 NEAR OR user totals 导'.split(' '), ' ')
  const typed = fc.oneof(fc.string({ unit: pieces }), fc.string({ unit: 'binary' }))
  await withList(home, async (taskList) => {
    await fillArchive(taskList)
    const holds = (words, typing) => {
      for (const { snippet, marks } of searchArchive(taskList, taskList.rows(), { words, typing }).hits) {
        expect(marks.flat()).toEqual(marks.flat().sort((a, b) => a - b))
        expect(marks.at(-1)[1]).toBeLessThanOrEqual(snippet.length)
      }
    }
    fc.assert(fc.property(typed, fc.boolean(), holds), { seed: 16, numRuns: 300 })
  })
})

test('the command takes dashes as text, and an argument with spaces among others as a phrase', () => {
  const { home } = talkative()
  const search = (...args) => carryover(home, ['search', '--json', ...args])
  for (const args of [
    ['-totals'],
    ['--invert serde'],
    ['--', '--invert'],
    ['-x', '--speaker', 'user'],
    ['why', 'drifted totals'],
  ])
    expect(search(...args).json().hits.length, args.join()).toBe(/-x|why/.test(args[0]) ? 0 : 1)
  expect(search('totals', '--sinse', '2d')).toMatchObject({ status: 2, stderr: expect.stringContaining('--sinse') })
})

test('results hold while a phrase is typed', async () => {
  const { home, task } = talkative()
  const phrase = 'rounding in parseHTTPHeader'
  for (let length = 2; length <= phrase.length; length++)
    expect(await found(home, phrase.slice(0, length), { typing: true }), phrase.slice(0, length)).toContain(task.id)
})

test('the phrase comes first, then words that stand close, then the newer task', async () => {
  const home = scratchFolder()
  const talk = Array.from({ length: 200 }, (_, n) => exchange(`Step ${n}`, filler('so').slice(0, 500))).flat()
  const apart = taskIn(home, [...exchange('The cache', 'Yes.'), ...talk, ...exchange('It is stale', 'Yes.')])
  const older = taskIn(home, exchange('The cache is stale', 'Yes.'), { ago: 20 * DAY })
  const newer = taskIn(home, exchange('The cache is stale', 'Yes.'), { ago: 2 * DAY })
  const phrase = taskIn(home, exchange('A stale cache again', 'Yes.'), { ago: 300 * DAY })
  expect(await found(home, 'stale cache')).toEqual([phrase.id, newer.id, older.id, apart.id])
  await withList(home, (taskList) => {
    const limited = (limit) => searchArchive(taskList, taskList.rows(), { words: 'stale cache', limit })
    expect([limited(3).hits.length, limited(3).more, limited(4).more]).toEqual([3, true, false])
  })
})

test('a task that edited a file comes before one that read it', async () => {
  const home = scratchFolder()
  const using = (tool) => [
    claude.prompt('Go'),
    claude.call('a', tool, { file_path: '/work/shop/src/tax.js', old_string: 'a', new_string: 'b' }),
  ]
  const edited = taskIn(home, using('Edit'), { ago: DAY })
  const read = taskIn(home, using('Read'))
  expect(await found(home, 'src/tax.js')).toEqual([edited.id, read.id])
})

test('an agent’s own search is no hit', async () => {
  const home = scratchFolder()
  taskIn(home, [
    ...exchange('Why?', 'The rounding is the banker’s.'),
    claude.call('a', 'mcp__carryover__search_tasks', { query: 'banker rounding' }),
    claude.call('b', 'Bash', { command: 'carryover search banker rounding' }),
  ])
  expect(await search(home, 'banker rounding')).toMatchObject([{ speaker: 'assistant' }])
})

test('filters by agent, project, age and who spoke', async () => {
  const home = scratchFolder()
  const asked = taskIn(home, exchange('Mind the zebra', 'Yes.'), { ago: 10 * DAY })
  const answered = taskIn(home, exchange('Go', 'A zebra.'), { workspace: '/work/shop-2/api' })
  codex.writeSample(home, '/work/shop')
  expect(await found(home, 'zebra', { speaker: 'user' })).toEqual([asked.id])
  expect(await found(home, 'zebra', { speaker: 'assistant' })).toEqual([answered.id])
  expect(await found(home, 'zebra', { speaker: 'tool' })).toEqual([])
  expect(await found(home, 'zebra', { project: '/work/shop' })).toEqual([asked.id])
  expect(await found(home, 'zebra', { project: '/work/shop-2' })).toEqual([answered.id])
  expect(await found(home, 'zebra', { since: DAY })).toEqual([answered.id])
  expect(await found(home, 'zebra', { agent: 'codex' })).toEqual([])
  expect(await found(home, 'npm test', { agent: 'codex' })).toEqual([expect.stringMatching(/^codex:/)])
})

test('a hit leads to its message, in a long one and after a rewind too', async () => {
  const home = scratchFolder()
  const task = taskIn(home, [
    ...exchange('First', `${filler('before')} the walrus 😀 ${filler('after')}`),
    ...exchange('A wrong turn', 'Very wrong.'),
    claude.prompt('A better turn', { parentUuid: 'u3' }),
    claude.reply('Here is the narwhal.'),
  ])
  for (const [word, index] of [
    ['walrus', 1],
    ['narwhal', 3],
  ]) {
    const [{ source, snippet }] = await search(home, word)
    expect(snippet).toContain(word)
    expect(snippet.length).toBeLessThan(210)
    expect(await withList(home, async (list) => (await conversationOf(list, task.id)).indexOf(source, false))).toBe(
      index,
    )
  }
})
