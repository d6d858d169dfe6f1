// Files read again after a compaction although nothing about them had changed.

import { digestOf as hash } from '../../model/hash'
import { editsOf, movesTheTree, printsWhole, readsOf } from '../../shell'
import type { Step, StepOf } from '../step'
import { clip } from '../text'

/** The last read of a file that, as far as the log shows, has not changed since. */
interface Read {
  path: string
  range: string | null
  /** Null where the output also holds other files. */
  digest: number | null
  /** How many compactions had come before it. */
  epoch: number
}

export interface Reads {
  files: Read[]
  /** Compactions so far. */
  epoch: number
  branch: string | null
}

export const NO_READS: Reads = { files: [], epoch: 0, branch: null }

const MOST_READS = 100

/** Enough to notice a change made outside the log, without a pass over every byte that was read. */
const digestOf = (output: string): number => hash(`${output.length}${output.slice(0, 24)}`)

function readsIn({ action, outcome, output }: StepOf<'result'>, epoch: number): Read[] {
  if (outcome !== 'passed') return []
  if (action.type === 'read')
    return [{ path: action.path, range: action.range ?? null, digest: digestOf(output), epoch }]
  if (action.type !== 'command') return []
  const paths = action.reads ?? readsOf(action.command)
  if (paths.length === 0) return []
  const alone = paths.length === 1
  const range = printsWhole(action.command) ? null : clip(action.command, 200)
  return paths.slice(0, MOST_READS).map((path) => ({ path, range, digest: alone ? digestOf(output) : null, epoch }))
}

function isReread(files: Read[], again: Read): boolean {
  const first = files.findLast(({ path, range }) => path === again.path && (range === again.range || range === null))
  if (!first || first.epoch === again.epoch) return false
  return first.range !== again.range || first.digest === null || again.digest === null || first.digest === again.digest
}

export const rereadsIn = (step: StepOf<'result'>, { files, epoch }: Reads): string[] =>
  readsIn(step, epoch)
    .filter((read) => isReread(files, read))
    .map(({ path }) => path)

export const editedPaths = ({ action }: StepOf<'call'>): string[] =>
  action.type === 'edit' ? action.edits.map(({ path }) => path) : []

function withRead(files: Read[], added: Read): Read[] {
  const others = files.filter(({ path, range }) => path !== added.path || range !== added.range)
  if (others.push(added) > MOST_READS) others.shift()
  return others
}

/** Forgets the reads that a call makes out of date. */
function withoutChanged(files: Read[], step: StepOf<'call'>): Read[] {
  if (files.length === 0) return files
  const { action } = step
  if (action.type === 'command' && movesTheTree(action.command)) return []
  const paths = action.type === 'command' ? editsOf(action.command).map(({ path }) => path) : editedPaths(step)
  const isEdited = ({ path }: Read): boolean => paths.includes(path)
  return paths.length > 0 && files.some(isEdited) ? files.filter((read) => !isEdited(read)) : files
}

export function foldReads(reads: Reads, step: Step): Reads {
  const { epoch, branch } = reads
  let { files } = reads
  if (step.kind === 'compaction') return { files, epoch: epoch + 1, branch }
  if (step.kind === 'session' && step.info.branch && step.info.branch !== branch)
    return { files: branch === null ? files : [], epoch, branch: step.info.branch }
  if (step.kind === 'call') files = withoutChanged(files, step)
  if (step.kind === 'result') files = readsIn(step, epoch).reduce(withRead, files)
  return files === reads.files ? reads : { files, epoch, branch }
}
