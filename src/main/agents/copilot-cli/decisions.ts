// What the person decides through a tool: whether it may run, the answer to a question, and the fate of a plan.
import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, objectsOf, stringOf, stringsOf } from '../../log-io/fields'
import { emitForm } from '../common/answers'
import type { Handler, OpenCall, State } from './state'

const callOf = ({ calls }: State, id: unknown): OpenCall | undefined => calls.find((call) => call.id === id)

export const onPermissionRequested: Handler = (_state, { requestId, permissionRequest, resolvedByHook }, sink) => {
  if (typeof requestId !== 'string') return false
  const { fullCommandText, fileName, path, url, toolName, intention } = fieldsOf(permissionRequest)
  const [text = ''] = stringsOf([fullCommandText, fileName, path, url, toolName, intention])
  if (resolvedByHook !== true) sink.emit({ kind: 'wait', id: requestId, reason: 'approval', text })
  return true
}

export const onPermissionCompleted: Handler = (state, { requestId, toolCallId, result }, sink) => {
  if (typeof requestId !== 'string') return false
  sink.emit({ kind: 'wait-over', id: requestId })
  const { kind, feedback } = fieldsOf(result)
  const call = callOf(state, toolCallId)
  if (!call || stringOf(kind).startsWith('approved')) return true
  // A call that is turned down with no reason gets no result of its own.
  const refused = kind === 'denied-interactively-by-user'
  call.answered = true
  sink.emit({
    kind: 'result',
    id: call.id,
    outcome: 'unknown',
    output: '',
    neverRan: true,
    ...(refused && { refused }),
  })
  if (refused && stringOf(feedback).trim()) sink.emit({ kind: 'prompt', text: stringOf(feedback), via: 'rejection' })
  return true
}

/** A form's fields are a JSON schema, and a choice is logged by its value, which the person saw as a title. */
function formOf({ message, requestedSchema, content, question, answer }: Fields): [Fields, string[]][] {
  if (typeof answer === 'string') return [[{ question }, [answer]]]
  const fields = fieldsOf(fieldsOf(requestedSchema).properties)
  const answers = Object.entries(fieldsOf(content))
  return answers.map(([name, value]) => {
    const { title, oneOf, items } = fieldsOf(fields[name])
    const choices = objectsOf(oneOf ?? fieldsOf(items).anyOf)
    const shown = (given: unknown): string =>
      stringOf(choices.find((choice) => choice.const === given)?.title) ||
      (typeof given === 'object' ? '' : String(given))
    const label = answers.length > 1 ? `\n${stringOf(title) || name}` : ''
    return [{ question: stringOf(message) + label }, [value].flat().map(shown).filter(Boolean)]
  })
}

function reviewPlan({ approved, planContent, summary, feedback }: Fields, { id }: OpenCall, sink: EventSink): void {
  const text = stringOf(feedback)
  if (approved === true) sink.emit({ kind: 'result', id, outcome: 'passed', output: '' })
  else sink.emit({ kind: 'result', id, outcome: 'unknown', output: '', neverRan: true, refused: true })
  if (text.trim()) sink.emit({ kind: 'prompt', text, via: approved === true ? 'answer' : 'rejection' })
  if (approved === true) sink.emit({ kind: 'plan', text: stringOf(planContent) || stringOf(summary) })
}

export const onResponse: Handler = (state, { toolCallId, actor, response }, sink) => {
  const given = fieldsOf(response)
  const call = callOf(state, toolCallId)
  if (!call) return true
  call.answered = true
  if (given.responseKind === 'exit_plan_mode') reviewPlan(given, call, sink)
  else {
    sink.emit({ kind: 'result', id: call.id, outcome: 'passed', output: '' })
    if (actor !== 'host_automation') emitForm(formOf(given), sink)
  }
  return true
}

/** Earlier versions log a decision only as the tool's result. On autopilot, the agent answers in the person's place. */
export function readDecision({ mode }: State, { tool, about }: OpenCall, result: string, sink: EventSink): void {
  const answer = tool === 'ask_user' && mode !== 'autopilot' && /^User (?:responded|selected): (.+)/s.exec(result)?.[1]
  if (answer) emitForm([[{ question: about }, [answer]]], sink)
  if (tool === 'exit_plan_mode' && result.startsWith('Plan approved')) sink.emit({ kind: 'plan', text: about })
}
