import { basename, dirname, join, resolve } from 'node:path'
import { stringOf } from '../../log-io/fields'
import { fileState } from '../../log-io/files'
import { lineReader } from '../../log-io/line-log'
import type { LogEvent } from '../../model/events'
import type { Log } from '../../model/log'
import type { Agent } from '../agent'
import { promptArguments, resumeRoute } from '../common/routes'
import { DECODER } from './decoder'
import { presence } from './presence'
import {
  basesOf,
  currentRollouts,
  indexRollouts,
  metaOf,
  type Rollout,
  rolloutNamed,
  rolloutsIn,
  rootOf,
  STORES,
  threadNames,
} from './store'

interface Store {
  index: Map<string, Rollout>
  nameOf(threadId: string): string | undefined
}

function storeAt(root: string, folders: string[], report?: Parameters<Agent['find']>[1]): Store {
  let names: Map<unknown, string> | undefined
  return {
    index: indexRollouts(folders.flatMap((folder) => rolloutsIn(folder, report))),
    nameOf(threadId) {
      names ??= threadNames(root)
      return names.get(threadId)
    },
  }
}

const storeFolders = (root: string): string[] => STORES.map((name) => join(root, name))
const inherits = (event: LogEvent): boolean => event.kind === 'session' && event.info.hints?.inherits === true

function logOf({ file, threadId }: Pick<Rollout, 'file' | 'threadId'>, store: Store): Log[] {
  const state = fileState(file)
  if (!state) return []
  const reader = lineReader(file, DECODER, { prelude: () => basesOf(file, store.index) })
  function named(events: LogEvent[]): LogEvent[] {
    const title = store.nameOf(threadId)
    return title ? [{ kind: 'session', info: { title }, at: null, source: { file, record: 1 } }, ...events] : events
  }
  const log: Log = {
    key: file,
    file,
    sessionId: threadId,
    ...state,
    continues: reader.continues,
    *read(cursor) {
      let first = true
      for (const batch of reader.read(cursor)) {
        yield first ? { ...batch, events: named(batch.events) } : batch
        first = false
      }
    },
    ends(tailBytes, head) {
      const ends = reader.ends(tailBytes, head)
      // Its first request, and perhaps its last turn, are in another file.
      if (!ends || (ends.whole ? ends.tail : ends.head).some(inherits)) return null
      return { ...ends, tail: named(ends.tail) }
    },
  }
  return [log]
}

function logsAt(file: string): Log[] {
  const rollout = rolloutNamed(basename(file), file)
  const threadId = rollout?.threadId ?? stringOf(fileState(file) && metaOf(file)?.id)
  if (!threadId) return []
  const root = rootOf(file)
  const store = root ? storeAt(root, storeFolders(root)) : storeAt(dirname(file), [dirname(file)])
  const current = rollout && root ? currentRollouts(store.index).get(threadId) : undefined
  return logOf(current ?? { file, threadId }, store)
}

export const codex: Agent = {
  id: 'codex',
  name: 'Codex',
  program: 'codex',
  roots: ({ home, env }) => [...new Set([...(env.CODEX_HOME ? [resolve(env.CODEX_HOME)] : []), join(home, '.codex')])],
  find(root, report) {
    const store = storeAt(root, storeFolders(root), report)
    return [...currentRollouts(store.index).values()].flatMap((rollout) => logOf(rollout, store))
  },
  watched: (root) => [
    { folder: join(root, 'sessions'), recursive: true },
    { folder: join(root, 'archived_sessions'), recursive: false },
    { folder: join(root, 'thread-writer-locks'), recursive: false },
  ],
  logsAt,
  presence,
  start: (prompt) => ({ command: ['codex', ...promptArguments(prompt)], paste: false }),
  resume: ({ sessionId }, prompt) => resumeRoute(['codex', 'resume'], sessionId, prompt),
}
