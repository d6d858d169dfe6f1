// The three documents of one session, as far as they are used.
import { type Problem, ProblemError, toProblem, unknownFormat } from '../../../shared/problem'
import { isObject } from '../../log-io/decoder'
import { readDocument, readText } from '../../log-io/document'
import { type Fields, fieldsOf, listOf, numberOf, optionalString, stringOf } from '../../log-io/fields'
import { type Message, messageOf } from '../task-folder/messages'

export interface Transcript {
  messages: (Message | null)[]
  savedAt?: string
  version?: string
  /** The last messages may be missing. */
  cutOff: boolean
  deferred?: Problem
}

export interface CompactionFile {
  /** How many messages it stands for, and the key of the last. */
  count: number
  lastKey: string
  messages: Message[]
}

function readTranscript(file: string): Transcript {
  const document = readDocument(file)
  if (!document) return { messages: [], cutOff: false }
  const { value, deferred } = document
  const { version, updated_at, origin, messages }: Fields = isObject(value) ? value : { messages: value }
  const agentVersion = optionalString(fieldsOf(origin).version)
  if ((numberOf(version) ?? 1) !== 1) {
    throw unknownFormat(file, `it has format version ${version}, and only version 1 is known`, {
      number: numberOf(version),
      version: agentVersion,
    })
  }
  if (!Array.isArray(messages) && !deferred) throw new ProblemError('damaged', file, 'it holds no list of messages')
  // The system prompt is written after the messages, so a cut inside it loses none of them.
  const cutOff = deferred !== undefined && !readText(file)?.includes('"system_prompt"')
  return {
    messages: listOf(messages).map(messageOf),
    savedAt: optionalString(updated_at),
    version: agentVersion,
    cutOff,
    deferred,
  }
}

/** Null if there is none, and `damaged` if there is one that cannot be used. */
export function readCompaction(file: string): CompactionFile | 'damaged' | null {
  try {
    const document = readDocument(file)
    if (!document) return null
    const { source_message_count: count, source_last_message_key: key, messages } = fieldsOf(document.value)
    if (typeof count !== 'number' || !Array.isArray(messages) || document.deferred) return 'damaged'
    return { count, lastKey: stringOf(key), messages: messages.flatMap((each) => messageOf(each) ?? []) }
  } catch {
    return 'damaged'
  }
}

/** For a session whose transcript is empty or ruined: the record still has the request. */
export function readTranscriptOrRequest(file: string, { prompt, started_at }: Fields): Transcript {
  const request = stringOf(prompt)
    ? [messageOf({ role: 'user', content: prompt, ts: Date.parse(stringOf(started_at)) })]
    : []
  try {
    const transcript = readTranscript(file)
    return transcript.messages.length > 0 ? transcript : { ...transcript, messages: request }
  } catch (error) {
    const problem = toProblem(error, file)
    if (problem.code !== 'damaged' || request.length === 0) throw error
    return { messages: [...request, null], cutOff: true, deferred: problem }
  }
}
