import { dialog, Notification } from 'electron'
import type { Alert } from '../../../shared/api'
import type { DesktopWords } from '../../../shared/words/desktop'
import { describeAlert } from './describe'
import { resource } from './identity'
import type { Show } from './menus'

const MAX_KEPT = 50

/** A notification that has been collected loses its click, and one can be clicked long after it left the screen. */
const kept: Notification[] = []

let hasExplained = false

/** macOS refuses every notification of an unsigned app. Someone who counts on them has to know, but only once. */
function explainFailure(cause: string, words: DesktopWords): void {
  console.error(`A notification could not be shown: ${cause}`)
  if (hasExplained) return
  hasExplained = true
  const { message, advice } = words.notificationFailed
  void dialog.showMessageBox({ type: 'warning', message, detail: `${advice}\n\n${cause}` })
}

export function notify(alert: Alert, words: DesktopWords, show: Show): void {
  if (!Notification.isSupported()) return
  // macOS adds the app's icon by itself, and would show ours beside it.
  const icon = process.platform === 'darwin' ? {} : { icon: resource('icon.png') }
  const notification = new Notification({ ...describeAlert(alert, words), ...icon })
  notification.on('click', () =>
    show(alert.type === 'summary' ? undefined : { type: 'open-task', taskId: alert.task.id }),
  )
  notification.on('failed', (_event, cause) => explainFailure(cause, words))
  if (kept.push(notification) > MAX_KEPT) kept.shift()
  notification.show()
}
