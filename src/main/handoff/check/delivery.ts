// Claims that work is committed, pushed or clean, and what git says to them.
import type { TaskReport } from '../../../shared/task'
import type { Change } from '../../../shared/work'
import type { Formatter } from '../formatter'
import { NOT_SO } from './claims'
import { isSamePath, type Result } from './result'
import { PATH, type Statement } from './statements'

export interface DeliveryClaim {
  state: 'committed' | 'pushed' | 'clean'
  /** All of the work, some part that is not named, or these files. */
  scope: 'all' | 'some' | string[]
}

const CLAUSE_END = /[;；。]|\b(?:but|however|while|whereas)\b|但是?|不过/i
const VERB =
  /\b(committed|pushed)\b|(?:(?<=已经?(?:全部|都|成功)?被? ?|[并且和、])(提交|推送|commit|push)|(提交|推送)(?=了|完[成毕]|成功))/gi
const WORK =
  '(?:everything|all|changes?|work|edits?|fix(?:es)?|files?|code|commits?|branch(?: \\S+)?|it|this|that|these|they|them|both)'
const HELPERS =
  '(?:[\\s:,()—–-]+(?:is|are|was|were|has|have|been|got|all|now|already|also|both|fully|safely|then|and|done|tested))*'
/** What may stand before the verb. Transactions are committed too, and items pushed. */
const SUBJECT = new RegExp(`(?:\\b${WORK}|[${PATH}…)])(?:['’]s)?${HELPERS}[\\s:,(—–-]*$`, 'i')
const NO_SUBJECT = new RegExp(`(?:^|[:,]|\\b(?:I|we|and|done)(?:['’]ve)?)${HELPERS}\\s*$`, 'i')
const OBJECT = new RegExp(
  `^\\s*(?:$|[.,!:(${PATH}…]|(?:and|as|in|locally)\\b|(?:\\w+ ){0,3}${WORK}\\b|(?:to|on) (?:the )?(?:…|main|master|origin|remote|git\\w*|branch|\\S+/))`,
  'i',
)
const CHINESE_SUBJECT = new RegExp(
  `(?:^|[，：:,${PATH}…]|改动|修改|更改|变更|代码|工作|文件|修复|内容|分支|提交|全部|我们?)[ 均都也已经全部成功被并且和、]*$`,
)
const WHOLE = /\b(?:everything|all|changes|work|edits|branch)\b|全部|所有|[均都]|改动|修改|更改|变更|代码|工作|分支/i
const PART =
  /\b(?:except|some|most|part\w*|other|rest|remaining|first|earlier|previous\w*|only|apart|uncommitted)\b|除了?|部分|其[余他]|之前|[仅只]|未提交/i
