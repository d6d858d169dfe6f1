import { basename, dirname, join, resolve } from 'node:path'
import type { Problem } from '../../../shared/problem'
import { fieldsOf } from '../../log-io/fields'
import { fileState, listFolder } from '../../log-io/files'
import { firstRecords } from '../../log-io/line-log'
import type { Log } from '../../model/log'
import type { Machine } from '../../system/machine'
import type { Agent, Session } from '../agent'
import { presenceByProgram } from '../common/presence'
import { pasteRoute } from '../common/routes'
import { settingsFolder } from '../task-folder/editors'
import { commandStoreLog, STORE_NAME } from './command-store'
import { DATABASE_NAME, editorLogs } from './editor-store'
import { storesIn, transcriptFolders, transcriptsIn } from './folders'
import { transcriptLog } from './transcript'

type Report = (problem: Problem) => void

const PROGRAM = 'cursor-agent'
const COMMAND_PROCESS = /(^|[\\/])(cursor-)?agent(\.exe|\.cmd)?$|[\\/]cursor-agent[\\/]/
const EDITOR_PROCESS = /(^|[\\/])cursor(\.exe|\.app\/|[ "]|$)|[\\/]\.cursor-server[\\/]/i
const STORE_PATH = /^(.+)[\\/](?:chats[\\/][^\\/]+|acp-sessions)[\\/][^\\/]+[\\/][^\\/]+$/
const TRANSCRIPT_PATH =
  /^(.+)[\\/]projects[\\/]([^\\/]+)[\\/]agent-transcripts[\\/](?:([^\\/]+)[\\/]subagents[\\/]|[^\\/]+[\\/])?([^\\/]+)\.jsonl$/
/** The editor's folder has this name. A folder that the person added may hold VS Code's database, which is left alone. */
const EDITOR_FOLDER = /[\\/]Cursor[\\/]User[\\/]globalStorage$/

/** Stores follow the command's settings to another folder, and transcripts stay in the home folder. */
const transcriptRoots = new Map<string, string>()

function roots(machine: Machine): string[] {
  const { home, env } = machine
  const own = join(home, '.cursor')
  const moved = env.CURSOR_CONFIG_DIR || (env.XDG_CONFIG_HOME && join(env.XDG_CONFIG_HOME, 'cursor'))
  const settings = moved ? resolve(moved) : own
  transcriptRoots.set(settings, own)
  return [...new Set([settings, own]), join(settingsFolder(machine), 'Cursor', 'User', 'globalStorage')]
}

function storeLogs(root: string, files: string[]): Log[] {
  if (files.length === 0) return []
  const transcripts = [...new Set([transcriptRoots.get(root) ?? root, root])].flatMap((each) => transcriptsIn(each))
  const byId = new Map(transcripts.map((transcript) => [transcript.sessionId, transcript]))
  return files.flatMap((file) => {
    const transcript = byId.get(basename(dirname(file)))
    return commandStoreLog(file, transcript ? transcriptLog(transcript) : null) ?? []
  })
}

function find(root: string, report: Report): Log[] {
  if (EDITOR_FOLDER.test(root)) {
    const isThere = listFolder(root, report).some(({ name }) => name === DATABASE_NAME)
    return isThere ? editorLogs(join(root, DATABASE_NAME), report) : []
  }
  const transcripts = transcriptsIn(root, report).flatMap((transcript) => transcriptLog(transcript) ?? [])
  return [...storeLogs(root, storesIn(root, report)), ...transcripts]
}

function isTranscript(file: string): boolean {
  try {
    const [first = {}] = file.endsWith('.jsonl') && fileState(file) ? firstRecords(file, 1) : []
    return Object.keys(first).length === 2 && first.role === 'user' && 'content' in fieldsOf(first.message)
  } catch {
    return false
  }
}

function logsAt(path: string): Log[] {
  const file = path.replace(/-wal$/, '')
  if (basename(file) === DATABASE_NAME) return editorLogs(file)
  if (basename(file) === STORE_NAME) return storeLogs(STORE_PATH.exec(file)?.[1] ?? dirname(file), [file])
  const [, root, slug = '', parentId, sessionId = basename(file, '.jsonl')] = TRANSCRIPT_PATH.exec(file) ?? []
  const transcript = root || isTranscript(file) ? transcriptLog({ file, sessionId, parentId, slug }) : null
  if (!transcript) return []
  // A chat's ending reaches its store's log from here.
  const stores = [...transcriptRoots]
    .flatMap(([settings, own]) => (own === root ? storesIn(settings) : []))
    .filter((store) => basename(dirname(store)) === sessionId)
  return [...stores.flatMap((store) => commandStoreLog(store, transcript) ?? []), transcript]
}

function watched(root: string): ReturnType<Agent['watched']> {
  if (EDITOR_FOLDER.test(root)) return [{ folder: root, recursive: false }]
  const folders = [join(root, 'chats'), join(root, 'acp-sessions'), ...transcriptFolders(root)]
  return folders.map((folder) => ({ folder, recursive: true }))
}

const isFromCommand = ({ file }: Session): boolean => basename(file) === STORE_NAME

/** No command of Cursor's has been seen to deliver a prompt, and a chat of the editor opens only there. */
export const cursor: Agent = {
  id: 'cursor',
  name: 'Cursor',
  program: PROGRAM,
  roots,
  find,
  watched,
  logsAt,
  presence(session, processes) {
    const command = presenceByProgram(processes, session, COMMAND_PROCESS)
    if (isFromCommand(session)) return command
    const editor = presenceByProgram(processes, session, EDITOR_PROCESS, () => true)
    return editor.live === 'no' && basename(session.file) !== DATABASE_NAME ? command : editor
  },
  start: () => ({ command: [PROGRAM], paste: true }),
  resume: (session) =>
    isFromCommand(session) ? pasteRoute([PROGRAM, '--resume'], session.sessionId) : { command: null, paste: true },
}
