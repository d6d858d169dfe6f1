import { describe, expect, test } from 'vitest'
import { projectChoices } from '../../src/renderer/list/filter-choices'
import { chainOf, linkCandidates, pairToLink } from '../../src/renderer/state/chain'
import { NO_FILTERS } from '../../src/renderer/state/filters'
import { listItems, successor, taskItems } from '../../src/renderer/state/list'
import { pressInList } from '../../src/renderer/state/list-keys'
import { newsOf } from '../../src/renderer/state/news'
import { groupKey } from '../../src/renderer/state/sections'
import { FIRST_VIEW, reveal, select, setFilters, setResults, step } from '../../src/renderer/state/view'

const NOW = Date.parse('2026-03-10T12:00:00Z')
const HOUR = 3_600_000
const project = (root) => ({ root, name: root.split('/').at(-1) })
const task = (id, group, hoursAgo, rest = {}) => ({
  id,
  group,
  updatedAt: new Date(NOW - hoursAgo * HOUR).toISOString(),
  agent: 'one',
  project: project('/shop'),
  status: 'interrupted',
  partOf: null,
  earlierSessions: [],
  ...rest,
})
const tasksOf = (...tasks) => new Map(tasks.map((each) => [each.id, each]))
const TASKS = tasksOf(
  task('done', 'done', 0),
  task('running', 'running', 0),
  task('older', 'stalled', 25, { agent: 'two' }),
  task('newer', 'stalled', 24, { project: project('/blog'), earlierSessions: [{ id: 'plan', link: { to: 'newer' } }] }),
  task('plan', 'earlier', 30, { project: project('/blog'), partOf: 'newer' }),
)
const itemsOf = (view, tasks = TASKS, groupBy = 'status') => listItems(tasks, view, groupBy, NOW)
const idsOf = (...args) => taskItems(itemsOf(...args)).map(({ key }) => key)

function press(view, keys) {
  const key = keys.split('+').at(-1)
  return pressInList(view, itemsOf(view), { key, shift: keys.startsWith('shift'), mod: keys.startsWith('mod') })
}

describe('the list', () => {
  const since = { at: NOW - HOUR, running: [] }

  test.each([
    ['stalls come first, newest first, and finished work is folded away', {}, ['newer', 'older', 'running']],
    ['by agent', { agent: 'two' }, ['older']],
    ['by project', { project: '/blog' }, ['newer']],
    ['by age, up to the very hour', { age: 'day' }, ['newer', 'running']],
    ['by what happened, unfolded', { news: { kind: 'finished', since } }, ['done']],
    ['filters add up', { agent: 'two', project: '/blog' }, []],
  ])('%s', (_rule, filters, shown) => {
    expect(idsOf(setFilters(FIRST_VIEW, filters))).toEqual(shown)
  })

  test('by repository, the most urgent comes first and finished work is still folded away', () => {
    const tasks = new Map([...TASKS, ...tasksOf(task('old', 'done', 0, { project: project('/attic') }))])
    const outline = (view) =>
      itemsOf(view, tasks, 'project').map(({ key, heading }) => (heading ? (heading.project?.name ?? '…') : key))
    expect(outline(FIRST_VIEW)).toEqual(['blog', 'newer', 'shop', 'older', 'running', '…', 'attic'])
    expect(outline(reveal(FIRST_VIEW, 'done', tasks.get('done'), NOW)).slice(-3)).toEqual(['…', 'done', 'attic'])
  })

  test('a short history is shown unfolded when nothing in it is going on', () => {
    const old = (count) => tasksOf(...[...Array(count).keys()].map((id) => task(`t${id}`, 'earlier', 500)))
    expect(idsOf(FIRST_VIEW, old(10))).toHaveLength(10)
    expect(idsOf(FIRST_VIEW, old(11))).toEqual([])
    expect(step(FIRST_VIEW, itemsOf(FIRST_VIEW, old(11)), 1).cursor).toBe(groupKey('earlier'))
    expect(idsOf(FIRST_VIEW, tasksOf(task('gone', 'dismissed', 1, { dismissed: true })))).toEqual([])
  })

  test('opening a task shows it whatever hid it, and keeps filters that did not', () => {
    const filtered = setFilters(FIRST_VIEW, { agent: 'two' })
    const revealed = reveal(filtered, 'done', TASKS.get('done'), NOW)
    expect(revealed).toMatchObject({ selected: 'done', filters: NO_FILTERS })
    expect(idsOf(revealed)).toContain('done')
    expect(reveal(filtered, 'older', TASKS.get('older'), NOW).filters.agent).toBe('two')
  })

  test.each([
    ['the next one down', 'newer', ['newer'], 'older'],
    ['the next one that stays', 'newer', ['newer', 'older'], 'running'],
    ['the one above, at the end', 'running', ['running'], 'older'],
    ['none, when all go', 'older', ['newer', 'older', 'running'], null],
  ])('after a dismissal it shows %s', (_rule, current, leaving, next) => {
    expect(successor(itemsOf(FIRST_VIEW), current, new Set(leaving))).toBe(next)
  })

  test.each([
    ['down selects the next task', ['ArrowDown'], { selected: 'older' }],
    ['a heading keeps the task showing', ['ArrowUp', 'ArrowUp'], { selected: 'newer', cursor: groupKey('stalled') }],
    ['right opens a group', ['End', 'ArrowRight', 'ArrowDown'], { selected: 'done' }],
    ['left twice folds the task’s group', ['ArrowLeft', 'ArrowLeft'], { folds: { [groupKey('stalled')]: true } }],
    ['shift ticks a range', ['shift+ArrowDown'], { marked: new Set(['newer', 'older']) }],
    ['select-all ticks only the group', ['mod+a'], { marked: new Set(['newer', 'older']) }],
    ['escape unticks', [' ', 'Escape'], { marked: new Set() }],
  ])('%s', (_rule, presses, expected) => {
    const view = presses.reduce(press, select(FIRST_VIEW, 'newer'))
    expect(view).toEqual({ ...view, ...expected })
  })

  test('projects of the same name are told apart by their paths', () => {
    const tasks = tasksOf(
      ...['/a/shop', '/b/shop', '/a/blog'].map((root) => task(root, 'done', 0, { project: project(root) })),
    )
    expect(projectChoices(tasks).map(({ label }) => label)).toEqual(['blog', 'shop (/a/shop)', 'shop (/b/shop)'])
    const headings = itemsOf(FIRST_VIEW, tasks, 'project').flatMap(({ heading }) => heading ?? [])
    expect(headings.filter(({ namesake }) => namesake).map(({ project }) => project.root)).toEqual([
      '/a/shop',
      '/b/shop',
    ])
  })
})

