// One look at a task's workspace, shared by the list of changes, the diffs and the patch.
import { type Problem, ProblemError, toProblem } from '../../shared/problem'
import type { Change } from '../../shared/work'
import { byMoment, type EditedFile } from '../analysis/edits'
import { filesOf, runsOf, type Work } from '../analysis/work'
import { editsOf } from '../shell'
import type { Finding } from './findings'
import { type Home, locate, realPath } from './locate'
import { NOT_MEASURED } from './measure'
import { below, isAbsolutePath, localPath, onAnotherSystem } from './paths'
import { openCheckout } from './repository'
import { type Survey, surveyCheckout } from './survey'

export interface WorkspaceInput {
  folder: string | null
  work: Work
  /** What the log recorded. */
  branch?: string | undefined
  head?: string | undefined
  startedAt: number | null
}

export interface Examination {
  home: Home
  /** Of the workspace's own repository, if it has one. */
  main: Survey | undefined
  findings: Finding[]
  unplaced: { file: EditedFile; problem: Problem }[]
}

export async function openHome(logged: string | null, signal: AbortSignal): Promise<Home> {
  if (!logged) throw new ProblemError('no-workspace', null, 'the log does not say which folder the task worked in')
  const local = localPath(logged, process.platform)
  if (!local) throw onAnotherSystem(logged)
  const checkout = await openCheckout(local, signal).catch((error: unknown) => {
    if (!(error instanceof ProblemError)) throw error
    // A folder that is no repository can still have some below it.
    if (error.problem.code === 'not-a-repository') return error
    throw error.problem.code === 'folder-gone' && /^(?:\\|[A-Za-z]:)/.test(logged) && process.platform !== 'win32'
      ? onAnotherSystem(logged)
      : error
  })
  return { logged, folder: await realPath(local), checkout, signal }
}

/** How a path of a repository is shown: relative to the workspace, or absolute outside it. */
export const shownPath = (home: Home, root: string, path: string): string =>
  below(home.folder, `${root}/${path}`) ?? `${root}/${path}`

export function pathOf(home: Home, { file, moved, checkout, path }: Finding): string {
  return file && !moved && !isAbsolutePath(file.path) ? file.path : shownPath(home, checkout.folder, path)
}

/** Whether a command removes a file or a folder above it. Its shell may have been in any folder. */
function removes(command: string, path: string): boolean {
  const parents = path.split('/').map((_name, at, names) => `/${names.slice(0, at + 1).join('/')}`)
  return editsOf(command)
    .flatMap((edit) => (edit.type === 'delete' ? [edit.path] : []))
    .map((arg) => `/${arg.replaceAll('\\', '/').replace(/^\.?\/|\/$/g, '')}`)
    .some((target) => parents.some((parent) => parent.endsWith(target) || target.endsWith(parent)))
}

/** Drops the files that the agent made and then removed from its shell: they are not missed. */
function withoutTidied(findings: Finding[], work: Work): Finding[] {
  const isGone = ({ change }: Finding): boolean =>
    change.verdict === 'missing' && change.kind === 'added' && !change.foundIn
  if (!findings.some(isGone)) return findings
  const removals = runsOf(work).filter(
    ({ command, outcome }) => outcome !== 'unknown' && /\b(?:rm|del|Remove-Item) /.test(command),
  )
  return findings.filter((finding) => {
    const last = finding.file?.edits.at(-1)
    return (
      !last ||
      !isGone(finding) ||
      !removals.some((run) => byMoment(run, last) > 0 && removes(run.command, finding.file?.path ?? ''))
    )
  })
}

export async function examine({ folder, work, startedAt }: WorkspaceInput, signal: AbortSignal): Promise<Examination> {
  const home = await openHome(folder, signal)
  const { claims, unplaced } = await locate(home, filesOf(work))
  const session = { startedAt: startedAt ?? 0, commits: work.delivery.commits }
  let main: Survey | undefined
  const surveys = [...claims.values()].map(async ({ checkout, claims: own }) => {
    if (checkout === home.checkout) {
      main = await surveyCheckout(checkout, own, checkout.prefix, session)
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
  const findings = withoutTidied((await Promise.all(surveys)).flat(), work)
  return { home, main, findings, unplaced }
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
