// `state.vscdb` also holds the person's tokens, and can be gigabytes. Rows are only ever asked for by a chat's keys.
import { type Problem, ProblemError, unknownFormat } from '../../../shared/problem'
import { isObject, timeOf } from '../../log-io/decoder'
import { type Fields, fieldsOf, numberOf, objectsOf, stringOf } from '../../log-io/fields'
import { filesState } from '../../log-io/files'
import { parseJson } from '../../log-io/json'
import { columnsOf, type Query, withDatabase } from '../../log-io/sqlite'
import type { Log } from '../../model/log'
import { type Chat, chatReader } from './chat-reader'
import { editorChat } from './editor-chat'
import { unpacked } from './editor-tools'

export const DATABASE_NAME = 'state.vscdb'

const CHAT = 'composerData:'
const CONTENT = 'composer.content.'
const HEADER_COLUMNS = ['composerId', 'value'].map((name) => `composerHeaders.${name}`)
/** How many of the latest chats without messages are looked into. */
const DRAFTS_CHECKED = 5

/** From the index and the rows' headers: no value is read. `;` is the character after `:`. */
const CHATS = `
  select substr(key, ${CHAT.length + 1}) as id, rowid as place, octet_length(value) as size,
    exists (
      select 1 from cursorDiskKV
      where key > 'bubbleId:' || substr(chat.key, ${CHAT.length + 1}) || ':'
        and key < 'bubbleId:' || substr(chat.key, ${CHAT.length + 1}) || ';'
    ) as used
  from cursorDiskKV as chat where key > '${CHAT}' and key < 'composerData;'`

const ask = <Result>(file: string, use: (query: Query) => Result): Result => withDatabase(file, use, { mayCopy: false })

function textAt(file: string, key: string, table = 'cursorDiskKV'): string | undefined {
  const sql = `select cast(value as text) as value from ${table} where key = ? and value is not null`
  const [row] = ask(file, (query) => query(['value'], sql, key))
  return row && stringOf(row.value)
}

/** The list of chats was one key before it became a table. */
function headersIn(file: string, columns: string[]): Map<unknown, Fields> {
  const sql = 'select composerId, cast(value as text) as value from composerHeaders'
  if (HEADER_COLUMNS.every((name) => columns.includes(name))) {
    const rows = ask(file, (query) => query(['composerId', 'value'], sql))
    if (rows.length > 0) return new Map(rows.map(({ composerId, value }) => [composerId, unpacked(value)]))
  }
  const list = columns.includes('ItemTable.value') ? textAt(file, 'composer.composerHeaders', 'ItemTable') : undefined
  return new Map(objectsOf(unpacked(list).allComposers).map((header) => [header.composerId, header]))
}

function openChat(file: string, id: string, header: Fields): Chat {
  const composer = parseJson(textAt(file, CHAT + id) ?? '')
  if (!isObject(composer)) throw new ProblemError('damaged', file, `the record of chat ${id} is not JSON`)
  if (!Array.isArray(composer.fullConversationHeadersOnly)) {
    const seen = { number: numberOf(composer._v), names: Object.keys(composer) }
    throw unknownFormat(file, 'a chat does not list its messages in a way that Carryover knows', seen)
  }
  return editorChat({
    file,
    composer,
    header,
    bubbleOf(bubble) {
      const text = textAt(file, `bubbleId:${id}:${bubble}`)
      return text === undefined ? null : parseJson(text)
    },
    contentOf: (key) => (typeof key === 'string' && key.startsWith(CONTENT) ? textAt(file, key) : undefined),
  })
}

/** Most chats without messages are drafts, or old and cleared. A new one that lists some keeps them somewhere else. */
function movedMessages(file: string, chats: Fields[]): Problem | undefined {
  const latest = chats.toSorted((a, b) => Number(b.place) - Number(a.place))
  const firstUsed = latest.findIndex(({ used }) => used)
  for (const { id } of latest.slice(0, firstUsed < 0 ? undefined : firstUsed).slice(0, DRAFTS_CHECKED)) {
    const composer = unpacked(textAt(file, CHAT + stringOf(id)))
    if (objectsOf(composer.fullConversationHeadersOnly ?? composer.conversation).length < 2) continue
    const seen = { number: numberOf(composer._v), names: Object.keys(composer) }
    return unknownFormat(file, 'the messages of its latest chats are not where Carryover looks for them', seen).problem
  }
  return undefined
}

function chatsIn(file: string, columns: string[]): Fields[] {
  const seen = { names: columns }
  if (!columns.includes('cursorDiskKV.key') || !columns.includes('cursorDiskKV.value')) {
    if (columns.every((name) => name.startsWith('ItemTable.'))) return []
    throw unknownFormat(file, 'it has no "cursorDiskKV" table of keys and values', seen)
  }
  return ask(file, (query) => {
    const chats = query(['id', 'place', 'size', 'used'], CHATS)
    const anyMessage = "select key from cursorDiskKV where key > 'bubbleId:' and key < 'bubbleId;' limit 1"
    if (chats.length > 0 || query(['key'], anyMessage).length === 0) return chats
    throw unknownFormat(file, 'it holds messages, but no chats under the keys that Carryover knows', seen)
  })
}

export function editorLogs(file: string, report?: (problem: Problem) => void): Log[] {
  const found = filesState([file, `${file}-wal`])
  if (!found) return []
  const columns = ask(file, columnsOf)
  const chats = chatsIn(file, columns).filter(({ size }) => size)
  const moved = report && movedMessages(file, chats)
  if (moved) report(moved)
  const headers = headersIn(file, columns)
  return chats
    .filter(({ used }) => used)
    .map(({ id, place, size }): Log => {
      const sessionId = stringOf(id)
      const header = fieldsOf(headers.get(id))
      const { lastUpdatedAt, conversationCheckpointLastUpdatedAt, hasBlockingPendingActions } = header
      const times = [lastUpdatedAt, conversationCheckpointLastUpdatedAt].map((time) => timeOf(time) ?? 0)
      return {
        key: `${file}#${sessionId}`,
        file,
        sessionId,
        stamp: [place, size, ...times, hasBlockingPendingActions].join('|'),
        hasRoughStamp: true,
        modifiedAt: Math.max(...times) || found.modifiedAt,
        size: numberOf(size) ?? 0,
        ...chatReader(() => openChat(file, sessionId, header)),
      }
    })
}
