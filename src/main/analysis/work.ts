// What the agent did: its shell commands and its edits.
import type { Source } from '../../shared/source'
import type { Failure } from '../../shared/work'
import { foldDelivery, joinDelivery, type LoggedDelivery, NO_DELIVERY } from './delivery'
import {
  addEdit,
  addFile,
  byMoment,
  confirmed,
  type EditedFile,
  type EditedFiles,
  type Moment,
  NO_FILES,
  type PlacedEdit,
  toEdit,
} from './edits'
import { packRuns, type Run, type RunPage, unpackRuns } from './run-pages'
import { checkKind } from './runs'
import type { Step, StepOf } from './step'
import { clip } from './text'

interface OpenCall extends Moment {
  id: string
  turn: number
  source: Source
  command: string | null
  edits: PlacedEdit[]
}

interface LatestRun extends Moment {
  command: string
  failures: Failure[]
}

export interface Work {
  clock: Moment
  open: OpenCall[]
  /** Settled commands. Only the last page is copied by an append. */
  pages: RunPage[]
  lastPage: Run[]
  /** The latest run of each check, most recent last. */
  latest: LatestRun[]
  files: EditedFiles
  delivery: LoggedDelivery
}

const PAGE_SIZE = 64
const OPEN_CALLS = 100
const LATEST_RUNS = 50
const LONGEST_COMMAND = 4000

export const NO_WORK: Work = {
  clock: { at: 0, order: 0 },
  open: [],
  pages: [],
  lastPage: [],
  latest: [],
  files: NO_FILES,
  delivery: NO_DELIVERY,
}

type Result = StepOf<'result'>

function addRun(work: Work, open: OpenCall[], run: Run, failures: Failure[]): Work {
  const { at, order, command } = run
  const full = work.lastPage.length >= PAGE_SIZE
  // A run that was cut off before it showed anything does not take back what the one before it found.
  const replaces = run.check && ((run.checkOutcome ?? run.outcome) !== 'unknown' || failures.length > 0)
  const others = replaces ? work.latest.filter((each) => each.command !== command).slice(1 - LATEST_RUNS) : null
  return {
    ...work,
    open,
    pages: full ? [...work.pages, packRuns(work.lastPage)] : work.pages,
    lastPage: full ? [run] : [...work.lastPage, run],
    latest: others ? [...others, { at, order, command, failures }] : work.latest,
  }
}

function withEdits(files: EditedFiles, { edits }: OpenCall, result: Result | null): EditedFiles {
  if (result?.neverRan || result?.outcome === 'failed') return files
  const passed = result?.outcome === 'passed'
  return edits.reduce(
    (known, { path, movedTo, edit }) => addEdit(known, { path, movedTo, edit: passed ? confirmed(edit) : edit }),
    files,
  )
}

/** Closes a call, with its result or for lack of one. */
function settle(work: Work, call: OpenCall, result: Result | null): Work {
  const { at, order, command, source } = call
  const open = work.open.filter((each) => each !== call)
  if (command === null) return { ...work, open, files: withEdits(work.files, call, result) }
  const report = result?.neverRan ? null : result?.run
  const outcome = !result || result.neverRan ? 'unknown' : (report?.outcome ?? result.outcome)
  const check = report ? report.check : checkKind(command)
  const checkOutcome = report?.checkOutcome === outcome ? undefined : report?.checkOutcome
  const endedAt = check ? Math.max(at, result?.at ?? 0) : undefined
  return addRun(
    work,
    open,
    { at, order, command, outcome, checkOutcome, check, endedAt, source },
    report?.failures ?? [],
  )
}

function callOf({ id, turn, action }: StepOf<'call'>, { at, order }: Moment, source: Source): OpenCall {
  const command = action.type === 'command' ? clip(action.command, LONGEST_COMMAND) : null
  const call: OpenCall = { at, order, id, turn, source, command, edits: [] }
  if (action.type !== 'edit') return call
  for (const edit of action.edits) {
    const movedTo = (edit.type === 'patch' && edit.movedTo) || null
    call.edits.push({ path: edit.path, movedTo, edit: toEdit(edit, call) })
  }
  return call
}

function openCall(work: Work, step: StepOf<'call'>): Work {
  const { id, turn, source, action, at } = step
  const same = work.open.find((call) => call.id === id)
  if (same?.turn === turn) {
    return { ...work, open: work.open.with(work.open.indexOf(same), callOf(step, same, same.source)) }
  }
  // Some providers number their calls afresh in each turn.
  const abandoned = same ?? (work.open.length >= OPEN_CALLS ? work.open[0] : undefined)
  const rest = abandoned ? settle(work, abandoned, null) : work
  if (action.type !== 'command' && action.type !== 'edit') return rest
  const clock = { at: Math.max(work.clock.at, at ?? 0), order: work.clock.order + 1 }
  return { ...rest, clock, open: [...rest.open, callOf(step, clock, source)] }
}

export function foldWork(before: Work, step: Step): Work {
  const delivery = foldDelivery(before.delivery, step)
  const work = delivery === before.delivery ? before : { ...before, delivery }
  if (step.kind === 'call') return openCall(work, step)
  if (step.kind !== 'result') return work
  const call = work.open.find(({ id }) => id === step.id)
  return call ? settle(work, call, step) : work
}

const settleAll = (work: Work): Work => work.open.reduce((rest, call) => settle(rest, call, null), work)

const unpacked = new WeakMap<Work, readonly Run[]>()

/** Every shell command, in the order of the calls. One look at git asks for them several times. */
export function runsOf(work: Work): readonly Run[] {
  const known = unpacked.get(work)
  if (known) return known
  const { pages, lastPage } = settleAll(work)
  const runs = unpackRuns(pages).concat(lastPage).sort(byMoment)
  unpacked.set(work, runs)
  return runs
}

/** Every edited file, in the order in which they were first touched. */
export function filesOf(work: Work): EditedFile[] {
  const files = settleAll(work).files.flat()
  return files.sort((one, other) => one.firstAt - other.firstAt || (one.path < other.path ? -1 : 1))
}

export const editedPaths = (work: Work): string[] => filesOf(work).map((file) => file.path)

/** Joins subagents' work with their parent's by time. The result is for viewing, not for folding on. */
export function mergeWork(main: Work, sides: Work[]): Work {
  if (sides.length === 0) return main
  const all = [main, ...sides].map(settleAll)
  const latest = all.flatMap((work) => work.latest).sort(byMoment)
  return {
    ...NO_WORK,
    pages: all.flatMap((work) => [...work.pages, packRuns(work.lastPage)]),
    latest: [...new Map(latest.map((run) => [run.command, run])).values()],
    files: all.flatMap((work) => work.files.flat()).reduce(addFile, NO_FILES),
    delivery: all.map((work) => work.delivery).reduce(joinDelivery),
  }
}
