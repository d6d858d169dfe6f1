import { basename, dirname, join, resolve } from 'node:path'
import { type Problem, toProblem } from '../../../shared/problem'
import { fileState, listFolder } from '../../log-io/files'
import type { Log } from '../../model/log'
import type { Machine } from '../../system/machine'
import type { Agent } from '../agent'
import { presenceByProgram } from '../common/presence'
import { pasteRoute, undashed } from '../common/routes'
import { databaseLogs } from './database'
import { jsonLogs, locate } from './v1/json-store'

type Report = (problem: Problem) => void

const isServer = (args: string[]): boolean => args.some((arg) => ['serve', 'web', 'acp'].includes(arg))

interface Store {
  /** Names the data folder, the database and the program. */
  name: string
  /** The variable that names another database. */
  variable: string
  hasJsonStore: boolean
}

function storeOf({
  name,
  variable,
  hasJsonStore,
}: Store): Pick<Agent, 'roots' | 'find' | 'watched' | 'logsAt' | 'presence'> {
  const databaseName = new RegExp(`^${name}([-. ].*)?\\.db$`)
  const program = new RegExp(`(^|[\\\\/])\\.?${name}(code|-cli|2)?(\\.(exe|cmd))?$`)
  /** Databases with other names, which the variable has pointed to. */
  const named = new Set<string>()
  const isDatabase = (file: string): boolean => databaseName.test(basename(file)) || named.has(file)

  function roots({ home, env }: Machine): string[] {
    const folder = resolve(env.XDG_DATA_HOME || join(home, '.local', 'share'), name)
    const other = env[variable]
    if (!other || other === ':memory:') return [folder]
    const file = resolve(folder, other)
    named.add(file)
    return [...new Set([folder, dirname(file)])]
  }

  function logsOfDatabases(root: string, report: Report): Log[] {
    const files = listFolder(root, report).map((entry) => join(root, entry.name))
    return files
      .filter((file) => isDatabase(file) && fileState(file))
      .flatMap((file) => {
        try {
          return databaseLogs(file, report)
        } catch (error) {
          report(toProblem(error, file))
          return []
        }
      })
  }

  /** The import into the database leaves the JSON files behind, and has been known to skip sessions. */
  function find(root: string, report: Report, only?: string): Log[] {
    const logs = logsOfDatabases(root, report).filter(({ sessionId }) => !only || sessionId === only)
    if (!hasJsonStore) return logs
    const imported = new Set(logs.map(({ sessionId }) => sessionId))
    return [...logs, ...jsonLogs(join(root, 'storage'), (id) => !imported.has(id) && (!only || id === only), report)]
  }

  function logsAt(file: string): Log[] {
    const database = file.replace(/-wal$/, '')
    if (isDatabase(database)) return fileState(database) ? databaseLogs(database) : []
    const place = hasJsonStore ? locate(file) : undefined
    return place?.sessionId ? find(dirname(place.storage), () => undefined, place.sessionId) : []
  }

  // Each message has a folder of parts, which are too many to watch. A message's own file changes as its step ends.
  const watchedJson = (root: string): ReturnType<Agent['watched']> =>
    ['session', 'message', 'todo'].map((kind) => ({ folder: join(root, 'storage', kind), recursive: true }))

  return {
    roots,
    find: (root, report) => find(root, report),
    logsAt,
    watched: (root) => [{ folder: root, recursive: false }, ...(hasJsonStore ? watchedJson(root) : [])],
    presence: (session, processes) => presenceByProgram(processes, session, program, isServer),
  }
}

export const opencode: Agent = {
  id: 'opencode',
  name: 'OpenCode',
  ...storeOf({ name: 'opencode', variable: 'OPENCODE_DB', hasJsonStore: true }),
  program: 'opencode',
  start: (prompt) => ({ command: ['opencode', '--prompt', undashed(prompt)], paste: false }),
  // With `--session`, `--prompt` is dropped. `run` delivers one, but rejects whatever needs the person's permission.
  resume: ({ sessionId }) => pasteRoute(['opencode', '--session'], sessionId),
}

/** Kilo Code is built on OpenCode from version 7 on. It is mostly used in an editor, and no command of its has been tried. */
export const kilo: Agent = {
  id: 'kilo',
  name: 'Kilo Code',
  ...storeOf({ name: 'kilo', variable: 'KILO_DB', hasJsonStore: false }),
  program: null,
  start: () => ({ command: null, paste: true }),
  resume: () => ({ command: null, paste: true }),
}
