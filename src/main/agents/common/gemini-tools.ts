// The tools that Gemini CLI and its fork Qwen Code have in common.
import type { Outcome } from '../../../shared/work'
import type { Fields } from '../../log-io/fields'
import type { Action } from '../../model/events'
import { commandAction, readAction, replaceAction, writeAction } from './actions'

export const SHELL = 'run_shell_command'
/** The lines after a command's output, last first. Each is left out, or says `(none)`, when there is nothing to say. */
const TRAILER = ['Process Group PGID', 'Background PIDs', 'Signal', 'Exit Code', 'Error']
const UNFINISHED = /^Command (was (automatically )?cancelled|moved to background|is running in background)/

export interface Verdict {
  outcome: Outcome
  output: string
  neverRan?: true
  refused?: true
}

export function actionOf(tool: string, args: Fields, workspace: string | undefined): Action | undefined {
  switch (tool) {
    case SHELL:
      return commandAction(args.command, args.dir_path ?? args.directory, workspace)
    case 'read_file':
      return readAction(
        args.file_path ?? args.absolute_path,
        args.start_line ?? args.offset,
        args.end_line ?? args.limit,
      )
    case 'write_file':
      return writeAction(args.file_path, args.content)
    case 'edit':
    case 'replace':
      if (args.old_string === '') return writeAction(args.file_path, args.new_string)
      return replaceAction(args.file_path, [args.old_string, args.new_string])
    default:
      return undefined
  }
}

export function commandVerdict(text: string, failed: boolean): Verdict {
  let output = text.replace(/^<untrusted_context>\n/, '').replace(/\n<\/untrusted_context>$/, '')
  if (UNFINISHED.test(output)) return { outcome: 'unknown', output }
  const said = new Map<string, string>()
  for (const label of TRAILER) {
    const start = output.lastIndexOf('\n') + 1
    const value = output.startsWith(`${label}: `, start) ? output.slice(start + label.length + 2) : undefined
    if (value === undefined || (label === 'Error' && value !== '(none)')) continue
    if (value !== '(none)') said.set(label, value)
    output = output.slice(0, Math.max(0, start - 1))
  }
  // Older versions repeat the command and its folder first.
  if (output.startsWith('Command: ')) output = output.slice(output.indexOf('\nOutput: ') + 1)
  output = output.replace(/^Output: (\(empty\)$)?/, '')
  if (/^-?[1-9]\d*$/.test(said.get('Exit Code') ?? '')) return { outcome: 'failed', output }
  return { outcome: failed || (said.get('Signal') ?? '0') !== '0' ? 'unknown' : 'passed', output }
}
