import type { Outcome } from '../../../shared/work'
import type { EventSink } from '../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, stringOf } from '../../log-io/fields'
import type { Action } from '../../model/events'
import { endJob } from '../common/jobs'
import { editsOfChanges } from '../common/patch'
import { commandLine, folderOf, readsOf } from './actions'
import { isAwaited, takeCall } from './open-calls'
import { BY_PERSON, outcomeOfExit } from './outputs'
import { advanceScript, takePlanned, toolFor } from './scripts'
import type { State } from './state'

interface Ended {
  action(): Action
  reads?: string[]
  outcome: Outcome
  output: string
}

/** Events say best how a call ended. One may also come after its turn, which a call would open again. */
function settle(state: State, event: Fields, ended: Ended, sink: EventSink): void {
  const ownId = stringOf(event.call_id ?? event.id)
  endJob(state, ownId, sink)
  if (!isAwaited(state, ownId)) return
  const direct = takeCall(state, ownId)
  // A direct call has already said all but what it read.
  const action = direct && !ended.reads ? null : ended.action()
  const call = direct ?? (action && takePlanned(state, action))
  const inTurn = state.last === 'call' || (state.last === 'reply' && state.steerable)
  if (!call && !inTurn) return
  const id = call?.id ?? ownId
  if (action && inTurn && !call?.running) sink.emit({ kind: 'call', id, tool: call?.tool ?? toolFor(action), action })
  const { outcome, output } = ended
  // A rule that declines a call says so.
  const refused = output === '' || BY_PERSON.test(output)
  if (event.status === 'declined')
    sink.emit({ kind: 'result', id, outcome: 'unknown', output, neverRan: true, refused })
  else sink.emit({ kind: 'result', id, outcome, output })
  advanceScript(state, id, sink)
}

export function settleCommand(state: State, event: Fields, sink: EventSink): void {
  const reads = readsOf(event)
  const cwd = folderOf(stringOf(event.cwd))
  const folder = cwd && cwd !== state.cwd ? cwd : undefined
  const action = (): Action => ({ type: 'command', command: commandLine(event.command), reads, folder })
  const outcome = outcomeOfExit(numberOf(event.exit_code))
  settle(state, event, { action, reads, outcome, output: stringOf(event.aggregated_output) }, sink)
}

export function settleEdit(state: State, event: Fields, sink: EventSink): void {
  const applied = event.success ?? event.status === 'completed'
  const action = (): Action => ({ type: 'edit', edits: editsOfChanges(fieldsOf(event.changes)) })
  const output = stringOf(applied ? event.stdout : event.stderr)
  settle(state, event, { action, outcome: applied ? 'passed' : 'failed', output }, sink)
}
