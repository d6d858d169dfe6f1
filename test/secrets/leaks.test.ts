// A secret that is planted in a log reaches no output and no file of ours.
import { readFileSync, writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { runProgram } from '../../src/main/hosts/cli/program'
import { analyseLog } from '../../src/main/tasks/reading/whole-log'
import { storedIn } from '../archive/support'
import { fakeSecret } from '../handoff/reports'
import { carryover } from '../support/command'
import { scratchFolder } from '../support/files'
import * as claude from '../support/logs/claude-code'
import { openStore } from '../support/logs/opencode'
import { lossyCompaction, scene } from '../support/scene'
import { editRecords, editText, STORES, sampleOf } from '../support/stores'
import { FORMS } from './forms'

const TOKEN = fakeSecret('ghp_')
/** Those that read the same however deep in JSON they stand, and wherever in a line. */
const PLANTS = [['use §', TOKEN], ...FORMS].filter(
  ([form, secret]) => !/["\\\n]/.test(form + secret) && /^[\w&$(/)+=]*\d[\w&$(/)+=]*$/.test(secret),
)
/** Only a log of this size has its analysis stored. */
const PADDING = ' '.repeat(600_000)

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
})

/** Calls `plant` at each space in each string of the log that has words. Some samples make their ids of words. */
function plantIn(sample, plant) {
  const edit = (json) =>
    json.replace(/("id": ?)?"(?:[^"\\]|\\.)*"/g, (text, isId) =>
      isId ? text : text.replace(/(?<=[a-z,.]) (?=[a-z])/gi, plant),
    )
  if (sample.layout === 'lines' || sample.layout === 'frames') return editText(sample, edit)
  if (sample.layout === 'rows') return editRecords(sample, (records) => JSON.parse(edit(JSON.stringify(records))))
  if (sample.layout === 'database') {
    const database = openStore(sample.file)
    for (const table of sample.name === 'OpenCode 2' ? ['session_message', 'session_part'] : ['part'])
      for (const { row, data } of database.prepare(`select rowid as row, data from ${table}`).all())
        database.prepare(`update ${table} set data = ? where rowid = ?`).run(edit(data), row)
    return database.close()
  }
  for (const file of sample.files().filter((name) => name.endsWith('.json')))
    writeFileSync(file, edit(readFileSync(file, 'utf8')))
}

async function printedBy(commands) {
  const printed = []
  for (const stream of [process.stdout, process.stderr])
    vi.spyOn(stream, 'write').mockImplementation((text) => printed.push(text) > 0)
  for (const args of commands) await runProgram(['node', 'carryover', ...args])
  vi.restoreAllMocks()
  process.stdout.removeAllListeners('error')
  process.exitCode = 0
  return printed.join('')
}

/** The text around any piece of the secret, since half of one is a leak too. */
function leaksOf(secret, text) {
  const lower = text.toLowerCase()
  const places = [secret.slice(0, 7), secret.slice(-7)].map((piece) => lower.indexOf(piece.toLowerCase()))
  return places.filter((at) => at >= 0).map((at) => text.slice(Math.max(0, at - 100), at + 40))
}

test.each(STORES)('$name', async (store) => {
  const cases = fc.record({
    plant: fc.constantFrom(...PLANTS),
    // Moves the secret across the lengths at which texts are cut.
    words: fc.noBias(fc.nat(60)),
    every: fc.noBias(fc.integer({ min: 1, max: 4 })),
    share: fc.constantFrom(0.5, 0.7, 0.9, 1),
  })
  let revealed = 0
  const holds = async ({ plant: [form, secret], words, every, share }) => {
    const [sample, data] = [sampleOf(store), scratchFolder()]
    if (store.layout === 'lines') editRecords(sample, (records) => records.slice(0, records.length * share))
    let count = 0
    const planted = ` ${'and so '.repeat(words)}${form.replace('§', () => secret)} `
    plantIn(sample, () => (count++ % every === 0 ? planted : ' '))
    if (store.layout === 'lines') editText(sample, (text) => text.replace(/\n$/, `${PADDING}\n`))
    for (const [name, value] of Object.entries({ HOME: sample.home, USERPROFILE: sample.home, CARRYOVER_HOME: data }))
      vi.stubEnv(name, value)
    const id = JSON.parse(await printedBy([['list', '--all', '--json']])).tasks[0].id
    const printed = await printedBy([
      ['list', '--all', '--json'],
      ['show', id],
      ['show', id, '--json'],
      ['explain', id, '--events'],
      ['handoff', id, '--json'],
      ['resume', id, '--print'],
      ['doctor', '--json'],
      ['search', 'so', '--json'],
    ])
    if (leaksOf(secret, await printedBy([['show', id, '--json', '--reveal']])).length > 0) revealed++
    const { cursor: _, ...state } = await analyseLog(sample.log(), null, null)
    expect(leaksOf(secret, [printed, storedIn(data), JSON.stringify(state)].join('\n'))).toEqual([])
  }
  await fc.assert(fc.asyncProperty(cases, holds), { seed: 13 + STORES.indexOf(store), numRuns: 4, endOnFailure: true })
  expect(revealed).toBeGreaterThan(0)
})

test('a hook hands back a lost rule without its secret, and the note names the kind', () => {
  const task = scene({ steps: [claude.prompt(`Fix the login. Never deploy without the token ${TOKEN}.`)] })
  const input = JSON.stringify({ hook_event_name: 'PostToolUse', transcript_path: task.file })
  const hook = () => carryover(task.home, ['hook', 'claude-code'], { input, env }).stdout
  const env = { CARRYOVER_HOME: scratchFolder() }
  hook()
  task.append(lossyCompaction, claude.call('a', 'Bash', { command: 'ls' }), claude.result('a', 'src'))
  expect(hook()).toContain('Never deploy without the token [masked]')
  const { masked } = carryover(task.home, ['handoff', task.id, '--json'], { env }).json()
  expect(masked).toEqual([{ kind: 'GitHub token', hint: 'ghp_…' }])
  expect(carryover(task.home, ['explain', task.id, '--events', '--reveal'], { env }).stdout).toContain(TOKEN)
  expect(leaksOf(TOKEN, storedIn(env.CARRYOVER_HOME))).toEqual([])
})
