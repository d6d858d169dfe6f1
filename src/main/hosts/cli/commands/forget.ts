import { resolve } from 'node:path'
import { ProblemError } from '../../../../shared/problem'
import type { Tasks } from '../../../tasks'
import { confirm } from '../confirm'
import { inline, plural } from '../layout'
import { print, printJson } from '../output'
import { runOnTasks } from '../run-on-tasks'

interface Options {
  project?: string
  undo?: boolean
  yes?: boolean
  json?: boolean
}

async function undo(tasks: Tasks, references: string[], { json }: Options): Promise<void> {
  const taskIds: string[] = []
  for (const reference of references) taskIds.push(await tasks.unforget(reference))
  if (json) printJson({ taskIds })
  else
    print(...taskIds.map((id) => `No longer forgotten: ${inline(id)}. It is listed again if its log is still there.`))
}

async function forgetNow(tasks: Tasks, references: string[], { project, yes, json }: Options): Promise<void> {
  const ids = project
    ? (await tasks.list({ all: true, project })).tasks.map(({ id }) => id)
    : [...new Set(await Promise.all(references.map((reference) => tasks.resolveToForget(reference))))]
  if (project && ids.length === 0) {
    const advice = '"carryover archive --exclude" leaves a folder out of the archive'
    throw new ProblemError('no-such-task', resolve(project), `no task was worked on in this folder; ${advice}`)
  }
  const what = project ? `the ${plural(ids.length, 'task')} of ${inline(resolve(project))}` : plural(ids.length, 'task')
  const isAsked = !yes && process.stdin.isTTY
  if (isAsked && !(await confirm(`Remove all that Carryover holds of ${what}, for good?`))) return
  const taskIds = await tasks.forget(project ? { project } : { taskIds: ids })
  if (json) return printJson({ taskIds })
  const later = project ? ' Its later tasks will not be archived.' : ''
  print(`Forgot ${what}.${later} The agents' own logs were left as they are.`)
}

export function forget(references: string[], options: Options): Promise<void> {
  if (references.length > 0 === Boolean(options.project))
    throw new ProblemError('bad-request', null, 'Name the tasks to forget, or else a folder with --project.')
  return runOnTasks((tasks) => (options.undo ? undo : forgetNow)(tasks, references, options))
}
