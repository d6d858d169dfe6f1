// One look at a task's workspace, shared by the list of changes, the diffs and the patch.
import { type Problem, throwProblem, toProblem } from '../../shared/problem'
import type { Change } from '../../shared/work'
import type { EditedFile } from '../analysis/edits'
import type { Work } from '../analysis/work'
import type { Finding } from './findings'
import { filesAt, isSameProject, isWorthListing, openWorkspace } from './folders'
import { type Home, locate, shownPath } from './locate'
import { NOT_MEASURED } from './measure'
import { isAbsolutePath } from './paths'
import { type Survey, surveyCheckout } from './survey'

export { openHome, shownPath } from './locate'

export interface WorkspaceInput {
  folder: string | null
  work: Work
  /** What the log recorded. */
  branch?: string | undefined
  head?: string | undefined
  startedAt: number | null
  /** How far the log's clock is ahead of the one that dates files. */
  clockAhead?: number
}

export interface Examination {
  home: Home
  /** Of the workspace's own repository, if it has one. */
  main: Survey | undefined
  findings: Finding[]
  unplaced: { file: EditedFile; problem: Problem }[]
}

export function pathOf(home: Home, { file, moved, checkout, path }: Finding): string {
  return file && !moved && !isAbsolutePath(file.path) ? file.path : shownPath(home, checkout.folder, path)
}

async function examineFiles(
  home: Home,
  files: EditedFile[],
  { work, startedAt }: WorkspaceInput,
): Promise<Examination> {
  const { claims, unplaced } = await locate(home, files, work.folders)
  const session = { startedAt: startedAt ?? 0, commits: work.delivery.commits }
  let main: Survey | undefined
  const surveys = [...claims.values()].map(async ({ checkout, claims: own }) => {
    if (checkout === home.checkout) {
      // What else has changed in a stand-in has nothing to do with the task.
      main = await surveyCheckout(checkout, own, home.standsFor ? null : checkout.prefix, session)
      return main.findings
    }
    // Trouble in a second repository costs only its own files.
    return surveyCheckout(checkout, own, null, session).then(
      (survey) => survey.findings,
      (error: unknown) => {
        unplaced.push(...own.map(({ file }) => ({ file, problem: toProblem(error, checkout.folder) })))
        return []
      },
    )
  })
  const findings = (await Promise.all(surveys)).flat()
  return { home, main, findings, unplaced: unplaced.filter(({ file }) => isWorthListing(file)) }
}

export async function examine(input: WorkspaceInput, signal: AbortSignal): Promise<Examination> {
  const { folder, work } = input
  const home = await openWorkspace(folder, work, signal)
  const { files, gone } = await filesAt(home, folder ?? home.logged, work)
  const examination = await examineFiles(home, [...files.values()], input)
  const foreign = gone.filter((each) => !isSameProject(home, work, each, examination.findings))
  if (foreign.length === 0) return examination
  if (home.standsFor && foreign.some((each) => each.folder === folder)) throwProblem(home.standsFor)
  const lost = foreign.flatMap(({ files: own, problem }) => [...own.keys()].map((file) => ({ file, problem })))
  for (const { file } of lost) files.delete(file)
  const rest = await examineFiles(home, [...files.values()], input)
  return { ...rest, unplaced: [...rest.unplaced, ...lost.filter(({ file }) => isWorthListing(file))] }
}

export function unverified(file: EditedFile, problem: Problem): Change {
  const last = file.edits.at(-1)
  return {
    path: file.path,
    verdict: 'unverified',
    kind: last?.type === 'delete' ? 'deleted' : file.renamedFrom ? 'renamed' : 'modified',
    renamedFrom: file.renamedFrom,
    ignored: false,
    ...NOT_MEASURED,
    foundIn: null,
    editUnconfirmed: last?.unconfirmed ?? false,
    problem,
    source: last?.source ?? null,
  }
}
