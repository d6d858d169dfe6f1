import { mkdirSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { app } from 'electron'
import { thisMachine } from '../../system/machine'
import { saveFile } from '../../system/save-file'
import { appFolder } from '../app-folder'
import { HIDDEN_FLAG } from './identity'
import { loginFile } from './login-file'

export const startedAtLogin = (): boolean =>
  process.argv.includes(HIDDEN_FLAG) || (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)

export function setStartAtLogin(openAtLogin: boolean): void {
  const args = app.isPackaged ? [HIDDEN_FLAG] : [appFolder(), HIDDEN_FLAG]
  if (process.platform === 'win32') {
    app.setLoginItemSettings({ openAtLogin, args: args.map((word) => (word.includes(' ') ? `"${word}"` : word)) })
  } else if (process.platform === 'darwin' && app.isPackaged) {
    app.setLoginItemSettings({ openAtLogin })
  } else {
    // Electron has nothing for Linux, and from a checkout on macOS it would register the bare Electron app.
    const program = (app.isPackaged && process.env.APPIMAGE) || process.execPath
    const { path, lines } = loginFile([program, ...args], thisMachine())
    if (openAtLogin) {
      mkdirSync(dirname(path), { recursive: true })
      saveFile(path, `${lines.join('\n')}\n`, 0o644)
    } else rmSync(path, { force: true })
  }
}
