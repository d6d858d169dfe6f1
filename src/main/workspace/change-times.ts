// When each file last changed, by the log and by the disk.
import { join } from 'node:path'
import { ProblemError } from '../../shared/problem'
import type { Edit, EditedFile } from '../analysis/edits'
import { runsOf, type Work } from '../analysis/work'
import { changedAt, inBatches } from './contents'
import type { ClaimedChange, FileChange } from './file-change'
import { shownPath, type Workspace } from './find-repository'
import { pathsMovedSince } from './history'
import { isAbsolutePath } from './paths'
import { type Changed, type Clocks, endOf } from './staleness'
import { pathOf, type TaskChanges } from './task-changes'

const MOST_TIMED = 500

export const inLog = ({ path, edits }: EditedFile): Changed => ({ path, edit: edits.at(-1) })

/** Files that a pull, a reset or a switch of branch may have rewritten since the last check. */
async function movedByGit({ checkout }: Workspace, checkedAt: number): Promise<string[]> {
  if (checkout instanceof ProblemError || (await changedAt(join(checkout.gitDir, 'logs', 'HEAD'))) <= checkedAt)
    return []
  return pathsMovedSince(checkout, checkedAt, checkout.prefix)
}

/** The log has the time of the agent's own deletion, which the disk can only hint at. */
const timedFile = ({ change: { kind, verdict }, checkout, path }: FileChange): string | null =>
  kind === 'deleted' && (verdict === 'present' || verdict === 'committed') ? null : `${checkout.folder}/${path}`

/** An edit with no result, of which git finds no trace, was never made. If it was undone, the file's time says so. */
function landedEdit({
  file,
  change: { verdict, foundIn },
  expected,
}: FileChange & Partial<ClaimedChange>): Edit | undefined {
  const last = file?.edits.at(-1)
  const isAbsent =
    ((verdict === 'missing' || verdict === 'altered') && !foundIn) || expected?.last.unconfirmed === false
  if (last?.shell && expected) return expected.last
  return last?.unconfirmed && isAbsent ? file?.edits.findLast((edit) => !edit.unconfirmed) : last
}

export async function changeTimes(
  { workspace, main, fileChanges, unplaced }: TaskChanges,
  work: Work,
  clocks: Clocks,
): Promise<Changed[]> {
  const lastCheck = runsOf(work).findLast((run) => run.check)
  if (!lastCheck) return []
  const root = workspace.checkout instanceof ProblemError ? workspace.folder : workspace.checkout.folder
  const checkedAt = endOf(lastCheck, clocks)
  const moved = checkedAt ? await movedByGit(workspace, checkedAt) : []
  const others = [...moved.slice(0, MOST_TIMED), ...(main?.unlisted.slice(0, MOST_TIMED) ?? [])]
  const files: (Changed & { onDisk: string | null })[] = [
    ...fileChanges.map((each) => ({ path: pathOf(workspace, each), edit: landedEdit(each), onDisk: timedFile(each) })),
    ...unplaced.map(({ file }) => ({
      ...inLog(file),
      onDisk: isAbsolutePath(file.path) ? null : `${workspace.folder}/${file.path}`,
    })),
    ...others.map((path) => ({ path: shownPath(workspace, root, path), onDisk: `${root}/${path}` })),
  ]
  return inBatches(files, 32, async ({ onDisk, ...file }) => (onDisk ? { ...file, at: await changedAt(onDisk) } : file))
}
