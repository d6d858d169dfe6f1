// The first way to read a log: as little as will settle its row.
import type { UnknownType } from '../../../shared/drift'
import { type Problem, toProblem } from '../../../shared/problem'
import type { Ending, Stage } from '../../../shared/task'
import { foldIdentity, type Identity, NO_IDENTITY } from '../../analysis/identity'
import { foldProgress, hasOpenTodos, NO_PROGRESS, type Progress } from '../../analysis/interruption'
import { foldOutline, NO_OUTLINE, type Outline } from '../../analysis/outline'
import { stageOf } from '../../analysis/outline/files'
import { type Finished, finishedReason } from '../../analysis/outline/finished'
import { questionIn } from '../../analysis/outline/question'
import { type Trail, trailOf } from '../../analysis/outline/trail'
import { MARK } from '../../analysis/own-text'
import { type Position, rewindsIn, startPosition, toSteps, type Undone } from '../../analysis/steps'
import { oneLine } from '../../analysis/text'
import { areMost, typeName } from '../../analysis/unknown-records'
import { ownLines } from '../../analysis/wording/sentences'
import { titleFrom } from '../../handoff/title'
import type { LogEvent } from '../../model/events'
import type { Log, LogEnds } from '../../model/log'
import { unknownReason } from '../../model/unknown'
import { maskSecrets } from '../../secrets'
import { STALL_MATTERS_MS } from '../rows/status'

