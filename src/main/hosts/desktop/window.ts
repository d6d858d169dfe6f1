import { join } from 'node:path'
import { BrowserWindow, nativeTheme, screen, type WebContents } from 'electron'
import type { Update } from '../../../shared/api'
import type { WindowCommand } from '../../../shared/bridge'
import { CHANNELS } from '../../../shared/channels'
import { appFolder } from '../app-folder'
import { resource } from './identity'
import { PAGE_URL } from './origin'
import { MIN_SIZE, placeWindow } from './placement'
import type { SavedState } from './saved-state'

/** A page that crashes again this soon is left alone, or it would reload for ever. */
const CRASH_AGAIN_MS = 10_000

function reloadAfterCrash(contents: WebContents): void {
  let crashedAt = 0
  contents.on('render-process-gone', (_event, { reason }) => {
    console.error(`The window's process ended: ${reason}`)
    if (reason !== 'clean-exit' && Date.now() - crashedAt > CRASH_AGAIN_MS) {
      setImmediate(() => contents.isDestroyed() || contents.reload())
    }
    crashedAt = Date.now()
  })
}

/** The one window. Closing it frees its memory, and it is made again when it is next wanted. */
export class MainWindow {
  private window: BrowserWindow | null = null
  private listening = false
  private waiting: WindowCommand | null = null

  constructor(private readonly saved: SavedState) {}

  /** Brings the window to the front. A command waits until the page can take it. */
  show(command?: WindowCommand): void {
    this.window ??= this.create()
    if (this.window.isMinimized()) this.window.restore()
    this.window.show()
    if (!command) return
    if (this.listening) this.window.webContents.send(CHANNELS.command, command)
    else this.waiting = command
  }

  pageIsListening(): void {
    this.listening = true
    if (this.waiting) this.window?.webContents.send(CHANNELS.command, this.waiting)
    this.waiting = null
  }

  publish(update: Update): void {
    const contents = this.window?.webContents
    if (contents && !contents.isDestroyed()) contents.send(CHANNELS.update, update)
  }

  private create(): BrowserWindow {
    const { bounds, maximized } = this.saved.values
    const { workArea } = bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay()
    const window = new BrowserWindow({
      ...placeWindow(bounds, workArea),
      minWidth: MIN_SIZE.width,
      minHeight: MIN_SIZE.height,
      title: 'Carryover',
      icon: resource('icon.png'),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#18191d' : '#ffffff',
      webPreferences: {
        preload: join(appFolder(), 'out', 'preload', 'index.cjs'),
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        spellcheck: false,
      },
    })
    if (maximized) window.maximize()
    const remember = (): void => this.saved.keep({ bounds: window.getNormalBounds(), maximized: window.isMaximized() })
    // Logging out does not always close windows first.
    window.on('close', remember).on('blur', () => window.isDestroyed() || remember())
    window.on('closed', () => {
      this.window = null
      this.listening = false
      this.waiting = null
    })
    window.webContents.on('did-start-navigation', ({ isMainFrame, isSameDocument, url }) => {
      if (isMainFrame && !isSameDocument && url.startsWith(PAGE_URL)) this.listening = false
    })
    window.webContents.on('preload-error', (_event, _path, error) => console.error('The preload failed:', error))
    reloadAfterCrash(window.webContents)
    window.loadURL(PAGE_URL).catch((error) => console.error('The interface did not load:', error))
    return window
  }
}
