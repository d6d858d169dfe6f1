import { type Problem, toProblem } from '../../shared/problem'
import type { Task } from '../../shared/task'
import { api } from '../host'
import { language } from '../language'

/** How reopening one session went. `prompt` is set if it still has to be pasted. */
export type Restored =
  | { type: 'opening' | 'maybe-running' }
  | { type: 'opened'; terminal: string; prompt: string | null }
  | { type: 'not-opened'; problem: Problem | null; prompt: string | null }

/** Never rejects, so that one failure does not stop the rest. */
export async function restore(task: Task, confirmed: boolean): Promise<Restored> {
  try {
    const { terminal, paste, prompt, problem } = await api.resume(task.id, { language, confirmed })
    if (terminal === null) return { type: 'not-opened', problem, prompt }
    return { type: 'opened', terminal, prompt: paste ? prompt : null }
  } catch (error) {
    const problem = toProblem(error)
    return problem.code === 'maybe-running' ? { type: 'maybe-running' } : { type: 'not-opened', problem, prompt: null }
  }
}
