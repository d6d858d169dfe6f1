import type { EventSink } from '../../log-io/decoder'
import { contentText, type Fields, fieldsOf, stringOf, takeFrom } from '../../log-io/fields'
import { askApproval } from './calls'
import { emitAnswers, emitPlan, emitReason, stoodAtDialog } from './decisions'
import { followCall, followFailure, startCommand } from './jobs'
import { enterWorktree, leaveWorktree } from './moves'
import type { OpenCall, State } from './state'
import { applyTaskResult } from './todos'
import { printed } from './words'

const EXIT_CODE = /^Exit code \d+\n?/
const CUT_OFF = /^(?:\[Request interrupted|\[Tool call interrupted|Command timed out|Interrupted by user)/
const REJECTED = /^The user doesn't want to (?:proceed with this tool use|take this action)/
const DENIED = /^(?:Permission (?:to use|for this)|PreToolUse:|<tool_use_error>(?:Sibling|Cancelled))/

/** Older versions append reminders to a result. One in the middle is part of what the tool printed. */
function withoutReminders(output: string): string {
  let text = output
  while (text.endsWith('</system-reminder>') || text.endsWith('</system-reminder>\n')) {
    const start = text.lastIndexOf('<system-reminder>')
    if (start < 0) break
    text = text.slice(0, start).trimEnd()
  }
  return text
}

function emitFailure(
  state: State,
  id: string,
  call: OpenCall | undefined,
  record: Fields,
  text: string,
  sink: EventSink,
): void {
  const output = text.replace(EXIT_CODE, '')
  const rejected = REJECTED.test(text)
  const denied = rejected || DENIED.test(text)
  const refused = rejected ? stoodAtDialog(state, call, record) : record.toolDenialKind === 'user-rejected'
  if (record.toolCallEnded || CUT_OFF.test(output) || (rejected && !refused)) {
    sink.emit({ kind: 'result', id, outcome: 'unknown', output: denied ? '' : output })
  } else if (refused) sink.emit({ kind: 'result', id, outcome: 'unknown', output, neverRan: true, refused })
  else if (denied || record.toolDenialKind || (call?.tool === 'Bash' && text.startsWith('<tool_use_error>'))) {
    sink.emit({ kind: 'result', id, outcome: 'unknown', output, neverRan: true })
  } else sink.emit({ kind: 'result', id, outcome: 'failed', output })
  if (rejected) for (const other of state.calls) other.behindStop = true
  if (denied) emitReason(text, sink)
  if (call) followFailure(state, call, text, sink)
}

function followSuccess(state: State, call: OpenCall, details: Fields, text: string, sink: EventSink): void {
  applyTaskResult(state, call, details, sink)
  followCall(state, call, details, text, sink)
  if (call.tool === 'AskUserQuestion') emitAnswers(details, sink)
  else if (call.tool === 'EnterWorktree') enterWorktree(state, details, sink)
  else if (call.tool === 'ExitWorktree' && details.originalCwd) leaveWorktree(state, details, sink)
  else if (call.tool === 'ExitPlanMode') {
    state.planMode = false
    emitPlan(details, text, sink)
  }
}

export function decodeResult(state: State, record: Fields, block: Fields, sink: EventSink): void {
  const id = stringOf(block.tool_use_id)
  const call = takeFrom(state.calls, (open) => open.id === id)
  const text = withoutReminders(contentText(block.content))
  const details = fieldsOf(record.toolUseResult)
  if (block.is_error === true) emitFailure(state, id, call, record, text, sink)
  else if (typeof details.backgroundTaskId === 'string') {
    startCommand(state, details.backgroundTaskId, id, call?.about ?? '', sink)
  } else {
    // The record holds more of a long output than the preview that the model got.
    const output = details.persistedOutputPath ? printed(details) || text : text
    sink.emit({ kind: 'result', id, outcome: details.interrupted === true ? 'unknown' : 'passed', output })
    if (call) followSuccess(state, call, details, text, sink)
  }
  if (call && !record.toolCallEnded && state.phase === 'open') askApproval(state, sink)
}
