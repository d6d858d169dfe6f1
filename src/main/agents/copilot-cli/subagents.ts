// A subagent has no log of its own: its records stand among its parent's, marked with its id or its parent's call.
import type { EventSink } from '../../log-io/decoder'
import { listOf, stringOf } from '../../log-io/fields'
import { endJob, jobOf, report } from '../common/jobs'
import type { Handler, State } from './state'
import { beginCall } from './tools'
import { endTurn } from './turns'

export const onSubagentCall: Handler = (state, data, sink) => beginCall(state, data, sink, true)

/** Work in the background opened a turn again that had ended, and that ending now holds once more. */
function finish(state: State, call: unknown, sink: EventSink): void {
  endJob(state, call, sink)
  if (state.end && state.reopened) endTurn(state, sink, state.end)
}

/** Its report is the reply in which it asks for no tool. */
export const onSubagentReply: Handler = (state, data, sink) => {
  const { content, toolRequests, phase, chunkIndex, chunkCount, parentToolCallId: call } = data
  const goesOn = phase === 'commentary' || Number(chunkIndex) + 1 < Number(chunkCount)
  if (goesOn || listOf(toolRequests).length > 0) return true
  const task = jobOf(state, call)?.text ?? state.calls.find(({ id }) => id === call)?.about
  report(state, task ?? '', stringOf(content), sink)
  finish(state, call, sink)
  return true
}

export const onSubagentEnd: Handler = (state, { toolCallId }, sink) => {
  finish(state, toolCallId, sink)
  return true
}
