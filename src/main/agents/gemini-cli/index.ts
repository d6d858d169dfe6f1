import { basename, dirname, join, resolve } from 'node:path'
import type { Problem } from '../../../shared/problem'
import { withFile } from '../../log-io/chunks'
import { decodeText } from '../../log-io/encoding'
import { fileState, filesState, listFolder, mayBeFolder } from '../../log-io/files'
import { lineReader } from '../../log-io/line-log'
import type { Log } from '../../model/log'
import type { Agent } from '../agent'
import { presenceByProgram } from '../common/presence'
import { pasteRoute, undashed } from '../common/routes'
import { decoderFor } from './decoder'
import { mergedReader } from './merged'
import { workspaceOf } from './workspace'

/** The name ends with the first eight characters of the session's id. */
const SESSION_NAME = /^session-.*-(.{8})\.jsonl?$/
const LOG_NAME = /\.jsonl?$/
const SUBAGENT_PATH = /[\\/]tmp[\\/][^\\/]+[\\/]chats[\\/][^\\/]+[\\/][^\\/]+$/
const PROGRAM = /(^|[\\/])gemini(\.(exe|cmd|m?js))?$|[\\/]gemini-cli[\\/]/
const HEADER_BYTES = 1024

type Report = (problem: Problem) => void
type Workspace = () => string | undefined

function lazyWorkspace(project: string): Workspace {
  let known: { path: string | undefined } | undefined
  return () => {
    known ??= { path: workspaceOf(project) }
    return known.path
  }
}

function logOf(files: string[], identity: Pick<Log, 'key' | 'sessionId' | 'parentId'>, workspace: Workspace): Log[] {
  const state = filesState(files)
  // A stray second file has a counter or a later time in its name.
  const [file, other] = files.toSorted((a, b) => a.length - b.length || a.localeCompare(b))
  if (!state || !file) return []
  const decoder = decoderFor(workspace, identity.parentId !== undefined)
  const reader = other || file.endsWith('.json') ? mergedReader(files, decoder) : lineReader(file, decoder)
  return [{ ...identity, file, ...state, ...reader }]
}

/** Resuming an older session writes a `.jsonl` beside its `.json`, with the whole history. */
function logNames(folder: string, names: string[]): string[] {
  const all = new Set(names)
  const isReplaced = (name: string): boolean =>
    all.has(`${name}l`) && Boolean(fileState(join(folder, `${name}l`))?.size)
  return names.filter((name) => LOG_NAME.test(name) && !isReplaced(name)).sort()
}

const namesIn = (folder: string, report?: Report): string[] => listFolder(folder, report).map(({ name }) => name)

function sessionsIn(chats: string, names: string[], workspace: Workspace): Log[] {
  const groups = new Map<string, string[]>()
  for (const name of logNames(chats, names)) {
    const id = SESSION_NAME.exec(name)?.[1]
    if (id) groups.set(id, [...(groups.get(id) ?? []), join(chats, name)])
  }
  return [...groups].flatMap(([id, files]) =>
    logOf(files, { key: join(chats, `session-${id}`), sessionId: id }, workspace),
  )
}

function subagentLog(file: string, workspace: Workspace): Log[] {
  const identity = { key: file, sessionId: basename(file).replace(LOG_NAME, ''), parentId: basename(dirname(file)) }
  return logOf([file], identity, workspace)
}

function projectLogs(project: string, report: Report): Log[] {
  const chats = join(project, 'chats')
  const workspace = lazyWorkspace(project)
  const entries = listFolder(chats, report)
  const subagents = entries.filter(mayBeFolder).flatMap(({ name: parent }) => {
    const folder = join(chats, parent)
    return logNames(folder, namesIn(folder, report)).flatMap((name) => subagentLog(join(folder, name), workspace))
  })
  return [
    ...sessionsIn(
      chats,
      entries.map(({ name }) => name),
      workspace,
    ),
    ...subagents,
  ]
}

function copiedLog(file: string): Log[] {
  if (!fileState(file)) return []
  const start = withFile(file, (open) => decodeText(open.bytesAt(0, HEADER_BYTES)))
  const sessionId = /"sessionId":\s*"([\w-]+)"/.exec(start)?.[1]
  if (!sessionId || !/"projectHash":\s*"/.test(start)) return []
  return logOf([file], { key: file, sessionId }, () => undefined)
}

function logsAt(file: string): Log[] {
  if (!LOG_NAME.test(file)) return []
  const folder = dirname(file)
  const id = SESSION_NAME.exec(basename(file))?.[1]
  if (id && basename(folder) === 'chats') {
    const names = namesIn(folder).filter((name) => SESSION_NAME.exec(name)?.[1] === id)
    return sessionsIn(folder, names, lazyWorkspace(dirname(folder)))
  }
  if (SUBAGENT_PATH.test(file)) return subagentLog(file, lazyWorkspace(dirname(dirname(folder))))
  return copiedLog(file)
}

export const geminiCli: Agent = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  roots({ home, env, platform }) {
    const base = env.GEMINI_CLI_HOME ? resolve(env.GEMINI_CLI_HOME) : home
    // The macOS sandbox may not write to the usual folder.
    return [join(base, '.gemini'), ...(platform === 'darwin' ? [join(base, '.cache', '.gemini')] : [])]
  },
  find: (root, report) =>
    listFolder(join(root, 'tmp'), report)
      .filter(mayBeFolder)
      .flatMap(({ name }) => projectLogs(join(root, 'tmp', name), report)),
  watched: (root) => [{ folder: join(root, 'tmp'), recursive: true }],
  logsAt,
  presence: (session, processes) => presenceByProgram(processes, session, PROGRAM),
  program: 'gemini',
  start: (prompt) => ({ command: ['gemini', '-i', undashed(prompt)], paste: false }),
  // With `-i`, a resume loses the history and can end in deleted logs. With `-p`, nobody is there to approve an edit.
  resume: ({ sessionId }) => pasteRoute(['gemini', '--resume'], sessionId),
}
