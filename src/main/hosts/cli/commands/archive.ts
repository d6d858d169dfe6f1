import { resolve } from 'node:path'
import { throwProblem } from '../../../../shared/problem'
import { inline, megabytes, plural } from '../layout'
import { print, printJson } from '../output'
import { withProgress } from '../progress'
import { runOnTasks } from '../run-on-tasks'

interface Options {
  on?: boolean
  off?: boolean
  days?: number | 'all'
  exclude?: string
  include?: string
  json?: boolean
}

export function archive({ on, off, days, exclude, include, json }: Options): Promise<void> {
  return runOnTasks(async (tasks) => {
    if (on || off) await tasks.changeArchiveSettings(() => ({ archive: !off }))
    if (days) await tasks.changeArchiveSettings(() => ({ archiveDays: days === 'all' ? null : days }))
    if (exclude || include) {
      await tasks.changeArchiveSettings(({ archiveExcluded }) => {
        const folders = new Set(exclude ? [...archiveExcluded, resolve(exclude)] : archiveExcluded)
        if (include) folders.delete(resolve(include))
        return { archiveExcluded: [...folders] }
      })
    }
    const failure = await withProgress((onProgress) => tasks.fillArchive(onProgress))
    const { problem, ...summary } = await tasks.archiveSummary()
    const trouble = failure ?? problem
    if (trouble) throwProblem(trouble)
    if (json) return printJson(summary)
    const { archiveDays, archiveExcluded, file, bytes } = summary
    print(
      `The archive is ${summary.archive ? 'on' : 'off'}: ${plural(summary.tasks, 'task')}, ${megabytes(bytes)}, in ${inline(file)}`,
      ...(archiveDays ? [`Tasks are removed from it once they have been idle for ${plural(archiveDays, 'day')}.`] : []),
      ...archiveExcluded.map((folder) => `Left out: ${inline(folder)}`),
    )
  })
}
