// What holds for every reader, whatever state its agent left the files in.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { AGENTS } from '../../src/main/agents'
import { readRowData, rowDataOf } from '../../src/main/tasks/reading/head-and-tail'
import { analyseLog } from '../../src/main/tasks/reading/whole-log'
import { ProblemError } from '../../src/shared/problem'
import { addRecord, listed, STORES, sampleOf, seen, shown, storesWith } from '../support/stores'

const chunking = vi.hoisted(() => ({ bytes: null }))
vi.mock('../../src/main/log-io/chunks', async (original) => {
  const chunks = await original()
  const textChunks = (file, packing, from, bytes) => chunks.textChunks(file, packing, from, chunking.bytes ?? bytes)
  return { ...chunks, textChunks }
})

const offsetIn = (bytes) => fc.noBias(fc.nat(bytes.length))
const check = (arbitrary, numRuns, holds) => fc.assert(fc.asyncProperty(arbitrary, holds), { numRuns })

/** The ending in the list and on opening, which must agree. Null for a file that is refused by name, or not listed. */
async function endingsOf(sample) {
  try {
    const log = sample.log()
    if (!log) return null
    const rowData = readRowData(log)
    const analysis = await analyseLog(log, null, null)
    const full = rowDataOf(analysis)
    shown(log, analysis)
    expect([rowData.problem, rowData.empty]).toEqual([null, full.empty])
    if (!full.empty) expect(rowData.ending).toBe(full.ending)
    return full.empty ? null : full.ending
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error
    expect(error.message).toContain(sample.home)
    return null
  }
}

test('every listed agent has a sample here', () => {
  expect(new Set(STORES.map(({ agent }) => agent))).toEqual(new Set(AGENTS.map(({ id }) => id)))
})

describe.each(STORES)('$name', (store) => {
  test('the sample is a finished task with two prompts', async () => {
    const { listed, row, rows } = await seen(sampleOf(store).log())
    expect(listed).toEqual(row)
    expect(row).toMatchObject({ ending: 'completed', workspace: '/work/sample' })
    expect(rows.filter(({ role }) => role === 'user')).toHaveLength(2)
  })

  test('any of its files, cut at any byte, is read or refused by name', async () => {
    const sample = sampleOf(store)
    const cutOf = (file) => fc.tuple(fc.constant(file), offsetIn(readFileSync(file)))
    const cuts = fc.oneof(cutOf(sample.file), fc.constantFrom(...sample.files()).chain(cutOf))
    await check(cuts, 60, async ([file, length]) => {
      const whole = readFileSync(file)
      writeFileSync(file, whole.subarray(0, length))
      await endingsOf(sample).finally(() => writeFileSync(file, whole))
    })
  })

  test('unknown records before the end change nothing', async () => {
    const sample = sampleOf(store)
    const clean = await seen(sample.log())
    const unknown = fc.record({
      type: fc.constantFrom('hologram', 'turn/forecast', 'constructor', '__proto__'),
      id: fc.uuid(),
      text: fc.string(),
      data: fc.jsonValue({ maxDepth: 2 }),
      payload: fc.record({ type: fc.constant('forecast') }),
    })
    // They pile up from run to run.
    await check(fc.tuple(unknown, fc.noBias(fc.nat(80))), 25, async ([record, percent]) => {
      addRecord(sample, record, percent / 100)
      expect(await seen(sample.log())).toEqual(clean)
    })
  })
})

describe.each(storesWith('lines', 'document'))('$name', (store) => {
  test('a cut inside a tool call or its result never reads as completed', async () => {
    const sample = sampleOf(store)
    const whole = readFileSync(sample.file)
    // From within the first test run to the report of its failure.
    const from = whole.indexOf('npm test')
    const to =
      from +
      whole
        .subarray(from)
        .toString('latin1')
        .search(/not ok 1|fail 1/)
    expect(to).toBeGreaterThan(from)
    await check(fc.noBias(fc.integer({ min: from, max: to })), 40, async (length) => {
      writeFileSync(sample.file, whole.subarray(0, length))
      expect(await endingsOf(sample)).not.toBe('completed')
    })
  })
})

describe.each(storesWith('lines', 'frames'))('$name', (store) => {
  test('chunk boundaries change nothing', async () => {
    const log = sampleOf(store).log()
    const clean = await seen(log)
    onTestFinished(() => {
      chunking.bytes = null
    })
    await check(fc.integer({ min: 1, max: 700 }), 12, async (bytes) => {
      chunking.bytes = bytes
      expect(await seen(log)).toEqual(clean)
    })
  })

  test('reading on after any appends gives what one reading gives', async () => {
    const sample = sampleOf(store)
    const whole = readFileSync(sample.file)
    const clean = await analyseLog(sample.log(), null, null)
    await check(fc.array(offsetIn(whole), { minLength: 1, maxLength: 5 }), 20, async (cuts) => {
      writeFileSync(sample.file, '')
      let analysis = null
      let written = 0
      for (const length of [...cuts.sort((a, b) => a - b), whole.length]) {
        appendFileSync(sample.file, whole.subarray(written, length))
        written = length
        const log = sample.log()
        if (log) analysis = await analyseLog(log, null, analysis)
      }
      // Stamps tell when the file was read, not what it holds.
      const unstamped = { stamp: '', firstStamp: '' }
      expect({ ...analysis, ...unstamped }).toEqual({ ...clean, ...unstamped })
    })
  })

  test('a listing from a tail of any size gives the ending that the whole log gives', async () => {
    const sample = sampleOf(store)
    const whole = readFileSync(sample.file)
    await check(fc.tuple(offsetIn(whole), offsetIn(whole)), 60, async ([length, tail]) => {
      writeFileSync(sample.file, whole.subarray(0, length))
      const log = sample.log()
      const full = log && listed({ ...log, ends: undefined })
      if (!full || full.empty) return
      expect(listed({ ...log, ends: () => log.ends(tail) }).ending).toBe(full.ending)
    })
  })
})
