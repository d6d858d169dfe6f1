import type { CallInFlight, TaskReport, Todo } from '../../../shared/task'
import type { Change, CommandRun, Verdict } from '../../../shared/work'
import type { Reply } from '../../analysis/live-task/conversation'
import { checkText } from '../../analysis/runs'
import { isQuestion } from '../../analysis/wording/sentences'
import { changesNothing, safeCheck } from '../../shell'
import type { Formatter } from '../formatter'
import type { NoteInput } from '../input'
import { isAfter, type Line, line, quoteLine, RANK, WHOLE } from '../line'
import { standingChecks } from '../runs'
import { factsOf } from './facts'
import { bare, callsInFlight, describeCalls, endingSource } from './headline'

interface Advice {
  /** Tells one piece of advice from another, so that an edit to one does not hide the next. */
  subject: string
  text: string
  source: Line['source']
}
type Adviser = (report: NoteInput, formatter: Formatter) => Advice | null

const LONGEST_WORDS = 240
const LONGEST_TODO = 400
const LONGEST_CALL = 100
const LONGEST_INTENT = 400

const withVerdict = ({ changes }: TaskReport, ...verdicts: Verdict[]): Change[] =>
  changes.filter(({ verdict }) => verdicts.includes(verdict))
const pathsOf = (changes: Change[], formatter: Formatter): string => formatter.codes(changes.map(({ path }) => path))

function firstOpenTodo({ todos }: TaskReport): Todo | undefined {
  return todos.find(({ status }) => status === 'in_progress') ?? todos.find(({ status }) => status === 'pending')
}

const finishOperation: Adviser = ({ repository: { operation } }, { say }) =>
  operation && { subject: operation, text: say.next.operation(operation), source: 'git' }

const askThePerson: Adviser = (report, formatter) => {
  const { next } = formatter.say
  const { status, waitingFor } = report
  const source = endingSource(report)
  if (status === 'blocked') return { subject: 'blocked', text: next.blocked, source }
  if (status !== 'waiting') return null
  const { reason, text } = waitingFor ?? { reason: 'approval', text: '' }
  const advice =
    reason === 'approval'
      ? next.approval(text && text.length <= LONGEST_CALL ? formatter.code(text) : null)
      : next[reason]
  return { subject: `${reason} ${text}`, text: advice, source }
}

/** A stop can close a command with a result that says nothing of how far it got. */
function unsettledCalls(report: TaskReport): CallInFlight[] {
  const { status, commands, lastReply } = report
  const last = commands.at(-1)
  const wasCutOff =
    status === 'stopped' && last?.outcome === 'unknown' && !(lastReply && isAfter(lastReply.source, last.source))
  return [
    ...(wasCutOff ? [{ type: 'command', text: last.command, source: last.source } as const] : []),
    ...callsInFlight(report),
  ]
}

const settleCallInFlight: Adviser = (report, formatter) => {
  const { next } = formatter.say
  const has = (path: string, ...verdicts: Verdict[]): boolean =>
    withVerdict(report, ...verdicts).some((change) => change.path === path)
  const call = unsettledCalls(report).findLast(({ type, text }) =>
    type === 'command' ? !changesNothing(text) : type === 'edit' && !has(text, 'present', 'committed'),
  )
  if (!call || report.status === 'running') return null
  const edit = has(call.text, 'missing') ? next.editNotMade : next.editInFlight
  const command = report.status === 'stopped' ? next.commandStopped : next.commandInFlight
  const text = (call.type === 'edit' ? edit : command)(formatter.code(call.text, LONGEST_WORDS))
  return { subject: `in flight ${call.text}`, text, source: call.source }
}

