import { resolve } from 'node:path'
import { ProblemError, toProblem } from '../../../../shared/problem'
import type { Language } from '../../../../shared/settings'
import { saveFile } from '../../../system/save-file'
import { harmless, warn, write } from '../output'
import { runOnTasks } from '../run-on-tasks'

interface Options {
  out?: string
  budget?: number
  patch?: boolean
  lang?: Language
  workspace?: string
  json?: boolean
}

function save(file: string, content: string): void {
  try {
    saveFile(file, content)
  } catch (error) {
    throw new ProblemError('cannot-save', null, `The note was not written. ${toProblem(error, file).message}`)
  }
}

export function handoff(reference: string, options: Options): Promise<void> {
  return runOnTasks(async (tasks) => {
    const { content, note } = await tasks.exportNote(tasks.resolve(reference), {
      language: options.lang ?? tasks.language,
      budget: options.budget,
      workspace: options.workspace && resolve(options.workspace),
      format: options.json ? 'json' : 'markdown',
      patch: options.patch ?? false,
    })
    // Standard output may be a terminal, or a socket, which cannot be opened by name.
    if (options.out && options.out !== '/dev/stdout') save(options.out, content)
    // A patch has to reach a file byte for byte, but not a terminal.
    else await write(process.stdout.isTTY ? harmless(content) : content)
    if (options.out) warn(`wrote ${options.out}`)
    if (note.masked.length > 0) warn(`masked: ${note.masked.map(({ kind }) => kind).join(', ')}`)
    if (note.outdated)
      warn(`this note rests on a history that has changed or gone since; git was asked at ${note.checkedAt}`)
  })
}
