// What the person decides at a dialog: answers, approved plans and refusals.

import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, objectsOf, stringOf, stringsOf } from '../../log-io/fields'
import { chosenOptions } from '../common/answers'
import type { OpenCall, State } from './state'

const FEEDBACK = /(?:the user said|following reason for the rejection):\s*/
/** Written by the agent where the person's words would be, and after them. */
const CANNED_FEEDBACK = /^The user wants to clarify|^The user has indicated/
const ADVICE = "\n\nNote: The user's next message"
/** The answers given before the person left a form to talk it over. */
const PARTIAL_ANSWER = /^- "(.*)"\n {2}Answer: (.*)/gm
const PLAN_IN_RESULT = /^## Approved Plan.*:\n/m
const ALWAYS_ASK = new Set(['AskUserQuestion', 'ExitPlanMode'])
const NEVER_ASK = new Set(['Agent', 'Task', 'TaskOutput'])

export function emitAnswers({ answers, questions, annotations }: Fields, sink: EventSink): void {
  const given = Object.entries(fieldsOf(answers))
  const words = stringsOf(given.flatMap(([, answer]) => answer))
  if (words.length > 0) sink.emit({ kind: 'prompt', text: words.join('\n'), via: 'answer' })
  for (const [question, answer] of given) {
    const { options } = objectsOf(questions).find((each) => each.question === question) ?? {}
    const chosen = stringsOf([answer].flat())
    const notes = stringOf(fieldsOf(fieldsOf(annotations)[question]).notes)
    const text = [chosenOptions(chosen, options), chosen.includes(notes) ? '' : notes].filter(Boolean).join('\n')
    if (text) sink.emit({ kind: 'answer', question, text })
  }
}

/** The result has the plan as the person left it, where the call has it as it was proposed. */
export function emitPlan({ plan, awaitingLeaderApproval }: Fields, result: string, sink: EventSink): void {
  const heading = PLAN_IN_RESULT.exec(result)
  const text = (stringOf(plan) || (heading ? result.slice(heading.index + heading[0].length) : '')).trim()
  if (text && !awaitingLeaderApproval) sink.emit({ kind: 'plan', text })
}

/**
 * Older versions log Esc on a running call, and on those in line behind it, in the words of a refusal. It is one only
 * if the call can have stood at a dialog.
 */
export function stoodAtDialog(state: State, call: OpenCall | undefined, { toolUseResult }: Fields): boolean {
  if (!call || toolUseResult !== 'User rejected tool use') return true
  if (call.started || call.behindStop || NEVER_ASK.has(call.tool)) return false
  return ALWAYS_ASK.has(call.tool) || !state.neverAsks
}

export function emitReason(result: string, sink: EventSink): void {
  const lead = FEEDBACK.exec(result)
  if (!lead) return
  const [said = ''] = result.slice(lead.index + lead[0].length).split(ADVICE)
  const words = said.trim()
  if (CANNED_FEEDBACK.test(words)) {
    sink.emit({ kind: 'notice', text: words, origin: 'other' })
    for (const [, question = '', text = ''] of words.matchAll(PARTIAL_ANSWER))
      sink.emit({ kind: 'answer', question, text })
  } else if (words) sink.emit({ kind: 'prompt', text: words, via: 'rejection' })
}
