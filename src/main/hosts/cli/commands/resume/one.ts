import { spawnSync } from 'node:child_process'
import type { ResumeResult } from '../../../../../shared/api'
import { ProblemError } from '../../../../../shared/problem'
import { planDirectRun } from '../../../../launch'
import { thisMachine } from '../../../../system/machine'
import { type ResumePlan, withTasks } from '../../../../tasks'
import { copyText } from '../../clipboard'
import { confirm, isInteractive } from '../../confirm'
import { EXIT, harmless, print, printJson, warn } from '../../output'
import { runOnTasks } from '../../run-on-tasks'
import { describe, goesOnAnyway, type Options, planAsJson, planFor, warningsOf } from './plan'

function preview(plan: ResumePlan, options: Options): void {
  if (options.json) printJson(options.print ? { prompt: plan.prompt } : planAsJson(plan))
  else print(...(options.print ? [harmless(plan.prompt)] : describe(plan)))
}

function offerToPaste({ prompt, agent, command }: ResumePlan): void {
  print(harmless(prompt))
  const copier = copyText(prompt, thisMachine())
  // Gemini CLI takes a prompt before it has loaded the history, and then sends it without.
  const when = command ? ' once the session has loaded' : ''
  warn(`paste the prompt above into ${agent}${when}${copier ? `; ${copier} has copied it` : ''}`)
}

/** Over SSH no window can open, and the terminal that the person is typing in does as well. */
async function runHere(plan: ResumePlan): Promise<void> {
  const command = plan.command ?? []
  const [name] = command
  const { file, args, verbatim } = planDirectRun(command, thisMachine())
  if (plan.paste) offerToPaste(plan)
  if (plan.paste && !(await confirm(`Open ${name} here now?`))) return
  const run = (): void => {
    const cwd = plan.workspace ?? undefined
    // Some agents take their project from PWD, which only a shell would set.
    const env = { ...process.env, PWD: cwd }
    const { error, status } = spawnSync(file, args, { cwd, env, stdio: 'inherit', windowsVerbatimArguments: verbatim })
    if (error) throw new ProblemError('no-terminal', null, `${name} could not be started: ${error.message}`)
    process.exitCode = status === 0 ? 0 : EXIT.wrongCall
  }
  await withTasks((tasks) => tasks.whileStarting(plan, run), { scan: false })
}

async function finish(result: ResumeResult, plan: ResumePlan, { json }: Options): Promise<void> {
  if (result.problem?.code === 'no-terminal' && isInteractive() && !json) return runHere(plan)
  if (result.problem) {
    if (!plan.workspaceProblem) warn(result.problem.message)
    process.exitCode = EXIT.wrongCall
  }
  if (json) return printJson(result)
  if (result.terminal) warn(`opened ${plan.agent} in ${result.terminal}`)
  if (result.paste) offerToPaste(plan)
}

export async function resumeOne(reference: string, options: Options): Promise<void> {
  const outcome = await runOnTasks(async (tasks) => {
    const plan = await planFor(tasks, tasks.resolve(reference), options)
    for (const warning of warningsOf(plan)) warn(warning)
    if (options.print || options.dryRun) return { plan, result: null }
    return { plan, result: await tasks.resume(plan, options.yes || (await goesOnAnyway(plan))) }
  })
  if (outcome.result) await finish(outcome.result, outcome.plan, options)
  else preview(outcome.plan, options)
}
