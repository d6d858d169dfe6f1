// All that hosts can do with tasks. Each part loads on first use, so that a listing pays for no note or git.
import { thisMachine } from '../system/machine'
import type { TaskList } from './task-list'

export { connectToWorker, type WorkerConnection } from './live/worker-client'
export type { Explanation } from './operations/explain'
export type { Found } from './operations/fill'
export type { Listing, TaskFilter } from './operations/list'
export type { ResumePlan } from './operations/resume'

function operationsOn(taskList: TaskList) {
  const lazy =
    <Args extends unknown[], Result>(load: () => Promise<(taskList: TaskList, ...args: Args) => Result>) =>
    async (...args: Args): Promise<Awaited<Result>> =>
      await (await load())(taskList, ...args)
  return {
    language: taskList.promptLanguage,
    resolve: (reference: string) => taskList.resolve(reference),
    row: (id: string) => taskList.row(id),
    /** Why the person's data cannot be read or saved. */
    dataProblem: () => taskList.user.problem,
    list: lazy(async () => (await import('./operations/list')).listTasks),
    listProject: lazy(async () => (await import('./operations/list')).listProject),
    show: lazy(async () => (await import('./operations/report')).showTask),
    explain: lazy(async () => (await import('./operations/explain')).explainTask),
    diagnose: lazy(async () => (await import('./operations/diagnose')).diagnose),
    note: lazy(async () => (await import('./operations/notes')).noteFor),
    exportNote: lazy(async () => (await import('./operations/notes')).exportFor),
    reminder: lazy(async () => (await import('./operations/notes')).reminderFor),
    checkNote: lazy(async () => (await import('./operations/check')).checkNoteAgainstTask),
    setDismissed: lazy(async () => (await import('./operations/dismiss')).setDismissed),
    setLinked: lazy(async () => (await import('./operations/link')).setLinked),
    planResume: lazy(async () => (await import('./operations/resume')).planResume),
    resume: lazy(async () => (await import('./operations/resume')).carryOut),
    whileStarting: lazy(async () => (await import('./operations/start-claim')).whileStarting),
    fillArchive: lazy(async () => (await import('./operations/fill')).fillArchive),
    search: lazy(async () => (await import('./operations/fill')).fillAndSearch),
    forget: lazy(async () => (await import('./operations/forget')).forget),
    resolveToForget: lazy(async () => (await import('./operations/forget')).resolveToForget),
    archiveSummary: lazy(async () => (await import('./operations/archive-settings')).summariseArchive),
    changeArchiveSettings: lazy(async () => (await import('./operations/archive-settings')).changeArchiveSettings),
    conversation: lazy(async () => (await import('./operations/report')).conversationOf),
    unforget: lazy(async () => (await import('./operations/forget')).unforget),
    readForHook: lazy(async () => (await import('./operations/hook-input')).readForHook),
  }
}

export type Tasks = ReturnType<typeof operationsOn>

/** For one command: finds the logs, does the work, and saves what was learnt. An open app uses `connectToWorker`. */
export async function withTasks<T>(work: (tasks: Tasks) => Promise<T>, { scan = true } = {}): Promise<T> {
  const taskList = new (await import('./task-list')).TaskList(thisMachine())
  try {
    if (scan) await taskList.scan()
    return await work(operationsOn(taskList))
  } finally {
    taskList.close()
  }
}
