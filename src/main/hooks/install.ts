import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { crc32 } from 'node:zlib'
import { createPatch } from 'diff'
import { parse as parseToml } from 'smol-toml'
import * as v from 'valibot'
import type { HookChange, HookState } from '../../shared/api'
import { ProblemError, throwProblem, toProblem } from '../../shared/problem'
import type { HookSupport } from '../agents/hook-support'
import { HOOKS } from '../agents/hooks'
import { maskSecrets } from '../secrets'
import { dataFolder, type Machine } from '../system/machine'
import { linkTarget, saveFile } from '../system/save-file'
import { hookCommand } from './command'
import { type AgentConfig, editConfig, NEW_FILE, readInstalled } from './config-text'
import { commandWorks } from './own-command'

interface Edit {
  config: AgentConfig
  before: string | null
  after: string | null
}

const worksHere = (support: HookSupport, machine: Machine): boolean =>
  machine.platform !== 'win32' || support.config(machine).type === 'json'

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

const configOf = (agent: string, machine: Machine): AgentConfig => ({
  agent,
  ...supportOf(agent, machine).config(machine),
})

/** Exists while the settings file is one that we created. Only such a file is deleted along with the hook. */
const createdMark = ({ file }: AgentConfig, machine: Machine): string =>
  join(dataFolder(machine), 'created-settings', String(crc32(file)))

function plan(agent: string, install: boolean, machine: Machine): Edit {
  const config = configOf(agent, machine)
  const before = readConfig(config.file)
  const after = editConfig(config, before, install ? hookCommand(supportOf(agent, machine), machine) : null)
  const isOursAlone = after === NEW_FILE && after !== before && existsSync(createdMark(config, machine))
  return { config, before, after: isOursAlone ? null : after }
}

function markCreated({ config, before }: Edit, machine: Machine): void {
  const mark = createdMark(config, machine)
  if (before === null) {
    mkdirSync(dirname(mark), { recursive: true, mode: 0o700 })
    writeFileSync(mark, '', { mode: 0o600 })
  } else if (readInstalled(config, before).commands.length === 0) rmSync(mark, { force: true })
}

export function previewHooks(agent: string, install: boolean, machine: Machine): HookChange {
  const { config, before, after } = plan(agent, install, machine)
  const patch = before === after ? '' : createPatch(config.file, before ?? '', after ?? '', '', '', { context: 2 })
  // Settings files hold keys, and a line of context could show one.
  const diff = maskSecrets(patch.slice(Math.max(0, patch.indexOf('--- ')))).text
  return { file: config.file, diff, needsTrust: install && supportOf(agent, machine).needsTrust }
}

export function applyHooks(agent: string, install: boolean, machine: Machine): void {
  const edit = plan(agent, install, machine)
  const { config, before, after } = edit
  if (before === after) return
  try {
    const file = linkTarget(config.file)
    if (config.type === 'json') markCreated(edit, machine)
    mkdirSync(dirname(file), { recursive: true })
    if (after === null) rmSync(file)
    else saveFile(file, after, config.type === 'script' ? 0o700 : 0o600)
  } catch (error) {
    throw new ProblemError('cannot-save', null, `The hook was not changed. ${toProblem(error, config.file).message}`)
  }
}

const Features = v.object({ features: v.record(v.string(), v.unknown()) })

/** Says so if the agent's features have hooks turned off. A file that cannot be read is the agent's to complain of. */
function featureWarning(agent: string, machine: Machine): string | null {
  const where = supportOf(agent, machine).features?.(machine)
  if (!where) return null
  try {
    const { features } = v.parse(Features, parseToml(new TextDecoder().decode(readFileSync(where.file))))
    const name = where.names.find((each) => each in features)
    return name && features[name] === false ? `${where.file}: no hook runs while "features.${name}" is false` : null
  } catch {
    return null
  }
}

export function hookState(agent: string, machine: Machine): HookState {
  const config = configOf(agent, machine)
  const { commands, isComplete, switchedOffBy } = readInstalled(config, readConfig(config.file))
  if (commands.length === 0) return 'not-installed'
  if (switchedOffBy || featureWarning(agent, machine)) return 'disabled'
  const works = commands.every((command) => commandWorks(command, supportOf(agent, machine), machine))
  return isComplete && works ? 'installed' : 'outdated'
}

/** What the person's own settings do to the hook, which installing and removing leave as it is. */
export function hookWarnings(agent: string, machine: Machine): string[] {
  const config = configOf(agent, machine)
  const text = readConfig(config.file)
  const { commands, switchedOffBy } = readInstalled(config, text)
  const warnings: string[] = []
  if (switchedOffBy && commands.length > 0) warnings.push(`no hook runs while "${switchedOffBy}" is set`)
  if (editConfig(config, text, null)?.includes(` hook ${agent}`)) {
    warnings.push(`another command in it runs "hook ${agent}", and was left as it is`)
  }
  const featureOff = commands.length > 0 ? featureWarning(agent, machine) : null
  return warnings.map((warning) => `${config.file}: ${warning}`).concat(featureOff ?? [])
}
