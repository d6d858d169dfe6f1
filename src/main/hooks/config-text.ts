import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { ProblemError } from '../../shared/problem'
import type { HookConfig } from '../agents/hook-support'
import { stringOf } from '../log-io/fields'
import { parseJson } from '../log-io/json'
import { appendChild, removeChild } from './json-edit'
import { isOurCommand } from './own-command'

type JsonConfig = Extract<AgentConfig, { type: 'json' }>

/** One agent's hook settings. */
export type AgentConfig = HookConfig & { agent: string }

const TIMEOUT_SECONDS = 10
export const NEW_FILE = '{}\n'

function parse(text: string, file: string): Node {
  const errors: ParseError[] = []
  // A byte-order mark becomes a space, so that offsets stay right.
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true })
  const [error] = errors
  if (root?.type === 'object' && !error) return root
  const line = text.slice(0, error?.offset).split('\n').length
  const cause = error ? `${printParseErrorCode(error.error)} on line ${line}` : 'it is not a JSON object'
  throw new ProblemError('damaged', file, `it was left alone, because it cannot be read (${cause})`)
}

/** Of two properties with one name, the agent reads the last. */
const property = (object: Node | undefined, name: string): Node | undefined =>
  object?.type === 'object'
    ? object.children?.findLast((each) => each.children?.[0]?.value === name)?.children?.[1]
    : undefined

interface OurHook {
  node: Node
  event: unknown
  matcher: unknown
  command: string
}

function findOurs(root: Node, agent: string): OurHook[] {
  const hooks = (property(root, 'hooks')?.children ?? []).flatMap(({ children: [name, groups] = [] }) =>
    (groups?.children ?? []).flatMap((group) =>
      (property(group, 'hooks')?.children ?? []).map((node) => ({
        node,
        event: name?.value,
        matcher: property(group, 'matcher')?.value,
        command: String(property(node, 'command')?.value),
      })),
    ),
  )
  return hooks.filter(({ command }) => isOurCommand(command, agent))
}

const coverEvents = (hooks: OurHook[], { events }: JsonConfig): boolean =>
  hooks.length === events.length &&
  events.every(({ name, matcher }) =>
    hooks.some((hook) => hook.event === name && (hook.matcher || undefined) === matcher),
  )

/** The largest part of the file that holds nothing but this hook. */
function outermostOwn(hook: Node): Node {
  const isAlone = (node: Node): boolean => node.parent?.children?.length === 1
  const group = hook.parent?.parent?.parent
  if (!group || !isAlone(hook)) return hook
  const event = group.parent?.parent
  if (!event || !isAlone(group)) return group
  return isAlone(event) ? (event.parent?.parent ?? event) : event
}

function withoutOurs(text: string, config: JsonConfig): string {
  const [hook] = findOurs(parse(text, config.file), config.agent)
  return hook ? withoutOurs(removeChild(text, outermostOwn(hook.node)), config) : text
}

function withHook(
  text: string,
  { file, timeoutInMs }: JsonConfig,
  { name, matcher }: JsonConfig['events'][number],
  command: string,
): string {
  const group = { matcher, hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS * (timeoutInMs ? 1000 : 1) }] }
  const root = parse(text, file)
  const hooks = property(root, 'hooks')
  if (!hooks) return appendChild(text, root, 'hooks', { [name]: [group] })
  const groups = property(hooks, name)
  if (hooks.type !== 'object' || (groups && groups.type !== 'array')) {
    throw new ProblemError('damaged', file, 'it was left alone, because its "hooks" do not have the usual shape')
  }
  return groups ? appendChild(text, groups, null, group) : appendChild(text, hooks, name, [group])
}

function editJson(config: JsonConfig, text: string | null, command: string | null): string | null {
  if (!text?.trim() && command === null) return text
  const json = text?.trim() ? text : NEW_FILE
  if (command === null) return withoutOurs(json, config)
  // The agent may have put the same hooks in another order or style when it saved the file.
  const { commands, isComplete } = readInstalled(config, json)
  if (isComplete && commands.every((each) => each === command)) return json
  return config.events.reduce((edited, event) => withHook(edited, config, event, command), withoutOurs(json, config))
}

const PLUGIN_HEADER =
  '// Written by `carryover hooks install`, which replaces or removes the whole file.\nconst COMMAND = '

/** The text of a file that is ours alone. */
const ownFile = (config: AgentConfig, command: string): string =>
  config.type === 'plugin' ? `${PLUGIN_HEADER}${JSON.stringify(command)}\n${config.source}` : `#!/bin/sh\n${command}\n`

function commandIn({ type }: AgentConfig, text: string): string {
  if (type !== 'plugin') return /^#!.*\r?\n(.*)$/.exec(text.trim())?.[1] ?? ''
  return stringOf(parseJson(/^const COMMAND = (.*)$/m.exec(text)?.[1] ?? ''))
}

function editOwnFile(config: AgentConfig, text: string | null, command: string | null): string | null {
  const { file, agent } = config
  if (text !== null && !isOurCommand(commandIn(config, text), agent)) {
    if (command === null) return text
    throw new ProblemError(
      'cannot-save',
      file,
      `it is a hook of your own, so it was left alone. Have it run: ${command}`,
    )
  }
  return command === null ? null : ownFile(config, command)
}

/** The file's text with our hook running `command`, or without it when that is null. Null text is no file. */
export function editConfig(config: AgentConfig, text: string | null, command: string | null): string | null {
  return config.type === 'json' ? editJson(config, text, command) : editOwnFile(config, text, command)
}

interface Installed {
  commands: string[]
  /** One for each event, or the plugin as it is written today. */
  isComplete: boolean
  /** The setting that stops every hook, if it is on. */
  switchedOffBy: string | null
}

export function readInstalled(config: AgentConfig, text: string | null): Installed {
  if (config.type !== 'json') {
    const commands = [commandIn(config, text ?? '')].filter((command) => isOurCommand(command, config.agent))
    const isCurrent = config.type === 'script' || Boolean(text?.replaceAll('\r\n', '\n').endsWith(config.source))
    return { commands, isComplete: commands.length > 0 && isCurrent, switchedOffBy: null }
  }
  const { file, agent, offSwitch } = config
  const root = parse(text?.trim() ? text : NEW_FILE, file)
  const hooks = findOurs(root, agent)
  return {
    commands: hooks.map(({ command }) => command),
    isComplete: coverEvents(hooks, config),
    switchedOffBy: offSwitch && property(root, offSwitch)?.value === true ? offSwitch : null,
  }
}
