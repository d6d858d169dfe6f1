import { describe, expect, test } from 'vitest'
import { scratchFolder, writeFiles } from '../support/files'
import { edit, patch, run, write } from '../support/work'
import { GUARD, guarded, shell } from './project'
import { inspectSession } from './session'

const FILE = 'src/price.js'
const COMMIT = 'git commit -qam Guard'
const upstream = (count) =>
  `for n in $(seq ${count}); do echo "// upstream $n" >>${FILE}; git commit -qam "Upstream $n"; done`
const ASIDE = `git switch -qc fix; ${COMMIT}; git switch -q main; ${upstream(5)}`

test.each([
  ['rebased on upstream', `${ASIDE}; git rebase -q main fix`, 'Guard'],
  ['followed by upstream', `${COMMIT}; ${upstream(5)}`, 'Guard'],
  ['committed after a pull', `git stash -q; ${upstream(5)}; git stash pop -q; ${COMMIT}; ${upstream(1)}`, 'Guard'],
  ['merged with upstream', `${ASIDE}; git merge -q fix -m Merge`, 'Guard'],
  ['squashed', `${ASIDE}; git merge -q --squash fix; git commit -qm Squashed; ${upstream(2)}`, 'Squashed'],
  ['cherry-picked', `${ASIDE}; git cherry-pick fix`, 'Guard'],
  ['amended', `${COMMIT}; git commit -q --amend -m Amended`, 'Amended'],
  [
    'reverted and made again',
    `${COMMIT}; git revert --no-edit HEAD; git revert -n HEAD; git commit -qm Again`,
    'Again',
  ],
  ['dated by a slow clock', `GIT_COMMITTER_DATE="$(($(date +%s) - 3600)) +0000" ${COMMIT}`, 'Guard'],
])('an edit that was %s names its own commit and lines', async (_name, script, subject) => {
  const folder = guarded()
  shell(folder, script)
  const hash = shell(folder, `git log -1 --format=%H --grep='^${subject}$'`).slice(0, 7)
  const { changes, delivery } = await inspectSession(folder, [edit(GUARD)])
  expect(changes).toMatchObject([{ verdict: 'committed', added: 1, removed: 0, foundIn: { name: hash } }])
  expect(delivery).toMatchObject({
    from: 'git',
    uncommitted: [],
    clean: true,
    commits: [{ hash, subject, files: [FILE] }],
  })
})

test.each([
  ['uncommitted', 'git push -q origin main', { pushed: null, unpushed: 0, uncommitted: [FILE], clean: false }],
  ['committed', `git push -q origin main; ${COMMIT}`, { pushed: false, unpushed: 1 }],
  ['pushed', `${COMMIT}; git push -q origin main`, { pushed: true, unpushed: 0 }],
  ['pushed under another name', `${COMMIT}; git push -q origin HEAD:fix`, { pushed: true }],
  ['amended since its push', `${COMMIT}; git push -q origin main; git commit -q --amend -m New`, { pushed: false }],
  ['committed with no remote branch', COMMIT, { pushed: false, unpushed: null }],
])('work that is %s', async (_name, script, expected) => {
  const [folder, remote] = [guarded(), scratchFolder()]
  shell(folder, `git init -q --bare ${remote}; git remote add origin ${remote}; ${script}`)
  expect((await inspectSession(folder, [edit(GUARD)])).delivery).toMatchObject(expected)
})

test('commits come newest first, each with its files', async () => {
  const folder = writeFiles(guarded(), { 'a.txt': 'some text\n' })
  shell(folder, `${COMMIT}; git add -A; git commit -qm Text`)
  const { delivery } = await inspectSession(folder, [edit(GUARD), edit(write('a.txt', 'some text\n'))])
  expect(delivery.commits).toMatchObject([
    { subject: 'Text', files: ['a.txt'] },
    { subject: 'Guard', files: [FILE] },
  ])
})

describe('by the log alone', () => {
  const said = (command, output, outcome = 'passed') => run(command, outcome, { output })
  const commit = said('git add -A && git commit -m "Add a guard"', '[fix 1a2b3c4] Add a guard\n 1 file changed')
  const sent = (branch) => `To example.com:shop.git\n   0000aaa..1a2b3c4  ${branch} -> ${branch}`
  const URL = 'https://example.com/ann/shop/pull/12'

  test.each([
    ['a commit', [commit], { commits: [{ hash: '1a2b3c4', subject: 'Add a guard' }], pushed: false }],
    ['a quiet one', [run('git commit -qm "Be quiet"')], { commits: [{ hash: null, subject: 'Be quiet' }] }],
    [
      'one from a here-document',
      [run("git commit -qF - <<'END'\nFed\n\nMore\nEND")],
      { commits: [{ subject: 'Fed' }] },
    ],
    ['one from cat', [run(`git commit -qm "$(cat <<'END'\nIt's fed\nEND\n)"`)], { commits: [{ subject: "It's fed" }] }],
    ['one that a hook refused', [said('git commit -m x', 'lint failed', 'failed')], { commits: [] }],
    ['one whose failure a pipe hid', [said('git commit -m x | tail', 'nothing to commit')], { commits: [] }],
    ['one that is only quoted', [said('grep "git commit" old.log', '[fix 1a2b3c4] Old')], { commits: [] }],
    ['an amendment', [commit, said('git commit --amend', '[fix 5d6e7f8] Better')], { commits: [{ hash: '5d6e7f8' }] }],
    ['a push', [commit, said('git push 2>&1 | tail', sent('fix'))], { pushed: true }],
    ['a commit after the push', [said('git push', sent('fix')), commit], { pushed: false }],
    ['a push of another branch', [commit, said('git push origin main', sent('main'))], { pushed: false }],
    ['a deleted branch', [commit, said('git push origin --delete old', ' - [deleted] old')], { pushed: false }],
    [
      'a refused push',
      [commit, said('git push', 'error: failed to push some refs', 'failed')],
      { pushed: false, failedPush: { record: 3 } },
    ],
    ['a new pull request', [said('gh pr create --fill', URL)], { pullRequest: { url: URL } }],
    [
      'one made by a tool',
      [
        {
          action: { type: 'other', detail: '' },
          tool: 'hub__create_pull_request',
          outcome: 'passed',
          output: `{"url":"${URL}"}`,
        },
      ],
      { pullRequest: { url: URL } },
    ],
    ['a linked one', [{ info: { pullRequest: URL } }], { pullRequest: { url: URL } }],
    ['one that was only viewed', [said('gh pr view 12', URL)], { pullRequest: null }],
    ['edits around a commit', [edit(GUARD), commit, edit(patch('b.js', 'a', 'b'))], { uncommitted: ['b.js'] }],
  ])('%s', async (_name, calls, expected) => {
    expect((await inspectSession('/gone/shop', calls)).delivery).toMatchObject({ from: 'log', ...expected })
  })
})
