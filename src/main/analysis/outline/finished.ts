// Why work that counts as stalled is over all the same. Each reason has to account for all that was left.
import type { SetAside } from '../../../shared/task'
import { hasOpenTodos, type Progress } from '../interruption'
import { keyTermsOf } from '../wording/terms'
import type { Outline } from '.'
import { failedBefore } from './checks'
import { stageOf } from './files'

export type Finished = Extract<SetAside, 'failed-before' | 'delivered' | 'exited'>

/** What follows is mostly pasted. */
const REQUEST_START = 300
/** Publishing a release and saying so takes a few steps. More are other work. */
const ROWS_TO_WIND_UP = 8
/** These can only keep a task in the list. */
const ABOUT_FAILURES =
  /fail|\b(?:broken|red|green|pass(?:es|ing)?|CI)\b|\bfix\b.*\b(?:test|spec|build|lint)|失败|失敗|通过|报错/i
const ABOUT_CHECKS = /test|spec|build|lint|测试|測試|テスト/i
const GENERAL = new Set(keyTermsOf('test spec src lib index main js ts py go rs error fail'))

const wordsOf = (text: string): string[] =>
  keyTermsOf(text.replace(/[_./\\]/g, ' ')).filter((term) => !GENERAL.has(term) && !/^\d+$/.test(term))

/** A test that failed at the start may be the very thing to fix, so it must have nothing to do with the work. */
function isOthersFault({ checks, files, requests: { first, live } }: Outline): boolean {
  if (!failedBefore(checks)) return false
  const asked = [first, live].map((request) => request?.text.slice(0, REQUEST_START)).join('\n')
  if (ABOUT_FAILURES.test(asked) || (files.editedIn === null && ABOUT_CHECKS.test(asked))) return false
  const work = new Set(wordsOf([asked, ...files.inHand.map((path) => path.slice(path.lastIndexOf('/') + 1))].join(' ')))
  return checks.failing.every(({ text }) => !wordsOf(text).some((word) => work.has(word)))
}

/** The person had the agent's account of the failure, and then had the work committed as it was. */
function wasAccepted({ checks, files }: Outline): boolean {
  const turn = files.delivered?.turn ?? 0
  const isUntouched = files.inHand.length === 0 && (files.editedIn ?? 0) < turn
  return isUntouched && checks.failing.length > 0 && checks.failing.every((run) => run.turn < turn)
}

function wasDelivered({ files, requests }: Outline, { todos: list, lastReply }: Progress): boolean {
  const { inHand, sinceTodos, delivered } = files
  const todos = list?.items ?? []
  if (inHand.length > 0) return false
  // The agent went past them to the end of its list.
  if (todos.at(-1)?.status === 'completed' && stageOf(files)) return true
  const endsOnDelivery = delivered !== null && (lastReply?.source.row ?? 0) - delivered.row <= ROWS_TO_WIND_UP
  // The list has lain untouched while the person asked for one thing after another.
  if (sinceTodos && requests.sinceTodos > 1 && endsOnDelivery) return true
  // After a mere commit, several todos are more likely the steps still to come.
  const open = todos.filter(({ status }) => status !== 'completed').length
  return sinceTodos === 'pull-request' || (sinceTodos === 'committed' && open === 1)
}

/** `isWhole` says that the outline is of the whole log, without which no edit is known to be the first. */
export function finishedReason(outline: Outline, progress: Progress, isWhole: boolean): Finished | null {
  const { end, lastCheck } = progress
  const hasExited = outline.leaving === 'leaving'
  if (!hasExited && end?.ending !== 'completed') return null
  const hasTodos = hasOpenTodos(progress)
  if (hasTodos && !wasDelivered(outline, progress)) return null
  const isOld = lastCheck?.failed && isWhole && isOthersFault(outline)
  if (lastCheck?.failed && !isOld && !wasAccepted(outline)) return null
  if (hasExited) return 'exited'
  return isOld ? 'failed-before' : hasTodos || lastCheck?.failed ? 'delivered' : null
}
