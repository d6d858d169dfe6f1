import type { Api, HookState, Tools } from '../../shared/api'
import { ProblemError } from '../../shared/problem'
import type { TaskReport } from '../../shared/task'
import { AGENTS } from '../agents'
import { checkNote, writeNotePrompt } from '../handoff'
import { agentsWithHooks, applyHooks, hookState, previewHooks } from '../hooks/install'
import { findProgram, findTerminals } from '../launch'
import type { Machine } from '../system/machine'
import { diffOf } from '../workspace'
import type { App } from './app'
import { diagnose } from './diagnosis'
import { setDismissed } from './dismissals'
import { editNote, exportFor, noteFor, reminderFor, resetNote } from './notes'
import { Conversation } from './reading/rows'
import { reportFor, studyTask } from './report'
import { carryOut, planResume, promptToResume, requireFolder } from './resume'
import { searchTasks } from './search'
import { newestFirst, type Tracker } from './tracker'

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

function toolsOf({ machine }: Tracker): Tools {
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
  async function ready(taskId?: string): Promise<Tracker> {
    const service = await app.service()
    if (taskId === undefined || !service.board.rows.has(taskId)) await service.listed
    return service.tracker
  }

  async function changing(taskId: string | undefined, change: (tracker: Tracker) => unknown): Promise<void> {
    const service = await app.service()
    try {
      await change(await ready(taskId))
    } finally {
      service.userDataChanged()
    }
  }

  async function conversationOf(taskId: string): Promise<Conversation> {
    const tracker = await ready(taskId)
    const task = tracker.logsOf(taskId)
    const analysis = await tracker.analyse(task)
    if (conversation?.analysis !== analysis) conversation = new Conversation(task.main.log, analysis, conversation)
    return conversation
  }

  return {
    async getOverview() {
      const { board, activity, tracker } = await app.service()
      return { tasks: [...board.rows.values()].sort(newestFirst), activity, settings: tracker.user.settings }
    },
    async searchTasks(query) {
      const { board, tracker } = await app.service()
      return searchTasks(tracker, [...board.rows.values()], query)
    },
    async getReport(taskId) {
      const tracker = await ready(taskId)
      const service = await app.service()
      service.focus(taskId)
      const report = await reportFor(tracker, taskId)
      service.taskFiles.follow(report)
      return forWindow(report)
    },
    getRows: async (taskId, { from, count, notices }) => (await conversationOf(taskId)).page(from, count, notices),
    revealRow: async (taskId, index, notices) => (await conversationOf(taskId)).reveal(index, notices),
    findRow: async (taskId, source, notices) => (await conversationOf(taskId)).indexOf(source, notices),
    getDiff: async (taskId, path) => diffOf((await studyTask(await ready(taskId), taskId)).workspace, path),
    getNote: async (taskId, language) => (await noteFor(await ready(taskId), taskId, { language })).note,
    editNote: (taskId, edit) => changing(taskId, (tracker) => editNote(tracker, taskId, edit)),
    resetNote: (taskId, keep) => changing(taskId, (tracker) => resetNote(tracker, taskId, keep)),
    async exportNote(taskId, options) {
      const { fileName, content } = await exportFor(await ready(taskId), taskId, options)
      return { fileName, content }
    },
    checkNote: async (taskId, text, language) =>
      checkNote(text, await reportFor(await ready(taskId), taskId), language),
    async getPrompt(taskId, type, language) {
      if (type === 'write-note') return writeNotePrompt(language)
      const tracker = await ready(taskId)
      if (type === 'reminder') return reminderFor(tracker, taskId, language)
      return promptToResume(tracker, (await noteFor(tracker, taskId, { language })).report, language)
    },
    async resume(taskId, request) {
      const tracker = await ready(taskId)
      const plan = await planResume(tracker, taskId, request)
      // No real agent knows a sample's session.
      return carryOut(tracker, app.demo ? { ...plan, command: null } : plan, request.confirmed ?? false)
    },
    setResumeAtReset: (taskId, wanted, language) =>
      changing(taskId, (tracker) => {
        const { resetsAt } = tracker.row(taskId)
        if (wanted && !resetsAt) throw new ProblemError('bad-request', null, 'This task has no known reset time.')
        tracker.user.set(
          'resume-at-reset',
          taskId,
          wanted && resetsAt ? { resetsAt: Date.parse(resetsAt), language } : null,
        )
      }),
    setDismissed: (taskIds, dismissed) => changing(undefined, (tracker) => setDismissed(tracker, taskIds, dismissed)),
    setWorkspace: (taskId, folder) =>
      changing(taskId, async (tracker) => {
        const path = folder === null ? null : app.typedFolder(folder)
        if (path !== null) await requireFolder(path)
        tracker.user.set('workspace', tracker.logsOf(taskId).id, path)
      }),
    updateSettings: (change) => app.updateSettings(change),
    getTools: async () => toolsOf((await app.service()).tracker),
    previewHooks: async (agent, install) => previewHooks(agent, install, (await app.service()).tracker.machine),
    applyHooks: async (agent, install) => applyHooks(agent, install, (await app.service()).tracker.machine),
    diagnose: async () => diagnose(await ready()),
    setDemo: (on) => app.setDemo(on),
  }
}
