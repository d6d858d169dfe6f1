import type { Alert, Connection, Update } from '../../../shared/api'
import { apiOver } from '../../../shared/api-calls'
import type { Settings } from '../../../shared/settings'
import type { Task } from '../../../shared/task'

interface Listener {
  settings(settings: Settings): void
  /** The latest first. */
  stalled(tasks: Task[]): void
  alert(alert: Alert): void
}

/** Keeps the little that the tray and the menus need, whether or not a window is open. */
export function followUpdates(connection: Connection, listener: Listener): void {
  const stalled = new Map<string, Task>()

  function revise(changed: Task[], removed: string[]): void {
    for (const id of removed) stalled.delete(id)
    for (const task of changed) {
      if (task.group === 'stalled') stalled.set(task.id, task)
      else stalled.delete(task.id)
    }
    listener.stalled([...stalled.values()].sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt)))
  }

  async function apply(update: Update): Promise<void> {
    if (update.type === 'tasks') revise(update.changed, update.removed)
    else if (update.type === 'settings') listener.settings(update.settings)
    else if (update.type === 'alert') listener.alert(update.alert)
    else if (update.type === 'reset') {
      const { tasks, settings } = await apiOver(connection.call).getOverview()
      listener.settings(settings)
      revise(tasks, [...stalled.keys()])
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
