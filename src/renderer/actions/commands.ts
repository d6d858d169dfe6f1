import type { WindowCommand } from '../../shared/bridge'
import type { Task } from '../../shared/task'
import type { words } from '../language'
import { awaitsAnswer, canDismiss, canResume, hasLostFacts } from '../state/abilities'
import { isFiltered } from '../state/list'
import { changeView, currentItems, openDialog, overview, selectedTask, view } from '../state/stores'
import { clearFilters, step, TABS } from '../state/view'
import { bringBack, canUndo, chosenTasks, dismiss, undoDismissal } from './dismiss'
import { focusList, focusSearch, offersReminder, pressMainAction } from './focus'
import { holdsMod, shortcutOf } from './keys'
import { copyNote } from './note'
import { copyPrompt } from './resume'
import { openTask } from './selection'
import { changeSettings, setDemo } from './settings'

export interface Command {
  id: keyof typeof words.command
  keys: string[]
  /** What the command would do now, or null when it does not apply. */
  bind(): (() => unknown) | null
}

const always = (run: () => unknown) => () => run
const when = (applies: () => boolean, run: () => unknown) => () => (applies() ? run : null)
const onTask =
  (run: (task: Task) => unknown, applies: (task: Task) => boolean = (task) => task.problem === null) =>
  () => {
    const task = selectedTask()
    return task && applies(task) ? () => run(task) : null
  }

const stalledTasks = (): Task[] =>
  currentItems().flatMap((item) => (item.type === 'group' && item.group === 'stalled' ? item.tasks : []))

const stepBy = (by: 1 | -1): void => view.update((state) => step(state, currentItems(), by))

/** The one list behind the shortcuts, their help page, the palette and the native menus. */
export const COMMANDS: Command[] = [
  {
    id: 'continue',
    keys: ['mod+enter'],
    bind: onTask(pressMainAction, (task) => canResume(task) && !awaitsAnswer(task)),
  },
  { id: 'copy-note', keys: ['c'], bind: onTask(copyNote) },
  { id: 'export-note', keys: ['e'], bind: onTask((task) => openDialog({ type: 'export', task })) },
  {
    id: 'copy-reminder',
    keys: ['r'],
    bind: onTask(
      (task) => copyPrompt(task, 'reminder'),
      (task) => hasLostFacts(task) || offersReminder(),
    ),
  },
  { id: 'copy-prompt', keys: [], bind: onTask((task) => copyPrompt(task, 'resume'), canResume) },
  { id: 'check-note', keys: [], bind: onTask((task) => openDialog({ type: 'check', task })) },
  { id: 'details', keys: ['i'], bind: onTask(() => changeView({ details: !view.get().details })) },
  { id: 'workspace', keys: [], bind: onTask((task) => openDialog({ type: 'workspace', task })) },
  {
    id: 'dismiss',
    keys: ['d'],
    bind: when(
      () => chosenTasks().some(canDismiss),
      () => dismiss(chosenTasks()),
    ),
  },
  {
    id: 'bring-back',
    keys: [],
    bind: when(
      () => chosenTasks().some((task) => task.dismissed),
      () => bringBack(chosenTasks()),
    ),
  },
  {
    id: 'dismiss-all',
    keys: [],
    bind: when(
      () => stalledTasks().length > 0,
      () => dismiss(stalledTasks()),
    ),
  },
  { id: 'undo', keys: ['z', 'mod+z'], bind: when(canUndo, () => undoDismissal()) },
  { id: 'next', keys: ['j'], bind: always(() => stepBy(1)) },
  { id: 'previous', keys: ['k'], bind: always(() => stepBy(-1)) },
  ...TABS.map(
    (tab, index): Command => ({ id: `tab-${tab}`, keys: [`${index + 1}`], bind: onTask(() => changeView({ tab })) }),
  ),
  { id: 'search', keys: ['/', 'mod+f'], bind: always(focusSearch) },
  {
    id: 'clear-filters',
    keys: [],
    bind: when(
      () => isFiltered(view.get().filters),
      () => view.update(clearFilters),
    ),
  },
  { id: 'palette', keys: ['mod+k'], bind: always(() => openDialog({ type: 'palette' })) },
  { id: 'settings', keys: ['mod+,'], bind: always(() => openDialog({ type: 'settings' })) },
  { id: 'shortcuts', keys: ['?'], bind: always(() => openDialog({ type: 'shortcuts' })) },
  { id: 'folders', keys: [], bind: always(() => openDialog({ type: 'folders' })) },
  ...(['light', 'dark'] as const).map(
    (theme): Command => ({
      id: `theme-${theme}`,
      keys: [],
      bind: () => (overview.get().settings.theme === theme ? null : () => changeSettings({ theme })),
    }),
  ),
  { id: 'demo-on', keys: [], bind: () => (overview.get().activity.demo ? null : () => setDemo(true)) },
  { id: 'demo-off', keys: [], bind: () => (overview.get().activity.demo ? () => setDemo(false) : null) },
]

const REPEATABLE: Command['id'][] = ['next', 'previous']
const OPENS_DIALOG: Command['id'][] = ['palette', 'settings', 'shortcuts']

export function runWindowCommand(command: WindowCommand): void {
  if (command.type === 'open-task') openTask(command.taskId)
  // A menu's accelerator must not act on a task that is hidden behind a dialog.
  else if (view.get().dialog === null || OPENS_DIALOG.includes(command.type)) {
    COMMANDS.find(({ id }) => id === command.type)?.bind()?.()
  }
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || view.get().dialog || !(event.target instanceof Element)) return
  const shortcut = shortcutOf(event)
  // With nothing in focus, as after the window opens, the arrows belong to the list.
  if (event.target === document.body && (shortcut === 'arrowdown' || shortcut === 'arrowup')) {
    event.preventDefault()
    stepBy(shortcut === 'arrowdown' ? 1 : -1)
    focusList()
  }
  const command = COMMANDS.find(({ keys }) => shortcut !== null && keys.includes(shortcut))
  if (!command || event.target.closest('[role="menu"], [role="dialog"], textarea')) return
  const typing = event.target.closest('input, select') !== null
  if (typing && (!holdsMod(event) || command.id === 'undo')) return

  event.preventDefault()
  if (!event.repeat || REPEATABLE.includes(command.id)) command.bind()?.()
}

export const listenForShortcuts = (): void => addEventListener('keydown', onKeyDown)
