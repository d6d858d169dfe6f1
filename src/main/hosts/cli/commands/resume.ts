import { spawnSync } from 'node:child_process'
import { resolve } from 'node:path'
import type { ResumeResult } from '../../../../shared/api'
import { type Problem, ProblemError } from '../../../../shared/problem'
import type { Language } from '../../../../shared/settings'
import { planDirectRun } from '../../../launch'
import { thisMachine } from '../../../system/machine'
import { type ResumePlan, withTasks } from '../../../tasks'
import { copyText } from '../clipboard'
import { confirm } from '../confirm'
import { inline } from '../layout'
import { EXIT, harmless, print, printJson, warn } from '../output'
import { runOnTasks } from '../run-on-tasks'

interface Options {
  in?: string
  print?: boolean
  dryRun?: boolean
  yes?: boolean
  sameSession?: boolean
  workspace?: string
  lang?: Language
  json?: boolean
}

const isInteractive = (): boolean => process.stdin.isTTY === true && process.stdout.isTTY === true

function describe({ command, prompt, workspace, paste, installed, launch, refusal }: ResumePlan): string[] {
  const words = command?.map((word) => word.replace(prompt, '<prompt>')).join(' ')
  return [
    words ? `Would run: ${words}` : 'Would run nothing: no safe command opens this session.',
    words && `In: ${workspace ?? 'an unknown folder'}`,
    words &&
      (installed ? `Terminal: ${launch?.terminal ?? 'this one'}` : `"${command?.[0]}" was not found on the PATH.`),
    paste && 'The prompt would have to be pasted; --print prints it.',
    refusal?.message,
  ].flatMap((line) => (line ? inline(line) : []))
}

function preview({ launch, ...plan }: ResumePlan, options: Options): void {
  if (options.json) printJson(options.print ? { prompt: plan.prompt } : { ...plan, terminal: launch?.terminal ?? null })
  else print(...(options.print ? [harmless(plan.prompt)] : describe({ ...plan, launch })))
}

function askAbout({ message }: Problem): Promise<boolean> {
  if (isInteractive()) return confirm(`${message} Go on?`)
  throw new ProblemError('maybe-running', null, `${message} If it has not, add --yes.`)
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

function warnAbout({ whyNewSession, workspaceProblem }: ResumePlan): void {
  if (whyNewSession) {
    warn(inline(whyNewSession))
    warn('the note is for a new session instead; --in names another agent, and --same-session tries the old one')
  }
  if (workspaceProblem) warn(`${workspaceProblem.message.replace(/\.$/, '')}; name the folder with --workspace`)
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

export async function resume(reference: string, options: Options): Promise<void> {
  const outcome = await runOnTasks(async (tasks) => {
    const plan = await tasks.planResume(tasks.resolve(reference), {
      agent: options.in,
      language: options.lang ?? tasks.language,
      workspace: options.workspace === undefined ? undefined : resolve(options.workspace),
      orNewSession: !options.sameSession,
    })
    warnAbout(plan)
    if (options.print || options.dryRun) return { plan, result: null }
    const confirmed = options.yes || (plan.refusal?.code === 'maybe-running' && (await askAbout(plan.refusal)))
    return { plan, result: await tasks.resume(plan, confirmed) }
  })
  if (outcome.result) await finish(outcome.result, outcome.plan, options)
  else preview(outcome.plan, options)
}
