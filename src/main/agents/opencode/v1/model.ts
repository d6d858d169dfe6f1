// A session's records, which have the same shape in the database and in the older JSON files.
import { isObject } from '../../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, optionalString, stringOf } from '../../../log-io/fields'
import { contextTokens } from '../records'

export interface Info {
  role: 'user' | 'assistant'
  created?: number
  completed?: number
  agent?: string
  folder?: string
  model?: string
  provider?: string
  finish?: string
  summary: boolean
  tokens: number
  error?: { name: string; data: Fields }
}

export function infoOf(value: unknown): Info | undefined {
  const { role, time, agent, path, modelID, providerID, finish, summary, tokens, error } = fieldsOf(value)
  if (role !== 'user' && role !== 'assistant') return undefined
  const name = stringOf(fieldsOf(error).name)
  return {
    role,
    created: numberOf(fieldsOf(time).created),
    completed: numberOf(fieldsOf(time).completed),
    agent: optionalString(agent),
    folder: optionalString(fieldsOf(path).cwd),
    model: optionalString(modelID),
    provider: optionalString(providerID),
    finish: optionalString(finish),
    // On a user's message this field holds the turn's diffs instead.
    summary: summary === true,
    tokens: contextTokens(tokens),
    error: name ? { name, data: fieldsOf(fieldsOf(error).data) } : undefined,
  }
}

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
