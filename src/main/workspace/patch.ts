import { ProblemError } from '../../shared/problem'
import { treePatch } from './diffs'
import { openHome, type WorkspaceInput } from './examine'
import { withDeadline } from './git'
import { readStatus } from './repository'

const MOST_PATCHED = 1000

/** The uncommitted changes in the workspace, without ignored files, for `git apply` at the repository's root. */
export function patchOf(input: WorkspaceInput): Promise<string> {
  return withDeadline(input.folder ?? '', async (signal) => {
    const { checkout } = await openHome(input.folder, signal)
    if (checkout instanceof ProblemError) throw checkout
    const entries = [...(await readStatus(checkout, checkout.prefix)).entries.values()]
    if (entries.length > MOST_PATCHED)
      throw new ProblemError('too-large', input.folder, `more than ${MOST_PATCHED} files have changed`)
    return treePatch(checkout, entries, ['--binary'])
  })
}
