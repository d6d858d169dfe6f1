import { join, sep } from 'node:path'
import type { Problem } from '../../../shared/problem'
import { readText } from '../../log-io/document'
import { type Fields, fieldsOf, numberOf, stringOf } from '../../log-io/fields'
import { listFolder, mayBeFolder } from '../../log-io/files'
import { parseJson } from '../../log-io/json'
import { firstRecords, type Prelude } from '../../log-io/line-log'
import { parentOf } from './meta'

export interface Rollout {
  file: string
  threadId: string
  /** The thread's id for its first file. Each revert starts another file, with an id of its own. */
  rolloutId: string
}

export const STORES = ['sessions', 'archived_sessions']
const NAME = /^rollout-.*?-([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:_([\da-f-]{36}))?\.jsonl(?:\.zst)?$/
const IN_STORE = /^(.+)[\\/](?:sessions(?:[\\/]\d+){0,3}|archived_sessions)[\\/][^\\/]+$/
const DATE_FOLDERS = 3

export function rolloutNamed(name: string, file: string): Rollout | null {
  const [, threadId, rolloutId] = NAME.exec(name) ?? []
  return threadId ? { file, threadId, rolloutId: rolloutId ?? threadId } : null
}

export const rootOf = (file: string): string | undefined => IN_STORE.exec(file)?.[1]

export function rolloutsIn(folder: string, report?: (problem: Problem) => void, depth = 0): Rollout[] {
  return listFolder(folder, report).flatMap((entry) => {
    const path = folder + sep + entry.name
    const isDate = depth < DATE_FOLDERS && mayBeFolder(entry) && /^\d+$/.test(entry.name)
    return isDate ? rolloutsIn(path, report, depth + 1) : (rolloutNamed(entry.name, path) ?? [])
  })
}

/** By rollout id. A plain file wins over its compressed twin, and a live one over its archived copy. */
export function indexRollouts(rollouts: Rollout[]): Map<string, Rollout> {
  const index = new Map<string, Rollout>()
  for (const rollout of rollouts) {
    if (index.get(rollout.rolloutId)?.file.endsWith('.zst') ?? true) index.set(rollout.rolloutId, rollout)
  }
  return index
}

/** Each thread's current file. Rollout ids sort by time, unlike the local time in the names. */
export function currentRollouts(index: Map<string, Rollout>): Map<string, Rollout> {
  const threads = new Map<string, Rollout>()
  for (const rollout of index.values()) {
    const known = threads.get(rollout.threadId)
    const isLater = (other: Rollout): boolean =>
      rollout.rolloutId !== rollout.threadId &&
      (other.rolloutId === other.threadId || rollout.rolloutId > other.rolloutId)
    if (!known || isLater(known)) threads.set(rollout.threadId, rollout)
  }
  return threads
}

export function metaOf(file: string): Fields | null {
  try {
    const [first] = firstRecords(file, 1)
    if (first?.type === 'session_meta') return fieldsOf(first.payload)
    return first && first.type === undefined && 'instructions' in first ? first : null
  } catch {
    // Reading the log itself says what is wrong with it.
    return null
  }
}

/** The history that a fork or a revert builds on, oldest first. A base that is gone ends the chain. */
export function basesOf(file: string, index: Map<string, Rollout>): Prelude[] {
  const bases: Prelude[] = []
  const seen = new Set([file])
  let meta = metaOf(file)
  let end = Number.POSITIVE_INFINITY
  while (meta && !parentOf(meta)) {
    const link = fieldsOf(meta.history_base)
    const base = index.get(stringOf(link.thread_id))?.file
    if (!base || seen.has(base)) break
    const limit = Math.min(end, numberOf(link.end_ordinal_exclusive) ?? end)
    bases.unshift({ file: base, endsAt: ({ ordinal }) => typeof ordinal === 'number' && ordinal >= limit })
    seen.add(base)
    end = limit
    meta = metaOf(base)
  }
  return bases
}

/** The names that threads were given, which are kept beside the logs. */
export function threadNames(root: string): Map<unknown, string> {
  try {
    const lines = readText(join(root, 'session_index.jsonl'))?.split('\n') ?? []
    return new Map(lines.map((line) => fieldsOf(parseJson(line))).map((each) => [each.id, stringOf(each.thread_name)]))
  } catch {
    return new Map()
  }
}
