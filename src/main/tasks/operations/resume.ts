import { stat } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ResumeRequest, ResumeResult } from '../../../shared/api'
import { errorCode, type Problem, ProblemError, throwProblem, toProblem } from '../../../shared/problem'
import { needsNewSession } from '../../../shared/resuming'
import type { Language } from '../../../shared/settings'
import type { TaskReport } from '../../../shared/task'
import { agentById } from '../../agents'
import type { Route } from '../../agents/agent'
import { type NoteInput, resumePrompt } from '../../handoff'
import { findProgram, LAUNCH_DEADLINE_MS, type LaunchPlan, launch, planLaunch } from '../../launch'
import { sessionOf } from '../rows/row'
import type { TaskList } from '../task-list'
import { noteFor } from './notes'
import { claimStart, refusalWhileStarting, releaseStart, START_MS } from './start-claim'

/** What resuming would do. Making one changes nothing. */
export interface ResumePlan extends Route {
  taskId: string
  agent: string
  mode: 'resume' | 'handoff'
  prompt: string
  workspace: string | null
  /** Why nothing can be started in the workspace. */
  workspaceProblem: Problem | null
  /** Why a new session takes the place of the task's own, where none was asked for. */
  whyNewSession: string | null
  /** The task's, when this was planned. */
  updatedAt: string
  installed: boolean
  launch: LaunchPlan | null
  /** Why it must not be done, or not without asking. */
  refusal: Problem | null
}

interface PlanRequest extends ResumeRequest {
  /** Stands in for the task's workspace, this once. */
  workspace?: string
  /** Hands the note to a new session of the task's agent if its own session cannot go on. */
  orNewSession?: boolean
}

const FOLDER_DEADLINE_MS = 3000

export function promptToResume(taskList: TaskList, report: NoteInput, language: Language): string {
  const { includeProgress } = taskList.user.settings
  return resumePrompt(report, { language, includeProgress, edits: taskList.editsOf(report.id) })
}

/** A second process on a live log can corrupt it, and a second agent in a tree that is being edited does harm too. */
function refusalOf(report: TaskReport, mode: ResumePlan['mode'], { command }: Route): Problem | null {
  const { agentName, status, live, group } = report
  if (group === 'your-turn' && mode === 'resume' && !command) {
    return new ProblemError('still-running', null, `${agentName} has asked you something. Answer it there.`).problem
  }
  if (live === 'yes' && (status === 'running' || (status === 'waiting' && mode === 'resume'))) {
    const advice = status === 'waiting' ? 'Answer it there.' : 'Stop it there first.'
    return new ProblemError('still-running', null, `${agentName} is still ${status} in this task. ${advice}`).problem
  }
  if (live !== 'unknown' || (mode === 'handoff' && status !== 'running' && status !== 'interrupted')) return null
  return new ProblemError('maybe-running', null, `${agentName} may still have this task open.`).problem
}

function routeBack(taskList: TaskList, report: TaskReport, prompt: string): Route {
  const task = taskList.logsOf(report.id)
  if (report.archived)
    throw new ProblemError('not-found', report.logFile, 'the log is gone; hand the task to a new session')
  // The session is open in a terminal already, which is where the prompt belongs.
  if (report.live === 'yes') return { command: null, paste: true }
  const session = sessionOf(task, taskList.logCache.rowData(task.main.log))
  // Told to go on, the agent would answer its own question.
  if (report.group === 'your-turn') return { ...task.main.agent.resume(session, ''), paste: false }
  return task.main.agent.resume(session, prompt)
}

function reasonForNewSession(report: TaskReport): string | null {
  if (!needsNewSession(report, report.error)) return null
  return report.error ? `The same session would fail again: ${report.error.message}` : 'Its log has been deleted.'
}

export async function planResume(taskList: TaskList, id: string, request: PlanRequest): Promise<ResumePlan> {
  const chosen = request.agent === undefined ? null : agentById(request.agent)
  taskList.presence.forgetProcesses()
  const { note, report } = await noteFor(taskList, id, { language: request.language, workspace: request.workspace })
  const whyNewSession = !chosen && request.orNewSession ? reasonForNewSession(report) : null
  const receiver = whyNewSession ? agentById(report.agent) : chosen
  const prompt = receiver ? note.markdown : promptToResume(taskList, report, request.language)
  const route = receiver ? receiver.start(prompt) : routeBack(taskList, report, prompt)
  const { command } = route
  const { updatedAt } = report
  const folder = request.workspace ?? report.workspace
  const mode = receiver ? 'handoff' : 'resume'
  return {
    taskId: id,
    agent: receiver?.id ?? report.agent,
    mode,
    prompt,
    workspace: folder,
    workspaceProblem: await requireFolder(folder).then(() => null, toProblem),
    whyNewSession,
    updatedAt,
    ...route,
    installed:
      findProgram(command?.[0] ?? (receiver ?? agentById(report.agent)).program ?? '', taskList.machine) !== null,
    launch: command && folder ? planLaunch({ command, folder }, taskList.user.settings, taskList.machine) : null,
    refusal:
      (command && refusalWhileStarting(taskList.user, { taskId: id, updatedAt })) ?? refusalOf(report, mode, route),
  }
}

export async function requireFolder(folder: string | null): Promise<void> {
  if (!folder) throw new ProblemError('no-workspace', null, 'The log does not say which folder the task was in.')
  const answer = await Promise.race([
    stat(folder).catch((error: unknown) => errorCode(error)),
    sleep(FOLDER_DEADLINE_MS, 'no answer', { ref: false }),
  ])
  if (answer === 'ENOENT' || answer === 'ENOTDIR')
    throw new ProblemError('folder-gone', folder, 'there is no such folder')
  if (answer === null || typeof answer === 'string')
    throw new ProblemError('folder-unreachable', folder, `it cannot be reached (${answer})`)
  if (!answer.isDirectory()) throw new ProblemError('folder-gone', folder, 'it is not a folder')
}

export async function carryOut(taskList: TaskList, plan: ResumePlan, confirmed: boolean): Promise<ResumeResult> {
  const { prompt, command, refusal } = plan
  if (refusal && !(confirmed && refusal.code === 'maybe-running')) throwProblem(refusal)
  if (command) claimStart(taskList.user, plan, LAUNCH_DEADLINE_MS + START_MS)
  if (plan.mode === 'handoff') {
    taskList.user.attempt(() =>
      taskList.user.set('handoff', plan.taskId, { agent: plan.agent, at: Date.now(), to: null }),
    )
  }
  if (!command) return { prompt, terminal: null, paste: true, problem: null }
  try {
    if (plan.workspaceProblem) throwProblem(plan.workspaceProblem)
    if (!plan.installed) throw new ProblemError('not-installed', null, `"${command[0]}" was not found on the PATH.`)
    if (plan.launch) await launch(plan.launch)
    releaseStart(taskList.user, plan, START_MS)
    return { prompt, terminal: plan.launch?.terminal ?? null, paste: plan.paste, problem: null }
  } catch (error) {
    releaseStart(taskList.user, plan)
    return { prompt, terminal: null, paste: true, problem: toProblem(error) }
  }
}
