import { resolve } from 'node:path'
import { type CallToolResult, McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { version } from '../../../../package.json'
import { ProblemError, toProblem } from '../../../shared/problem'
import { LANGUAGES } from '../../../shared/settings'
import type { Task } from '../../../shared/task'
import { type TaskFilter, type Tasks, withTasks } from '../../tasks'

const MOST_TASKS = 30
const LISTED_FIELDS = [
  'id',
  'agent',
  'title',
  'status',
  'unfinished',
  'live',
  'updatedAt',
  'resetsAt',
  'workspace',
] as const

const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false }
// An agent's background server may start this one in whichever folder it was first started in itself.
const project = z
  .string()
  .optional()
  .describe('The absolute path of the folder that you are working in. Give it: the default may be another project.')
const agent = z.string().optional().describe('Only tasks of this agent, by its id as listed.')
const language = z.enum(LANGUAGES).optional()
const task = (fallback: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(`A task id from list_stalled_tasks. Default: ${fallback}.`)

/** Each call looks at the disk afresh, since the server lives as long as the agent does. */
async function answerWith(work: (tasks: Tasks) => Promise<string>): Promise<CallToolResult> {
  try {
    return { content: [{ type: 'text', text: await withTasks(work) }] }
  } catch (error) {
    return { content: [{ type: 'text', text: toProblem(error).message }], isError: true }
  }
}

async function chosenTask(tasks: Tasks, reference: string | undefined, filter: TaskFilter): Promise<string> {
  const id = reference ? tasks.resolve(reference) : (await tasks.listProject(filter))[0]?.id
  if (id) return id
  throw new ProblemError(
    'no-such-task',
    resolve(filter.project ?? '.'),
    `no ${filter.all ? '' : 'stalled '}task was found here. If you are working elsewhere, give that folder as "project"`,
  )
}

function summarise(row: Task): object {
  return { ...Object.fromEntries(LISTED_FIELDS.map((field) => [field, row[field]])), problem: row.problem?.message }
}

function createServer(): McpServer {
  const server = new McpServer({ name: 'carryover', version })
  server.registerTool(
    'list_stalled_tasks',
    {
      description:
        'Lists the tasks that coding agents left unfinished in this project, newest first, with why each stopped.',
      inputSchema: z.object({
        project,
        agent,
        all: z.boolean().optional().describe('Include running and finished tasks.'),
      }),
      annotations,
    },
    (filter) =>
      answerWith(async ({ listProject }) => {
        const tasks = await listProject(filter)
        return JSON.stringify({
          project: resolve(filter.project ?? '.'),
          tasks: tasks.slice(0, MOST_TASKS).map(summarise),
          more: Math.max(0, tasks.length - MOST_TASKS),
        })
      }),
  )
  server.registerTool(
    'get_note',
    {
      description:
        'Gets the handoff note of a task: goal, constraints, changes checked against git, findings, verification and ' +
        'next step. Use it when asked to pick up where another agent or session left off.',
      inputSchema: z.object({ task: task('the latest stalled task in the project'), project, agent, language }),
      annotations,
    },
    (input) =>
      answerWith(async (tasks) => {
        const id = await chosenTask(tasks, input.task, input)
        return (await tasks.note(id, { language: input.language ?? tasks.language })).note.markdown
      }),
  )
  server.registerTool(
    'get_lost_facts',
    {
      description:
        "Gets what compaction took from a task's context: the plan, the user's messages, answers, refusals and failing tests.",
      inputSchema: z.object({
        task: task('the latest task in the project, which is usually the present one'),
        project,
        agent,
        language,
      }),
      annotations,
    },
    (input) =>
      answerWith(async (tasks) => {
        const id = await chosenTask(tasks, input.task, { ...input, all: true })
        const reminder = await tasks.reminder(id, input.language ?? tasks.language)
        return reminder || `Nothing to restore for ${id}: no compaction has taken anything from its context.`
      }),
  )
  server.registerTool(
    'check_note',
    {
      description:
        "Checks a note or restatement against git and the task's log: files claimed but unchanged, changes not " +
        'mentioned, passing tests with no passing run, and rules left out.',
      inputSchema: z.object({
        note: z.string().min(1),
        task: task('the one that the note names, or the latest in the project'),
        project,
        language,
      }),
      annotations,
    },
    ({ note, task, project = '.', language }) =>
      answerWith(async (tasks) =>
        JSON.stringify(await tasks.checkNote(note, { task, folder: resolve(project), language })),
      ),
  )
  return server
}

/** Speaks the 2026-07-28 revision, or an earlier one to a client that opens with `initialize`. */
export function serveMcp(): void {
  serveStdio(createServer)
}
