// `store.db`: one chat of the command, as blobs named by their hash. A root blob gives the order of the messages.
import { basename, dirname, join } from 'node:path'
import { ProblemError, unknownFormat } from '../../../shared/problem'
import { type EventSink, isObject, timeOf } from '../../log-io/decoder'
import { readOptionalJson } from '../../log-io/document'
import { contentText, type Fields, fieldsOf, stringOf } from '../../log-io/fields'
import { filesState } from '../../log-io/files'
import { parseJson } from '../../log-io/json'
import { columnsOf, withDatabase } from '../../log-io/sqlite'
import type { EventBody, SessionInfo } from '../../model/events'
import type { Log } from '../../model/log'
import { type Chat, chatReader } from './chat-reader'
import { decodeAssistant, decodeResults, decodeUser, type State, startState } from './messages'
import { valuesOf } from './protobuf'
import { type IsWorkspace, pathOfUri } from './workspace'

export const STORE_NAME = 'store.db'

const ROOT = { messages: 1, turns: 8, workspaces: 9, archives: 13 }
/** What a compaction took out of the root. */
const ARCHIVE = { messages: 1, summary: 4 }
const UNNAMED = 'New Agent'
const TRANSCRIPT_TAIL_BYTES = 64 * 1024
const PROMPT_TIME = /<timestamp>\w+, ([^<(]{1,40}) \(UTC(?:([+-])(\d\d?)(?::(\d\d))?)?\)<\/timestamp>/

function blobOf(file: string, id: string): Buffer | null {
  const [row] = withDatabase(file, (query) =>
    query(['data'], 'select cast(data as blob) as data from blobs where id = ?', id),
  )
  return row ? Buffer.from(row.data instanceof Uint8Array ? row.data : []) : null
}

function metaOf(file: string): Fields {
  return withDatabase(file, (query) => {
    const names = columnsOf(query)
    if (names.length === 0) return {}
    if (!['meta.key', 'meta.value', 'blobs.id', 'blobs.data'].every((name) => names.includes(name))) {
      throw unknownFormat(file, 'its tables are not those of a chat that Carryover knows', { names })
    }
    const [row] = query(['value'], "select cast(value as text) as value from meta where key = '0'")
    if (!row && query(['id'], 'select id from blobs limit 1').length === 0) return {}
    const meta = fieldsOf(parseJson(Buffer.from(stringOf(row?.value), 'hex').toString()))
    if ('latestRootBlobId' in meta) return meta
    throw unknownFormat(file, 'it does not name its root blob', { names: Object.keys(meta) })
  })
}

const idsIn = (blob: Buffer, field: number): string[] => valuesOf(blob, field).map((id) => id.toString('hex'))

function messageIds(file: string, root: Buffer): string[] {
  const archives = idsIn(root, ROOT.archives).flatMap((id) => blobOf(file, id) ?? [])
  const current = idsIn(root, ROOT.messages)
  const listed = new Set([...archives.flatMap((archive) => idsIn(archive, ARCHIVE.messages)), ...current])
  const archived = archives.flatMap((archive) => [
    ...idsIn(archive, ARCHIVE.messages),
    ...idsIn(archive, ARCHIVE.summary).filter((id) => !listed.has(id)),
  ])
  return [...archived, ...current]
}

/** Only prompts have a time, to the minute. */
function timeOfPrompt({ content }: Fields): number | null {
  const [, local, sign = '+', hours = '0', minutes = '00'] = PROMPT_TIME.exec(contentText(content)) ?? []
  return local ? timeOf(Date.parse(`${local} UTC${sign}${hours.padStart(2, '0')}${minutes}`)) : null
}

function decode(state: State, message: Fields, isWorkspace: IsWorkspace, sink: EventSink): void {
  const { role, content } = message
  if (role === 'system') return
  if (role !== 'user' && role !== 'assistant' && role !== 'tool') sink.unknown(role ?? message.type, message)
  else if (typeof content !== 'string' && !Array.isArray(content)) sink.skip('message without content')
  else if (role === 'user') decodeUser(state, message, sink)
  else if (role === 'assistant') decodeAssistant(state, message, isWorkspace, sink)
  else decodeResults(message, sink)
}

const lastPrompt = (events: EventBody[]): string | undefined =>
  events.findLast((event) => event.kind === 'prompt')?.text

/** The store does not say that a turn failed or was stopped. The transcript does, unless it is a turn behind. */
function mishapIn(transcript: Log | null, events: EventBody[]): EventBody | undefined {
  try {
    const tail = transcript?.ends?.(TRANSCRIPT_TAIL_BYTES, [])?.tail ?? []
    const last = tail.at(-1)
    const [theirs, ours] = [lastPrompt(tail), lastPrompt(events)]
    const isBehind = theirs !== undefined && ours !== undefined && theirs !== ours
    return last?.kind === 'turn-end' && last.ending !== 'completed' && !isBehind ? last : undefined
  } catch {
    // The transcript is a log too, and names its own trouble.
    return undefined
  }
}

function openChat(file: string, modifiedAt: number, transcript: Log | null): Chat {
  const meta = metaOf(file)
  const rootId = stringOf(meta.latestRootBlobId)
  const root = rootId ? blobOf(file, rootId) : Buffer.alloc(0)
  if (!root) throw new ProblemError('damaged', file, 'its root blob is missing')
  const ids = messageIds(file, root)
  const messageAt = (index: number): unknown => parseJson(blobOf(file, ids[index] ?? '')?.toString() ?? '')
  const isUsed = ids.length > 0 || valuesOf(root, ROOT.turns).length > 0
  if (isUsed && !isObject(messageAt(0)) && !isObject(messageAt(ids.length - 1))) {
    throw unknownFormat(file, 'its messages are not kept as JSON', { names: Object.keys(meta) })
  }
  const side = fieldsOf(readOptionalJson(join(dirname(file), 'meta.json')))
  const info: SessionInfo = {
    workspace: stringOf(side.cwd) || pathOfUri(valuesOf(root, ROOT.workspaces)[0]?.toString()),
    title: meta.name === UNNAMED ? undefined : stringOf(meta.name),
    model: stringOf(meta.lastUsedModel),
    parentId: stringOf(fieldsOf(meta.subagentInfo).parentAgentId) || undefined,
  }
  const hash = basename(dirname(dirname(file)))
  // Importing it would slow every listing.
  const { createHash } = process.getBuiltinModule('node:crypto')
  const isWorkspace: IsWorkspace = (folder) => createHash('md5').update(folder).digest('hex') === hash
  return {
    length: ids.length,
    emit(from, to, sink) {
      const state = startState(from > 0, info.parentId !== undefined, info.workspace)
      let at = timeOf(meta.createdAt)
      sink.enter(file, from + 1)
      sink.emit({ kind: 'session', info })
      for (let index = from; index < to; index++) {
        const message = messageAt(index)
        if (isObject(message) && message.role === 'user') at = timeOfPrompt(message) ?? at
        sink.enter(file, index + 1, at)
        if (isObject(message)) decode(state, message, isWorkspace, sink)
        else sink.skip('message that is missing or not JSON')
      }
      if (to < ids.length || !state.begun) return
      const mishap = mishapIn(transcript, sink.events)
      if (mishap) sink.emit(mishap)
      // Opening a chat also writes to its file, so that time counts only while a turn is open.
      const isOver = sink.events.at(-1)?.kind === 'turn-end'
      sink.at = (isOver && timeOf(side.updatedAtMs)) || modifiedAt
      sink.emit({ kind: 'session', info: {} })
    },
  }
}

export function commandStoreLog(file: string, transcript: Log | null): Log | null {
  const found = filesState([file, `${file}-wal`])
  if (!found?.size) return null
  return {
    key: file,
    file,
    sessionId: basename(dirname(file)),
    ...found,
    stamp: `${found.stamp}|${transcript?.stamp}`,
    ...chatReader(() => openChat(file, found.modifiedAt, transcript)),
  }
}
