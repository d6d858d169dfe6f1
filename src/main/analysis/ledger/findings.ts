// What checks showed, and what the model made of it.

import type { FactKind } from '../../../shared/facts'
import type { Failure } from '../../../shared/work'
import { covers } from '../runs'
import { runsSomething, wholeTargetsOf } from '../runs/covers'
import type { RunReport, Step, StepOf } from '../step'
import { clip } from '../text'
import { withoutDisowned } from './disowned'
import { age, type Consequence, type Entry, newEntry, record, revise, reweigh } from './entry'
import { splitSentences } from './sentences'
import { isWorkOver, type Talk } from './talk'

export interface Findings {
  failures: Entry[]
  checks: Entry[]
  diagnoses: Entry[]
  /** An edit has followed the latest diagnosis. */
  actedOn: boolean
}

const MOST_FAILURES = 80
const MOST_PER_RUN = 30
/** A compiler's or linter's later messages come back with its first. */
const WEIGHED_DIAGNOSTICS = 2
const MOST_CHECKS = 4
const MOST_DIAGNOSES = 3
const LONGEST_COMMAND = 1000

/** A failure that nobody looks at again while other work gets done has been put up with. It stays in the note. */
function failureEntries(failure: Failure, at: number, step: StepOf<'result'>, command: string): Entry[] {
  const { kind, name, error, location } = failure
  const life = kind === 'test' ? 2 : 0
  const entryOf = (sort: FactKind, text: string, weight: Consequence | null, context: string | null): Entry =>
    newEntry(sort, text, weight, step.source, { context, location, command, callId: step.id, life })
  if (kind === 'diagnostic') {
    const context = error && name !== error ? name : null
    return [entryOf('error', error ?? name, at < WEIGHED_DIAGNOSTICS ? 'medium' : null, context)]
  }
  const test = entryOf('failing-test', name, name === '(unnamed)' ? null : 'high', null)
  return error ? [test, entryOf('error', error, 'medium', name)] : [test]
}

/** Output cut by a pipe may leave out a test that still fails, unless the runner's own count shows that none is missing. */
function listsAll(command: string, output: string, listed: number): boolean {
  if (!/\|\s*(?:head|tail|grep|rg|sed|awk)\b/.test(command)) return true
  const counts = [...output.slice(-2000).matchAll(/\b(\d{1,5}) fail(?:ed|ing|ures?)\b/g)].map(([, count]) =>
    Number(count),
  )
  return counts.length > 0 && Math.max(...counts) <= listed
}

const ofTests = (failures: Entry[]): Set<string | null> =>
  new Set(failures.filter(({ kind }) => kind === 'failing-test').map(({ text }) => text))

function withoutResolved(failures: Entry[], command: string, run: RunReport, output: string): Entry[] {
  if (run.outcome === 'unknown' || failures.length === 0) return failures
  const listed = run.failures.filter(({ kind }) => kind === 'test').length
  const testsRan = listed > 0
  const whole = run.outcome === 'passed' || (testsRan && listsAll(command, output, listed))
  const failingTests = ofTests(failures)
  const covered = new Map<string, boolean>()
  return revise(failures, (entry) => {
    const ofTest = entry.kind === 'failing-test' || failingTests.has(entry.context)
    if (!whole && !(ofTest ? testsRan : run.failures.length > 0)) return entry
    const earlier = entry.command ?? ''
    if (!covered.has(earlier)) covered.set(earlier, covers(command, earlier))
    if (!covered.get(earlier)) return entry
    // A test that a cut-off run does not show stays open, but counts for less each time.
    return whole || !ofTest ? null : reweigh(entry, entry.weight === 'low' || entry.weight === null ? null : 'low')
  })
}

const suiteOf = ({ kind, text, context }: Entry): string | undefined =>
  /^(.+?) [>›] /.exec(kind === 'failing-test' ? text : (context ?? ''))?.[1]

/** A failure of the whole suite is usually followed up in its own file. `fixed` is what that run has settled anyway. */
function withoutFollowedUp(failures: Entry[], command: string, fixed: Entry[]): Entry[] {
  const targets = wholeTargetsOf(command)
  if (targets.length === 0) return failures
  const [suites, failingTests] = [new Set(fixed.flatMap((entry) => suiteOf(entry) ?? [])), ofTests(failures)]
  return revise(failures, (entry) => {
    if (entry.kind !== 'failing-test' && !failingTests.has(entry.context)) return entry
    const file = entry.location?.replace(/(?::\d+)+$/, '')
    const isRun = file ? targets.includes(file) : suites.has(suiteOf(entry) ?? '')
    return isRun && covers(entry.command ?? '', command) ? null : entry
  })
}

