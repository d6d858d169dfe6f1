import { resolve } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { ProblemError } from '../../../../shared/problem'
import type { Language } from '../../../../shared/settings'
import { writeNotePrompt } from '../../../handoff'
import { readText } from '../../../log-io/document'
import { decodeText } from '../../../log-io/encoding'
import { cite, inline, paint, plural, section } from '../layout'
import { EXIT, print, printJson } from '../output'
import { runOnTasks } from '../run-on-tasks'

interface Options {
  task?: string
  prompt?: boolean
  lang?: Language
  workspace?: string
  json?: boolean
}

async function readNote(file: string | undefined): Promise<string> {
  if (file === undefined)
    throw new ProblemError('bad-request', null, 'Name the note to check, or - for standard input.')
  const text = file === '-' ? decodeText(await buffer(process.stdin)) : readText(file)
  if (text === null) throw new ProblemError('not-found', file, 'no such file')
  if (text.trim() === '') throw new ProblemError('bad-request', file, 'the note is empty')
  return text
}

export async function check(file: string | undefined, options: Options): Promise<void> {
  if (options.prompt) return print(writeNotePrompt(options.lang ?? 'en'))
  const text = await readNote(file)
  const workspace = options.workspace && resolve(options.workspace)
  const request = { task: options.task, folder: workspace ?? process.cwd(), workspace, language: options.lang }
  const result = await runOnTasks((tasks) => tasks.checkNote(text, request))
  const { taskId, mismatches, confirmed, unchecked } = result
  if (mismatches.length > 0) process.exitCode = EXIT.mismatch
  if (options.json) return printJson(result)
  const found = mismatches.map(
    ({ message, source }) => `  ${paint.red('✗')} ${inline(message)} ${paint.dim(source ? `(${cite(source)})` : '')}`,
  )
  print(
    `Checked against ${inline(taskId)}: ${mismatches.length > 0 ? plural(mismatches.length, 'problem') : 'no mismatch'}.`,
    ...section('Mismatches', found),
    ...section(
      'Borne out',
      confirmed.map((claim) => `  ${paint.green('✓')} ${inline(claim)}`),
    ),
    ...section(
      'Could not be checked',
      unchecked.map((reason) => `  ${paint.yellow('?')} ${inline(reason)}`),
    ),
  )
}
