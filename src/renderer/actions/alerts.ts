import type { Alert } from '../../shared/api'
import { words } from '../language'
import { overview } from '../state/stores'
import { showToast } from '../state/toasts'
import { openTask } from './selection'

const browserPermission = (): NotificationPermission => ('Notification' in window ? Notification.permission : 'denied')

export const mayAskToNotify = (): boolean => browserPermission() === 'default'

/** In a browser: a system notification when the tab is in the background and may send one, or else a toast. */
export function announce(alert: Alert): void {
  if (!overview.get().settings.notifications) return
  const task = alert.type === 'summary' ? null : alert.task
  const text = alert.type === 'summary' ? words.alert.summary(alert.count) : words.alert[alert.type](alert.task.title)

  if (!document.hasFocus() && browserPermission() === 'granted') {
    new Notification('Carryover', { body: text, tag: task?.id }).onclick = () => {
      window.focus()
      if (task) openTask(task.id)
    }
  } else {
    const action = task ? { label: words.common.open, run: () => openTask(task.id) } : undefined
    showToast({ tone: 'attention', text, action })
  }
}
