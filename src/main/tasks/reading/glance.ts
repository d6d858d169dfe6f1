import { type Problem, toProblem } from '../../../shared/problem'
import type { Ending } from '../../../shared/task'
import { foldIdentity, type Identity, NO_IDENTITY } from '../../analysis/identity'
import { foldProgress, hasOpenTodos, NO_PROGRESS, type Progress } from '../../analysis/interruption'
import { type Position, rewindsIn, startPosition, toSteps, type Undone } from '../../analysis/steps'
import { titleFrom } from '../../handoff/title'
import type { LogEvent } from '../../model/events'
import type { Log, LogEnds } from '../../model/log'

/** What the task list needs to know of one log. */
export interface Glance extends Pick<Identity, 'session' | 'activeAt' | 'tookOver'> {
  title: string
  /** It holds no conversation, and so is no task. */
  empty: boolean
  ending: Ending | null
  waiting: boolean
  resetsAt: number | null
  openTodos: boolean
  lastCheck: { failed: boolean; at: number | null } | null
  provisional: boolean
  /** Null until the whole log has been analysed. */
  lostCount: number | null
  /** Its edits were committed after it stalled. */
  committed: boolean
  skipped: number
  deferred: Problem | null
  problem: Problem | null
}

/** The folds that decide a status. */
export interface Outline {
  position: Position
  identity: Identity
  progress: Progress
}

const TAIL_SIZES = [16, 64, 256, 1024].map((kibibytes) => kibibytes * 1024)
const NO_OUTLINE: Outline = { position: startPosition(null), identity: NO_IDENTITY, progress: NO_PROGRESS }

export function glanceOf({ identity, progress, position }: Outline, more: Partial<Glance> = {}): Glance {
  const { session, opening, activeAt, tookOver, skipped } = identity
  const { end, lastCheck } = progress
  return {
    session: { ...session, title: undefined },
    title: titleFrom(session.title ?? opening ?? ''),
    activeAt,
    tookOver,
    empty: position.visibleRows === 0 && !opening && !tookOver && (!end || end.ending === 'completed'),
    ending: end?.ending ?? null,
    waiting: progress.waits.length > 0,
    resetsAt: end?.resetsAt ?? null,
    openTodos: hasOpenTodos(progress),
    lastCheck: lastCheck && { failed: lastCheck.failed, at: lastCheck.at },
    provisional: false,
    lostCount: null,
    committed: false,
    skipped: skipped.reduce((sum, { count }) => sum + count, 0),
    deferred: null,
    problem: null,
    ...more,
  }
}

export const unreadableGlance = (problem: Problem): Glance =>
  glanceOf(NO_OUTLINE, { empty: false, ending: 'error', problem })

function advance(outline: Outline, events: LogEvent[], undone: Undone[]): Outline {
  const { position, steps } = toSteps(outline.position, events, undone)
  return {
    position,
    identity: foldIdentity(outline.identity, steps),
    progress: steps.reduce(foldProgress, outline.progress),
  }
}

/** Whether anything earlier in the log could change the row. */
function isSettled(progress: Progress): boolean {
  if (!progress.opened) return false
  if (progress.end?.ending !== 'completed') return true
  return progress.lastCheck !== null && (progress.lastCheck.failed || progress.todos !== null)
}

/** Without a first request in sight it may be no task at all, and a rewind past the tail's start may have undone it. */
function isNamed({ identity: { opening, session }, position }: Outline, rewinds: Undone[]): boolean {
  const isTitled = session.title && position.visibleRows > 0
  return Boolean(opening || isTitled || session.parentId) && rewinds.every(({ from }) => from > 1)
}

const namesTask = ({ kind }: LogEvent): boolean =>
  kind === 'session' || kind === 'prompt' || kind === 'plan' || kind === 'notice' || kind === 'skipped'

function glanceAtEnds(log: Log): Glance | null {
  let glance: Glance | null = null
  let ends: LogEnds | null | undefined
  for (const size of TAIL_SIZES) {
    ends = log.ends?.(size, ends?.head)
    if (!ends) return null
    if (ends.whole) return glanceOf(advance(NO_OUTLINE, ends.tail, rewindsIn(ends.tail)))
    const head = advance(NO_OUTLINE, ends.head.filter(namesTask), rewindsIn(ends.head))
    const position = { ...head.position, openCalls: [] }
    const rewinds = rewindsIn(ends.tail)
    const tail = advance({ position, identity: head.identity, progress: NO_PROGRESS }, ends.tail, rewinds)
    if (isSettled(tail.progress) && isNamed(tail, rewinds)) return glanceOf(tail, { empty: false })
    // With no turn in sight, as behind one enormous record, there is nothing to show even provisionally.
    glance = tail.progress.opened ? glanceOf(tail, { empty: false, provisional: true }) : null
  }
  return glance
}

function glanceAtWhole(log: Log, undone: Undone[] = []): Glance {
  let outline = NO_OUTLINE
  let deferred: Problem | null = null
  const rewinds: Undone[] = []
  for (const batch of log.read(null)) {
    rewinds.push(...rewindsIn(batch.events))
    outline = advance(outline, batch.events, undone)
    deferred = batch.deferred ?? null
  }
  return rewinds.length > 0 && undone.length === 0 ? glanceAtWhole(log, rewinds) : glanceOf(outline, { deferred })
}

/** Reads as little of a log as will settle its row. */
export function glanceAt(log: Log): Glance {
  try {
    const glance = glanceAtEnds(log) ?? glanceAtWhole(log)
    // Only a whole read can tell an empty stub from a file that is no log at all.
    return glance.empty && glance.skipped > 0 ? glanceAtWhole(log) : glance
  } catch (error) {
    return unreadableGlance(toProblem(error, log.file))
  }
}
