import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scratchFolder, writeFiles } from '../support/files'
import { edit, run, write } from '../support/work'
import { GUARD, GUARDED, guarded, project, shell } from './project'
import { inspectSession, moveTo, verdictsIn } from './session'

const FILE = 'src/price.js'

describe.each([
  ['inside the repository', (main) => join(main, 'build/.trees/fix')],
  ['outside it', () => join(scratchFolder(), 'fix')],
])('a worktree %s', (_where, place) => {
  function entered() {
    const main = project()
    const tree = place(main)
    shell(main, `git worktree add -qb fix ${tree}`)
    writeFiles(tree, { [FILE]: GUARDED })
    const finish = (script) => shell(main, `git -C ${tree} commit -qam Guard; ${script}; git worktree remove ${tree}`)
    return { main, tree, finish, calls: [moveTo(tree), edit(GUARD)] }
  }

  test('is followed, and edits from before it stay where they were made', async () => {
    const { main, calls } = entered()
    writeFiles(main, { '.github/notes.txt': 'a note\n' })
    const { changes, repository } = await inspectSession(main, [edit(write('.github/notes.txt', 'a note\n')), ...calls])
    expect(repository.branch).toBe('fix')
    expect(changes).toMatchObject([
      { path: FILE, verdict: 'present' },
      { path: join(main, '.github/notes.txt'), verdict: 'present' },
    ])
  })

  test('keeps its edits when the session leaves it', async () => {
    const { main, tree, calls } = entered()
    const path = join(tree, FILE).replace(`${main}/`, '')
    expect(await verdictsIn(main, [...calls, moveTo(main)])).toEqual({ [path]: 'present' })
  })

  test.each([
    ['merged', 'git merge -q fix', false],
    ['squashed', 'git merge -q --squash fix; git commit -qm Squashed', false],
    ['left and cherry-picked', 'git cherry-pick fix', true],
  ])('%s and removed is committed', async (_name, script, left) => {
    const { main, calls, finish } = entered()
    finish(script)
    const { changes, repository } = await inspectSession(main, left ? [...calls, moveTo(main)] : calls)
    const name = shell(main, 'git rev-parse --short=7 HEAD').trim()
    expect(changes).toMatchObject([{ path: FILE, verdict: 'committed', foundIn: { name } }])
    expect(repository).toMatchObject({ branch: 'main', standIn: left ? null : main })
  })

  test('removed without a merge is on its branch', async () => {
    const { main, calls, finish } = entered()
    finish(':')
    expect((await inspectSession(main, calls)).changes).toMatchObject([
      { verdict: 'missing', foundIn: { name: 'fix' } },
    ])
  })

  test('is known from the command that made it', async () => {
    const { main, tree, finish } = entered()
    finish('git merge -q fix')
    const calls = [run(`git worktree add -b fix ${tree}`), edit({ ...GUARD, path: join(tree, FILE) })]
    expect(await verdictsIn(main, calls)).toEqual({ [FILE]: 'committed' })
  })
})

test('a session that began in a worktree is checked in the repository around it', async () => {
  const main = guarded()
  shell(main, 'git commit -qam Guard; echo x >other.txt')
  expect(await verdictsIn(join(main, '.trees/fix'), [edit(GUARD)])).toEqual({ [FILE]: 'committed' })
})

test('another project does not answer for a folder that is gone', async () => {
  const [other, gone] = [project({ [FILE]: 'unrelated\n' }), join(scratchFolder(), 'gone')]
  expect(await verdictsIn(gone, [edit(GUARD), moveTo(other)])).toEqual({ [join(gone, FILE)]: 'unverified' })
  const { repository } = await inspectSession(join(other, 'gone'), [edit(GUARD)])
  expect(repository.problem.code).toBe('folder-gone')
})

test('a project that was moved keeps its edits', async () => {
  const calls = [edit(GUARD), moveTo(guarded())]
  expect(await verdictsIn(join(scratchFolder(), 'old'), calls)).toEqual({ [FILE]: 'present' })
})

test('with every folder gone, a worktree’s edits are still listed', async () => {
  const main = join(scratchFolder(), 'gone')
  const calls = [moveTo(join(main, '.trees/fix')), edit(GUARD), moveTo(main)]
  expect(await verdictsIn(main, calls)).toEqual({ [FILE]: 'unverified' })
})
