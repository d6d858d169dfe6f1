import type { Action } from '../model/events'
import { sumOf } from '../model/hash'
import type { Step } from './step'

/** Raise it whenever a log that has not changed would get other marks. Old fingerprints then start over, quietly. */
export const FINGERPRINT_SCHEME = 2

/** One fixed-width mark for each message and result: what it means, without times, costs or display flags. */
export interface Fingerprint {
  marks: string
  /** How much of `marks` is history. Agents still fill in the last reply and the calls in flight. */
  settled: number
}

/** A short stand-in for a history, to store beside something that was made from it. */
export interface Basis {
  scheme: number
  length: number
  sum: number
}

export const NO_FINGERPRINT: Fingerprint = { marks: '', settled: 0 }

const MARK_LENGTH = 6
const ROW = 'm'
const RESULT = 'r'
/** Tool text is most of a log, so this many of its characters, evenly spread, stand for it along with its length. */
const SAMPLES = 128

const sampledSum = (text: string, seed: number): number => sumOf(text, seed, Math.ceil(text.length / SAMPLES))

function sumOfAction(action: Action): number {
  if (action.type === 'command') return sumOf(action.command, 5)
  if (action.type === 'read') return sumOf(action.path, sumOf(action.range ?? '', 6))
  if (action.type === 'other') return sampledSum(action.detail, 7)
  let sum = 8
  for (const edit of action.edits) {
    sum = sumOf(edit.path, sum)
    if (edit.type === 'write') sum = sampledSum(edit.content, sum)
    if (edit.type !== 'patch') continue
    for (const { before, after } of edit.hunks) sum = sampledSum(after, sampledSum(before, sum))
  }
  return sum
}

/** Six bits to a character, chosen so that JSON needs no escapes but the odd backslash. */
function mark(type: string, sum: number): string {
  const digit = (shift: number): number => 48 + (((sum ^ (sum >>> 30)) >>> shift) & 63)
  return type + String.fromCharCode(digit(0), digit(6), digit(12), digit(18), digit(24))
}

function markOf(step: Step): string {
  switch (step.kind) {
    case 'prompt':
      return mark(ROW, sumOf(step.text, 1))
    case 'reply':
      return mark(ROW, sumOf(step.text, 2))
    case 'call':
      return mark(ROW, sumOfAction(step.action))
    case 'result':
      // An agent that repairs a crashed log makes up such results; they add nothing to what happened.
      return step.outcome === 'unknown' ? '' : mark(RESULT, sampledSum(step.output, step.outcome === 'passed' ? 3 : 4))
    default:
      return ''
  }
}

/** `idle` says that no call was in flight before this step. */
export function foldFingerprint(before: Fingerprint, step: Step, idle: boolean): Fingerprint {
  const { marks } = before
  if (step.kind === 'turn-end') return before.settled === marks.length ? before : { marks, settled: marks.length }
  const added = markOf(step)
  if (added === '') return before
  return { marks: marks + added, settled: idle ? marks.length : before.settled }
}

/** The first row whose meaning differs, or null if the history only grew. */
export function firstChangedRow(before: Fingerprint, after: Fingerprint): number | null {
  if (after.marks.slice(0, before.settled) === before.marks.slice(0, before.settled)) return null
  let rows = 0
  for (let start = 0, same = true; same; start += MARK_LENGTH) {
    if (before.marks.startsWith(ROW, start)) rows++
    same = after.marks.startsWith(before.marks.slice(start, start + MARK_LENGTH), start)
  }
  return Math.max(rows, 1)
}

export function basisOf({ marks }: Fingerprint, length: number): Basis {
  return { scheme: FINGERPRINT_SCHEME, length, sum: sumOf(marks.slice(0, length), 0) }
}

export function compareWithBasis(
  fingerprint: Fingerprint,
  basis: Basis,
): 'same' | 'grown' | 'changed' | 'other-scheme' {
  if (basis.scheme !== FINGERPRINT_SCHEME) return 'other-scheme'
  if (basisOf(fingerprint, basis.length).sum !== basis.sum) return 'changed'
  return fingerprint.marks.length === basis.length ? 'same' : 'grown'
}
