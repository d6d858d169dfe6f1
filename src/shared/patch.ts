import type { Note } from './note'

export const LEFT_OUT_REASONS = [
  'secret',
  'filtered',
  'too-large',
  'unreadable',
  'other-repository',
  'ignored',
  'altered',
  'not-own',
] as const
export type LeftOutReason = (typeof LEFT_OUT_REASONS)[number]

export interface Patch {
  /** Empty when the task has no uncommitted change that can be given. */
  text: string
  masked: Note['masked']
  /** Changed files that are not in it. Paths are as in a `Change`. */
  leftOut: { path: string; reason: LeftOutReason }[]
}