/** One scratch file that the task cleared away is no reason to stop: only a loss that git can place, or of all the work. */
const recoverEdits: Adviser = (report, formatter) => {
  const { next } = formatter.say
  const missing = withVerdict(report, 'missing').filter(({ editUnconfirmed }) => !editUnconfirmed)
  const holder = missing.find(({ foundIn }) => foundIn)?.foundIn
  if (holder) {
    const held = missing.filter(({ foundIn }) => foundIn?.name === holder.name)
    return {
      subject: `recover ${holder.name}`,
      text: next.recover(pathsOf(held, formatter), holder.type, formatter.code(holder.name)),
      source: 'git',
    }
  }
  if (withVerdict(report, 'present', 'committed').length > 0) return null
  if (missing.length > 0)
    return { subject: 'reverted', text: next.reverted(pathsOf(missing, formatter)), source: 'git' }
  const altered = withVerdict(report, 'altered')
  return altered.length > 0
    ? { subject: 'altered', text: next.altered(pathsOf(altered, formatter)), source: 'git' }
    : null
}

/** The end of the last reply of a turn that was cut short, which is where an agent says what it does next. */
export function intentOf({ liveTask: { lastWord }, status }: NoteInput): Reply | null {
  if (!lastWord || lastWord.endsTurn || status === 'completed') return null
  const paragraph = lastWord.text.split(/\n\s*\n/).at(-1) ?? ''
  return { ...lastWord, text: lastWord.text.length <= LONGEST_INTENT ? lastWord.text : paragraph }
}

const startOnRequest: Adviser = (report, formatter) => {
  const { request, plan, lastWord } = report.liveTask
  const latest = [...request, ...(plan ? [plan] : [])].sort((a, b) => a.source.record - b.source.record).at(-1)
  const isUntouched = report.changes.every(({ source }) => !latest || !source || isAfter(latest.source, source))
  if (!latest || latest.answered || lastWord || !isUntouched) return null
  const text = latest === plan ? formatter.say.next.startPlan : formatter.say.next.startRequest
  return { subject: `request ${latest.digest}`, text, source: latest.source }
}

/** The turn was cut short straight after a command failed. */
const settleLastError: Adviser = (report, formatter) => {
  const last = report.commands.at(-1)
  const said = report.liveTask.lastWord
  if (last?.outcome !== 'failed' || report.status === 'completed' || (said && isAfter(said.source, last.source)))
    return null
  const error = factsOf(report, 'error').find(({ context }) => context && last.command.startsWith(context))
  const text = formatter.say.next.lastError(formatter.code(last.command, LONGEST_WORDS))
  return error ? { subject: `error ${last.command}`, text, source: error.source } : null
}

const carryOn: Adviser = (report, formatter) => {
  const intent = intentOf(report)
  if (!intent) return null
  const isEditedSince = report.changes.some(({ source }) => source && !isAfter(intent.source, source))
  const text = isEditedSince ? formatter.say.next.finishIntent : formatter.say.next.carryOn
  return { subject: `carry on ${intent.text}`, text, source: intent.source }
}

const getAnswer: Adviser = ({ liveTask: { lastWord }, status }, formatter) =>
  status === 'completed' && lastWord && isQuestion(lastWord.text)
    ? { subject: `answer ${lastWord.text}`, text: formatter.say.next.question, source: lastWord.source }
    : null

/** A change to a document seldom changes what a check says. */
const codeAmong = (paths: string[]): string[] => paths.filter((path) => !/\.(?:mdx?|rst|adoc)$/i.test(path))
const isOutdated = ({ stale, changedSince }: CommandRun): boolean =>
  stale && (changedSince.length === 0 || changedSince.length > 3 || codeAmong(changedSince).length > 0)

/** The check of a line, to be run by itself. Null unless it is known to change nothing. */
function runnable({ command }: CommandRun, formatter: Formatter): string | null {
  const check = safeCheck(command)
  return (
    check && formatter.say.next.command(formatter.code(check.command), check.folder && formatter.code(check.folder))
  )
}

