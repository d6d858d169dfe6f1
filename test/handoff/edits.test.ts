import { describe, expect, test } from 'vitest'
import { exportNote } from '../../src/main/handoff'
import { finish, user } from '../analysis/memory/session'
import { ASKED, change, fact, GOAL, linesOf, midway, noteOf, RULE, report, said } from './reports'

describe('the person’s edits', () => {
  const edit = (line, heading, more) => ({
    lineId: line.id,
    heading,
    original: line.text,
    text: null,
    pinned: false,
    dropped: false,
    ...more,
  })
  const first = noteOf(midway())
  const [rule] = linesOf(first, 'constraints')
  const [, file] = linesOf(first, 'changes')
  const failing = linesOf(first, 'verification').at(-1)
  const later = report({
    facts: [GOAL, fact('rule', 'No new packages.'), RULE],
    changes: [change('a.ts'), change('src/total.ts', 'committed')],
  })

  test.each([
    [
      'a rewritten rule',
      edit(rule, 'constraints', { text: 'Leave the schema alone.' }),
      '- “Leave the schema alone.” (edited by the user; message 3)',
    ],
    [
      'a rewritten file, with git’s verdict now',
      edit(file, 'changes', { text: 'The rounding' }),
      '- The rounding: committed',
    ],
    [
      'a pinned line whose fact has gone',
      edit(failing, 'verification', { pinned: true }),
      '`rounds half a cent up` (to confirm; from the user)',
    ],
    [
      'an added line',
      edit({ id: 'mine', text: '' }, 'findings', { text: 'Ask Sam about VAT' }),
      '## Findings\n- Ask Sam about VAT (from the user)',
    ],
    [
      'an added line with markup',
      edit({ id: 'mine', text: '' }, 'findings', { text: '# <b>\nx' }),
      '- The user (from the user):\n  ```user\n  # <b>\n  x\n  ```',
    ],
  ])('survive as the task moves on: %s', (_case, one, said) => {
    expect(noteOf(later, { edits: [one] }).markdown).toContain(said)
  })

  test('a dropped line leaves the text but can be brought back', () => {
    const note = noteOf(later, { edits: [edit(rule, 'constraints', { dropped: true })] })
    expect(note.markdown).not.toContain(RULE.text)
    expect(linesOf(note, 'constraints').at(-1)).toMatchObject({ id: rule.id, omitted: 'dropped' })
    expect(exportNote(note, later, { format: 'json', patch: null }).content).not.toContain(RULE.text)
  })

  test('dropping one next step does not hide the one after it', () => {
    const edits = [edit(linesOf(first, 'next-step')[0], 'next-step', { dropped: true })]
    expect(linesOf(noteOf(later, { edits }), 'next-step')).toMatchObject([{ omitted: null }])
  })

  test('a pinned line is never cut', () => {
    const task = midway(said(...ASKED, finish('It may be the locale.')))
    const edits = [edit(linesOf(noteOf(task), 'findings')[0], 'findings', { pinned: true })]
    expect(noteOf(task, { budget: 1 }).markdown).not.toContain('locale')
    expect(noteOf(task, { budget: 1, edits }).markdown).toContain('locale')
  })

  test('made on a history that has changed are flagged', () => {
    expect(noteOf(later, { outdated: true }).markdown).toContain('history has changed')
  })
})

describe('an edit of a line that quoted a sentence, as the first release stored it', () => {
  const [SLOW, CAUSE] = ['The export takes four minutes.', 'The cause is a missing index.']
  const task = midway(
    said(user(`Speed up the invoice export for large accounts. ${SLOW}`), finish(`I profiled it.\n${CAUSE}`)),
  )
  const stored = (heading, original, more) => ({
    lineId: `${heading}:gone`,
    heading,
    original,
    text: null,
    pinned: false,
    dropped: false,
    ...more,
  })
  const noteWith = (one, budget) => noteOf(task, { edits: [one], budget }).markdown

  test('a drop takes those words out of the message, and no others', () => {
    const markdown = noteWith(stored('goal', `Earlier: “${SLOW}”`, { dropped: true }))
    expect(markdown).not.toContain(SLOW)
    expect(markdown).toContain('Speed up the invoice export for large accounts.')
  })

  test('a rewrite replaces them', () => {
    const markdown = noteWith(stored('findings', `The model’s hypothesis: “${CAUSE}”`, { text: 'It is the join.' }))
    expect(markdown).not.toContain(CAUSE)
    expect(markdown).toMatch(/I profiled it.*It is the join/s)
  })

  test('a pin keeps them under any budget', () => {
    expect(noteOf(task, { budget: 1 }).markdown).not.toContain(CAUSE)
    expect(noteWith(stored('findings', `“${CAUSE}”`, { pinned: true }), 1)).toContain(CAUSE)
  })
})

test('a dropped file stays out of the note once a commit holds it', () => {
  const [, file] = linesOf(noteOf(midway()), 'changes')
  const edits = [{ lineId: file.id, heading: 'changes', original: file.text, text: null, pinned: false, dropped: true }]
  const files = ['a.ts', 'src/total.ts']
  const commits = [{ hash: 'abc1234', subject: 'Round', files, pushed: false, source: null }]
  const task = report({
    changes: files.map((path) => change(path, 'committed')),
    delivery: { ...report().delivery, commits },
  })
  const changes = (options) => /## Changes.*?##/s.exec(noteOf(task, options).markdown)[0]
  expect(changes()).toContain('`a.ts`, `src/total.ts`')
  expect(changes({ edits })).toContain('`a.ts`')
  expect(changes({ edits })).not.toContain('src/total.ts')
})
