// The first way to read a log: as little as will settle its row.
import type { UnknownType } from '../../../shared/drift'
import { type Problem, toProblem } from '../../../shared/problem'
import type { Ending } from '../../../shared/task'
import { foldIdentity, type Identity, NO_IDENTITY } from '../../analysis/identity'
import { foldProgress, hasOpenTodos, NO_PROGRESS, type Progress } from '../../analysis/interruption'
import { type Position, rewindsIn, startPosition, toSteps, type Undone } from '../../analysis/steps'
import { areMost, typeName } from '../../analysis/unknown-records'
import { titleFrom } from '../../handoff/title'
import type { LogEvent } from '../../model/events'
import type { Log, LogEnds } from '../../model/log'
import { unknownReason } from '../../model/unknown'

/** What the task list needs to know of one log. */
export interface RowData extends Pick<Identity, 'session' | 'activeAt' | 'tookOver'> {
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
  /** What its reader has never heard of, if anything. */
  unknown?: { types: UnknownType[]; areMost: boolean; ending: string | null }
  deferred: Problem | null
  problem: Problem | null
}

/** The folds that decide a status. */
export interface RowFolds {
  position: Position
  identity: Identity
  progress: Progress
}

const TAIL_SIZES = [16, 64, 256, 1024].map((kibibytes) => kibibytes * 1024)
const NO_FOLDS: RowFolds = { position: startPosition(null), identity: NO_IDENTITY, progress: NO_PROGRESS }

function unknownOf({ identity: { unknown, records }, progress, position }: RowFolds): RowData['unknown'] {
  const reason = unknownReason(progress.end?.cause ?? null)
  if (unknown.count === 0 && reason === null) return undefined
  const ending = reason === null ? null : typeName(reason)
  return { types: unknown.types, areMost: areMost(unknown, records, position.visibleRows), ending }
}

export function rowDataOf(folds: RowFolds, more: Partial<RowData> = {}): RowData {
  const { identity, progress, position } = folds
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
    unknown: unknownOf(folds),
    deferred: null,
    problem: null,
    ...more,
  }
}

export const unreadableRowData = (problem: Problem): RowData =>
  rowDataOf(NO_FOLDS, { empty: false, ending: 'error', problem })

function advance(folds: RowFolds, events: LogEvent[], undone: Undone[]): RowFolds {
  const { position, steps } = toSteps(folds.position, events, undone)
  return {
    position,
    identity: foldIdentity(folds.identity, steps),
    progress: steps.reduce(foldProgress, folds.progress),
  }
}

/** Whether anything earlier in the log could change the row. */
function isSettled(progress: Progress): boolean {
  if (!progress.opened) return false
  if (progress.end?.ending !== 'completed') return true
  return progress.lastCheck !== null && (progress.lastCheck.failed || progress.todos !== null)
}

/** Without a first request in sight it may be no task at all, and a rewind past the tail's start may have undone it. */
function isNamed({ identity: { opening, session }, position }: RowFolds, rewinds: Undone[]): boolean {
  const isTitled = session.title && position.visibleRows > 0
  return Boolean(opening || isTitled || session.parentId) && rewinds.every(({ from }) => from > 1)
}

const namesTask = ({ kind }: LogEvent): boolean =>
  kind === 'session' || kind === 'prompt' || kind === 'plan' || kind === 'notice' || kind === 'skipped'

function readEnds(log: Log): RowData | null {
  let rowData: RowData | null = null
  let ends: LogEnds | null | undefined
  for (const size of TAIL_SIZES) {
    ends = log.ends?.(size, ends?.head)
    if (!ends) return null
    if (ends.whole) return rowDataOf(advance(NO_FOLDS, ends.tail, rewindsIn(ends.tail)))
    const head = advance(NO_FOLDS, ends.head.filter(namesTask), rewindsIn(ends.head))
    const position = { ...head.position, openCalls: [] }
    const rewinds = rewindsIn(ends.tail)
    const tail = advance({ position, identity: head.identity, progress: NO_PROGRESS }, ends.tail, rewinds)
    if (isSettled(tail.progress) && isNamed(tail, rewinds)) return rowDataOf(tail, { empty: false })
    // With no turn in sight, as behind one enormous record, there is nothing to show even provisionally.
    rowData = tail.progress.opened ? rowDataOf(tail, { empty: false, provisional: true }) : null
  }
  return rowData
}

/** Where a log has no usable ends, its tail is all of it. */
function readFromStart(log: Log, undone: Undone[] = []): RowData {
  let folds = NO_FOLDS
  let deferred: Problem | null = null
  const rewinds: Undone[] = []
  for (const batch of log.read(null)) {
    rewinds.push(...rewindsIn(batch.events))
    folds = advance(folds, batch.events, undone)
    deferred = batch.deferred ?? null
  }
  return rewinds.length > 0 && undone.length === 0 ? readFromStart(log, rewinds) : rowDataOf(folds, { deferred })
}

export function readRowData(log: Log): RowData {
  try {
    const rowData = readEnds(log) ?? readFromStart(log)
    // Only a whole read can tell an empty stub from a file that is no log at all.
    return rowData.empty && rowData.skipped > 0 ? readFromStart(log) : rowData
  } catch (error) {
    return unreadableRowData(toProblem(error, log.file))
  }
}
