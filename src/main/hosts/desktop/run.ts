import { app, dialog, Menu, nativeTheme, powerMonitor } from 'electron'
import * as v from 'valibot'
import { toProblem } from '../../../shared/problem'
import { chooseLanguage, DEFAULT_SETTINGS, type Settings } from '../../../shared/settings'
import type { Task } from '../../../shared/task'
import { DESKTOP_WORDS, type DesktopWords } from '../../../shared/words/desktop'
import { thisMachine } from '../../system/machine'
import { connectToWorker, type WorkerConnection } from '../../tasks'
import { resource } from './identity'
import { serveIpc } from './ipc'
import { setStartAtLogin, startedAtLogin } from './login'
import { applicationMenu, type Show, textMenu } from './menus'
import { notify } from './notifications'
import { servePages } from './origin'
import { SavedState } from './saved-state'
import { shellEnvironment } from './shell-environment'
import { TaskTray } from './tray'
import { followUpdates } from './updates'
import { MainWindow } from './window'

const AsksForDemo = v.object({ demo: v.literal(true) })

function applyToSystem({ theme, startAtLogin }: Settings, saved: SavedState): void {
  if (theme !== saved.values.theme) {
    nativeTheme.themeSource = theme
    saved.keep({ theme })
  }
  if (startAtLogin === saved.values.startAtLogin) return
  saved.keep({ startAtLogin })
  try {
    setStartAtLogin(startAtLogin)
  } catch (error) {
    void dialog.showMessageBox({ type: 'error', message: 'Carryover', detail: toProblem(error).message })
  }
}

/** Keeps menus, tray and notifications in step with the task list. */
function showNatively(connection: WorkerConnection, saved: SavedState, show: Show): void {
  const tray = new TaskTray(show)
  let settings = DEFAULT_SETTINGS
  let inbox: Task[] = []
  // The page goes by the same locale, which it knows as `navigator.language`.
  const words = (): DesktopWords => DESKTOP_WORDS[chooseLanguage(settings.language, app.getLocale())]
  const draw = (): void => {
    Menu.setApplicationMenu(Menu.buildFromTemplate(applicationMenu(words(), process.platform, show)))
    tray.draw(inbox, words())
  }
  draw()
  app.on('web-contents-created', (_event, contents) => {
    contents.on('context-menu', (_event, place) => {
      const items = textMenu(place, words())
      if (items.length > 0) Menu.buildFromTemplate(items).popup()
    })
  })
  followUpdates(connection, {
    settings(next) {
      const before = words()
      settings = next
      if (words() !== before) draw()
      applyToSystem(settings, saved)
    },
    inbox(tasks) {
      inbox = tasks
      tray.draw(inbox, words())
    },
    alert(alert) {
      if (settings.notifications) notify(alert, words(), show)
    },
  })
}

export async function runDesktop(demo: boolean): Promise<void> {
  // The worker takes a copy of the environment when it starts.
  Object.assign(process.env, await shellEnvironment(thisMachine()))
  const connection = connectToWorker({ demo })
  const saved = new SavedState(app.getPath('userData'))
  const window = new MainWindow(saved)

  nativeTheme.themeSource = saved.values.theme
  const about = { applicationName: 'Carryover', applicationVersion: app.getVersion(), iconPath: resource('icon.png') }
  app.setAboutPanelOptions(about)
  if (!app.isPackaged) app.dock?.setIcon(resource('icon.png'))
  servePages()
  serveIpc(connection, window)
  showNatively(connection, saved, (command) => window.show(command))

  powerMonitor.on('resume', () => connection.wake())
  app.on('activate', () => window.show())
  app.on('second-instance', (_event, _argv, _folder, data) => {
    if (v.is(AsksForDemo, data)) void connection.call('setDemo', [true])
    window.show()
  })
  app.once('will-quit', (event) => {
    event.preventDefault()
    void connection.close().finally(() => app.exit())
  })
  if (!startedAtLogin()) window.show()
}
