import type { ResumeResult } from '../../shared/api'
import { toProblem } from '../../shared/problem'
import type { Task } from '../../shared/task'
import { api } from '../host'
import { language, words } from '../language'
import { createStore, type Store } from '../state/store'
import { openDialog, overview } from '../state/stores'
import { showToast } from '../state/toasts'
import { attempt, copy, showProblem } from './feedback'

/** The task being resumed. A second click meanwhile would start a second agent on the same log. */
export const resuming: Store<string | null> = createStore<string | null>(null)

async function tellResult(
  { prompt, terminal, paste, problem }: ResumeResult,
  agent: string,
  stillOpen: boolean,
): Promise<void> {
  const advice = (stillOpen ? words.toast.stillOpen : words.toast.paste)(agent)
  if (overview.get().activity.demo) await copy(prompt, { tone: 'done', text: words.toast.sample })
  else if (terminal === null) await copy(prompt, { tone: 'attention', text: advice, problem })
  else if (paste) await copy(prompt, { tone: 'attention', text: words.toast.openedPaste(agent, terminal) })
  else showToast({ tone: 'done', text: words.toast.opened(agent, terminal) })
}

/** Continues the task's own session, or with `agent` hands its note to a new one. */
export async function resume(task: Task, agent?: string, confirmed = false): Promise<void> {
  if (resuming.get() !== null) return
  resuming.update(() => task.id)
  try {
    const result = await api.resume(task.id, { agent, language: language, confirmed })
    const receiver = overview.get().tools?.agents.find(({ id }) => id === agent)
    await tellResult(result, receiver?.name ?? task.agentName, !agent && task.live === 'yes')
  } catch (error) {
    const problem = toProblem(error)
    if (problem.code === 'maybe-running') openDialog({ type: 'confirm-resume', task, agent })
    else showProblem(problem)
  } finally {
    resuming.update(() => null)
  }
}

export const setResumeAtReset = (task: Task, wanted: boolean): Promise<boolean> =>
  attempt(() => api.setResumeAtReset(task.id, wanted, language))

export const copyPrompt = (task: Task, type: 'resume' | 'reminder' | 'write-note'): Promise<boolean> =>
  attempt(async () => {
    const prompt = await api.getPrompt(task.id, type, language)
    await copy(prompt, { tone: 'done', text: words.toast.prompt[type](task.agentName) })
  })
