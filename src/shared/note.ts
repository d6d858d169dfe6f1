import type { Language } from './settings'
import type { Source } from './source'
import type { Verdict } from './work'

/** What stands in the place of a secret. */
export const MASK = '[masked]'

export const HEADINGS = ['goal', 'constraints', 'changes', 'findings', 'verification', 'next-step'] as const
export type Heading = (typeof HEADINGS)[number]

export type LineTag = 'lost' | 'to-confirm' | 'hypothesis' | 'stale' | 'passed' | 'failed'

export interface NoteLine {
  /** Stable as the task moves on, so that edits keep their place. */
  id: string
  /** One line of plain text in which `backticks` mark code, or with `quote` somebody's words. Secrets are masked. */
  text: string
  /** `text` is quoted with its lines. `label`, plain text like any other line, says what it is. */
  quote?: { by: 'user' | 'agent' | 'plan'; label: string; shortened: boolean }
  /** History, which is not presented as true now. */
  earlier?: boolean
  tags: LineTag[]
  verdict: Verdict | null
  /** A record, `git`, or null for the person's own line. */
  source: Source | 'git' | null
  pinned: boolean
  edited: boolean
  /** For an edited line, what it said before: what a further edit passes as `original`. */
  original?: string
  /** Dropped by the person, or cut to fit the budget. Either way it is not in `markdown`. */
  omitted: 'dropped' | 'cut' | null
}

export interface Note {
  taskId: string
  language: Language
  /** Why and where the task stopped. */
  headline: string
  sections: { heading: Heading; title: string; lines: NoteLine[] }[]
  markdown: string
  /** An estimate. */
  tokens: number
  /** Kinds of secret that were masked, each with a hint too short to give it away. */
  masked: { kind: string; hint: string }[]
  /** When git was asked. */
  checkedAt: string
  /** The person's edits, or this saved copy, were made on a history that has changed since. */
  outdated: boolean
}

/** The person's change to one line. An id that the note does not have adds a line. */
export interface LineEdit {
  lineId: string
  heading: Heading
  /** The line as it stood, so that a pinned line outlives its fact. Empty for a line that the person added. */
  original: string
  text: string | null
  pinned: boolean
  /** Set when it is stored, in epoch milliseconds. Only a later compaction can lose the line. */
  pinnedAt?: number
  dropped: boolean
}

export interface NoteFinding {
  type:
    | 'claimed-unchanged'
    | 'change-not-mentioned'
    | 'unproven-pass'
    | 'rule-left-out'
    | 'failure-left-out'
    | 'not-committed'
    | 'not-pushed'
    | 'not-clean'
  /** The path, claim, rule or test concerned. */
  subject: string
  message: string
  /** For a false claim, the sentence of the note that makes it. `message` ends with it. */
  sentence?: string
  source: Source | null
}

export interface NoteCheck {
  mismatches: NoteFinding[]
  /** Claims that git or the log bears out. */
  confirmed: string[]
  /** What could not be checked, and why. */
  unchecked: string[]
}
