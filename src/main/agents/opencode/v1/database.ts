import { ProblemError } from '../../../../shared/problem'
import { timeOf } from '../../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, optionalString, stringOf } from '../../../log-io/fields'
import { parseJson } from '../../../log-io/json'
import { type Query, withDatabase } from '../../../log-io/sqlite'
import type { Log, LogEnds } from '../../../model/log'
import { DATA, MESSAGE_BYTES } from '../records'
import { type Conversation, infoOf, type Message, partOf } from './model'
import { replay } from './replay'

/** Those without which no session can be read. The first holds the sessions. */
export const TABLES = ['session', 'message', 'part']

/** Queued prompts can follow the message that is being written. */
const CHANGING_MESSAGES = 4

const LATEST = `select id from message where session_id = s.id order by time_created desc, id desc limit ${CHANGING_MESSAGES}`
const CHANGES = "max(time_updated) || ':' || total(octet_length(data))"

const SESSION_COLUMNS = [
  'id',
  'parent_id',
  'time_updated',
  'revert',
  'sequence',
  'messages',
  'message_changes',
  'part_changes',
]

const sessionsQuery = (hasSequence: boolean): string => `
  select id, parent_id, time_updated, revert,
    ${hasSequence ? '(select seq from event_sequence where aggregate_id = s.id)' : 'null'} as sequence,
    (select count(*) from message where session_id = s.id) as messages,
    (select ${CHANGES} from message where id in (${LATEST})) as message_changes,
    (select ${CHANGES} from part where message_id in (${LATEST})) as part_changes
  from session s`

const tablesOf = (query: Query): unknown[] =>
  query(['name'], "select name from sqlite_schema where type = 'table'").map(({ name }) => name)

function messageOf({ id, data }: Fields): Message {
  return { id: stringOf(id), info: infoOf(parseJson(stringOf(data))) }
}

/** A session with its first `count` messages, or its last ones. All of them for -1. */
function load(file: string, id: string, count: number, order: 'asc' | 'desc'): Conversation {
  return withDatabase(file, (query) => {
    const [row] = query(
      ['parent_id', 'directory', 'title', 'version', 'revert'],
      'select * from session where id = ?',
      id,
    )
    if (!row) throw new ProblemError('not-found', file, `it no longer holds session ${id}`)
    const rows = query(
      ['id', 'data'],
      `select id, ${DATA} from message where session_id = ? order by time_created ${order}, id ${order} limit ?`,
      id,
      count,
    )
    const hasTodos = tablesOf(query).includes('todo')
    return {
      file,
      session: {
        id,
        parentId: optionalString(row.parent_id),
        directory: optionalString(row.directory),
        title: optionalString(row.title),
        version: optionalString(row.version),
        revertedFrom: optionalString(fieldsOf(parseJson(stringOf(row.revert))).messageID),
      },
      messages: (order === 'asc' ? rows : rows.reverse()).map(messageOf),
      todos: hasTodos
        ? query(['content', 'status'], 'select * from todo where session_id = ? order by position', id)
        : [],
      partsOf: (message) =>
        withDatabase(file, (ask) =>
          ask(['id', 'data'], `select id, ${DATA} from part where message_id = ? order by id`, message),
        ).map(({ id, data }) => partOf(stringOf(id), parseJson(stringOf(data)))),
    }
  })
}

function endsOf(file: string, id: string, tailBytes: number): LogEnds | null {
  const count = Math.ceil(tailBytes / MESSAGE_BYTES)
  const conversation = load(file, id, count, 'desc')
  const { messages, session } = conversation
  const whole = messages.length < count
  if (whole) return { head: [], tail: [...replay(conversation)].flat(), whole }
  if (session.revertedFrom) return null
  // A reply at the very start may be the record of a command that the person ran, or the end of a compaction.
  const start = messages.findIndex(({ info }) => info?.role === 'assistant' && info.finish && !info.summary)
  const head = [...replay({ ...load(file, id, 1, 'asc'), todos: [] })].flat()
  return {
    head,
    tail: [...replay({ ...conversation, messages: start < 0 ? [] : messages.slice(start) })].flat(),
    whole,
  }
}

function logOf(file: string, row: Fields): Log {
  const sessionId = stringOf(row.id)
  const changedAt = [row.message_changes, row.part_changes].map(
    (changes) => Number.parseInt(stringOf(changes), 10) || 0,
  )
  return {
    key: `${file}#${sessionId}`,
    file,
    sessionId,
    parentId: optionalString(row.parent_id),
    stamp: [
      row.time_updated,
      row.sequence,
      row.messages,
      row.message_changes,
      row.part_changes,
      stringOf(row.revert).length,
    ].join('|'),
    hasRoughStamp: true,
    modifiedAt: Math.max(...[row.time_updated, ...changedAt].map((time) => timeOf(time) ?? 0)),
    size: (numberOf(row.messages) ?? 0) * MESSAGE_BYTES,
    continues: () => false,
    *read() {
      for (const events of replay(load(file, sessionId, -1, 'asc'))) yield { events, cursor: () => null }
    },
    ends: (tailBytes) => endsOf(file, sessionId, tailBytes),
  }
}

export const logsIn = (file: string, query: Query, tables: string[]): Log[] =>
  query(SESSION_COLUMNS, sessionsQuery(tables.includes('event_sequence'))).map((row) => logOf(file, row))
