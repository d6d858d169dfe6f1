import { rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { lookAfterGit, lookAtFolders } from '../../src/main/workspace/repository-roots'
import { carryover } from '../support/command'
import { scratchFolder } from '../support/files'
import * as claude from '../support/logs/claude-code'
import { sessionsIn } from '../support/sessions'
import { project, shell } from '../workspace/project'

const QUESTION = 'Should discounts apply before or after tax?'
const crash = [claude.prompt('Fix the cart.'), claude.call('k', 'Bash', { command: 'npm test' })]
const asking = [claude.prompt('Add discounts.'), claude.reply(`Half done. ${QUESTION}`)]
const listed = ({ home }, ...args) => carryover(home, ['list', '--json', ...args]).json().tasks
const ids = (tasks) => tasks.map(({ id }) => id)

test('a recent question is your turn, until it is answered or dismissed', () => {
  const world = sessionsIn()
  const [stall, open, other] = [world.claude(90, crash), world.claude(60, asking), world.claude(70, asking)]
  world.claude(8 * 24 * 60, asking)
  expect(ids(listed(world))).toEqual([stall.id])
  expect(carryover(world.home, ['list']).stdout).toContain('Also 2 your-turn, 1 done')
  expect(carryover(world.home, ['list', '--group', 'your-turn']).stdout).toContain(QUESTION)
  world.claude(30, [open.steps, claude.prompt('after'), claude.reply('Done.')], open)
  expect(listed(world, '--group', 'your-turn')).toMatchObject([{ id: other.id, stalled: false, question: QUESTION }])
  carryover(world.home, ['dismiss', other.id])
  expect(listed(world, '--group', 'your-turn')).toEqual([])
  expect(carryover(world.home, ['list', '--group', 'mine']).status).toBe(2)
})

test('a name works in place of an id, unless two tasks have it', () => {
  const world = sessionsIn()
  const name = { type: 'custom-title', customTitle: 'checkout rework' }
  const { id } = world.claude(90, [crash, name])
  expect(carryover(world.home, ['show', 'checkout rework', '--json']).json()).toMatchObject({
    id,
    title: 'checkout rework',
  })
  world.claude(60, [asking, name])
  expect(carryover(world.home, ['show', 'checkout rework']).stderr).toContain('fits 2 tasks')
})

test('a name is found in the middle of a long log', () => {
  const world = sessionsIn()
  const bulk = [claude.call('b', 'Bash', { command: 'cat big' }), claude.result('b', 'x'.repeat(1_200_000))]
  const { id } = world.claude(90, [asking, bulk, { type: 'custom-title', customTitle: 'sums' }, bulk, crash])
  expect(carryover(world.home, ['show', 'sums', '--json']).json().id).toBe(id)
})

test('a stalled row has its live request and stage, however far back in the log they are', () => {
  const world = sessionsIn()
  const bulk = [claude.call('b', 'Bash', { command: 'cat big' }), claude.result('b', 'x'.repeat(100_000))]
  const request = claude.prompt('Invoices should be exported as CSV.')
  world.claude(90, [asking[0], bulk, claude.reply('Done.'), request, world.edit('a.js'), bulk, crash[1]])
  expect(listed(world)).toMatchObject([{ title: 'Invoices should be exported as CSV', stage: 'uncommitted' }])
})

describe('a project', () => {
  function withWorktree() {
    const [main, tree] = [project(), join(scratchFolder(), '2')]
    shell(main, `git worktree add -qb sum "${tree}"`)
    return { main, tree, world: sessionsIn(main) }
  }

  test('has its worktrees and subfolders, under any spelling, and keeps one that is removed', () => {
    const { main, tree, world } = withWorktree()
    for (const [at, folder] of [main, tree, join(main, 'src')].entries()) world.claude(90 + at, crash, { folder })
    world.claude(60, crash, { folder: project() })
    symlinkSync(main, join(world.home, 'alias'))
    expect(listed(world, '--project', 'alias').map((task) => task.project.root)).toEqual([main, main, main])
    expect(listed(world, '--project', tree)).toHaveLength(1)
    shell(main, `git worktree remove "${tree}"`)
    world.claude(30, asking, { folder: tree })
    expect(listed(world, '--project', main, '--all')).toHaveLength(4)
  })

  test('has a worktree that was deleted before Carryover saw it', () => {
    const { main, tree, world } = withWorktree()
    world.claude(90, crash, { folder: tree })
    rmSync(tree, { recursive: true })
    expect(listed(world, '--project', main)).toHaveLength(1)
  })

  test.each([
    ['/gone/shop/.worktrees/3', '/gone/shop'],
    ['/gone/shop/.agent/worktrees/sum', '/gone/shop'],
    ['/home/dev/.agent/worktrees/a1b2/shop', '/gone/shop'],
    ['/gone/tool/workspaces/shop/prague', '/gone/shop'],
    ['/gone/shop-worktrees/sum', '/gone/shop'],
    ['/gone/trees/till/4', '/gone/trees/till'],
    ['/gone/till', '/gone/till'],
  ])('of %s, which is gone, is %s', (folder, root) => {
    const world = sessionsIn('/gone/shop')
    world.claude(90, asking)
    world.claude(60, crash, { folder })
    expect(listed(world)).toMatchObject([{ project: { root } }])
  })

  test('is found alike by the desktop app', async () => {
    const { main, tree, world } = withWorktree()
    const folders = [main, tree, world.home, '/gone']
    expect(await lookAfterGit(folders, world.home)).toEqual(await lookAtFolders(folders, world.home))
  })

  test('that never answers holds up neither the list nor the other projects', () => {
    const { main, tree, world } = withWorktree()
    const dead = scratchFolder()
    // Like a dead mount, a pipe with no writer blocks whoever opens it.
    shell(dead, 'mkdir own; mkfifo own/commondir; echo "gitdir: own" > .git')
    world.claude(60, crash, { folder: dead })
    world.claude(90, crash, { folder: tree })
    expect(listed(world).map((task) => task.project.root)).toEqual([dead, main])
    expect(listed(world, '--project', dead)).toHaveLength(1)
  })
})
