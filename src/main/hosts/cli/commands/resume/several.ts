import { cutOffTogether } from '../../../../../shared/cut-off'
import { type Problem, ProblemError, toProblem } from '../../../../../shared/problem'
import type { Task } from '../../../../../shared/task'
import type { Tasks } from '../../../../tasks'
import { ask, isInteractive, isYes } from '../../confirm'
import { age, type Cell, inline, plural, statusCell, table } from '../../layout'
import { EXIT, print, printJson, warn } from '../../output'
import { runOnTasks } from '../../run-on-tasks'
import { waitForReset } from './at-reset'
import { describe, goesOnAnyway, type Options, planAsJson, planFor, warningsOf } from './plan'

/** What happened to one task, as JSON and as lines for people. */
interface Outcome {
  json: object
  lines: string[]
  problem: Problem | null
}

function failure(error: unknown): Outcome {
  const problem = toProblem(error)
  return { json: { problem }, lines: [], problem }
}

async function resumeInOwnTerminal(tasks: Tasks, id: string, options: Options): Promise<Outcome> {
  const plan = await planFor(tasks, id, options)
  const warnings = warningsOf({ ...plan, workspaceProblem: options.dryRun ? plan.workspaceProblem : null })
  if (options.dryRun) return { json: planAsJson(plan), lines: [...warnings, ...describe(plan)], problem: null }
  // A yes to the whole list is no answer about an agent that may be alive.
  const result = await tasks.resume(plan, (options.yes && !options.all) || (await goesOnAnyway(plan)))
  const opened = result.terminal ? [`Opened ${plan.agent} in ${result.terminal}.`] : []
  const again = `carryover resume ${id} --print${options.in ? ` --in ${options.in}` : ''}`
  const paste = result.paste && !result.problem ? [`Paste its prompt there: ${again}`] : []
  return { json: result, lines: [...warnings, ...opened, ...paste], problem: result.problem }
}

/** Shows the tasks, and returns those that the person wants. */
async function pick(tasks: Task[], { yes, dryRun, json }: Options): Promise<Task[]> {
  if (dryRun || tasks.length === 0) return tasks
  const now = Date.now()
  const rows = tasks.map((task, index): Cell[] => [
    `${index + 1}`,
    statusCell(task),
    age(task.updatedAt, now),
    task.agent,
    task.project?.name ?? '',
    task.title,
  ])
  if (!json) print(...table(rows, 5))
  if (yes) return tasks
  if (!isInteractive() || json) {
    throw new ProblemError(
      'bad-request',
      null,
      `Add --yes to resume ${plural(tasks.length, 'task')} without being asked.`,
    )
  }
  for (;;) {
    const answer = await ask('Resume them? [y/N, or the numbers of some]')
    if (!/\d/.test(answer)) return isYes(answer) ? tasks : []
    const picked = answer.match(/[^\s,、]+/g)?.map((number) => tasks[Number(number) - 1]) ?? []
    if (picked.every((task) => task !== undefined)) return picked
    warn(`give numbers from 1 to ${tasks.length}, with spaces between them`)
  }
}

async function offerAll(options: Options): Promise<Task[]> {
  const { tasks: stalled } = await runOnTasks((tasks) => tasks.list({}))
  const offered = options.atReset ? stalled.filter(({ resetsAt }) => resetsAt) : cutOffTogether(stalled)
  const others = stalled.length - offered.length
  if (offered.length === 0)
    warn(options.atReset ? 'no task stands at a limit with a known reset' : 'no task was cut off')
  if (others > 0)
    warn(`this leaves out ${plural(others, 'stalled task')}: see "carryover list", and name those you want`)
  return pick(offered, options)
}

export async function resumeSeveral(references: string[], options: Options): Promise<void> {
  const results: object[] = []
  const tell = (taskId: string | null, title: string, { json, lines, problem }: Outcome): void => {
    results.push({ taskId, ...json })
    if (!options.json && lines.length > 0) print(inline(title), ...lines.map((line) => `  ${inline(line)}`))
    if (!problem) return
    warn(`${inline(title)}: ${problem.message}`)
    process.exitCode = EXIT.wrongCall
  }
  const named = (tasks: Tasks): Task[] =>
    references.flatMap((reference) => {
      try {
        return tasks.row(tasks.resolve(reference))
      } catch (error) {
        tell(null, reference, failure(error))
        return []
      }
    })
  const chosen = options.all ? await offerAll(options) : await runOnTasks(async (tasks) => named(tasks))
  const queue = [...new Map(chosen.map((task) => [task.id, task])).values()]
  if (options.atReset) queue.sort((a, b) => (a.resetsAt ?? '').localeCompare(b.resetsAt ?? ''))
  for (const task of queue) {
    try {
      if (options.atReset) await waitForReset(task, options)
      // The logs are looked at anew for each, since a question or a wait may have taken long.
      tell(task.id, task.title, await runOnTasks((tasks) => resumeInOwnTerminal(tasks, task.id, options)))
    } catch (error) {
      tell(task.id, task.title, failure(error))
    }
  }
  if (options.json) printJson({ results })
}
