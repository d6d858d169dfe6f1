import { app, Menu, Tray } from 'electron'
import type { Task } from '../../../shared/task'
import type { DesktopWords } from '../../../shared/words/desktop'
import { resource } from './identity'
import { type Show, trayMenu } from './menus'

const MOST_DRAWN = 9

/** Only macOS can write beside the icon, so elsewhere the count is part of the picture. */
function iconFor(count: number): string {
  if (process.platform === 'darwin') return resource('tray/trayTemplate.png')
  return resource(`tray/${count > MOST_DRAWN ? 'many' : count}.png`)
}

export class TaskTray {
  private readonly tray = new Tray(iconFor(0))
  private drawn = ''

  constructor(private readonly show: Show) {
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') this.tray.on('click', () => show())
  }

  draw(inbox: Task[], words: DesktopWords): void {
    const template = trayMenu(inbox, words, this.show)
    // Replacing a menu closes it under the pointer, so it is replaced only when it differs.
    const drawing = JSON.stringify([template, inbox.map(({ id }) => id)])
    if (drawing === this.drawn) return
    this.drawn = drawing
    const count = inbox.filter(({ group }) => group === 'stalled').length
    this.tray.setImage(iconFor(count))
    this.tray.setToolTip(`Carryover: ${words.stalled(count)}`)
    this.tray.setContextMenu(Menu.buildFromTemplate(template))
    if (process.platform === 'darwin') this.tray.setTitle(count ? String(count) : '', { fontType: 'monospacedDigit' })
    if (process.platform !== 'win32') app.setBadgeCount(count)
  }
}
