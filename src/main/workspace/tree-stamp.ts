import { hash } from 'node:crypto'
import { ProblemError, toProblem } from '../../shared/problem'
import { changedAt, inBatches } from './contents'
import { openWorkspace } from './find-repository'
import { withDeadline } from './git'
import { readStatus } from './repository'

const MOST_TIMED = 2000

/** Changes with a commit, a switch of branch or an edit, and costs far less than checking a task. Never rejects. */
export function treeStamp(folder: string): Promise<string> {
  return withDeadline(folder, async (signal) => {
    const { checkout } = await openWorkspace(folder, signal)
    if (checkout instanceof ProblemError) throw checkout
    const { branch, head, entries } = await readStatus(checkout, checkout.prefix)
    const timed = [...entries.keys()].slice(0, MOST_TIMED)
    const times = await inBatches(timed, 32, (path) => changedAt(`${checkout.folder}/${path}`))
    return hash('sha1', JSON.stringify([branch, head, [...entries.values()], times]))
  }).catch((error: unknown) => toProblem(error, folder).code)
}
