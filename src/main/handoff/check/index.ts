import type { Fact } from '../../../shared/facts'
import type { NoteCheck } from '../../../shared/note'
import type { Language } from '../../../shared/settings'
import type { TaskReport } from '../../../shared/task'
import type { Change, CommandRun } from '../../../shared/work'
import { checkText, covers } from '../../analysis/runs'
import { isMissing, type Match, matchFact } from '../../analysis/wording/match'
import { passagesIn } from '../../analysis/wording/passages'
import { gitCalls } from '../../shell'
import { createFormatter, type Formatter } from '../formatter'
import { clean, oneLine } from '../quote'
import { recentChecks } from '../runs'
import { describeProblem } from '../sections/changes'
import { factsOf } from '../sections/facts'
import { LONGEST_COMMAND } from '../sections/verification'
import { claimedPaths, type PassClaim, passClaims, withoutDenials } from './claims'
import { deliveryClaims, judgeDelivery } from './delivery'
import { isSamePath, type Result } from './result'
import { readStatements, type Statement } from './statements'

const LONGEST_RULE = 300
const LONGEST_SENTENCE = 300
/** A note that says that it was cut short, or that there are more files, does not hide a change. */
const SAYS_THERE_IS_MORE = /\d (?:lines? cut to fit|(?:more|other) files?)|省略了 \d|另有 \d+ 个文件/

const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

function judgeClaimedPath(claimed: string, report: TaskReport, formatter: Formatter): Result {
  const { check } = formatter.say
  const { changes, repository, commands } = report
  const alike = changes.filter(
    ({ path, renamedFrom }) => isSamePath(path, claimed) || isSamePath(renamedFrom ?? path, claimed),
  )
  const change =
    alike.find(({ path }) => path === claimed) ?? alike.find(({ verdict }) => verdict !== 'missing') ?? alike[0]
  const path = formatter.code(change?.path ?? claimed)
  const mismatch = {
    type: 'claimed-unchanged',
    subject: formatter.plain(change?.path ?? claimed),
    source: change?.source ?? null,
  } as const
  if (change?.verdict === 'missing') return { ...mismatch, message: check.claimedGone(path) }
  if (change?.verdict === 'altered') return { type: 'unchecked', message: check.claimedGone(path) }
  if (change && change.verdict !== 'unverified') return { type: 'confirmed', message: check.changed(path) }
  // A shell command's change leaves no trace in the working tree once it is committed.
  const couldBeHidden =
    repository.moreUnclaimed > 0 ||
    commands.some(({ command }) => gitCalls(command).some(({ name }) => name === 'git commit'))
  if (change || repository.problem || couldBeHidden) return { type: 'unchecked', message: check.fileUnchecked(path) }
  return { ...mismatch, message: check.claimedUnchanged(path) }
}

function judgeUnmentioned(note: string, { changes }: TaskReport, formatter: Formatter): Result[] {
  const said = withoutDenials(note).replaceAll('\\', '/')
  const hasWord = (word: string): boolean =>
    said
      .split(word)
      .some((after, at, parts) => at > 0 && !/[\w-]$/.test((parts[at - 1] ?? '').slice(-1)) && !/^\.?[\w-]/.test(after))
  const isMentioned = ({ path }: Change): boolean =>
    note.includes(`- ${formatter.code(path)}`) ||
    hasWord(baseName(path)) ||
    (path.includes('/') && hasWord(path.slice(0, path.lastIndexOf('/') + 1)))
  return changes
    .filter(
      (change) =>
        change.verdict !== 'missing' && change.verdict !== 'unverified' && !change.ignored && !isMentioned(change),
    )
    .map(({ path, source }): Result => {
      const message = formatter.say.check.notMentioned(formatter.code(path))
      return SAYS_THERE_IS_MORE.test(note)
        ? { type: 'unchecked', message }
        : { type: 'change-not-mentioned', subject: formatter.plain(path), message, source }
    })
}

function judgePass({ kind, command }: PassClaim, report: TaskReport, formatter: Formatter): Result {
  const { check } = formatter.say
  const isAbout = (run: CommandRun): boolean => {
    if (command === null) return kind === 'test' ? run.check === 'test' : run.check !== 'test'
    return (
      covers(run.command, command) ||
      formatter.code(checkText(run.command), LONGEST_COMMAND) === formatter.code(command)
    )
  }
  const runs = recentChecks(report).filter(isAbout)
  const last = runs.findLast(({ outcome }) => outcome !== 'unknown') ?? runs.at(-1)
  const mismatch = { type: 'unproven-pass', subject: formatter.plain(command ?? kind) } as const
  if (!last) return { ...mismatch, message: check.unproven.never(), source: null }
  const [stillFailing] =
    command === null && kind === 'test' && last.outcome === 'passed' ? factsOf(report, 'failing-test') : []
  if (stillFailing)
    return {
      ...mismatch,
      message: check.unproven.failed(formatter.code(stillFailing.text)),
      source: stillFailing.source,
    }
  const fault = last.outcome === 'passed' ? last.stale && 'stale' : last.outcome
  const ran = formatter.code(last.command)
  return fault
    ? { ...mismatch, message: check.unproven[fault](ran), source: last.source }
    : { type: 'confirmed', message: check.passed(ran) }
}