function rerun(report: TaskReport, run: CommandRun, formatter: Formatter): Advice {
  const { next } = formatter.say
  const finished = standingChecks(report).findLast(({ check, outcome }) => check === run.check && outcome !== 'unknown')
  const isCutOff = run.outcome === 'unknown'
  const changed = codeAmong((isCutOff && !run.stale ? finished : run)?.changedSince ?? [])
  const paths = changed.length > 0 ? formatter.codes(changed, 2) : null
  const why = isCutOff ? next.cutOff(run.stale ? null : paths) : next.changed(paths)
  const tests = run.check === 'test' ? factsOf(report, 'failing-test').map(({ text }) => text) : []
  const command = runnable(run, formatter) ?? (finished && runnable(finished, formatter))
  const text = command
    ? next.run(command, tests.length > 0 ? formatter.codes(tests, 1) : null, tests.length, why)
    : next.verifyWithCare(formatter.code(checkText(run.command)), why)
  return { subject: `run ${safeCheck(run.command)?.command ?? run.command}`, text, source: run.source }
}

function fix(report: TaskReport, run: CommandRun, formatter: Formatter): Advice {
  const { next } = formatter.say
  const [failure] = run.failures
  const command = runnable(run, formatter)
  const what = failure?.kind === 'diagnostic' ? (failure.error ?? failure.name) : failure?.name
  const location =
    failure?.location ?? factsOf(report, 'error').find(({ context }) => context === failure?.name)?.location
  const unnamed = command ? next.readFailure(command) : next.findFailure(formatter.code(checkText(run.command)))
  const text = what ? next.fix(formatter.code(what), location ? formatter.code(location) : null, command) : unnamed
  return { subject: `fix ${what ?? run.command}`, text, source: run.source }
}

/** A check that was cut off, and that the agent has not gone on from. */
const finishCheck: Adviser = (report, formatter) => {
  const last = standingChecks(report).at(-1)
  const said = report.liveTask.lastWord
  return last?.outcome === 'unknown' && !(said && isAfter(said.source, last.source))
    ? rerun(report, last, formatter)
    : null
}

const settleChecks: Adviser = (report, formatter) => {
  const checks = standingChecks(report)
  const last = checks.at(-1)
  if (last?.outcome === 'unknown') return rerun(report, last, formatter)
  const failed = checks.findLast(({ outcome }) => outcome === 'failed')
  // A failure with a later pass of the same kind is more often a mistyped command than open work.
  const isOpen =
    failed &&
    (factsOf(report, 'failing-test', 'error').some(({ confirmed }) => confirmed) ||
      checks.findLast(({ check }) => check === failed.check) === failed)
  if (failed && isOpen) return isOutdated(failed) ? rerun(report, failed, formatter) : fix(report, failed, formatter)
  const main = checks.findLast(({ check }) => check === 'test') ?? last
  const hasWork = withVerdict(report, 'present', 'altered', 'unclaimed', 'unverified').length > 0
  // In the middle of a turn a stale check is normal, and the edits come first.
  return main && isOutdated(main) && hasWork && report.status === 'completed' ? rerun(report, main, formatter) : null
}

const takeTodo: Adviser = (report, formatter) => {
  const todo = firstOpenTodo(report)
  if (!todo) return null
  const text = formatter.say.next.todo(formatter.quote(todo.text, LONGEST_TODO), todo.status === 'in_progress')
  return { subject: `todo ${todo.text}`, text, source: report.todosSource }
}

const reviewWork: Adviser = (report, formatter) => {
  const { next } = formatter.say
  const work = withVerdict(
    report,
    'present',
    'unverified',
    ...(report.status === 'completed' ? [] : ['committed' as const]),
  )
  if (work.length === 0) return null
  const request = report.liveTask.request.at(-1) ?? report.liveTask.plan
  const paths = pathsOf(work, formatter)
  if (request && report.status !== 'completed') {
    return { subject: `finish ${request.digest}`, text: next.finishRequest(paths), source: request.source }
  }
  const last = standingChecks(report).at(-1)
  const code = codeAmong(work.map(({ path }) => path))
  const source = last?.source ?? work[0]?.source ?? 'git'
  if (!last && code.length > 0) return { subject: 'test', text: next.test(formatter.codes(code)), source }
  return { subject: 'review', text: next.review(paths), source }
}