const PASS_LINE = /^\s*(?:--- PASS:|[✓✔√]|\(pass\)|ok \d|Passed |PASS )|(?: PASSED\b.{0,12}| \.\.\. ok)$/

/** A test that is shown to pass is fixed, whichever command ran it. */
function withoutPassed(failures: Entry[], output: string): Entry[] {
  const passes = (name: string): boolean => {
    const at = output.lastIndexOf(name)
    if (at < 0) return false
    const [rest = ''] = output.slice(at + name.length, at + name.length + 200).split('\n', 1)
    const start = output.slice(output.lastIndexOf('\n', at) + 1, at)
    const isWhole =
      /(?:^|[:✓✔√)>›\d-]|Passed) ?$/.test(start.slice(-8)) && /^\s*(?:$|[([\d]|PASSED|\.\.\. ok)/.test(rest)
    return isWhole && PASS_LINE.test(`${start}${name}${rest.trimEnd()}`)
  }
  const passed = new Set([...ofTests(failures)].filter((name) => name && passes(name)))
  if (passed.size === 0) return failures
  return failures.filter(({ kind, text, context }) => !passed.has(kind === 'failing-test' ? text : context))
}

/** The command without what only trims its output, so that its runs are one fact. */
const bareCommand = (command: string): string =>
  command.replace(/ (?:2>&1|\| ?(?:head|tail|grep|rg|tee)\b)[^&;]*$/, '').trim()

/** Only the latest test command matters, while it fails, and not one narrowed to tests that the ledger names anyway. */
function withCheck(checks: Entry[], step: StepOf<'result'>, command: string, run: RunReport): Entry[] {
  if (!run.check || run.outcome === 'unknown' || command.includes('\n')) return checks
  const text = bareCommand(command)
  const verifies =
    run.check === 'test' &&
    run.outcome === 'failed' &&
    // Of several checks in a row, the one that failed may not be the tests.
    (run.failures.length > 0 || !/&&/.test(text.replace(/^cd \S+ && /, ''))) &&
    !run.failures.some(({ kind }) => kind === 'diagnostic') &&
    covers(text, text.replace(/ -.*$/, ''))
  const isReplaced = (check: Entry): boolean =>
    verifies || (run.outcome === 'passed' && (run.check === 'test' || covers(command, check.text)))
  const others = revise(checks, (check) => (check.weight && isReplaced(check) ? reweigh(check, null) : check))
  return record(others, [newEntry('check', text, verifies ? 'medium' : null, step.source, { life: 2 })], MOST_CHECKS)
}

/** Most commands run neither a check nor a script, and can only settle what they showed themselves. */
const mayResolve = (command: string, failures: Entry[]): boolean =>
  failures.length > 0 && (runsSomething(command) || failures.some((entry) => entry.command === command))

function afterRun(findings: Findings, step: StepOf<'result'>, wholeCommand: string, run: RunReport): Findings {
  const isSilent = run.failures.length === 0 && (!run.check || run.outcome === 'unknown')
  const command = clip(wholeCommand, LONGEST_COMMAND)
  if (isSilent && !mayResolve(command, findings.failures)) return findings
  const uncovered = withoutResolved(findings.failures, command, run, step.output)
  let remaining = uncovered
  if (run.check === 'test' && uncovered.length > 0) {
    remaining = withoutPassed(uncovered, step.output)
    if (run.outcome === 'passed') {
      const settled = findings.failures.filter((entry) => !uncovered.includes(entry))
      remaining = withoutFollowedUp(remaining, command, settled)
    }
  }
  const shown = run.failures.slice(0, MOST_PER_RUN).flatMap((failure, at) => failureEntries(failure, at, step, command))
  const failures = record(remaining, shown, MOST_FAILURES)
  const checks = withCheck(findings.checks, step, command, run)
  const fixed = run.outcome === 'passed' && remaining !== findings.failures
  const diagnoses = fixed ? confirm(findings, command) : findings.diagnoses
  const same = failures === findings.failures && checks === findings.checks && diagnoses === findings.diagnoses
  return same ? findings : { failures, checks, diagnoses, actedOn: findings.actedOn }
}

/** The last diagnosis of a failure is borne out when the model acted on it and the check then passed. */
function confirm({ diagnoses, actedOn }: Findings, command: string): Entry[] {
  return revise(diagnoses, (entry) => {
    if (entry.command === null || !covers(command, entry.command)) return entry
    return entry === diagnoses.at(-1) && actedOn ? { ...entry, confirmed: true, weight: null, command: null } : null
  })
}

/** An edit may have mended a compiler's error in that file, and acts on the diagnoses before it. */
function afterEdit(findings: Findings, paths: string[]): Findings {
  const isTouched = ({ location }: Entry): boolean => {
    const file = location?.replace(/(?::\d+)+$/, '')
    return !!file && paths.some((path) => path.endsWith(file) || file.endsWith(path))
  }
  const failures = revise(findings.failures, (entry) =>
    entry.kind === 'error' && entry.weight === 'medium' && isTouched(entry)
      ? reweigh(entry, ofTests(findings.failures).has(entry.context) ? 'low' : null)
      : entry,
  )
  if (failures === findings.failures && findings.actedOn) return findings
  const diagnoses = revise(findings.diagnoses, (entry) => reweigh(entry, entry.weight && entry.command ? 'low' : null))
  return { failures, checks: findings.checks, diagnoses, actedOn: true }
}

export const DIAGNOSIS =
  /(?:[Rr]oot [Cc]ause|[Tt]he (?:\w+ )?(?:cause|problem|issue|bug|culprit|reason))\**(?: here| seems to be)?(?: is| was|:)|(?:fails?|failing|failed|throws|crashes|breaks|happens) because|is caused by|(?:原因|根因|问题)(?:是|在于|出在|：)/
const MENTIONED_FILE = /(?<![\w./-])[\w./-]{1,200}\.[a-z]{1,4}:\d+/

/** A heading or a lead-in only announces a cause, and "if the problem is" only supposes one. */
function statesCause(sentence: string): boolean {
  const [before = '', after = ''] = sentence.split(DIAGNOSIS)
  const supposes = /\b(?:if|whether|what|where|let me|let's)\b/i.test(before)
  return !supposes && before.length + after.length >= 12 && !/(?:[:：?？]\**|is clear\W*)$/.test(sentence)
}

function withDiagnosis(findings: Findings, { text, source }: StepOf<'reply'>): Findings {
  const at = text.search(DIAGNOSIS)
  if (at < 0) return findings
  const start = Math.max(text.lastIndexOf('\n', at) + 1, at - 1000)
  const [line = ''] = text.slice(start, at + 1000).split('\n', 1)
  const sentence = splitSentences(line.replace(/^[\s#>-]+/, '')).find((each) => DIAGNOSIS.test(each))
  if (!sentence || !statesCause(sentence)) return findings
  const failure = findings.failures.at(-1)
  const location = MENTIONED_FILE.exec(sentence)?.[0] ?? null
  const entry = newEntry('diagnosis', sentence, 'medium', source, {
    confirmed: false,
    life: 1,
    location,
    command: failure?.command ?? null,
  })
  const earlier = revise(findings.diagnoses, (each) => reweigh(each, null))
  return { ...findings, diagnoses: record(earlier, [entry], MOST_DIAGNOSES), actedOn: false }
}

function afterReply(before: Findings, step: StepOf<'reply'>): Findings {
  const findings = withDiagnosis(before, step)
  const failures = withoutDisowned(findings.failures, step.text)
  if (failures === findings.failures) return findings
  const isQuiet = failures.every(({ weight }) => weight === null)
  const checks = isQuiet ? revise(findings.checks, (check) => reweigh(check, null)) : findings.checks
  return { ...findings, failures, checks }
}

/** A cause stays of use while its failure is open. Otherwise it fades as the conversation moves on. */
function afterPrompt(findings: Findings, workIsOver: boolean): Findings {
  const { failures, checks, diagnoses, actedOn } = findings
  if (failures.length > 0 && workIsOver)
    return { failures: revise(failures, age), checks: revise(checks, age), diagnoses, actedOn }
  if (diagnoses.length === 0 || failures.length > 0) return findings
  const left = workIsOver ? [] : revise(diagnoses, age)
  return left === diagnoses ? findings : { failures, checks, diagnoses: left, actedOn }
}

export function foldFindings(findings: Findings, step: Step, talk: Talk): Findings {
  if (step.kind === 'reply') return afterReply(findings, step)
  if (step.kind === 'prompt') return afterPrompt(findings, isWorkOver(talk))
  if (step.kind !== 'result' || step.neverRan) return findings
  const { action, run, outcome } = step
  if (action.type === 'command' && run) return afterRun(findings, step, action.command, run)
  return action.type === 'edit' && outcome === 'passed'
    ? afterEdit(
        findings,
        action.edits.map(({ path }) => path),
      )
    : findings
}
