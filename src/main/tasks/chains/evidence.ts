// Whether a later session carried an earlier one on, going by their two logs.
import type { Link } from '../../../shared/task'
import type { Trail } from '../../analysis/outline/trail'
import { keyTermsOf } from '../../analysis/wording/terms'
import { digestOf } from '../../model/hash'

/** A task, as far as links go. */
export interface Session {
  id: string
  trail: Trail
  title: string
  folder: string | null
  branch: string | null
  startedAt: number | null
  activeAt: number
  /** Its last turn did not end normally, or left something open. */
  isUnfinished: boolean
  /** More than its head and tail has been read. */
  isWhole: boolean
}

/** `at` is when the later one took over. A link that is not `firm` sets nothing aside. */
export interface Finding extends Link {
  at: number
  firm: boolean
}

/** Agents write a little after a handoff, for instance as they quit; that does not take the task back. */
export const HANDOFF_SLACK_MS = 5000
const HOUR = 3_600_000
const AT_ONCE_MS = 120_000
const RETRY_WITHIN_MS = 6 * HOUR
const SAME_WORK_WITHIN_MS = 72 * HOUR
const FILES_NAMED = 3
const PLAN_FILE = /(?:plan|handoff|hand-off|spec|todo)[^/]*(?:\/[^/]+)?\.(?:md|txt)$/i
const GOES_ON = /\b(?:continue|carry on|finish|resume|pick up|left off|take ?over)\b|继续|繼續|接着|続き/i

export const isPlanFile = (path?: string | null): boolean =>
  !!path && /\.(?:md|txt)$/.test(path) && PLAN_FILE.test(path)

const link = (later: Session, by: Link['by'], firm: boolean, detail = '', at = later.startedAt ?? 0): Finding => ({
  to: later.id,
  by,
  detail,
  at,
  firm,
})

/** For two sessions that open with the same request at the same moment, so that one is a copy of the other. */
export function byHistory(earlier: Session, later: Session): Finding | null {
  const last = earlier.trail.requestedAt.at(-1)
  if (last === undefined || later.activeAt <= earlier.activeAt) return null
  const at = later.trail.requestedAt.find((time) => time > last) ?? later.activeAt
  // Otherwise the two went their own ways from the fork on.
  if (later.trail.requestedAt.includes(last))
    return at >= earlier.activeAt ? link(later, 'history', true, '', at) : null
  return later.isWhole ? null : link(later, 'history', false, '', at)
}

/** For a session whose own log names the one that it came from. */
export function byOwnWord(earlier: Session, later: Session): Finding | null {
  if (!later.trail.first?.isPlan)
    return (later.startedAt ?? 0) >= earlier.activeAt ? link(later, 'history', true) : null
  return link(later, 'plan', true, /[^\s#].*/.exec(later.trail.first.text)?.[0])
}

export function byPlan({ trail: { plan }, activeAt }: Session, later: Session): Finding | null {
  const lines = later.trail.first?.lines ?? []
  if (!plan || (later.startedAt ?? 0) + HANDOFF_SLACK_MS < activeAt || later.activeAt <= activeAt) return null
  const shared = plan.lines.filter((line) => lines.includes(line)).length
  const isSame = shared * 2 > plan.lines.length && (shared > 1 || later.trail.first?.isPlan)
  return isSame ? link(later, 'plan', true, plan.heading) : null
}

function byPlanFile({ trail: { lastWritten, plan } }: Session, later: Session, gap: number): Finding | null {
  if (plan && gap <= AT_ONCE_MS && isPlanFile(later.trail.firstRead?.path))
    return link(later, 'plan', true, plan.heading)
  const name = isPlanFile(lastWritten) && lastWritten?.slice(lastWritten.lastIndexOf('/') + 1)
  return name && later.trail.first?.text.includes(name) ? link(later, 'plan', true, name) : null
}

/** The names of the files are what the two are already known to share. */
function asksForTheSame(earlier: Session, { trail: { first } }: Session): boolean {
  const termsOf = (text = ''): string[] => keyTermsOf(text).filter((term) => !term.includes('.'))
  const asked = termsOf(first?.text)
  const shared = termsOf(earlier.title).filter((term) => asked.includes(term)).length
  return GOES_ON.test(first?.text ?? '') || (shared > 0 && shared * 4 >= asked.length)
}

function byFiles(earlier: Session, later: Session, gap: number): Finding | null {
  const { inHand } = earlier.trail
  if (inHand.length === 0) return null
  const among = (digests: number[]): string[] => inHand.filter((path) => digests.includes(digestOf(path)))
  const [edited, touched] = [among(later.trail.edited), among([...later.trail.edited, ...later.trail.read])]
  if (edited.length === 0 && touched.length * 2 <= inHand.length) return null
  // Some files are edited by nearly every task, so one in common is not enough by itself.
  const isSameWork =
    (edited.length > 1 && edited.length * 2 >= later.trail.edited.length) || asksForTheSame(earlier, later)
  const firm = edited.length * 2 > inHand.length && isSameWork && gap <= SAME_WORK_WITHIN_MS
  return link(later, 'files', firm, (edited.length > 0 ? edited : touched).slice(0, FILES_NAMED).join(', '))
}

/** For a session that began in the same folder after the earlier one's last record. */
export function byWhatItTookUp(earlier: Session, later: Session): Finding | null {
  const gap = (later.startedAt ?? 0) - earlier.activeAt
  const planned = byPlanFile(earlier, later, gap)
  if (planned || !earlier.isUnfinished) return planned
  const isSameBranch = !earlier.branch || !later.branch || earlier.branch === later.branch
  // Edits stay behind on their branch, but a request that led to none can be made again anywhere.
  if (!isSameBranch && earlier.trail.inHand.length > 0) return null
  const files = byFiles(earlier, later, gap)
  if (files?.firm || earlier.trail.request === null || earlier.trail.request !== later.trail.first?.digest) return files
  return link(later, 'request', gap <= RETRY_WITHIN_MS)
}
