import { ProblemError } from '../../../../shared/problem'
import { timeOf } from '../../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, optionalString, stringOf } from '../../../log-io/fields'
import { parseJson } from '../../../log-io/json'
import { LIMITS } from '../../../log-io/limits'
import { type Query, withDatabase } from '../../../log-io/sqlite'
import type { Log, LogEnds } from '../../../model/log'
import { DATA, MESSAGE_BYTES, realTitle } from '../records'
import { type Conversation, replay } from './replay'

/** Those without which no session can be read. The first holds the sessions. */
export const TABLES = ['session_v2', 'session_message']

const SESSION_COLUMNS = ['id', 'parent_id', 'time_updated', 'revert', 'sequence', 'messages', 'waiting', 'last']
const PAYLOAD = `iif(octet_length(payload) <= ${LIMITS.recordBytes}, payload, null) as payload`

/** Every change to a session is an event, and so moves its sequence number on. */
const sessionsQuery = (tables: string[]): string => `
  select id, parent_id, time_updated, octet_length(revert) as revert,
    ${tables.includes('event_sequence') ? '(select seq from event_sequence where aggregate_id = s.id)' : 'null'} as sequence,
    (select count(*) from session_message where session_id = s.id) as messages,
    ${tables.includes('session_inbox') ? '(select count(*) from session_inbox where session_id = s.id)' : '0'} as waiting,
    (select time_updated || ':' || octet_length(data) from session_message
      where session_id = s.id order by seq desc limit 1) as last
  from session_v2 s`

const parsed = (column: unknown): unknown => parseJson(stringOf(column))

function recordOf(query: Query, tables: string[], id: string): unknown {
  const record = parsed(query(['data'], `select ${DATA} from session_message where id = ?`, id)[0]?.data)
  if (!tables.includes('session_part') || !fieldsOf(record).content) return record
  // Where a reply's parts have rows of their own, those stand for its content.
  const parts = query(['data'], `select ${DATA} from session_part where message_id = ? order by ordinal`, id)
  return parts.length > 0 ? { ...fieldsOf(record), content: parts.map(({ data }) => parsed(data)) } : record
}

function load(file: string, tables: string[], id: string): Conversation {
  return withDatabase(file, (query) => {
    const columns = ['parent_id', 'directory', 'title', 'version', 'agent', 'revert']
    const [row] = query(columns, 'select * from session_v2 where id = ?', id)
    if (!row) throw new ProblemError('not-found', file, `it no longer holds session ${id}`)
    const messages = query(['id', 'type'], 'select id, type from session_message where session_id = ? order by seq', id)
    const inboxQuery = `select type, time_created, ${PAYLOAD} from session_inbox where session_id = ? order by enqueued_seq`
    const inbox = tables.includes('session_inbox') ? query(['type', 'time_created', 'payload'], inboxQuery, id) : []
    return {
      file,
      info: {
        parentId: optionalString(row.parent_id),
        workspace: optionalString(row.directory),
        title: realTitle(optionalString(row.title)),
        version: optionalString(row.version),
      },
      agent: stringOf(row.agent),
      revertedFrom: stringOf(fieldsOf(parsed(row.revert)).messageID),
      messages: messages.map((message) => ({ id: stringOf(message.id), type: stringOf(message.type) })),
      recordOf: (message) => withDatabase(file, (ask) => recordOf(ask, tables, message)),
      inbox: inbox.map(({ type, time_created, payload }) => ({
        type,
        at: timeOf(time_created),
        payload: parsed(payload),
      })),
    }
  })
}

function endsOf(conversation: Conversation, tailBytes: number): LogEnds | null {
  const { messages, revertedFrom } = conversation
  const start = messages.length - Math.ceil(tailBytes / MESSAGE_BYTES)
  if (start <= 0) return { head: [], tail: [...replay(conversation)].flat(), whole: true }
  if (revertedFrom) return null
  const headLength = messages.findIndex(({ type }) => type === 'assistant' || type === 'user') + 1
  const head = replay({ ...conversation, messages: messages.slice(0, headLength), inbox: [] })
  // Only at one of these is it certain that a turn is under way.
  const from = messages.findIndex(({ type }, index) => index >= start && (type === 'assistant' || type === 'user'))
  return { head: [...head].flat(), tail: from < 0 ? [] : [...replay(conversation, from)].flat(), whole: false }
}

function logOf(file: string, tables: string[], row: Fields): Log {
  const sessionId = stringOf(row.id)
  const conversation = (): Conversation => load(file, tables, sessionId)
  return {
    key: `${file}#${sessionId}`,
    file,
    sessionId,
    parentId: optionalString(row.parent_id),
    stamp: [row.time_updated, row.revert, row.sequence, row.messages, row.waiting, row.last].join('/'),
    hasRoughStamp: true,
    modifiedAt: Math.max(timeOf(row.time_updated) ?? 0, timeOf(Number.parseInt(stringOf(row.last), 10)) ?? 0),
    size: ((numberOf(row.messages) ?? 0) + (numberOf(row.waiting) ?? 0)) * MESSAGE_BYTES,
    continues: () => false,
    *read() {
      for (const events of replay(conversation())) yield { events, cursor: () => null }
    },
    ends: (tailBytes) => endsOf(conversation(), tailBytes),
  }
}

export const logsIn = (file: string, query: Query, tables: string[]): Log[] =>
  query(SESSION_COLUMNS, sessionsQuery(tables)).map((row) => logOf(file, tables, row))
