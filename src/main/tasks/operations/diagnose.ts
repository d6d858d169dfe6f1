import type { Diagnosis } from '../../../shared/api'
import { type Problem, ProblemError } from '../../../shared/problem'
import { AGENTS } from '../../agents'
import { gitProblem, gitVersion } from '../../workspace'
import { isFolder } from '../discovery/roots'
import type { TaskList } from '../task-list'
import { summariseArchive } from './archive-settings'
import { findingsOf, sortedVersions, unknownsIn } from './drift'

function problemsOfLogs({ foundLogs, logCache }: TaskList): Problem[] {
  const { grouped } = foundLogs
  return [...foundLogs.byKey.values()].flatMap(({ log }) => {
    const rowData = logCache.lastRowData(log.key)
    const unlisted = grouped.unlisted.get(log.key)
    const partly = rowData?.lostCount === null ? 'at least ' : ''
    const skipped = rowData?.skipped && `${partly}${rowData.skipped} damaged or misshapen record(s) skipped`
    return [
      rowData?.problem,
      rowData?.deferred,
      skipped && new ProblemError('damaged', log.file, skipped).problem,
      unlisted && new ProblemError('not-listed', log.file, `not listed, because ${unlisted}`).problem,
    ].flatMap((problem) => problem || [])
  })
}

/** Where Carryover looked, and what it passed over. */
export async function diagnose(taskList: TaskList): Promise<Diagnosis> {
  const { foundLogs, logCache, user } = taskList
  const entries = [...foundLogs.byKey.values()]
  const roots = taskList.roots()
  // First, since it is what has the logs read.
  const ofLogs = problemsOfLogs(taskList)
  const findings = findingsOf(taskList)
  const agents = AGENTS.map(({ id, name }) => {
    const own = entries.filter(({ agent }) => agent.id === id)
    const folders = roots
      .filter(({ agent }) => agent.id === id)
      .map(({ path, extra }) => ({ path, extra, logs: own.filter(({ root }) => root === path).length }))
      .filter(({ extra, logs }) => !extra || logs > 0)
      .map(({ path, logs }) => ({ path, exists: isFolder(path), logs }))
    const versions = sortedVersions(own.map(({ log }) => logCache.lastRowData(log.key)?.session.version))
    return { id, name, folders, versions, unknown: unknownsIn(findings.filter(({ agent }) => agent.id === id)) }
  })
  const emptyExtras = user.settings.extraFolders
    .filter((folder) => !entries.some(({ root }) => root.startsWith(folder)))
    .map((folder) => new ProblemError('not-found', folder, 'no logs were found in this extra folder').problem)
  const git = await gitVersion()
  const { archive: on, tasks, bytes, problem } = summariseArchive(taskList)
  const stores = [gitProblem(git), user.problem, problem, logCache.index.problem].flatMap((problem) => problem ?? [])
  const readInPart = findings.flatMap(({ problem, unknown }) => (unknown && problem) ?? [])
  const problems = [...stores, ...foundLogs.problems, ...emptyExtras, ...readInPart, ...ofLogs]
  return { dataFolder: taskList.dataFolder, archive: { on, tasks, bytes }, git, agents, problems }
}
