// Formats change. What can no longer be read is said, and never passes for finished work.
import { utimesSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { carryover } from '../support/command'
import { scratchFolder } from '../support/files'
import * as claude from '../support/logs/claude-code'
import * as opencode from '../support/logs/opencode'
import * as pi from '../support/logs/pi'
import { editRecords, editText, listed, STORES, sampleOf, seen, storesWith } from '../support/stores'

const LINE = 'has sessions that Carryover cannot fully read'
const PRIVATE = 'the pump code is 7781'
const strange = (count, more) => Array.from({ length: count }, () => ({ type: 'hologram', text: PRIVATE, ...more }))
const named = (name) => STORES.find((store) => store.name === name)

function piHome(entries, header) {
  const home = scratchFolder()
  return { home, file: pi.writeRecords(home, pi.piRecords(entries, '/work/garden', header)) }
}

describe.each(storesWith('lines', 'frames'))('$name', (store) => {
  test.each([
    ['a new record or two after the end are taken for bookkeeping', 2, 'completed'],
    ['more may be a turn, so the task is not completed', 3, 'interrupted'],
  ])('%s', async (_rule, count, ending) => {
    const sample = sampleOf(store)
    editRecords(sample, (records) => [...records, ...strange(count, { uuid: 'new', id: 'new' })])
    expect([listed(sample.log()).ending, (await seen(sample.log())).row.ending]).toEqual([ending, ending])
  })
})

describe('list', () => {
  test('names the agent and version of a log that is mostly unknown', () => {
    const home = scratchFolder()
    claude.writeClaudeLog(home, '/work/shop', [
      { ...claude.prompt('Go'), version: '9.1.0' },
      ...strange(8, { version: '9.1.0' }),
    ])
    expect(carryover(home, ['list']).stdout).toContain(`Claude Code 9.1.0 ${LINE}`)
    const { json, stderr } = carryover(home, ['list', '--json'])
    expect(json().drift).toEqual([{ agent: 'claude-code', name: 'Claude Code', version: '9.1.0' }])
    expect(stderr).toContain(LINE)
    expect(carryover(home, ['list', '--agent', 'codex']).stdout).not.toContain(LINE)
  })

  test.each([
    ['nothing in a log is known', () => piHome(strange(5))],
    ['a format has a higher number', () => piHome(pi.SAMPLE, { version: 4 })],
    ['an ending is new', () => piHome([pi.prompt('Go'), pi.reply('So far', 'handedOver')])],
    [
      'a database has other tables',
      () => {
        const sample = sampleOf(named('OpenCode'))
        const database = opencode.openStore(sample.file)
        database.exec('alter table session rename to session_v9')
        database.close()
        return sample
      },
    ],
  ])('says so when %s', (_rule, make) => {
    const { home } = make()
    const { stdout } = carryover(home, ['list', '--all'])
    expect(stdout).toContain(LINE)
    expect(stdout).not.toMatch(/No agent logs|completed/)
    expect(carryover(home, ['doctor']).stdout).toContain('Not known to Carryover')
  })

  test('leaves a few new records, and an old log, to doctor', () => {
    const few = piHome([strange(3), pi.SAMPLE])
    const old = piHome(strange(5))
    utimesSync(old.file, 1, 1)
    for (const { home } of [few, old]) {
      expect(carryover(home, ['list']).stdout).not.toContain(LINE)
      expect(carryover(home, ['doctor']).stdout).toMatch(/Record hologram ×\d: .*text/)
    }
  })

  test('is silent about every store that it knows', () => {
    const home = scratchFolder()
    for (const store of STORES) sampleOf(store, { home })
    expect(carryover(home, ['list', '--json']).json().drift).toBeUndefined()
    expect(carryover(home, ['doctor']).stdout).not.toContain('Not known')
  })
})

test("doctor --report has types and field names, and none of the person's text", () => {
  const token = `ghp_${'aB3x'.repeat(9)}`
  const keyed = { 'src/pump.js': 1, 'pump.js': 1, [PRIVATE]: 1, [token]: 1 }
  const { home } = piHome([pi.prompt(PRIVATE), strange(3, keyed), { type: PRIVATE }, pi.reply(PRIVATE, PRIVATE)])
  editText(sampleOf(named('Qwen Code'), { home }), (text) =>
    text.replace(/"version":"[^"]*"/g, `"version":"${PRIVATE}"`),
  )
  for (const format of [[], ['--json']]) {
    const { stdout } = carryover(home, ['doctor', '--report', ...format])
    expect(stdout).toMatch(/hologram.*parentId.*text/)
    for (const text of ['pump', 'ghp_', 'garden', home, pi.SESSION_ID]) expect(stdout).not.toContain(text)
  }
})
