import { describe, expect, test } from 'vitest'
import { findOwnText } from '../../src/main/analysis/own-text'
import { foldUptake, NO_UPTAKE, viewUptake } from '../../src/main/analysis/uptake'
import { reminderPrompt } from '../../src/main/handoff'
import { GOAL, midway, noteOf, RULE, said } from '../handoff/reports'
import { answer, compact, plan, reply, user } from './memory/session'

const MARKUP = 'Keep <T> and `*` as they are.'
const QUESTION = 'Shall I drop generics?'
const task = midway({ ...said(user(GOAL.text), answer(QUESTION, MARKUP), compact('Nothing.')), facts: [RULE] })

describe.each(['en', 'zh'])('a note in %s is recognised', (language) => {
  const { markdown } = noteOf(task, { language })

  test.each([
    ['as written', markdown, ''],
    ['between typed words', `Take this over.\n\n${markdown}\nAnd be quick.`, 'Take this over.\n\nAnd be quick.'],
    ['with CRLF', markdown.replaceAll('\n', '\r\n'), ''],
    ['on one line', `See: ${markdown.replace(/\s+/g, ' ')} Thanks`, 'See:\n\nThanks'],
    ['wrapped narrowly', markdown.replace(/(.{1,30}) /g, '$1\n  '), ''],
    ['as a block quote', `Look:\n${markdown.trim().replace(/^/gm, '> ')}`, 'Look:'],
    ['in a code fence', `\`\`\`md\n${markdown}\`\`\`\nGo.`, 'Go.'],
    [
      'with its end replaced',
      `${markdown.slice(0, markdown.lastIndexOf('\n\n'))}\n\nStart with the test.`,
      'Start with the test.',
    ],
    ['after a reminder', `${reminderPrompt(task, { language })}\nAlso:\n${markdown}`, 'Also:'],
  ])('%s', (_case, text, rest) => {
    const quotes = [
      { part: 'goal', text: GOAL.text },
      { part: 'constraints', text: RULE.text, context: null },
      { part: 'constraints', text: MARKUP, context: QUESTION },
    ]
    const own = { type: 'handoff', taskId: task.id, quotes }
    expect(findOwnText(text)).toMatchObject({ own, rest })
  })
})

test.each(['roo:a b--> c', 'dsh:会话-', 'x:100%0041'])('any task id comes back: %s', (id) => {
  expect(findOwnText(noteOf(midway({ id })).markdown).own.taskId).toBe(id)
})

test('a rule that the person added to a note is inherited too', () => {
  const edits = [
    { lineId: 'mine', heading: 'constraints', original: '', text: 'No tabs.', pinned: false, dropped: false },
  ]
  expect(findOwnText(noteOf(midway(), { edits }).markdown).own.quotes.at(-1)).toMatchObject({
    part: 'constraints',
    text: 'No tabs.',
  })
})

test('a plan and a message come back with their lines, and the agent’s words do not', () => {
  const [steps, words] = ['# Cents\n## Changes\n```sh\nmake\n```', 'First this.\n  Then “that”.']
  const proposal = [...reply('I propose “mine”.\nShall I?'), { kind: 'turn-end', ending: 'completed' }]
  const { markdown } = noteOf(midway({ ...said(plan(steps), proposal, user(words)), facts: [] }))
  expect(markdown).toContain('I propose')
  expect(findOwnText(markdown).own.quotes).toMatchObject([
    { text: steps, isPlan: true },
    { text: words, isPlan: false },
  ])
})

test.each(['Fix the parser.', 'carryover: command not found', 'What does carryover:handoff: mean?'])(
  'the person’s own words are not: %s',
  (text) => {
    expect(findOwnText(text)).toBeNull()
  },
)

describe('uptake', () => {
  const { markdown } = noteOf(task)
  const note = { kind: 'notice', origin: 'resume', text: markdown, own: findOwnText(markdown).own }
  let calls = 0
  const call = (action, tool = action.type) => ({ kind: 'call', id: `call-${calls++}`, tool, action })
  const read = (path) => call({ type: 'read', path })
  const shell = (command, reads) => call({ type: 'command', command, reads })
  const edit = call({ type: 'edit', edits: [] })
  const elsewhere = ['a.ts', 'b.ts', 'c.ts', 'd.ts'].map(read)
  const view = (steps) => viewUptake(steps.reduce(foldUptake, NO_UPTAKE))

  test('a session with no note has none', () => {
    expect([read('a.ts'), edit].reduce(foldUptake, NO_UPTAKE)).toBe(NO_UPTAKE)
    expect(view([{ ...note, own: { ...note.own, type: 'resume' } }])).toBeNull()
  })

  test.each([
    [
      'reading what the note names',
      [read('src/total.ts'), shell('cat test/total.test.ts', ['test/total.test.ts']), edit],
      {
        stepsBeforeFirstEdit: 2,
        edited: true,
        namedReads: ['src/total.ts', 'test/total.test.ts'],
        otherReads: [],
        reExploring: false,
      },
    ],
    ['a few looks elsewhere', [...elsewhere, read('a.ts'), shell('npm test')], { edited: false, reExploring: false }],
    ['a search on top of them', [...elsewhere, shell('rg total')], { reExploring: true }],
    [
      'a search tool on top of them',
      [...elsewhere, call({ type: 'other', detail: '*.ts' }, 'Glob')],
      { reExploring: true },
    ],
    [
      'looks after the first edit',
      [edit, ...elsewhere, shell('rg total')],
      { stepsBeforeFirstEdit: 0, reExploring: false },
    ],
  ])('%s', (_case, steps, expected) => {
    expect(view([note, ...steps])).toMatchObject(expected)
  })
})
