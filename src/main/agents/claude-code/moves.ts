// Where the session works. Each record has the shell's folder, which also follows a passing `cd`.
import { basename, dirname } from 'node:path'
import type { EventSink } from '../../log-io/decoder'
import { type Fields, stringOf } from '../../log-io/fields'
import type { LogEvent } from '../../model/events'
import type { LogEnds } from '../../model/log'
import { isWithin } from '../common/folders'
import { type State, tell } from './state'

const WORKTREE = /^.*[\\/]\.?worktrees[\\/][^\\/]+/

function move({ told }: State, workspace: string, branch: string | undefined, sink: EventSink): void {
  if (workspace === '' || workspace === told.workspace) return
  told.workspace = workspace
  sink.emit({ kind: 'session', info: { workspace, moved: true, branch } })
}

export function enterWorktree(state: State, worktree: Fields, sink: EventSink): void {
  const path = stringOf(worktree.worktreePath)
  if (path === '' || path === state.worktree?.path) return
  const { told, midway } = state
  const home = state.worktree?.home || stringOf(worktree.originalCwd) || (midway ? '' : (told.workspace ?? ''))
  state.worktree = { path, home, branch: state.worktree?.branch || stringOf(worktree.originalBranch) || told.branch }
  // The record is repeated, and still names the first branch after a checkout.
  const isThere = told.workspace !== undefined && midway && isWithin(path, told.workspace)
  const branch = (isThere && told.branch) || stringOf(worktree.worktreeBranch) || undefined
  // In a tail, the folder told so far was not told as a move.
  told.workspace = undefined
  move(state, path, branch, sink)
}

export function leaveWorktree(state: State, { originalCwd }: Fields, sink: EventSink): void {
  const { home = '', branch } = state.worktree ?? {}
  const folder = stringOf(originalCwd) || home
  state.worktree = null
  if (folder === '') return
  Object.assign(state.told, { workspace: undefined, branch })
  move(state, folder, branch, sink)
}

/** The record is repeated for as long as the session lasts. */
export function relocate(state: State, folder: string, sink: EventSink): void {
  if (folder === '' || folder === state.relocated) return
  state.relocated = folder
  // The next record tells the branch there.
  if (folder !== state.told.workspace) state.told.branch = undefined
  state.told.workspace = undefined
  move(state, folder, undefined, sink)
}

/** A branch that changes with the shell's folder is that of another checkout. False if the folder cannot be one. */
function changeCheckout(state: State, workspace: string, cwd: string, branch: string, sink: EventSink): boolean {
  const home = state.worktree?.home || workspace
  const isAtHome = isWithin(home, cwd)
  const inner = isAtHome ? WORKTREE.exec(cwd.slice(home.length))?.[0] : undefined
  if (inner) enterWorktree(state, { worktreePath: home + inner, worktreeBranch: branch }, sink)
  else if (isWithin(workspace, cwd) || (!isAtHome && isWithin(cwd, workspace))) return false
  else if (isAtHome) leaveWorktree(state, {}, sink)
  else enterWorktree(state, { worktreePath: cwd, worktreeBranch: branch }, sink)
  return true
}

/** A folder that changes with no command to change it is that of a new process: the session was resumed there. */
export function followFolder(
  state: State,
  { cwd, gitBranch, isSidechain, toolCallEnded }: Fields,
  sink: EventSink,
): void {
  const { workspace } = state.told
  if (workspace === undefined) tell(state, sink, 'workspace', cwd)
  if (cwd === state.shellFolder || typeof cwd !== 'string' || isSidechain === true) return
  const isFirst = state.shellFolder === ''
  state.shellFolder = cwd
  if (!workspace || isFirst) return
  const branch = (gitBranch !== 'HEAD' && stringOf(gitBranch)) || undefined
  const { branch: before } = state.told
  if (branch && before && branch !== before && changeCheckout(state, workspace, cwd, branch, sink)) return
  const isByCall = state.calls.length > 0 && !toolCallEnded
  if (isByCall || state.midway || isWithin(workspace, cwd) || isWithin(cwd, workspace)) return
  move(state, cwd, branch, sink)
}

const foldersIn = (events: LogEvent[]): { folder: string; moved?: boolean }[] =>
  events.flatMap((event) =>
    event.kind === 'session' && event.info.workspace ? { folder: event.info.workspace, moved: event.info.moved } : [],
  )

/** Whether the unread middle of a log may hold a move, going by the folder in its tail and that in which it is filed. */
export function mayHideMove(file: string, { head, tail }: LogEnds): boolean {
  const start = foldersIn(head).at(-1)?.folder
  const later = foldersIn(tail)
  if (!start || !later[0] || later.some(({ moved }) => moved)) return false
  const { folder } = later[0]
  if (folder === start) return false
  const isRefiled = basename(dirname(file)).startsWith(`${start.replace(/[^A-Za-z0-9]/g, '-')}-`)
  return isRefiled || !isWithin(start, folder) || WORKTREE.test(folder.slice(start.length))
}
