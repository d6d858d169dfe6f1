import type { WaitReason } from '../../../shared/task'
import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, objectsOf, remember, stringOf, stringsOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import { otherAction, questionsOf, todosOf } from '../common/actions'
import { emitForm } from '../common/answers'
import { ended } from '../common/endings'
import { responsesOf, responseText } from '../common/gemini-parts'
import { actionOf, commandVerdict, SHELL, type Verdict } from '../common/gemini-tools'
import { jobText } from '../common/jobs'
import { planAfter } from '../common/plan-file'
import { endTurn, type OpenCall, type State } from './state'
import { folderWithHash } from './workspace'

const CALL_LIMIT = 64
const FINISHED = ['success', 'error', 'cancelled']
const REFUSED = /User denied execution|User did not allow/i
const NEVER_RAN = /before it could start|denied by policy/i
const HOOK_CONTEXT = /\n\n<hook_context>([^<]*)<\/hook_context>$/
const REPORT = /^Subagent '(.*)' finished\.\nTermination Reason: .*\nResult:\n/

function waitOf(
  tool: string,
  status: string | undefined,
  args: Fields,
): { reason: WaitReason; text: string } | undefined {
  if (tool === 'ask_user') return { reason: 'question', text: questionsOf(args) }
  if (tool === 'exit_plan_mode') return { reason: 'plan', text: stringOf(args.plan_filename ?? args.plan_path) }
  return status === 'awaiting_approval' ? { reason: 'approval', text: stringOf(args.command) || tool } : undefined
}

function verdictOf(tool: string, status: string, output: string): Verdict {
  const excuse = status === 'success' ? '' : output.slice(0, 200)
  const sentBack = tool === 'exit_plan_mode' && output.startsWith('Plan rejected')
  if (sentBack || REFUSED.test(excuse)) return { outcome: 'unknown', output, neverRan: true, refused: true }
  if (NEVER_RAN.test(excuse)) return { outcome: 'unknown', output, neverRan: true }
  if (status === 'cancelled') return { outcome: 'unknown', output }
  if (tool === SHELL) return commandVerdict(output, status === 'error')
  return { outcome: status === 'error' ? 'failed' : 'passed', output }
}

/** A subagent's result is often JSON around a single text. */
function unwrapped(result: string): string {
  const [only, ...others] = Object.values(fieldsOf(parseJson(result)))
  return (typeof only === 'string' && others.length === 0 ? only : result).trim()
}

/** What a finished call says beyond its result: the person's words, or a change of mode. */
function emitEffects(
  state: State,
  sink: EventSink,
  { tool, about, questions }: OpenCall,
  { outcome, output }: Verdict,
): void {
  if (tool === 'exit_plan_mode') {
    const feedback = /^Plan rejected\. User feedback: (.+?)(\n\nThe plan is stored at: .*)?$/s.exec(output)?.[1]
    if (feedback) sink.emit({ kind: 'prompt', text: feedback, via: 'rejection' })
    if (output.startsWith('Plan approved')) {
      state.planMode = false
      if (state.plan) sink.emit({ kind: 'plan', text: state.plan.trim() })
      state.plan = ''
    }
  }
  if (outcome !== 'passed') return
  if (tool === 'enter_plan_mode') state.planMode = true
  if (tool === 'complete_task') endTurn(state, sink, ended('completed'))
  if (tool === 'ask_user') {
    const given = Object.entries(fieldsOf(fieldsOf(parseJson(output)).answers))
    emitForm(
      given.map(([index, answer]) => [questions?.[Number(index)], stringsOf([answer])]),
      sink,
    )
  }
  const [opening, name = ''] = REPORT.exec(output) ?? []
  if (opening) sink.emit({ kind: 'report', from: about || name, text: unwrapped(output.slice(opening.length)) })
}

export function settleCall(state: State, sink: EventSink, id: unknown, status: string, output: string): void {
  const call = state.calls.findLast((each) => each.id === id)
  if (!call || call.done) return
  call.done = true
  // What a hook adds has its own angle brackets escaped.
  const [added = '', context] = HOOK_CONTEXT.exec(output) ?? []
  const verdict = verdictOf(call.tool, status, output.replace(added, ''))
  sink.emit({ kind: 'result', id: call.id, ...verdict })
  if (context)
    sink.emit({ kind: 'notice', text: context.replaceAll('&lt;', '<').replaceAll('&gt;', '>'), origin: 'hook' })
  emitEffects(state, sink, call, verdict)
}

function learnWorkspace(state: State, sink: EventSink, paths: unknown[]): void {
  const { workspace, projectHash } = state
  if (workspace || !projectHash) return
  state.workspace = stringsOf(paths)
    .map((path) => folderWithHash(path, projectHash))
    .find(Boolean)
  if (state.workspace) sink.emit({ kind: 'session', info: { workspace: state.workspace } })
}

/** A call is written when it is scheduled and again when it ends. Older versions write only the second. */
export function onToolCall(state: State, raw: Fields, sink: EventSink): void {
  const { id, name: tool } = raw
  if (typeof id !== 'string' || typeof tool !== 'string') {
    sink.skip('tool call of the wrong shape')
    return
  }
  const status = stringOf(raw.status)
  const args = fieldsOf(raw.args)
  const known = state.calls.findLast((each) => each.id === id)
  if (known?.done) return
  learnWorkspace(state, sink, [args.file_path, args.absolute_path, fieldsOf(raw.resultDisplay).filePath])
  if (!known) {
    const wasStopped = state.turn === 'stopped' && status === 'cancelled'
    state.turn = 'open'
    const about = jobText(stringOf(args.prompt ?? args.objective)) || undefined
    const questions = tool === 'ask_user' ? objectsOf(args.questions) : undefined
    remember(state.calls, { id, tool, done: false, about, questions }, CALL_LIMIT)
    sink.emit({ kind: 'call', id, tool, action: actionOf(tool, args, state.workspace) ?? otherAction(args) })
    if (wasStopped) endTurn(state, sink, ended('stopped', 'user'))
  }
  if (!FINISHED.includes(status)) {
    const wait = waitOf(tool, status, args)
    if (wait) sink.emit({ kind: 'wait', id, ...wait })
    return
  }
  if (status === 'success') state.plan = planAfter(state.plan, actionOf(tool, args, state.workspace))
  // After the history is rewritten, each of several parallel calls holds the results of them all.
  const responses = responsesOf(raw.result)
  settleCall(state, sink, id, status, responseText(responses.find((each) => each.id === id) ?? responses[0] ?? {}))
  if (tool === 'write_todos' && status === 'success') sink.emit({ kind: 'todos', todos: todosOf(args.todos) })
}
