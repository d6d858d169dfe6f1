import type { EventSink } from '../../log-io/decoder'
import { takeFrom } from '../../log-io/fields'
import type { Action } from '../../model/events'
import type { OpenCall, State } from './state'

const OPEN_CALLS = 32

export function openCall(state: State, id: string, tool: string, action: Action, sink: EventSink): OpenCall {
  const call: OpenCall = { id, tool, type: action.type }
  if (state.calls.push(call) > OPEN_CALLS) state.calls.shift()
  state.last = 'call'
  sink.emit({ kind: 'call', id, tool, action })
  return call
}

export const takeCall = (state: State, id: unknown): OpenCall | undefined =>
  takeFrom(state.calls, (call) => call.id === id)

export const awaitsOutput = ({ calls, script }: State): boolean => calls.length > 0 || script !== null

/** Whether an event with this id can end something. A script's own actions get ids that no call has named. */
export const isAwaited = (state: State, id: string): boolean =>
  state.script !== null || id.startsWith('exec-') || state.calls.some((call) => call.id === id)

/** The request for approval is not logged, so this wait lasts until the command's result. */
export function awaitApproval(id: string, action: Action, sink: EventSink): void {
  if (action.type === 'command') sink.emit({ kind: 'wait', id, reason: 'approval', text: action.command })
}
