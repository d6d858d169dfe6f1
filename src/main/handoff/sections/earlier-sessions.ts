// What the sessions before a chain's last one leave to it: the plan, the rules and the open work.
import { isShort, type LiveTask, type TaskMessage } from '../../analysis/live-task'
import { lifts, permissionsIn } from '../../analysis/wording/rules'
import { applyEdits } from '../edits'
import type { Formatter } from '../formatter'
import type { EarlierInput, NoteInput } from '../input'
import { type Line, line, RANK, type Size, WHOLE } from '../line'
import { constraintLines } from './constraints'
import { factLine, factsOf } from './facts'
import { earlierMessageLines, messageLine, PLAN_SIZES, replyLine } from './goal'

const LONGEST_TODO = 400
/** A note shortens what it quotes, so a message that came with one is known by its start. */
const KNOWN_BY = 100

const SIZES = {
  plan: PLAN_SIZES,
  request: [
    [RANK.live, 500],
    [RANK.history, 1200],
    [RANK.rest, WHOLE],
  ],
  reply: [
    [RANK.history, 500],
    [RANK.rest, 2000],
  ],
} satisfies Record<string, Size[]>

const messagesOf = ({ earlier, request, plan, decisions }: LiveTask): TaskMessage[] => [
  ...earlier,
  ...request,
  ...(plan ? [plan] : []),
  ...decisions,
]
const startOf = (text: string): string => text.replace(/\s+/g, '').slice(0, KNOWN_BY)

/** A later message may have lifted a rule. A call turned down with no reason, as to move to a new session, is none. */
function standingConstraints(session: EarlierInput, later: TaskMessage[], formatter: Formatter): Line[] {
  const permissions = later.flatMap(({ kind, text }) => (kind === 'typed' ? permissionsIn(text) : []))
  const facts = session.facts
    .filter(({ text }) => !permissions.some((permission) => lifts(permission, text)))
    .map((fact) => ({ ...fact, lost: false }))
  const decisions = session.liveTask.decisions.filter(({ text }) => text !== '')
  return constraintLines({ ...session, facts, liveTask: { ...session.liveTask, decisions } }, formatter)
}

/** A later session may have seen to these without saying so. */
function openWork(session: EarlierInput, later: NoteInput[], formatter: Formatter): Line[] {
  const { say } = formatter
  const isListed = (text: string): boolean => later.some(({ todos }) => todos.some((todo) => todo.text === text))
  const todos = session.todos
    .filter(({ text, status }) => status !== 'completed' && !isListed(text))
    .map(({ text }) =>
      line('next-step', `todo ${text}`, say.labelled(say.next.openTodo, formatter.quote(text, LONGEST_TODO)), {
        source: session.todosSource,
        tags: ['to-confirm'],
        rank: RANK.important,
      }),
    )
  const failing = later.some(({ hasRunTests }) => hasRunTests) ? [] : factsOf(session, 'failing-test')
  return [...failing.map((fact): Line => ({ ...factLine(fact, formatter), tags: ['failed', 'to-confirm'] })), ...todos]
}

function linesOf(session: EarlierInput, later: NoteInput[], budget: number, formatter: Formatter): Line[] {
  const { goal, findings } = formatter.say
  const said = later.flatMap(({ liveTask }) => messagesOf(liveTask))
  const known = new Set(said.map(({ text }) => startOf(text)))
  const isNew = ({ text }: TaskMessage): boolean => !known.has(startOf(text))
  const { plan, request, earlier, forgotten, lastReplies } = session.liveTask
  // Once a later session has finished something and turned to other work, only the rules still hold.
  const isOver = said.some(({ finished }) => finished)
  const isReplaced = said.some(({ kind }) => kind === 'plan')
  const livePlan = plan && !isOver && !isReplaced ? [plan] : []
  const liveRequest = isOver ? [] : request.filter((each) => isNew(each) && (request.length === 1 || !isShort(each)))
  const live = [...liveRequest, ...livePlan].sort((one, other) => one.source.record - other.source.record)
  const history = [...earlier, ...request, ...(plan ? [plan] : [])].filter(
    (each) => isNew(each) && !live.includes(each),
  )
  const lastWords = lastReplies
    .slice(-1)
    .map((reply) => replyLine('findings', reply, findings.reply, SIZES.reply, formatter))
  const lines = [
    ...live.map((each) =>
      each === plan
        ? messageLine(each, goal.plan, SIZES.plan, formatter)
        : messageLine(each, goal.inEarlierSession, SIZES.request, formatter),
    ),
    ...standingConstraints(session, said, formatter).filter(({ quote, text }) => !(quote && known.has(startOf(text)))),
    ...(isOver ? [] : openWork(session, later, formatter)),
    ...earlierMessageLines({ earlier: history, forgotten }, budget, formatter).map(afterOwnHistory),
    ...lastWords.map((each) => ({ ...each, earlier: true })),
  ]
  return applyEdits(lines, session.edits, formatter).flatMap((each) => (each.omitted ? [] : { ...each, pinned: false }))
}

const afterOwnHistory = (each: Line): Line => ({
  ...each,
  sizes: each.sizes?.map(([rank, length]): Size => [Math.max(rank, RANK.history), length]),
})

/** Oldest first. What the person did to an earlier session's note holds for the lines that come from it. */
export function earlierSessionLines(report: NoteInput, budget: number, formatter: Formatter): Line[] {
  const { carriedOver = [] } = report
  return carriedOver.flatMap((session, at) =>
    linesOf(session, [...carriedOver.slice(at + 1), report], budget, formatter),
  )
}
