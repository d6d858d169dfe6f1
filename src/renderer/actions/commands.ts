import { flushSync } from 'react-dom'
import type { WindowCommand } from '../../shared/bridge'
import { cutOffTogether } from '../../shared/cut-off'
import type { Task } from '../../shared/task'
import type { words } from '../language'
import { awaitsAnswer, canDismiss, canResume, hasLostFacts, hasOnlyItsNote } from '../state/abilities'
import { passes } from '../state/filters'
import { taskItems } from '../state/list'
import { NEWS } from '../state/news'
import { changeView, currentItems, openDialog, overview, selectedTask, view } from '../state/stores'
import { clearFilters, isFiltered, step, TABS } from '../state/view'
import { bringBack, canUndo, chosenTasks, dismiss, undoDismissal } from './dismiss'
import { focusFind, focusList, focusSearch, offersFind, offersReminder, pressMainAction } from './focus'
import { closeGlance, toggleNews } from './glance'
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

function stalledTasks(): Task[] {
  const { filters, results } = view.get()
  const tasks = results ? taskItems(currentItems()).map(({ task }) => task) : [...overview.get().tasks.values()]
  return tasks.filter((task) => task.group === 'stalled' && passes(task, filters, Date.now()))
}

function findInConversation(): void {
  flushSync(() => changeView({ tab: 'conversation' }))
  focusFind()
}

const hasConversation = (task: Task): boolean => task.problem === null && !hasOnlyItsNote(task)

const hasGlance = (): boolean => view.get().glance !== null

const stepBy = (by: 1 | -1): void => view.update((state) => step(state, currentItems(), by))

/** The one list behind the shortcuts, their help page, the palette and the native menus. */
export const COMMANDS: Command[] = [
  {
    id: 'continue',
    keys: ['mod+enter'],
    bind: onTask(pressMainAction, (task) => canResume(task) && !awaitsAnswer(task)),
  },
  {
    id: 'restore-all',
    keys: ['a'],
    bind() {
      const tasks = cutOffTogether(overview.get().tasks.values())
      return tasks.length > 0 ? () => openDialog({ type: 'restore', tasks }) : null
    },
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
  { id: 'link', keys: ['l'], bind: onTask((task) => openDialog({ type: 'link', task })) },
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
  {
    id: 'forget',
    keys: [],
    bind: when(
      () => chosenTasks().length > 0,
      () => openDialog({ type: 'forget', tasks: chosenTasks() }),
    ),
  },
  {
    id: 'forget-project',
    keys: [],
    bind() {
      const project = selectedTask()?.project
      return project ? () => openDialog({ type: 'forget-project', project }) : null
    },
  },
  { id: 'next', keys: ['j'], bind: always(() => stepBy(1)) },
  { id: 'previous', keys: ['k'], bind: always(() => stepBy(-1)) },
  ...TABS.map(
    (tab, index): Command => ({ id: `tab-${tab}`, keys: [`${index + 1}`], bind: onTask(() => changeView({ tab })) }),
  ),
  { id: 'search', keys: ['/', 'mod+f'], bind: always(focusSearch) },
  { id: 'find', keys: ['f'], bind: onTask(findInConversation, hasConversation) },
  {
    id: 'group-by',
    keys: ['g'],
    bind: always(() =>
      changeSettings({ groupBy: overview.get().settings.groupBy === 'status' ? 'project' : 'status' }),
    ),
  },
  ...NEWS.map((kind): Command => ({ id: `news-${kind}`, keys: [], bind: when(hasGlance, () => toggleNews(kind)) })),
  { id: 'close-glance', keys: [], bind: when(hasGlance, closeGlance) },
  {
    id: 'clear-filters',
    keys: [],
    bind: when(
      () => isFiltered(view.get()),
      () => view.update(clearFilters),
    ),
  },
  { id: 'palette', keys: ['mod+k'], bind: always(() => openDialog({ type: 'palette' })) },
  { id: 'settings', keys: ['mod+,'], bind: always(() => openDialog({ type: 'settings' })) },
  { id: 'archive', keys: [], bind: always(() => openDialog({ type: 'archive' })) },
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

function onceListed(run: () => void): void {
  const unsubscribe = overview.subscribe(() => {
    if (!overview.get().activity.listed) return
    unsubscribe()
    run()
  })
}

export function runWindowCommand(command: WindowCommand): void {
  if (command.type === 'open-task') openTask(command.taskId)
  // The tray may have opened the window for this.
  else if (command.type === 'restore-all' && !overview.get().activity.listed)
    onceListed(() => runWindowCommand(command))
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
  if (shortcut === 'escape' && event.target.matches('main :not(input, textarea)')) focusList()
  // Over a conversation, Ctrl+F finds in it, as it would on any page.
  const pressed = shortcut === 'mod+f' && offersFind() ? 'f' : shortcut
  const command = COMMANDS.find(({ keys }) => pressed !== null && keys.includes(pressed))
  if (!command || event.target.closest('[role="menu"], [role="dialog"], textarea')) return
  const typing = event.target.closest('input, select') !== null
  if (typing && (!holdsMod(event) || command.id === 'undo')) return

  event.preventDefault()
  if (!event.repeat || REPEATABLE.includes(command.id)) command.bind()?.()
}

export const listenForShortcuts = (): void => addEventListener('keydown', onKeyDown)
