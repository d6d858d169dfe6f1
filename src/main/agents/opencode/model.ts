// A session's records, which have the same shape in the database and in the older JSON files.
import * as v from 'valibot'
import { isObject } from '../../log-io/decoder'
import { type Fields, fieldsOf } from '../../log-io/fields'
import { maybe, maybeNumber, maybeText } from '../../log-io/lenient'

export const MessageInfo = v.object({
  role: v.picklist(['user', 'assistant']),
  time: maybe(v.object({ created: maybeNumber, completed: maybeNumber })),
  agent: maybeText,
  path: maybe(v.object({ cwd: v.string() })),
  modelID: maybeText,
  providerID: maybeText,
  finish: maybeText,
  /** On a user's message this field holds the turn's diffs instead. */
  summary: maybe(v.literal(true)),
  tokens: maybe(v.object({ input: v.number(), cache: maybe(v.object({ read: maybeNumber, write: maybeNumber })) })),
  error: maybe(
    v.object({
      name: v.string(),
      data: maybe(
        v.object({
          message: maybeText,
          statusCode: maybeNumber,
          responseHeaders: maybe(v.record(v.string(), v.unknown())),
        }),
      ),
    }),
  ),
})

export type Info = v.InferOutput<typeof MessageInfo>

export interface Message {
  id: string
  /** Undefined if the record is damaged. */
  info: Info | undefined
}

export interface Part {
  id: string
  /** Undefined if the record is damaged. */
  data: Fields | undefined
}

export function partOf(id: string, value: unknown): Part {
  const data = fieldsOf(value)
  const { type, text, state } = data
  const isSound = type === 'tool' ? isObject(state) : typeof (type === 'text' ? text : type) === 'string'
  return { id, data: isSound ? data : undefined }
}

interface StoredSession {
  /** Its own record is damaged, and all that is known is its id. */
  damaged?: boolean
  id: string
  parentId?: string
  directory?: string
  title?: string
  version?: string
  /** The first message that the person has undone. It and the later ones stay until the next prompt. */
  revertedFrom?: string
}

/** All or part of a session. Parts are the bulk of it, and are fetched a message at a time. */
export interface Conversation {
  file: string
  session: StoredSession
  messages: Message[]
  partsOf(messageId: string): Part[]
  /** The stored todo list. */
  todos: unknown[]
}