describe('a search', () => {
  const source = { file: 'log', record: 9, row: 4 }
  const hits = ['done', 'plan', 'forgotten'].map((taskId) => ({
    taskId,
    source,
    snippet: 'the total',
    marks: [[4, 9]],
  }))
  const searching = setResults(FIRST_VIEW, { hits, others: ['running', 'older', 'done'] })

  test('lists hits by rank, then other matches, and leaves the groups as they were', () => {
    expect(idsOf(searching)).toEqual(['done', 'plan', 'older', 'running'])
    expect(idsOf(setFilters(searching, { agent: 'two' }))).toEqual(['older'])
    expect(itemsOf(setResults(searching, null))).toEqual(itemsOf(FIRST_VIEW))
  })

  test('an arrow keeps the tab, and Enter opens the conversation at the words', () => {
    const moved = press(select(searching, 'done'), 'ArrowDown')
    expect(moved).toMatchObject({ selected: 'plan', tab: 'handoff' })
    expect(press(moved, 'Enter')).toMatchObject({ tab: 'conversation', jump: { source, marked: ['total'] } })
  })
})

describe('a chain', () => {
  const get = (id) => TASKS.get(id)

  test('is the same from any of its sessions, whose place in the list is its row', () => {
    for (const id of ['plan', 'newer'])
      expect(chainOf(get(id), TASKS).map(({ task }) => task.id)).toEqual(['plan', 'newer'])
    expect(step(select(FIRST_VIEW, 'plan'), itemsOf(FIRST_VIEW), 1).selected).toBe('older')
    expect(press(select(FIRST_VIEW, 'plan'), 'ArrowDown').selected).toBe('older')
  })

  test.each([
    ['done', 'plan', 'newer done'],
    ['plan', 'older', 'older newer'],
    ['first', 'newer', 'first plan'],
  ])('linking %s and %s joins %s', (one, other, pair) => {
    const tasks = new Map([...TASKS, ...tasksOf(task('first', 'earlier', 40))])
    const { earlier, later } = pairToLink(tasks.get(one), tasks.get(other), tasks)
    expect(`${earlier.id} ${later.id}`).toBe(pair)
  })

  test('is offered other work to link to, its own project first', () => {
    expect(linkCandidates(get('older'), TASKS).map(({ id }) => id)).toEqual(['done', 'running', 'newer'])
    expect(linkCandidates(get('plan'), TASKS).map(({ id }) => id)).toEqual(['older', 'done', 'running'])
  })
})

test.each([
  ['a new stall', task('t', 'stalled', 1), 'stalled'],
  ['no old one', task('t', 'stalled', 9), null],
  ['a task that died without another word', task('was running', 'stalled', 9), 'stalled'],
  ['a question', task('t', 'your-turn', 1), 'waiting'],
  ['finished work', task('t', 'done', 1), 'finished'],
  ['no earlier session of a chain', task('t', 'done', 1, { partOf: 'u' }), null],
  ['nothing that was dismissed', task('t', 'dismissed', 1), null],
])('since the last look: %s', (_rule, row, news) => {
  expect(newsOf(row, { at: NOW - 8 * HOUR, running: ['was running'] })).toBe(news)
})
