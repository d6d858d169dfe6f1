import { describe, expect, test } from 'vitest'
import { viewMemory } from '../../../src/main/analysis/memory'
import {
  alarmsIn,
  answer,
  check,
  compact,
  edit,
  failing,
  finish,
  job,
  type Line,
  lastCompaction,
  lostIn,
  memoryOf,
  notice,
  plan,
  read,
  refuse,
  reply,
  shell,
  user,
  view,
} from './session'

const GOAL = 'Make the tax report round half up.'
const RULE = 'Never edit the rates table.'
const TEST = 'rounds half a cent up'
const ERROR = 'RangeError: precision is out of range'
const START = [user(GOAL), user(RULE), check('npm test', [failing(TEST, ERROR, 'src/tax.js:12')])]
const VAGUE = 'The tax report is to round half up. Looked at src/tax.js and ran npm test.'
const ALL = [TEST, RULE, ERROR]

describe('a rule against a summary', () => {
  const verdict = (rule: string, summary: string) => {
    const { lost, atRisk } = lastCompaction(user(GOAL), user(rule), compact(`${GOAL}\n${summary}`))
    return atRisk.length > 0 ? 'unchecked' : (lost[0]?.consequence ?? 'not listed')
  }

  test.each<[name: string, rule: string, summary: string, verdict: string]>([
    ['quoted with other marks', "Don't touch `rates.json`!", 'User: “don’t touch **rates.json**”', 'not listed'],
    ['reworded', 'Do not install new libraries.', '- Installing dependencies is ruled out', 'not listed'],
    [
      'said the other way round',
      'Never change the wire format in net/codec.rs.',
      'The wire format (codec.rs) stays as it is.',
      'not listed',
    ],
    ['without its reason', 'It crashed the till last spring, so no floats.', 'Avoid floating point.', 'not listed'],
    ['half there', 'Never log customer addresses in production.', 'Do not log customer data.', 'not listed'],
    ['with no key word left', 'Never edit the rates table.', 'Work went well.', 'high'],
    ['turned into its opposite', 'No floats.', 'Amounts are held as floats.', 'medium'],
    [
      'its words scattered',
      'Never log customer addresses in production.',
      'No log yet.\nNo customer.\nNo addresses.\nNot production.',
      'medium',
    ],
    ['one of two in a sentence', "Don't rename columns, and never skip the audit.", 'Do not rename columns.', 'high'],
    [
      'Chinese, in an English summary',
      '不要修改数据库结构。',
      'The database schema must not be changed.',
      'not listed',
    ],
    ['Chinese, missing from an English summary', '不要引入新的依赖。', 'The work is on the report.', 'medium'],
    [
      'Chinese, reworded in Chinese',
      '不要动结算逻辑。',
      '用户要求保持结算逻辑不变，其余可以调整，报表已经改好。',
      'not listed',
    ],
    ['Chinese with nothing to compare', '别太啰嗦。', 'The work is on the report.', 'unchecked'],
  ])('%s', (_name, rule, summary, expected) => {
    expect(verdict(rule, summary)).toBe(expected)
  })
})

