// Finds what a runner reported. One pattern rejects nearly every line, so a long and uneventful output is cheap.
import type { Failure } from '../../../shared/work'
import { DIAGNOSTICS } from './formats/diagnostics'
import type { Format, Sighting } from './formats/format'
import { GO } from './formats/go'
import { JAVASCRIPT } from './formats/javascript'
import { MANAGED } from './formats/managed'
import { NUMBERED } from './formats/numbered'
import { PYTHON } from './formats/python'
import { RUST } from './formats/rust'
import { TESTS_FAILED, TESTS_PASSED, TOOL_FAILED } from './formats/summaries'
import { TAP } from './formats/tap'

export interface Reading {
  testsFailed: boolean
  testsPassed: boolean
  toolFailed: boolean
  sightings: Sighting[]
}

const LONGEST_LINE = 1000
const LONGEST_BODY = 12_000
const LONGEST_OUTPUT = 1_000_000
const MOST_HEADINGS = 600
const TICKED_LINES = /(?: *[✔✓√][^\n]*\n?){0,1000}/y

const atStart = (patterns: RegExp[]): RegExp => new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})`)

const FORMATS: Format[] = [TAP, JAVASCRIPT, NUMBERED, PYTHON, GO, RUST, MANAGED, DIAGNOSTICS]
  .flat()
  .map(({ pattern, read }) => ({ pattern: atStart([pattern]), read }))
const SUMMARIES = [
  ['testsFailed', atStart(TESTS_FAILED)],
  ['toolFailed', atStart(TOOL_FAILED)],
  ['testsPassed', atStart(TESTS_PASSED)],
] as const
const TELLING = atStart([...TESTS_FAILED, ...TOOL_FAILED, ...TESTS_PASSED, ...FORMATS.map(({ pattern }) => pattern)])

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are a terminal's escape sequences
const ESCAPES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)/g
const MONOREPO = /\bturbo\b|^Scope: |Packages in scope/m
/** As mise, concurrently and their like put before each line. Maven's levels are in capitals. */
const TASK_PREFIX = /^\[[a-z\d][\w:.-]{0,40}\] /gm
const PACKAGE_PREFIX = /^[\w@/.-]{1,80}[: ](?:test|build|lint|typecheck|check)[\w:-]{0,30}: /gm

export function plainText(output: string): string {
  const half = LONGEST_OUTPUT / 2
  let text = output.length > LONGEST_OUTPUT ? `${output.slice(0, half)}\n${output.slice(-half)}` : output
  if (text.includes('\x1b')) text = text.replace(ESCAPES, '')
  if (text.includes('\r')) text = text.replace(/\r+\n?/g, '\n')
  if (text.includes(']')) text = text.replace(TASK_PREFIX, '')
  return MONOREPO.test(text.slice(0, 300)) ? text.replace(PACKAGE_PREFIX, '') : text
}

/** Most lines of most runs are passing tests, which are not worth a look each. */
function afterTicked(output: string, start: number): number {
  TICKED_LINES.lastIndex = start
  TICKED_LINES.test(output)
  return TICKED_LINES.lastIndex
}

export function readOutput(raw: string): Reading {
  const output = plainText(raw)
  const reading: Reading = { testsFailed: false, testsPassed: false, toolFailed: false, sightings: [] }
  const hits: { line: string; start: number; end: number; isSummary: boolean }[] = []
  for (let start = 0, end = 0; start < output.length; start = end) {
    end = afterTicked(output, start)
    if (end > start) continue
    end = output.indexOf('\n', start) + 1 || output.length + 1
    const line = output.slice(start, Math.min(end - 1, start + LONGEST_LINE)).trimEnd()
    if (!TELLING.test(line)) continue
    const summary = SUMMARIES.find(([, pattern]) => pattern.test(line))
    if (summary) reading[summary[0]] = true
    // Lists come first and full reports last, so it is the middle that is given up.
    if (hits.length >= MOST_HEADINGS) hits.splice(MOST_HEADINGS / 3, MOST_HEADINGS / 3)
    if (summary?.[0] !== 'testsPassed' || hits.at(-1)?.isSummary === false)
      hits.push({ line, start, end, isSummary: !!summary })
  }
  for (const [at, { line, start, end, isSummary }] of hits.entries()) {
    const format = isSummary ? undefined : FORMATS.find(({ pattern }) => pattern.test(line))
    if (!format) continue
    const body = output.slice(end, Math.min(hits[at + 1]?.start ?? Infinity, end + LONGEST_BODY))
    const sighting = format.read({ groups: format.pattern.exec(line)?.slice(1) ?? [], body, output, start })
    if (sighting?.name) reading.sightings.push(sighting)
  }
  return reading
}

const comparable = (name: string): string => `.${name.replace(/::| [>›] | /g, '.')}`

/** One failure for each test or error, though runners tell of most twice. */
export function distinctFailures(sightings: Sighting[]): Failure[] {
  if (sightings.length < 2) return sightings
  const full = new Map(sightings.filter(({ brief }) => !brief).map((each) => [`${each.name}\n${each.location}`, each]))
  const known = [...full.values()].map((failure) => ({ failure, key: comparable(failure.name) }))
  for (const mention of sightings.filter(({ brief }) => brief)) {
    const key = comparable(mention.name)
    const same =
      known.find((each) => each.key === key) ?? known.find((each) => each.key.endsWith(key) || key.endsWith(each.key))
    if (!same) known.push({ failure: mention, key })
    else {
      const { name, error, location } = same.failure
      const longer = mention.name.length > name.length ? mention.name : name
      same.key = comparable(longer)
      same.failure = {
        kind: 'test',
        name: longer,
        error: error ?? mention.error,
        location: location ?? mention.location,
      }
    }
  }
  return known.map(({ failure }) => failure)
}
