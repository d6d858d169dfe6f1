import type { LineEdit } from '../../shared/note'
import { type Problem, toProblem } from '../../shared/problem'
import type { Source } from '../../shared/source'
import type { CallInFlight, Evidence, Task, TaskReport } from '../../shared/task'
import { NOT_DELIVERED, noRepository } from '../../shared/work'
import type { Presence } from '../agents/agent'
import type { Progress } from '../analysis/interruption'
import { viewMemory } from '../analysis/memory'
import { viewUptake } from '../analysis/uptake'
import { mergeWork } from '../analysis/work'
import { maskFields } from '../secrets'
import type { inspectWorkspace } from '../workspace'
import type { TaskLogs } from './arrangement'
import type { Analysis } from './reading/analysis'
import { rowOf } from './task-row'
import type { Tracker } from './tracker'

export type WorkspaceInput = Parameters<typeof inspectWorkspace>[0]
type Inspection = Awaited<ReturnType<typeof inspectWorkspace>>

/** A task read to its end, before git has been asked. */
export interface Study {
  task: TaskLogs
  row: Task
  presence: Presence
  main: Analysis
  sides: Analysis[]
  skipped: TaskReport['skipped']
  historyChanged: TaskReport['historyChanged']
  workspace: WorkspaceInput
  /** The person's edits to the task's note. */
  edits: LineEdit[]
}

/** A subagent that was last active longer than this before its parent belongs to an earlier part of the task. */
const SAME_MOMENT_MS = 60_000

/** `folder` stands in for the task's workspace, this once, and `revealed` for the analysis of its main log. */
export async function studyTask(tracker: Tracker, id: string, folder?: string, revealed?: Analysis): Promise<Study> {
  const task = tracker.logsOf(id)
  const main = revealed ?? (await tracker.analyse(task))
  const historyChanged = tracker.library.historyChange(task.main.log)
  const { session, startedAt } = main.identity
  const sides: Analysis[] = []
  const skipped = [...main.identity.skipped]
  for (const entry of task.sides) {
    const { log } = entry
    try {
      const side = await tracker.library.analyse(entry, session.workspace ?? '')
      sides.push(side)
      skipped.push(...side.identity.skipped)
    } catch (error) {
      skipped.push({ reason: toProblem(error, log.file).message, count: 1, first: { file: log.file, record: 1 } })
    }
  }
  if (main.deferred) {
    const file = main.deferred.file ?? task.main.log.file
    skipped.push({ reason: main.deferred.message.replace(`${file}: `, ''), count: 1, first: { file, record: 0 } })
  }
  const presence = tracker.presenceOf(task)
  const row = rowOf(task, { ...tracker.rowSources(), presenceOf: () => presence })
  if (folder) row.workspace = folder
  const work = mergeWork(
    main.work,
    sides.map((side) => side.work),
  )
  // No record was written later than its file.
  const clockAhead = Math.max(0, (main.identity.activeAt ?? 0) - task.main.log.modifiedAt)
  const workspace = { folder: row.workspace, work, branch: session.branch, head: session.head, startedAt, clockAhead }
  return { task, row, presence, main, sides, skipped, historyChanged, workspace, edits: tracker.editsOf(id) }
}

/** Reads the main log again with its secrets. None of it is stored. */
export async function studyRevealed(tracker: Tracker, id: string): Promise<Study> {
  const { analyseLog } = await import('./reading/analysis')
  return studyTask(tracker, id, undefined, await analyseLog(tracker.logsOf(id).main.log, null, null, { reveals: true }))
}

function callsInFlight({ row, main, sides }: Study): CallInFlight[] {
  if (row.status === 'completed') return []
  const since = (main.identity.activeAt ?? 0) - SAME_MOMENT_MS
  const working = sides.filter(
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

function waitingFor({ row, main, presence }: Study): TaskReport['waitingFor'] {
  if (row.status !== 'waiting') return null
  const wait = main.progress.waits.at(-1)
  if (wait) return { reason: wait.reason, text: wait.text }
  return { reason: presence.waiting ?? 'approval', text: main.progress.inFlight.at(-1)?.text ?? '' }
}

export function reportOf(study: Study, inspection: Inspection): TaskReport {
  const { row, main, skipped, historyChanged } = study
  const { progress, position, identity } = main
  const { lostCount, ...memory } = viewMemory(main.memory, study.edits)
  return {
    ...row,
    lostCount,
    turn: Math.max(position.turn, 1),
    abortCause: progress.end?.cause ?? null,
    partialReply: progress.partialReply,
    error: progress.end?.error ?? null,
    waitingFor: waitingFor(study),
    inFlight: callsInFlight(study),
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
export async function inspect(study: Study): Promise<TaskReport> {
  const workspace = await import('../workspace')
  return reportOf(study, await workspace.inspectWorkspace(study.workspace))
}

/** All that can be said of a task whose log has been deleted. */
export function keptReport(row: Task): TaskReport {
  const problem = { code: 'not-found', file: row.logFile, message: `${row.logFile}: the log has been deleted` } as const
  return {
    ...row,
    turn: 1,
    abortCause: null,
    partialReply: null,
    error: null,
    waitingFor: null,
    inFlight: [],
    evidence: [],
    lastReply: null,
    todos: [],
    todosSource: null,
    ...withoutGit(problem),
    facts: [],
    compactions: [],
    failedCompactions: [],
    context: [],
    agentVersion: null,
    model: null,
    provider: null,
    rows: { visible: 0, all: 0 },
    skipped: [],
    historyChanged: null,
    uptake: null,
  }
}

export async function reportFor(tracker: Tracker, id: string): Promise<TaskReport> {
  const kept = tracker.keptRows().get(id)
  return kept ? keptReport(kept) : inspect(await studyTask(tracker, id))
}
