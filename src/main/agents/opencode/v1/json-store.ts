// Before version 1.2, each session, message and part was a JSON file of its own under `storage`.
import { basename, dirname, join } from 'node:path'
import { type Problem, toProblem } from '../../../../shared/problem'
import { isObject } from '../../../log-io/decoder'
import { readDocument, readOptionalJson } from '../../../log-io/document'
import { type Fields, fieldsOf, objectsOf, optionalString } from '../../../log-io/fields'
import { filesState, listFolder, mayBeFolder } from '../../../log-io/files'
import type { Log } from '../../../model/log'
import { type Conversation, infoOf, partOf } from './model'
import { replay } from './replay'

const CHANGING_MESSAGES = 2

const idOf = (file: string): string => basename(file, '.json')

/** In the order of their ids, which grow with time. */
const filesIn = (folder: string, report?: (problem: Problem) => void): string[] =>
  listFolder(folder, report)
    .map(({ name }) => join(folder, name))
    .filter((file) => file.endsWith('.json'))
    .sort()

/** Null if it is damaged: the messages are worth reading without it. */
function readSession(file: string): Fields | null {
  try {
    const { value = {}, deferred } = readDocument(file) ?? {}
    return isObject(value) && !deferred ? value : null
  } catch (error) {
    if (toProblem(error).code === 'damaged') return null
    throw error
  }
}

function load(storage: string, file: string): Conversation {
  const id = idOf(file)
  const read = readSession(file)
  const stored = read ?? {}
  let time = 0
  const messages = filesIn(join(storage, 'message', id)).map((each) => {
    const info = infoOf(readOptionalJson(each))
    time = info?.created ?? time
    return { id: idOf(each), info, time }
  })
  return {
    file,
    session: {
      id,
      damaged: read === null,
      parentId: optionalString(stored.parentID),
      directory: optionalString(stored.directory) ?? messages.find(({ info }) => info?.folder)?.info?.folder,
      title: optionalString(stored.title),
      version: optionalString(stored.version),
      revertedFrom: optionalString(fieldsOf(stored.revert).messageID),
    },
    messages: messages.sort((a, b) => a.time - b.time),
    partsOf: (message) =>
      filesIn(join(storage, 'part', message)).map((each) => partOf(idOf(each), readOptionalJson(each))),
    todos: objectsOf(readOptionalJson(join(storage, 'todo', `${id}.json`))),
  }
}

function logOf(storage: string, file: string): Log[] {
  const sessionId = idOf(file)
  const messages = filesIn(join(storage, 'message', sessionId))
  const latest = messages
    .slice(-CHANGING_MESSAGES)
    .flatMap((each) => [each, ...filesIn(join(storage, 'part', idOf(each)))])
  const state = filesState([file, join(storage, 'todo', `${sessionId}.json`), ...latest])
  if (!state) return []
  const log: Log = {
    key: file,
    file,
    sessionId,
    ...state,
    stamp: `${messages.length}|${state.stamp}`,
    continues: () => false,
    *read() {
      for (const events of replay(load(storage, file))) yield { events, cursor: () => null }
    },
  }
  return [log]
}

export function jsonLogs(
  storage: string,
  isWanted: (sessionId: string) => boolean,
  report?: (problem: Problem) => void,
): Log[] {
  const sessions = join(storage, 'session')
  return listFolder(sessions, report)
    .filter(mayBeFolder)
    .flatMap(({ name }) => filesIn(join(sessions, name), report))
    .filter((file) => isWanted(idOf(file)))
    .flatMap((file) => logOf(storage, file))
}

/** The store that a file lies in, and the session that it is part of. */
export function locate(file: string): { storage: string; sessionId: string | undefined } | undefined {
  if (!file.endsWith('.json')) return undefined
  const folder = dirname(file)
  const kindFolder = basename(folder) === 'todo' ? folder : dirname(folder)
  const storage = dirname(kindFolder)
  if (basename(storage) !== 'storage') return undefined
  const kind = basename(kindFolder)
  if (kind === 'part') return { storage, sessionId: optionalString(fieldsOf(readOptionalJson(file)).sessionID) }
  return { storage, sessionId: kind === 'message' ? basename(folder) : idOf(file) }
}
