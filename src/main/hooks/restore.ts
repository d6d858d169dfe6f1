import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { crc32 } from 'node:zlib'
import { ProblemError } from '../../shared/problem'
import type { TaskReport } from '../../shared/task'
import { agentById } from '../agents'
import type { HookCall, HookSupport } from '../agents/hook-support'
import { inFlightPrompt, reminderPrompt } from '../handoff'
import type { Machine } from '../system/machine'
import { noteInputOf } from '../tasks/notes'
import { reportOf, type Study, studyTask, withoutGit } from '../tasks/report'
import { rowOf } from '../tasks/task-row'
import { Tracker } from '../tasks/tracker'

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

function studyLog(tracker: Tracker, agentId: string, file: string): Promise<Study> {
  const agent = agentById(agentId)
  tracker.catalog.add(agent.logsAt(file).map((log) => ({ agent, root: '', log })))
  const [id] = tracker.catalog.arranged.tasks.keys()
  if (id === undefined) throw new ProblemError('no-such-task', file, 'it holds no task')
  return studyTask(tracker, id)
}

/** An agent may open the new turn in its log before it tells the hook of the resume. */
function beforeNewTurn(study: Study): Study {
  const { main, row } = study
  const { previous } = main.progress
  if (!previous) return study
  const status = previous.end?.ending ?? (previous.waits.length > 0 ? 'waiting' : 'interrupted')
  const position = { ...main.position, turn: main.position.turn - 1 }
  return { ...study, row: { ...row, status }, main: { ...main, position, progress: previous } }
}

/** The task as it stood before the process that is calling us took it up. */
function reportOn(tracker: Tracker, study: Study): TaskReport {
  const presence = { live: 'no', evidence: 'it is being resumed' } as const
  const row = rowOf(study.task, { ...tracker.rowSources(), presenceOf: () => presence })
  return reportOf(beforeNewTurn({ ...study, row, presence }), withoutGit(null))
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
  const tracker = new Tracker(machine)
  try {
    const study = await studyLog(tracker, support.agent, call.file)
    // A log that is being resumed was torn by the kill, and will get no better.
    if (study.main.deferred && call.occasion !== 'resumed') return null
    const report = reportOn(tracker, study)
    const language = tracker.promptLanguage
    const parts: string[] = []
    if (call.occasion === 'resumed' && report.inFlight.length > 0 && claim(memo, report.inFlight)) {
      parts.push(inFlightPrompt(report, language))
    }
    const compaction = report.compactions.at(-1)
    if (compaction && claim(memo, [compaction.source.record, compaction.at])) {
      const sizeOf = (text: string): number => (support.countsBytes ? Buffer.byteLength(text) : text.length)
      const budget = OUTPUT_LIMIT - SEPARATOR.length - sizeOf(parts[0] ?? '')
      parts.push(reminderPrompt(noteInputOf(report, study), { language, edits: study.edits, budget, sizeOf }))
    }
    return parts.filter(Boolean).join(SEPARATOR)
  } finally {
    tracker.close()
  }
}
