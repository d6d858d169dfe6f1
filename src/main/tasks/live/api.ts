import type { Api, HookState, Tools } from '../../../shared/api'
import { ProblemError } from '../../../shared/problem'
import type { TaskReport } from '../../../shared/task'
import { AGENTS } from '../../agents'
import { checkNote, writeNotePrompt } from '../../handoff'
import { agentsWithHooks, applyHooks, hookState, previewHooks } from '../../hooks/install'
import { findProgram, findTerminals } from '../../launch'
import type { Machine } from '../../system/machine'
import { diffOf } from '../../workspace'
import { reportToCheck } from '../operations/check'
import { diagnose } from '../operations/diagnose'
import { setDismissed } from '../operations/dismiss'
import { forget } from '../operations/forget'
import { setLinked } from '../operations/link'
import { editNote, exportFor, noteFor, reminderFor, resetNote } from '../operations/notes'
import { analyseTask, showTask } from '../operations/report'
import { carryOut, planResume, promptToResume, requireFolder } from '../operations/resume'
import { searchTasks } from '../operations/search'
import { searchArchive } from '../operations/search-archive'
import { Conversation } from '../reading/conversation'
import { newestFirst, type TaskList } from '../task-list'
import type { App } from './app'

/** A window has no use for more, and a long task has tens of thousands. */
const COMMANDS_SENT = 200

const forWindow = (report: TaskReport): TaskReport => ({ ...report, commands: report.commands.slice(-COMMANDS_SENT) })

/** A settings file that cannot be read says why when the person tries the switch. */
function hookStateOf(agent: string, machine: Machine): HookState {
  try {
    return hookState(agent, machine)
  } catch {
    return 'not-installed'
  }
}

function toolsOf({ machine }: TaskList): Tools {
  const agents = AGENTS.map(({ id, name, program }) => ({
    id,
    name,
    installed: program !== null && findProgram(program, machine) !== null,
    hooks: agentsWithHooks(machine).includes(id) ? hookStateOf(id, machine) : null,
  }))
  return { agents, terminals: findTerminals(machine) }
}

export function createApi(app: App): Api {
  let conversation: Conversation | null = null

  /** Work that arrives before its task has been listed waits for the listing. */
  async function ready(taskId?: string): Promise<TaskList> {
    const watcher = await app.watcher()
    if (taskId === undefined || !watcher.published.rows.has(taskId)) await watcher.listed
    return watcher.taskList
  }

  async function changing(taskId: string | undefined, change: (taskList: TaskList) => unknown): Promise<void> {
    const watcher = await app.watcher()
    try {
      await change(await ready(taskId))
    } finally {
      watcher.userDataChanged()
    }
  }

  async function conversationOf(taskId: string): Promise<Conversation> {
    const taskList = await ready(taskId)
    const task = taskList.logsOf(taskId)
    const analysis = await taskList.analyse(task)
    if (conversation?.analysis !== analysis) conversation = new Conversation(task.main.log, analysis, conversation)
    return conversation
  }

  return {
    async getOverview() {
      const { published, activity, taskList } = await app.watcher()
      return { tasks: [...published.rows.values()].sort(newestFirst), activity, settings: taskList.user.settings }
    },
    async look() {
      const { user } = await ready()
      const { rows } = (await app.watcher()).published
      const running = [...rows.values()].filter(({ status }) => status === 'running').map(({ id }) => id)
      const before = user.get('seen', 'look')
      user.attempt(() => user.set('seen', 'look', { at: Date.now(), running }))
      return before
    },
    async searchTasks(query) {
      const { published, taskList } = await app.watcher()
      return searchTasks(taskList, [...published.rows.values()], query)
    },
    async search(query) {
      const { published, taskList } = await app.watcher()
      return searchArchive(taskList, [...published.rows.values()], query)
    },
    findInTask: async (taskId, text, notices) => (await conversationOf(taskId)).find(text, notices),
    forget: (what) =>
      changing(undefined, (taskList) => {
        conversation = null
        return forget(taskList, what)
      }),
    async getReport(taskId) {
      const taskList = await ready(taskId)
      const watcher = await app.watcher()
      watcher.focus(taskId)
      const { report } = await showTask(taskList, taskId)
      watcher.taskFiles.follow(report)
      return forWindow(report)
    },
    getRows: async (taskId, { from, count, notices }) => (await conversationOf(taskId)).page(from, count, notices),
    revealRow: async (taskId, index, notices) => (await conversationOf(taskId)).reveal(index, notices),
    findRow: async (taskId, source, notices) => (await conversationOf(taskId)).indexOf(source, notices),
    getDiff: async (taskId, path) => diffOf((await analyseTask(await ready(taskId), taskId)).workspace, path),
    getNote: async (taskId, language) => (await noteFor(await ready(taskId), taskId, { language })).note,
    editNote: (taskId, edit) => changing(taskId, (taskList) => editNote(taskList, taskId, edit)),
    resetNote: (taskId, keep) => changing(taskId, (taskList) => resetNote(taskList, taskId, keep)),
    async exportNote(taskId, options) {
      const { fileName, content } = await exportFor(await ready(taskId), taskId, options)
      return { fileName, content }
    },
    checkNote: async (taskId, text, language) =>
      checkNote(text, await reportToCheck(await ready(taskId), taskId), language),
    async getPrompt(taskId, type, language) {
      if (type === 'write-note') return writeNotePrompt(language)
      const taskList = await ready(taskId)
      if (type === 'reminder') return reminderFor(taskList, taskId, language)
      return promptToResume(taskList, (await noteFor(taskList, taskId, { language })).report, language)
    },
    async resume(taskId, request) {
      const taskList = await ready(taskId)
      const plan = await planResume(taskList, taskId, request)
      // No real agent knows a sample's session.
      return carryOut(taskList, app.demo ? { ...plan, command: null } : plan, request.confirmed ?? false)
    },
    setResumeAtReset: (taskId, wanted, language) =>
      changing(taskId, (taskList) => {
        const { resetsAt } = taskList.row(taskId)
        if (wanted && !resetsAt) throw new ProblemError('bad-request', null, 'This task has no known reset time.')
        taskList.user.set(
          'resume-at-reset',
          taskId,
          wanted && resetsAt ? { resetsAt: Date.parse(resetsAt), language } : null,
        )
      }),
    setDismissed: (taskIds, dismissed) => changing(undefined, (taskList) => setDismissed(taskList, taskIds, dismissed)),
    setLinked: (earlierId, laterId, linked) =>
      changing(undefined, (taskList) => setLinked(taskList, earlierId, laterId, linked)),
    setWorkspace: (taskId, folder) =>
      changing(taskId, async (taskList) => {
        const path = folder === null ? null : app.typedFolder(folder)
        if (path !== null) await requireFolder(path)
        taskList.user.set('workspace', taskList.logsOf(taskId).id, path)
      }),
    updateSettings: (change) => app.updateSettings(change),
    getTools: async () => toolsOf((await app.watcher()).taskList),
    previewHooks: async (agent, install) => previewHooks(agent, install, (await app.watcher()).taskList.machine),
    applyHooks: async (agent, install) => applyHooks(agent, install, (await app.watcher()).taskList.machine),
    diagnose: async () => diagnose(await ready()),
    setDemo: (on) => app.setDemo(on),
  }
}
