// Most models call tools from a script. What ran is logged only as it ends, so what is running is read from the text.

import type { EventSink } from '../../log-io/decoder'
import { contentText, fieldsOf, objectsOf, stringOf, takeFrom } from '../../log-io/fields'
import type { Action } from '../../model/events'
import { digestOf } from '../../model/hash'
import { jobText } from '../common/jobs'
import { asksToEscalate, otherAction, planOf, workOf } from './actions'
import { awaitApproval, openCall, takeCall } from './open-calls'
import { answerCall, answerSession } from './outputs'
import { scriptCalls } from './script-calls'
import { printedOutputs, terminalCall } from './script-output'
import type { OpenCall, PlannedAction, Script, State } from './state'

const UPCOMING_ACTIONS = 16
const UPCOMING_CHARS = 4000

/** Edits are matched by their files' names, since the event has absolute paths where the script had relative ones. */
function digestOfAction(action: Action): number {
  if (action.type !== 'edit') return digestOf(action.type === 'command' ? action.command : '')
  const names = action.edits.map(({ path }) => path.split(/[\\/]/).at(-1))
  return digestOf(`\0${names.sort().join()}`)
}

/** Small enough to keep in the state. The completion event brings the rest. */
function outline(action: Action): Action {
  if (action.type === 'command') return { ...action, command: action.command.slice(0, UPCOMING_CHARS) }
  if (action.type !== 'edit') return action
  return { type: 'edit', edits: action.edits.map(({ path }) => ({ type: 'patch', path, hunks: [] })) }
}

export const toolFor = (action: Action): string => (action.type === 'edit' ? 'apply_patch' : 'exec_command')

function openPlanned(state: State, { id, action, digest }: PlannedAction, sink: EventSink): void {
  const call = openCall(state, id, toolFor(action), action, sink)
  call.digest = digest
  if (action.type === 'command') call.about = jobText(action.command)
}

function begin(state: State, script: Script, planned: PlannedAction | undefined, sink: EventSink): void {
  script.current = planned?.id ?? null
  if (!planned) return
  openPlanned(state, planned, sink)
  if (planned.escalated) awaitApproval(planned.id, planned.action, sink)
}

export function startScript(state: State, id: string, source: string, sink: EventSink): void {
  const calls = scriptCalls(source)
  const script: Script = {
    id,
    answeredBy: id,
    current: null,
    upcoming: [],
    plan: null,
    startedAt: sink.at,
    terminalCalls: [],
    readsExitCodes: source.includes('exit_code'),
    printed: [],
  }
  const planned: PlannedAction[] = []
  for (const [index, { tool, input }] of calls.entries()) {
    const fields = fieldsOf(input)
    const action = workOf(tool, input)
    const todos = tool === 'update_plan' ? planOf(fields) : null
    const own = `${id}:${index}`
    if (tool === 'exec_command' || tool === 'write_stdin') script.terminalCalls.push(terminalCall(own, fields))
    if (action) planned.push({ id: own, action, digest: digestOfAction(action), escalated: asksToEscalate(fields) })
    else if (todos && planned.length === 0) sink.emit({ kind: 'todos', todos })
    else if (todos) script.plan = todos
    else if (tool === 'update_goal') state.goalBlocked = fields.status === 'blocked'
  }
  state.script = script
  script.upcoming = planned.slice(1, UPCOMING_ACTIONS).map((each) => ({ ...each, action: outline(each.action) }))
  if (planned.length > 0) begin(state, script, planned[0], sink)
  else openCall(state, id, 'exec', otherAction(source), sink)
}

/** The call that was emitted from a script's text for an action that has now ended. */
export function takePlanned(state: State, action: Action): OpenCall | undefined {
  const { script, calls } = state
  if (!script && calls.length === 0) return undefined
  const digest = digestOfAction(action)
  const call =
    takeFrom(calls, (each) => each.digest === digest && !each.running) ??
    takeFrom(calls, (each) => each.digest === digest)
  if (script && !call) takeFrom(script.upcoming, (each) => each.digest === digest)
  return call
}

export function advanceScript(state: State, ended: string, sink: EventSink): void {
  const { script } = state
  if (script?.current === ended && state.last !== 'end') begin(state, script, script.upcoming.shift(), sink)
}

/** A command with no event yet may outlive a script that completes. Anything else was cut off or never reached. */
function leaveUnsettled(state: State, id: string | null, output: string, sink: EventSink): void {
  const call = state.calls.find((each) => each.id === id)
  if (!call) return
  const completed = output.startsWith('Script completed')
  if (completed && call.type === 'command') {
    call.running = true
    sink.emit({ kind: 'wait-over', id: call.id })
    return
  }
  takeCall(state, id)
  const neverRan = completed || output.startsWith('Script failed')
  sink.emit({ kind: 'result', id: call.id, outcome: 'unknown', output: completed ? '' : output, neverRan })
}

/** Some versions log no event for a script's commands. What the script printed is then all that there is. */
function settlePrinted(state: State, script: Script, sink: EventSink): void {
  for (const [{ id, session }, output] of printedOutputs(script, sink.at)) {
    const planned = takeFrom(script.upcoming, (each) => each.id === id)
    if (planned) openPlanned(state, planned, sink)
    if (session !== undefined) answerSession(state, session, output ?? { text: '', session }, sink)
    if (!output) leaveUnsettled(state, id, 'Script completed', sink)
    const call = output && takeCall(state, id)
    if (call) answerCall(state, call, output, sink)
    if (id === script.current) script.current = null
  }
}

export function answerScript(state: State, script: Script, content: unknown, sink: EventSink): void {
  const output = contentText(content)
  script.printed.push(
    ...objectsOf(content)
      .slice(1)
      .map(({ text }) => stringOf(text)),
  )
  if (output.startsWith('Script running')) return
  const completed = output.startsWith('Script completed')
  const outcome = completed ? 'passed' : output.startsWith('Script failed') ? 'failed' : 'unknown'
  state.script = null
  if (completed) settlePrinted(state, script, sink)
  leaveUnsettled(state, script.current, output, sink)
  if (takeCall(state, script.id)) sink.emit({ kind: 'result', id: script.id, outcome, output })
  if (completed && script.plan) sink.emit({ kind: 'todos', todos: script.plan })
}
