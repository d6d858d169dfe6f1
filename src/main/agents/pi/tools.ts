import type { Outcome } from '../../../shared/work'
import type { EventSink } from '../../log-io/decoder'
import { contentText, type Fields, fieldsOf, objectsOf, stringOf } from '../../log-io/fields'
import { parseJson } from '../../log-io/json'
import type { Action } from '../../model/events'
import { commandAction, otherAction, readAction, replaceAction, writeAction } from '../common/actions'
import { emitAsking, emitDetails } from './extensions'

const SHELLS = new Set<unknown>(['bash', 'powershell'])
/** The last paragraph of every failed command that was started. */
const COMMAND_END = /(?:^|\n\n)Command (exited with code -?\d+|aborted|timed out [^\n]*|terminated [^\n]*)$/
/** Only extensions ask for approval. This is how the examples word a refusal. */
const REFUSED = /^(?:blocked|denied|rejected) by (?:the )?user/i

interface Verdict {
  outcome: Outcome
  output: string
  neverRan?: true
  refused?: true
}

/** Besides a list, pi takes one replacement, either as JSON text, and the older pair of arguments. */
function replacementsOf(args: Fields): [unknown, unknown][] {
  const edits = typeof args.edits === 'string' ? parseJson(args.edits) : args.edits
  return objectsOf([edits, args].flat()).map(({ oldText, newText }) => [oldText, newText])
}

function actionOf(tool: string, args: Fields): Action | undefined {
  if (SHELLS.has(tool)) return commandAction(args.command, undefined, undefined)
  if (tool === 'read') return readAction(args.path, args.offset, args.limit)
  if (tool === 'write') return writeAction(args.path, args.content)
  return tool === 'edit' ? replaceAction(args.path, ...replacementsOf(args)) : undefined
}

export function emitCall(call: Fields, sink: EventSink): void {
  const [id, tool, args] = [stringOf(call.id), stringOf(call.name), fieldsOf(call.arguments)]
  sink.emit({ kind: 'call', id, tool, action: actionOf(tool, args) ?? otherAction(args) })
  emitAsking(id, tool, args, sink)
}

function verdictOf({ toolName, isError, content }: Fields): Verdict {
  const output = contentText(content)
  if (isError !== true) return { outcome: 'passed', output }
  if (REFUSED.test(output)) return { outcome: 'unknown', output, neverRan: true, refused: true }
  if (!SHELLS.has(toolName)) return { outcome: output === 'Operation aborted' ? 'unknown' : 'failed', output }
  const end = COMMAND_END.exec(output)
  if (!end) return { outcome: 'unknown', output, neverRan: true }
  return end[1]?.startsWith('exited')
    ? { outcome: 'failed', output: output.slice(0, end.index) }
    : { outcome: 'unknown', output }
}

/** The calls that a script made. Of their output only the start of an error is logged. */
function emitNestedCalls(calls: unknown, sink: EventSink): void {
  for (const call of objectsOf(calls)) {
    const output = stringOf(call.error)
    const wasCutOff = call.status !== 'error' || /^(Command|Operation) (aborted|timed out)/m.test(output)
    const outcome = call.status === 'ok' ? 'passed' : wasCutOff ? 'unknown' : 'failed'
    emitCall(call, sink)
    sink.emit({ kind: 'result', id: stringOf(call.id), outcome, output })
  }
}

/** The example subagent extension keeps no log of its own, but puts each run's messages in its result. */
function emitSubagentCalls(runs: unknown, sink: EventSink): void {
  for (const message of objectsOf(runs).flatMap(({ messages }) => objectsOf(messages))) {
    for (const part of objectsOf(message.content)) if (part.type === 'toolCall') emitCall(part, sink)
    if (message.role === 'toolResult') emitResult(message, sink)
  }
}

export function emitResult(message: Fields, sink: EventSink): void {
  const details = fieldsOf(message.details)
  emitNestedCalls(fieldsOf(message.nestedCalls).calls, sink)
  emitSubagentCalls(details.results, sink)
  sink.emit({ kind: 'result', id: stringOf(message.toolCallId), ...verdictOf(message) })
  emitDetails(details, sink)
}
