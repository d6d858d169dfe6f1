import type { Outcome } from '../../../../shared/work'
import type { EventSink } from '../../../log-io/decoder'
import { contentText, type Fields, fieldsOf, objectsOf, stringOf } from '../../../log-io/fields'
import { questionsOf, todosOf } from '../../common/actions'
import { endJob, type Jobs, jobText, report, startJob } from '../../common/jobs'
import { actionOf, emitAnswers, isShell } from '../records'

const REFUSED = /^The user (declined this tool call|dismissed this question)/
/** A rejection's message is the person's reason, unless a rule or a headless run gave it. */
const NOT_THE_PERSON = /^(Permission denied: |This non-interactive run )/
const CUT_OFF = ['aborted', 'tool.interrupted', 'tool.result-missing']

/** Whether the person ended the turn at this call, by refusing it without a word. */
export const stopsTurn = ({ state }: Fields): boolean => REFUSED.test(stringOf(fieldsOf(fieldsOf(state).error).message))

/** A failing command is `completed` too. One that timed out or was killed has no exit code that counts. */
function commandOutcome({ exit, signal, timeout }: Fields): Outcome {
  if (typeof exit !== 'number' || signal || timeout) return 'unknown'
  return exit === 0 ? 'passed' : 'failed'
}

/** The text between the first line and the last, which are tags. */
const untagged = (text: string): string => /^<(shell|subagent) .*?">\n(.*)\n<\/\1>$/s.exec(text)?.[2] ?? text

function emitFailure(id: string, tool: string, state: Fields, sink: EventSink): void {
  const { type, message } = fieldsOf(state.error)
  const output = stringOf(message)
  const hasReason = type === 'permission.rejected' && !NOT_THE_PERSON.test(output)
  if (hasReason || REFUSED.test(output)) {
    sink.emit({ kind: 'result', id, outcome: 'unknown', output: '', neverRan: true, refused: true })
    if (hasReason && output) sink.emit({ kind: 'prompt', text: output, via: 'rejection' })
  } else if (type === 'permission.rejected' || stringOf(type).startsWith('tool.input')) {
    sink.emit({ kind: 'result', id, outcome: 'unknown', output, neverRan: true })
  } else {
    const outcome = isShell(tool) || CUT_OFF.includes(stringOf(type)) ? 'unknown' : 'failed'
    sink.emit({ kind: 'result', id, outcome, output: contentText(state.content) || output })
  }
}

function emitSuccess(id: string, tool: string, state: Fields, jobs: Jobs, sink: EventSink): void {
  const [input, metadata] = [fieldsOf(state.input), fieldsOf(state.metadata)]
  const inBackground = metadata.status === 'running'
  const output = contentText(state.content)
  if (isShell(tool)) {
    // In the background the call stays open until the job ends, since only then is its outcome known.
    const job = { id: stringOf(metadata.shellID), text: jobText(stringOf(input.command)), call: id }
    if (inBackground) startJob(jobs, { ...job, type: 'command' }, sink)
    // A second text is the agent's own line on how the command ended.
    else
      sink.emit({
        kind: 'result',
        id,
        outcome: commandOutcome(metadata),
        output: stringOf(objectsOf(state.content)[0]?.text),
      })
    return
  }
  sink.emit({ kind: 'result', id, outcome: 'passed', output })
  if (tool === 'todowrite') sink.emit({ kind: 'todos', todos: todosOf(input.todos) })
  if (tool === 'question') emitAnswers(state, sink)
  if (tool !== 'subagent') return
  const text = jobText(stringOf(input.description))
  if (inBackground) startJob(jobs, { id: stringOf(metadata.sessionID), type: 'agent', text }, sink)
  else report(jobs, text, untagged(output), sink)
}

/** A call whose arguments are still arriving has not been made. */
export function emitCall(id: string, part: Fields, workspace: string | undefined, jobs: Jobs, sink: EventSink): void {
  const tool = stringOf(part.name)
  const state = fieldsOf(part.state)
  const input = fieldsOf(state.input)
  if (state.status === 'streaming') return
  sink.emit({ kind: 'call', id, tool, action: actionOf(tool, input, workspace) })
  if (state.status === 'completed') emitSuccess(id, tool, state, jobs, sink)
  else if (state.status === 'error') emitFailure(id, tool, state, sink)
  else if (tool === 'question') sink.emit({ kind: 'wait', id, reason: 'question', text: questionsOf(input) })
}

/** For the synthetic message that tells how work in the background ended. */
export function emitJobEnd(message: Fields, jobs: Jobs, sink: EventSink): void {
  const metadata = fieldsOf(message.metadata)
  const output = untagged(stringOf(message.text))
  if (metadata.source === 'subagent' && metadata.state === 'completed')
    report(jobs, stringOf(message.description), output, sink)
  const call = endJob(jobs, metadata.shellID ?? metadata.childID, sink)?.call
  if (call) sink.emit({ kind: 'result', id: call, outcome: commandOutcome(metadata), output })
}
