// Why work that counts as stalled is over all the same. Each reason has to account for all that was left.
import type { SetAside } from '../../../shared/task'
import type { Progress } from '../interruption'
import { keyTermsOf } from '../wording/terms'
import type { Outline } from '.'
import { failedBefore } from './checks'

export type Finished = Extract<SetAside, 'failed-before' | 'delivered' | 'exited'>

/** It can only keep a task in the list. */
const ABOUT_FAILURES =
  /fail|\b(?:broken|red|green|pass(?:es|ing)?|CI)\b|\bfix\b.*\b(?:test|spec|build|lint)|失败|失敗|通过|报错/i
const GENERAL = new Set(keyTermsOf('test spec src lib index main js ts py go rs error fail'))

const wordsOf = (text: string): string[] =>
  keyTermsOf(text.replace(/[_./\\]/g, ' ')).filter((term) => !GENERAL.has(term) && !/^\d+$/.test(term))

/** A test that failed at the start may be the very thing to fix, so it must have nothing to do with the work. */
function isOthersFault({ checks, files, requests: { first, live } }: Outline): boolean {
  if (files.editedIn === null || !failedBefore(checks)) return false
  const asked = `${first?.text}\n${live?.text}`
  const work = new Set(wordsOf([asked, ...files.inHand.map((path) => path.slice(path.lastIndexOf('/') + 1))].join(' ')))
  return (
    !ABOUT_FAILURES.test(asked) && checks.failing.every(({ text }) => !wordsOf(text).some((word) => work.has(word)))
  )
}

const isPublished = ({ files }: Outline): boolean =>
  files.sinceTodos === 'pushed' || files.sinceTodos === 'pull-request'

/** The person had the agent's account of the failure, and then had the work pushed as it was. */
function wasAccepted(outline: Outline): boolean {
  const { checks, files } = outline
  const turn = files.delivered?.turn ?? 0
  const isUntouched = files.inHand.length === 0 && (files.editedIn ?? 0) < turn
  return isPublished(outline) && isUntouched && checks.failing.every((run) => run.turn < turn)
}

/** Several todos after a mere commit are more likely the steps still to come. */
function wasDelivered(outline: Outline, openTodos: number): boolean {
  const { inHand, sinceTodos } = outline.files
  return inHand.length === 0 && (isPublished(outline) || (sinceTodos === 'committed' && openTodos === 1))
}

/** `isWhole` says that the outline is of the whole log, without which no edit is known to be the first. */
export function finishedReason(
  outline: Outline,
  { end, todos, lastCheck }: Progress,
  isWhole: boolean,
): Finished | null {
  const hasExited = outline.leaving === 'leaving'
  if (!hasExited && end?.ending !== 'completed') return null
  const openTodos = todos?.items.filter(({ status }) => status !== 'completed').length ?? 0
  if (openTodos > 0 && !wasDelivered(outline, openTodos)) return null
  const isOld = lastCheck?.failed && isWhole && isOthersFault(outline)
  if (lastCheck?.failed && !isOld && !wasAccepted(outline)) return null
  if (hasExited) return 'exited'
  return isOld ? 'failed-before' : openTodos > 0 || lastCheck?.failed ? 'delivered' : null
}
