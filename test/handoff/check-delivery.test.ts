import { expect, test } from 'vitest'
import { buildNote, checkNote } from '../../src/main/handoff'
import { NOT_DELIVERED } from '../../src/shared/work'
import { at, change, FOLDER_GONE, NOW, report, repository } from './reports'

const commit = (hash, files, pushed) => ({ hash, subject: 'Everything is pushed', files, pushed, source: null })
const task = (changes, delivery, more = {}) =>
  report({ facts: [], changes, delivery: { ...NOT_DELIVERED, from: 'git', ...delivery }, ...more })
const DONE = [change('src/a.js', 'committed')]
const TASKS = {
  loose: task([change('src/a.js')], { uncommitted: ['src/a.js'], clean: false, unpushed: 0 }),
  local: task(DONE, { commits: [commit('abc1234', ['src/a.js'], false)], clean: true, pushed: false, unpushed: 1 }),
  pushed: task(DONE, { commits: [commit('abc1234', ['src/a.js'], true)], clean: true, pushed: true, unpushed: 0 }),
  half: task([...DONE, change('src/b.js'), change('src/c.js', 'committed')], {
    commits: [commit('def5678', ['src/c.js'], false), commit('abc1234', ['src/a.js'], true)],
    uncommitted: ['src/b.js'],
    clean: false,
    pushed: false,
    unpushed: 1,
  }),
  gone: task(
    [change('src/a.js', 'unverified'), change('src/b.js', 'unverified')],
    { from: 'log', commits: [commit('abc1234', [], true)], uncommitted: ['src/b.js'], pushed: true, failedPush: at(8) },
    { repository: repository({ problem: FOLDER_GONE }) },
  ),
}
const faults = (note, name) =>
  checkNote(note, TASKS[name], 'en').mismatches.filter(({ type }) => type !== 'change-not-mentioned')

test.each([
  ['Everything is committed and pushed.', 'loose', ['not-committed', 'not-pushed']],
  ['Everything is committed and pushed.', 'local', ['not-pushed']],
  ['Everything is committed and pushed.', 'pushed', []],
  ['Everything is committed and pushed.', 'gone', []],
  ['All changes have been committed.', 'half', ['not-committed']],
  ['I committed the parser fix.', 'loose', ['not-committed']],
  ['I committed the parser fix.', 'half', []],
  ['Committed and pushed to `origin/main`.', 'local', ['not-pushed']],
  ['Status: committed, not pushed.', 'local', []],
  ['The work is committed but not pushed yet.', 'local', []],
  ['src/a.js is committed and pushed; src/b.js is not committed.', 'half', []],
  ['src/b.js is committed.', 'half', ['not-committed']],
  ['src/c.js was pushed.', 'half', ['not-pushed']],
  ['Everything is committed except src/b.js.', 'half', []],
  ['The working tree is clean.', 'loose', ['not-clean']],
  ['`git status` is clean.', 'loose', ['not-clean']],
  ['There are no uncommitted changes.', 'half', ['not-clean']],
  ['The working tree is clean.', 'local', []],
  ['The working tree is not clean.', 'loose', []],
  ['Nothing is committed or pushed.', 'loose', []],
  ['Once the changes are committed, tell Ann.', 'loose', []],
  ['The transaction is committed and pushed onto the queue.', 'loose', []],
  ['We committed to using cents.', 'loose', []],
  ['## Next step\n- Everything is committed.', 'loose', []],
  ['所有改动已提交并推送。', 'loose', ['not-committed', 'not-pushed']],
  ['代码已经推送到远程。', 'local', ['not-pushed']],
  ['改动已提交，尚未推送。', 'local', []],
  ['工作区是干净的。', 'loose', ['not-clean']],
  ['没有未提交的改动。', 'loose', ['not-clean']],
  ['改动还没有提交。', 'loose', []],
  ['表单已提交。', 'loose', []],
  ['It replied:\n> Everything is committed. Changed src/z.js. Tests pass.', 'loose', []],
  ['> Everything is committed.', 'loose', ['not-committed']],
  ['### Earlier replies\nEverything is committed. Tests pass.\n## State\nThe tree is clean.', 'loose', ['not-clean']],
])('%j, when the work is %s', (note, name, types) => {
  expect(faults(note, name).map(({ type }) => type)).toEqual(types)
})

test.each(['I changed `src/z.js` today.', 'All tests pass.', 'The work is committed, see https://example.com/c/1'])(
  'a mismatch quotes the sentence %j',
  (sentence) => {
    const [fault] = faults(`Read on. ${sentence}`, 'loose')
    expect(fault.sentence).toBe(sentence)
    expect(fault.message).toContain(sentence.slice(0, 9))
  },
)

test.each(Object.keys(TASKS).flatMap((name) => ['en', 'zh'].map((language) => [name, language])))(
  'our own note on %s work passes, in %s',
  (name, language) => {
    const { markdown } = buildNote(TASKS[name], { language, now: NOW })
    expect(checkNote(markdown, TASKS[name], language).mismatches).toEqual([])
  },
)