/** In order of urgency: what could be harmed, what only the person can settle, what is unknown, and what is left. */
const ADVISERS = [
  finishOperation,
  askThePerson,
  recoverEdits,
  settleCallInFlight,
  startOnRequest,
  finishCheck,
  settleLastError,
  carryOn,
  getAnswer,
  settleChecks,
  takeTodo,
  reviewWork,
]

function nextAction(report: NoteInput, formatter: Formatter): Line {
  for (const adviser of ADVISERS) {
    const advice = adviser(report, formatter)
    if (advice) return line('next-step', advice.subject, advice.text, { source: advice.source })
  }
  const { ask, askGoal } = formatter.say.next
  const { request, plan } = report.liveTask
  return line('next-step', 'ask', request.length > 0 || plan ? ask : askGoal, { source: endingSource(report) })
}

/** The action, then the open todos that it does not already name. A todo keeps its id when it becomes the action. */
export function actionAndTodos(report: NoteInput, formatter: Formatter): Line[] {
  const { next, labelled } = formatter.say
  const action = nextAction(report, formatter)
  const todos = report.todos
    .filter(({ status }) => status !== 'completed')
    .map(({ text, status }) =>
      line(
        'next-step',
        `todo ${text}`,
        labelled(status === 'pending' ? next.openTodo : next.startedTodo, formatter.quote(text, LONGEST_TODO)),
        {
          source: report.todosSource,
          rank: RANK.important,
        },
      ),
    )
  return [action, ...todos.filter(({ id }) => id !== action.id)]
}

/** What has to hold before any step is safe. */
function preconditions(report: TaskReport, formatter: Formatter): Line[] {
  const { next } = formatter.say
  const { status, workspace, repository, agentName } = report
  const isLost = repository.problem?.code === 'folder-gone' || repository.problem?.code === 'folder-unreachable'
  const running = line('next-step', 'running', next.stillRunning(bare(agentName, formatter, 60)), {
    source: endingSource(report),
  })
  return [
    ...(status === 'running' ? [running] : []),
    ...(isLost && workspace ? [line('next-step', 'workspace', next.findWorkspace, { tags: ['to-confirm'] })] : []),
  ]
}

/** What the agent said it would do, and the calls that it had begun. */
function underWay(report: NoteInput, action: Line | undefined, formatter: Formatter): Line[] {
  const { next } = formatter.say
  const intent = intentOf(report)
  const calls = callsInFlight(report).filter(({ source }) => source !== action?.source)
  const unnamed = calls.filter(({ text }) => !action?.text.includes(formatter.code(text)))
  const lines: Line[] = []
  if (intent) {
    const label = intent.partial ? next.cutOffIntent : next.intent
    const sizes: Line['sizes'] = [
      [RANK.essential, LONGEST_INTENT],
      [RANK.rest, WHOLE],
    ]
    const quote = { by: 'agent', label, text: formatter.lines(intent.text), sizes } as const
    lines.push(quoteLine('next-step', `reply ${intent.text}`, quote, { source: intent.source }))
  }
  if (unnamed[0]) {
    const text = formatter.say.labelled(next.inFlight, describeCalls(unnamed, formatter))
    lines.push(line('next-step', `under way ${unnamed[0].text}`, text, { source: unnamed[0].source }))
  }
  return lines
}

export function nextStepLines(report: NoteInput, formatter: Formatter): Line[] {
  const steps = actionAndTodos(report, formatter)
  return [...preconditions(report, formatter), ...underWay(report, steps[0], formatter), ...steps]
}
