import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { describe, expect, test } from 'vitest'
import { mainAction } from '../../src/renderer/state/abilities'
import { applyUpdates, NO_OVERVIEW } from '../../src/renderer/state/overview'
import { diffLines } from '../../src/renderer/ui/diff-lines'
import { Markdown } from '../../src/renderer/ui/markdown'
import { opening, splitCode, splitMarks } from '../../src/renderer/ui/text-parts'

const NOW = Date.parse('2026-03-10T12:00:00Z')
const task = (id, group, hoursAgo, rest = {}) => {
  const updatedAt = new Date(NOW - hoursAgo * 3_600_000).toISOString()
  return { id, group, updatedAt, agent: 'one', workspace: '/shop', status: 'interrupted', problem: null, ...rest }
}
const TASKS = new Map([['done', task('done', 'done', 0)]])

test.each([
  ['an interrupted task continues', {}, null, 'continue'],
  ['so does one whose error may pass', { status: 'error' }, { retryHelps: null }, 'continue'],
  ['one that must fail again is handed off', { status: 'error' }, { retryHelps: false }, 'hand-off'],
  ['so is one whose log is gone', { setAside: 'log-deleted' }, null, 'hand-off'],
  ['a running task is left alone', { status: 'running' }, null, null],
  ['unless it lost facts', { status: 'running', lostCount: 2 }, null, 'remind'],
  ['a live agent’s question is answered there', { status: 'waiting', live: 'yes' }, null, null],
  ['a dead agent’s is not', { status: 'waiting', live: 'no' }, null, 'continue'],
])('main action: %s', (_rule, fields, error, action) => {
  expect(mainAction(task('t', 'stalled', 0, fields), { error })).toBe(action)
})

describe('text', () => {
  test.each([
    ['run `npm test` now', ['npm test']],
    ['a longer fence holds a backtick: ``a`b``', ['a`b']],
    ['a fenced quotation is not code: “`` *so* ``”', []],
    ['an odd ` stays text', []],
    ['no span `crosses\nlines`', []],
  ])('code in %j', (text, code) => {
    expect(splitCode(text).flatMap((part) => (part.code ? part.text : []))).toEqual(code)
  })

  const inHtml = (text) =>
    renderToStaticMarkup(createElement(Markdown, { text })).replace(/ class=".*?"|<\/?div.*?>/g, '')

  test.each([
    ['## Plan\nDo **this** now', '<p>Plan</p><p>Do <strong>this</strong> now</p>'],
    ['Run:\n```sh\n# not a heading\n```\nDone', '<p>Run:</p><pre># not a heading</pre><p>Done</p>'],
    ['3. one `a<b`\n4. two', '<ol start="3"><li>one <code>a&lt;b</code></li><li>two</li></ol>'],
    ['a|b\n-|-\n1|2', '<table><tbody><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr></tbody></table>'],
    ['**注意：**不要提交', '<p><strong>注意：</strong>不要提交</p>'],
    ['[docs](https://example.com)', '<p>docs <span>(https://example.com)</span></p>'],
    ['<b>x</b> ![y](z.png) &amp;', '<p>&lt;b&gt;x&lt;/b&gt; ![y](z.png) &amp;amp;</p>'],
    ...['src/**/a/**/b and **/x/**', '*.ts,*.js', '__init__.py', 'C:\\_x', '~1s to ~2s'].map((text) => [
      text,
      `<p>${text}</p>`,
    ]),
  ])('a reply %j', (text, html) => {
    expect(inHtml(text)).toBe(html)
  })

  test('a reply nested beyond reason is shown as it is', () => {
    expect(inHtml('- '.repeat(9000))).toBe('- '.repeat(9000))
  })

  test('only a text that is well over the limit is shortened', () => {
    expect(opening('line\n'.repeat(16))).toBeNull()
    expect(opening('line\n'.repeat(40)).split('\n')).toHaveLength(14)
    expect(opening('x'.repeat(1e6))).toHaveLength(1200)
  })

  test.each([
    ['the total drifted', [[4, 9]], 'the [total] drifted'],
    [
      '金额舍入',
      [
        [0, 2],
        [2, 4],
      ],
      '[金额][舍入]',
    ],
    ['a long way into the message there is the total', [[41, 46]], '…message there is the [total]'],
    ['a long text with no mark in it is left as it is', [], 'a long text with no mark in it is left as it is'],
  ])('a snippet %j shows its marks near the start', (text, marks, shown) => {
    expect(
      splitMarks(text, marks)
        .map((part) => (part.marked ? `[${part.text}]` : part.text))
        .join(''),
    ).toBe(shown)
  })

  test('a diff is numbered, and one that was cut short is still shown', () => {
    const patch = '--- a/f\n+++ b/f\n@@ -4,2 +4,2 @@\n same\n-old\n+new\n'
    const brief = (lines) => lines.slice(1).map(({ type, before, after }) => `${type} ${before} ${after}`)
    expect(brief(diffLines(patch))).toEqual(['same 4 4', 'removed 5 null', 'added null 5'])
    expect(brief(diffLines(patch.replace('+new\n', '')))).toEqual(['same null null', 'removed null null'])
  })
})

test('updates apply in order, and leave the tasks alone unless they are about one', () => {
  const state = { ...NO_OVERVIEW, tasks: TASKS }
  const { tasks } = applyUpdates(state, [
    { type: 'tasks', changed: [task('new', 'running', 0)], removed: ['done'] },
    { type: 'tasks', changed: [task('done', 'stalled', 0)], removed: ['new'] },
  ])
  expect([tasks.get('done').group, tasks.has('new'), TASKS.get('done').group]).toEqual(['stalled', false, 'done'])
  expect(applyUpdates(state, [{ type: 'report', taskId: 'done' }]).tasks).toBe(TASKS)
})