function judgeFacts(note: string, report: TaskReport, formatter: Formatter): Result[] {
  const { check } = formatter.say
  const held = passagesIn([note])
  const flat = oneLine(note)
  const matchOf = ({ kind, text, context }: Fact): Match => {
    const masked = formatter.plain(text)
    return flat.includes(masked) ? 'found' : matchFact({ kind, text: masked, context }, held)
  }
  const rules = factsOf(report, 'rule', 'rejection').map((fact): Result => {
    const [match, rule] = [matchOf(fact), formatter.quote(fact.text, LONGEST_RULE)]
    if (match === 'found') return { type: 'confirmed', message: check.ruleKept(rule) }
    if (!isMissing(match)) return { type: 'unchecked', message: check.ruleUnchecked(rule) }
    return {
      type: 'rule-left-out',
      subject: formatter.plain(fact.text),
      message: check.ruleLeftOut(rule),
      source: fact.source,
    }
  })
  const failures = factsOf(report, 'failing-test').map((fact): Result => {
    const test = formatter.code(fact.text)
    if (matchOf(fact) === 'found' || note.includes(test)) return { type: 'confirmed', message: check.failureKept(test) }
    return {
      type: 'failure-left-out',
      subject: formatter.plain(fact.text),
      message: check.failureLeftOut(test),
      source: fact.source,
    }
  })
  return [...rules, ...failures]
}

/** Judges each claim once. A false one quotes the first sentence that makes it. */
function judgeClaims<Claim>(
  statements: Statement[],
  claimsOf: (statement: Statement) => Claim[],
  judge: (claim: Claim, report: TaskReport, formatter: Formatter) => Result,
  report: TaskReport,
  formatter: Formatter,
): Result[] {
  const results = new Map<string, Result>()
  for (const statement of statements) {
    for (const claim of claimsOf(statement)) {
      const result = judge(claim, report, formatter)
      if (results.has(result.message)) continue
      const { sentence } = statement
      const quoted = 'subject' in result && {
        sentence: formatter.plain(sentence, LONGEST_SENTENCE),
        message: formatter.say.check.quoting(result.message, formatter.quote(sentence, LONGEST_SENTENCE)),
      }
      results.set(result.message, { ...result, ...quoted })
    }
  }
  return [...results.values()]
}

/** Tests any note, in English or Chinese, against what git and the log show. */
export function checkNote(text: string, task: TaskReport, language: Language): NoteCheck {
  const formatter = createFormatter(language)
  // A note can only hold a path as it is printed.
  const printed = (paths: string[]): string[] => paths.map((path) => formatter.data(path))
  const { uncommitted, commits } = task.delivery
  const report = {
    ...task,
    changes: task.changes.map((change) => ({ ...change, path: formatter.data(change.path) })),
    delivery: {
      ...task.delivery,
      uncommitted: printed(uncommitted),
      commits: commits.map((commit) => ({ ...commit, files: printed(commit.files) })),
    },
  }
  const note = clean(text)
  const statements = readStatements(note, new Set(report.changes.map(({ path }) => path)))
  const { problem } = report.repository
  const all: Result[] = [
    ...(problem
      ? [{ type: 'unchecked', message: formatter.say.git.notChecked(describeProblem(problem, formatter)) } as const]
      : []),
    ...judgeClaims(statements, claimedPaths, judgeClaimedPath, report, formatter),
    ...judgeUnmentioned(note, report, formatter),
    ...judgeClaims(statements, passClaims, judgePass, report, formatter),
    ...judgeClaims(statements, deliveryClaims, judgeDelivery, report, formatter),
    ...judgeFacts(note, report, formatter),
  ]
  const results = [...new Map(all.map((result) => [result.message, result])).values()]
  const messages = (type: Result['type']): string[] =>
    results.flatMap((result) => (result.type === type ? [result.message] : []))
  return {
    mismatches: results.filter((result) => 'subject' in result),
    confirmed: messages('confirmed'),
    unchecked: messages('unchecked'),
  }
}
