// The verdict on one edited file, from what the log, the disk and git say. Pure.
import type { Verdict } from '../../shared/work'
import type { Edit, EditedFile } from '../analysis/edits'
import type { Content } from './contents'
import { cancelsOut, type Expected, expectedOf, isFound, matchOf } from './edit-match'

export interface Version {
  commit: string
  /** Git keeps whole seconds. */
  at: number
  content: Content | null
}

export interface FileState {
  disk: Content | null
  head: Content | null
  /** Git lists it as changed, or ignores it. */
  dirty: boolean
  /** A filter stands between the disk and git's objects, so the two cannot be compared. */
  filtered: boolean
  /** The file as it was before the first commit to it since the agent began on it. Undefined without such a commit. */
  base: Content | null | undefined
  /** The file in some of the commits since then, oldest first. */
  versions: Version[]
}

export interface Judgement {
  /** Null when the agent's edits add up to nothing, as with a scratch file that it removed again. */
  verdict: Verdict | null
  expected: Expected
  /** The first commit that holds the edit. */
  version: Version | undefined
}

export const isSince = (commitAt: number, at: number): boolean => commitAt + 1000 > at
const isSame = (one: Content | null, other: Content | null): boolean =>
  one === other || (typeof one?.text === 'string' && one.text === other?.text)

function verdictOnFound(expected: Expected, state: FileState, version: Version | undefined): Verdict | null {
  const { disk, head, dirty, versions } = state
  const [onDisk, inHead] = [matchOf(expected, disk), matchOf(expected, head)]
  if (dirty)
    return version && (inHead === 'exact' || (inHead === 'holds' && onDisk === 'holds')) ? 'committed' : 'present'
  if (versions.some(({ at }) => isSince(at, expected.last.at))) return 'committed'
  // Git can be told to overlook a file's changes.
  if (isFound(onDisk) && !isFound(inHead) && inHead !== 'unknown') return 'present'
  if (onDisk !== 'exact') return 'missing'
  return !disk || cancelsOut(expected) ? null : 'committed'
}

function verdictOnLost(expected: Expected, state: FileState, version: Version | undefined): Verdict {
  const { disk, head, dirty, base, versions } = state
  if (dirty && !isSame(disk, head)) return 'altered'
  const isReverted = version !== undefined && matchOf(expected, disk) === 'undone'
  if (isReverted || (base !== undefined && isSame(disk, base))) return 'missing'
  return version || versions.some(({ at }) => at > expected.last.at) ? 'altered' : 'missing'
}

/** Whether anything shows that an edit took place. One with no result may not have, and `sed` may match nothing. */
function leftItsMark(expected: Expected, { disk, dirty, versions }: FileState): boolean {
  const { last } = expected
  const match = matchOf(expected, disk)
  if (last.shell && match === 'unknown') return dirty || versions.some(({ at }) => isSince(at, last.at))
  return isFound(match) || (!last.unconfirmed && last.shell !== 'failed')
}

/** Of edits that left no mark, the ones before them are what there is to find. */
function whatToExpect({ edits, earlier }: EditedFile, state: FileState): Expected | null {
  const all = expectedOf(edits, earlier)
  if (!all || leftItsMark(all, state)) return all
  const isSure = ({ unconfirmed, shell, partial }: Edit): boolean =>
    !unconfirmed && shell !== 'failed' && !(shell && partial)
  return expectedOf(edits.slice(0, edits.findLastIndex(isSure) + 1), earlier) ?? all
}

export function judge(file: EditedFile, state: FileState): Judgement | null {
  const expected = whatToExpect(file, state)
  if (!expected) return null
  const match = matchOf(expected, state.disk)
  const later = state.versions.filter(({ at }) => isSince(at, expected.last.at))
  const version = later.find(({ content }) => isFound(matchOf(expected, content)))
  if (match === 'unknown' && state.disk?.problem) return { verdict: 'unverified', expected, version }
  if (state.filtered && isFound(match) && later.length > 0)
    return { verdict: state.dirty ? 'unverified' : 'committed', expected, version }
  const isLost = match === 'undone' || match === 'differs'
  const verdict = isLost ? verdictOnLost(expected, state, version) : verdictOnFound(expected, state, version)
  return { verdict, expected, version }
}
