import type { Source } from '../../shared/source'
import type { CallInFlight, Ending, Todo, TurnError, WaitReason } from '../../shared/task'
import type { Action } from '../model/events'
import { RECORDS_OF_A_TURN, unknownCause } from '../model/unknown'
import { appendMasked } from '../secrets'
import type { Step, StepOf } from './step'
import { clip, clipStart } from './text'
import { typeName } from './unknown-records'

export interface TurnEnd {
  ending: Ending
  cause: string | null
  error: TurnError | null
  resetsAt: number | null
  source: Source
  /** How many unknown records have followed a completion. */
  unread?: number
}

/** How far the last turn got. */
export interface Progress {
  /** The record that opened it, or opened it again. Null before any turn. */
  opened: Source | null
  end: TurnEnd | null
  waits: { id: string; reason: WaitReason; text: string; source: Source }[]
  /** Its calls with no result, or with one that leaves their effect unknown and nothing done since. */
  inFlight: (CallInFlight & { id: string; cutOff: boolean })[]
  partialReply: string | null
  lastReply: { text: string; source: Source } | null
  todos: { items: Todo[]; source: Source } | null
  /** The last test, build or lint run whose outcome is known. */
  lastCheck: { failed: boolean; at: number | null; source: Source } | null
  /** The turn before, if it left calls in flight and this one has only been opened. */
  previous: Progress | null
}

export const NO_PROGRESS: Progress = {
  opened: null,
  end: null,
  waits: [],
  inFlight: [],
  partialReply: null,
  lastReply: null,
  todos: null,
  lastCheck: null,
  previous: null,
}

const TEXT_LENGTH = 2000
const MAX_IN_FLIGHT = 20

export function describeAction(action: Action, tool: string): string {
  switch (action.type) {
    case 'command':
      return action.command
    case 'read':
      return action.path
    case 'edit':
      return action.edits.map(({ path }) => path).join(', ')
    case 'other':
      return `${tool} ${action.detail}`.trim()
  }
}

const without = <Item extends { id: string }>(items: Item[], id: string): Item[] =>
  items.some((item) => item.id === id) ? items.filter((item) => item.id !== id) : items

/** A spread, written out: this runs at nearly every step, where Node 20's own is several times slower. */
function revised(before: Progress, change: Partial<Progress>): Progress {
  const { opened = before.opened, end = before.end, waits = before.waits, inFlight = before.inFlight } = change
  const { partialReply = before.partialReply, lastReply = before.lastReply } = change
  const { todos = before.todos, lastCheck = before.lastCheck, previous = null } = change
  return { opened, end, waits, inFlight, partialReply, lastReply, todos, lastCheck, previous }
}

/** The model is at work, so the turn is open whatever came before. */
function active(progress: Progress, source: Source): Progress {
  return progress.opened && !progress.end ? progress : revised(progress, { opened: source, end: null })
}

function foldStart(progress: Progress, { source }: StepOf<'turn-start'>): Progress {
  const { todos, lastCheck, inFlight } = progress
  const previous = inFlight.length > 0 ? progress : progress.previous
  return revised(NO_PROGRESS, { opened: source, todos, lastCheck, previous })
}

function foldCall(before: Progress, { id, action, tool, source }: StepOf<'call'>): Progress {
  const progress = active(before, source)
  const others = progress.inFlight.filter((call) => call.id !== id && !call.cutOff).slice(1 - MAX_IN_FLIGHT)
  const call = { id, type: action.type, text: clip(describeAction(action, tool), TEXT_LENGTH), source, cutOff: false }
  return revised(progress, { partialReply: null, inFlight: [...others, call] })
}

function foldResult(progress: Progress, { id, outcome, neverRan, run, at, source }: StepOf<'result'>): Progress {
  const inFlight =
    outcome === 'unknown' && !neverRan
      ? progress.inFlight.map((call) => (call.id === id ? { ...call, cutOff: true } : call))
      : without(progress.inFlight, id)
  const lastCheck =
    run?.check && run.checkOutcome !== 'unknown'
      ? { failed: run.checkOutcome === 'failed', at, source }
      : progress.lastCheck
  return revised(progress, { inFlight, lastCheck, waits: without(progress.waits, id) })
}

function foldReply(progress: Progress, { text, partial, source }: StepOf<'reply'>): Progress {
  if (partial) return revised(active(progress, source), { partialReply: clipStart(text, TEXT_LENGTH) })
  return revised(active(progress, source), { partialReply: null, lastReply: { text: clip(text, TEXT_LENGTH), source } })
}

function foldEnd(progress: Progress, { ending, cause, error, resetsAt, source }: StepOf<'turn-end'>): Progress {
  const end = {
    ending,
    cause: cause ?? null,
    error: error ? { ...error, message: clip(error.message, TEXT_LENGTH) } : null,
    resetsAt: resetsAt ?? null,
    source,
  }
  const partialReply = ending === 'completed' ? null : progress.partialReply
  return revised(progress, { opened: progress.opened ?? source, end, waits: [], partialReply })
}

/** Whole turns may lie in records that cannot be read, and then the last completion that can says nothing. */
function foldUnknown(progress: Progress, { type, aside, source }: StepOf<'unknown'>): Progress {
  const { end } = progress
  if (aside || end?.ending !== 'completed') return progress
  const unread = (end.unread ?? 0) + 1
  if (unread < RECORDS_OF_A_TURN) return revised(progress, { end: { ...end, unread } })
  const cause = unknownCause(typeName(type))
  return revised(progress, { end: { ending: 'interrupted', cause, error: null, resetsAt: null, source } })
}

/** The interruption fold. */
export function foldProgress(progress: Progress, step: Step): Progress {
  switch (step.kind) {
    case 'turn-start':
      return foldStart(progress, step)
    case 'turn-end':
      return foldEnd(progress, step)
    case 'reply':
      return foldReply(progress, step)
    case 'reply-delta':
      return revised(progress, {
        partialReply: clipStart(appendMasked(progress.partialReply ?? '', step.text), TEXT_LENGTH),
      })
    case 'call':
      return foldCall(progress, step)
    case 'result':
      return foldResult(progress, step)
    case 'wait': {
      const wait = { id: step.id, reason: step.reason, text: clip(step.text, TEXT_LENGTH), source: step.source }
      return revised(active(progress, step.source), { waits: [...without(progress.waits, step.id), wait] })
    }
    case 'wait-over': {
      const waits = without(progress.waits, step.id)
      return waits === progress.waits ? progress : revised(progress, { waits })
    }
    case 'todos':
      return revised(progress, { todos: { items: step.todos, source: step.source } })
    case 'prompt':
      if (progress.previous) return revised(progress, { previous: null })
      // A log that has no turn markers before its first prompt still holds a request that nobody answered.
      return progress.opened || step.via !== 'typed' ? progress : active(progress, step.source)
    case 'unknown':
      return foldUnknown(progress, step)
    case 'session':
    case 'notice':
    case 'answer':
    case 'plan':
    case 'report':
    case 'job':
    case 'job-over':
    case 'usage':
    case 'compaction':
    case 'compaction-failed':
    case 'skipped':
      return progress
  }
}

export const hasOpenTodos = ({ todos }: Progress): boolean =>
  todos?.items.some(({ status }) => status !== 'completed') ?? false