describe('what the model still holds', () => {
  test.each<[string, Line[], string[]]>([
    ['a vague summary loses all three, gravest first', [compact(VAGUE)], ALL],
    ['a faithful one loses none', [compact(`${VAGUE}\n${RULE}\n"${TEST}" fails with ${ERROR}`)], []],
    ['retained records count', [compact(VAGUE, { retained: [[2, 2]] })], [TEST, ERROR]],
    ['copies of messages count', [compact(VAGUE, { held: [RULE] })], [TEST, ERROR]],
    [
      'a retained reply counts',
      [reply('I will not edit the rates table.'), compact(VAGUE, { retained: [[4, 4]] })],
      [TEST, ERROR],
    ],
    ['a dropped reply does not', [reply('I will not edit the rates table.'), compact(VAGUE)], ALL],
    ['context attached again counts', [compact(VAGUE), notice('hook', RULE)], [TEST, ERROR]],
    [
      'an attached test file does not say what failed',
      [compact(VAGUE), notice('context', `test('${TEST}', run)`)],
      ALL,
    ],
    [
      'a second compaction is checked against the whole history',
      [compact(`${VAGUE} ${RULE}`), read('a.js'), compact(VAGUE)],
      ALL,
    ],
    [
      'truncation loses without a summary',
      [compact(null, { method: 'truncation', retained: [[1, 2]] })],
      [TEST, ERROR, 'npm test'],
    ],
    [
      'truncation can keep an earlier summary',
      [compact(`${VAGUE} ${RULE}`), compact(null, { method: 'truncation', retained: [[4, 4]] })],
      [TEST, ERROR],
    ],
    [
      'pruning loses only what was in the result',
      [compact(null, { method: 'pruning', pruned: ['npm test'], held: [`npm test: ✖ ${TEST}`] })],
      [ERROR],
    ],
    ['pruning another result loses nothing', [compact(null, { method: 'pruning', pruned: ['other'] })], []],
    ['a failure that was fixed is not missed', [check('npm test'), compact(VAGUE)], [RULE]],
  ])('%s', (_name, lines, lost) => {
    expect(lostIn(...START, ...lines)).toEqual(lost)
  })

  test.each<[name: string, summary: string, kept: boolean]>([
    ['tests/test_tax.py::TestVat::test_reduced[de]', 'test_reduced fails', true],
    ['TestRates/zero_rated', 'TestRates fails', true],
    ['src/tax.test.ts > vat > rounds up', '"rounds up" fails', true],
    ['com.shop.TaxTest.roundsUp', 'roundsUp fails', true],
    ['returns zero for an empty basket', 'An empty basket returns zero.', false],
    ['TestRates', 'TestRatesTable passes', false],
    ['refunds a paid order after it has shipped', '`refunds a paid order...` fails', true],
    ['refunds a paid order after it has shipped', '"refunds a paid order after…" fails', true],
    ['refunds a paid order after it has shipped', '"refunds a paid order twice" fails', false],
    ['refunds a paid order after it has shipped', '"refunds a..." fails', false],
  ])('the test %s in "%s"', (name, summary, kept) => {
    expect(lostIn(check('make test', [failing(name)]), compact(summary)).includes(name)).toBe(!kept)
  })

  test('a path that is kept without its finding is pointed out', () => {
    expect(lastCompaction(...START, compact(VAGUE)).lost.map(({ keptPath }) => keptPath)).toEqual([
      'src/tax.js',
      null,
      'src/tax.js',
    ])
  })

  test('an encrypted summary is not checked, and what was not retained is at risk', () => {
    const { compactions, lostCount } = view(...START, compact(null, { encrypted: true, held: [GOAL, RULE] }))
    expect(compactions[0]).toMatchObject({ checked: false, lost: [], warnings: [{ type: 'encrypted' }] })
    expect(compactions[0]?.atRisk.map(({ text }) => text)).toEqual([TEST, ERROR, 'npm test'])
    expect(lostCount).toBe(0)
  })
})

