// A model's tool calls, which are XML in its text or, with native tool calling, blocks of their own.
import type { Todo } from '../../../shared/task'
import { fieldsOf, objectsOf, tagText } from '../../log-io/fields'
import type { Action, FileEdit } from '../../model/events'
import { editsOfPatch } from '../common/patch'
import { type Block, enclosed } from './messages'

export interface ToolUse {
  name: string
  /** Native calls only. */
  id?: string
  /** Empty when absent. */
  param(name: string): string
  /** Roo can name several files in one call. */
  files(): ToolUse[]
}

const XML_TOOLS = `execute_command read_file write_to_file replace_in_file apply_diff apply_patch insert_content
  search_and_replace edit_file new_rule search_files list_files list_code_definition_names codebase_search browser_action
  use_mcp_tool access_mcp_resource web_fetch web_search use_skill use_subagents fetch_instructions run_slash_command
  switch_mode new_task update_todo_list focus_chain ask_followup_question attempt_completion plan_mode_respond
  act_mode_respond summarize_task condense`.split(/\s+/)
const OPENING_TAG = new RegExp(`<(${XML_TOOLS.join('|')})>`)
/** These hold a file's text, in which their own closing tag may occur. */
const FREE_TEXT = ['content', 'diff', 'input', 'result', 'response', 'context']

function xmlUse(name: string, body: string): ToolUse {
  return {
    name,
    param: (key) => ((FREE_TEXT.includes(key) ? enclosed(body, key) : tagText(body, key)) ?? '').replace(/^\r?\n/, ''),
    files: () =>
      (tagText(body, 'args') ?? '')
        .split('<file>')
        .slice(1)
        .map((file) => xmlUse(name, file)),
  }
}

function nativeUse(name: string, input: unknown, id?: string): ToolUse {
  const fields = fieldsOf(input)
  return {
    name,
    id,
    param(key) {
      const value = fields[key] ?? ''
      return typeof value === 'string' ? value : JSON.stringify(value)
    },
    files: () => objectsOf(fields.files).map((file) => nativeUse(name, file)),
  }
}

/** What the model said, without its calls and its thinking, and the calls that it finished writing. */
export function splitReply(blocks: Block[]): { text: string; uses: ToolUse[] } {
  const said: string[] = []
  const uses: ToolUse[] = []
  for (const block of blocks) {
    if (block.type === 'tool_use') uses.push(nativeUse(block.name, block.input, block.id))
    let rest = block.type === 'text' ? block.text : ''
    if (rest.trimStart().startsWith('<thinking>')) rest = rest.split('</thinking>').slice(1).join('')
    for (let tag = OPENING_TAG.exec(rest); tag?.[1]; tag = OPENING_TAG.exec(rest)) {
      const end = rest.indexOf(`</${tag[1]}>`, tag.index)
      said.push(rest.slice(0, tag.index))
      if (end >= 0) uses.push(xmlUse(tag[1], rest.slice(tag.index + tag[0].length, end)))
      rest = end < 0 ? '' : rest.slice(end + tag[0].length + 1)
    }
    said.push(rest)
  }
  const spoken = said.map((part) => (part.split('[Response interrupted by')[0] ?? '').trim())
  return { text: spoken.filter(Boolean).join('\n\n'), uses }
}

/** The SEARCH and REPLACE blocks of Cline and of Roo, whose markers differ. */
export function searchReplaceHunks(diff: string): { before: string; after: string }[] {
  return diff
    .replaceAll('\r\n', '\n')
    .split(/^(?:-{3}|<{3})[-<]* SEARCH>?\n/m)
    .slice(1)
    .map((block) => {
      const body = block.split(/^(?:\+{3}|>{3})[+>]* REPLACE/m)[0] ?? ''
      const [before = '', ...after] = body
        .replace(/^(?::(?:start|end)_line:.*\n){1,2}(?:-------\n)?|^-------\n/, '')
        .split(/^=======\n/m)
      return { before: before.replace(/\n$/, ''), after: after.join('=======\n').replace(/\n$/, '') }
    })
}

const pathOf = ({ param }: ToolUse): string => (param('path') || param('absolutePath') || param('file_path')).trim()

function editsOf(use: ToolUse): FileEdit[] {
  const { name, param } = use
  if (name === 'apply_patch') return editsOfPatch(param('input') || param('patch'))
  const path = pathOf(use)
  const patch = (hunks: { before: string; after: string }[]): FileEdit[] => [{ type: 'patch', path, hunks }]
  if (!path) return []
  if (name === 'write_to_file' || name === 'new_rule') return [{ type: 'write', path, content: param('content') }]
  if (name === 'replace_in_file' || name === 'apply_diff') return patch(searchReplaceHunks(param('diff')))
  if (name === 'insert_content') return patch([{ before: '', after: param('content') }])
  if (!['edit', 'edit_file', 'search_replace', 'search_and_replace'].includes(name)) return []
  const hunk = { before: param('old_string') || param('search'), after: param('new_string') || param('replace') }
  return patch(param('use_regex') === 'true' || !(hunk.before || hunk.after) ? [] : [hunk])
}

function actionsOfOne(use: ToolUse): Action[] {
  const { name, param } = use
  const path = pathOf(use)
  if (name === 'execute_command')
    return [{ type: 'command', command: param('command').trim(), folder: param('cwd') || undefined }]
  if (name === 'read_file' && path) {
    const range = ['line_range', 'line_ranges', 'start_line', 'end_line', 'offset', 'limit']
      .map(param)
      .filter(Boolean)
      .join('-')
    return [{ type: 'read', path, ...(range && { range }) }]
  }
  const edits = editsOf(use)
  if (edits.length > 0) return edits.map((edit) => ({ type: 'edit', edits: [edit] }))
  return [
    {
      type: 'other',
      detail: ['tool_name', 'regex', 'query', 'url', 'message', 'mode_slug'].map(param).find(Boolean) ?? path,
    },
  ]
}

/** One action for each file, as the conversation on screen shows them. */
export function actionsOf(use: ToolUse): Action[] {
  const files = use.files()
  return (files.length > 0 ? files : [use]).flatMap(actionsOfOne)
}

/** Tools through which the model talks or keeps notes, with the parameter that holds its text. */
export const SPEECH_TOOLS = new Map([
  ['attempt_completion', 'result'],
  ['plan_mode_respond', 'response'],
  ['act_mode_respond', 'response'],
  ['ask_followup_question', 'question'],
  ['summarize_task', 'context'],
  ['condense', 'context'],
  ['update_todo_list', 'todos'],
  ['focus_chain', 'task_progress'],
])

const TODO_MARKS: Record<string, Todo['status']> = { ' ': 'pending', '-': 'in_progress', '~': 'in_progress' }

export function parseChecklist(list: string): Todo[] {
  return list.split('\n').flatMap((line) => {
    const [, mark = '', text] = /^(?:[-*] )?\[([ xX~-])\] (.+)/.exec(line.trim()) ?? []
    return text ? [{ text: text.trim(), status: TODO_MARKS[mark] ?? 'completed' }] : []
  })
}
