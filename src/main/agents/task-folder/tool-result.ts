import type { Action } from '../../model/events'
import type { ToolResult } from './messages'

const HEADER_END = '] Result:'
const REFUSED = /^(The user denied|\{"status":"denied")/
const NEVER_RAN = /^(Skipping tool|Tool \[\w+\] was not executed|Command execution blocked)/
const CUT_OFF = /^(Task|Tool) was interrupted/
const FAILED =
  /^(The tool execution failed|\{"status":"error"|Error\b|Unable to apply|Access to .{1,300} is blocked|No changes)|<error_details>/

/** Splits `[execute_command for 'npm test'] Result: …` into the tool's name and what follows. */
export function splitHeader(text: string): { tool: string; body: string } | null {
  const tool = /^\[([a-z_]+)[ \]]/.exec(text)?.[1]
  const end = tool ? text.indexOf(HEADER_END) : -1
  return tool && end >= 0 ? { tool, body: text.slice(end + HEADER_END.length).trimStart() } : null
}

function commandResult(text: string): ToolResult {
  const start = /\n(?:Output(?: so far| captured before cancellation)?|Here's the output so far|Preview):\n?/.exec(text)
  const status = start ? text.slice(0, start.index) : text
  const output = start ? text.slice(start.index + start[0].length) : ''
  const code = /exit code:? (-?\d+)/i.exec(status)?.[1]
  // Older versions say only "Command executed.", whatever the exit code was.
  if (code === undefined) return { outcome: 'unknown', output: start ? output : text }
  return { outcome: code === '0' ? 'passed' : 'failed', output }
}

/** Roo answers a read of several files with one text. */
const partFor = (path: string, text: string): string =>
  text.split(/(?=<file><path>)/).find((part) => part.startsWith(`<file><path>${path}</path>`)) ?? text

export function readResult(text: string, action: Action, isError = false): ToolResult {
  const start = text.slice(0, 600)
  if (REFUSED.test(start)) return { outcome: 'unknown', output: text, neverRan: true, refused: true }
  if (NEVER_RAN.test(start)) return { outcome: 'unknown', output: text, neverRan: true }
  if (CUT_OFF.test(start)) return { outcome: 'unknown', output: text }
  if (action.type === 'command') return commandResult(text)
  const output = action.type === 'read' ? partFor(action.path, text) : (text.split('<final_file_content')[0] ?? '')
  const failed =
    isError ||
    (action.type === 'read'
      ? /^(The tool execution failed|Error\b|<file><path>[^<]*<\/path><error>)/.test(output)
      : FAILED.test(start))
  return { outcome: failed ? 'failed' : 'passed', output }
}
