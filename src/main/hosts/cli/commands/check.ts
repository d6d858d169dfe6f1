import { resolve } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { ProblemError } from '../../../../shared/problem'
import type { Language } from '../../../../shared/settings'
import { checkNote, writeNotePrompt } from '../../../handoff'
import { readText } from '../../../log-io/document'
import { decodeText } from '../../../log-io/encoding'
import { taskOfNote } from '../../../tasks/operations/notes'
import { analyseTask, reportWithGit } from '../../../tasks/operations/report'
import { cite, inline, paint, plural, section } from '../layout'
import { EXIT, print, printJson } from '../output'
import { withTracker } from '../session'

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
  await withTracker(async (taskList) => {
    const folder = options.workspace && resolve(options.workspace)
    const id = options.task ? taskList.resolve(options.task) : taskOfNote(taskList, text, folder ?? process.cwd())
    const report = await reportWithGit(await analyseTask(taskList, id, folder))
    const result = checkNote(text, report, options.lang ?? taskList.promptLanguage)
    const { mismatches, confirmed, unchecked } = result
    if (mismatches.length > 0) process.exitCode = EXIT.mismatch
    if (options.json) return printJson({ taskId: id, ...result })
    const found = mismatches.map(
      ({ message, source }) => `  ${paint.red('✗')} ${inline(message)} ${paint.dim(source ? `(${cite(source)})` : '')}`,
    )
    print(
      `Checked against ${inline(id)}: ${mismatches.length > 0 ? plural(mismatches.length, 'problem') : 'no mismatch'}.`,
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
  })
}
