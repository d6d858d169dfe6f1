// The model's side of a task: `api_conversation_history.json`.
import { contentText, fieldsOf, stringOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import type { Action } from '../../model/events'
import { type Block, enclosed, type Message, type ToolResult } from './messages'
import { readResult, splitHeader } from './tool-result'
import { actionsOf, SPEECH_TOOLS, splitReply, type ToolUse } from './tool-use'

export interface ApiCall {
  id: string
  tool: string
  action: Action
  result?: ToolResult
}

/** A piece of a user-role message: a tool's result, or other text. */
interface Part {
  text: string
  use?: ToolUse
  isError?: boolean
}

export interface Exchange extends Message {
  /** The model's words and calls. */
  text: string
  uses: ToolUse[]
  /** Calls made, or in a user-role message, calls answered. */
  calls: ApiCall[]
  parts: Part[]
  /** The block in which the agent describes the editor, the folder and the mode. */
  environment: string
}

const ENVIRONMENT = '<environment_details>'
const APPROVAL = /^(The user approved this operation|\{"status":"approved")/
/** Text that follows a result without being part of it. */
const OWN_BLOCK =
  /^\s*(<user_message>|New instructions|\[TASK RESUMPTION\]|\[ERROR\]|\[new_task completed\]|Tool \[\w+\] was not|# (task_progress|TODO))/

function nativeText(content: unknown): string {
  // The session store turns a list of blocks into JSON text when it copies a task.
  const text = contentText(
    typeof content === 'string' && content.startsWith('[{"type"') ? (parseJson(content) ?? content) : content,
  )
  return splitHeader(text)?.body ?? text
}

function partsOf(blocks: Block[], uses: ToolUse[]): Part[] {
  const parts: Part[] = []
  const waiting = [...uses]
  for (const block of blocks) {
    if (block.type === 'tool_result') {
      parts.push({
        text: nativeText(block.content),
        use: uses.find(({ id }) => id === block.tool_use_id),
        isError: block.is_error,
      })
    }
    if (block.type !== 'text' || block.text.startsWith(ENVIRONMENT)) continue
    const header = splitHeader(block.text)
    const last = parts.at(-1)
    if (header) {
      // An approval with a comment comes under the same header as the result that follows it.
      const again = last?.use?.name === header.tool && APPROVAL.test(last.text) ? last.use : undefined
      const index = again ? -1 : waiting.findIndex(({ name }) => name === header.tool)
      parts.push({ text: header.body, use: index < 0 ? again : waiting.splice(index, 1)[0] })
    } else if (last?.use && last.text === '' && !OWN_BLOCK.test(block.text)) last.text = block.text
    else parts.push({ text: block.text })
  }
  return parts
}

export function readApiHistory(messages: (Message | null)[]): (Exchange | null)[] {
  let open = new Map<ToolUse, ApiCall[]>()
  return messages.map((message, index) => {
    if (!message) return null
    const exchange: Exchange = { ...message, text: '', uses: [], calls: [], parts: [], environment: '' }
    if (message.isSummary || message.isTruncationMarker) return exchange
    if (message.role === 'assistant') {
      const { text, uses } = splitReply(message.content)
      const callsOf = (use: ToolUse, position: number): ApiCall[] =>
        SPEECH_TOOLS.has(use.name)
          ? []
          : actionsOf(use).map((action, part) => ({ id: `${index}.${position}.${part}`, tool: use.name, action }))
      open = new Map(uses.map((use, position) => [use, callsOf(use, position)]))
      return { ...exchange, text, uses, calls: [...open.values()].flat() }
    }
    exchange.parts = partsOf(message.content, [...open.keys()])
    for (const { use, text, isError } of exchange.parts) {
      const calls = (use && !APPROVAL.test(text) && open.get(use)) || []
      for (const call of calls) call.result = readResult(text, call.action, isError)
      exchange.calls.push(...calls)
    }
    const environment = message.content.findLast((block) => block.type === 'text' && block.text.startsWith(ENVIRONMENT))
    return { ...exchange, environment: environment?.type === 'text' ? environment.text : '' }
  })
}

const WORD_TAGS = ['task', 'user_message', 'feedback', 'answer']
/** How the agents introduce the person's words. The same tags anywhere else are a file's or a command's text. */
const INTRODUCES_WORDS =
  /^\s*(<(task|user_message|feedback|answer)>|New (instructions|message)|The user |You seem to be|\[TASK RESUMPTION\]|\[The user has switched|Command is still running)/

export function wordsIn({ text, use }: Part): string | null {
  if (text.startsWith('{"status":')) return stringOf(fieldsOf(parseJson(text)).feedback).trim() || null
  const canBeQuoted = use && !SPEECH_TOOLS.has(use.name) && text.trimStart().startsWith('<')
  if (canBeQuoted || !INTRODUCES_WORDS.test(text)) return null
  const first = WORD_TAGS.filter((tag) => text.includes(`<${tag}>`)).sort(
    (a, b) => text.indexOf(`<${a}>`) - text.indexOf(`<${b}>`),
  )[0]
  return (first && enclosed(text, first)?.trim()) || null
}

export function modeIn(environment: string): string | undefined {
  const [, cline, roo] = /# Current Mode\n(?:(PLAN|ACT) MODE|<slug>([\w-]+)<)/.exec(environment) ?? []
  return cline?.toLowerCase() ?? roo
}

export const workspaceIn = (environment: string): string | undefined =>
  /^# Current (?:Working|Workspace) Directory \(((?:[a-zA-Z]:)?[\\/].*)\) Files/m.exec(environment)?.[1]

export function windowIn(environment: string): number | undefined {
  const thousands = /# Context Window Usage\n[^\n/]{1,30}\/ ([\d,]+)K tokens/.exec(environment)?.[1]
  return thousands ? Number(thousands.replaceAll(',', '')) * 1000 : undefined
}
