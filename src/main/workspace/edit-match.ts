// Whether a text holds an agent's edits. Pure.

import { type EditSample, type Hunk, withSamplesOf } from '../analysis/edit-samples'
import type { Edit } from '../analysis/edits'
import { digestOfVisible } from '../model/hash'
import { maskLike, maskWithTags } from '../secrets'
import type { Content } from './contents'

export interface Expected {
  last: Edit
  /** Lines that the edits added and did not take out again, and the reverse. All are squashed. */
  added: string[]
  removed: string[]
  /** Of each edit, forgotten ones too. */
  samples: EditSample[]
}

/**
 * `exact`: the last edit is there as it was made. `holds`: the edits are there, allowing for a formatter or a touch-up.
 * `undone`: the text from before the last edit is back. `unknown`: the log does not say what changed.
 */
export type Match = 'exact' | 'holds' | 'unknown' | 'undone' | 'differs'

/** The share of added lines that must still be there. */
const ENOUGH = 0.8
/** A line that has more than this share of another's words is that line, touched up. */
const ALIKE = 2 / 3
/** A shorter text is found in any file. */
const TELLING_LENGTH = 4

/** Leaves out what formatters change. */
const squash = (text: string): string => text.replace(/[\s'"`;,()\\]+/g, '')
const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map(squash)
    .filter((line) => /[\p{L}\p{N}]/u.test(line))

function applyHunk(added: Set<string>, removed: Set<string>, hunk: Hunk, certain: boolean): void {
  const [before, after] = [linesOf(hunk.before), linesOf(hunk.after)]
  const [had, has] = [new Set(before), new Set(after)]
  const [hadText, hasText] = [before.join(''), after.join('')]
  // A hunk can begin or end in the middle of a line that an earlier one added.
  const edges = [
    squash(hunk.before.split('\n', 1)[0] ?? ''),
    squash(hunk.before.slice(hunk.before.lastIndexOf('\n') + 1)),
  ]
  const gone = before.filter((line) => !has.has(line) && !added.has(line))
  for (const line of added) {
    const cut = edges.some((edge) => edge !== '' && line !== edge && line.includes(edge))
    if (cut || (hadText.includes(line) && !hasText.includes(line))) added.delete(line)
  }
  if (!certain) return
  for (const line of after) if (!had.has(line) && !removed.delete(line)) added.add(line)
  for (const line of gone) removed.add(line)
}

/** Replays a file's edits, so that later ones supersede earlier ones. */
export function expectedOf(edits: Edit[], earlier: EditSample[] = []): Expected | null {
  const last = edits.at(-1)
  const [added, removed] = [new Set<string>(), new Set<string>()]
  for (const edit of edits) {
    if (edit.type !== 'patch' || edit.partial) for (const lines of [added, removed]) lines.clear()
    for (const hunk of edit.hunks) applyHunk(added, removed, hunk, edit === last || !edit.unconfirmed)
  }
  return last ? { last, added: [...added], removed: [...removed], samples: edits.reduce(withSamplesOf, earlier) } : null
}

/** The agent took back all that it had changed. */
export const cancelsOut = ({ last, added, removed }: Expected): boolean =>
  last.type === 'patch' &&
  added.length + removed.length === 0 &&
  last.hunks.some((hunk) => squash(hunk.before) !== squash(hunk.after))

function sideIn(text: string, before: string, after: string): 'before' | 'after' | null {
  if (before === after) return null
  const hasBefore = before !== '' && text.includes(before)
  // What a deletion leaves is there either way.
  if (hasBefore && before.includes(after)) return 'before'
  return text.includes(after) ? 'after' : hasBefore ? 'before' : null
}

const withLf = (text: string): string => text.replaceAll('\r\n', '\n')

// One text is compared with many edits when a moved file is sought.
function remembered<T>(work: (text: string) => T): (content: Content) => T {
  const known = new WeakMap<Content, T>()
  return (content) => {
    const value = known.get(content) ?? work(content.text ?? '')
    known.set(content, value)
    return value
  }
}
const digestFor = remembered(digestOfVisible)
const squashedFor = remembered(squash)
const maskedDigestFor = remembered((text) => digestOfVisible(maskWithTags(text)))

/** Edits are kept with their secrets masked, so the same are masked in what they are compared with. */
function maskedLike({ last, added, removed }: Expected, content: Content): Content {
  const excerpts = [...last.hunks.flatMap(({ before, after }) => [before, after]), ...added, ...removed]
  const text = content.text && maskLike(excerpts, content.text)
  return text === content.text ? content : { text }
}

const wordsOf = (line: string): string[] => line.match(/[\p{L}\p{N}_$]+/gu) ?? []

/** Whether one of the edits has been taken back, whatever became of the others. */
function isUndone({ added, removed, context, needsOld }: EditSample, content: Content): boolean {
  const has = (text: string): boolean => squashedFor(content).includes(squash(text))
  if (context !== undefined) return has(context)
  if (added.some(has)) return false
  if (squash(removed).length >= TELLING_LENGTH && has(removed)) return true
  const lines = (content.text ?? '').split('\n')
  const isTouchedUp = (words: string[]): boolean =>
    lines.some((line) => words.filter((word) => line.includes(word)).length > words.length * ALIKE)
  return !needsOld && squash(removed).length < TELLING_LENGTH && !added.map(wordsOf).some(isTouchedUp)
}

export function matchOf(expected: Expected, file: Content | null): Match {
  const { last, added, removed } = expected
  if (last.type === 'delete') return file ? 'undone' : 'exact'
  if (!file) return 'differs'
  const content = maskedLike(expected, file)
  const { text } = content
  if (text === null) return 'unknown'
  if (last.digest !== undefined && (last.digest === digestFor(file) || last.digest === maskedDigestFor(file)))
    return 'exact'
  const squashed = squashedFor(content)
  const hunks = last.type === 'patch' ? last.hunks : []
  const sides = hunks.map(
    ({ before, after }) =>
      sideIn(text, withLf(before), withLf(after)) ?? sideIn(squashed, squash(before), squash(after)),
  )
  if (sides.includes('before') && !sides.includes('after')) return 'undone'
  if (expected.samples.some((sample) => isUndone(sample, content))) return 'differs'
  const isIntact = sides.at(-1) === 'after'
  const share = (lines: string[]): number => lines.filter((line) => squashed.includes(line)).length / lines.length
  const written = hunks.flatMap((hunk) => linesOf(hunk.after))
  if (added.length > 0) {
    const newest = added.filter((line) => written.includes(line))
    if (share(added) < ENOUGH || share(newest) < 0.5) return 'differs'
    return isIntact ? 'exact' : 'holds'
  }
  if (isIntact) return 'exact'
  if (last.hunks.length === 0 || (last.partial && last.hunks.every((hunk) => hunk.after === ''))) return 'unknown'
  return share(written) >= 0.5 && !(share(removed) > 1 - ENOUGH) ? 'holds' : 'differs'
}

export const isFound = (match: Match): boolean => match === 'exact' || match === 'holds'
