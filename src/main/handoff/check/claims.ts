// What a statement claims to be so. In doubt it claims nothing: a false alarm costs more than a missed claim.
import type { CheckKind } from '../../../shared/work'
import { checkKind } from '../../analysis/runs'
import { COMMAND, PATH, type Statement } from './statements'

export const NOT_SO =
  /\b(?:not?|never|none|nor|neither|without|cannot|if|whether|when|until|once|unless|will|would|should|must|may|might|could|needs?|plan(?:ned)?|going to|want|todo|to be|make sure|ensure|verify|confirm|expect\w*|hope\w*|goal)\b|n['’]t\b|[不未没勿别]|如果|是否|直到|将要|需要|应该|应当|必须|计划|打算|准备|确保|确认|以便|使得|目标|标准/i
const CLAUSE_END = /[;；，。]|\b(?:but|however|then)\b|, (?:and )?(?=(?:I|we|it|all|the|tests?)\b)/i

const RUN_OF_PATHS = `${PATH}(?:(?:[\\s,、和与及&]|and){1,8}${PATH})*`
const EDITED =
  'changed|modified|edited|updated|added|created|fixed|patched|rewr(?:ote|itten)|wr(?:ote|itten)|refactored|implemented|deleted|removed|renamed|touched'
const ACTIVE = new RegExp(
  `(?:\\b(?:${EDITED})\\b|(?:修改|更新|新增|添加|创建|修复|重写|删除|编辑|改)[了过]|已经?(?:修改|更新|新增|创建|修复|删除))([^${PATH}]{0,80})(${RUN_OF_PATHS})`,
  'dgi',
)
const PASSIVE = new RegExp(
  `(${RUN_OF_PATHS})(?:[\\s:(—–|-]{1,4}(?:(?:was|were|is|are|has|have|been|also|now|both) ){0,3}(?:${EDITED})\\b(?! after)|[ ：]?(?:[中里][^${PATH}]{0,6}?)?(?:已经?被?(?:修改|更新|创建|删除|修复)|(?:修改|新增|添加|加|修复|改)了))`,
  'dgi',
)
/** Between a verb and a path, these make the path a reference and not the thing edited. */
const ASIDE =
  /\b(?:so|because|like|as|from|for|which|that|using|per|see|by|with|after|against|import\w*|fail\w*)\b|\bto (?!the |both )\w|参[考照]|根据|以便|类似/i
const LISTED = new RegExp(`^(?:\\[x\\] |[MAD?]{1,2} +)?\\s*(${RUN_OF_PATHS})`, 'd')
const UNTOUCHED =
  /\bun(?:changed|touched|modified)\b|(?:\b(?:not|never)|n['’]t) (?:(?:be|been|yet|to|need|actually|ever) ){0,3}(?:chang|modif|touch|edit)|\bno changes?\b|\bleft (?:alone|as is)|(?:[未没勿别]有?|不[要得能]?)(?:做任何)?(?:修?改|动)|不变/i
const UNDONE =
  /\bis (?:gone|not in the)\b|不在工作区|\bno longer holds\b|\b(?:reverted|stashed|undone|rolled back|planned|not yet|to do)\b|已不[在含]|撤销|还原|回滚|待修改/i

const countOf = (mark: string, text: string): number => text.split(mark).length - 1

function pathsAt({ text, paths }: Statement, span: [number, number] | undefined): string[] {
  return span ? paths.slice(countOf(PATH, text.slice(0, span[0])), countOf(PATH, text.slice(0, span[1]))) : []
}

const clauseBefore = (text: string, at: number): string => text.slice(0, at).split(CLAUSE_END).at(-1) ?? ''

export function claimedPaths(statement: Statement): string[] {
  const { text, topic } = statement
  if (topic === 'plans' || UNDONE.test(text) || /[?？]$/.test(text)) return []
  const isAsserted = (match: RegExpExecArray): boolean => !NOT_SO.test(clauseBefore(text, match.index))
  const active = [...text.matchAll(ACTIVE)].filter((match) => {
    const between = match[1] ?? ''
    return isAsserted(match) && !ASIDE.test(between) && !NOT_SO.test(between) && !CLAUSE_END.test(between)
  })
  const passive = [...text.matchAll(PASSIVE)].filter(isAsserted)
  const listed = topic === 'changes' && !UNTOUCHED.test(text) ? LISTED.exec(text) : null
  const spans = [
    ...active.map((match) => match.indices?.[2]),
    ...[...passive, listed].map((match) => match?.indices?.[1]),
  ]
  return spans.flatMap((span) => pathsAt(statement, span))
}

/** To say that a file is untouched, or must not be touched, is not to mention its change. */
export function withoutDenials(note: string): string {
  return note
    .split(/[\n;；。]|\.\s|\bbut\b|但/)
    .filter((part) => !UNTOUCHED.test(part))
    .join('\n')
}

export interface PassClaim {
  kind: CheckKind
  command: string | null
}

const SUBJECT = `(${COMMAND}|\\b(?:tests?|specs|suite|pytest|jest|vitest|build|lint(?:er|ing)?|type.?checks?|tsc)\\b|测试|用例|构建|编译)`
const FILLER =
  '(?:[\\s:：,=>→|—–()-]{1,4}(?:(?:all|now|still|also|are|is|was|were|have|has|and|it|they|run|ran|lint|build|again|\\d+(?:/\\d+)?)\\b)?){0,5}'
const PASSES = new RegExp(
  `${SUBJECT}${FILLER}(?:(?:pass(?:e[sd]|ing)?|green|succeed(?:s|ed))\\b|[✅✓✔]|(?:现在|已经?|全部?|[都均也]){0,3}(?:通过|成功|全绿))|\\bpass(?:es|ed) (?:all|the|every) (?:\\w+ )?(tests?)\\b|通过了(?:所有|全部)?的?(测试)`,
  'gi',
)
/** The statement itself owns up to a failure, or to the run being old or partial. */
const QUALIFIED =
  /(?<!\b(?:0|no|zero) )\b(?:fail\w*|except|other|some|most|remaining|before|earlier|previously|initially|afterwards|stale|means)\b|(?<!0 ?个?|没有|无)失败|除了|其[余他]|部分|之前|之后|过期|即[可算为]|才算|通过[后时]/i

export function passClaims({ text, topic, commands }: Statement): PassClaim[] {
  if (topic === 'plans' || QUALIFIED.test(text) || /[?？]$/.test(text)) return []
  return [...text.matchAll(PASSES)].flatMap((match): PassClaim[] => {
    const before = clauseBefore(text, match.index)
    if (NOT_SO.test(before) || /\b(?:make|get|have|see|keep)\b|[让使]/i.test(before)) return []
    const subject = match[1] ?? 'test'
    const command = subject === COMMAND ? (commands[countOf(COMMAND, text.slice(0, match.index))] ?? null) : null
    const named = /^(?:lint|type|tsc)/i.test(subject)
      ? 'lint'
      : /^(?:build|构建|编译)/i.test(subject)
        ? 'build'
        : 'test'
    return [{ kind: (command && checkKind(command.replaceAll(' ⏎ ', '\n'))) || named, command }]
  })
}
