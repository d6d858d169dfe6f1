// What the tools have in common.
import { resolve } from 'node:path'
import type { CallToolResult } from '@modelcontextprotocol/server'
import { z } from 'zod'
import { ProblemError, toProblem } from '../../../shared/problem'
import { LANGUAGES } from '../../../shared/settings'
import { type TaskFilter, type Tasks, withTasks } from '../../tasks'

export const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false }
// An agent's background server may start this one in whichever folder it was first started in itself.
export const project = z
  .string()
  .optional()
  .describe('The absolute path of the folder that you are working in. Give it: the default may be another project.')
export const agent = z.string().optional().describe('Only tasks of this agent, by its id as listed.')
export const language = z.enum(LANGUAGES).optional()
export const task = (fallback: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(`A task id from list_stalled_tasks or search_tasks. Default: ${fallback}.`)

/** Each call looks at the disk afresh, since the server lives as long as the agent does. */
export async function answerWith(work: (tasks: Tasks) => Promise<string>): Promise<CallToolResult> {
  try {
    return { content: [{ type: 'text', text: await withTasks(work) }] }
  } catch (error) {
    return { content: [{ type: 'text', text: toProblem(error).message }], isError: true }
  }
}

export async function chosenTask(tasks: Tasks, reference: string | undefined, filter: TaskFilter): Promise<string> {
  const id = reference ? tasks.resolve(reference) : (await tasks.listProject(filter)).tasks[0]?.id
  if (id) return id
  throw new ProblemError(
    'no-such-task',
    resolve(filter.project ?? '.'),
    `no ${filter.all ? '' : 'stalled '}task was found here. If you are working elsewhere, give that folder as "project"`,
  )
}
