import type { ContextMenuParams, MenuItemConstructorOptions } from 'electron'
import type { WindowCommand } from '../../../shared/bridge'
import { cutOffTogether } from '../../../shared/cut-off'
import type { Task } from '../../../shared/task'
import type { DesktopWords } from '../../../shared/words/desktop'
import { shortTitle, statusOf } from './describe'

type Item = MenuItemConstructorOptions

/** Brings up the window, and passes it the command. */
export type Show = (command?: WindowCommand) => void

const SEPARATOR: Item = { type: 'separator' }
const MAX_TRAY_TASKS = 10

/** Electron's own labels for roles are English only. */
const roles = (words: DesktopWords, ...names: (keyof DesktopWords['role'] | '-')[]): Item[] =>
  names.map((role) => (role === '-' ? SEPARATOR : { role, label: words.role[role] }))

export function applicationMenu(words: DesktopWords, platform: NodeJS.Platform, show: Show): Item[] {
  const command = (type: keyof DesktopWords['command'], accelerator?: string): Item => ({
    label: words.command[type],
    accelerator,
    click: () => show({ type }),
  })
  const settings = command('settings', 'CmdOrCtrl+,')
  const exportNote = command('export-note', 'CmdOrCtrl+Shift+E')
  const edit = roles(words, 'undo', 'redo', '-', 'cut', 'copy', 'paste', 'selectAll', '-')
  const view = roles(words, '-', 'resetZoom', 'zoomIn', 'zoomOut', '-', 'togglefullscreen', 'reload', 'toggleDevTools')
  const common: Item[] = [
    { label: words.menu.edit, submenu: [...edit, command('search', 'CmdOrCtrl+F')] },
    {
      label: words.menu.task,
      // The page has its own keys for Continue and Dismiss, which it holds back while the person is typing.
      submenu: [
        command('continue'),
        command('restore-all'),
        command('copy-note', 'CmdOrCtrl+Shift+C'),
        SEPARATOR,
        command('dismiss'),
      ],
    },
    { label: words.menu.view, submenu: [command('palette', 'CmdOrCtrl+K'), ...view] },
  ]
  const shortcuts = command('shortcuts', 'CmdOrCtrl+/')
  if (platform !== 'darwin') {
    return [
      { label: words.menu.file, submenu: [exportNote, settings, ...roles(words, '-', 'close', 'quit')] },
      ...common,
      { label: words.menu.help, submenu: [shortcuts, ...roles(words, '-', 'about')] },
    ]
  }
  const ending = roles(words, '-', 'services', '-', 'hide', 'hideOthers', 'unhide', '-', 'quit')
  return [
    { label: 'Carryover', submenu: [...roles(words, 'about', '-'), settings, ...ending] },
    { label: words.menu.file, submenu: [exportNote, ...roles(words, '-', 'close')] },
    ...common,
    { label: words.menu.window, role: 'window', submenu: roles(words, 'minimize', 'zoom', '-', 'front') },
    { label: words.menu.help, role: 'help', submenu: [shortcuts] },
  ]
}

function taskItems(tasks: Task[], words: DesktopWords, show: Show): Item[] {
  const rest = tasks.length - MAX_TRAY_TASKS
  return [
    ...tasks.slice(0, MAX_TRAY_TASKS).map((task) => ({
      // A single & would mark a shortcut letter.
      label: `${shortTitle(task, words).replaceAll('&', '&&')} · ${task.group === 'your-turn' ? task.agentName : statusOf(task, words)}`,
      click: () => show({ type: 'open-task', taskId: task.id }),
    })),
    ...(rest > 0 ? [{ label: words.more(rest), click: () => show() }] : []),
  ]
}

/** Everything is in the menu, since some Linux desktops report no click on the icon. */
export function trayMenu(inbox: Task[], words: DesktopWords, show: Show): Item[] {
  const asking = inbox.filter(({ group }) => group === 'your-turn')
  const stalled = inbox.filter(({ group }) => group !== 'your-turn')
  const restoreAll: Item = { label: words.command['restore-all'], click: () => show({ type: 'restore-all' }) }
  return [
    { label: words.stalled(stalled.length), enabled: false },
    ...taskItems(stalled, words, show),
    ...(cutOffTogether(stalled).length > 1 ? [restoreAll] : []),
    ...(asking.length > 0 ? [SEPARATOR, { label: words.asking(asking.length), enabled: false }] : []),
    ...taskItems(asking, words, show),
    SEPARATOR,
    { label: words.menu.open, click: () => show() },
    { label: words.command.settings, click: () => show({ type: 'settings' }) },
    ...roles(words, '-', 'quit'),
  ]
}

export function textMenu({ isEditable, selectionText }: ContextMenuParams, words: DesktopWords): Item[] {
  if (isEditable) return roles(words, 'cut', 'copy', 'paste', '-', 'selectAll')
  return selectionText ? roles(words, 'copy') : []
}
