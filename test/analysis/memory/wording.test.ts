import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { rulesIn } from '../../../src/main/analysis/wording/rules'
import { ownLines } from '../../../src/main/analysis/wording/sentences'
import { shortenText } from '../../../src/main/analysis/wording/shorten'
import { textsOf, user } from './session'

describe('what stands out as a rule', () => {
  test.each([
    'Never force-push to the release branch.',
    'dont touch the billing tables',
    'No lodash.',
    "The helper is ugly but don't rewrite it.",
    'The importer choked on it last year, so no streaming parser.',
    'You must not log card numbers.',
    'Amounts must stay in cents.',
    'Leave the lockfile alone.',
    'From now on write commit messages in the imperative.',
    'Only edit files under packages/web.',
    "I don't want a modal here.",
    '不要修改数据库结构。',
    '金额必须用整数保存。',
  ])('does: %s', (text) => {
    expect(rulesIn(text)).toEqual([text])
  })

  test.each([
    'Never finishes on my machine.',
    'thanks, looks good!',
    'Go on.',
    "I don't see it in the logs.",
    'I ran it twice and never got the download.',
    'It only happens on Safari.',
    'It always returns the first page.',
    'The button shows a spinner instead of the label.',
    "Why don't the totals match?",
    'Should we always quote the fields?',
    'Is there any way to not repeat the header?',
    'That should be fine.',
    'It must have been the proxy.',
    'no idea',
    'no entries in the log',
    'I have to leave at five.',
    'hmm, not good',
    '程序不能用了',
    'A lookup table would be simpler and avoid the second query.',
    'The job runs with one thread and no timeout.',
    "let's follow through on that plan",
    'No rows were written.',
    'never mind',
    'Commit this and open a pull request.',
    'we should add a test too',
    'follow up: how do we stop more being added?',
    'It printed "you must not call this before the pool is ready" and quit.',
    'Error: you must supply a delimiter\n    at write (csv.js:10:3)',
    '```\n// Do not edit: generated file\n```',
    '> never use var\n$ npm run lint',
    '谢谢，没问题',
    '为什么不能用缓存？',
    '这个页面特别慢。',
    '要不要加个测试？',
    'Pourquoi le fichier est vide ?',
    'it should be in the utils folder i think',
    'there should be a file called notes.txt on my desktop',
    'the changelog should be updated',
    "hmm that's not what i expected",
    'no change',
    'is that ok?',
    'the docs say you must call init first, is that true?',
    "users can't upload files larger than 2mb, look into it",
    "we can't connect to the db since this morning",
    'the list is always empty',
    'fyi i restarted the server',
    'each run gives a different result',
    'list every file that imports it',
    'max retries exceeded after 3 attempts',
    '每次点都会闪一下',
    `The exportRows function builds the whole file in memory instead of streaming it to the response. ${'For large accounts this raises the peak heap well above the limit of the container. '.repeat(2)}The rows should be written in batches.`,
  ])('does not: %s', (text) => {
    expect(rulesIn(text)).toEqual([])
  })

  test.each([
    ['Nice. Why is it slow? Never cache totals. Rerun it.', 'Never cache totals.'],
    ['看起来不错。不要加新的依赖！再跑一遍测试。', '不要加新的依赖！'],
    ['Avoid locale tricks, e.g. semicolons. Thanks.', 'Avoid locale tricks, e.g. semicolons.'],
    ['> shall I cache it?\nNever cache totals.\n> and the header?', 'Never cache totals.'],
    ['I get this error:\nError: no lock\nNever retry a write.', 'Never retry a write.'],
    ['12:00:01 opening\nnever reuse a lease\n12:00:02 closed\n\nNever round amounts.', 'Never round amounts.'],
  ])('is one sentence of the person’s own: %j', (text, rule) => {
    expect(rulesIn(text)).toEqual([rule])
  })

  test.each<[rule: string, later: string, stands: boolean]>([
    ["Don't add dependencies.", 'Actually, you can add a dependency for this.', false],
    ['No regex.', 'Use a regex after all.', false],
    ['Keep the old endpoint.', 'Forget what I said about the old endpoint.', false],
    ['不要加依赖。', '现在可以加依赖了。', false],
    ["Don't add dependencies.", 'List the dependencies.', true],
    ["Don't add dependencies.", 'Can we add dependencies?', true],
    ["Don't add dependencies.", 'You can add a test.', true],
    ['Never commit.', 'commit it now', true],
    ["Don't commit, and don't touch the schema.", 'You can commit.', true],
  ])('%s then %s', (rule, later, stands) => {
    expect(textsOf([user(rule), user(later)], 'rule').includes(rule)).toBe(stands)
  })
})

describe('shortening', () => {
  test('takes pasted text before the person’s words', () => {
    const log = Array.from({ length: 300 }, (_, n) => `12:00:10 worker ${n} asleep`).join('\n')
    const own = ['The queue hangs.', 'staging is shared with sales, go gently', 'What is holding the lock?']
    const short = shortenText(own.join(`\n\n${log}\n\n`), 600)
    expect(own.filter((sentence) => !short.includes(sentence))).toEqual([])
  })

  test('keeps every section of a plan, and the last whole', () => {
    const steps = ['Parser', 'Writer', 'Flags'].map((name) => `## ${name}\n${'Some detail of the step.\n'.repeat(90)}`)
    const short = shortenText(`${steps.join('')}## Verification\nRun make check.\nOpen an old file.`, 1500)
    expect(short).toMatch(/## Parser.*## Writer.*## Flags.*## Verification\nRun make check\.\nOpen an old file\.$/s)
  })

  test('keeps to its length, and splits no character', () => {
    const text = fc.array(fc.constantFrom('word ', '\n', '## A\n', '```\n', '😀', 'Error: x\n', '中'), {
      size: 'large',
    })
    fc.assert(
      fc.property(text, fc.integer({ min: 10, max: 900 }), (parts, length) => {
        const short = shortenText(parts.join(''), length)
        expect(short.length).toBeLessThanOrEqual(length)
        expect(short.isWellFormed()).toBe(true)
      }),
    )
  })
})

test.each(['    at draw (app.js:12:3)', 'drawChart @ app-1f3.js:2038', 'draw@http://localhost/app.js:12:3'])(
  'a stack frame is pasted: %s',
  (frame) => {
    expect(ownLines(`The chart is blank.\n${frame}`)).toEqual(['The chart is blank.'])
  },
)
