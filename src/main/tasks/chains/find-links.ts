// Picks the pairs of sessions that are worth comparing, so that the work grows with their number and not its square.
import type { TaskLogs } from '../discovery/group-logs'
import { activeAtOf, taskId } from '../discovery/group-logs'
import type { RowData } from '../reading/head-and-tail'
import { STALL_MATTERS_MS } from '../rows/status'
import { byHistory, byOwnWord, byPlan, byWhatItTookUp, type Finding, isPlanFile, type Session } from './evidence'

/** How many of a folder's next sessions may have taken a task up. */
const NEXT_SESSIONS = 10
/** How many copies of one history are compared. */
const MOST_COPIES = 50

function sessionOf({ id, main }: TaskLogs, rowData: RowData): Session {
  const { session, title, ending, openTodos, lastCheck, finished, isWhole, trail } = rowData
  // A program that runs the agent can start it on an attachment, with no request.
  const startedAt = Math.min(
    trail.first?.at ?? Number.POSITIVE_INFINITY,
    trail.firstRead?.at ?? Number.POSITIVE_INFINITY,
  )
  return {
    id,
    title,
    folder: session.workspace ?? null,
    branch: session.branch ?? null,
    startedAt: Number.isFinite(startedAt) ? startedAt : null,
    activeAt: activeAtOf(main.log, rowData),
    isUnfinished: !finished && (ending !== 'completed' || openTodos || lastCheck?.failed === true),
    isWhole,
    trail,
  }
}

function add<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key)
  if (group) group.push(item)
  else groups.set(key, [item])
}

/** Of sessions in the order in which they began. */
function nextAfter(sessions: Session[], { activeAt }: Session): Session[] {
  let [low, high] = [0, sessions.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((sessions[middle]?.startedAt ?? 0) > activeAt) high = middle
    else low = middle + 1
  }
  return sessions.slice(low, low + NEXT_SESSIONS).filter((each) => (each.startedAt ?? 0) - activeAt < STALL_MATTERS_MS)
}

export interface Found {
  /** For each task, all that speaks for a later one having carried it on, the best evidence first. */
  findings: Map<string, Finding[]>
  /** For each with edits in hand, the session that came next in its folder, if only the ends of that have been read. */
  unreadNext: Map<string, string>
}

export function findLinks(tasks: Iterable<TaskLogs>, rowDataOf: (task: TaskLogs) => RowData): Found {
  const named = new Map<string, Session[]>()
  const sessions: Session[] = []
  for (const task of tasks) {
    const rowData = rowDataOf(task)
    const session = sessionOf(task, rowData)
    if (!rowData.problem) sessions.push(session)
    if (rowData.session.cameFrom) add(named, taskId(task.main.agent.id, rowData.session.cameFrom), session)
  }
  const originOf = ({ trail: { first } }: Session): number => (first?.at ?? 0) + (first?.digest ?? 0) * 4096
  const copies = new Map<number, Session[]>()
  const openedWith = new Map<number, Session[]>()
  const inFolder = new Map<string | null, Session[]>()
  const planLines = new Set(sessions.filter(({ trail }) => trail.plan).flatMap(({ trail }) => trail.plan?.lines ?? []))
  const dated = sessions.filter(({ startedAt }) => startedAt !== null)
  for (const session of dated.sort((a, b) => (a.startedAt ?? 0) - (b.startedAt ?? 0) || a.activeAt - b.activeAt)) {
    if (session.trail.first) add(copies, originOf(session), session)
    for (const line of (planLines.size > 0 && session.trail.first?.lines) || [])
      if (planLines.has(line)) add(openedWith, line, session)
    if (session.folder) add(inFolder, session.folder, session)
  }

  const found = new Map<string, Finding[]>()
  const unreadNext = new Map<string, string>()
  function compare(earlier: Session, others: Session[] | undefined, by: typeof byPlan): void {
    for (const later of others ?? []) {
      const finding = later !== earlier && by(earlier, later)
      if (finding) add(found, earlier.id, finding)
    }
  }
  for (const earlier of sessions) {
    const { plan, lastWritten, inHand } = earlier.trail
    const sameOrigin = copies.get(originOf(earlier)) ?? []
    if (named.size > 0) compare(earlier, named.get(earlier.id), byOwnWord)
    if (sameOrigin.length > 1) compare(earlier, sameOrigin.slice(-MOST_COPIES), byHistory)
    if (plan) compare(earlier, [...new Set(plan.lines.flatMap((line) => openedWith.get(line) ?? []))], byPlan)
    if (!earlier.isUnfinished && !plan && !isPlanFile(lastWritten)) continue
    const next = nextAfter(inFolder.get(earlier.folder) ?? [], earlier)
    compare(earlier, next, byWhatItTookUp)
    if (inHand.length > 0 && next[0] && !next[0].isWhole) unreadNext.set(earlier.id, next[0].id)
  }
  return { findings: found, unreadNext }
}
