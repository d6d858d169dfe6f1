import type { Ending, Group, Link, Liveness, SetAside, Status, Task } from '../../../shared/task'

const MINUTE = 60_000
const DAY = 24 * 60 * MINUTE

/** How long an open turn counts as running when its agent may or may not be alive. */
export const BENEFIT_OF_DOUBT_MS = 5 * MINUTE
/** Start times of processes are good to a second or so. */
export const START_SLACK_MS = 2000
export const SILENT_AFTER_MS = 10 * MINUTE
/** Older stalls are set aside, and so is what finished tasks lost in compaction. */
export const STALL_MATTERS_MS = 14 * DAY
export const LOSS_MATTERS_MS = DAY
export const QUESTION_MATTERS_MS = 7 * DAY

export interface Standing {
  /** Null while the last turn is open. */
  ending: Ending | null
  waiting: boolean
  openTodos: boolean
  failedCheck: boolean
  live: Liveness
  /** No process that may own the task is older than this. */
  liveSince?: number
  activeAt: number
}

export type Judgement = Pick<Task, 'status' | 'stalled' | 'unfinished' | 'silent'>

function statusOf({ ending, waiting, live, liveSince = 0, activeAt }: Standing, now: number): Status {
  if (ending) return ending
  if (waiting) return 'waiting'
  // An agent that was started again after the last record is not the one that was running the turn.
  if (liveSince > activeAt + START_SLACK_MS) return 'interrupted'
  if (live === 'unknown') return now - activeAt < BENEFIT_OF_DOUBT_MS ? 'running' : 'interrupted'
  return live === 'yes' ? 'running' : 'interrupted'
}

export function judge(standing: Standing, now: number): Judgement {
  const status = statusOf(standing, now)
  const leftover = standing.failedCheck ? 'failed-check' : standing.openTodos ? 'open-todos' : null
  const unfinished = status === 'completed' ? leftover : null
  return {
    status,
    stalled: status === 'completed' ? unfinished !== null : status !== 'running',
    unfinished,
    silent: status === 'running' && now - standing.activeAt >= SILENT_AFTER_MS,
  }
}

export interface Circumstances {
  age: number
  live: Liveness
  lostCount: number | null
  dismissed: boolean
  replaced: boolean
  /** How a later session is known to have carried it on. */
  carriedOnBy: Link['by'] | null
  finished: SetAside | null
  asks: boolean
  committed: boolean
  showStopped: boolean
  archived?: boolean
}

function reasonToSetAside(status: Status, around: Circumstances): Task['setAside'] {
  if (around.archived) return 'log-deleted'
  if (around.replaced) return 'replaced'
  // An agent that is still asking needs the person, however long it has waited and whoever has touched its files.
  const isAsking = status === 'waiting' && around.live === 'yes'
  const isInferred = around.carriedOnBy === 'files' || around.carriedOnBy === 'request'
  if (around.carriedOnBy && !(isAsking && isInferred))
    return around.carriedOnBy === 'note' ? 'handed-off' : 'carried-on'
  if (isAsking) return null
  if (around.finished) return around.finished
  if (status === 'stopped' && !around.showStopped) return 'stopped-by-you'
  if (around.committed) return 'committed'
  return around.age > STALL_MATTERS_MS ? 'old' : null
}

export function placeInList({ status, stalled }: Judgement, around: Circumstances): Pick<Task, 'group' | 'setAside'> {
  const setAside = stalled ? reasonToSetAside(status, around) : null
  const running = status === 'running'
  const lost = Boolean(around.lostCount) && (running || (around.age < LOSS_MATTERS_MS && !around.replaced))
  let group: Group = running ? 'running' : 'done'
  if (lost) group = 'lost'
  if (stalled) group = setAside ? 'earlier' : 'stalled'
  const isOpen = around.asks && around.age <= QUESTION_MATTERS_MS && !around.carriedOnBy && !around.replaced
  if (isOpen && !around.archived && group !== 'stalled') group = 'your-turn'
  return { group: around.dismissed ? 'dismissed' : group, setAside: group === 'your-turn' ? null : setAside }
}
