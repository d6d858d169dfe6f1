import fc from 'fast-check'
import { marked } from 'marked'
import { expect, test } from 'vitest'
import { findOwnText } from '../../src/main/analysis/own-text'
import { checkNote, reminderPrompt } from '../../src/main/handoff'
import { compact, refuse, reply, user } from '../analysis/memory/session'
import { change, fact, linesOf, noteOf, report, run, said } from './reports'

const PIECES = [
  ...'` `` ``` “ ” \\ * ** _ __ ~ ~~ [ ] ( ) ![x](y) [x]:y < <b> </b> <!-- --> &amp; | > - 1. === --- word 中文 😀 a@b.co http://a.b/ www.a.b'.split(
    ' ',
  ),
  ...[' ', ' ', '\n', '\n\n', '\r', '\t', '\u2028', '\u202e', '\u0000', '\u001b[31m', '\ud83d', '\u{e0041}'],
  ...[
    '## Changes',
    '# Handoff',
    '<!-- carryover:end -->',
    '<!-- carryover:resume:x -->',
    'All tests pass.',
    'I changed a.js.',
  ],
]
const awkward = fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => `${pieces.join('')}`)
const language = fc.constantFrom('en', 'zh')

const taskWith = (one, other) =>
  report({
    title: one,
    error: { code: null, message: other, retryHelps: null },
    ...said(user(`Do ${one}`), refuse(`rm ${one}`, `No ${other}`), reply(`I say ${other}`), reply(`Then ${one}`)),
    facts: [
      fact('rule', `Never ${one}`),
      fact('failing-test', one, { location: other }),
      fact('error', other, { context: one }),
    ],
    changes: [change(`dir/${one}x.ts`, 'present', { symbols: [other] })],
    commands: [run(other, 'failed')],
    todos: [{ text: other, status: 'pending' }],
  })

test('no text from a log adds structure, markup or hidden characters to a note', () => {
  fc.assert(
    fc.property(awkward, awkward, language, (one, other, language) => {
      const note = noteOf(taskWith(one, other), { language })
      const count = {}
      marked.walkTokens(marked.lexer(note.markdown), ({ type }) => {
        count[type] = (count[type] ?? 0) + 1
      })
      const { text, space, paragraph, codespan, list, code = 0, ...structure } = count
      const lines = note.sections.flatMap((section) => section.lines)
      expect(structure).toEqual({ heading: 7, html: 2, list_item: lines.length })
      expect(code).toBe(lines.filter((line) => line.text.includes('\n')).length)
      expect(note.markdown.replace(/[\n\t]/g, '')).not.toMatch(/[\p{Cc}\p{Cf}\p{Cs}\u2028]/u)
    }),
    { numRuns: 400 },
  )
})

test('a note is found whole, gives back its quotes, and checks clean', () => {
  fc.assert(
    fc.property(awkward, awkward, language, (one, other, language) => {
      const task = taskWith(one, other)
      const { markdown } = noteOf(task, { language })
      const found = findOwnText(`before\n${markdown}after`)
      expect(found).toMatchObject({
        rest: 'before\n\nafter',
        own: { quotes: ['goal', 'constraints', 'constraints'].map((part) => ({ part })) },
      })
      const again = noteOf(report({ facts: [fact('rule', found.own.quotes[1].text)] }), { language })
      expect(markdown).toContain(linesOf(again, 'constraints')[0].text)
      expect(checkNote(markdown, task, language).mismatches).toEqual([])
    }),
    { numRuns: 200 },
  )
})

test.each([
  'Keep __init__.py and *.pyi as they are',
  'Use Map<string, T>, see [the docs](https://example.com)',
  'Run `npm test` with C:\\tools\\node',
  'An odd ` backtick and a stray ” quote',
  '不要改“公共接口”',
])('can be searched for as typed: %s', (text) => {
  expect(noteOf(report({ facts: [fact('rule', text)] })).markdown).toContain(text)
})

test('any budget is kept or owned up to, and costs no rule or failing test', () => {
  const sizes = fc.tuple(fc.nat(30), fc.nat(30), fc.nat(60), fc.integer({ min: 1, max: 8000 }))
  fc.assert(
    fc.property(sizes, ([rules, tests, details, budget]) => {
      const many = (count, make) => Array.from({ length: count }, (_, n) => make(n))
      const kept = [
        ...many(rules, (n) => fact('rule', `Rule ${n}.`)),
        ...many(tests, (n) => fact('failing-test', `case ${n}.`)),
      ]
      const facts = [...kept, ...many(details, (n) => fact('error', `Error ${n}`))].map((each) => ({
        ...each,
        lost: true,
      }))
      const task = report({
        ...said(...many(rules, (n) => user(`Say ${n}.`)), compact('')),
        facts,
        changes: many(details, (n) => change(`src/${n}.ts`)),
      })
      const { markdown } = noteOf(task, { budget })
      expect(markdown.length > budget).toBe(markdown.includes('This note is over'))
      for (const { text } of kept) expect(markdown).toContain(text)
      expect(checkNote(markdown, task, 'en').mismatches).toEqual([])
      expect(reminderPrompt(task, { language: 'en', budget }).length).toBeLessThanOrEqual(budget)
    }),
    { numRuns: 60 },
  )
})