/** What the task list needs to know of one log. */
export interface RowData extends Pick<Identity, 'session' | 'activeAt' | 'tookOver'> {
  title: string
  name: string | null
  /** It holds no conversation, and so is no task. */
  empty: boolean
  ending: Ending | null
  waiting: boolean
  resetsAt: number | null
  openTodos: boolean
  lastCheck: { failed: boolean; at: number | null } | null
  /** Why it would not need the person, were it stalled. */
  finished: Finished | null
  question: string | null
  stage: Stage | null
  deliveredAt: number | null
  trail: Trail
  /** More than its head and tail has been read. */
  isWhole: boolean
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

/** The folds that decide a row. */
export interface RowFolds {
  position: Position
  identity: Identity
  progress: Progress
  outline: Outline
}

const TAIL_SIZES = [16, 64, 256, 1024].map((kibibytes) => kibibytes * 1024)
const NO_FOLDS: RowFolds = {
  position: startPosition(null),
  identity: NO_IDENTITY,
  progress: NO_PROGRESS,
  outline: NO_OUTLINE,
}
const NAME_LENGTH = 120

function unknownOf({ identity: { unknown, records }, progress, position }: RowFolds): RowData['unknown'] {
  const reason = unknownReason(progress.end?.cause ?? null)
  if (unknown.count === 0 && reason === null) return undefined
  const ending = reason === null ? null : typeName(reason)
  return { types: unknown.types, areMost: areMost(unknown, records, position.visibleRows), ending }
}

const nameOf = (text: string | undefined): string | null =>
  (text && oneLine(maskSecrets(text).text, NAME_LENGTH)) || null

/** An agent makes its own title from the first request, so that serves until another is live. */
function titleOf({ identity: { session, opening }, outline: { requests } }: RowFolds): string {
  const { first, live } = requests
  const request = (live?.text.includes('\n') && ownLines(live.text).join(' ')) || live?.text
  const asked = live?.isPlan ? (/^#{1,3} .+/m.exec(live.text)?.[0] ?? request) : request
  return nameOf(session.name) ?? titleFrom((live?.digest === first?.digest && session.title) || asked || opening || '')
}

export function rowDataOf(folds: RowFolds, more: Partial<RowData> = {}): RowData {
  const { identity, progress, position, outline } = folds
  const { isWhole = true } = more
  const { lastWords } = outline.requests
  const { session, opening, activeAt, tookOver, skipped } = identity
  const { end, lastCheck } = progress
  return {
    session: { ...session, title: undefined, name: undefined },
    title: titleOf(folds),
    name: nameOf(session.name ?? session.title),
    activeAt,
    tookOver,
    empty: position.visibleRows === 0 && !opening && !tookOver && (!end || end.ending === 'completed'),
    ending: end?.ending ?? null,
    waiting: progress.waits.length > 0,
    resetsAt: end?.resetsAt ?? null,
    openTodos: hasOpenTodos(progress),
    lastCheck: lastCheck && { failed: lastCheck.failed, at: lastCheck.at },
    finished: finishedReason(outline, progress, isWhole),
    question: end?.ending === 'completed' && lastWords ? questionIn(lastWords) : null,
    stage: stageOf(outline.files),
    deliveredAt: outline.files.delivered?.at ?? null,
    trail: trailOf(outline, isWhole),
    isWhole,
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
    outline: foldOutline(folds.outline, steps),
  }
}

/** Whether anything earlier in the log could change the row. */
function isSettled(progress: Progress): boolean {
  if (!progress.opened) return false
  if (progress.end?.ending !== 'completed') return true
  return progress.lastCheck !== null && (progress.lastCheck.failed || progress.todos !== null)
}

/** A row that is put before the person is worth reading further back for: to its request, and to what it did to the files. */
function needsMore(log: Log, { ending, openTodos, lastCheck, question, stage }: RowData, hasRequest: boolean): boolean {
  if (Date.now() - log.modifiedAt > STALL_MATTERS_MS) return false
  // Only the start of a log shows whether its failures were there already.
  if (ending === 'completed' && lastCheck?.failed) return true
  return (ending !== 'completed' || openTodos || question !== null) && !(hasRequest && stage)
}

/** Without a first request in sight it may be no task at all, and a rewind past the tail's start may have undone it. */
function isNamed({ identity: { opening, session }, position }: RowFolds, rewinds: Undone[]): boolean {
  const isTitled = session.title && position.visibleRows > 0
  return Boolean(opening || isTitled || session.parentId) && rewinds.every(({ from }) => from > 1)
}

function namesTask(event: LogEvent): boolean {
  // The others are long, and would only be masked.
  if (event.kind === 'notice') return event.origin === 'goal' || event.text.includes(MARK)
  return event.kind === 'session' || event.kind === 'prompt' || event.kind === 'plan' || event.kind === 'skipped'
}

function readEnds(log: Log): RowData | null {
  let rowData: RowData | null = null
  let ends: LogEnds | null | undefined
  for (const size of TAIL_SIZES) {
    ends = log.ends?.(size, ends?.head)
    if (!ends) return null
    if (ends.whole) return rowDataOf(advance(NO_FOLDS, ends.tail, rewindsIn(ends.tail)))
    const head = advance(NO_FOLDS, ends.head.filter(namesTask), rewindsIn(ends.head))
    const position = { ...head.position, openCalls: [] }
    const { requests, files, checks } = head.outline
    const outline: Outline = { requests, files, checks, leaving: 'busy' }
    const rewinds = rewindsIn(ends.tail)
    const tail = advance({ position, identity: head.identity, progress: NO_PROGRESS, outline }, ends.tail, rewinds)
    const provisional = !isSettled(tail.progress) || !isNamed(tail, rewinds)
    if (provisional && size !== TAIL_SIZES.at(-1)) continue
    // With no turn in sight, as behind one enormous record, there is nothing to show even provisionally.
    rowData = tail.progress.opened ? rowDataOf(tail, { empty: false, isWhole: false, provisional }) : null
    if (!rowData || !needsMore(log, rowData, tail.outline.requests.live !== outline.requests.live)) break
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

export function readRowData(log: Log, { whole = false } = {}): RowData {
  try {
    const rowData = (whole ? null : readEnds(log)) ?? readFromStart(log)
    // Only a whole read can tell an empty stub from a file that is no log at all.
    return rowData.empty && rowData.skipped > 0 ? readFromStart(log) : rowData
  } catch (error) {
    return unreadableRowData(toProblem(error, log.file))
  }
}
