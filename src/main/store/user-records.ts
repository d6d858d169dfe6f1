// The stored form of the person's data. A change to a kind needs a migration in `user-data.ts`.
import * as v from 'valibot'
import { HEADINGS, type LineEdit, type Note } from '../../shared/note'
import { LANGUAGES } from '../../shared/settings'

const text = v.string()
const time = v.number()
const basis = v.object({ scheme: v.number(), length: v.number(), sum: v.number() })
const status = v.picklist([
  'running',
  'waiting',
  'interrupted',
  'stopped',
  'error',
  'rate-limited',
  'max-tokens',
  'blocked',
  'completed',
])

const lineEdit: v.GenericSchema<LineEdit> = v.object({
  lineId: text,
  heading: v.picklist(HEADINGS),
  original: text,
  text: v.nullable(text),
  pinned: v.boolean(),
  pinnedAt: v.optional(time),
  dropped: v.boolean(),
})

const noteLine = v.object({
  id: text,
  text,
  quote: v.optional(v.object({ by: v.picklist(['user', 'agent', 'plan']), label: text, shortened: v.boolean() })),
  earlier: v.optional(v.boolean()),
  tags: v.array(v.picklist(['lost', 'to-confirm', 'hypothesis', 'stale', 'passed', 'failed'])),
  verdict: v.nullable(v.picklist(['present', 'committed', 'altered', 'missing', 'unclaimed', 'unverified'])),
  source: v.nullable(
    v.union([
      v.literal('git'),
      v.object({
        file: text,
        record: v.number(),
        row: v.optional(v.number()),
        session: v.optional(v.object({ id: text, row: v.optional(v.number()) })),
      }),
    ]),
  ),
  pinned: v.boolean(),
  edited: v.boolean(),
  omitted: v.nullable(v.picklist(['dropped', 'cut'])),
})

const note: v.GenericSchema<Note> = v.object({
  taskId: text,
  language: v.picklist(LANGUAGES),
  headline: text,
  sections: v.array(v.object({ heading: v.picklist(HEADINGS), title: text, lines: v.array(noteLine) })),
  markdown: text,
  tokens: v.number(),
  masked: v.array(v.object({ kind: text, hint: text })),
  checkedAt: text,
  outdated: v.boolean(),
})

/** Keyed by task id, except where said. */
export const RECORDS = {
  /** Keyed by the setting's name, so that two processes can change different settings at once. */
  setting: v.unknown(),
  /** Covers one interruption: `stamp` spares reading the log, and the rest recognises it after a rewrite. */
  dismissal: v.object({ stamp: text, status, turn: v.number(), basis: v.nullable(basis) }),
  edits: v.object({ lines: v.array(lineEdit), basis }),
  workspace: text,
  'resume-at-reset': v.object({ resetsAt: time, language: v.picklist(LANGUAGES) }),
  /** An agent was started for the task as it stood at `updatedAt`, and no other is until `until`. */
  starting: v.object({ updatedAt: text, until: time }),
  /** `to` is null until the new session appears. */
  handoff: v.object({ agent: text, at: time, to: v.nullable(text) }),
  /** `to` is the later task that the person linked this one to, and `not` those that they unlinked from it. */
  link: v.object({ to: v.nullable(text), not: v.array(text), at: time }),
  /** What the list shows of a stalled task once its log is gone. */
  'kept-task': v.object({
    agent: text,
    sessionId: text,
    title: text,
    workspace: v.nullable(text),
    root: text,
    logFile: text,
    status,
    updatedAt: text,
  }),
  'kept-note': note,
  /** Nothing of the task is read or kept any more. `logs` are the keys of those that it had. */
  forgotten: v.object({ logs: v.array(text) }),
  /** Under `last`, up to when stalls have been announced; under `look`, when a window was last used. With what was running then. */
  seen: v.object({ at: time, running: v.array(text) }),
} as const

export type RecordKind = keyof typeof RECORDS
export type RecordOf<Kind extends RecordKind> = v.InferOutput<(typeof RECORDS)[Kind]>
