// The three documents of one session, as far as they are used.
import * as v from 'valibot'
import { type Problem, ProblemError, toProblem } from '../../../shared/problem'
import { type EventSink, isObject } from '../../log-io/decoder'
import { readDocument, readOptionalJson, readText } from '../../log-io/document'
import { elementsOf, maybe, maybeFlag, maybeNumber, maybeText, parseFields } from '../../log-io/lenient'
import { MESSAGE_FIELDS } from '../task-folder/messages'

const RecordSchema = v.object({
  source: maybeText,
  pid: maybeNumber,
  started_at: maybeText,
  status: maybeText,
  interactive: maybeFlag,
  provider: maybeText,
  model: maybeText,
  cwd: maybeText,
  workspace_root: maybeText,
  prompt: maybeText,
  metadata: maybe(
    v.object({
      title: maybeText,
      terminal_marker: maybeText,
      git: maybe(v.object({ branch: maybeText })),
      fork: maybe(v.object({ forkedAt: maybeText })),
      sessionHistoryOrigin: maybe(v.object({ version: maybeText })),
      checkpoint: maybe(v.object({ latest: v.object({ ref: v.string(), kind: v.literal('commit') }) })),
    }),
  ),
})
export type SessionRecord = v.InferOutput<typeof RecordSchema>

const MessageSchema = v.object({
  ...MESSAGE_FIELDS,
  id: maybeText,
  modelInfo: maybe(v.object({ id: maybeText, provider: maybeText })),
  metrics: maybe(v.object({ inputTokens: v.number() })),
  metadata: maybe(
    v.object({
      kind: maybeText,
      displayRole: maybeText,
      userRunSpan: maybeNumber,
      reason: maybeText,
      tokensBefore: maybeNumber,
    }),
  ),
})
export type Message = v.InferOutput<typeof MessageSchema>

const TranscriptSchema = v.object({
  version: maybeNumber,
  updated_at: maybeText,
  origin: maybe(v.object({ version: maybeText })),
  messages: maybe(v.array(v.unknown())),
})

export interface Transcript {
  messages: (Message | null)[]
  savedAt?: string
  version?: string
  /** The last messages may be missing. */
  cutOff: boolean
  deferred?: Problem
}

const CompactionSchema = v.object({
  source_message_count: v.number(),
  source_last_message_key: maybeText,
  messages: v.pipe(
    v.array(v.unknown()),
    v.transform((list) => elementsOf(MessageSchema, list).filter((message) => message !== null)),
  ),
})
export type CompactionFile = v.InferOutput<typeof CompactionSchema>

export const readRecord = (file: string | null, sink: EventSink): SessionRecord =>
  parseFields(RecordSchema, file && readOptionalJson(file, sink))

function readTranscript(file: string): Transcript {
  const document = readDocument(file)
  if (!document) return { messages: [], cutOff: false }
  const { value, deferred } = document
  const { version, updated_at, origin, messages } = parseFields(
    TranscriptSchema,
    isObject(value) ? value : { messages: value },
  )
  if (version !== undefined && version !== 1) {
    throw new ProblemError('unknown-version', file, `it has format version ${version}, and only version 1 is known`)
  }
  if (!messages && !deferred) throw new ProblemError('damaged', file, 'it holds no list of messages')
  // The system prompt is written after the messages, so a cut inside it loses none of them.
  const cutOff = deferred !== undefined && !readText(file)?.includes('"system_prompt"')
  return {
    messages: elementsOf(MessageSchema, messages ?? []),
    savedAt: updated_at,
    version: origin?.version,
    cutOff,
    deferred,
  }
}

/** Null if there is none, and `damaged` if there is one that cannot be used. */
export function readCompaction(file: string): CompactionFile | 'damaged' | null {
  try {
    const document = readDocument(file)
    if (!document) return null
    const parsed = v.safeParse(CompactionSchema, document.value)
    return parsed.success && !document.deferred ? parsed.output : 'damaged'
  } catch {
    return 'damaged'
  }
}

/** For a session whose transcript is empty or ruined: the record still has the request. */
export function readTranscriptOrRequest(file: string, { prompt, started_at }: SessionRecord): Transcript {
  const request = elementsOf(
    MessageSchema,
    prompt ? [{ role: 'user', content: prompt, ts: Date.parse(started_at ?? '') }] : [],
  )
  try {
    const transcript = readTranscript(file)
    return transcript.messages.length > 0 ? transcript : { ...transcript, messages: request }
  } catch (error) {
    const problem = toProblem(error, file)
    if (problem.code !== 'damaged' || !prompt) throw error
    return { messages: [...request, null], cutOff: true, deferred: problem }
  }
}
