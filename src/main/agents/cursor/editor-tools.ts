// The editor keeps a call and its result together, with arguments and result each as JSON text.
import { structuredPatch } from 'diff'
import type { WaitReason } from '../../../shared/task'
import type { Outcome } from '../../../shared/work'
import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, objectsOf, stringOf, stringsOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import type { Action } from '../../model/events'
import { hunksOf } from '../../shell/patch'
import { writeAction } from '../common/actions'
import { emitForm } from '../common/answers'
import { actionOf, fileOf, isShell } from './tools'

export interface CallContext {
  workspace: string | undefined
  /** The text of a file before or after an edit, by its id. */
  contentOf(id: unknown): string | undefined
}

export interface Wait {
  id: string
  reason: WaitReason
  text: string
}

const MOST_DIFFERENCES = 2000
const FINISHED = new Set<unknown>(['completed', 'error', 'cancelled'])

export const unpacked = (value: unknown): Fields => fieldsOf(typeof value === 'string' ? parseJson(value) : value)

function exactEdit(path: string | undefined, result: Fields, { contentOf }: CallContext): Action | undefined {
  const after = contentOf(result.afterContentId)
  if (!path || after === undefined) return undefined
  const before = contentOf(result.beforeContentId)
  const patch = before && structuredPatch('', '', before, after, '', '', { maxEditLength: MOST_DIFFERENCES })
  if (!patch) return writeAction(path, after)
  const hunks = patch.hunks.flatMap(({ lines }) => hunksOf(lines))
  return { type: 'edit', edits: [{ type: 'patch', path, hunks }] }
}

/** An exit code of 0 is left out, as a default value. */
function commandOutcome({ status, additionalData }: Fields, args: Fields, result: Fields): Outcome {
  const code = numberOf(result.exitCodeV2) ?? numberOf(result.exitCode)
  if (status === 'cancelled' || args.isBackground === true) return 'unknown'
  if (code !== undefined) return code === 0 ? 'passed' : 'failed'
  if (status === 'error' || fieldsOf(additionalData).status === 'error') return 'failed'
  return result.notInterrupted === true ? 'passed' : 'unknown'
}

function outcomeOf(call: Fields, args: Fields, result: Fields): Outcome {
  if (isShell(call.name)) return commandOutcome(call, args, result)
  if (call.status === 'cancelled') return 'unknown'
  return call.status === 'error' || result.applyFailed === true ? 'failed' : 'passed'
}

function emitAnswers({ additionalData }: Fields, args: Fields, result: Fields, sink: EventSink): void {
  const typed = fieldsOf(fieldsOf(additionalData).freeformTexts)
  const answers = objectsOf(result.answers)
  const form = objectsOf(args.questions).map(({ id, prompt, options }): [Fields, string[]] => {
    const chosen = stringsOf(answers.find(({ questionId }) => questionId === id)?.selectedOptionIds)
    const labels = objectsOf(options).flatMap((option) => (chosen.includes(stringOf(option.id)) ? [option.label] : []))
    return [{ question: prompt }, stringsOf([...labels, typed[stringOf(id)]]).filter(Boolean)]
  })
  emitForm(form, sink)
}

function waitOf(id: string, tool: string, args: Fields): Wait {
  if (tool === 'create_plan') return { id, reason: 'plan', text: stringOf(args.plan) }
  if (tool !== 'ask_question') return { id, reason: 'approval', text: stringOf(args.command) || tool }
  return { id, reason: 'question', text: stringsOf(objectsOf(args.questions).map(({ prompt }) => prompt)).join('\n') }
}

/** For a call that has not ended, returns what it would be waiting for. */
export function emitCall(call: Fields, id: string, context: CallContext, sink: EventSink): Wait | null {
  const tool = stringOf(call.name)
  const args = { ...unpacked(call.rawArgs), ...unpacked(call.params) }
  const result = unpacked(call.result)
  const action = exactEdit(fileOf(args), result, context) ?? actionOf(tool, args, context.workspace)
  sink.emit({ kind: 'call', id, tool, action })
  // A plan that went ahead by itself has an object under `rejected`.
  if (call.userDecision === 'rejected' || result.rejected === true) {
    sink.emit({ kind: 'result', id, outcome: 'unknown', output: '', neverRan: true, refused: true })
    return null
  }
  if (!FINISHED.has(call.status)) return waitOf(id, tool, args)
  const output = stringsOf([result.output, result.contents, unpacked(call.error).modelVisibleErrorMessage]).join('\n')
  sink.emit({ kind: 'result', id, outcome: outcomeOf(call, args, result), output })
  if (tool === 'ask_question' && call.status === 'completed') emitAnswers(call, args, result, sink)
  if (tool === 'create_plan' && call.userDecision === 'accepted') sink.emit({ kind: 'plan', text: stringOf(args.plan) })
  return null
}
