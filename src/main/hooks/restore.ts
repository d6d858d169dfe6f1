import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { crc32 } from 'node:zlib'
import { ProblemError } from '../../shared/problem'
import type { TaskReport } from '../../shared/task'
import { agentById } from '../agents'
import type { HookCall, HookSupport } from '../agents/hook-support'
import { inFlightPrompt, reminderPrompt } from '../handoff'
import type { Machine } from '../system/machine'
import { noteInputOf } from '../tasks/operations/notes'
import { type AnalysedTask, analyseTask, reportOf, withoutGit } from '../tasks/operations/report'
import { rowOf } from '../tasks/rows/row'
import { TaskList } from '../tasks/task-list'

/** Agents cut a hook's output, or move it to a file, past this size. */
const OUTPUT_LIMIT = 10_000
const SEPARATOR = '\n\n'
const MEMOS_KEPT_MS = 60 * 24 * 60 * 60_000

function forgetOldSessions(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const modifiedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0
    if (Date.now() - modifiedAt > MEMOS_KEPT_MS) rmSync(file, { force: true })
  }
}

/** True for only one of the hooks that parallel tool calls start at once. */
function claim(memo: string, what: unknown): boolean {
  mkdirSync(dirname(memo), { recursive: true, mode: 0o700 })
  forgetOldSessions(dirname(memo))
  try {
    writeFileSync(`${memo}.${crc32(JSON.stringify(what))}.told`, '', { flag: 'wx', mode: 0o600 })
    return true
  } catch {
    return false
  }
}

function studyLog(taskList: TaskList, agentId: string, file: string): Promise<AnalysedTask> {
  const agent = agentById(agentId)
  taskList.foundLogs.add(agent.logsAt(file).map((log) => ({ agent, root: '', log })))
  const [id] = taskList.foundLogs.grouped.tasks.keys()
  if (id === undefined) throw new ProblemError('no-such-task', file, 'it holds no task')
  return analyseTask(taskList, id)
}

/** An agent may open the new turn in its log before it tells the hook of the resume. */
function beforeNewTurn(analysed: AnalysedTask): AnalysedTask {
  const { main, row } = analysed
  const { previous } = main.progress
  if (!previous) return analysed
  const status = previous.end?.ending ?? (previous.waits.length > 0 ? 'waiting' : 'interrupted')
  const position = { ...main.position, turn: main.position.turn - 1 }
  return { ...analysed, row: { ...row, status }, main: { ...main, position, progress: previous } }
}

/** The task as it stood before the process that is calling us took it up. */
function reportOn(taskList: TaskList, analysed: AnalysedTask): TaskReport {
  const presence = { live: 'no', evidence: 'it is being resumed' } as const
  const row = rowOf(analysed.task, { ...taskList.rowSources(), presenceOf: () => presence })
  return reportOf(beforeNewTurn({ ...analysed, row, presence }), withoutGit(null))
}

/**
 * What the model should be told now: empty unless there is something that it has not been told. Null while the agent
 * is in the middle of a write, so that the next step has to look again.
 */
export async function restore(
  support: HookSupport,
  call: HookCall,
  memo: string,
  machine: Machine,
): Promise<string | null> {
  const taskList = new TaskList(machine)
  try {
    const analysed = await studyLog(taskList, support.agent, call.file)
    // A log that is being resumed was torn by the kill, and will get no better.
    if (analysed.main.deferred && call.occasion !== 'resumed') return null
    const report = reportOn(taskList, analysed)
    const language = taskList.promptLanguage
    const parts: string[] = []
    if (call.occasion === 'resumed' && report.inFlight.length > 0 && claim(memo, report.inFlight)) {
      parts.push(inFlightPrompt(report, language))
    }
    const compaction = report.compactions.at(-1)
    if (compaction && claim(memo, [compaction.source.record, compaction.at])) {
      const sizeOf = (text: string): number => (support.countsBytes ? Buffer.byteLength(text) : text.length)
      const budget = OUTPUT_LIMIT - SEPARATOR.length - sizeOf(parts[0] ?? '')
      parts.push(reminderPrompt(noteInputOf(report, analysed), { language, edits: analysed.edits, budget, sizeOf }))
    }
    return parts.filter(Boolean).join(SEPARATOR)
  } finally {
    taskList.close()
  }
}
