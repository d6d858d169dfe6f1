import type { Diagnosis } from '../../shared/api'
import { type Problem, ProblemError } from '../../shared/problem'
import { AGENTS } from '../agents'
import { gitProblem, gitVersion } from '../workspace'
import { isFolder } from './discovery'
import type { Tracker } from './tracker'

function problemsOfLogs({ catalog, library }: Tracker): Problem[] {
  const { arranged } = catalog
  return [...catalog.entries.values()].flatMap(({ log }) => {
    const glance = library.lastGlance(log.key)
    const unlisted = arranged.unlisted.get(log.key)
    const partly = glance?.lostCount === null ? 'at least ' : ''
    const skipped = glance?.skipped && `${partly}${glance.skipped} damaged or misshapen record(s) skipped`
    return [
      glance?.problem,
      glance?.deferred,
      skipped && new ProblemError('damaged', log.file, skipped).problem,
      unlisted && new ProblemError('not-listed', log.file, `not listed, because ${unlisted}`).problem,
    ].flatMap((problem) => problem || [])
  })
}

/** Where Carryover looked, and what it passed over. */
export async function diagnose(tracker: Tracker): Promise<Diagnosis> {
  const { catalog, library, user } = tracker
  const entries = [...catalog.entries.values()]
  const roots = tracker.roots()
  // First, since it is what has the logs looked at.
  const ofLogs = problemsOfLogs(tracker)
  const agents = AGENTS.map(({ id, name }) => {
    const own = entries.filter(({ agent }) => agent.id === id)
    const folders = roots
      .filter(({ agent }) => agent.id === id)
      .map(({ path, extra }) => ({ path, extra, logs: own.filter(({ root }) => root === path).length }))
      .filter(({ extra, logs }) => !extra || logs > 0)
      .map(({ path, logs }) => ({ path, exists: isFolder(path), logs }))
    const versions = new Set(own.flatMap(({ log }) => library.lastGlance(log.key)?.session.version ?? []))
    return { id, name, folders, versions: [...versions].sort((a, b) => a.localeCompare(b, 'en', { numeric: true })) }
  })
  const emptyExtras = user.settings.extraFolders
    .filter((folder) => !entries.some(({ root }) => root.startsWith(folder)))
    .map((folder) => new ProblemError('not-found', folder, 'no logs were found in this extra folder').problem)
  const git = await gitVersion()
  const stores = [gitProblem(git), user.problem, library.index.problem].flatMap((problem) => problem ?? [])
  const problems = [...stores, ...catalog.problems, ...emptyExtras, ...ofLogs]
  return { dataFolder: tracker.dataFolder, git, agents, problems }
}
