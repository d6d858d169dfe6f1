import { resolve } from 'node:path'
import { ProblemError } from '../../../../../shared/problem'
import type { Language } from '../../../../../shared/settings'
import type { ResumePlan, Tasks } from '../../../../tasks'
import { confirm, isInteractive } from '../../confirm'
import { inline } from '../../layout'

export interface Options {
  all?: boolean
  atReset?: boolean
  in?: string
  print?: boolean
  dryRun?: boolean
  yes?: boolean
  sameSession?: boolean
  workspace?: string
  lang?: Language
  json?: boolean
}

export const planFor = (tasks: Tasks, id: string, options: Options): Promise<ResumePlan> =>
  tasks.planResume(id, {
    agent: options.in,
    language: options.lang ?? tasks.language,
    workspace: options.workspace === undefined ? undefined : resolve(options.workspace),
    orNewSession: !options.sameSession,
  })

export const planAsJson = ({ launch, ...plan }: ResumePlan): object => ({ ...plan, terminal: launch?.terminal ?? null })

export function describe({ command, prompt, workspace, paste, installed, launch, refusal }: ResumePlan): string[] {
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

export const warningsOf = ({ whyNewSession, workspaceProblem }: ResumePlan): string[] =>
  [
    whyNewSession && inline(whyNewSession),
    whyNewSession &&
      'the note is for a new session instead; --in names another agent, and --same-session tries the old one',
    workspaceProblem && `${workspaceProblem.message.replace(/\.$/, '')}; name the folder with --workspace`,
  ].flatMap((line) => line || [])

/** Asks, if the task's agent may still be alive. */
export async function goesOnAnyway({ refusal }: ResumePlan): Promise<boolean> {
  if (refusal?.code !== 'maybe-running') return false
  if (isInteractive()) return confirm(`${refusal.message} Go on?`)
  throw new ProblemError('maybe-running', null, `${refusal.message} If it has not, name the task and add --yes.`)
}
