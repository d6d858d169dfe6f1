import { type Decoder, type EventSink, isObject, timeOf } from '../../log-io/decoder'
import { type Fields, fieldsOf, objectsOf, stringOf } from '../../log-io/fields'
import { endAllJobs } from '../common/jobs'
import { decodeAssistant } from './assistant'
import { emitCall, markStarted } from './calls'
import { decodeAttachment, decodeSystem } from './harness'
import { IGNORED_RECORDS } from './ignored'
import { noteHook, TEAM_LEAD } from './jobs'
import { enterWorktree, followFolder, leaveWorktree, relocate } from './moves'
import { decodeQueueOperation } from './queue'
import { decodeResult } from './results'
import { type State, setMode, startState, tell } from './state'
import { noteRecord, recordOf } from './tree'
import { abridge } from './unneeded'
import { decodeUser } from './user'

/** A member of a team gets its orders from the lead, so there is no request of the person's to name it by. */
function joinTeam(state: State, { teamName, agentName }: Fields, sink: EventSink): void {
  const name = stringOf(agentName)
  if (!name || name === TEAM_LEAD) return
  state.member = name
  if (!state.told.title && !state.told.name && !state.midway)
    tell(state, sink, 'title', `${name} · ${stringOf(teamName)}`)
}

function tellSession(state: State, record: Fields, sink: EventSink): void {
  const { told } = state
  followFolder(state, record, sink)
  if (record.gitBranch !== told.branch && record.gitBranch !== 'HEAD') tell(state, sink, 'branch', record.gitBranch)
  // Another version is another process.
  if (record.version && record.version !== told.version) endAllJobs(state, sink)
  tell(state, sink, 'version', record.version)
  if (record.teamName && !state.member) joinTeam(state, record, sink)
}

/** The oldest versions wrote a subagent's records into its parent's file. Only what it did is of interest there. */
function decodeInlineSubagent(state: State, record: Fields, sink: EventSink): void {
  for (const block of objectsOf(fieldsOf(record.message).content)) {
    if (block.type === 'tool_use') emitCall(block, sink)
    else if (block.type === 'tool_result') decodeResult(state, record, block, sink)
  }
}

function decodeConversation(state: State, record: Fields, isSubagent: boolean, sink: EventSink): void {
  const { type, message, uuid } = record
  tellSession(state, record, sink)
  if (isSubagent) tell(state, sink, 'parentId', record.sessionId)
  sink.at = timeOf(record.timestamp)
  if (record.isSidechain === true && !isSubagent) decodeInlineSubagent(state, record, sink)
  else if (type === 'attachment') decodeAttachment(state, record, sink)
  else if (type === 'system') decodeSystem(state, record, sink)
  else if (!isObject(message) || !(typeof message.content === 'string' || Array.isArray(message.content))) {
    sink.skip('message without content')
  } else if (type === 'user') decodeUser(state, record, message, sink)
  else decodeAssistant(state, record, message, sink)
  if (typeof uuid !== 'string') return
  state.leaf = uuid
  noteRecord(state, uuid, sink.source.record)
}

/** Hooks run before a call is approved, so only other progress shows that it began. */
function decodeProgress(state: State, { data, parentToolUseID, uuid }: Fields, sink: EventSink): void {
  const progress = fieldsOf(data)
  const call = state.calls.find(({ id }) => id === parentToolUseID)
  if (progress.type === 'hook_progress') noteHook(state, progress, sink)
  else if (call) call.started = true
  if (typeof uuid === 'string') state.leaf = uuid
}

/** Only records of the conversation have a `uuid`. */
function noteUnknown(state: State, record: Fields, sink: EventSink): void {
  tell(state, sink, 'version', record.version)
  sink.unknown(record.type, record, { aside: typeof record.type === 'string' && !('uuid' in record) })
}

function decodeBookkeeping(state: State, record: Fields, sink: EventSink): void {
  switch (record.type) {
    case 'api-request':
      state.marksStarts = true
      break
    case 'call-started':
      markStarted(state, stringOf(record.toolUseId), sink)
      break
    case 'queue-operation':
      decodeQueueOperation(state, record, sink)
      break
    case 'permission-mode':
      setMode(state, record.permissionMode)
      break
    case 'progress':
      decodeProgress(state, record, sink)
      break
    case 'pr-link':
      tell(state, sink, 'pullRequest', record.prUrl)
      break
    case 'relocated':
      relocate(state, stringOf(record.relocatedCwd), sink)
      break
    case 'worktree-state':
      if (isObject(record.worktreeSession)) enterWorktree(state, record.worktreeSession, sink)
      else leaveWorktree(state, {}, sink)
      break
    case 'custom-title':
      tell(state, sink, 'name', record.customTitle)
      break
    case 'ai-title':
      tell(state, sink, 'title', record.aiTitle)
      break
    case 'summary':
      // These titles are also written into the logs of other sessions.
      if (recordOf(state, record.leafUuid)) tell(state, sink, 'title', record.summary)
      break
    default:
      if (typeof record.uuid === 'string') state.leaf = record.uuid
      if (!IGNORED_RECORDS.has(record.type)) noteUnknown(state, record, sink)
  }
}

function decoderFor(isSubagent: boolean): Decoder<State> {
  return {
    start: startState,
    abridge,
    decode(state, record, sink) {
      const { type } = record
      if (type === 'assistant' || type === 'user' || type === 'attachment' || type === 'system') {
        decodeConversation(state, record, isSubagent, sink)
      } else if (!isSubagent) decodeBookkeeping(state, record, sink)
      else if ('uuid' in record && type !== 'progress') noteUnknown(state, record, sink)
    },
  }
}

export const SESSION_DECODER = decoderFor(false)
export const SUBAGENT_DECODER = decoderFor(true)