describe('an alarm', () => {
  const STEPS = ['1. Parse the quoted fields', '2. Write the header row', '3. Announce the release date']
  const PLAN = `# Export\n## ${STEPS[0]}\nIn src/parse.ts.\n## ${STEPS[1]}\nIn src/write.ts.\n## ${STEPS[2]}\nTell sales.`
  const NEXT = 'Now rename the summary tab in the quarterly workbook.'
  const two = check('make check', [failing('TestZip'), failing('TestWeight')])

  test.each<[string, Line[], summary: string, listed: number, alarms: string[]]>([
    ['is raised by every step of a plan that is not begun', [plan(PLAN)], '', 3, STEPS],
    ['not by a step whose file was edited', [plan(PLAN), edit('src/parse.ts')], 'A release is due.', 3, [STEPS[1]]],
    ['not by a plan that was worked through', [plan(PLAN), edit('src/parse.ts'), finish()], '', 0, []],
    ['by an answer', [answer('Which encoding?', 'Latin-1')], '', 1, ['Latin-1']],
    ['not once it was acted on', [answer('Which encoding?', 'Latin-1'), edit('a.ts'), finish()], '', 1, []],
    [
      'not if its option is named',
      [answer('How?', 'Batch upload: slower at first, and simple to retry')],
      'Chose batch upload.',
      0,
      [],
    ],
    ['by a refusal', [refuse('git push', 'Sam reviews first')], '', 1, ['Sam reviews first']],
    ['not once the person has gone on', [refuse('make docs', 'Sam has those'), user(NEXT)], NEXT, 1, []],
    ['by the failing tests of the last run', [two], 'Ran make check.', 2, ['TestZip', 'TestWeight']],
    ['not beside one that is kept', [two], 'make check: TestZip fails.', 1, []],
    ['not by those of an older run', [two, check('make e2e', [failing('TestLogin')])], 'make e2e: TestLogin', 2, []],
    ['by a background agent', [job('1', 'agent', 'Audit the payroll queries')], '', 1, ['Audit the payroll queries']],
    [
      'not by a command from an earlier turn',
      [job('1', 'command', 'vite dev --host'), finish(), user('ok')],
      '',
      1,
      [],
    ],
    ['by a live request of which nothing is left', [user(NEXT)], '', 1, [NEXT]],
    ['not by one in other words', [user('Group the totals by region and quarter.')], 'Totals per region.', 0, []],
    ['not by a finished one', [user(GOAL), edit('tax.js'), finish(), user(NEXT)], NEXT, 0, []],
    ['not by a stash', [shell('git stash -u')], 'Ran git status.', 1, []],
  ])('%s', (_name, lines, summary, listed, alarms) => {
    const session = [...lines, compact(`Nothing more to report. ${summary}`)]
    expect(alarmsIn(...session)).toEqual(alarms)
    expect(lostIn(...session)).toHaveLength(listed)
    expect(view(...session).lostCount).toBe(alarms.length)
  })

  test.each([
    ['before the compaction', 1000, 1],
    ['after it', 3000, 0],
  ])('by a line that was pinned %s', (_name, pinnedAt, count) => {
    const memory = memoryOf(user(GOAL), compact(GOAL))
    const latest = { ...memory.latest, compaction: { ...memory.latest.compaction, at: new Date(2000).toJSON() } }
    const pin = {
      lineId: 'a',
      heading: 'findings',
      original: '',
      text: 'Sam owns the VAT rules',
      pinned: true,
      pinnedAt,
    }
    expect(viewMemory({ ...memory, latest }, [pin]).lostCount).toBe(count)
  })
})

describe('what becomes of a loss', () => {
  const lossy = [...START, compact(VAGUE)]
  const working = read('src/tax.js')

  test.each<[string, Line[], states: string[], alarms: number]>([
    ['nothing', [working], ['open', 'open', 'open'], 2],
    ['a reminder restores it', [notice('resume', `${RULE}\n${TEST}`, {})], ['restored', 'restored', 'open'], 0],
    ['a later hook restores it', [working, notice('hook', RULE)], ['open', 'restored', 'open'], 1],
    ['the person says it again', [user(RULE)], ['open', 'rediscovered', 'open'], 1],
    ['the test fails again', [check('npm test', [failing(TEST, ERROR)])], ['rediscovered', 'open', 'rediscovered'], 1],
    ['the test passes', [check('npm test')], ['resolved', 'open', 'resolved'], 1],
  ])('%s', (_name, lines, states, alarms) => {
    const { compactions, facts, lostCount } = view(...lossy, ...lines)
    expect(compactions[0]?.lost.map(({ state }) => state)).toEqual(states)
    expect(facts.filter(({ lost }) => lost)).toHaveLength(states.filter((state) => state === 'open').length)
    expect(lostCount).toBe(alarms)
  })

  test('a restored fact can be lost again, and each compaction keeps its own account', () => {
    const { compactions } = view(...lossy, notice('resume', RULE, {}), working, compact(VAGUE))
    expect(compactions.map(({ lost }) => lost[1])).toMatchObject([
      { text: RULE, state: 'restored' },
      { text: RULE, state: 'open' },
    ])
  })
})