const CLEAN =
  /\b(?:work(?:ing)?[ -]?(?:tree|directory|copy|dir|space)|tree|repo(?:sitory)?|git status)`?:? (?:(?:is|was|now|shows|left) ){0,2}clean\b|\bclean work(?:ing)?[ -]?(?:tree|directory|copy)|\b(?:no (?:uncommitted|pending) (?:changes?|work|files)|nothing (?:left )?(?:to commit|(?:is )?uncommitted))|(?:工作[区树]|工作目录|仓库)(?:现在|已经?|是|很|保持)*(?:干净|清洁)|(?:没有|无)(?:任何)?未提交/i
const DENIED = /\bnothing\b|\b(?:before|after|yet)\b|[前后]$/i

function claimsInClause(clause: string, paths: string[], isPartial: boolean): DeliveryClaim[] {
  const claims: DeliveryClaim[] = []
  for (const match of clause.matchAll(VERB)) {
    const [before, after] = [clause.slice(0, match.index), clause.slice(match.index + match[0].length)]
    const near = before.split(/[,，](?! ?(?:and |or )?$)/).at(-1) ?? ''
    if (
      NOT_SO.test(near) ||
      DENIED.test(near) ||
      /^\s*(?:if|when|once|unless)\b/i.test(before) ||
      /^了?之?[前后时]/.test(after)
    )
      continue
    const isAboutWork = match[1]
      ? (SUBJECT.test(before) && !/^ (?:onto|into|back)\b/.test(after)) ||
        (NO_SUBJECT.test(before) && OBJECT.test(after))
      : CHINESE_SUBJECT.test(before)
    // In "the row is committed and pushed", the second verb shares the first one's subject.
    if (!isAboutWork || (claims.length === 0 && /(?:committed|提交)\W*(?:and|并|且|和)\s*$/i.test(before))) continue
    const isBare = /^[\s\p{P}]*$/u.test(
      clause.replace(VERB, '').replace(/\b(?:I|we|have|and|done|status)\b|[已经并且和了我]/gi, ''),
    )
    const isWhole = !isPartial && (isBare || WHOLE.test(clause))
    const named = isPartial || /\b(?:everything|all)\b|全部|所有/i.test(clause) ? [] : paths
    claims.push({
      state: /commit|提交/i.test(match[0]) ? 'committed' : 'pushed',
      scope: named.length > 0 ? named : isWhole ? 'all' : 'some',
    })
  }
  return claims
}

export function deliveryClaims({ text, sentence, topic, paths }: Statement): DeliveryClaim[] {
  if (topic === 'plans' || /[?？]$/.test(text)) return []
  const left = [...paths]
  const claims = text.split(CLAUSE_END).flatMap((clause) => {
    const named = left.splice(0, clause.split(PATH).length - 1)
    return claimsInClause(clause, named, PART.test(text.replace(CLEAN, '')))
  })
  const plain = text.includes('…') && sentence.includes('`git status`') ? text.replace('…', 'git status') : text
  const clean = CLEAN.exec(plain)
  const before = plain.slice(0, clean?.index).split(CLAUSE_END).at(-1) ?? ''
  const isClean =
    clean &&
    !NOT_SO.test(before) &&
    !DENIED.test(before) &&
    !PART.test(plain.replace(CLEAN, '')) &&
    !/\b(?:before|otherwise|start\w*)\b/i.test(plain)
  return isClean ? [...claims, { state: 'clean', scope: 'all' }] : claims
}

/** True or false by git, with the fault if false. Null where git cannot tell. */
type Answer = true | string | null

function looseAmong(changes: Change[], { delivery }: TaskReport): string[] {
  const isStashed = ({ foundIn }: Change): boolean => foundIn?.type === 'stash'
  return changes
    .filter(
      (change) => (change.verdict === 'present' && delivery.uncommitted.includes(change.path)) || isStashed(change),
    )
    .map(({ path }) => path)
}

const named = (paths: string[], { changes }: TaskReport): Change[] =>
  changes.filter(
    (change) =>
      paths.includes(change.path) ||
      paths.some((path) => !changes.some((each) => each.path === path) && isSamePath(change.path, path)),
  )

function isCommitted(scope: DeliveryClaim['scope'], report: TaskReport, formatter: Formatter): Answer {
  const { check } = formatter.say
  const { changes, delivery } = report
  if (scope === 'some') {
    if (delivery.commits.length > 0 || changes.some(({ verdict }) => verdict === 'committed')) return true
    return looseAmong(changes, report).length > 0 ? check.noCommit : null
  }
  const about = scope === 'all' ? changes.filter(({ ignored }) => !ignored) : named(scope, report)
  const byOthers = scope === 'all' ? [] : about.filter(({ verdict }) => verdict === 'unclaimed').map(({ path }) => path)
  const loose = [...looseAmong(about, report), ...byOthers]
  if (loose.length > 0) return check.uncommitted(formatter.codes(loose))
  return about.length > 0 && about.every(({ verdict }) => verdict === 'committed') ? true : null
}

function isPushed(scope: DeliveryClaim['scope'], report: TaskReport, formatter: Formatter): Answer {
  const { commits, unpushed } = report.delivery
  const committed = isCommitted(scope, report, formatter)
  const paths = Array.isArray(scope) ? named(scope, report).map(({ path }) => path) : null
  const about = commits.filter(({ files }) => !paths || files.some((file) => paths.includes(file)))
  const waiting = about.filter(({ pushed }) => !pushed).flatMap(({ hash }) => hash ?? [])
  if (scope === 'some' && waiting.length < about.length) return true
  if (waiting.length > 0) return formatter.say.check.unpushed(formatter.codes(waiting))
  if (typeof committed === 'string') return committed
  return about.length > 0 || (!paths && unpushed === 0) ? true : null
}

function isClean({ delivery, changes }: TaskReport, formatter: Formatter): Answer {
  if (delivery.clean !== false) return delivery.clean
  const loose = changes.filter(({ path, verdict }) => verdict === 'unclaimed' || delivery.uncommitted.includes(path))
  return formatter.say.check.notClean(loose.length > 0 ? formatter.codes(loose.map(({ path }) => path)) : null)
}

export function judgeDelivery({ state, scope }: DeliveryClaim, report: TaskReport, formatter: Formatter): Result {
  const { check } = formatter.say
  // The log alone refutes nothing: anybody may have committed or pushed since.
  const answer =
    report.delivery.from === 'log'
      ? null
      : state === 'clean'
        ? isClean(report, formatter)
        : (state === 'pushed' ? isPushed : isCommitted)(scope, report, formatter)
  if (answer === true) return { type: 'confirmed', message: check.delivered[state] }
  if (answer === null) return { type: 'unchecked', message: check.deliveryUnchecked(state) }
  return { type: `not-${state}`, subject: state, message: check.notDelivered(state, answer), source: null }
}
