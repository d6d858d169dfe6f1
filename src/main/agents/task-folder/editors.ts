// VS Code and the editors built from it.
import { existsSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { parse } from 'jsonc-parser'
import { readText } from '../../log-io/document'
import { fieldsOf, stringOf } from '../../log-io/fields'
import type { Machine } from '../../system/machine'
import type { Processes } from '../../system/processes'
import type { Presence, Session } from '../agent'
import { presenceByProgram } from '../common/presence'

const EDITORS = ['Code', 'Code - Insiders', 'VSCodium', 'Cursor', 'Windsurf']
const SERVERS = ['.vscode-server', '.vscode-server-insiders', '.vscodium-server', '.cursor-server', '.windsurf-server']
const EDITOR_PROCESS =
  /(^|[\\/])(code|code-insiders|code - insiders|code-server|(vs)?codium|cursor|windsurf)(\.exe|\.app\/|[ "]|$)|-server(-insiders)?[\\/]|^\/Applications\/Visual\b/i

export function settingsFolder({ home, platform, env }: Machine): string {
  if (platform === 'darwin') return join(home, 'Library', 'Application Support')
  return platform === 'win32'
    ? env.APPDATA || join(home, 'AppData', 'Roaming')
    : env.XDG_CONFIG_HOME || join(home, '.config')
}

/** Each editor's data folder. VS Code's is always named, and the others only where they are installed. */
function dataFolders(machine: Machine): string[] {
  const { home, env } = machine
  const folders = [
    ...EDITORS.map((editor) => join(settingsFolder(machine), editor)),
    ...SERVERS.map((server) => join(home, server, 'data')),
    join(home, '.local', 'share', 'code-server'),
    ...(env.VSCODE_PORTABLE ? [join(env.VSCODE_PORTABLE, 'user-data')] : []),
  ]
  return folders.filter((folder, index) => index === 0 || existsSync(folder))
}

/** As with editors, only the first of the extensions is named whether or not it is there. */
export const storageFolders = (machine: Machine, extensions: string[]): string[] =>
  dataFolders(machine).flatMap((folder) =>
    extensions
      .map((id) => join(folder, 'User', 'globalStorage', id))
      .filter((path, index) => index === 0 || existsSync(path)),
  )

function settingsIn(file: string, keys: string[]): string[] {
  try {
    const settings = fieldsOf(parse(readText(file) ?? ''))
    return keys.map((key) => stringOf(settings[key]))
  } catch {
    return []
  }
}

/** The folders that these settings name, in any editor. */
export const foldersInSettings = (machine: Machine, keys: string[]): string[] =>
  dataFolders(machine)
    .flatMap((folder) => ['User', 'Machine'].flatMap((scope) => settingsIn(join(folder, scope, 'settings.json'), keys)))
    .filter((path) => isAbsolute(path))

/** A task folder names no process, and any window of any editor may have it open. */
export const presenceInEditor = (session: Session, processes: Processes): Presence =>
  presenceByProgram(processes, session, EDITOR_PROCESS, () => true)
