import type { LineEdit } from '../../../shared/note'
import { type Problem, toProblem } from '../../../shared/problem'
import type { Source } from '../../../shared/source'
import type { CallInFlight, Evidence, Task, TaskReport } from '../../../shared/task'
import { NOT_DELIVERED, noRepository } from '../../../shared/work'
import type { Presence } from '../../agents/agent'
import type { Progress } from '../../analysis/interruption'
import { viewMemory } from '../../analysis/memory'
import { viewUptake } from '../../analysis/uptake'
import { mergeWork } from '../../analysis/work'
import { maskFields } from '../../secrets'
import type { inspectWorkspace } from '../../workspace'
import type { TaskLogs } from '../discovery/group-logs'
import { Conversation } from '../reading/conversation'
import { type Analysis, analyseLog, NO_ANALYSIS } from '../reading/whole-log'
import type { TaskList } from '../task-list'

export type WorkspaceInput = Parameters<typeof inspectWorkspace>[0]
type Inspection = Awaited<ReturnType<typeof inspectWorkspace>>

/** A task read to its end, before git has been asked. */
export interface AnalysedTask {
  task: TaskLogs
  row: Task
  continuedBy: TaskReport['continuedBy']
  presence: Presence
  main: Analysis
  subagents: Analysis[]
  skipped: TaskReport['skipped']
  historyChanged: TaskReport['historyChanged']
  workspace: WorkspaceInput
  /** The person's edits to the task's note. */
  edits: LineEdit[]
}

type Reported = Omit<AnalysedTask, 'task' | 'workspace'>

/** A subagent that was last active longer than this before its parent belongs to an earlier part of the task. */
const SAME_MOMENT_MS = 60_000

interface Options {
  /** Stands in for the task's workspace, this once. */
  workspace?: string
  /** Reads the main log again with its secrets. None of that is stored. */
  reveal?: boolean
  /** For a caller that goes through many tasks: the row's links may be out of date. */
  isBulk?: boolean
}

export async function analyseTask(taskList: TaskList, id: string, options: Options = {}): Promise<AnalysedTask> {
  const task = taskList.logsOf(id)
  const wasWhole = taskList.logCache.lastRowData(task.main.log.key)?.isWhole
  const main = await (options.reveal
    ? analyseLog(task.main.log, null, null, { reveals: true })
    : taskList.analyse(task))
  const historyChanged = taskList.logCache.historyChange(task.main.log)
  const { session, startedAt } = main.identity
  const subagents: Analysis[] = []
  const skipped = [...main.identity.skipped]
  for (const entry of task.subagents) {
    const { log } = entry
    try {
      const subagent = await taskList.logCache.analyse(entry, session.workspace ?? '')
      subagents.push(subagent)
      skipped.push(...subagent.identity.skipped)
    } catch (error) {
      skipped.push({ reason: toProblem(error, log.file).message, count: 1, first: { file: log.file, record: 1 } })
    }
  }
  if (main.deferred) {
    const file = main.deferred.file ?? task.main.log.file
    skipped.push({ reason: main.deferred.message.replace(`${file}: `, ''), count: 1, first: { file, record: 0 } })
  }
  // The middle of a log can show a link that its ends did not.
  if (!wasWhole && !options.isBulk) taskList.relink()
  const presence = taskList.presence.of(task)
  const row = taskList.rowOf(task, presence)
  if (options.workspace) row.workspace = options.workspace
  const work = mergeWork(
    main.work,
    subagents.map((subagent) => subagent.work),
  )
  // No record was written later than its file.
  const clockAhead = Math.max(0, (main.identity.activeAt ?? 0) - task.main.log.modifiedAt)
  const workspace = { folder: row.workspace, work, branch: session.branch, head: session.head, startedAt, clockAhead }
  const continuedBy = taskList.chains.takenOverBy.get(id) ?? null
  return {
    task,
    row,
    continuedBy,
    presence,
    main,
    subagents,
    skipped,
    historyChanged,
    workspace,
    edits: taskList.editsOf(id),
  }
}

function callsInFlight({ row, main, subagents }: Reported): CallInFlight[] {
  if (row.status === 'completed') return []
  const since = (main.identity.activeAt ?? 0) - SAME_MOMENT_MS
  const working = subagents.filter(
    ({ progress, identity }) => progress.end?.ending !== 'completed' && (identity.activeAt ?? 0) >= since,
  )
  return [main, ...working].flatMap(({ progress }) =>
    progress.inFlight.map(({ type, text, source }) => ({ type, text, source })),
  )
}

