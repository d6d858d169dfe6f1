// What the agent did: its shell commands and its edits.
import type { Source } from '../../shared/source'
import type { Failure } from '../../shared/work'
import type { FileEdit } from '../model/events'
import { editsOf, isCompound, worktreesOf } from '../shell'
import { foldDelivery, joinDelivery, type LoggedDelivery, NO_DELIVERY } from './delivery'
import {
  addEdit,
  addFile,
  byMoment,
  type EditedFile,
  type EditedFiles,
  inOrder,
  type Moment,
  movedFiles,
  NO_FILES,
  type PlacedEdit,
  toEdit,
} from './edits'
import { absolutePath, placeEdit, withHome, workspacePath } from './paths'
import { packRuns, type Run, type RunPage, unpackRuns } from './run-pages'
import { checkKind } from './runs'
import type { Folders, Step, StepOf } from './step'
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
  /** Where relative paths start. */
  workspace: string | null
  /** The latest folders that the session worked in or made a worktree of. */
  folders: string[]
}

const PAGE_SIZE = 64
const OPEN_CALLS = 100
const MOST_FOLDERS = 32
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
  workspace: null,
  folders: [],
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

function withEdits(files: EditedFiles, { command, edits }: OpenCall, result: Result | null): EditedFiles {
  if (edits.length === 0 || result?.neverRan) return files
  const failed = result?.outcome === 'failed'
  // Of several commands in a line, those before the one that failed have done their work.
  if (failed && !isCompound(command ?? '')) return files
  const unconfirmed = !failed && result?.outcome !== 'passed'
  const shell = command === null ? undefined : failed ? 'failed' : 'ran'
  return edits.reduce(
    (known, placed) => addEdit(known, { ...placed, edit: { ...placed.edit, unconfirmed, shell } }),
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
  // By its own record: after one with a wrong time, `at` stays ahead for good.
  const endedAt = check ? (result?.at ?? at) : undefined
  const files = withEdits(work.files, call, result)
  return addRun(
    files === work.files ? work : { ...work, files },
    open,
    { at, order, command, outcome, checkOutcome, check, endedAt, source },
    report?.failures ?? [],
  )
}

function editsIn({ action, folders }: StepOf<'call'>): FileEdit[] {
  if (action.type !== 'command') return action.type === 'edit' ? action.edits : []
  return editsOf(action.command).map((edit) => placeEdit(edit, (path) => commandPath(path, action.folder, folders)))
}

function callOf(step: StepOf<'call'>, { at, order }: Moment, source: Source): OpenCall {
  const { id, turn, action } = step
  const command = action.type === 'command' ? clip(action.command, LONGEST_COMMAND) : null
  const call: OpenCall = { at, order, id, turn, source, command, edits: [] }
  for (const edit of editsIn(step)) {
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

/** A path in a command line, as the steps give paths. */
function commandPath(path: string, start: string | undefined, folders: Folders | undefined): string {
  return folders
    ? workspacePath(withHome(path, folders.cwd), absolutePath(start ?? '.', folders.cwd), folders.workspace)
    : path
}

/** Follows the session to another folder. The paths so far go on naming the same files. */
function withFolders(work: Work, step: Step): Work {
  if ((step.kind !== 'session' && step.kind !== 'call') || !step.folders) return work
  const { cwd, workspace } = step.folders
  const action = step.kind === 'call' && step.action.type === 'command' ? step.action : null
  const made = action
    ? worktreesOf(action.command).map((path) =>
        absolutePath(withHome(path, cwd), absolutePath(action.folder ?? '.', cwd)),
      )
    : []
  if (workspace === work.workspace && made.length === 0 && work.folders.includes(cwd)) return work
  const folders = [...new Set([...work.folders.filter((each) => each !== cwd), ...made, cwd])].slice(-MOST_FOLDERS)
  if (work.workspace === null || workspace === work.workspace) return { ...work, workspace, folders }
  const place = (path: string): string => workspacePath(path, work.workspace, workspace)
  const open = work.open.map((call) => ({
    ...call,
    edits: call.edits.map(({ path, movedTo, edit }) => ({
      path: place(path),
      movedTo: movedTo && place(movedTo),
      edit,
    })),
  }))
  return { ...work, workspace, folders, open, files: movedFiles(work.files, place) }
}

export function foldWork(before: Work, step: Step): Work {
  const delivery = foldDelivery(before.delivery, step)
  const work = withFolders(delivery === before.delivery ? before : { ...before, delivery }, step)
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
  return inOrder(settleAll(work).files)
}

export const editedPaths = (work: Work): string[] => filesOf(work).map((file) => file.path)

/** Joins subagents' work with their parent's by time. The result is for viewing, not for folding on. */
export function mergeWork(main: Work, sides: Work[]): Work {
  if (sides.length === 0) return main
  const all = [main, ...sides].map(settleAll)
  const latest = all.flatMap((work) => work.latest).sort(byMoment)
  return {
    ...NO_WORK,
    workspace: main.workspace,
    folders: [...new Set([...sides, main].flatMap(({ folders }) => folders))],
    pages: all.flatMap((work) => [...work.pages, packRuns(work.lastPage)]),
    latest: [...new Map(latest.map((run) => [run.command, run])).values()],
    files: all.flatMap((work) => work.files.flat()).reduce(addFile, NO_FILES),
    delivery: all.map((work) => work.delivery).reduce(joinDelivery),
  }
}
