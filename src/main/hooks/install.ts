import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname } from 'node:path'
import { createPatch } from 'diff'
import type { HookChange, HookState } from '../../shared/api'
import { ProblemError, throwProblem, toProblem } from '../../shared/problem'
import type { HookConfig, HookSupport } from '../agents/hook-support'
import { HOOKS } from '../agents/hooks'
import { maskSecrets } from '../secrets'
import type { Machine } from '../system/machine'
import { hookCommand } from './command'
import { editConfig } from './config-text'

interface Edit {
  config: HookConfig
  before: string | null
  after: string | null
}

const worksHere = (support: HookSupport, machine: Machine): boolean =>
  machine.platform !== 'win32' || support.config(machine).type !== 'script'

export const agentsWithHooks = (machine: Machine): string[] =>
  HOOKS.filter((each) => worksHere(each, machine)).map(({ agent }) => agent)

function supportOf(agent: string, machine: Machine): HookSupport {
  const support = HOOKS.find((each) => each.agent === agent && worksHere(each, machine))
  if (support) return support
  throw new ProblemError(
    'bad-request',
    null,
    `There are no hooks for "${agent}". Choose from: ${agentsWithHooks(machine).join(', ')}.`,
  )
}

function readConfig(file: string): string | null {
  try {
    const bytes = readFileSync(file)
    // Anything but UTF-8 would not come back whole from an edit as text.
    if (Buffer.from(bytes.toString()).equals(bytes)) return bytes.toString()
    throw new ProblemError('damaged', file, 'it was left alone, because it is not UTF-8')
  } catch (error) {
    const problem = toProblem(error, file)
    return problem.code === 'not-found' ? null : throwProblem(problem)
  }
}

function plan(agent: string, install: boolean, machine: Machine): Edit {
  const config = supportOf(agent, machine).config(machine)
  const before = readConfig(config.file)
  return { config, before, after: editConfig(config, before, install ? hookCommand(agent, machine) : null) }
}

/** By rename, so that the agent never reads half a file. A link to the file, and its mode, are kept. */
function replace({ file, type }: HookConfig, text: string): void {
  const exists = existsSync(file)
  const target = exists ? realpathSync(file) : file
  const temporary = `${target}.${process.pid}.carryover`
  try {
    mkdirSync(dirname(target), { recursive: true })
    writeFileSync(temporary, text, { mode: 0o600, flush: true })
    chmodSync(temporary, exists ? statSync(target).mode : type === 'script' ? 0o700 : 0o600)
    renameSync(temporary, target)
  } finally {
    rmSync(temporary, { force: true })
  }
}

export function previewHooks(agent: string, install: boolean, machine: Machine): HookChange {
  const { config, before, after } = plan(agent, install, machine)
  const patch = before === after ? '' : createPatch(config.file, before ?? '', after ?? '', '', '', { context: 2 })
  // Settings files hold keys, and a line of context could show one.
  const diff = maskSecrets(patch.slice(Math.max(0, patch.indexOf('--- ')))).text
  return { file: config.file, diff, needsTrust: install && supportOf(agent, machine).needsTrust }
}

export function applyHooks(agent: string, install: boolean, machine: Machine): void {
  const { config, before, after } = plan(agent, install, machine)
  if (before === after) return
  try {
    if (after !== null) replace(config, after)
    else if (lstatSync(config.file).isSymbolicLink()) replace(config, '{}\n')
    else rmSync(config.file)
  } catch (error) {
    throw new ProblemError('cannot-save', null, `The hook was not changed. ${toProblem(error, config.file).message}`)
  }
}

export function hookState(agent: string, machine: Machine): HookState {
  const changes = (install: boolean): boolean => {
    const { before, after } = plan(agent, install, machine)
    return before !== after
  }
  if (!changes(false)) return 'not-installed'
  return changes(true) ? 'outdated' : 'installed'
}