export function evidenceOf({ opened, end, waits, inFlight, todos, lastCheck }: Progress, row: Task): Evidence[] {
  const at = (type: Evidence['type'], source: Source | null | undefined, detail = ''): Evidence[] =>
    source ? [{ type, detail, source }] : []
  const calls = row.status === 'completed' ? [] : inFlight
  return [
    ...at('open', end ? null : opened),
    ...waits.flatMap(({ text, source }) => at('waiting', source, text)),
    ...calls.flatMap(({ text, cutOff, source }) => at(cutOff ? 'cut-off' : 'no-result', source, text)),
    ...at('ended', end?.source, [end?.ending, end?.cause].filter(Boolean).join(', ')),
    ...(row.unfinished ? at(row.unfinished, (row.unfinished === 'open-todos' ? todos : lastCheck)?.source) : []),
  ]
}

function waitingFor({ row, main, presence }: Reported): TaskReport['waitingFor'] {
  if (row.status !== 'waiting') return null
  const wait = main.progress.waits.at(-1)
  if (wait) return { reason: wait.reason, text: wait.text }
  return { reason: presence.waiting ?? 'approval', text: main.progress.inFlight.at(-1)?.text ?? '' }
}

export function reportOf(analysed: Reported, inspection: Inspection): TaskReport {
  const { row, main, skipped, historyChanged } = analysed
  const { progress, position, identity } = main
  const { lostCount, ...memory } = viewMemory(main.memory, analysed.edits)
  return {
    ...row,
    continuedBy: analysed.continuedBy,
    lostCount,
    turn: Math.max(position.turn, 1),
    abortCause: progress.end?.cause ?? null,
    partialReply: progress.partialReply,
    error: progress.end?.error ?? null,
    waitingFor: waitingFor(analysed),
    inFlight: callsInFlight(analysed),
    evidence: evidenceOf(progress, row),
    lastReply: progress.lastReply,
    todos: progress.todos?.items ?? [],
    todosSource: progress.todos?.source ?? null,
    ...inspection,
    // Names of branches, stashes and symbols come from git and not from the log.
    changes: maskFields(inspection.changes),
    repository: maskFields(inspection.repository),
    ...memory,
    agentVersion: identity.session.version ?? null,
    model: identity.session.model ?? null,
    provider: identity.session.provider ?? null,
    rows: { visible: position.visibleRows, all: position.allRows },
    skipped,
    historyChanged,
    uptake: viewUptake(main.uptake),
  }
}

export const withoutGit = (problem: Problem | null): Inspection => ({
  commands: [],
  changes: [],
  repository: noRepository(problem),
  delivery: NOT_DELIVERED,
})

/** Asks git, which is loaded only here since many commands never need it. */
export async function reportWithGit(analysed: AnalysedTask): Promise<TaskReport> {
  const workspace = await import('../../workspace')
  return reportOf(analysed, await workspace.inspectWorkspace(analysed.workspace))
}

/** All that can be said of a task whose log has been deleted. */
export function keptReport(row: Task): TaskReport {
  const problem = { code: 'not-found', file: row.logFile, message: `${row.logFile}: the log has been deleted` } as const
  const presence = { live: 'no', evidence: problem.message } as const
  const nothing = {
    row,
    continuedBy: null,
    presence,
    main: NO_ANALYSIS,
    subagents: [],
    skipped: [],
    historyChanged: null,
    edits: [],
  }
  return { ...reportOf(nothing, withoutGit(problem)), waitingFor: null }
}

export async function conversationOf(taskList: TaskList, id: string): Promise<Conversation> {
  const task = taskList.logsOf(id)
  return new Conversation(task.main.log, await taskList.analyse(task))
}

/** A task of which only the note is kept has no conversation. */
export async function showTask(
  taskList: TaskList,
  id: string,
  options: Options = {},
): Promise<{ report: TaskReport; conversation?: Conversation }> {
  const kept = taskList.keptRow(id)
  if (kept) return { report: keptReport(kept) }
  await taskList.findProjects()
  const analysed = await analyseTask(taskList, id, options)
  return {
    report: await reportWithGit(analysed),
    conversation: new Conversation(analysed.task.main.log, analysed.main),
  }
}
