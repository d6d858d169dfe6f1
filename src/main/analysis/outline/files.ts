// Which files a session had in hand, and how far their changes got, going by the log alone.
import type { Stage } from '../../../shared/task'
import { digestOf } from '../../model/hash'
import { editsOf } from '../../shell'
import { foldDelivery, type LoggedDelivery, NO_DELIVERY } from '../delivery'
import { isAbsolute } from '../paths'
import type { Step, StepOf } from '../step'
import { clip } from '../text'

export interface Files {
  /** The latest files that were edited since the last commit. */
  inHand: string[]
  /** Digests of the first paths that were edited, and read. */
  edited: number[]
  read: number[]
  /** These two may lie outside the workspace, as a plan does. */
  firstRead: { path: string; at: number | null } | null
  lastWritten: string | null
  /** The turn of the last edit in the workspace. */
  editedIn: number | null
  delivery: LoggedDelivery
  /** The last commit, push or new pull request, and its row in the conversation. */
  delivered: { turn: number; at: number | null; row: number } | null
  /** What has been done with the work since the todos last changed. */
  sinceTodos: 'committed' | 'pull-request' | null
}

export const NO_FILES: Files = {
  inHand: [],
  edited: [],
  read: [],
  firstRead: null,
  lastWritten: null,
  editedIn: null,
  delivery: NO_DELIVERY,
  delivered: null,
  sinceTodos: null,
}

const MOST_FILES = 20
const LONGEST_PATH = 300
const MAY_EDIT = /\b(?:sed|perl|tee|cat|apply_patch|patch)\b/

function withDigests(known: number[], paths: string[]): number[] {
  const added = known.length < MOST_FILES ? paths.map(digestOf).filter((digest) => !known.includes(digest)) : []
  return added.length === 0 ? known : [...new Set([...known, ...added])].slice(0, MOST_FILES)
}

/** What a shell removes or redirects is as often a build's output or a log. */
function writtenBy({ action }: StepOf<'result'>): string[] {
  if (action.type === 'edit') return action.edits.map(({ path }) => path)
  if (action.type !== 'command' || !MAY_EDIT.test(action.command)) return []
  return editsOf(action.command).flatMap(({ type, path }) =>
    type === 'delete' || /^~|\.(?:log|out|txt)$/.test(path) ? [] : path,
  )
}

function withResult(state: Files, step: StepOf<'result'>): Files {
  const { action, turn } = step
  const reads = action.type === 'read' ? [action.path] : action.type === 'command' ? action.reads : undefined
  const read = reads ? withDigests(state.read, reads) : state.read
  const written = writtenBy(step).map((path) => clip(path, LONGEST_PATH))
  if (written.length === 0 && read === state.read) return state
  const firstRead = state.firstRead ?? (reads?.[0] ? { path: clip(reads[0], LONGEST_PATH), at: step.at } : null)
  const paths = written.filter((path) => !isAbsolute(path))
  const { delivery, delivered, sinceTodos } = state
  return {
    inHand: paths.length > 0 ? [...new Set([...state.inHand, ...paths])].slice(-MOST_FILES) : state.inHand,
    edited: withDigests(state.edited, paths),
    read,
    firstRead,
    lastWritten: written.at(-1) ?? state.lastWritten,
    editedIn: paths.length > 0 ? turn : state.editedIn,
    delivery,
    delivered,
    sinceTodos,
  }
}

export function stageOf({ inHand, delivery: { commits, push, pullRequest } }: Files): Stage | null {
  if (inHand.length > 0) return 'uncommitted'
  if (commits.at(-1)?.pushed === false) return 'committed'
  return pullRequest ? 'pull-request' : push ? 'pushed' : null
}

function withDelivery(state: Files, logged: LoggedDelivery, step: Step): Files {
  const before = state.delivery
  // A pull request is of commits that are on the remote, whoever took them there.
  const hasOpened = step.kind === 'result' && logged.pullRequest !== before.pullRequest
  const delivery = {
    ...logged,
    commits: logged.commits.slice(-1).map((each) => (hasOpened ? { ...each, pushed: true } : each)),
  }
  // An agent may also tell of a pull request that it has only come across.
  if (step.kind !== 'result' || (logged.failedPush && logged.commits === before.commits)) return { ...state, delivery }
  const hasCommitted = logged.commits.at(-1)?.source !== before.commits.at(-1)?.source
  const inHand = hasCommitted || hasOpened ? [] : state.inHand
  const sinceTodos = hasOpened ? 'pull-request' : (state.sinceTodos ?? 'committed')
  return {
    ...state,
    delivery,
    inHand,
    delivered: { turn: step.turn, at: step.at, row: step.source.row ?? 0 },
    sinceTodos,
  }
}

export function foldFiles(before: Files, step: Step): Files {
  if (step.kind === 'todos') return before.sinceTodos ? { ...before, sinceTodos: null } : before
  const state = step.kind === 'result' && step.outcome === 'passed' ? withResult(before, step) : before
  const delivery = foldDelivery(state.delivery, step)
  return delivery === state.delivery ? state : withDelivery(state, delivery, step)
}
