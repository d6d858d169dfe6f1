import type { Alert, Connection, Update } from '../../../shared/api'
import { apiOver } from '../../../shared/api-calls'
import type { Settings } from '../../../shared/settings'
import type { Task } from '../../../shared/task'

interface Listener {
  settings(settings: Settings): void
  /** The tasks that are stalled or wait for a reply, the latest first. */
  inbox(tasks: Task[]): void
  alert(alert: Alert): void
}

/** Keeps the little that the tray and the menus need, whether or not a window is open. */
export function followUpdates(connection: Connection, listener: Listener): void {
  const inbox = new Map<string, Task>()

  function revise(changed: Task[], removed: string[]): void {
    for (const id of removed) inbox.delete(id)
    for (const task of changed) {
      if (task.group === 'stalled' || task.group === 'your-turn') inbox.set(task.id, task)
      else inbox.delete(task.id)
    }
    listener.inbox([...inbox.values()].sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt)))
  }

  async function apply(update: Update): Promise<void> {
    if (update.type === 'tasks') revise(update.changed, update.removed)
    else if (update.type === 'settings') listener.settings(update.settings)
    else if (update.type === 'alert') listener.alert(update.alert)
    else if (update.type === 'reset') {
      const { tasks, settings } = await apiOver(connection.call).getOverview()
      listener.settings(settings)
      revise(tasks, [...inbox.keys()])
    }
  }

  // Updates wait for an overview that is on its way, so that no alert is shown before the settings are known.
  let queue = Promise.resolve()
  const enqueue = (update: Update): void => {
    queue = queue.then(() => apply(update)).catch((error) => console.error('The tray could not be updated:', error))
  }
  connection.subscribe(enqueue)
  enqueue({ type: 'reset' })
}
