import { resolve } from 'node:path'
import { McpServer } from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { version } from '../../../../package.json'
import { countByGroup, GROUPS, type Task } from '../../../shared/task'
import { addArchiveTools } from './archive-tools'
import { agent, annotations, answerWith, chosenTask, language, project, task } from './tool-parts'

const MOST_TASKS = 30
const LISTED_FIELDS = [
  'id',
  'agent',
  'title',
  'name',
  'status',
  'group',
  'question',
  'branch',
  'stage',
  'continuedIn',
  'maybeContinued',
  'unfinished',
  'live',
  'updatedAt',
  'resetsAt',
  'workspace',
] as const

function summarise(row: Task): object {
  const fields = Object.fromEntries(LISTED_FIELDS.map((field) => [field, row[field]]))
  return { ...fields, earlierSessions: row.earlierSessions.map(({ id }) => id), problem: row.problem?.message }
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
        group: z
          .enum(GROUPS)
          .optional()
          .describe('List this group instead. "your-turn" ended on a question to the user.'),
      }),
      annotations,
    },
    (filter) =>
      answerWith(async ({ listProject }) => {
        const { tasks, others } = await listProject(filter)
        return JSON.stringify({
          project: resolve(filter.project ?? '.'),
          tasks: tasks.slice(0, MOST_TASKS).map(summarise),
          more: Math.max(0, tasks.length - MOST_TASKS),
          otherGroups: Object.fromEntries(countByGroup(others)),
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
  addArchiveTools(server)
  return server
}

/** Speaks the 2026-07-28 revision, or an earlier one to a client that opens with `initialize`. */
export function serveMcp(): void {
  serveStdio(createServer)
}
